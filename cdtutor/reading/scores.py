"""A score as a results table dresses it: in bold, with a footnote or a spread, or missing."""

import re
from html import unescape

from cdtutor.data.numerals import PATTERN, Written, one_spelling, read_numeral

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
_SPREAD = r"[-+]?[\d.,]+(?:e[-+]?\d+)? ?%?"
_SCORE = re.compile(
    rf"{PATTERN}"
    rf"(?:[ _^]*(?:± ?{_SPREAD}|[(\[] ?(?:± ?)?{_SPREAD}(?: ?[,;-] ?{_SPREAD})? ?[)\]])){{0,2}}"
    r"(?:(?: |(?<=[)\]]))[-+=≈~])?[ _^]*",
    re.ASCII,
)


def plain_text(text: str) -> str:
    """A name without the links and emphasis of Markdown, HTML or LaTeX around it."""
    if len(text) > LONGEST_CELL:
        return text
    text = _LINK.sub(r"\1", re.sub(r"<br ?/?>", " ", _CITATION.sub("", text)))
    text = re.sub(r"\$?\\(up|down)arrow\$?", lambda m: "↑" if m[1] == "up" else "↓", text)
    for pattern, kept in ((_EMPHASIS, r"\2"), (_TAG, r"\2"), (_COMMAND, r"\1")) * 2:
        text = pattern.sub(kept, text)
    return re.sub(r"\\([_*|&%#])", r"\1", re.sub(r"&#?\w+;", lambda m: unescape(m[0]), text))


def read_score(text: str) -> Written | None:
    """The number in a cell, NaN if the cell says that it is missing, and None if it is text."""
    if len(text) > LONGEST_CELL:
        return None
    text = text.strip().lower()
    if text not in MISSING:
        if written := read_numeral(text, _SCORE):
            return written
        if text.isalpha() and text.isascii():
            return None
        text = _undecorated(text)
        if written := read_numeral(text, _SCORE):
            return written
    is_missing = text.partition("±")[0].partition("(")[0].strip() in MISSING
    return Written(_NAN, _NAN) if is_missing and not text.startswith(("(", "±")) else None


def is_number(text: str) -> bool:
    """Whether a cell holds a number, as against text or a missing value."""
    written = read_score(text)
    return written is not None and written.with_point is not _NAN


def is_text(text: str) -> bool:
    return read_score(text) is None


def _undecorated(text: str) -> str:
    text = _LINK.sub(r"\1", unescape(text)) if "&" in text or "](" in text else text
    text = re.sub(r"_\{(\d*\.\d+)\}", r"±\1", text)  # A spread, set as a subscript.
    text = _DECORATIONS.sub(_in_place_of_marks, text.replace("\\%", "%"))
    text = one_spelling(text.replace("\\infty", "∞").replace("\\times", "×"))
    return re.sub(r"\\pm|\+/?-", "±", text).strip("_'\"\u200b")


def _in_place_of_marks(marks: re.Match[str]) -> str:
    """Nothing, unless that would join two numbers: 79↑1 is not 791."""
    before, after = marks.string[: marks.start()][-1:], marks.string[marks.end() :][:1]
    if not (before.isdigit() and after.isdigit()) or marks[0] in ("\\,", "\\;", "\\ "):
        return ""
    return "±" if re.search("[↑↓▲▼]|<sub>", marks[0]) else "|"
