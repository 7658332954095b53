"""Two methods' scores, set against each other dataset by dataset."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cdtutor.draw.rows import RowChart, round_ticks
from cdtutor.draw.shapes import Diagram, Dot, Line
from cdtutor.errors import InputError
from cdtutor.formulas.expression import Symbol, equal, words
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.pair_means import LARGEST_SCORE, Differences, differences
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.numbers import significant
from cdtutor.typeset.step import Step
from cdtutor.words.report import written_scores

_MOST_NAMED = 20
_MOST_DOTS, _HEIGHT_OF_DOTS = 300, 200
_INFINITE = "infinite"


def amount(value: float) -> str:
    """A difference between scores, as the sentences and the pictures write it."""
    return significant(value, 4)


@dataclass(frozen=True)
class HeadToHead:
    """Of method a over method b. It needs the scores."""

    analysis: Analysis
    a: int
    b: int

    @cached_property
    def differences(self) -> Differences:
        assert self.analysis.scores is not None
        scores, ranks = self.analysis.scores[:, [self.a, self.b]], self.analysis.ranks
        if (np.abs(scores[np.isfinite(scores)]) > LARGEST_SCORE).any():
            raise InputError(f"Differences cannot be taken of scores beyond ±{LARGEST_SCORE:g}.")
        return differences(scores[:, 0], scores[:, 1], ranks[:, self.a] == ranks[:, self.b])

    @property
    def name(self) -> str:
        return "{} minus {}".format(*self.analysis.names((self.a, self.b)))

    @property
    def caveat(self) -> str:
        """A sentence on failures, with a space before it, or nothing."""
        count = int(np.isinf(self.differences.values).sum())
        return bool(count) * (
            f" On {self.analysis.nouns.dataset.counted(count)} one of the two failed or has an "
            "infinite score, which counts as a larger difference than any other."
        )

    def step(self) -> Step:
        analysis, values = self.analysis, self.differences.values
        assert analysis.sample is not None
        dataset, order = analysis.nouns.dataset, values.argsort(kind="stable").tolist()
        half = _MOST_NAMED // 2
        shown = order if analysis.n <= _MOST_NAMED else order[:half] + order[-half:]
        scores = written_scores(analysis.sample, shown, [self.a, self.b])
        rows = [
            [analysis.sample.dataset_name(row), *written, significant(values[row], 6)]
            for row, written in zip(shown, scores, strict=True)
        ]
        cut = f" (the first and last {half} of {analysis.n:,})" * (len(shown) < analysis.n)
        header = [dataset.heading, *analysis.names((self.a, self.b)), "Difference"]
        working: list[Block] = [Tabular(f"In rising order{cut}:", header, rows)]
        working += [Paragraph(self.caveat.strip())] * bool(self.caveat)
        above, below = int((values > 0).sum()), int((values < 0).sum())
        return Step(
            1,
            "Differences",
            f"On each {dataset}, take {self.name}. Ranks forget how wide each margin was, and "
            "differences keep it.",
            Formula.of(equal(Symbol("d_i"), words("first score") - words("second score"))),
            tuple(working),
            f"Above zero: {above:,}. At zero: {analysis.n - above - below:,}. Below: {below:,}.",
            (f"A difference must mean much the same on one {dataset} as on the next.",),
        )

    def picture(
        self,
        description: str,
        interval: tuple[str, float, float, float] | None = None,
        rope: float | None = None,
    ) -> Diagram:
        """A dot for each dataset, over an interval (label, low, estimate, high), within a band."""
        return self.chart(interval, rope).finish(f"{self.name}. {description}")

    def chart(
        self, interval: tuple[str, float, float, float] | None, rope: float | None, *more: str
    ) -> RowChart:
        """`more` are the labels of rows that the caller will add."""
        analysis, values = self.analysis, self.differences.values
        assert analysis.sample is not None
        order, is_named = (-values).argsort(kind="stable"), analysis.n <= _MOST_NAMED
        names = [analysis.nouns.dataset.counted(analysis.n)]
        if is_named:
            names = [analysis.sample.dataset_name(row) for row in order.tolist()]
        seen = np.append(values[np.isfinite(values)], [-(rope or 0), rope or 0])
        low, high = float(seen.min()), float(seen.max())
        pad = (high - low) * (0.15 if np.isinf(values).any() else 0.04) or 1.0
        labels = [*names, *more, *(interval[:1] if interval else ())]
        chart = RowChart(labels, [_INFINITE, "under 0.1%"][: 1 + bool(more)], low - pad, high + pad)
        ticks = [(tick, amount(tick)) for tick in round_ticks(chart.low, chart.high, 6)]
        chart.add_axis(self._axis_name(), ticks[:: 1 + (max(len(t) for _, t in ticks) > 7)])
        if is_named:
            for name, value in zip(names, values[order].tolist(), strict=True):
                y = chart.add_row(name, _INFINITE if np.isinf(value) else "")
                chart.dots.append(Dot(chart.x(value), y, "rank"))
        else:
            top = chart.add_row(names[0], guide=False)
            places = np.linspace(0, 1, min(analysis.n, _MOST_DOTS))
            drawn = values[order[np.rint(places * (analysis.n - 1)).astype(int)]]
            for place, value in zip(places.tolist(), drawn.tolist(), strict=True):
                chart.dots.append(Dot(chart.x(value), top + place * _HEIGHT_OF_DOTS, "small"))
            chart.y = top + _HEIGHT_OF_DOTS + 4
        if interval:
            chart.y += 6
            y, (start, middle, end) = chart.add_row(interval[0], guide=False), interval[1:]
            chart.lines.append(Line(((chart.x(start), y), (chart.x(end), y)), "bar"))
            chart.lines.append(
                Line(((chart.x(middle), y - 7), (chart.x(middle), y + 7)), "highlight")
            )
        chart.add_rule(0)
        if rope:
            chart.add_band(-rope, rope)
        notes = {
            f"Shaded: too small to matter, within ±{amount(rope or 0)}.": rope,
            f"{_MOST_DOTS} are drawn, evenly spaced in order.": analysis.n > _MOST_DOTS,
            "An infinite value is drawn at the end of the axis.": np.isinf(
                [*values[order[[0, -1]]], *(interval[1:] if interval else ())]
            ).any(),
        }
        chart.add_notes([note for note, applies in notes.items() if applies])
        return chart

    def _axis_name(self) -> str:
        analysis = self.analysis
        assert analysis.sample is not None
        measure = analysis.sample.table.measure
        name = f"{measure}: {self.name}" if measure else self.name
        return name if analysis.reading == "scores" else f"{name} ({analysis.reading} is better)"
