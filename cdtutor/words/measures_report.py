"""Several measures of the same methods, side by side."""

from collections.abc import Mapping

from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.nouns import capitalised
from cdtutor.typeset.numbers import counted, number, percent, significant
from cdtutor.words.overview import opening
from cdtutor.words.pair_table import pair_table
from cdtutor.words.report import MOST_PAIRS, Report, data_table, default_title, methods_sentence

Measured = Mapping[str, Analysis]
"""The analysis of each measure. All have the same methods and options."""


def multiplicity(analyses: Measured) -> list[str]:
    """The warning that goes with more than one measure."""
    first, count = next(iter(analyses.values())), len(analyses)
    return [
        f"Looking at {count} measures is a further multiplicity. Each is tested at "
        f"{first.alpha_equals} by itself, so the chance of a false difference in at least one can "
        f"reach {percent(min(1, count * first.alpha))}. Name the main measure beforehand and "
        f"report them all, or test each at α = {significant(first.alpha / count)}."
    ] * (count > 1)


def overview(analyses: Measured) -> list[Block]:
    """The warning, each method's standing by each measure, and each measure's conclusion."""
    first = next(iter(analyses.values()))
    rows = [
        [name, *(number(a.positions[a.methods.index(name)]) for a in analyses.values())]
        for name in first.names(first.order)
    ]
    caption = f"{capitalised(first.notation.quantity)}s:"
    blocks: list[Block] = [Paragraph(text, "note") for text in multiplicity(analyses)]
    blocks.append(Tabular(caption, [first.nouns.method.heading, *analyses], rows))
    for measure, analysis in analyses.items():
        blocks += [Heading(measure), *opening(analysis)]
    return blocks


def measures_title(analyses: Measured) -> str:
    return f"{default_title(next(iter(analyses.values())))} by {listed(analyses)}"


def measures_report(analyses: Measured, title: str) -> Report:
    before: list[Block] = [Heading(title, 1), Heading("Methods", 2)]
    before += [Paragraph(methods_sentence(analysis)) for analysis in analyses.values()]
    if len(analyses) > 1:
        count = counted(len(analyses), "measure")
        before.append(Paragraph(f"No allowance was made for looking at {count}."))
    after: list[Block] = []
    for measure, analysis in analyses.items():
        assert analysis.sample is not None
        after += [Heading(f"{measure}: pairs and data", 2), pair_table(analysis, MOST_PAIRS)]
        after.append(data_table(analysis, analysis.sample))
    return Report([*before, Heading("Results", 2), *overview(analyses)], after)
