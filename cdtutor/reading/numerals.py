"""How one number is written in a results table: its marks, its spread, its separators."""

import re
from html import unescape
from typing import NamedTuple

LONGEST_CELL = 2_000

_NAN = float("nan")

MISSING = frozenset(
    [
        *("", "-", "--", "---", "-.-", "--.-", "–", "—", "−", "?", ".", "..", "...", "…"),
        *("/", "×", "✗", "\\n"),
        *("na", "n/a", "n.a.", "n.a", "n/d", "nan", "<na>", "nat", "null", "none", "nil"),
        *("missing", "#n/a", "#nv", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"),
        *("fail", "failed", "crashed", "dnf", "oom", "oot", "oor", "timeout", "time out", "t/o"),
    ]
)

_LINK = re.compile(r"!?\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\))")
_TAG = re.compile(r"<(b|i|u|em|strong|ins|sub|sup|span|font|a|code|mark)\b[^<>]*>(.*?)</\1>")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=\S)(.+?)(?<=\S)\1(?![\w*])")
_STYLE = r"(?:text|math)(?:bf|it|rm|sc|tt)?|bm|boldsymbol|underline|emph"
_CITATION = re.compile(r"[ ~]?\\cite[a-z]*(?:\[[^][]*\])?\{[^{}]*\}")
_MULTIROW = r"multirow(?:\[\w\])?\{\d+\}\{[^{}]*\}"
_COMMAND = re.compile(rf"\\(?:{_STYLE}|{_MULTIROW})\s*\{{([^{{}}]*)\}}")
_DECORATIONS = re.compile(
    r"(?:\\(?:text|cell)?color(?:\[\w+\])?\{[^{}]*\}|<sup>[^<>]*</sup>|</?[a-z]+\b[^<>]*>|"
    rf"\\(?:{_STYLE}|bf(?:series)?|it|tiny|small|scriptsize|d?dagger|ast|star)(?![a-z])|"
    r"\\[,;! ]|[${}*`†‡§•◦●○↑↓▲▼])++"
)
_SIGNS = str.maketrans("−–‐‑’\u00a0\u202f\u2009", "----'   ")
_SIGNS |= {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Full-width digits and marks.
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*")
_SPREAD = r"[-+]?[\d.,]+(?:e[-+]?\d+)? ?%?"
_NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?P<digits>[.,]?\d(?:[\d.,]|[ '](?=\d{3}(?!\d)))*|inf|infinity|∞)"
    r"(?:(?:e| ?(?:[×x]|\\times) ?10\^)(?P<power>[-+]?\d{1,3}))? ?(?P<percent>%)?"
    rf"(?:[ _^]*(?:± ?{_SPREAD}|[(\[] ?(?:± ?)?{_SPREAD}(?: ?[,;-] ?{_SPREAD})? ?[)\]])){{0,2}}"
    r"(?:(?: |(?<=[)\]]))[-+=≈~])?[ _^]*",
    re.ASCII,
)


class Numeral(NamedTuple):
    """A number's value if the decimal mark is a point, and if it is a comma; None if it cannot."""

    with_point: float | None
    with_comma: float | None
    is_percent: bool = False


def plain_text(text: str) -> str:
    """A name without the links and emphasis of Markdown, HTML or LaTeX around it."""
    if len(text) > LONGEST_CELL:
        return text
    text = _LINK.sub(r"\1", re.sub(r"<br ?/?>", " ", _CITATION.sub("", text)))
    text = re.sub(r"\$?\\(up|down)arrow\$?", lambda m: "↑" if m[1] == "up" else "↓", text)
    for pattern, kept in ((_EMPHASIS, r"\2"), (_TAG, r"\2"), (_COMMAND, r"\1")) * 2:
        text = pattern.sub(kept, text)
    return re.sub(r"\\([_*|&%#])", r"\1", re.sub(r"&#?\w+;", lambda m: unescape(m[0]), text))


def read_numeral(text: str) -> Numeral | None:
    """The number in a cell, NaN if the cell says that it is missing, and None if it is text."""
    if len(text) > LONGEST_CELL:
        return None
    text = text.strip().lower()
    match = None if text in MISSING else _NUMBER.fullmatch(text)
    if not match and text not in MISSING:
        text = _undecorated(text)
        match = _NUMBER.fullmatch(text)
    if not match:
        is_missing = text.partition("±")[0].partition("(")[0].strip() in MISSING
        return Numeral(_NAN, _NAN) if is_missing and not text.startswith(("(", "±")) else None
    sign, digits, power, percent = match.groups()
    if digits in ("inf", "infinity", "∞"):
        return Numeral(float(sign + "inf"), float(sign + "inf"))
    point, comma = (
        None if plain is None else float(f"{sign}{plain}e{power or 0}")
        for plain in (_ungrouped(digits, ".", not power), _ungrouped(digits, ",", not power))
    )
    return None if point is None and comma is None else Numeral(point, comma, bool(percent))


def is_number(text: str) -> bool:
    """Whether a cell holds a number, as against text or a missing value."""
    numeral = read_numeral(text)
    return numeral is not None and numeral.with_point is not _NAN


def rough_value(text: str) -> float:
    """A cell's likeliest value, for judging what kind of cell it is; NaN for text."""
    try:
        return float(text)
    except ValueError:
        point, comma, _ = read_numeral(text) or (None, None, None)
        return min((value for value in (point, comma) if value is not None), key=abs, default=_NAN)


def _ungrouped(digits: str, mark: str, may_group: bool) -> str | None:
    whole, _, fraction = digits.partition(mark)
    if fraction and not fraction.isdigit():
        return None
    if whole and not whole.isdigit():
        grouped = _GROUPED.fullmatch(whole) if may_group else None
        if not grouped:
            return None
        whole = whole.replace(grouped[1], "")
    # "1." is how numpy prints a float, but "1," is an item in a list.
    return None if digits.endswith(",") else f"{whole}.{fraction}"


def _undecorated(text: str) -> str:
    text = _LINK.sub(r"\1", unescape(text)) if "&" in text or "](" in text else text
    text = re.sub(r"_\{(\d*\.\d+)\}", r"±\1", text)  # A spread, set as a subscript.
    text = re.sub(r"\\pm|\+/?-", "±", text.translate(_SIGNS)).replace("\\%", "%")
    text = _DECORATIONS.sub(_in_place_of_marks, text).replace("\\infty", "∞")
    return " ".join(text.split()).strip("_'\"\u200b")


def _in_place_of_marks(marks: re.Match[str]) -> str:
    """Nothing, unless that would join two numbers: 79↑1 is not 791."""
    before, after = marks.string[: marks.start()][-1:], marks.string[marks.end() :][:1]
    if not (before.isdigit() and after.isdigit()) or marks[0] in ("\\,", "\\;", "\\ "):
        return ""
    return "±" if re.search("[↑↓▲▼]|<sub>", marks[0]) else "|"
