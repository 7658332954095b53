"""A comparison as versioned JSON: the cells, the options and what was decided about them."""

import math
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from cdtutor.data.table import COPIES, READINGS, Decisions, Merge, Note, Table
from cdtutor.errors import InputError, listed, one_of, shown
from cdtutor.export import migration
from cdtutor.export.stored import MOST_BYTES, as_lines, field, items, parsed
from cdtutor.procedures.analysis import Analysis, analyse, analyse_averages
from cdtutor.procedures.options import OPTION_NAMES, Options
from cdtutor.words.conclusion import conclusion
from cdtutor.words.notes import notes

FORMAT = "cdtutor-comparison"
VERSION = 3

_INFINITIES = {"inf": math.inf, "-inf": -math.inf}


def dump(analysis: Analysis) -> bytes:
    """Strict JSON. The results are there for other programs, and to notice a corrected rule."""
    content = input_fields(analysis) | {"results": _results(analysis)}
    encoded = (as_lines(content) + "\n").encode(errors="backslashreplace")
    if len(encoded) > MOST_BYTES:
        raise InputError(
            f"As JSON this comparison takes {len(encoded) / 1e6:,.0f} MB, and a file of more than "
            f"{MOST_BYTES / 1e6:.0f} MB could not be reopened."
        )
    return encoded


def input_fields(analysis: Analysis) -> dict[str, Any]:
    """A saved comparison without its results."""
    content: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    content["options"] = dict(vars(analysis.options))
    if analysis.sample is None:
        ranks = given_averages(analysis)
        return content | {
            "averages": {"methods": analysis.methods, "ranks": ranks, "n": analysis.n}
        }
    decisions = analysis.sample.decisions
    content["table"] = _table_fields(analysis.sample.table)
    content["decisions"] = decisions._asdict() | {"merges": [m._asdict() for m in decisions.merges]}
    return content


def load(content: bytes) -> Analysis:
    """The comparison, worked out afresh from what was saved. Nothing is guessed again."""
    stranger = (
        "This JSON is not a comparison that cdtutor saved. If it holds a table of your own, save "
        "that as CSV."
    )
    saved = parsed(content, FORMAT, VERSION, stranger)
    try:
        analysis = _analysis(saved)
    except (InputError, OverflowError, RecursionError) as error:
        raise InputError(f"This saved comparison is damaged. {error}") from None
    change = _what_changed(analysis, saved.get("results"))
    return replace(analysis, remarks=(Note("corrected", change),)) if change else analysis


def _analysis(saved: dict[str, Any]) -> Analysis:
    given = field(saved, "options", dict)
    if unknown := given.keys() - set(OPTION_NAMES):
        raise InputError(f"There is no option named {shown(min(unknown))}.")
    options = Options(**given)  # An option that came later than the file keeps its default.
    if "averages" in saved:
        averages = field(saved, "averages", dict)
        methods, ranks = items(averages, "methods", str), field(averages, "ranks", list)
        if len(set(methods)) != len(ranks) or len(methods) != len(ranks):
            raise InputError("Each average rank needs one method name of its own.")
        named = dict(zip(methods, ranks, strict=True))
        return analyse_averages(named, field(averages, "n", int), options)
    table = _table(field(saved, "table", dict))
    if saved["version"] < 3:
        return analyse(*migration.settled(table, options, saved["version"], "results" in saved))
    table.decisions = _decisions(field(saved, "decisions", dict), len(table))
    return analyse(table, options)


def _what_changed(analysis: Analysis, results: Any) -> str:
    """A rule may have been corrected since the file was saved."""
    try:
        rejected = bool(results["friedman"]["significant"])
        differed = [bool(pair["significant"]) for pair in results["pairs"]]
        flipped = np.flatnonzero(np.array(differed) != analysis.significant).tolist()
        moved = not np.allclose(list(results["avg_ranks"].values()), analysis.averages, 1e-9)
    except (TypeError, KeyError, ValueError, AttributeError):  # Results are not needed to open it.
        return ""
    changes = ["the average ranks"] * moved
    changes += ["the decision of the Friedman test"] * (rejected != analysis.friedman.significant)
    if flipped:
        pairs = listed((analysis.pair_name(*analysis.members(pair)) for pair in flipped), 5)
        changes.append(f"the verdict on {pairs}")
    if not changes:
        return ""
    return (
        "The results in this file are not what its table gives now. What has changed: "
        f"{listed(changes)}. Unless the file was edited, a rule has been corrected since it was "
        "saved; see the changelog."
    )


def given_averages(analysis: Analysis) -> list[float]:
    """The average ranks less any float noise, since their decimals show how they were rounded."""
    averages = analysis.averages
    rounded = averages.round(6)
    given: list[float] = np.where(np.abs(rounded - averages) < 1e-12, rounded, averages).tolist()
    return given


def _table_fields(table: Table) -> dict[str, Any]:
    values = table.values.tolist()
    for row, column in np.argwhere(~np.isfinite(table.values)).tolist():
        values[row][column] = _strict(values[row][column])
    return {
        "methods": table.methods,
        "datasets": table.datasets if table.has_dataset_names else None,
        "reading": table.reading,
        "copies": table.copies,
        "measure": table.measure,
        "setting": table.setting,
        "notes": [asdict(note) for note in table.notes],
        "absent": [] if table.absent is None else np.flatnonzero(table.absent).tolist(),
        "values": values,
    }


def _table(saved: dict[str, Any]) -> Table:
    has_names = field(saved, "datasets", object) is not None
    rows = [
        [_INFINITIES.get(cell, cell) if isinstance(cell, str) else cell for cell in row]
        if "inf" in row or "-inf" in row
        else row
        for row in items(saved, "values", list)
    ]
    table = Table(
        rows,
        items(saved, "methods", str),
        items(saved, "datasets", str) if has_names else None,
        reading=field(saved, "reading", object),
        copies=field(saved, "copies", str),
        measure=field(saved, "measure", str),
        setting=field(saved, "setting", str),
        notes=[
            Note(field(note, "kind", str), field(note, "text", str))
            for note in items(saved, "notes", dict)
        ],
    )
    if not saved.get("absent"):
        return table
    cells = np.arange(table.values.size).reshape(table.values.shape)
    return table.replace(absent=np.isin(cells, items(saved, "absent", int)))


def _decisions(saved: dict[str, Any], rows: int) -> Decisions:
    merges = tuple(_merge(merge, rows) for merge in items(saved, "merges", dict))
    if "names" in [merge.grounds for merge in merges[1:]]:
        raise InputError("Only the first merge can be by names.")
    stems = None if field(saved, "stems", object) is None else tuple(items(saved, "stems", str))
    if stems is not None and len(stems) != rows:
        raise InputError('"stems" must have a name for each row.')
    reading = one_of('"reading"', field(saved, "reading", str), READINGS)
    return Decisions(
        reading, one_of('"copies"', field(saved, "copies", str), COPIES), merges, stems
    )


def _merge(saved: dict[str, Any], rows: int) -> Merge:
    sets = items(saved, "sets", list)
    members = [row for each in sets for row in each]
    are_rows = all(type(row) is int and 0 <= row < rows for row in members)
    if not (sets and are_rows and len(set(members)) == len(members) and min(map(len, sets)) > 1):
        raise InputError("Each merged set must hold two or more of the table's rows, once each.")
    grounds = one_of('"grounds"', field(saved, "grounds", str), ("names", "scores", "word"))
    return Merge(grounds, tuple(map(tuple, sets)))


def _results(analysis: Analysis) -> dict[str, Any]:
    groups = analysis.groups
    first, second = (analysis.names(side.tolist()) for side in analysis.tested)
    figures = (analysis.gaps.tolist(), analysis.p_values.tolist(), analysis.significant.tolist())
    leaders = analysis.evidence.first_leads.tolist()
    return {
        "n": analysis.n,
        "k": analysis.k,
        "reading": analysis.sample.reading if analysis.sample else None,
        "avg_ranks": dict(zip(analysis.methods, analysis.averages.tolist(), strict=True)),
        "friedman": {name: _strict(value) for name, value in asdict(analysis.friedman).items()},
        "q": _strict(analysis.q),
        "cd": _strict(analysis.cd),
        "pairs": [
            {"a": a, "b": b, "gap": gap, "p_value": p, "significant": differ}
            | {"better": (a if a_leads else b) if differ else None}
            for a, b, gap, p, differ, a_leads in zip(first, second, *figures, leaders, strict=True)
        ],
        "groups": None if groups is None else [analysis.names(group) for group in groups],
        "notes": [asdict(note) for note in notes(analysis)],
        "conclusion": conclusion(analysis),
    }


def _strict(value: object) -> object:
    """A missing value is null, and an infinite one is "inf" or "-inf"."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(float(value))
    return value
