"""Each place on the page has one presenter, and its own kept work.

A place is named as in the address's fragment: "tutor", "lesson=NAME", "sheet=TEXT", "table=TEXT".
"""

from typing import Any

from cdtutor.errors import InputError
from cdtutor.screens.presenter import Presenter

FIRST_SHEET = "first"


def presenter_at(place: str) -> Presenter[Any, Any]:
    """Each kind is imported on use, since a browser must compile all that it imports."""
    kind, _, text = place.partition("=")
    if kind == "lesson":
        from cdtutor.screens.lesson_screen import LessonPresenter

        return LessonPresenter(text)
    if kind == "sheet":
        from cdtutor.api.comparison import analysis_of
        from cdtutor.course.exercises import exercise
        from cdtutor.course.practice.attempt import Attempt
        from cdtutor.screens.practice_screen import PracticePresenter

        table = exercise(text)
        return PracticePresenter(Attempt(analysis_of(table, None), table.sheet))
    from cdtutor.screens.desk.loading import moment_of_analysis, moment_of_data
    from cdtutor.screens.tutor_screen import TutorPresenter

    if kind == "table":
        from cdtutor.site.links import unpacked_table

        return TutorPresenter(moment_of_analysis(unpacked_table(text)))
    if kind == "tutor":
        return TutorPresenter(moment_of_data(None, None, {}))
    raise InputError("This link leads nowhere on this site.")
