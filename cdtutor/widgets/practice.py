"""The widget for working a table by hand."""

import os
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from cdtutor.api.comparison import analysis_of
from cdtutor.course.exercises import exercise
from cdtutor.course.exercises.codes import is_meant_as_code
from cdtutor.course.practice.attempt import Attempt
from cdtutor.data.table import Table
from cdtutor.errors import InputError, shown
from cdtutor.export import attempts
from cdtutor.export.attempts import Kept
from cdtutor.export.files import checked_path, write_file
from cdtutor.export.stored import MOST_BYTES
from cdtutor.marking.marks import Marks
from cdtutor.screens.practice_entry import preset
from cdtutor.screens.practice_paper import check_size
from cdtutor.screens.practice_screen import PracticePresenter
from cdtutor.widgets.base import ScreenWidget


class Practice(ScreenWidget[PracticePresenter]):
    """Fill in each step, in any order, and have it marked. It takes what `check` takes.

    With no data, it opens with a form in which to type or paste a table. It also takes the code
    that is printed on a sheet.

    Without data, `lower_better`, `notation`, `test`, `correction`, `alpha` and `nouns` fill in the
    form beforehand. Copied rows may be ranked or left blank, but count once. No answer reaches the
    browser before its hint is taken.
    """

    _bundle = "practice"

    def __init__(
        self, data: Any = None, names: Iterable[object] | None = None, **options: Any
    ) -> None:
        if isinstance(data, str) and is_meant_as_code(data) and not os.path.lexists(data):
            data = exercise(data)
        if data is None:
            data = Kept(None, preset(options if names is None else {"names": names}))
        elif not isinstance(data, Kept):
            analysis = analysis_of(data, names, **options)
            check_size(analysis)
            attempt = Attempt(analysis, data.sheet if isinstance(data, Table) else "")
            if attempt.is_assigned and (options or names is not None):
                raise InputError("A sheet's code carries its options, so give Practice no others.")
            data = Kept(attempt)
        super().__init__(PracticePresenter(*data))

    @classmethod
    def reopen(cls, path: str | PathLike[str]) -> "Practice":
        """The exercise and the work in a file from `save` or from the Save work button."""
        file = checked_path(path)
        try:
            with file.open("rb") as stream:
                return cls(attempts.load(stream.read(MOST_BYTES + 1)))
        except OSError as error:
            raise InputError(f"Cannot read {shown(str(file), 200)}: {error.strerror}.") from None

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the exercise, the answers and the hints taken, as JSON."""
        if checked_path(path).suffix.lower() != ".json":
            raise InputError(f"Work is saved as JSON, so end {shown(str(path), 200)} in .json.")
        with self._turn:
            return write_file(path, self._presenter.saved_file())

    @property
    def marks(self) -> Marks:
        """The answers that have been checked and are not stale, as `check` gives them."""
        return self._presenter.attempt.marks

    @property
    def hints(self) -> dict[str, int]:
        """How far the hints were taken for each answer: 1 is the nudge, and 4 the answer."""
        return dict(self._presenter.attempt.hints)

    @property
    def summary(self) -> str:
        return self._presenter.summary
