"""`compare_measures`: the same methods by several measures, with one figure and one report."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from cdtutor.api.comparison import Comparison, analysis_of
from cdtutor.api.drawn import Drawn
from cdtutor.data.names import checked_names
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError, argument, listed, one_of, shown
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.options import OPTION_NAMES
from cdtutor.reading.by_measure import read_measures
from cdtutor.reading.request import Request
from cdtutor.typeset.blocks import Block
from cdtutor.typeset.html import styled, to_html
from cdtutor.words.measures_report import overview

MOST_MEASURES = 20


class Measures(Drawn, dict[str, Comparison]):
    """{measure: Comparison}. Its figure has a diagram for each measure, all on one scale."""

    @property
    def _subject(self) -> dict[str, Analysis]:
        return {measure: analysis_of(comparison) for measure, comparison in self.items()}

    def blocks(self) -> list[Block]:
        return overview(self._subject)

    def _repr_html_(self) -> str:
        return styled(to_svg(lay_out(self._subject)) + to_html(self.blocks()))


def compare_measures(
    source: Any, measures: Mapping[str, str], names: Iterable[object] | None = None, **options: Any
) -> Measures:
    """Compare the same methods by each of several measures.

    source: whatever `read_table` takes, with the measures in columns, named in a column, or on
        sheets of their own; or {measure: table}.
    measures: which way each is better, as in {"accuracy": "higher", "log_loss": "lower"}.
    options: those of `read_table` and of `compare`, for every measure.

    There may be up to 20 measures. The result is {measure: Comparison}, with `save`, `to_svg`,
    `plot` and `caption` for all of them together.
    """
    if not isinstance(measures, Mapping) or not 1 <= len(measures) <= MOST_MEASURES:
        example = argument("measures", {"accuracy": "higher", "log_loss": "lower"})
        raise InputError(
            f"Give from 1 to {MOST_MEASURES} measures and directions, as in {example}."
        )
    labels = checked_names(measures, len(measures), "measure")
    for measure, way in measures.items():
        one_of(f"The direction of {shown(measure)}", way, ("higher", "lower"))
    if "lower_better" in options:
        raise InputError(
            f"Each measure has its own direction: leave out {argument('lower_better')}."
        )
    reading = {f.name: options.pop(f.name) for f in fields(Request) if f.name in options}
    if unknown := sorted(options.keys() - OPTION_NAMES):
        raise TypeError(f"compare_measures() got an unexpected keyword argument {unknown[0]!r}")
    names = None if names is None or isinstance(names, str) else list(names)
    found = Measures()
    tables = read_measures(source, list(measures), reading)
    for label, (measure, table) in zip(labels, tables.items(), strict=True):
        try:
            lower_better = measures[measure] == "lower"
            analysis = analysis_of(
                table.replace(measure=label), names, lower_better=lower_better, **options
            )
        except InputError as error:
            raise InputError(
                f"For {shown(label)}: {error}", error.question, error.choices
            ) from None
        found[label] = Comparison(analysis)
        if odd := set(analysis.methods) ^ set(found[labels[0]].methods):
            raise InputError(
                f"The measures must be of the same methods, but only one of {shown(labels[0])} and "
                f"{shown(label)} has {listed(map(shown, sorted(odd)))}. "
                f"Choose with {argument('methods')}."
            )
    return found
