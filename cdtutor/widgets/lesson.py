"""The widget for a lesson of the what-if lab."""

from cdtutor.course.lessons.experiment import STUDIES
from cdtutor.screens.lesson_screen import LessonPresenter, Reveal
from cdtutor.widgets.base import ScreenWidget


class Lesson(ScreenWidget[LessonPresenter]):
    """One of "twenty-vs-eighty", "duplicated-rows", "shuffle", "not-transitive", "more-methods"
    and "margins".

    `reveal=True` skips the prediction. `studies` is how many a simulation runs.
    """

    _bundle = "lesson"

    def __init__(
        self, name: str, *, reveal: bool = False, seed: int = 0, studies: int = STUDIES
    ) -> None:
        super().__init__(LessonPresenter(name, reveal=reveal, seed=seed, studies=studies))
        self.name = self._presenter.name

    @property
    def prediction(self) -> str | None:
        """What the learner predicted, once they have."""
        return self._presenter.prediction

    def reveal(self) -> None:
        """Skip to the answer."""
        with self._turn:
            self._presenter.act(Reveal(None))
            self._refresh()
