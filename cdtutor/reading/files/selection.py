"""Leaving out what is not a method or not a dataset, and asking where that is in doubt."""

from collections.abc import Sequence

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.direction import settle_reading
from cdtutor.data.headings import ATTRIBUTE, METHOD_ATTRIBUTE, SPREAD, any_of, words
from cdtutor.data.table import MOST_METHODS, Note, Table, check_size
from cdtutor.errors import Choice, InputError
from cdtutor.reading.files.grid import SAMPLE, is_summary
from cdtutor.reading.files.measures import by_measure, is_measure
from cdtutor.reading.files.request import Request, argument, ask, find, quoted
from cdtutor.reading.files.runs import Results
from cdtutor.reading.files.summaries import (
    STATISTICS,
    adds_up,
    among_the_summaries,
    are_namesakes,
    is_summary_column,
    may_be_a_method,
    summary_rows,
)
from cdtutor.reading.files.suspects import are_alike, is_a_measure, odd_columns, odd_rows, sampled
from cdtutor.reading.numerals import rough_value

MARGIN = "All"

_ANY_ATTRIBUTE = any_of(ATTRIBUTE, METHOD_ATTRIBUTE)


def choose_rows(results: Results, request: Request, notes: list[Note]) -> Sequence[int]:
    """The rows that are runs on a dataset."""
    if results.datasets is None:
        request.refuse(["datasets"], "the rows have no names")
        return range(len(results.lines))
    names = list(dict.fromkeys(results.datasets))
    if request.datasets:
        kept = [names[find(names, name, "dataset")] for name in request.datasets]
    else:
        summaries = {*summary_rows(names), *_margin(results)}
        kept = [name for name in names if name not in summaries]
        _note_summaries([name for name in names if name in summaries], notes)
        odd = [] if results.layout == "long" else _odd_datasets(results, kept, summaries)
        _refuse_measures(kept, odd, "datasets")
        if odd:
            raise _ask_about(odd, kept, "datasets", "summaries, measures or properties of a method")
    if not kept:
        raise InputError(f"The table has only summaries ({quoted(names)}), and no datasets.")
    wanted = set(kept)
    return [i for i, name in enumerate(results.datasets) if name in wanted]


def _margin(results: Results) -> list[str]:
    """The name that `pivot_table(margins=True)` gives to both the last row and the last column."""
    last_row = results.datasets and results.datasets[-1]
    return (
        [MARGIN] if results.layout != "long" and last_row == results.methods[-1] == MARGIN else []
    )


def _odd_datasets(results: Results, names: list[str], summaries: set[str]) -> list[str]:
    """All that are in doubt, by name, numbers or place, since one answer must settle them all."""
    row_names = results.datasets or []
    attributes = _ANY_ATTRIBUTE if results.layout == "transposed" else METHOD_ATTRIBUTE
    odd = [name for name in names[-SAMPLE:] if is_a_measure(name, names) or name in attributes]
    if "test" not in map(str.lower, names):  # Alone, "train" is a class of pictures.
        odd = [name for name in odd if name.lower() != "train"]
    odd += among_the_summaries(row_names, summaries)
    if len(row_names) <= SAMPLE:
        rows = [i for i, name in enumerate(row_names) if name in names and name not in odd]
        columns = [j for j, name in enumerate(results.methods[:20]) if not is_summary(name)]
        if rows and columns:
            odd += [row_names[rows[i]] for i in odd_rows(_rough_values(results, rows, columns))]
    return list(dict.fromkeys(odd))


def _refuse_measures(
    names: list[str], odd: list[str], keyword: str, values: Floats | None = None
) -> None:
    """Ask about names such as iris_mean and iris_std, which would count one dataset twice."""
    measures = {m: list(stems) for m, stems in by_measure(names).items()}
    if not measures:
        return
    # ResNet-SE beside ResNet is a method, if its numbers are like the others.
    could_be_variants = "" in measures and not any(map(is_measure, measures))
    if values is not None and could_be_variants and are_alike(values):
        return
    examples = [own[0] for own in measures.values()]
    everywhere = set(names).difference(odd, *measures.values())
    kept = {
        measure: [name for name in names if name in wanted]
        for measure, own in measures.items()
        if measure not in SPREAD and (wanted := everywhere.union(own))
    }
    choices = [Choice(f"Only {m or 'the plain names'}", {keyword: own}) for m, own in kept.items()]
    choices.append(Choice(f"No: all are {keyword}", {keyword: names}))
    raise ask(
        f"Names such as {quoted(examples, 4)} look like several measures of one "
        f"{keyword[:-1]}, and counting each would distort the ranks.",
        f"Name the {keyword} to keep, as in {argument(keyword, choices[0].arguments[keyword])}.",
        choices,
    )


def choose_columns(
    results: Results, rows: Sequence[int], request: Request, notes: list[Note]
) -> list[int]:
    """The columns that are methods."""
    names = results.methods
    if request.methods:
        return [find(names, name, "method") for name in request.methods]
    if len(names) > 4 * MOST_METHODS:  # Too many, even if most should prove to be summaries.
        check_size(1, len(names))
    if results.layout == "long":
        summaries = [j for j, name in enumerate(names) if words(name) in STATISTICS]
    else:
        summaries = [j for j, name in enumerate(names) if is_summary_column(name, names)]
        summaries += map(names.index, _margin(results))
    if summaries and results.layout == "wide":
        everything = _rough_values(results, rows, list(range(len(names))))
        if are_namesakes(names, everything, summaries):
            namesakes, summaries = quoted(names[j] for j in summaries), []
            notes.append(Note("columns", f"Ranked, since the numbers are no summary: {namesakes}."))
    kept = sorted(set(range(len(names))) - set(summaries))
    check_size(len(rows), len(kept))
    values = _rough_values(results, rows, kept)
    suspects = [] if results.layout == "long" else odd_columns([names[j] for j in kept], values)
    if results.layout == "wide":
        suspects = sorted({*suspects, *_signed(results, rows, kept)})
    scores = np.delete(values, suspects, axis=1)
    suspects = [kept[i] for i in suspects]
    _refuse_measures([names[j] for j in kept], [names[j] for j in suspects], "methods", values)
    unproven = []
    for j in summaries:
        own = _rough_values(results, rows, [j])
        if not adds_up(names[j], own[:, 0], scores) or may_be_a_method(
            names[j], names, own, scores
        ):
            unproven.append(j)
    kept = sorted(kept + unproven)
    if suspects or (unproven and results.layout != "long"):
        doubtful = [names[j] for j in sorted(suspects + unproven)]
        likeness = "sizes, summaries or other measures" if suspects else "summaries"
        raise _ask_about(doubtful, [names[j] for j in kept], "methods", likeness)
    _note_summaries([names[j] for j in summaries if j not in kept], notes)
    return kept


def _signed(results: Results, rows: Sequence[int], columns: list[int]) -> list[int]:
    """The few columns written as +0.3, which are differences, by their place among `columns`."""
    signed = [
        at
        for at, j in enumerate(columns)
        if any(results.cells[j][i].lstrip(" *$").startswith("+") for i in rows[:20])
    ]
    return signed if 2 * len(signed) <= len(columns) else []


def whole_reading(results: Results, rows: Sequence[int], chosen: list[int]) -> str:
    """What the table was before some methods were chosen: "ranks", "doubtful" or "scores"."""
    everything = [
        j
        for j, name in enumerate(results.methods[:MOST_METHODS])
        if j in chosen or not (is_summary(name) or name in ATTRIBUTE)
    ]
    if len(everything) <= max(1, len(chosen)):
        return "scores"
    try:
        reading = settle_reading(Table(_rough_values(results, rows, everything)), None)
    except InputError:
        return "doubtful"
    return "ranks" if reading == "ranks" else "scores"


def _note_summaries(names: list[str], notes: list[Note]) -> None:
    if names:
        notes.append(Note("summaries", f"Left out as summaries: {quoted(dict.fromkeys(names))}."))


def _rough_values(results: Results, rows: Sequence[int], columns: list[int]) -> Floats:
    """A sample of the numbers, good enough to tell what kind of column each is."""
    values = [[rough_value(results.cells[j][i]) for j in columns] for i in sampled(rows)]
    return np.array(values, dtype=float)


def _ask_about(suspects: list[str], names: list[str], keyword: str, likeness: str) -> InputError:
    rest = [name for name in names if name not in suspects]
    names, rest = list(dict.fromkeys(names)), list(dict.fromkeys(rest))
    choices = [Choice(f"No: all are {keyword}", {keyword: names})]
    remedy = f"If all are {keyword} after all, say {argument(keyword, names)}."
    if len(rest) > 1:
        choices.insert(0, Choice("Leave them out", {keyword: rest}))
        remedy = f"Name the {keyword} to keep, as in {argument(keyword, rest)}"
        remedy += f", or name them all if they are {keyword} after all."
    verb = "looks" if len(suspects) == 1 else "look"
    return ask(
        f"{quoted(suspects)} {verb} more like {likeness} than like {keyword}, and counting "
        f"{'it' if len(suspects) == 1 else 'them'} would distort the ranks.",
        remedy,
        choices,
    )
