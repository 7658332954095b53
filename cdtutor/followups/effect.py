"""How large is the difference? The Hodges–Lehmann estimate, its interval, and the win rate."""

import math

from cdtutor.draw.rows import RowChart
from cdtutor.draw.shapes import Diagram, Line
from cdtutor.followups.followup import Followup, require_rows
from cdtutor.followups.head_to_head import HeadToHead, amount
from cdtutor.formulas.expression import Symbol, equal, words
from cdtutor.formulas.textbook import N
from cdtutor.formulas.working import put_in, worked
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.pair_means import count_of_means, means_cut_off, ordered_means
from cdtutor.stats.signed_ranks import EXACT_UP_TO
from cdtutor.typeset.blocks import Formula, Paragraph
from cdtutor.typeset.numbers import counted, percent, significant
from cdtutor.typeset.step import Step, Steps

_WINS, _TIES, _RATE = words("wins"), words("ties"), words("win rate")
_WIN_RATE = (_WINS + _TIES / 2) / N
_M, _c = Symbol("M"), Symbol("c")
_MEANS = N * (N + 1) / 2
_FIRST_PLACE, _LAST_PLACE = _c + 1, _M - _c


class Effect(Followup):
    """`estimate`, `low` and `high` are of a's score minus b's; None if the table holds ranks."""

    estimate: float | None = None
    low: float | None = None
    high: float | None = None

    def __init__(self, analysis: Analysis, a: int, b: int) -> None:
        require_rows(analysis, "The size of an effect")
        record = analysis.record(a, b)
        assert record is not None
        self.a, self.b = analysis.names((a, b))
        self._analysis, self._record = analysis, record
        self._counts = {_WINS: record.wins, _TIES: record.ties, N: analysis.n}
        self.win_rate: float = _WIN_RATE.value(self._counts)
        self.head_to_head = None if analysis.scores is None else HeadToHead(analysis, a, b)
        if self.head_to_head is not None:
            self._cut, self._spent = means_cut_off(analysis.n, analysis.alpha)
            count = count_of_means(analysis.n)
            self._sizes = {_M: count, _c: self._cut}
            self._middle = sorted({(count + 1) // 2, count // 2 + 1})
            ends = [place.value(self._sizes) for place in (_FIRST_PLACE, _LAST_PLACE)]
            means = ordered_means(
                self.head_to_head.differences, self._middle + ends * (self._cut >= 0)
            )
            self._medians = means[: len(self._middle)]
            self.estimate = _midpoint(self._medians[0], self._medians[-1])
            self.low, self.high = means[len(self._middle) :] or (-math.inf, math.inf)

    @property
    def _level(self) -> str:
        return f"{significant(100 * (1 - self._analysis.alpha), 10)}%"

    @property
    def interval(self) -> tuple[str, float, float, float]:
        """Its label, low end, estimate and high end. It needs the scores."""
        assert self.low is not None and self.estimate is not None and self.high is not None
        return f"Estimate, {self._level} interval", self.low, self.estimate, self.high

    @property
    def summary(self) -> str:
        analysis, (wins, ties, _) = self._analysis, self._record
        verb = "scores higher than" if analysis.reading == "scores" else "beats"
        record = (
            f"{self.a} {verb} {self.b} on {wins:,} of {analysis.nouns.dataset.counted(analysis.n)}"
            f"{f' and ties on {ties:,}' if ties else ''}: a win rate of {percent(self.win_rate)}"
            f"{', with a tie as half a win' if ties else ''}."
        )
        if self.head_to_head is None:
            return record
        _, low, estimate, high = self.interval
        interval = f"with a {self._level} interval from {amount(low)} to {amount(high)}"
        if self._cut < 0:
            few = analysis.nouns.dataset.counted(analysis.n)
            interval = f"but {few} are too few for a {self._level} interval to have ends"
        return f"{self.head_to_head.name} is typically {amount(estimate)}, {interval}. {record}"

    @property
    def caution(self) -> str:
        dataset = self._analysis.nouns.dataset
        if self.head_to_head is None:
            return (
                f"The win rate says how often, not by how much: that needs the scores, and this "
                f"table holds ranks. It describes these {dataset.many}, and is not a test."
            )
        alone = (
            " It is for this pair alone and makes no allowance for the others, so it can leave out "
            "zero where the verdict does not separate the two."
        )
        return (
            f"The interval is for the typical difference on {dataset.many} like these, not for the "
            f"difference on the next one.{alone * (self._analysis.k > 2)}{self.head_to_head.caveat}"
        )

    def picture(self) -> Diagram:
        if self.head_to_head is not None:
            return self.head_to_head.picture(self.summary, self.interval)
        labels, n = [f"{self.a} ahead", "Tied", f"{self.b} ahead"], self._analysis.n
        chart = RowChart(labels, [f"{n:,}"], 0, n)
        chart.add_axis(f"Number of {self._analysis.nouns.dataset.many}", [(0, "0"), (n, f"{n:,}")])
        for label, count in zip(labels, self._record, strict=True):
            y = chart.add_row(label, f"{count:,}")
            chart.lines.append(Line(((chart.x(0), y), (chart.x(count), y)), "bar"))
        return chart.finish(self.summary)

    @property
    def steps(self) -> Steps:
        if self.head_to_head is None:
            return Steps([self._rate_step(1)])
        return Steps(
            [
                self.head_to_head.step(),
                self._estimate_step(),
                self._interval_step(),
                self._rate_step(4),
            ]
        )

    def _estimate_step(self) -> Step:
        mean = (Symbol("d_i") + Symbol("d_j")) / 2
        middle = " and ".join(
            f"number {place:,} is {amount(value)}"
            for place, value in zip(self._middle, self._medians, strict=True)
        )
        count = equal(_M, _MEANS, put_in(_MEANS, {N: self._analysis.n}), self._sizes[_M])
        return Step(
            2,
            "The estimate",
            "Take the mean of every two differences, and of each with itself. The median of those "
            "M means is the Hodges–Lehmann estimate. One wild difference hardly moves it.",
            Formula.of(equal(words("mean of two"), mean)),
            (Formula.of(count), Paragraph(f"In rising order, {middle}.")),
            f"The estimate is {amount(self.interval[2])}.",
        )

    def _interval_step(self) -> Step:
        analysis, (_, low, _, high) = self._analysis, self.interval
        ends = {words("first place"): _FIRST_PLACE, words("last place"): _LAST_PLACE}
        found = f"For N = {analysis.n:,} at {analysis.alpha_equals}, "
        if self._cut < 0:
            working = [Paragraph(f"{found}even a sum of 0 does not reject, so nothing is cut off.")]
            result = "The interval has no ends."
        else:
            source = (
                f"chance gives so small a sum, on either side, {percent(self._spent)} of the time"
            )
            if analysis.n > EXACT_UP_TO:
                source = "this is from the normal approximation"
            first, last = (place.value(self._sizes) for place in ends.values())
            working = [
                Paragraph(f"{found}c = {self._cut:,}; {source}."),
                Paragraph(
                    f"Cut off {counted(self._cut, 'mean')} at each end. Number {first:,} is "
                    f"{amount(low)}, and number {last:,} is {amount(high)}."
                ),
            ]
            result = f"The {self._level} interval runs from {amount(low)} to {amount(high)}."
        return Step(
            3,
            "The interval",
            "Keep every shift that Wilcoxon's signed-rank test would not reject. That comes to "
            "cutting c means off each end, where c is the largest rank sum at which it rejects.",
            Formula.of(*(equal(name, place) for name, place in ends.items())),
            tuple(working),
            result,
            (
                "It assumes that the differences are spread evenly about their centre. Zeros are "
                "kept, and ties make it err on the wide side.",
            ),
        )

    def _rate_step(self, number: int) -> Step:
        return Step(
            number,
            "The win rate",
            f"Count the {self._analysis.nouns.dataset.many} on which {self.a} is ahead of "
            f"{self.b}, and count a tie as half.",
            Formula.of(equal(_RATE, _WIN_RATE)),
            (Formula.of(worked(_RATE, _WIN_RATE, self._counts)),),
            f"The win rate is {percent(self.win_rate)}. Level would be 50%.",
        )


def _midpoint(low: float, high: float) -> float:
    """Two failures, one on each side, cancel."""
    return 0.0 if low == -high else low / 2 + high / 2
