"""Ranks keep the order and drop the size, so a difference may not be worth having."""

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.course.lessons.charts import Chart, Glyph, Scales, Series
from cdtutor.course.lessons.experiment import Experiment, study_of
from cdtutor.course.lessons.parts import Beside, Controls, Figure, Part, Plot, Prediction, Slider
from cdtutor.typeset.blocks import Paragraph, Tabular
from cdtutor.typeset.numbers import number, significant
from cdtutor.words.changes import key_figures

_MARGINS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
_HOURS = (40, 12, 4, 1)


class Margins(Experiment):
    title = "Does the size of a win count?"
    question = (
        "On each of 20 datasets, every method's accuracy is a mere 0.001 above that of the next. "
        "Now stretch all those margins to 0.3, keeping each dataset's order. What happens to the "
        "analysis?"
    )
    takeaway = (
        "The test says how consistently a method is ahead, never by how much, so judge what a "
        "win is worth from the scores and the costs."
    )

    margin = _MARGINS[0]

    def setup(self) -> list[Part]:
        return [Figure(self.analysis, "With margins of 0.001")]

    def predictions(self) -> list[Prediction]:
        truth = "A win by 0.001 and a win by 0.3 get the same rank, and all the rest is ranks."
        return [
            Prediction("More pairs differ", f"The test never sees the margins. {truth}"),
            Prediction(
                "The same pairs differ, with smaller p-values",
                f"Not even the p-values move. {truth}",
            ),
            Prediction("Nothing changes at all", truth, is_right=True),
        ]

    def play(self) -> list[Part]:
        scores = self._scores()
        analysis, means = study_of(scores, "higher"), scores.mean(axis=0).tolist()
        rows = [
            [method, number(rank), number(mean, 4), str(hours)]
            for method, rank, mean, hours in zip(
                analysis.methods, analysis.averages.tolist(), means, _HOURS, strict=True
            )
        ]
        header = ["Method", "Average rank", "Mean accuracy", "Hours to train"]
        figures = ", ".join(f"{name} = {value}" for name, value in key_figures(analysis).items())
        findings: list[Part] = [
            Figure(analysis, f"With margins of {self.margin:g}"),
            Paragraph(figures, "result"),
            Tabular("The accuracies and costs are made up.", header, rows),
        ]
        series = [
            Series(Glyph("dots", accent=True), _HOURS, means),
            Series(Glyph("text"), _HOURS, means, analysis.methods),
        ]
        gain = significant(means[0] - means[2], 2)
        plot = Plot(
            Chart(Scales("Hours to train", "Mean accuracy", y_top=1.15), series),
            f"A differs from C at every margin. Here it gains {gain} "
            f"in accuracy for {_HOURS[0] // _HOURS[2]} times the cost. Would you pay that?",
        )
        return [
            Controls([Slider("margin", "Winning margin", _MARGINS)]),
            Beside([findings, [plot]]),
        ]

    def _scores(self) -> Floats:
        assert self.analysis.ranking is not None
        ranks = self.analysis.ranking.ranks
        return np.asarray(np.linspace(0.92, 0.98, len(ranks))[:, None] - self.margin * (ranks - 1))
