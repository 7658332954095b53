"""The choices that shape an analysis, and which of them go together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from cdtutor.data.sample import MISSING
from cdtutor.data.table import COPIES
from cdtutor.errors import InputError, argument, listed, named, one_of, probability, shown
from cdtutor.procedures.corrections import CORRECTIONS, Correction
from cdtutor.procedures.listed import DEFAULT, PROCEDURES
from cdtutor.procedures.notation import NOTATIONS
from cdtutor.procedures.procedure import Procedure
from cdtutor.typeset.nouns import DEFAULT_NOUNS, Nouns, checked_nouns

OMNIBUS = ("auto", "chi2", "f", "exact")
CHOICES = {
    "omnibus": OMNIBUS,
    "test": tuple(PROCEDURES),
    "correction": tuple(CORRECTIONS),
    "missing": MISSING,
    "copies": COPIES,
    "notation": tuple(NOTATIONS),
}
"""The options that take one of a few words."""
PAIRWISE = ("test", "correction", "control")


@dataclass(frozen=True)
class Options:
    """The keyword arguments of `compare`, checked."""

    lower_better: bool | None = None
    alpha: float = 0.05
    omnibus: str = "auto"
    test: str = DEFAULT.key
    correction: str | None = None
    control: str | None = None
    missing: str = "refuse"
    copies: str = "auto"
    notation: str = "averages"
    nouns: Nouns = DEFAULT_NOUNS

    def __post_init__(self) -> None:
        if self.lower_better is not None:
            if not isinstance(self.lower_better, bool | np.bool_):
                raise InputError(
                    f"lower_better must be True or False, not {shown(self.lower_better)}."
                )
            object.__setattr__(self, "lower_better", bool(self.lower_better))
        if self.control is not None:
            object.__setattr__(self, "control", str(self.control))
        object.__setattr__(self, "alpha", probability(named("alpha"), self.alpha))
        object.__setattr__(self, "nouns", checked_nouns(self.nouns))
        for name, words in CHOICES.items():
            value = getattr(self, name)
            if value is not None or name != "correction":
                one_of(name, value, words)
        if conflict := _conflict(self.procedure, self.correction, self.control):
            raise InputError(conflict[1])

    @property
    def procedure(self) -> Procedure:
        return PROCEDURES[self.test]

    @property
    def correction_in_force(self) -> str | None:
        """The one that was chosen or else the test's default; None if the test has its own."""
        return self.correction or next(iter(self.procedure.corrections), None)

    @property
    def applied_correction(self) -> Correction | None:
        return CORRECTIONS.get(self.correction_in_force or "")

    @property
    def holds_alpha(self) -> bool:
        """Whether α is meant for all the pairs together."""
        return self.applied_correction is None or self.applied_correction.holds_alpha

    def q(self, n: int, k: int, alpha: float | None = None) -> float | None:
        """The test's q for a table of any size, as a printed table of q would give it."""
        pairs = k * (k - 1) // 2 if self.control is None else k - 1
        return self.procedure.q(n, k, alpha or self.alpha, pairs, self.applied_correction)

    def changed(self, changes: Mapping[str, Any], default_control: str | None = None) -> "Options":
        """With these changes, letting go of any other choice that cannot go with them."""
        chosen = vars(self) | dict(changes)
        procedure = PROCEDURES[one_of("test", chosen["test"], CHOICES["test"])]
        if procedure.control == "required":
            chosen["control"] = chosen["control"] or default_control
        while conflict := _conflict(procedure, chosen["correction"], chosen["control"]):
            spare = [name for name in conflict[0] if name not in changes and chosen[name]]
            if not spare:
                break
            chosen[spare[0]] = None
        return Options(**chosen)


OPTION_NAMES = tuple(option.name for option in fields(Options))


def tests_that(permit: Callable[[Procedure], object]) -> str:
    """For advice: each listed test that will do, as an argument."""
    return listed((argument("test", key) for key, p in PROCEDURES.items() if permit(p)), last="or")


def _conflict(
    procedure: Procedure, correction: str | None, control: str | None
) -> tuple[tuple[str, ...], str] | None:
    """The options of which one must go, and why."""
    if correction is not None and correction not in procedure.corrections:
        return ("correction",), (
            f"The {procedure.name} already allows for the number of pairs, so it takes no "
            f"correction. Leave out {argument('correction', correction)}, or choose "
            f"{tests_that(lambda other: correction in other.corrections)}."
        )
    if control is None:
        if procedure.control != "required":
            return None
        return (), (
            f"The {procedure.name} compares each method with one control. Name it with "
            f"{argument('control')}, chosen before seeing the data."
        )
    if procedure.control == "never":
        return ("control",), (
            f"The {procedure.name} compares all pairs, so it takes no control. To compare with "
            f"{shown(control)} only, choose {tests_that(lambda other: other.control != 'never')}."
        )
    if correction in CORRECTIONS and CORRECTIONS[correction].needs_all_pairs:
        return ("correction", "control"), (
            f"{argument('correction', correction)} rests on testing all pairs, so it takes no "
            f"control. With a control, choose {argument('correction', procedure.corrections[0])}."
        )
    return None
