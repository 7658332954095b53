"""Being close does not carry over from pair to pair, so bars may overlap but never merge."""

from cdtutor.course.lessons.charts import Chart, Glyph, Scales, Series, across
from cdtutor.course.lessons.experiment import Experiment
from cdtutor.course.lessons.parts import (
    Beside,
    Button,
    Controls,
    Figure,
    Menu,
    Part,
    Plot,
    Prediction,
    Workbench,
)
from cdtutor.errors import InputError, listed
from cdtutor.stats.groups import Group
from cdtutor.typeset.blocks import Heading, Paragraph
from cdtutor.typeset.numbers import number
from cdtutor.words.steps import one_step


class NotTransitive(Experiment):
    title = "Can two bars be joined?"
    question = (
        "In a study of four methods, the test does not separate A from B. Nor does it separate B "
        "from C. What follows for A and C?"
    )
    takeaway = (
        "Not being separated does not pass along a chain, so a bar may cover only methods of "
        "which no pair differs."
    )

    first = 0
    last = 2
    bars: tuple[Group, ...] = ()
    is_solved = False

    def predictions(self) -> list[Prediction]:
        truth = "Two gaps that are each short of the CD can add up to one that is past it."
        here = "In this study they do: 0.75 and 0.75 make 1.5, and the CD is 1.049."
        return [
            Prediction(
                "They cannot be separated either",
                f"That would hold if not separated meant the same. It only means close. "
                f"{truth} {here}",
            ),
            Prediction(
                "They must differ",
                f"They do here, but they need not: all three could be close. {truth} {here}",
            ),
            Prediction("Nothing: it could go either way", f"{truth} {here}", is_right=True),
        ]

    def changed(self, setting: str | None) -> None:
        if setting == "ranks":
            self.bars, self.first, self.last = (), 0, 1

    def made(self) -> list[list[int]]:
        """The bars, and an empty one once they have been right."""
        return [*map(list, self.bars), *[[]] * self.is_solved]

    def remake(self, made: list[list[int]]) -> None:
        methods = set(range(self.analysis.k))
        self.bars = tuple(tuple(bar) for bar in made if bar and set(bar) <= methods)
        self.is_solved = [] in made

    def add_bar(self) -> None:
        if self.first == self.last:
            raise InputError("A bar joins two or more methods. Choose two different ends.")
        low, high = sorted((self.first, self.last))
        self.bars = tuple(sorted({*self.bars, tuple(self.analysis.order[low : high + 1])}))
        self.is_solved |= set(self.bars) == set(self.analysis.groups or ())

    def clear_bars(self) -> None:
        self.bars = ()

    def show_bars(self) -> None:
        self.bars, self.is_solved = tuple(self.analysis.groups or ()), True

    def play(self) -> list[Part]:
        names = self.analysis.names(self.analysis.order)
        drawing: list[Part] = [
            Figure(self.analysis, "Your bars", self.bars),
            Paragraph(self._feedback(), "result"),
        ]
        parts: list[Part] = [
            Paragraph("Draw the bars yourself. A bar says: no two of these methods differ."),
            Controls(
                [
                    Menu("first", "From", names),
                    Menu("last", "To", names),
                    Button("add_bar", "Draw this bar"),
                    Button("clear_bars", "Rub out"),
                    Button("show_bars", "Show me"),
                ]
            ),
            Beside([drawing, [self._plot()]]),
        ]
        if self.is_solved:
            parts += [
                *one_step(self.analysis, 6).body(),
                Heading("Change the table", 4),
                Paragraph("Can you make one bar over A, B and C tell the truth?"),
                Workbench(),
            ]
        return parts

    def _feedback(self) -> str:
        analysis, groups = self.analysis, self.analysis.groups or []
        for bar in self.bars:
            if analysis.differs[bar[0], bar[-1]]:
                a, b = self.analysis.names((bar[0], bar[-1]))
                gap = number(analysis.averages[bar[-1]] - analysis.averages[bar[0]])
                return f"The bar from {a} to {b} would lie: they are {gap} apart, and differ."
        for bar in self.bars:
            if bar not in groups:
                return (
                    f"The bar over {listed(self.analysis.names(bar))} is true, but could be longer."
                )
        if missing := [group for group in groups if group not in self.bars]:
            a, b = self.analysis.names((missing[0][0], missing[0][-1]))
            start = (
                "True so far, but" if self.bars else "With no bars, all would seem to differ, yet"
            )
            return f"{start} {a} and {b} are not separated and have no bar."
        return "That is the diagram: every bar is true, and none could be longer."

    def _plot(self) -> Plot:
        analysis, cd = self.analysis, self.analysis.cd or 0
        pairs = sorted(self.analysis.closest_calls(8), key=lambda pair: analysis.gaps[pair])
        x, gaps = range(1, len(pairs) + 1), analysis.gaps[pairs].tolist()
        names = [self.analysis.pair_name(*analysis.members(pair)) for pair in pairs]
        short = listed(name for name, gap in zip(names, gaps, strict=True) if gap < cd)
        series = [
            Series(Glyph("bars", "Gap", accent=True), x, gaps),
            Series(Glyph("text"), x, gaps, names),
            across("CD", cd, 0.5, len(pairs) + 0.5),
        ]
        return Plot(
            Chart(Scales("", "Gap between average ranks", y_top=1.2 * max(cd, *gaps)), series),
            f"Short of the CD of {number(cd)}: {short or 'no pair'}.",
        )
