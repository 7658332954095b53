"""Several measures side by side, what the one that is read is called, and which way it points."""

import re
from collections.abc import Iterable

from cdtutor.data import headings as said
from cdtutor.data.direction import STATED, loss_in, stated_readings
from cdtutor.data.table import Reading
from cdtutor.errors import Choice
from cdtutor.reading.columns import Cells, quoted
from cdtutor.reading.layout import Layout

Parts = dict[int, tuple[str, ...]]
"""Columns, each with the parts of its heading."""

_LAST_WORD = re.compile(r"(.+?)[ _./(-]+([^ _./()-]+)\)?")
_FIRST_WORD = re.compile(r"([^ _./()-]+)[ _./-]+(.+)")
_REMARK = re.compile(r"[(\[].*[)\]]|\W*")
_MOST_NAMES = 2_000


def without_shared(parts: Parts) -> tuple[Parts, str]:
    """The headings without the parts that all have, and those parts."""
    shared = [p for p in next(iter(parts.values()), ()) if all(p in own for own in parts.values())]
    if len(set(parts.values())) < 2:
        return parts, ""
    return {j: tuple(p for p in own if p not in shared) for j, own in parts.items()}, " ".join(
        shared
    )


def short_names(parts: Parts) -> dict[int, str]:
    """The lowest headings, if they tell the columns apart, and otherwise all their parts."""
    naming = {j: [p for p in own if not _REMARK.fullmatch(p)] or own for j, own in parts.items()}
    lowest = {j: own[-1] if own else "" for j, own in naming.items()}
    if len(set(lowest.values())) == len(set(parts.values())):
        return lowest
    return {j: " / ".join(own) for j, own in parts.items()}


def facets(parts: Parts) -> dict[str, Parts]:
    """The columns of each part that recurs, as acc does in A_acc, A_f1, B_acc and B_f1."""
    splits = [parts]
    if all(len(own) == 1 for own in parts.values()):
        splits = [
            {j: m.groups() for j, (name,) in parts.items() if (m := form.fullmatch(name[:200]))}
            for form in (_LAST_WORD, _FIRST_WORD)
        ]
    found: dict[str, Parts] = {}
    for split in splits:
        groups: dict[str, Parts] = {}
        for j, own in split.items():
            for part in own:
                groups.setdefault(part, {})[j] = tuple(p for p in own if p != part) or own
        found = {part: group for part, group in groups.items() if len(group) > 1} | found
    return found


def names_a_measure(part: str) -> bool:
    return part in said.MEASURE or part.lower() in ("f1", "train", "test", "val")


def settle_direction(cells: Cells, layout: Layout, datasets: list[str], is_whole: bool) -> None:
    """Believe what the file says of its direction. A mere name of a loss is passed on, to ask.

    `is_whole` says that no numbers were left out, of which a title might be speaking instead.
    """
    corners = [cells.headings[j] for j in layout.dataset + layout.method]
    groups = [list(layout.scores.values()) * (layout.across != "runs"), datasets[:_MOST_NAMES]]
    own = stated_readings(" ".join(corners + [layout.measure] * (layout.across == "runs")))
    for names in filter(None, groups):
        if ways := stated_readings(names[0]):
            own |= ways.intersection(*map(stated_readings, names))
    around = [text[:500] for text in (layout.measure, *cells.around)]
    around += [cells.headings[j] for j, column in enumerate(cells.columns) if column.is_empty]
    remarks = [(text, ways) for text in around if (ways := stated_readings(text))]
    ways = own or set().union(*(ways for _, ways in remarks))
    is_clear = own or (is_whole and not any("rank" in text.lower() for text, _ in remarks))
    if len(ways) == 1 and is_clear:
        layout.reading = next(iter(ways))
        return
    if not loss_in(layout.measure):
        around *= layout.measure not in said.MEASURE or layout.measure.lower() == "score"
        for j, heading in enumerate(cells.headings):
            around += dict.fromkeys(cells.columns[j].head.labels) if heading in said.METRIC else ()
        corners *= layout.across != "runs"  # In a long table, "time" names the treatments.
        losses = [_as_written(text) for text in (*corners, *around)]
        losses += [STATED["lower"]] * ("lower" in ways) + [*map(_shared_loss, filter(None, groups))]
        layout.measure = next(filter(None, losses), layout.measure)


def _as_written(text: str) -> str:
    """The loss that a text names, in its own letter case."""
    loss = loss_in(re.sub(r"(?i)(standard|std\.?) err\w*", "", text))
    written = re.search(re.escape(loss), text, re.IGNORECASE)
    return written[0] if written else loss


def _shared_loss(names: Iterable[str]) -> str:
    """A loss that all the names mention, as rf_rmse and svm_rmse do. Time 1, 2 and 3 name none."""
    losses = []
    for name in names:
        losses.append("" if re.search(r"\d\W*$", name) else _as_written(name))
        if not losses[-1]:
            return ""
    return losses[0]


def ask_about_opposite_datasets(layout: Layout, datasets: list[str]) -> None:
    """Datasets that point opposite ways cannot be ranked alike."""
    if len(datasets) > _MOST_NAMES or not re.search(r"↓|\(", "".join(datasets)):
        return
    remarks = {name: "".join(re.findall(r"\((.*?)\)", name)) for name in datasets}
    has_gains = any(text in said.MEASURE and not loss_in(text) for text in remarks.values())
    lower = [name for name in datasets if "↓" in name or (has_gains and loss_in(remarks[name]))]
    if 0 < len(lower) < len(datasets):
        kinds: dict[Reading, list[str]] = {"higher": [], "lower": lower}
        kinds["higher"] = [name for name in datasets if name not in lower]
        layout.ask(
            f"To judge by their names, lower is better on {quoted(lower, 3)}, but higher on "
            f"{quoted(kinds['higher'], 3)}. To rank them together, negate the scores on which "
            "lower is better, and take the mark out of those names.",
            [Choice(f"Only where {way} is better", {"datasets": k}) for way, k in kinds.items()],
        )
