"""The z test on average ranks. With Bonferroni's correction it is Dunn's test."""

from cdtutor.procedures.gap_test import GapTest
from cdtutor.typeset.nouns import Nouns


class ZTest(GapTest):
    key = "z"
    label = "z"
    name = "z test on average ranks"
    source = "Dunn (1964), as in Siegel and Castellan (1988); García and Herrera (2008)"
    shown_with = ("bonferroni", "holm", "shaffer", "bergmann-hommel")

    def in_brief(self, nouns: Nouns) -> str:
        return (
            "z looks at the same gaps, and differs only in how it pays for testing many pairs; "
            "with Bonferroni's correction it is Dunn's test."
        )
