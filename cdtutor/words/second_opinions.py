"""The same pairs under each test, to show why tools disagree."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.corrections import CORRECTIONS
from cdtutor.procedures.listed import PROCEDURES
from cdtutor.typeset.blocks import Block, Paragraph, Tabular
from cdtutor.typeset.numbers import p_value

_PAIRS_SHOWN = 28


def side_by_side(analysis: Analysis) -> list[Block]:
    """Each pair's adjusted p-value and verdict under each procedure that the table allows."""
    opinions, unavailable = {}, []
    for label, changes in _columns(analysis):
        try:
            opinions[label] = analysis.with_options(**changes)
        except InputError as error:
            unavailable.append(Paragraph(error.question or str(error), "aside"))
    of_all_pairs = [opinion for opinion in opinions.values() if opinion.control is None]
    verdicts = np.array([opinion.significant for opinion in of_all_pairs])
    disputed = verdicts.any(axis=0) != verdicts.all(axis=0)
    shown = sorted(np.argsort(~disputed, kind="stable")[:_PAIRS_SHOWN].tolist())
    rows = [
        [analysis.pair_name(a, b), *(_cell(opinion, a, b) for opinion in opinions.values())]
        for a, b in map(of_all_pairs[0].members, shown)
    ]
    rows.append(["Pairs that differ", *(f"{a.significant.sum():,}" for a in opinions.values())])
    cut = f" {len(shown)} of the pairs, disputed ones first." * (len(shown) < len(disputed))
    return [
        Paragraph(
            f"The tests of all pairs disagree on {int(disputed.sum()):,} of {len(disputed):,}. "
            "Choose the test before seeing the results: picking the kindest afterwards raises the "
            "error rate above α.",
            "result",
        ),
        Tabular(f"Adjusted p-values; ✓ marks a pair that differs.{cut}", ["Pair", *opinions], rows),
        *map(Paragraph, _why_they_differ(analysis, list(opinions.values()))),
        *dict.fromkeys(unavailable),
    ]


def _columns(analysis: Analysis) -> Iterator[tuple[str, dict[str, Any]]]:
    for procedure in PROCEDURES.values():
        control = analysis.options.control if procedure.control == "required" else None
        if procedure.control == "required" and control is None:
            continue
        corrections = list(procedure.shown_with)
        if procedure is analysis.procedure:
            corrections.append(analysis.options.correction_in_force)
        for key in dict.fromkeys(corrections):
            label = f"{procedure.label}, {CORRECTIONS[key].label}" if key else procedure.label
            yield label, {"test": procedure.key, "correction": key, "control": control}


def _cell(opinion: Analysis, a: int, b: int) -> str:
    pair = opinion.pair_index(a, b)
    if pair is None:
        return "not tested"
    return p_value(opinion.p_values[pair], opinion.alpha) + " ✓" * bool(opinion.significant[pair])


def _why_they_differ(analysis: Analysis, opinions: list[Analysis]) -> list[str]:
    procedures = list(dict.fromkeys(opinion.procedure for opinion in opinions))
    if analysis.k > 2:
        gate = "None of them separates a pair unless the Friedman test has rejected."
        return [" ".join([*(procedure.in_brief(analysis.nouns) for procedure in procedures), gate])]
    alone = [
        f"{procedure.label} decides alone. {procedure.in_brief(analysis.nouns)}"
        for procedure in procedures
        if procedure.answers_two_alone
    ]
    return [
        f"Two {analysis.nouns.method.many} pose one question, so one test answers it. Tests on "
        "ranks take the verdict of the Friedman test, which counts wins and losses.",
        *alone,
    ]
