"""Copies add rows but no evidence, so counting them makes false differences."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

import numpy as np

from cdtutor.course.lessons.charts import Chart, Glyph, Scales, Series, upright
from cdtutor.course.lessons.experiment import Experiment, simulated_rate, study_of
from cdtutor.course.lessons.parts import (
    Beside,
    Button,
    Controls,
    Figure,
    Part,
    Plot,
    Prediction,
    Slider,
)
from cdtutor.data.examples import example
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.options import Options
from cdtutor.stats.critical import critical_difference
from cdtutor.stats.simulation import null_averages, null_runs, widest_gaps
from cdtutor.typeset.blocks import Heading, Paragraph, Tabular
from cdtutor.typeset.numbers import counted, number

_N, _K, _ALPHA = 20, 4, 0.05
_BIN, _BINS = 0.05, 36
_BATCH = 500


@cache
def _three_tables(with_figures: bool) -> Beside:
    columns: list[list[Part]] = []
    for name, caption in (
        ("twenty", "20 datasets"),
        ("eighty", "80 independent datasets"),
        ("copied", "The 20, copied four times"),
    ):
        table, rows = example(name), []
        for ranks, run in groupby(zip(table.rows, table.datasets, strict=True), itemgetter(0)):
            names = [dataset for _, dataset in run]
            rows.append([f"{names[0]}–{names[-1]}", *map(str, ranks)])
        analysis = analyse(table, Options(copies="count"))
        figures = (
            f"Counting {analysis.n} rows: χ² = {number(analysis.friedman.chi2)}, "
            f"CD = {number(analysis.cd or 0)}."
        )
        column: list[Part] = [Tabular(caption, ["Datasets", *table.methods], rows)]
        columns.append([Paragraph(figures, "result"), *column] if with_figures else column)
    return Beside(columns)


def _what_crossed(analysis: Analysis) -> str:
    crossing = counted(int(analysis.passes.sum()), "pair")
    if not analysis.passes.any():
        return "No pair crosses the CD."
    if analysis.stopped:
        return (
            f"Chance took {crossing} past the CD. But the Friedman test comes first, and it did "
            "not reject, so this time no false difference is claimed."
        )
    return f"Chance took {crossing} past the CD, and a false difference is claimed."


class DuplicatedRows(Experiment):
    title = "Eighty datasets, or twenty copied?"
    question = (
        "Eighty independent datasets and twenty copied can hold the very same ranks, so the "
        "arithmetic cannot tell them apart. Try an experiment. Take four "
        "methods that do not differ at all, rank them on 20 datasets, copy the rows four times, "
        "and use N = 80 at α = 0.05. In how many such studies will some pair cross the CD?"
    )
    takeaway = (
        "N counts independent datasets: copies, folds and seeds of one dataset make one row, "
        "or the test finds differences that are not there."
    )

    copies = 4
    likeness = 1.0
    study = 0

    def setup(self) -> list[Part]:
        return [_three_tables(with_figures=False)]  # The CD at 80 is another lesson's question.

    def predictions(self) -> list[Prediction]:
        cause = (
            "Copying leaves every chance gap as wide as it was with 20 datasets, yet halves the "
            "CD. More than half of the studies then find a difference that is not there."
        )
        return [
            Prediction("Under 5%: more rows are safer", f"Only new datasets calm chance. {cause}"),
            Prediction(
                "About 5%: α promises that",
                f"α keeps its promise only for independent rows. {cause}",
            ),
            Prediction("About 20%: four times α", f"It does rise, and further still. {cause}"),
            Prediction("More than half", cause, is_right=True),
        ]

    def study_again(self) -> None:
        self.study += 1

    def simulate(self) -> Iterator[float]:
        rng, rows = np.random.default_rng(self.seed), _N * self.copies
        self.done = 0
        self.counts, self.crossed = np.zeros((2, _BINS)), np.zeros(2, dtype=int)
        while self.done < self.studies:
            size = min(_BATCH, self.studies - self.done)
            for arm, design in enumerate(
                [(rows, _K, 1, 1.0), (_N, _K, self.copies, self.likeness)]
            ):
                gaps = widest_gaps(np.vstack(list(null_averages(*design, size, rng))))
                bins = np.minimum((gaps / _BIN + 1e-9).astype(int), _BINS - 1)
                self.counts[arm] += np.bincount(bins, minlength=_BINS)
                self.crossed[arm] += (gaps >= critical_difference(rows, _K, _ALPHA)).sum()
            self.done += size
            yield self.done / self.studies

    def play(self) -> list[Part]:
        return [
            _three_tables(with_figures=True),
            Heading("One study of four methods that do not differ", 4),
            self._one_study(),
            Controls([Button("study_again", "Run another study")]),
            Heading("Thousands of studies", 4),
            Controls(
                [
                    Slider("copies", "Copies of each dataset", range(1, 11)),
                    Slider("likeness", "How alike they are", [i / 10 for i in range(11)]),
                ]
            ),
            self._plot(),
            Paragraph(
                "“How alike” is the correlation of the copies' scores: 1 for identical rows, 0 "
                "for new datasets. Cross-validation folds and random seeds lie in between, as "
                "they share a dataset. Try 10 copies at 0.5.",
                "aside",
            ),
        ]

    def _one_study(self) -> Beside:
        rng = np.random.default_rng([self.seed, self.study])
        runs = null_runs(_N, _K, self.copies, self.likeness, 1, rng)[0]
        columns: list[list[Part]] = []
        for scores, caption in (
            (runs.mean(axis=0), f"Each dataset counted once: N = {_N}"),
            (runs.reshape(-1, _K), f"Every copy counted: N = {_N * self.copies}"),
        ):
            analysis = study_of(scores, "higher")
            columns.append([Figure(analysis, caption), Paragraph(_what_crossed(analysis))])
        return Beside(columns)

    def _plot(self) -> Plot:
        rows = _N * self.copies
        cd = critical_difference(rows, _K, _ALPHA)
        x, (honest, copied) = ((np.arange(_BINS) + 0.5) * _BIN).tolist(), self.counts / self.done
        series = [
            Series(Glyph("bars", "Copies counted", accent=True, width=_BIN), x, copied.tolist()),
            Series(Glyph("outline", "Independent datasets", width=_BIN), x, honest.tolist()),
            upright(Glyph("dashed", "CD"), cd, float(self.counts.max() / self.done)),
        ]
        honest_rate, copied_rate = (simulated_rate(int(c), self.done) for c in self.crossed)
        return Plot(
            Chart(Scales("Widest gap in a study", "Share of studies", y_is_share=True), series),
            f"In {self.done:,} studies of each kind, some pair crossed the CD of {number(cd)} in "
            f"{honest_rate} with {rows} independent datasets, and in {copied_rate} with {_N} "
            f"datasets counted {counted(self.copies, 'time')}. ± is the simulation's "
            "standard error.",
        )
