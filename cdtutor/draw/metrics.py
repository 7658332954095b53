"""How wide text is, without a renderer.

The table holds the wider of Liberation Sans (which has Arial's metrics) and DejaVu Sans for each
character, so a label fits whichever of them draws it.
"""

import json
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

_UNKNOWN_EM = 1.3  # Enough for CJK, emoji and the scripts that the table lacks.
_HUMP = re.compile("[a-z](?=[A-Z])")


@cache
def _widths() -> dict[str, float]:
    table = json.loads((files("cdtutor") / "assets/widths.json").read_text(encoding="utf-8"))
    return {char: int(width) / 100 for width, chars in table.items() for char in chars}


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """An upper bound on the width of one line."""
    widths = _widths()
    return size * sum(widths[char] if char in widths else _estimate(char) for char in text)


@lru_cache(maxsize=4096)
def line_height(text: str, size: float) -> float:
    """From one baseline to the next; the fonts of most other scripts are taller than Latin ones."""
    is_measured = text.isascii() or all(char in _widths() for char in text)
    return round(size * (1.22 if is_measured else 1.55))


def _estimate(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    if "\u0590" <= char <= "\u06ff":  # Hebrew, and Arabic, whose joined letters are narrow.
        return 0.92
    is_ideograph = unicodedata.east_asian_width(char) in "WF" and char.isalpha()
    return 1.05 if is_ideograph else _UNKNOWN_EM


@lru_cache(maxsize=256)
def wrap_evenly(text: str, size: float, width: float) -> tuple[str, ...]:
    """As few lines as `wrap` gives, without a stray word on the last."""
    lines = wrap(text, size, width)
    even = wrap(text, size, min(width, text_width(text, size) / len(lines) + 4 * size))
    return tuple(even if len(even) == len(lines) else lines)


def wrap(text: str, size: float, width: float) -> list[str]:
    """Lines that fit, broken after a space or a separator, failing that inside camelCase."""
    lines = []
    while text_width(text, size) > width:
        end, used = 1, text_width(text[0], size)
        while end < len(text) and (used := used + text_width(text[end], size)) <= width:
            end += 1
        gap = max(text.rfind(" ", 0, end + 1), *(text.rfind(mark, 0, end) for mark in "-_/,+.")) + 1
        hump = max((m.end() for m in _HUMP.finditer(text, 0, end + 1)), default=0)
        word = text[gap:].partition(" ")[0]
        if gap and text[gap - 1] == " " and text_width(word, size) <= width:
            end = gap  # However short that leaves the line, the next word then stays whole.
        else:
            end = next((place for place in (gap, hump) if place > end // 3), end)
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return [*lines, text] if text else lines
