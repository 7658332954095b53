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
    before: int | None = None


@dataclass
class AddRanked:
    count: str
    ranking: str


@dataclass
class AddMethod:
    before: int | None = None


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
class EmptyTable:
    pass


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


OptionName = Literal["test", "correction", "control", "omnibus", "missing", "notation"]


@dataclass
class ChooseOption:
    name: OptionName
    value: str | None


@dataclass
class ChooseNouns:
    """Each is a word and its plural, which may be left empty if it is regular."""

    dataset: tuple[str, str]
    method: tuple[str, str]


@dataclass
class HoldPair:
    """Hold the ruler against two methods, counted from 0; None lets go."""

    pair: tuple[int, int] | None


@dataclass
class PointAtPair:
    """The same in passing. The held pair comes back afterwards."""

    pair: tuple[int, int] | None


@dataclass
class Undo:
    pass


@dataclass
class Redo:
    pass


@dataclass
class ChooseLayout:
    """One of the preview's offers, counting from 0."""

    number: int


@dataclass
class ChooseRole:
    """`column` counts the previewed table's columns from 0."""

    column: int
    role: str


@dataclass
class SwapRoles:
    pass


RowUse = Literal["results", "left out", "header"]


@dataclass
class ChooseRowUse:
    """`number` counts the file's rows from 1."""

    number: int
    use: RowUse


SourceSetting = Literal["sheet", "table", "encoding"]


@dataclass
class ChooseSource:
    name: SourceSetting
    value: str


@dataclass
class ChooseDirection:
    value: Reading


@dataclass
class ShowRows:
    first: int


@dataclass
class CopyReading:
    pass


PreviewChange = (
    ChooseLayout
    | ChooseRole
    | SwapRoles
    | ChooseRowUse
    | ChooseSource
    | ChooseDirection
    | ShowRows
    | CopyReading
)


@dataclass
class AcceptPreview:
    pass


@dataclass
class CancelPreview:
    pass


DeskAction = (
    GridEdit
    | PreviewChange
    | AcceptPreview
    | CancelPreview
    | Paste
    | OpenTable
    | OpenExample
    | EmptyTable
    | AnswerQuestion
    | TypeAlpha
    | ChooseReading
    | ChooseOption
    | ChooseNouns
    | HoldPair
    | PointAtPair
    | Undo
    | Redo
)
