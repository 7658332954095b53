"""A whole analysis as a report: what was done, what was found, the table and the working."""

from typing import NamedTuple

import numpy as np

from cdtutor.data.sample import Sample
from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import shared_decimals
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.numbers import counted, number, score
from cdtutor.words.overview import opening, rank_table
from cdtutor.words.pair_table import pair_table
from cdtutor.words.steps import all_steps
from cdtutor.words.terms import alpha_equals, procedure_name

TITLE = "Comparison of methods"
MOST_PAIRS = 1225
"""All the pairs of fifty methods."""
MOST_CELLS = 20_000

_FORMS = {
    "exact": "exact permutation probability",
    "chi2": "χ² approximation, not corrected for ties",
    "chi2_ties": "χ² approximation, corrected for ties",
    "f": "Iman–Davenport F approximation",
}


class Report(NamedTuple):
    """The diagram goes between the two parts."""

    before: list[Block]
    after: list[Block]


def report(analysis: Analysis, title: str = TITLE) -> Report:
    """Everything that a reader needs in order to check the conclusion."""
    sample = analysis.sample
    before: list[Block] = [Heading(title, 1)]
    if sample and sample.table.setting:
        before.append(Paragraph(sample.table.setting))
    before += [Heading("Methods", 2), Paragraph(methods_sentence(analysis))]
    before += [Heading("Results", 2), *opening(analysis)]
    after: list[Block] = [rank_table(analysis), pair_table(analysis, MOST_PAIRS)]
    if sample:
        after += [Heading("Data", 2), data_table(analysis, sample)]
    return Report(before, [*after, Heading("Working", 2), *all_steps(analysis).blocks()])


def methods_sentence(analysis: Analysis) -> str:
    """What was done, for a paper's methods section. It does not depend on what was found."""
    sample = analysis.sample
    scope, datasets = f"The {analysis.k} methods", counted(analysis.n, "dataset")
    if sample is None:
        ranked = f"{scope} were compared by their average ranks over {datasets}."
    else:
        measure = f" by {sample.table.measure}" if sample.table.measure else ""
        way = "rank 1 is best" if sample.reading == "ranks" else f"{sample.reading} is better"
        ranked = (
            f"{scope} were ranked{measure} on each of {datasets} ({way}; ties share the mean of "
            f"their places).{_preparation(sample)}"
        )
    friedman = f"the Friedman test ({_FORMS[analysis.friedman.decided_by]})"
    level = alpha_equals(analysis)
    if analysis.wilcoxon_alone:
        tests = f"Their scores were compared by the two-sided Wilcoxon signed-rank test at {level}."
    elif analysis.friedman_alone:
        tests = f"They were compared at {level} by {friedman}, which here is a sign test."
    else:
        pairs = "all pairs"
        if analysis.control is not None:
            pairs = f"each method against the control, {analysis.methods[analysis.control]}"
        tests = (
            f"Differences were tested at {level} by {friedman}, followed, if it rejected, by the "
            f"{procedure_name(analysis.options)} for {pairs}."
        )
    return f"{ranked} {tests}"


def hover_text(analysis: Analysis, methods: tuple[int, ...]) -> str:
    """What to say when a reader points at one method, or at a group."""
    if len(methods) > 1:
        others = "" if analysis.control is None else " from the control"
        return f"Not separated{others}: {listed(analysis.names(methods), 20)}"
    (method,) = methods
    tested = [m for m in analysis.order if m != method]
    if analysis.control not in (None, method):
        tested = [m for m in tested if m == analysis.control]
    verdicts = {
        "Better than": [m for m in tested if analysis.beats[method, m]],
        "Worse than": [m for m in tested if analysis.beats[m, method]],
        "Not separated from": [m for m in tested if not analysis.differs[method, m]],
    }
    lines = [f"{words} {listed(analysis.names(rest))}" for words, rest in verdicts.items() if rest]
    average = number(analysis.averages[method])
    return "\n".join([f"{analysis.methods[method]}: average rank {average}", *lines])


def _preparation(sample: Sample) -> str:
    grounds = {merge.grounds for merge in sample.merges}
    done = {
        " Runs on one dataset were averaged first.": "names" in grounds,
        " Copies of a dataset were counted once.": bool(grounds - {"names"}),
        " Datasets with a missing value were left out.": bool(sample.dropped),
        " A failed run was ranked last.": bool(sample.ranked_last),
    }
    return "".join(sentence for sentence, applies in done.items() if applies)


def data_table(analysis: Analysis, sample: Sample) -> Tabular:
    """What was ranked, one row a dataset, with each score's rank beside it."""
    assert analysis.ranking is not None
    shown = min(analysis.n, MOST_CELLS // analysis.k)
    ranks = analysis.ranking.ranks[:shown]
    written = {rank: number(rank) for rank in np.unique(ranks).tolist()}
    cells = [[written[rank] for rank in row] for row in ranks.tolist()]
    caption = "Ranks"
    if sample.reading != "ranks":
        caption = f"{sample.table.measure or 'Scores'}, with ranks in brackets"
        failed, decimals = set(sample.ranked_last), shared_decimals(sample.values[:shown])
        for row, source, values in zip(cells, sample.rows.tolist(), sample.values, strict=False):
            for column, value in enumerate(values.tolist()):
                given = "missing" if (source, column) in failed else score(value, decimals)
                row[column] = f"{given} ({row[column]})"
    if shown < analysis.n:
        caption += f" (the first {shown:,} of {analysis.n:,} datasets; JSON and CSV hold them all)"
    rows = [[sample.dataset_name(dataset), *row] for dataset, row in enumerate(cells)]
    rows.append(["Average rank", *map(number, analysis.averages.tolist())])
    return Tabular(caption + ":", ["Dataset", *analysis.methods], rows)
