"""Which places could each method hold? Intervals from the pairs' verdicts (Holm, 2013)."""

from cdtutor.draw.rows import RowChart, round_ticks
from cdtutor.draw.shapes import Diagram, Line
from cdtutor.errors import InputError, argument, listed, shown
from cdtutor.followups.followup import Followup
from cdtutor.formulas.expression import Number, equal, words
from cdtutor.formulas.textbook import k
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Formula, Tabular
from cdtutor.typeset.step import Step, Steps
from cdtutor.words.terms import deciding_test

_AHEAD, _BEHIND = words("number ahead"), words("number behind")
_FIRST, _LAST = Number(1) + _AHEAD, k - _BEHIND


class RankIntervals(Followup, dict[str, tuple[int, int]]):
    """{method: (first place, last place)}, in input order. Place 1 is the best."""

    def __init__(self, analysis: Analysis) -> None:
        if analysis.control is not None and analysis.k > 2:
            raise InputError(
                f"Rank intervals need all pairs, and only those with the control, "
                f"{shown(analysis.options.control)}, were tested. Compare without "
                f"{argument('control')}."
            )
        self._analysis = analysis
        self._ahead, self._behind = analysis.beats.sum(axis=0), analysis.beats.sum(axis=1)
        counts = {_AHEAD: self._ahead, _BEHIND: self._behind, k: analysis.k}
        ends = zip(_FIRST.value(counts).tolist(), _LAST.value(counts).tolist(), strict=True)
        self.update(zip(analysis.methods, ends, strict=True))

    @property
    def _first_place(self) -> str:
        return "place 1 = highest" if self._analysis.reading == "scores" else "place 1 is best"

    def _span(self, name: str) -> str:
        first, last = self[name]
        return str(first) if first == last else f"{first} to {last}"

    @property
    def summary(self) -> str:
        analysis = self._analysis
        leaders = [name for name in analysis.names(analysis.order) if self[name][0] == 1]
        found = f"{listed(leaders, last='or')} could hold first place"
        if len(leaders) == analysis.k:
            found = f"any of the {analysis.nouns.method.counted(analysis.k)} could hold first place"
        elif len(leaders) < 2:
            found = (
                f"only {leaders[0]} can hold first place" if leaders else "none is clearly first"
            )
        test = f"By the {deciding_test(analysis)} at {analysis.alpha_equals}"
        return f"{test}, {found} ({self._first_place})."

    @property
    def caution(self) -> str:
        analysis, (dataset, method) = self._analysis, self._analysis.nouns
        hold = "They hold all at once as far as the pairwise test holds α for all its pairs."
        if not analysis.options.holds_alpha and analysis.k > 2:
            hold = "With no correction, the chance that some interval is wrong can be far above α."
        caveats = () if analysis.friedman_alone else analysis.procedure.caveats(analysis)
        return " ".join(
            [
                f"Each interval holds the places that the test cannot rule out for one {method}, "
                f"over all {dataset.many} like these. It is not the range of its ranks on single "
                f"{dataset.many}, and two intervals may overlap though the pair differs. {hold}",
                *(note.text for note in caveats),
            ]
        )

    def blocks(self) -> list[Block]:
        analysis, (found, caution) = self._analysis, super().blocks()
        rows = [[name, self._span(name)] for name in analysis.names(analysis.order)]
        return [found, Tabular("", [analysis.nouns.method.heading, "Places"], rows), caution]

    def picture(self) -> Diagram:
        analysis = self._analysis
        names = analysis.names(analysis.order)
        chart = RowChart(names, map(self._span, names), 0.5, analysis.k + 0.5)
        places = (
            range(1, analysis.k + 1) if analysis.k < 13 else [1, *round_ticks(2, analysis.k, 8)]
        )
        chart.add_axis(f"Possible places ({self._first_place})", [(p, f"{p:g}") for p in places])
        for name in names:
            y, (first, last) = chart.add_row(name, self._span(name)), self[name]
            chart.lines.append(Line(((chart.x(first - 0.4), y), (chart.x(last + 0.4), y)), "bar"))
        spans = listed((f"{name} {self._span(name)}" for name in names), 13)
        return chart.finish(f"Possible places: {spans}.")

    @property
    def steps(self) -> Steps:
        analysis, method = self._analysis, self._analysis.nouns.method
        rows = [
            [
                name,
                str(ahead),
                str(behind),
                f"1 + {ahead} = {first}",
                f"{len(self)} − {behind} = {last}",
            ]
            for (name, (first, last)), ahead, behind in zip(
                self.items(), self._ahead.tolist(), self._behind.tolist(), strict=True
            )
        ]
        header = [method.heading, "Ahead of it", "Behind it", "First place", "Last place"]
        step = Step(
            1,
            "Count the verdicts",
            f"For each {method}, count the others that the test puts ahead of it, and those that "
            "it puts behind. Every one ahead rules out one place at the top, and every one behind "
            "rules out one at the bottom.",
            Formula.of(equal(words("first place"), _FIRST), equal(words("last place"), _LAST)),
            (Tabular("", header, [rows[m] for m in analysis.order]),),
            self.summary,
            ("The method is that of Holm (2013).",),
        )
        return Steps([step])
