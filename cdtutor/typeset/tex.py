"""Plain text as LaTeX source, for the steps and for the diagram."""

import re
import unicodedata

_GREEK = dict(
    zip(
        "αβγδεϵζηθικλμµνξπρσςτυφϕχψωΓΔΘΛΞΠΣΥΦΨΩ",
        re.findall(
            r"\S+",
            r"\alpha \beta \gamma \delta \varepsilon \epsilon \zeta \eta \theta \iota \kappa "
            r"\lambda \mu \mu \nu \xi \pi \rho \sigma \varsigma \tau \upsilon \varphi \phi \chi "
            r"\psi \omega \Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Upsilon \Phi \Psi \Omega",
        ),
        strict=True,
    )
)
_MATHS = _GREEK | {
    "ο": "o", "−": "-", "×": r"\times", "÷": r"\div", "±": r"\pm", "·": r"\cdot", "√": r"\surd",
    "≥": r"\ge", "≤": r"\le", "≠": r"\ne", "≈": r"\approx", "∞": r"\infty", "∑": r"\Sigma",
    "→": r"\rightarrow", "←": r"\leftarrow", "↑": r"\uparrow", "↓": r"\downarrow", "ℓ": r"\ell",
    "′": r"{}^\prime", "⋯": r"\cdots", "✓": r"\surd", "∗": r"\ast",
}  # fmt: skip
_COMMANDS = (
    {char: rf"\ensuremath{{{{{symbol}}}}}" for char, symbol in _MATHS.items()}
    | {char: "\\" + char for char in "#$%&_{}"}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True))
    | {
        "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}", '"': r"\texttt{\char34}", "\xa0": "~", "\n": " ",
        "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
        # Braced, so that a line break before them does not take them for its own arguments.
        "[": "{[}", "]": "{]}", "*": "{*}",
    }
)  # fmt: skip
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "₀₁₂₃₄₅₆₇₈₉₊₋"
_TO_BASELINE = str.maketrans(_RAISED + _LOWERED, 2 * "0123456789+-")

# What LaTeX's own UTF-8 support sets in the T1 encoding: Latin-1, most of Latin Extended-A, and
# common punctuation.
_NATIVE = " -~\xa1-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e"
_NATIVE += "ȘșȚț–—‘’‚“”„†‡•…‰‹›€™"
_FOREIGN = re.compile(
    "{0}+(?: {0}+)*".format(f"[^{_NATIVE}{_RAISED}{_LOWERED}{re.escape(''.join(_COMMANDS))}]")
)
_SPECIAL = re.compile(
    f"(?P<raised>[{_RAISED}]+)|(?P<lowered>[{_LOWERED}]+)|(?P<foreign>{_FOREIGN.pattern})"
    f"|(?P<ligature>-(?=-)|,(?=,)|'(?='))|[{re.escape(''.join(_COMMANDS))}]"
)


def escape(text: str) -> str:
    """Source that prints this text, whatever it holds.

    pdflatex has Latin and Greek letters only. It prints any other character as its code point,
    such as [U+4E2D]; LuaLaTeX and XeLaTeX get the character itself, and need a font that has it.
    """
    return _SPECIAL.sub(_source, unicodedata.normalize("NFC", text))


def beyond_pdflatex(text: str) -> bool:
    """Whether pdflatex would print code points for some of this text."""
    return bool(_FOREIGN.search(unicodedata.normalize("NFC", text)))


def _source(match: re.Match[str]) -> str:
    found = match[0]
    match match.lastgroup:
        case "raised" | "lowered":
            mark = "^" if match.lastgroup == "raised" else "_"
            return rf"\ensuremath{{{{}}{mark}{{{found.translate(_TO_BASELINE)}}}}}"
        case "foreign":
            codes = r"\allowbreak".join(
                "{ }" if char == " " else f"{{[U+{ord(char):04X}]}}" for char in found
            )
            return rf"{{\ifdefined\Umathchar{{}}{found}\else{codes}\fi}}"
        case "ligature":
            return found + r"\kern0pt{}"
    return _COMMANDS[found]
