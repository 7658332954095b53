"""What-ifs on a learner's own table. Each leaves the table as it was."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cdtutor.data.table import Table
from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.listed import DEFAULT
from cdtutor.procedures.power import (
    FEWER_STUDIES,
    LARGEST_PLAN,
    datasets_for_power,
    power,
    resampled,
)
from cdtutor.stats.critical import datasets_for_gap
from cdtutor.typeset.blocks import Block, Paragraph
from cdtutor.typeset.numbers import number, percent
from cdtutor.words.changes import flipped_pairs, flips_sentence
from cdtutor.words.conclusion import headline
from cdtutor.words.notes import what_counting_claims

MOST_COPIES = 10
WANTED_POWER = 0.8


class Scenario(NamedTuple):
    title: str
    words: list[Block]
    analysis: Analysis | None = None
    """What to draw, if anything."""


def over_n(analysis: Analysis, n: int) -> Analysis:
    """The same average ranks and share of ties over n datasets, judged by χ² and the gaps."""
    options = analysis.options
    if n == analysis.n:
        return analysis
    assert analysis.ranking is not None
    return Analysis(
        analysis.methods,
        analysis.totals * n / analysis.n,
        n,
        replace(options, omnibus="auto") if options.omnibus == "exact" else options,
        analysis.reading,
        assumed_ties=float(analysis.ranking.tie_terms.sum()) * n / analysis.n,
    )


def another_n(analysis: Analysis, n: int) -> Scenario:
    dataset = analysis.nouns.dataset
    caution = (
        f"This supposes that new, independent {dataset.many} give exactly the same average ranks. "
        "It helps to plan a study, and is not evidence."
    )
    if analysis.procedure.needs != "averages":
        caution += (
            f" The {analysis.procedure.name} needs the {analysis.procedure.needs}, so here both "
            f"your table and the imagined one are judged by the {DEFAULT.name}."
        )
        analysis = analysis.with_options(test=DEFAULT.key)
    imagined = over_n(analysis, n)
    words = [*_outcome(imagined, analysis), Paragraph(caution, "aside")]
    return Scenario(f"the same average ranks over {dataset.counted(n)}", words, imagined)


def copied(analysis: Analysis, times: int) -> Scenario:
    honest = analysis
    naive = resampled(honest, np.tile(np.arange(honest.n), times))
    naive = replace(naive, options=replace(naive.options, omnibus="auto"))
    note = (
        f"The copies keep their names, so the {naive.n:,} rows are merged back into "
        f"{honest.nouns.dataset.counted(honest.n)}. {what_counting_claims(honest, naive)}"
    )
    words: list[Block] = [
        Paragraph(f"Nothing changes. {headline(analysis)}", "result"),
        Paragraph(note),
    ]
    return Scenario(f"every row entered {times} times", words, analysis)


def without(analysis: Analysis, method: int) -> Scenario:
    name, sample = analysis.methods[method], analysis.sample
    assert sample is not None
    if len(analysis.methods) == 2:
        raise InputError("Leaving one out would leave nothing to compare.")
    if name == analysis.options.control:
        raise InputError(f"{name} is the control, so it cannot be left out.")
    kept = [m for m in range(len(analysis.methods)) if m != method]
    fewer = Table(sample.values[:, kept], analysis.names(kept), reading=sample.reading)
    imagined = analyse(fewer, replace(analysis.options, copies="count"))
    caution = (
        "The other results are untouched, but they are ranked afresh, and there are fewer pairs "
        f"to allow for. Choose the {analysis.nouns.method.many} before seeing the results."
    )
    words = [*_outcome(imagined, analysis), Paragraph(caution, "aside")]
    return Scenario(f"without {name}", words, imagined)


def plan(analysis: Analysis, a: int, b: int) -> Scenario:
    dataset, method = analysis.nouns
    if a == b:
        raise InputError(f"Choose two different {method.many}.")
    analysis = analysis.with_options(test=DEFAULT.key, omnibus="auto")
    test = "sign" if analysis.friedman_alone else DEFAULT.label
    title = f"a new study to separate {analysis.pair_name(a, b)} with the {test} test"
    gap = abs(float(analysis.averages[a] - analysis.averages[b]))
    if gap == 0:
        words = (
            f"These two have the same average rank, so no number of such {dataset.many} would do."
        )
        return Scenario(title, [Paragraph(words, "result")])
    crossing = caution = ""
    if not analysis.friedman_alone:  # Between two methods the CD does not decide.
        reached = datasets_for_gap(gap, analysis.k, analysis.alpha)
        crossing = f"A gap of {number(gap)} in average rank reaches the CD from N = {reached:,}. "
        caution = (
            f"New {dataset.many} move the gap, so a study that is only just large enough falls "
            "short about half the time. "
        )
    planned = datasets_for_power(analysis, a, b, WANTED_POWER, seed=0)
    size = f"about N = {planned:,}" if planned else f"more than {dataset.counted(LARGEST_PLAN)}"
    chance = percent(power(analysis, a, b, analysis.n, FEWER_STUDIES, seed=0), 0)
    return Scenario(
        title,
        [
            Paragraph(f"{crossing}For {percent(WANTED_POWER)} power, plan on {size}.", "result"),
            Paragraph(
                f"{caution}With your N = {analysis.n:,}, a new study would separate "
                f"them in about {chance} of cases."
            ),
            Paragraph(
                f"From {FEWER_STUDIES:,} simulated studies at each N, drawn from your rows as if "
                "their gaps were the true ones. Simulated rows are never evidence.",
                "aside",
            ),
        ],
    )


def _outcome(imagined: Analysis, actual: Analysis) -> list[Block]:
    now, before = ((analysis.cd or 0) * analysis.scale for analysis in (imagined, actual))
    change = (
        f"The CD would be {number(now)} instead of {number(before)}. "
        if now and before and now != before
        else ""
    )
    flips = flips_sentence(imagined, flipped_pairs(imagined, actual)) or "No verdict changes."
    return [Paragraph(headline(imagined), "result"), Paragraph(change + flips)]
