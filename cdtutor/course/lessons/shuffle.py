"""Where the p-value and q come from: what chance alone does to a table."""

from collections.abc import Callable, Iterator

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.course.lessons.charts import Chart, Glyph, Scales, Series, upright
from cdtutor.course.lessons.experiment import Experiment, simulated_rate
from cdtutor.course.lessons.parts import Beside, Button, Controls, Part, Plot, Prediction, Workbench
from cdtutor.stats import tails
from cdtutor.stats.critical import standard_error
from cdtutor.stats.friedman import chi2_of_totals
from cdtutor.stats.simulation import (
    monte_carlo_error,
    monte_carlo_p,
    shuffled,
    shuffled_totals,
    widest_gaps,
)
from cdtutor.typeset.blocks import Heading, Paragraph, Tabular
from cdtutor.typeset.numbers import counted, number, p_equals, percent, significant

_ROWS_SHOWN = 5
_ENOUGH = 100  # Shuffles before a share of them means anything.
_BATCH_CELLS = 40_000


class Shuffle(Experiment):
    title = "What would chance do?"
    question = (
        "If no method differs, the ranks on a dataset could as well have come in any order. So "
        "shuffle each of the 20 rows on its own, and work out Friedman's χ², which measures how "
        "far apart the average ranks are. The real table gives 49.5. Of 10,000 shuffled tables, "
        "how many will reach that?"
    )
    takeaway = (
        "A p-value is the share of shuffles that reach your χ², and the CD is the gap that the "
        "widest pair reaches in only α of them."
    )

    def predictions(self) -> list[Prediction]:
        truth = "Shuffled tables mostly give χ² below 8, and almost never 49.5, so p is tiny."
        return [
            Prediction("Probably none", truth, is_right=True),
            Prediction(
                "About 500, which is 5%",
                "5% of shuffles pass the critical value, 7.815, but this table is far beyond. "
                + truth,
            ),
            Prediction(
                "About half",
                f"That would make the real table an ordinary shuffle. It is not. {truth}",
            ),
        ]

    def changed(self, setting: str | None) -> None:
        self.chi2s, self.gaps = np.empty(0), np.empty(0)
        self.start(iter(()))
        self.shuffle_once()

    def shuffle_once(self) -> None:
        self.latest = shuffled(self._ranks, 1, self.rng)[0]
        self._record(self.latest.sum(axis=0)[None])

    def shuffle_many(self) -> None:
        self.start(self.simulate())

    def simulate(self) -> Iterator[float]:
        self.chi2s, self.gaps = np.empty(0), np.empty(0)
        batch = max(20, _BATCH_CELLS // self._ranks.size)
        for done in range(0, self.studies, batch):
            size = min(batch, self.studies - done)
            self._record(np.vstack(list(shuffled_totals(self._ranks, size, self.rng))))
            yield (done + size) / self.studies

    def play(self) -> list[Part]:
        many = f"Shuffle {self.studies:,} times"
        assert self.analysis.sample is not None
        names = [
            self.analysis.sample.dataset_name(i) for i in range(min(len(self.latest), _ROWS_SHOWN))
        ]
        return [
            Beside(
                [
                    [self._table("The real table", names, self._ranks)],
                    [self._table("Each row shuffled", names, self.latest)],
                ]
            ),
            Controls([Button("shuffle_once", "Shuffle once"), Button("shuffle_many", many)]),
            Beside([[self._chi2_plot()], [self._gap_plot()]]),
            Heading("Make it a closer call", 4),
            Paragraph("Change some rankings, so that the methods agree less, and shuffle again."),
            Workbench(),
        ]

    @property
    def _ranks(self) -> Floats:
        assert self.analysis.ranking is not None
        return self.analysis.ranking.ranks

    def _record(self, totals: Floats) -> None:
        n = self.analysis.n
        self.chi2s = np.append(self.chi2s, chi2_of_totals(totals, n))
        self.gaps = np.append(self.gaps, widest_gaps(totals) / n)

    def _table(self, caption: str, names: list[str], ranks: Floats) -> Tabular:
        rows = [[name, *map(number, row)] for name, row in zip(names, ranks.tolist(), strict=False)]
        rows.append([f"Average of all {len(ranks):,}", *(number(r, 2) for r in ranks.mean(axis=0))])
        chi2 = number(float(chi2_of_totals(ranks.sum(axis=0), len(ranks))), 2)
        return Tabular(f"{caption}: χ² = {chi2}", ["Dataset", *self.analysis.methods], rows)

    def _chi2_plot(self) -> Plot:
        test, count = self.analysis.friedman, len(self.chi2s)
        scale = test.tie_factor or 1.0
        series = _histogram(
            self.chi2s,
            np.linspace(0, tails.chi2_critical(1e-4, test.df), 22),
            lambda edges: np.array([tails.chi2_tail(x / scale, test.df) for x in edges]),
            test.chi2,
        )
        reached = int((self.chi2s >= test.chi2 - 1e-9).sum())
        p = monte_carlo_p(reached, count)
        finding = (
            f"{reached:,} of {counted(count, 'shuffle')} reached the real χ² of "
            f"{number(test.chi2, 2)}."
        )
        if count >= _ENOUGH:
            finding += (
                f" Counting the real table as one more, {p_equals(p)} ± "
                f"{significant(monte_carlo_error(p, count), 2)}; the χ² curve says "
                f"{p_equals(test.chi2_ties_p)}."
            )
        return Plot(Chart(Scales("χ²", "Share of shuffles", y_is_share=True), series), finding)

    def _gap_plot(self) -> Plot:
        analysis = self.analysis
        n, k, cd, error = (
            analysis.n,
            analysis.k,
            analysis.cd or 0,
            standard_error(analysis.n, analysis.k),
        )
        # Gaps are multiples of 1/N, so each bar must span a whole number of those.
        width = max(1, round(n * cd / 10)) / n
        series = _histogram(
            self.gaps,
            np.arange(0, 1.7 * cd + width, width) - 0.5 / n,
            lambda edges: tails.range_tail(tails.ROOT_TWO * np.maximum(edges, 0) / error, k),
            float(analysis.gaps.max()),
        )
        series.append(upright(Glyph("dotted", "CD"), cd, series[-1].y[-1]))
        hits, count = int((self.gaps >= cd).sum()), len(self.gaps)
        crossed = f"{hits} of {counted(count, 'shuffle')}"
        if count >= _ENOUGH:
            crossed = f"{simulated_rate(hits, count)} of shuffles"
        return Plot(
            Chart(
                Scales("Widest gap between average ranks", "Share of shuffles", None, True), series
            ),
            f"The critical difference (CD), {number(cd)}, was reached in {crossed}. It is "
            f"placed so that the curve has {percent(analysis.alpha)} beyond it; that is "
            f"q = {number(analysis.q or 0)} standard errors of {number(error)}.",
        )


def _histogram(
    values: Floats, edges: Floats, tail: Callable[[Floats], Floats], observed: float
) -> list[Series]:
    """The shuffles as bars, under the shares that theory expects, with the real value marked."""
    shares, expected = np.histogram(values, edges)[0] / len(values), -np.diff(tail(edges))
    x, width = ((edges[1:] + edges[:-1]) / 2).tolist(), float(edges[1] - edges[0])
    return [
        Series(Glyph("bars", "Shuffles", accent=True, width=width), x, shares.tolist()),
        Series(Glyph("line", "Theory"), x, expected.tolist()),
        upright(Glyph("dashed", "Real table"), observed, float(max(shares.max(), expected.max()))),
    ]
