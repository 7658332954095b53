"""A whole analysis as a report: what was done, what was found, the table and the working."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cdtutor.data.sample import Sample
from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import shared_decimals
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.nouns import capitalised
from cdtutor.typeset.numbers import counted, number, score
from cdtutor.words.apa import apa
from cdtutor.words.overview import opening, rank_table
from cdtutor.words.pair_table import pair_table
from cdtutor.words.steps import all_steps
from cdtutor.words.terms import as_sign_test, direction, procedure_name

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


def default_title(analysis: Analysis) -> str:
    return f"Comparison of {analysis.nouns.method.many}"


def report(analysis: Analysis, title: str = "") -> Report:
    """Everything that a reader needs in order to check the conclusion."""
    sample = analysis.sample
    before: list[Block] = [Heading(title or default_title(analysis), 1)]
    if sample and sample.table.setting:
        before.append(Paragraph(sample.table.setting))
    before += [Heading("Methods", 2), Paragraph(methods_sentence(analysis))]
    before += [Heading("Results", 2), *opening(analysis)]
    before.append(Paragraph(f"In APA style: {apa(analysis)}", "aside"))
    after: list[Block] = [rank_table(analysis), pair_table(analysis, MOST_PAIRS)]
    if sample:
        after += [Heading("Data", 2), data_table(analysis, sample)]
    return Report(before, [*after, Heading("Working", 2), *all_steps(analysis).blocks()])


def methods_sentence(analysis: Analysis) -> str:
    """What was done, for a paper's methods section. It does not depend on what was found."""
    sample, (dataset, method) = analysis.sample, analysis.nouns
    scope, datasets = f"The {method.counted(analysis.k)}", dataset.counted(analysis.n)
    if sample is None:
        ranked = f"{scope} were compared by their average ranks over {datasets}."
    else:
        measure = f" by {sample.table.measure}" if sample.table.measure else ""
        way = analysis.rank_one if sample.reading == "ranks" else direction(analysis)
        ranked = (
            f"{scope} were ranked{measure} on each of {datasets} ({way}; ties share the mean of "
            f"their places).{_preparation(analysis, sample)}"
        )
    friedman = f"the Friedman test ({_FORMS[analysis.friedman.decided_by]})"
    level = analysis.alpha_equals
    if analysis.pairwise_alone:
        tests = f"They were compared by the two-sided {analysis.procedure.name} at {level}."
    elif analysis.friedman_alone:
        tests = f"They were compared at {level} by {friedman}, here {as_sign_test(analysis)}."
    else:
        pairs = "all pairs"
        if analysis.control is not None:
            pairs = f"each {method} against the control, {analysis.methods[analysis.control]}"
        tests = (
            f"Differences were tested at {level} by {friedman}, followed, if it rejected, by the "
            f"{procedure_name(analysis.options)} for {pairs}."
        )
    if not analysis.friedman_alone:
        tests += f" {_conventions(analysis)}"
    return f"{ranked} {tests}"


def _conventions(analysis: Analysis) -> str:
    """What differs between packages that run a test of the same name."""
    own, pairs = analysis.procedure.conventions(analysis), len(analysis.gaps)
    if pairs == 1:
        return own
    if not analysis.options.holds_alpha:
        return f"{own} Each of the {pairs:,} pairs was tested two-sided at the full α."
    return f"{own} Tests were two-sided, and allowed for {pairs:,} pairs."


def hover_text(analysis: Analysis, methods: tuple[int, ...]) -> str:
    """What to say when a reader points at one method, or at a group."""
    if len(methods) > 1:
        others = "" if analysis.control is None else " from the control"
        return f"Not separated{others}: {listed(analysis.names(methods), 20)}"
    (method,) = methods
    tested = [m for m in analysis.order if m != method]
    if analysis.control not in (None, method):
        tested = [m for m in tested if m == analysis.control]
    ahead, behind = ("Higher", "Lower") if analysis.reading == "scores" else ("Better", "Worse")
    verdicts = {
        f"{ahead} than": [m for m in tested if analysis.beats[method, m]],
        f"{behind} than": [m for m in tested if analysis.beats[m, method]],
        "Not separated from": [m for m in tested if not analysis.differs[method, m]],
    }
    lines = [f"{words} {listed(analysis.names(rest))}" for words, rest in verdicts.items() if rest]
    position = f"{analysis.notation.quantity} {number(analysis.positions[method])}"
    return "\n".join([f"{analysis.methods[method]}: {position}", *lines])


def _preparation(analysis: Analysis, sample: Sample) -> str:
    grounds, (dataset, method) = {merge.grounds for merge in sample.merges}, analysis.nouns
    failed = f" {counted(sample.failed_runs, 'run')} failed or gave no score"
    kinds = sample.ranked_last, sample.survivors, sample.absent_runs
    last, survivors, absent = (counted(len(cells), "cell") for cells in kinds)
    dropped = dataset.counted(len(sample.dropped))
    done = {
        f" Runs on one {dataset} were averaged first{_how_many_runs(analysis, sample)}.": "names"
        in grounds,
        f" Copies of one {dataset} were counted once.": grounds - {"names"},
        f" Fewer runs were available in {absent}.": sample.absent_runs,
        f" For missing values, {dropped} had to be left out.": sample.dropped,
        f"{failed}; in the {last} affected, the {method} was ranked worst.": sample.ranked_last,
        f"{failed}; in the {survivors} affected, the other runs were averaged.": sample.survivors,
    }
    return "".join(sentence for sentence, applies in done.items() if applies)


def _how_many_runs(analysis: Analysis, sample: Sample) -> str:
    sizes = [
        len(rows) for merge in sample.merges if merge.grounds == "names" for rows in merge.sets
    ]
    are_alike = len(set(sizes)) == 1 and len(sizes) >= analysis.n + len(sample.dropped)
    return f" ({'up to ' * (not are_alike)}{max(sizes, default=1):,} each)"


def written_scores(
    sample: Sample, datasets: Sequence[int], methods: Sequence[int]
) -> list[list[str]]:
    """Some of the scores, all to the same decimals if they are short."""
    values = sample.values[np.ix_(datasets, methods)]
    decimals = shared_decimals(values)
    return [
        [
            "failed" if sample.has_failed(dataset, method) else score(value, decimals)
            for method, value in zip(methods, row, strict=True)
        ]
        for dataset, row in zip(datasets, values.tolist(), strict=True)
    ]


def data_table(analysis: Analysis, sample: Sample) -> Tabular:
    """What was ranked, one row a dataset, with each score's rank beside it."""
    shown, dataset = min(analysis.n, MOST_CELLS // analysis.k), analysis.nouns.dataset
    ranks = analysis.ranks[:shown]
    written = {rank: number(rank) for rank in np.unique(ranks).tolist()}
    cells = [[written[rank] for rank in row] for row in ranks.tolist()]
    caption = "Ranks"
    if sample.reading != "ranks":
        caption = f"{sample.table.measure or 'Scores'}, with ranks in brackets"
        scores = written_scores(sample, range(shown), range(analysis.k))
        cells = [list(map("{} ({})".format, *row)) for row in zip(scores, cells, strict=True)]
    if shown < analysis.n:
        caption += f" (the first {shown:,} of {dataset.counted(analysis.n)}; JSON and CSV hold all)"
    rows = [[sample.dataset_name(place), *row] for place, row in enumerate(cells)]
    quantity = capitalised(analysis.notation.quantity)
    rows.append([quantity, *map(number, analysis.positions.tolist())])
    return Tabular(caption + ":", [dataset.heading, *analysis.methods], rows)
