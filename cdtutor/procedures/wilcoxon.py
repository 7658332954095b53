"""Wilcoxon's signed-rank test, on each pair's own scores."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from cdtutor.data.table import Note
from cdtutor.formulas.expression import Symbol, added, equal, words
from cdtutor.procedures.procedure import ALPHA_FIRST, Evidence, Procedure, own_p_sentence
from cdtutor.rounding import shared_decimals
from cdtutor.stats.signed_ranks import (
    EXACT_UP_TO,
    SignedRanks,
    normal_score,
    shrunk,
    signed_rank_tests,
    signed_ranks,
)
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.nouns import Nouns
from cdtutor.typeset.numbers import counted, number, score, significant
from cdtutor.typeset.step import Step

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis

_W_PLUS, _W_MINUS = Symbol("W⁺", "W^+"), Symbol("W⁻", "W^-")
_DATASETS_SHOWN = 16


class Wilcoxon(Procedure):
    key = "wilcoxon"
    label = "Wilcoxon"
    name = "Wilcoxon signed-rank test"
    source = "Wilcoxon (1945); Benavoli, Corani and Mangili (2016)"
    step_title = "Signed ranks"
    needs = "scores"
    answers_two_alone = True

    def in_brief(self, nouns: Nouns) -> str:
        return (
            f"Wilcoxon looks at two {nouns.method.many} alone, and at their scores, so large "
            "margins count for more."
        )

    def evidence(self, analysis: Analysis) -> Evidence:
        assert analysis.scores is not None
        p_values, first_is_higher = signed_rank_tests(analysis.scores, *analysis.tested)
        return Evidence(p_values, np.asarray((first_is_higher > 0) != analysis.lower_better))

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
