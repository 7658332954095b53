"""The cell rules that typing, pasting and files share."""

import re
from collections.abc import Sequence
from statistics import median

from cdtutor.data.numerals import Written
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading.scores import read_score
from cdtutor.reading.splitting import check_cells, split_rows

_POINT_OR_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}\.\d{3}\s*")


def read_cell(text: str, among_fractions: bool = False) -> float:
    """One typed cell; NaN if it is empty or says that the value is missing.

    `among_fractions` says that the table that it joins writes 93% as 0.93.
    """
    [[value]] = read_block([[text]], among_fractions)
    if value is None:
        raise InputError(f"{shown(text.strip(), 30)} is not a number.")
    return value


def split_block(text: str) -> list[list[str]]:
    """Pasted text as a rectangle of cell texts, without its empty rows."""
    rows = [cells for row in split_rows(text) if any(cells := [cell.strip() for cell in row])]
    width = max(map(len, rows), default=0)
    check_cells(width * len(rows))
    return [row + [""] * (width - len(row)) for row in rows]


def read_block(cells: list[list[str]], among_fractions: bool = False) -> list[list[float | None]]:
    """The numbers of a block: NaN where one is missing, and None for text."""
    try:
        values = iter(read_numbers([cell for row in cells for cell in row], None, among_fractions))
    except InputError as error:
        raise InputError(str(error)) from None  # The grid has no decimal mark to choose.
    return [[next(values) for _ in row] for row in cells]


def read_numbers(
    texts: Sequence[str], decimal: str | None = None, among_fractions: bool = False
) -> Sequence[float | None]:
    """Cells that belong together, with the decimal mark and the scale settled once for them all."""
    if decimal != "," and (plain := plain_numbers(texts)) is not None:
        if decimal is None:
            _refuse_points_that_may_group(texts, plain)
        return plain
    numerals = {text: read_score(text) for text in dict.fromkeys(texts)}
    numbers = {text: numeral for text, numeral in numerals.items() if numeral}
    with_comma = (decimal or _decimal_mark(numbers)) == ","
    values: dict[str, float] = {}
    for text, (point, comma, *_) in numbers.items():
        value = comma if point is None or (with_comma and comma is not None) else point
        assert value is not None
        values[text] = value
    if among_fractions or _percentages_are_fractions(numbers, values):
        # Going through text keeps 93.1% exactly equal to 0.931.
        values |= {t: float(f"{values[t] / 100:.15g}") for t, n in numbers.items() if n.is_percent}
    return list(map(values.get, texts))


def plain_numbers(texts: Sequence[str]) -> list[float] | None:
    """The values, if every cell is empty or a number as Python writes it."""
    try:
        values = [float(text or "nan") for text in texts]
    except ValueError:
        return None
    return None if "_" in "".join(texts) else values  # Python reads 1_2 as twelve.


def _refuse_points_that_may_group(texts: Sequence[str], values: list[float]) -> None:
    """Beside 987, with no sure decimal anywhere, 1.234 may well be the larger number."""
    if all(_POINT_OR_THOUSANDS.fullmatch(text) for text in texts if "." in text):
        doubtful = next((text for text in texts if "." in text), None)
        largest = max((abs(v) for v in values if v % 1 > 0), default=0)
        if doubtful and any(max(100, 2 * largest) < abs(v) < 1000 for v in values):
            raise _ask_decimal(doubtful, Written(float(doubtful), float(doubtful.replace(".", ""))))


def _decimal_mark(numbers: dict[str, Written]) -> str:
    has_point = any(numeral.with_comma is None for numeral in numbers.values())
    has_comma = any(numeral.with_point is None for numeral in numbers.values())
    if has_point != has_comma:
        return "." if has_point else ","
    for text, numeral in numbers.items():
        point, comma, *_ = numeral
        # With nothing to go by, 1.234 is a decimal, but 1,234 may be either.
        if point and comma and (abs(point) > abs(comma) or (has_comma and abs(point) < abs(comma))):
            raise _ask_decimal(text, numeral)
    return "."


def _ask_decimal(text: str, numeral: Written) -> InputError:
    point, comma = (f"{value:.15g}" for value in numeral[:2])
    question = f"{shown(text.strip(), 30)} could be {point} or {comma}."
    return InputError(
        question,
        question,
        [Choice(f"It is {point}", {"decimal": "."}), Choice(f"It is {comma}", {"decimal": ","})],
    )


def _percentages_are_fractions(numbers: dict[str, Written], values: dict[str, float]) -> bool:
    """93.1% is 93.1, unless it stands beside bare fractions such as 0.925."""
    sized = [text for text, value in values.items() if 0 < abs(value) < float("inf")]
    percentages = [text for text in sized if numbers[text].is_percent]
    bare = [text for text in sized if not numbers[text].is_percent]
    if not percentages or not bare:
        return False
    ratio = median(abs(values[t]) for t in percentages) / median(abs(values[t]) for t in bare)
    if 4 < ratio < 25:
        raise InputError(
            f"Some cells are percentages, such as {shown(percentages[0])}, and some are not, such "
            f"as {shown(bare[0])}. Write them all on one scale."
        )
    return ratio >= 25
