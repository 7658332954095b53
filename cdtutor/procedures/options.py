"""The choices that shape an analysis, checked once."""

from dataclasses import dataclass

import numpy as np

from cdtutor.data.sample import MISSING
from cdtutor.data.table import COPIES
from cdtutor.errors import InputError, one_of, probability, shown

OMNIBUS = ("auto", "chi2", "f", "exact")
TESTS = ("nemenyi", "bonferroni-dunn", "z", "wilcoxon")
TESTS_WITH_A_CD = ("nemenyi", "bonferroni-dunn")
CORRECTIONS = ("holm", "bonferroni", "shaffer", "none")


@dataclass(frozen=True)
class Options:
    """The keyword arguments of `compare`, as given."""

    lower_better: bool | None = None
    alpha: float = 0.05
    omnibus: str = "auto"
    test: str = "nemenyi"
    correction: str | None = None
    control: str | None = None
    missing: str = "refuse"
    copies: str = "auto"

    def __post_init__(self) -> None:
        if self.lower_better is not None:
            if not isinstance(self.lower_better, bool | np.bool_):
                raise InputError(
                    f"lower_better must be True or False, not {shown(self.lower_better)}."
                )
            object.__setattr__(self, "lower_better", bool(self.lower_better))
        if self.control is not None:
            object.__setattr__(self, "control", str(self.control))
        object.__setattr__(self, "alpha", probability("alpha", self.alpha))
        one_of("omnibus", self.omnibus, OMNIBUS)
        one_of("test", self.test, TESTS)
        one_of("missing", self.missing, MISSING)
        one_of("copies", self.copies, COPIES)
        if self.correction is not None:
            one_of("correction", self.correction, CORRECTIONS)
        self._refuse_contradictions()

    @property
    def applied_correction(self) -> str | None:
        """The correction in force: none for the tests that have their own, else Holm's."""
        return None if self.test in TESTS_WITH_A_CD else self.correction or "holm"

    def _refuse_contradictions(self) -> None:
        if self.test in TESTS_WITH_A_CD and self.correction is not None:
            raise InputError(
                f'test="{self.test}" already allows for the number of pairs, so it takes no '
                f'correction. Leave out correction="{self.correction}", or choose test="z" or '
                'test="wilcoxon".'
            )
        if self.test == "nemenyi" and self.control is not None:
            raise InputError(
                "The Nemenyi test compares all pairs, so it takes no control. To compare with "
                f'{shown(self.control)} only, choose test="bonferroni-dunn".'
            )
        if self.test == "bonferroni-dunn" and self.control is None:
            raise InputError(
                'test="bonferroni-dunn" compares each method with one control. Name it with '
                "control=, chosen before seeing the data."
            )
        if self.correction == "shaffer" and self.control is not None:
            raise InputError(
                'correction="shaffer" rests on testing all pairs, so it takes no control. '
                'With a control, choose correction="holm".'
            )
        if self.test == "wilcoxon" and self.missing == "worst":
            raise InputError(
                'test="wilcoxon" needs the size of every difference, and missing="worst" gives a '
                'failed run a rank but no score. Choose missing="drop", or a test on ranks.'
            )
