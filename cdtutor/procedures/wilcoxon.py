"""Wilcoxon's signed-rank test, on each pair's own scores."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.table import Note
from cdtutor.formulas.expression import Named, Symbol, added, equal, root, size, words
from cdtutor.procedures.p_tables import counted_table, two_tailed_table
from cdtutor.procedures.procedure import ALPHA_FIRST, Evidence, Procedure, Route, own_p_sentence
from cdtutor.rounding import shared_decimals
from cdtutor.stats.left_out import signed_rank_tests_without
from cdtutor.stats.signed_ranks import (
    EXACT_UP_TO,
    SignedRanks,
    exact_p_values,
    normal_score,
    shrunk,
    signed_rank_tests,
    signed_ranks,
)
from cdtutor.stats.tails import normal_two_tails
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.nouns import Nouns
from cdtutor.typeset.numbers import counted, number, score, significant
from cdtutor.typeset.step import Step

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis

_W_PLUS, _W_MINUS = Symbol("W⁺", "W^+"), Symbol("W⁻", "W^-")
_DATASETS_SHOWN = 16
_MOST_RANKS_TABLED = 20

_T, _n, _SQUARES = Symbol("T"), Symbol("n"), Symbol("Σr²")
_FROM_MEAN = size(_T - _n * (_n + 1) / 4)
_SPREADS = {
    "": Named("root", root(Named("variance", _n * (_n + 1) * (2 * _n + 1) / 24))),
    ", allowing for ties": Named("root", root(_SQUARES / 4)),
}
_NORMAL = {
    f"the normal approximation{correction}{ties}": distance / spread
    for correction, distance in (
        ("", _FROM_MEAN),
        (" with a continuity correction", _FROM_MEAN - 0.5),
    )
    for ties, spread in _SPREADS.items()
}


class Wilcoxon(Procedure):
    key = "wilcoxon"
    label = "Wilcoxon"
    name = "Wilcoxon signed-rank test"
    source = "Wilcoxon (1945); Benavoli, Corani and Mangili (2016)"
    step_title = "Signed ranks"
    statistic_in_words = "the smaller of its two sums of ranks"
    needs = "scores"
    answers_two_alone = True
    judges_pairs_alone = True

    def in_brief(self, nouns: Nouns) -> str:
        return (
            f"Wilcoxon looks at two {nouns.method.many} alone, and at their scores, so large "
            "margins count for more."
        )

    def evidence(self, analysis: Analysis) -> Evidence:
        assert analysis.scores is not None
        p_values, first_is_higher = signed_rank_tests(analysis.scores, *analysis.tested)
        return Evidence(p_values, np.asarray((first_is_higher > 0) != analysis.lower_better))

    def routes(self, analysis: Analysis) -> list[Route]:
        signed = _of_each_pair(analysis)
        n, total = signed.nonzero + 0.0, signed.ranks.sum(axis=1)
        smaller = np.minimum(signed.positive, total - signed.positive)
        values = {_T: smaller, _n: n, _SQUARES: (signed.ranks**2).sum(axis=1)}
        normal = [
            Route(name, _T, z, values, normal_two_tails, (total - smaller,))
            for name, z in _NORMAL.items()
        ]
        if n.max() > EXACT_UP_TO:
            return [normal[1], normal[0], *normal[2:]]
        ranks = signed.ranks[:, -EXACT_UP_TO:]
        untied = np.maximum(np.arange(1.0 - ranks.shape[1], 1) + n[:, None], 0)

        def by_counting(name: str, ranks: Floats, nudge: float = 0) -> Route:
            def p_values(rows: Floats) -> Floats:
                sums = np.maximum(np.minimum(rows, total - rows), 0) + nudge
                return np.array([exact_p_values(ranks, np.minimum(row, total / 2)) for row in sums])

            return Route(name, _T, _T, values, p_values)

        # A sum that ends in a half lies between two rows of a table.
        tabled = [by_counting("a table that ignores ties", untied, nudge) for nudge in (0, 0.5)]
        return [by_counting("the exact distribution", ranks), *normal, *tabled]

    def p_table(self, analysis: Analysis) -> Tabular:
        if analysis.n > _MOST_RANKS_TABLED:
            z = "z = |T − n(n+1)/4| / √(n(n+1)(2n+1)/24)"
            return two_tailed_table(z, normal_two_tails)

        def two_tails(n: int) -> Floats:
            sums = np.arange(n * (n + 1) // 4 + 1.0)
            return exact_p_values(np.tile(np.arange(1.0, n + 1), (len(sums), 1)), sums)

        caption = "Two-sided p for the smaller sum T, where n leaves out the zeros:"
        sizes = [analysis.n, *_of_each_pair(analysis).nonzero.tolist()]
        return counted_table(caption, "T", sizes, two_tails)

    def p_values_without(self, analysis: Analysis) -> Floats:
        assert analysis.scores is not None
        return signed_rank_tests_without(analysis.scores, *analysis.tested)

    def conventions(self, analysis: Analysis) -> str:
        assert analysis.scores is not None
        source = "p-values are exact"
        if analysis.n > EXACT_UP_TO:
            source += (
                f" up to {EXACT_UP_TO} non-zero differences, and beyond that from the normal "
                "approximation, corrected for ties and without a continuity correction"
            )
        failures = " A failure counted as a larger loss than any finite difference."
        return (
            "Zero differences were dropped, and tied differences share the mean of their places; "
            f"{source}.{failures * bool(np.isinf(analysis.scores).any())}"
        )

    def caveats(self, analysis: Analysis) -> Iterator[Note]:
        if analysis.scores is not None and np.isinf(analysis.scores).any():
            yield Note(
                "failures",
                "In Wilcoxon's test, a failed run or an infinite score differs from a finite one "
                "by more than any other difference does. Such differences tie with each other, and "
                "two failures are a zero.",
            )

    def step(self, analysis: Analysis) -> Step:
        assert analysis.scores is not None
        dataset, method = analysis.nouns
        pair = analysis.closest_calls(1)[0]
        a, b = analysis.members(pair)
        signed = signed_ranks(*shrunk(analysis.scores.T[[a, b], None]))
        working: list[Block] = [_differences(analysis, a, b, signed)]
        for symbol, sign in ((_W_PLUS, 1), (_W_MINUS, -1)):
            side = signed.ranks[np.sign(signed.differences) == sign].tolist()
            working.append(
                Formula.of(equal(symbol, *[added(side or [0], 8)] * (len(side) > 1), sum(side)))
            )
        return Step(
            4,
            self.step_title,
            f"Take the difference between the scores of two {method.many} on each {dataset}, drop "
            "the zeros, and rank the rest by size. If neither tends to be ahead, the positive and "
            "the negative differences should collect about the same sum of ranks.",
            Formula.of(
                equal(_W_PLUS, words("sum of the positive ranks")),
                equal(_W_MINUS, words("sum of the negative ranks")),
            ),
            (*working, Paragraph(_source_of_p(signed))),
            own_p_sentence(analysis, pair),
            (
                f"Only the scores of these two {method.many} enter their p-value, but the "
                f"differences must be comparable from one {dataset} to the next. There is no "
                f"single CD. {ALPHA_FIRST}",
            ),
        )


def _of_each_pair(analysis: Analysis) -> SignedRanks:
    assert analysis.scores is not None
    columns = shrunk(np.ascontiguousarray(analysis.scores.T))
    return signed_ranks(*(columns[side] for side in analysis.tested))


def _differences(analysis: Analysis, a: int, b: int, signed: SignedRanks) -> Tabular:
    assert analysis.scores is not None and analysis.sample is not None
    order = np.lexsort((signed.datasets[0], signed.ranks[0]))  # Ties keep the table's order.
    # The largest differences weigh most, so a long table leaves out its middle.
    half, decimals = _DATASETS_SHOWN // 2, shared_decimals(analysis.scores)
    shown = order if len(order) <= _DATASETS_SHOWN else np.r_[order[:half], order[-half:]]
    rows = []
    for place in shown:
        dataset, rank = int(signed.datasets[0, place]), signed.ranks[0, place]
        first, second = analysis.scores[dataset, [a, b]].tolist()
        written = (
            "failed" if analysis.sample.has_failed(dataset, m) else score(value, decimals)
            for m, value in ((a, first), (b, second))
        )
        difference = significant(first - second if rank else 0, 6)
        signed_rank = f"{'+' if first > second else '−'}{number(rank)}" if rank else "dropped"
        rows.append([analysis.sample.dataset_name(dataset), *written, difference, signed_rank])
    cut = f" (the first and last {half} of {analysis.n:,})" * (len(shown) < analysis.n)
    header = [analysis.nouns.dataset.heading, *analysis.names((a, b)), "Difference", "Signed rank"]
    return Tabular(f"{analysis.pair_name(a, b)}, smallest difference first{cut}:", header, rows)


def _source_of_p(signed: SignedRanks) -> str:
    count = int(signed.nonzero[0])
    if count > EXACT_UP_TO:
        return (
            f"With {count:,} non-zero differences, W⁺ is close to normal: allowing for ties, "
            f"z = {number(normal_score(signed)[0])}, with no continuity correction."
        )
    return (
        f"p is the share of all {2**count:,} ways to put signs on these {counted(count, 'rank')} "
        "in which the two sums are at least this uneven."
    )
