"""A result at a glance, as a Comparison prints itself."""

from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.simulation import Permutation
from cdtutor.typeset.blocks import Block, Paragraph, Tabular
from cdtutor.typeset.nouns import capitalised
from cdtutor.typeset.numbers import number, p_equals, percent, significant
from cdtutor.words.conclusion import conclusion
from cdtutor.words.notes import notes
from cdtutor.words.terms import first_line

PAIRS_SHOWN = 28


def opening(analysis: Analysis) -> list[Block]:
    """How the table was read, what may be claimed, and the notes."""
    return [
        Paragraph(first_line(analysis), "aside"),
        Paragraph(conclusion(analysis)),
        *(Paragraph(note.text, "note") for note in notes(analysis)),
    ]


def rank_table(analysis: Analysis) -> Tabular:
    """The average ranks or the rank sums, lowest first."""
    rows = [[analysis.methods[m], number(analysis.positions[m])] for m in analysis.axis_order]
    header = [analysis.nouns.method.heading, capitalised(analysis.notation.quantity)]
    return Tabular("", header, rows)


def permutation_summary(test: Permutation) -> str:
    """A Monte Carlo p-value always comes with its error."""
    if test.exact:
        p = f"Over every possible shuffle, {p_equals(test.p_value)}."
    else:
        p = (
            f"Over {test.shuffles:,} random shuffles, {p_equals(test.p_value)} "
            f"± {significant(test.error, 2)} (Monte Carlo standard error)."
        )
    cd = (
        f"is {number(test.cd)}"
        if test.cd < float("inf")
        else "does not exist: no gap is rare enough"
    )
    return (
        f"{p} The CD by shuffling {cd}. Chance takes some pair past the Nemenyi CD in "
        f"{percent(test.textbook_cd_error_rate, 2)} of shuffles."
    )
