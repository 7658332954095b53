"""What a learner can do at the desk. A `row` or a `column` is an id, never a position.

The keystrokes that share a `gesture` make one step of undo.
"""

from dataclasses import dataclass
from typing import Literal

from cdtutor.data.table import Reading


@dataclass
class TypeCell:
    row: int
    column: int
    text: str
    gesture: str | None = None


@dataclass
class RepairRow:
    row: int
    label: str


@dataclass
class MoveMethod:
    """Within one row: by one place (−1 is better), or onto another method's place."""

    row: int
    column: int
    by: int = 0
    onto: int | None = None


@dataclass
class RenameDataset:
    row: int
    text: str


@dataclass
class RenameMethod:
    column: int
    text: str


@dataclass
class AddDataset:
    """The browser chooses the id, so that the row can be typed in before Python answers."""

    row: int


@dataclass
class AddRanked:
    count: str
    ranking: str


@dataclass
class AddMethod:
    pass


@dataclass
class RemoveDataset:
    row: int


@dataclass
class RemoveMethod:
    column: int


@dataclass
class RemoveAllRows:
    pass


GridEdit = (
    TypeCell
    | RepairRow
    | MoveMethod
    | RenameDataset
    | RenameMethod
    | AddDataset
    | AddRanked
    | AddMethod
    | RemoveDataset
    | RemoveMethod
    | RemoveAllRows
)


@dataclass
class Paste:
    """`row` is None on the methods' names, and `column` on the datasets'."""

    text: str
    row: int | None
    column: int | None


@dataclass
class OpenTable:
    filename: str
    content: bytes


@dataclass
class OpenExample:
    name: str


@dataclass
class AnswerQuestion:
    """None cancels the question."""

    label: str | None


@dataclass
class TypeAlpha:
    text: str
    gesture: str | None = None


@dataclass
class ChooseReading:
    value: Reading


OptionName = Literal["test", "correction", "control", "omnibus", "missing"]


@dataclass
class ChooseOption:
    name: OptionName
    value: str | None


@dataclass
class PointAtPair:
    a: int
    b: int


@dataclass
class Undo:
    pass


@dataclass
class Redo:
    pass


DeskAction = (
    GridEdit
    | Paste
    | OpenTable
    | OpenExample
    | AnswerQuestion
    | TypeAlpha
    | ChooseReading
    | ChooseOption
    | PointAtPair
    | Undo
    | Redo
)
