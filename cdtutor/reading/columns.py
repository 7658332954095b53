"""One table's cells, as headed columns. They know nothing of methods or datasets."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cdtutor.arrays import Floats, Ints
from cdtutor.data.names import clean_name
from cdtutor.errors import Choice, InputError, listed, shown
from cdtutor.reading.cells import plain_numbers
from cdtutor.reading.scores import is_number, is_text, plain_text, read_score
from cdtutor.reading.splitting import check_cells

SAMPLE = 200
MOST_COLUMNS = 20_000
FORMULA = re.compile(r"=[-+]?[\w('$].*")

# A score gone wrong, such as "<0.01", "12 ms" or "tensor(0.5)": an error, not a remark.
_NEARLY_A_NUMBER = re.compile(
    r"(?:[<>~≈≤≥] ?|[\w.]{0,12}[(\[]|(?:\\\w++(?:\{\w+\})?[ {]?|[$*]|<[^<>]*>){1,4})?"
    rf"[-+]?(\d+[.,]\d+(?![.\d]).*|\d+ ?[a-zµ]{{1,3}})|{FORMULA.pattern}"
)


class Doubt(NamedTuple):
    """Something that only the user knows, with the answers that settle it, likeliest first."""

    question: str
    answers: Sequence[Choice]


class Column:
    """The cells beneath one heading: texts, or floats if they came as numbers."""

    def __init__(
        self, cells: NDArray[Any], na: Sequence[str] = (), is_numeric: bool | None = None
    ) -> None:
        self.cells, self.na, self.is_typed = cells, na, cells.dtype != object and not na
        self.is_numeric = self._holds_numbers() if is_numeric is None else is_numeric

    def part(self, rows: Ints | slice) -> "Column":
        return Column(self.cells[rows], self.na, self.is_numeric)

    def _holds_numbers(self) -> bool:
        """A few faults among the numbers do not make them names."""
        cells = [] if self.is_typed else list(islice(filter(str.strip, self.scores), 40))
        texts = [text.strip() for text in cells if is_text(text)]
        faults = sum(bool(_NEARLY_A_NUMBER.fullmatch(text)) for text in texts)
        return 4 * (sum(map(is_number, cells)) + faults) >= len(texts) - faults

    @cached_property
    def texts(self) -> list[str]:
        cells = self.cells.tolist()
        return cells if self.cells.dtype == object else list(map(cell_text, cells))

    @cached_property
    def scores(self) -> list[str]:
        """The texts, without those that the user has said mark a missing score."""
        return ["" if t.strip() in self.na else t for t in self.texts] if self.na else self.texts

    @cached_property
    def values(self) -> Floats:
        """Each cell's likeliest value, good enough to judge by; NaN for text."""
        if self.is_typed:
            return self.cells
        return np.array(plain_numbers(self.scores) or list(map(cache(likeliest), self.scores)))

    @cached_property
    def head(self) -> "Column":
        """The first cells, which show what kind of column it is."""
        return self if len(self.cells) <= SAMPLE else self.part(slice(SAMPLE))

    @cached_property
    def is_empty(self) -> bool:
        return np.isnan(self.cells).all() if self.is_typed else not any(map(str.strip, self.texts))

    @cached_property
    def is_whole(self) -> bool:
        known = self.head.values[np.isfinite(self.head.values)]
        return self.is_numeric and len(known) > 0 and not np.any(known % 1)

    @property
    def recurs(self) -> bool:
        return 2 * len(np.unique(self.head.values)) <= len(self.head.cells)

    @cached_property
    def labels(self) -> list[str]:
        """The cells read as names."""
        return list(map(cache(label), self.texts))

    @cached_property
    def names(self) -> list[str]:
        """The labels, each naming the empty cells beneath it too, as a merged cell does."""
        return carried_on(self.labels) if self.labels[0] else self.labels

    @cached_property
    def codes(self) -> Ints:
        return codes(self.names)

    @cached_property
    def distinct(self) -> int:
        return int(self.codes.max()) + 1


@dataclass
class Cells:
    columns: list[Column]
    levels: list[tuple[str, ...]]
    """What each row of the header says above each column."""
    lines: Ints
    """Each row's number in the file, counting from 1."""
    level_names: Sequence[str] = ()
    """What the corner says of each row of the header, as pandas writes it."""
    header: Sequence[int] = ()
    """The numbers of the header's rows."""
    first_column: int = 0
    """Where the table starts, if others stand beside it."""
    around: Sequence[str] = ()
    """Titles, captions, and the name of the sheet."""
    text_rows: Sequence[str] = ()
    origin: str = "file"
    """Or "frame", or "dict", whose keys are methods even if they have no scores."""
    doubts: list[Doubt] = field(default_factory=list)

    @cached_property
    def headings(self) -> list[str]:
        return [next(filter(None, reversed(levels)), "") for levels in self.levels]

    @cached_property
    def names(self) -> list[str]:
        """What arguments and messages call each column: the shortest name that is its own."""
        names = [""] * len(self.columns)
        for forms in ([" / ".join(filter(None, levels)) for levels in self.levels], self.headings):
            counts = np.bincount(owners := codes(forms))[owners]
            names = [
                f if f and n == 1 else old for f, n, old in zip(forms, counts, names, strict=True)
            ]
        return [name or f"column {j}" for j, name in enumerate(names, 1)]

    @cached_property
    def _places(self) -> dict[str, int]:
        places = {f"column {j + 1}": j for j in range(len(self.columns))}
        return places | {name: j for j, name in enumerate(self.names)}

    def place(self, name: str) -> int | None:
        """The column of that name, in any letter case, if there is one."""
        if name in self._places:
            return self._places[name]
        alike = [j for j, own in enumerate(self.names) if own.casefold() == name.casefold()]
        return alike[0] if len(alike) == 1 else None

    def find(self, name: str) -> int:
        place = self.place(name)
        return find(self.names, name, "column") if place is None else place

    def are_columns(self, names: Sequence[str]) -> bool:
        return bool(names) and all(self.place(name) is not None for name in names)

    def key(self, columns: list[int]) -> Ints:
        """A code for each combination of those columns' values."""
        return combined(np.zeros_like(self.lines), *(self.columns[j].codes for j in columns))

    def row_names(self, columns: list[int]) -> list[str]:
        """What those columns call each row together."""
        parts = [self.columns[j].names for j in columns]
        return parts[0] if len(parts) == 1 else list(map(" / ".join, zip(*parts, strict=True)))

    def take(self, rows: Ints) -> "Cells":
        """Only these rows. They keep the names that merged cells above gave them."""
        if len(rows) == len(self.lines):
            return self
        if not len(rows):
            raise InputError("No row of results is left.")
        columns = [whole.part(rows) for whole in self.columns]
        for part, whole in zip(columns, self.columns, strict=True):
            if not whole.is_typed and "" in whole.texts:
                part.names = [whole.names[i] for i in rows.tolist()]
        return replace(self, columns=columns, lines=self.lines[rows])


def likeliest(text: str) -> float:
    """A cell's value, whichever its decimal mark; NaN for text."""
    values = [value for value in (read_score(text) or ())[:2] if isinstance(value, float)]
    return min(values, key=abs, default=np.nan)


def cell_text(value: object) -> str:
    """A typed cell as text that can be read in only one way."""
    if isinstance(value, Real) and not isinstance(value, Integral):
        text = repr(float(str(value) if isinstance(value, np.floating) else value))
        # With a fourth decimal, the point in 1.234 cannot be taken to mark thousands.
        if text[-4:-3] == "." and not text.lstrip("-").startswith("0."):
            return text + "0"
        return "" if value != value else text.removesuffix(".0")
    return "" if value is None else str(value)


def tidy(name: object) -> str:
    """A name in the one form in which names are compared."""
    return unicodedata.normalize("NFC", clean_name(name))


def label(cell: str) -> str:
    """A cell read as a name. Bold marks often single out a summary row or the best method."""
    return tidy(plain_text(cell) if "**" in cell or "\\text" in cell else cell)


def carried_on(names: Iterable[str]) -> list[str]:
    last = ""
    return [last := name or last for name in names]


def codes(values: Iterable[object]) -> Ints:
    """0, 1, 2, ... for the distinct values, in the order in which they first appear."""
    seen: dict[object, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values], dtype=np.intp)


def combined(first: Ints, *others: Ints) -> Ints:
    """A code for each combination of codes."""
    for other in others:
        first = np.unique(first * (other.max() + 1) + other, return_inverse=True)[1]
    return first


def find(names: Sequence[str], wanted: str, noun: str) -> int:
    """Where a name stands. Letter case matters only if it tells two names apart."""
    for same in (str, str.casefold):
        places = [i for i, name in enumerate(names) if same(name) == same(wanted)]
        if len(places) == 1:
            return places[0]
    raise InputError(f"There is no {noun} named {shown(wanted)}. There are {quoted(names, 30)}.")


def quoted(names: Iterable[str], limit: int = 8, last: str = "and") -> str:
    return listed(map(shown, names), limit, last)


def check_shape(rows: int, columns: int) -> None:
    if not rows or not columns:
        raise InputError(f"The table is empty: it has no {'rows' if columns else 'methods'}.")
    if columns > MOST_COLUMNS:
        raise InputError(f"There are {columns:,} columns; the limit is {MOST_COLUMNS:,}.")
    check_cells(rows * columns)
