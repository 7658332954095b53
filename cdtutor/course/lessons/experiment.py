"""The rhythm that all lessons share: a question, a prediction, free play and a takeaway."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.course.lessons.parts import Part, Prediction
from cdtutor.data.examples import example
from cdtutor.data.table import Reading, Table
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.options import Options
from cdtutor.stats.simulation import monte_carlo_error
from cdtutor.typeset.numbers import percent

STUDIES = 10_000


class Experiment(ABC):
    """A lesson's content and its settings. It starts from the twenty-dataset example."""

    title: str
    question: str
    takeaway: str

    def __init__(self, seed: int = 0, studies: int = STUDIES) -> None:
        self.seed, self.studies = seed, studies
        self.rng = np.random.default_rng(seed)
        self.analysis = analyse(example(), Options())
        self.progress: float | None = None
        """How much of the simulation in flight is done; None when there is none."""
        self._run: Iterator[float] = iter(())

    @abstractmethod
    def predictions(self) -> list[Prediction]:
        """The choices. Only their labels reach the browser before the reveal."""

    @abstractmethod
    def play(self) -> list[Part]:
        """What follows the reveal, under the present settings."""

    def setup(self) -> list[Part]:
        """What is shown with the question. It must not give the answer away."""
        return []

    def simulate(self) -> Iterator[float]:
        """Work in short batches, yielding the share that is done after each."""
        return iter(())

    def changed(self, setting: str | None) -> None:
        """At the reveal (None), and after a control or the table ("ranks") has changed."""
        self.start(self.simulate())

    def made(self) -> list[list[int]]:
        """What the learner has made with the buttons, for keeping."""
        return []

    def remake(self, made: list[list[int]]) -> None:  # noqa: B027  Most lessons make nothing.
        """Take up what `made` gave."""

    def start(self, run: Iterator[float]) -> None:
        """Replace the simulation in flight."""
        self._run = run
        self.advance()

    def advance(self) -> None:
        """Run one more batch."""
        self.progress = next(self._run, None)


def study_of(values: Floats, reading: Reading = "ranks", alpha: float = 0.05) -> Analysis:
    """The analysis of made-up rows, each of them taken for a dataset."""
    return analyse(Table(values, reading=reading), Options(alpha=alpha, copies="count"))


def simulated_rate(hits: int, studies: int) -> str:
    """A share with its Monte Carlo standard error."""
    return f"{percent(hits / studies)} (± {100 * monte_carlo_error(hits / studies, studies):.1f})"
