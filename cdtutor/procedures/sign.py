"""The sign test: wins against losses, for each pair on its own."""

from __future__ import annotations

from math import comb
from typing import TYPE_CHECKING

import numpy as np

from cdtutor.arrays import Floats, Ints
from cdtutor.formulas.expression import Symbol, added, equal, root, size, words
from cdtutor.formulas.textbook import p
from cdtutor.formulas.working import put_in
from cdtutor.procedures.p_tables import counted_table, two_tailed_table
from cdtutor.procedures.procedure import ALPHA_FIRST, Evidence, Procedure, Route, own_p_sentence
from cdtutor.stats.tails import coin_two_tails, normal_two_tails
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.nouns import Nouns
from cdtutor.typeset.numbers import counted
from cdtutor.typeset.step import Step

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis

_n = Symbol("n")
_WAYS = words("ways")
_CHANCE = 2 * _WAYS / 2**_n
_WINS = Symbol("wins")
_NORMAL = {
    "the normal approximation": size(_WINS - _n / 2) / root(_n / 4),
    "the normal approximation with a continuity correction": (size(_WINS - _n / 2) - 0.5)
    / root(_n / 4),
}
_MOST_TOSSES_TABLED = 60
_CELLS_AT_ONCE = 100_000
_MOST_TOSSES_COUNTED = 39  # Past this, the counts have too many digits to be read.


class SignTest(Procedure):
    key = "sign"
    label = "Sign"
    name = "sign test"
    source = "Dixon and Mood (1946); Demšar (2006)"
    step_title = "Wins and losses"
    statistic_in_words = "the smaller of its wins and its losses"
    judges_pairs_alone = True

    def in_brief(self, nouns: Nouns) -> str:
        return (
            f"The sign test only counts a pair's wins and losses, so the other {nouns.method.many} "
            "do not enter its own p-value."
        )

    def evidence(self, analysis: Analysis) -> Evidence:
        won, lost = _wins_and_losses(analysis)
        return Evidence(coin_two_tails(won, lost), won >= lost)

    def p_values_without(self, analysis: Analysis) -> Floats:
        (first, second), (won, lost) = analysis.tested, _wins_and_losses(analysis)
        after_a_tie = coin_two_tails(won, lost)
        after_a_win = coin_two_tails(np.maximum(won - 1, 0), lost)
        after_a_loss = coin_two_tails(won, np.maximum(lost - 1, 0))
        p_values = np.empty((analysis.n, len(first)))
        for row, ranks in enumerate(analysis.ranks * (1 if analysis.best_first else -1)):
            lead = ranks[second] - ranks[first]
            p_values[row] = np.where(
                lead, np.where(lead > 0, after_a_win, after_a_loss), after_a_tie
            )
        return p_values

    def conventions(self, analysis: Analysis) -> str:
        return "Ties within a pair were dropped, and p is the exact binomial probability."

    def routes(self, analysis: Analysis) -> list[Route]:
        won, lost = _wins_and_losses(analysis)
        n, fewer = won + lost, np.minimum(won, lost) + 0.0

        def exactly(wins: Floats) -> Floats:
            wins = np.minimum(wins, n)
            return coin_two_tails(wins, n - wins)

        values = {_WINS: fewer, _n: n}
        return [
            Route("the binomial distribution", _WINS, _WINS, values, exactly, (n - fewer,)),
            *(Route(name, _WINS, z, values, normal_two_tails) for name, z in _NORMAL.items()),
        ]

    def p_table(self, analysis: Analysis) -> Tabular:
        if analysis.n > _MOST_TOSSES_TABLED:
            return two_tailed_table("z = |wins − n/2| / √(n/4)", normal_two_tails)
        return counted_table(
            "Two-sided p for the smaller count, where n leaves out the ties:",
            "Count",
            [analysis.n, *np.add(*_wins_and_losses(analysis)).tolist()],
            lambda n: coin_two_tails(np.arange(n // 2 + 1), n - np.arange(n // 2 + 1)),
        )

    def step(self, analysis: Analysis) -> Step:
        dataset, method = analysis.nouns
        pair = analysis.closest_calls(1)[0]
        a, b = analysis.members(pair)
        won, _, lost = analysis.record(a, b) or (0, 0, 0)
        header = [
            "Pair",
            f"{analysis.methods[a]} ahead",
            f"{analysis.methods[b]} ahead",
            "Tied",
            "n",
        ]
        counts = [f"{count:,}" for count in (won, lost, analysis.n - won - lost, won + lost)]
        table = Tabular(f"Count the {dataset.many}:", header, [[analysis.pair_name(a, b), *counts]])
        return Step(
            4,
            self.step_title,
            f"Count the {dataset.many} on which each of two {method.many} is ahead, and drop the "
            "ties. If the two do not differ, the n that remain are like throws of a fair coin. "
            "Count the ways in which one side could win as seldom as it did here.",
            Formula.of(equal(p, _CHANCE)),
            (table, *_tosses(won, lost, float(analysis.evidence.p_values[pair]))),
            own_p_sentence(analysis, pair),
            (
                f"Only these two {method.many} enter their p-value, and a narrow win counts as "
                f"much as a wide one. There is no single CD. {ALPHA_FIRST}",
            ),
        )


def _wins_and_losses(analysis: Analysis) -> tuple[Ints, Ints]:
    """For each tested pair's first method."""
    first, second = analysis.tested
    columns = np.ascontiguousarray(
        analysis.ranks.T * (1 if analysis.best_first else -1), np.float32
    )
    step, won, lost = max(1, _CELLS_AT_ONCE // analysis.n), [], []
    for start in range(0, len(first), step):
        ours, theirs = columns[first[start : start + step]], columns[second[start : start + step]]
        won.append((ours < theirs).sum(axis=1))
        lost.append((ours > theirs).sum(axis=1))
    return np.concatenate(won), np.concatenate(lost)


def _tosses(won: int, lost: int, p_value: float) -> list[Block]:
    n, fewer = won + lost, min(won, lost)
    if n - 2 * fewer <= 1:
        return [Paragraph(f"No split of {n:,} is more even than {won:,} to {lost:,}, so p is 1.")]
    split = f"{fewer:,} or fewer heads in {counted(n, 'throw')}"
    if n > _MOST_TOSSES_COUNTED:
        return [Paragraph(f"p is twice the binomial probability of {split}.")]
    ways = [comb(n, heads) for heads in range(fewer + 1)]
    count = equal(_WAYS, *[added(ways)] * (fewer > 0), sum(ways))
    chance = equal(p, put_in(_CHANCE, {_WAYS: sum(ways), _n: n}), float(f"{p_value:.3g}"))
    return [Formula.of(count, label=f"To get {split}"), Formula.of(chance)]
