"""What every pairwise test provides. To add one, subclass this or GapTest, and list it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from cdtutor.arrays import Bools, Floats
from cdtutor.data.table import Note
from cdtutor.formulas.expression import Expression, Values
from cdtutor.procedures.corrections import CORRECTIONS, Correction
from cdtutor.typeset.blocks import Tabular
from cdtutor.typeset.nouns import Nouns
from cdtutor.typeset.numbers import p_equals
from cdtutor.typeset.step import Step

if TYPE_CHECKING:
    from cdtutor.procedures.analysis import Analysis

Needs = Literal["averages", "rows", "scores"]

ALPHA_FIRST = "Choose α before seeing the data."


class Evidence(NamedTuple):
    """What a test finds for each tested pair, as if that pair were the only one."""

    p_values: Floats
    first_leads: Bools
    """Whether the pair's first method is ahead, by the measure that this test looks at."""


class Route(NamedTuple):
    """One way in which books get from a pair to its own p-value. Arrays have a column a pair."""

    name: str
    """As in "from the normal approximation"."""
    statistic: Expression
    score: Expression
    """What is looked up: the statistic, or a formula of it."""
    values: Values
    """What both are worked from. The marker adds N, k and the learner's own gaps."""
    p_values: Callable[[Floats], Floats]
    """From rows of scores."""
    other_sides: tuple[Floats, ...] = ()
    """What may be reported in place of the statistic, and gives the same p."""


class Procedure(ABC):
    key: str
    """The value of `test=`."""
    label: str
    """For a menu or a column's heading."""
    name: str
    """As in "by the Nemenyi test"."""
    source: str
    step_title: str
    statistic_in_words: str
    """What a learner finds for each pair."""

    needs: Needs = "rows"
    control: Literal["never", "optional", "required"] = "optional"
    corrections: tuple[str, ...] = tuple(CORRECTIONS)
    """Those that it permits, the default first; none if it allows for the pairs by itself."""
    shown_with: tuple[str | None, ...] = ("holm",)
    """The corrections under which the side-by-side view shows it."""
    answers_two_alone = False
    """Whether, between two methods, it decides in place of Friedman's test."""
    judges_pairs_alone = False
    """Whether a pair's own p-value is the same whichever other methods are there."""

    @abstractmethod
    def in_brief(self, nouns: Nouns) -> str:
        """What it looks at, in a sentence or two for the side-by-side view."""

    @abstractmethod
    def evidence(self, analysis: Analysis) -> Evidence: ...

    @abstractmethod
    def step(self, analysis: Analysis) -> Step:
        """Step 4 of the working."""

    def p_values(self, analysis: Analysis) -> Floats:
        """Each pair's p-value, allowing for all the pairs tested."""
        assert analysis.options.applied_correction is not None
        own = analysis.evidence.p_values
        return analysis.options.applied_correction.adjust(own, analysis.k).p_values

    def q(
        self, n: int, k: int, alpha: float, pairs: int, correction: Correction | None
    ) -> float | None:
        """How many standard errors a gap must span, if one threshold serves every pair."""
        return None

    def cd(self, analysis: Analysis) -> float | None:
        """That threshold, as a gap between average ranks."""
        return None

    def p_values_without(self, analysis: Analysis) -> Floats | None:
        """The pairs' own p-values without each dataset, a row each, if there is a quick way."""
        return None

    def conventions(self, analysis: Analysis) -> str:
        """For a methods section: the choices on which packages that offer this test differ."""
        return f"The test follows {self.source}."

    def caveats(self, analysis: Analysis) -> Iterator[Note]:
        return iter(())

    def questions(self, analysis: Analysis) -> tuple[str, ...]:
        """The answers by which step 4 is marked."""
        return "pair_statistics", "pair_p_values"

    @abstractmethod
    def routes(self, analysis: Analysis) -> list[Route]:
        """The ways in which those two may be worked, the test's own first."""

    @abstractmethod
    def p_table(self, analysis: Analysis) -> Tabular:
        """A printed table in which a learner can look up each pair's p-value."""


def own_p_sentence(analysis: Analysis, pair: int) -> str:
    """The result of a step 4 that works one pair's p-value as its example."""
    found = f"For {analysis.pair_name(*analysis.members(pair))}, "
    found += p_equals(analysis.evidence.p_values[pair])
    if analysis.friedman_alone:
        return f"{found}. With two {analysis.nouns.method.many} it is step 3 that decides."
    if len(analysis.gaps) == 1:
        return f"{found}."
    return f"{found} before any correction. Each other pair is worked in the same way."
