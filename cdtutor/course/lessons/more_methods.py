"""A pair's verdict depends on the other methods, because α is shared among all the pairs."""

from collections.abc import Iterator

import numpy as np

from cdtutor.course.lessons.charts import Chart, Glyph, Scales, Series, across, upright
from cdtutor.course.lessons.experiment import Experiment, simulated_rate, study_of
from cdtutor.course.lessons.parts import Beside, Controls, Figure, Part, Plot, Prediction, Slider
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.critical import critical_difference, standard_error
from cdtutor.stats.simulation import null_averages, widest_gaps
from cdtutor.stats.tails import normal_critical
from cdtutor.typeset.blocks import Heading, Paragraph
from cdtutor.typeset.numbers import counted, number, p_equals

_DATASETS, _SIMULATED_DATASETS, _ALPHA = 8, 30, 0.05
_METHODS = range(3, 11)
_BATCH = 250


def _field(weaker: int) -> Analysis:
    """A first and B second on every dataset, with so many methods behind them."""
    return study_of(np.tile(np.arange(1.0, weaker + 3), (_DATASETS, 1)))


def _verdict(analysis: Analysis) -> str:
    outcome = "differ" if analysis.significant[0] else "are not separated"
    return f"A and B {outcome}: {p_equals(analysis.p_values[0])}."


class MoreMethods(Experiment):
    title = "Do the other methods matter?"
    question = (
        "A beats B on all 8 datasets, and on their own the two differ. Now two more methods join "
        "the study, and come third and fourth every time. A's and B's scores stay as they were. "
        "What does the Nemenyi test say of A and B?"
    )
    takeaway = (
        "Every added method widens the CD, which is the price of keeping false differences at α "
        "over all the pairs, so choose the methods before you look."
    )

    weaker = 2

    def setup(self) -> list[Part]:
        return [Figure(_field(0), "A and B alone")]

    def predictions(self) -> list[Prediction]:
        truth = (
            "Their gap is still 1, but ranks now range more widely and six pairs share α, so the "
            f"CD grows to {number(_field(2).cd or 0)}. {_verdict(_field(2))}"
        )
        return [
            Prediction(
                "They still differ: nothing about them changed",
                f"Their scores did not change, but the yardstick did. {truth}",
            ),
            Prediction(
                "They differ more clearly: there is more data",
                f"More methods are more questions, not more evidence on this one. {truth}",
            ),
            Prediction("They are no longer separated", truth, is_right=True),
        ]

    def changed(self, setting: str | None) -> None:
        if setting is None:  # One simulation covers every stop of the slider.
            super().changed(setting)

    def simulate(self) -> Iterator[float]:
        n = _SIMULATED_DATASETS
        self.done, self.crossed = 0, np.zeros((len(_METHODS), 2), dtype=int)
        while self.done < self.studies:
            size = min(_BATCH, self.studies - self.done)
            for crossed, k in zip(self.crossed, _METHODS, strict=True):
                gaps = widest_gaps(np.vstack(list(null_averages(n, k, 1, 1, size, self.rng))))
                one_pair = normal_critical(_ALPHA) * standard_error(n, k)
                crossed += (gaps[:, None] >= [one_pair, critical_difference(n, k, _ALPHA)]).sum(
                    axis=0
                )
            self.done += size
            yield self.done / self.studies

    def play(self) -> list[Part]:
        fields = {"A and B alone": _field(0), f"With {self.weaker} more": _field(self.weaker)}
        return [
            Controls([Slider("weaker", "Weaker methods added", range(1, 9))]),
            Beside(
                [[Figure(r, name), Paragraph(_verdict(r), "result")] for name, r in fields.items()]
            ),
            Heading("Why not test each pair as if it were alone?", 4),
            Paragraph(
                f"Simulate studies of {_SIMULATED_DATASETS} datasets in which no method differs, "
                "and count those that declare at least one difference. That is the family error."
            ),
            self._plot(),
        ]

    def _plot(self) -> Plot:
        k = self.weaker + 2
        uncorrected, nemenyi = (self.crossed.T / self.done).tolist()
        series = [
            Series(Glyph("dots", "Each pair at α, uncorrected"), _METHODS, uncorrected),
            Series(Glyph("line", "Nemenyi", accent=True), _METHODS, nemenyi),
            across("α", _ALPHA, _METHODS[0], _METHODS[-1]),
            upright(Glyph("dotted", "Your k"), k, 0.7),
        ]
        alone, together = (
            simulated_rate(int(c), self.done) for c in self.crossed[_METHODS.index(k)]
        )
        return Plot(
            Chart(Scales("Methods, k", "Family error", y_top=0.7, y_is_share=True), series),
            f"With {k} methods there are {counted(k * (k - 1) // 2, 'pair')}. Over {self.done:,} "
            f"studies, testing each at α erred in {alone}, and the Nemenyi CD in {together}. ± is "
            "the simulation's standard error.",
        )
