"""More independent datasets shrink the CD, by the square root of their number."""

from cdtutor.course.lessons.charts import Chart, Glyph, Scales, Series, across
from cdtutor.course.lessons.experiment import Experiment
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
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.power import resampled
from cdtutor.stats.critical import critical_difference, datasets_for_gap
from cdtutor.typeset.blocks import Heading, Paragraph
from cdtutor.typeset.numbers import counted, number
from cdtutor.words.changes import flipped_pairs, flips_sentence
from cdtutor.words.scenarios import over_n
from cdtutor.words.steps import one_step

_SIZES = range(10, 161)


def _cd(n: int) -> float:
    return critical_difference(n, 4, 0.05)


class TwentyVsEighty(Experiment):
    title = "Twenty datasets, or eighty?"
    question = (
        f"With 20 datasets the critical difference (CD) is {number(_cd(20))}. Suppose that 80 "
        "independent datasets give the very same average ranks. What is the CD then?"
    )
    takeaway = (
        "More independent datasets shrink the CD, but slowly: it takes four times as many to "
        "halve it."
    )

    n = 80
    drawn: Analysis | None = None
    verdicts: tuple[bool, ...] = ()
    """Whether A and B differed, in each study drawn at this N."""

    def setup(self) -> list[Part]:
        return [Figure(self.analysis, "20 datasets")]

    def predictions(self) -> list[Prediction]:
        rule = f"N is under a square root, so four times the datasets give half: {number(_cd(80))}."
        return [
            Prediction(
                f"{number(_cd(20))}: it stays the same",
                f"The average ranks stay, but the yardstick does not. Over more datasets, chance "
                f"moves an average less. {rule}",
            ),
            Prediction(
                f"{number(_cd(40))}: it shrinks by about 30%",
                f"That is what 40 datasets would give. {rule}",
            ),
            Prediction(f"{number(_cd(80))}: it halves", rule, is_right=True),
            Prediction(
                f"{number(_cd(320))}: it falls to a quarter",
                f"It does shrink, but not in proportion; a quarter would take 320 datasets. {rule}",
            ),
        ]

    def changed(self, setting: str | None) -> None:
        self.drawn, self.verdicts = None, ()

    def draw_study(self) -> None:
        rows = self.rng.integers(self.analysis.n, size=self.n)
        self.drawn = resampled(self.analysis, rows)
        self.verdicts += (bool(self.drawn.differs[0, 1]),)

    def play(self) -> list[Part]:
        imagined = over_n(self.analysis, self.n)
        flips = flips_sentence(imagined, flipped_pairs(imagined, self.analysis))
        diagrams: list[Part] = [
            Figure(self.analysis, "20 datasets"),
            Figure(imagined, f"{self.n} datasets with the same average ranks"),
            Paragraph(flips or "Every verdict is the same as with 20.", "result"),
        ]
        return [
            Controls([Slider("n", "Datasets, N", _SIZES)]),
            Beside([diagrams, [self._plot()]]),
            one_step(imagined, 4).working[-1],
            Heading("Real datasets move the ranks too", 4),
            Paragraph(
                f"A new study would not repeat the averages exactly. Simulate one: {self.n} "
                "datasets, each ranking the methods like one of the twenty, picked at random."
            ),
            Controls([Button("draw_study", "Draw a new study")]),
            *self._drawn(),
        ]

    def _plot(self) -> Plot:
        gaps = sorted(set(self.analysis.gaps.tolist()))[:3]
        reached = datasets_for_gap(gaps[0], 4, 0.05)
        gap = f"the gap of {number(gaps[0])} between A and B"
        against = f"That is {'below' if self.n > reached else 'above'} {gap}. Where do they meet?"
        if self.n == reached:
            against = f"This is the first N at which it is below {gap}."
        first, last = _SIZES[0], _SIZES[-1]
        series = [
            Series(Glyph("line", "CD", accent=True), _SIZES, [_cd(n) for n in _SIZES]),
            *(
                across("" if i else "Gaps between methods", g, first, last)
                for i, g in enumerate(gaps)
            ),
            Series(Glyph("text"), [last - 25] * 3, gaps, ["A–B and B–C", "C–D", "A–C"]),
            Series(Glyph("dots", "Your N", accent=True), [self.n], [_cd(self.n)]),
        ]
        return Plot(
            Chart(Scales("Datasets, N", "Gap between average ranks", y_top=1.75), series),
            f"At N = {self.n} the CD is {number(_cd(self.n))}. {against}",
        )

    def _drawn(self) -> list[Part]:
        if self.drawn is None:
            return []
        gap = number(float(self.drawn.gaps[0]))
        outcome = "differ" if self.verdicts[-1] else "are not separated"
        return [
            Figure(self.drawn, f"A simulated study of {self.n} datasets"),
            Paragraph(
                f"This time A and B are {gap} apart, and {outcome}. They have differed in "
                f"{sum(self.verdicts)} of {counted(len(self.verdicts), 'draw')} at this N. "
                "Simulated studies help to plan; they are never evidence.",
                "result",
            ),
        ]
