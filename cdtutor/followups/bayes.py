"""Is the difference too small to matter? Three probabilities, given a band that the user sets."""

import math

from cdtutor.draw.shapes import Diagram, Line
from cdtutor.errors import Choice, InputError, argument, named, real_number
from cdtutor.followups.followup import Followup, require_rows
from cdtutor.followups.head_to_head import HeadToHead, amount
from cdtutor.formulas.expression import Symbol, equal, words
from cdtutor.formulas.working import worked
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.dirichlet import DRAWS, PRIOR_WEIGHT, weigh_regions
from cdtutor.stats.pair_means import LARGEST_SCORE
from cdtutor.typeset.blocks import Formula, Tabular
from cdtutor.typeset.numbers import number, percent, significant
from cdtutor.typeset.step import Step, Steps

MOST_DATASETS = 20_000
_SURE = 0.95

_LED, _DRAWS, _P = words("draws led"), words("draws"), Symbol("P")
_PROBABILITY = _LED / _DRAWS


def require_direction(analysis: Analysis) -> None:
    """Refuse a table for which "better by so much" has no meaning."""
    require_rows(analysis, "The Bayesian signed-rank test")
    if analysis.scores is None:
        raise InputError(
            "The Bayesian signed-rank test needs the scores, and this table holds ranks, which do "
            "not say how large a difference is."
        )
    if analysis.reading == "scores":
        cause = "Nobody has said whether higher or lower scores are better."
        raise InputError(
            f"{cause} The Bayesian signed-rank test needs that direction: compare with "
            f"{argument('lower_better', False)} or {argument('lower_better', True)}.",
            cause,
            [
                Choice("Higher is better", {"lower_better": False}),
                Choice("Lower is better", {"lower_better": True}),
            ],
        )


def checked_rope(rope: object) -> float:
    half_width = real_number(named("rope"), rope)
    if not 0 <= half_width <= LARGEST_SCORE:
        raise InputError(
            f"{named('rope')} is the smallest difference that matters, either way, so it must lie "
            f"between 0 and {LARGEST_SCORE:g}, not at {half_width:g}."
        )
    return half_width + 0.0


def chance(probability: float) -> str:
    """Never 0 or 100%, which no number of draws can show."""
    if 0.001 <= probability <= 0.999:
        return f"{number(100 * probability, 1)}%"
    return "under 0.1%" if probability < 0.5 else "over 99.9%"


class Bayes(Followup):
    """The probabilities that a is `better` than b, `equivalent` to it, or `worse`."""

    def __init__(self, analysis: Analysis, a: int, b: int, rope: object, seed: int) -> None:
        self.rope, self.seed = checked_rope(rope), seed
        require_direction(analysis)
        if analysis.n > MOST_DATASETS:
            raise InputError(
                f"The Bayesian signed-rank test takes up to {MOST_DATASETS:,} datasets, and there "
                f"are {analysis.n:,}."
            )
        self.a, self.b = analysis.names((a, b))
        self._analysis, self.head_to_head = analysis, HeadToHead(analysis, a, b)
        # The same draws serve both orders of the pair, so that one mirrors the other exactly.
        regions = weigh_regions(HeadToHead(analysis, *sorted((a, b))).differences, self.rope, seed)
        best_first = 1 if (a < b) == analysis.lower_better else -1
        self._led, self._first_draw = (figures[::best_first].tolist() for figures in regions)
        chances: list[float] = [_PROBABILITY.value({_LED: n, _DRAWS: DRAWS}) for n in self._led]
        self.better, self.equivalent, self.worse = chances

    @property
    def outcomes(self) -> dict[str, float]:
        """Each region's label and probability."""
        labels = f"{self.a} is better", "Too small to matter", f"{self.b} is better"
        return dict(zip(labels, (self.better, self.equivalent, self.worse), strict=True))

    @property
    def summary(self) -> str:
        if self.rope == 0 and not self.head_to_head.differences.values.all():
            # One win among any number of ties would pass for certainty.
            ending = (
                "But a band of 0 gives half of each tie to either side, so these do not show that "
                "a difference matters. Choose a wider band."
            )
        elif max(self.outcomes.values()) < _SURE:
            ending = f"None reaches {percent(_SURE)}, so these data leave it open."
        elif self.equivalent >= _SURE:
            ending = "The two are practically equivalent."
        else:
            ending = f"{self.a if self.better >= _SURE else self.b} is better by enough to matter."
        return (
            f"If differences within ±{amount(self.rope)} do not matter, the probability is "
            f"{chance(self.better)} that {self.a} is better than {self.b}, "
            f"{chance(self.equivalent)} that the two are practically equivalent, and "
            f"{chance(self.worse)} that {self.a} is worse. {ending}"
        )

    @property
    def caution(self) -> str:
        dataset = self._analysis.nouns.dataset
        return (
            "Each probability is that of its outcome being the commonest of the three on "
            f"{dataset.many} like these. It is not the chance of that outcome on the next one, and "
            "not a p-value. All three rest on the band, so choose it before seeing the results."
            f"{self.head_to_head.caveat}"
        )

    def picture(self, interval: tuple[str, float, float, float] | None = None) -> Diagram:
        """The differences within the band, perhaps with an interval, over the probabilities."""
        chart = self.head_to_head.chart(interval, self.rope, *self.outcomes)
        chart.y += 8
        for label, probability in self.outcomes.items():
            y, length = chart.add_row(label, chance(probability)), chart.end - chart.start
            chart.lines.append(
                Line(((chart.start, y), (chart.start + probability * length, y)), "bar")
            )
        return chart.finish(f"{self.head_to_head.name}. {self.summary}")

    @property
    def steps(self) -> Steps:
        dataset, regions = self._analysis.nouns.dataset, list(self.outcomes)
        weight = Symbol("Σ w_i w_j", r"\sum w_i w_j")
        first = [[name, number(w)] for name, w in zip(regions, self._first_draw, strict=True)]
        error = max(math.sqrt(p * (1 - p) / DRAWS) for p in self.outcomes.values())
        one_draw = Step(
            2,
            "One draw",
            f"Nobody knows how common each kind of {dataset} really is. So give each difference a "
            "random weight w, with all the weights adding up to 1. Then take the mean of every two "
            "differences, and add w × w to the region where it falls: beyond the band on one side, "
            f"within ±{amount(self.rope)}, or beyond it on the other.",
            Formula.of(equal(words("weight of a region"), weight)),
            (Tabular("The first draw:", ["Region", "Weight"], first),),
            f"In that draw the heaviest region is “{regions[_largest(self._first_draw)]}”.",
            (
                "The weights follow a Dirichlet distribution. The prior is one imagined difference "
                f"of zero, which counts {PRIOR_WEIGHT} where each {dataset} counts 1. A mean that "
                "lies on an edge of the band counts half to each side. The method is that of "
                "Benavoli, Corani, Demšar and Zaffalon (2017).",
            ),
        )
        many_draws = Step(
            3,
            "Many draws",
            f"Draw {DRAWS:,} sets of weights, and count the draws in which each region leads.",
            Formula.of(equal(_P, _PROBABILITY)),
            tuple(
                Formula.of(worked(_P, _PROBABILITY, {_LED: led, _DRAWS: DRAWS}), label=name)
                for name, led in zip(regions, self._led, strict=True)
            ),
            " ".join(f"{name}: {chance(p)}." for name, p in self.outcomes.items()),
            (
                f"The seed was {self.seed}. Another would move a probability by about "
                f"{significant(max(error, 1 / DRAWS), 1)} (the Monte Carlo standard error).",
            ),
        )
        return Steps([self.head_to_head.step(), one_draw, many_draws])


def _largest(values: list[float]) -> int:
    return values.index(max(values))
