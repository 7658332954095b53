"""What does the verdict hang on? The datasets and the methods whose absence would change it."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from cdtutor.draw.rows import RowChart
from cdtutor.draw.shapes import Diagram, Dot
from cdtutor.errors import InputError, listed
from cdtutor.followups.followup import Followup, require_rows
from cdtutor.formulas.expression import Statement, equal, words
from cdtutor.formulas.textbook import ALPHA, N, k
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.leaving_out import winner, without_each_dataset, without_method
from cdtutor.typeset.blocks import Formula, Tabular
from cdtutor.typeset.nouns import Noun
from cdtutor.typeset.numbers import SMALLEST_P, p_value, significant
from cdtutor.typeset.step import Step, Steps

MOST_DATASETS = 20_000
MOST_WORK = 10_000_000
"""Reruns times what each costs, counted in pairs: a few seconds."""
_CELLS_PER_PAIR = 100
_MOST_ROWS = 16


class _Rerun(NamedTuple):
    """The analysis without something, and the pair's columns in it."""

    without: str
    analysis: Analysis
    a: int
    b: int

    @property
    def pair(self) -> int:
        pair = self.analysis.pair_index(self.a, self.b)
        assert pair is not None
        return pair

    @property
    def verdict(self) -> int:
        """1 if a is found to be ahead, −1 if b is, and 0 if they are not separated."""
        ahead = winner(self.analysis, self.pair) if self.analysis.n > 1 else None
        return 0 if ahead is None else 1 if ahead == self.a else -1

    @property
    def deciding_p(self) -> float:
        """The larger of the pair's p-value and Friedman's, since both must reach α."""
        analysis = self.analysis
        if analysis.n < 2:
            return 1.0
        own = float(analysis.p_values[self.pair])
        return own if analysis.pairwise_alone else max(own, analysis.friedman.p_value)


class _Outcome(NamedTuple):
    without: str
    p: float
    verdict: int


def _called(name: str, noun: Noun) -> str:
    """A bare number needs its noun."""
    return f"{noun} {name}" if name.isdigit() else name


class Stability(Followup):
    """`datasets` and `methods` name those without any one of which the verdict would be another."""

    def __init__(self, analysis: Analysis, a: int, b: int) -> None:
        require_rows(analysis, "Leaving out each dataset")
        n, pairs = analysis.n, len(analysis.tested[0])
        work = (n + analysis.k) * (pairs + n * analysis.k // _CELLS_PER_PAIR)
        if n > MOST_DATASETS or work > MOST_WORK:
            raise InputError(
                f"It would take too long to leave out each of {n:,} datasets and {analysis.k} "
                "methods. That is limited to about 25 × 250, 1,000 × 120 or 10,000 × 9."
            )
        self.a, self.b = analysis.names((a, b))
        self._analysis, self._whole = analysis, _Rerun("", analysis, a, b)
        self._verdict = self._whole.verdict
        self.significant = bool(self._verdict)
        self.datasets, self.methods = (
            [rerun.without for rerun in reruns if rerun.verdict != self._verdict]
            for reruns in (self._without_datasets(), self._without_methods())
        )

    def _without_datasets(self) -> Iterator[_Rerun]:
        _, analysis, a, b = self._whole
        assert analysis.sample is not None
        for name, rest in zip(
            analysis.sample.datasets, without_each_dataset(analysis), strict=True
        ):
            yield _Rerun(name, rest, a, b)

    def _without_methods(self) -> Iterator[_Rerun]:
        _, analysis, a, b = self._whole
        for m, name in enumerate(analysis.methods):
            if m not in (a, b):
                yield _Rerun(name, without_method(analysis, m), a - (a > m), b - (b > m))

    @cached_property
    def _rows(self) -> list[list[_Outcome]]:
        """For the datasets and for the methods, those nearest the other verdict first."""
        sign, kinds = -1 if self.significant else 1, (self._without_datasets, self._without_methods)
        return [
            sorted(
                (_Outcome(_called(r.without, noun), r.deciding_p, r.verdict) for r in reruns()),
                key=lambda row: (row.verdict == self._verdict, sign * row.p),
            )
            for noun, reruns in zip(self._analysis.nouns, kinds, strict=True)
        ]

    def _finding(self, names: list[str], count: int, noun: Noun, other: str = "") -> str:
        among = f"the {count:,} {other}{noun.many}"
        if count == 1:
            return f"That {'changes' if names else 'stands'} without the {other}{noun}."
        if not names:
            return f"That stands whichever of {among} is left out."
        if len(names) == 1:
            return f"Of {among}, leaving out just {_called(names[0], noun)} changes that."
        return (
            f"Of {among}, leaving out any one of these {len(names):,} changes that: "
            f"{listed(names, 10, 'or')}."
        )

    @property
    def _findings(self) -> list[str]:
        analysis, (dataset, method) = self._analysis, self._analysis.nouns
        findings = [self._finding(self.datasets, analysis.n, dataset)]
        if analysis.k > 2:
            findings.append(self._finding(self.methods, analysis.k - 2, method, "other "))
        return findings

    @property
    def summary(self) -> str:
        verdict = "differ" if self.significant else "are not separated"
        opening = f"At {self._analysis.alpha_equals}, {self.a} and {self.b} {verdict}."
        return " ".join([opening, *self._findings])

    @property
    def caution(self) -> str:
        dataset, method = self._analysis.nouns
        return (
            "This describes how close the call was. It is not a test, and not a menu: to leave out "
            f"some {dataset} or {method} because of what it does to the verdict makes the p-value "
            "meaningless."
        )

    def picture(self) -> Diagram:
        alpha, sections = self._analysis.alpha, [rows[:_MOST_ROWS] for rows in self._rows]
        sections.insert(0, [_Outcome("", self._whole.deciding_p, self._verdict)])

        def label(row: _Outcome) -> str:
            return f"Without {row.without}" if row.without else "With everything"

        def place(p: float) -> float:
            return math.log10(max(p, SMALLEST_P))

        every = [row for rows in sections for row in rows]
        places = [place(p) for p in (alpha, *(row.p for row in every))]
        pad = max(0.15, (max(places) - min(places)) / 20)
        chart = RowChart(
            map(label, every), ["changes"], min(places) - pad, min(0, max(places) + pad)
        )
        ticks, room = [(place(alpha), self._analysis.alpha_equals)], (chart.high - chart.low) / 5
        for p in (m * 10.0**-power for m in (1, 5, 2) for power in range(301)):
            if chart.low <= place(p) <= chart.high and all(
                abs(place(p) - t) > room for t, _ in ticks
            ):
                ticks.append((place(p), significant(p)))
        chart.add_axis(f"The p-value that decides for {self.a} and {self.b} (log scale)", ticks)
        for rows in sections:
            for row in rows:
                flips = row.verdict != self._verdict
                y = chart.add_row(label(row), "changes" * flips)
                chart.dots.append(Dot(chart.x(place(row.p)), y, "member" if flips else "rank"))
            chart.y += 6 * bool(rows)
        chart.add_rule(place(alpha))
        notes = ["The pair differs on the left of the line."]
        notes += map(self._cut, self._rows, self._analysis.nouns)
        chart.add_notes([note for note in notes if note])
        return chart.finish(self.summary)

    def _cut(self, rows: list[_Outcome], noun: Noun) -> str:
        shown = f"Of {noun.counted(len(rows))}, these {_MOST_ROWS} count most against the verdict."
        return shown if len(rows) > _MOST_ROWS else ""

    @property
    def steps(self) -> Steps:
        analysis, (dataset, method) = self._analysis, self._analysis.nouns
        deciding = words("deciding p")
        rule = Statement(deciding).then("≤", ALPHA)
        larger = "The deciding p is the larger of the pair's own, adjusted, and Friedman's."
        whys = [
            f"Run the whole procedure again without each {dataset} in turn, with the same options.",
            f"Do the same without each other {method}. The rest are ranked afresh, and there are "
            "fewer pairs to allow for.",
        ]
        whole = (
            f"With everything, the deciding p is {p_value(self._whole.deciding_p, analysis.alpha)} "
            f"and the verdict is “{self._word(self._verdict)}”."
        )
        sizes = [equal(words("rows left"), N - 1), equal(words("columns left"), k - 1)]
        parts = zip(analysis.nouns, self._rows, whys, sizes, self._findings, strict=False)
        return Steps(
            Step(
                number,
                f"Without each {noun}",
                f"{why} The pair differs when its deciding p is at most α.",
                Formula.of(size, rule),
                (
                    Tabular(
                        self._cut(rows, noun),
                        ["Without", "Deciding p", "Verdict"],
                        self._cells(rows),
                    ),
                ),
                f"{whole} {finding}",
                (larger,) * (number == 1 and analysis.k > 2),
            )
            for number, (noun, rows, why, size, finding) in enumerate(parts, 1)
        )

    def _cells(self, rows: list[_Outcome]) -> list[list[str]]:
        alpha = self._analysis.alpha
        return [[name, p_value(p, alpha), self._word(v)] for name, p, v in rows[:_MOST_ROWS]]

    def _word(self, verdict: int) -> str:
        if verdict and verdict == -self._verdict:
            return "differ, the other way round"
        return "differ" if verdict else "not separated"
