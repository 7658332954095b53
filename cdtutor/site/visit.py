"""The presenters of one page in a browser. js/site/python.ts is the only caller.

Only text and bytes come in, since JavaScript's null does not arrive as None.
"""

import traceback
from typing import Any

from cdtutor.errors import InputError
from cdtutor.screens.presenter import Presenter
from cdtutor.site.places import presenter_at

News = dict[str, Any]
"""For the page: `screen`, `done` and `replies`, or else a `refusal`."""


class Visit:
    def __init__(self) -> None:
        self._presenters: dict[str, Presenter[Any, Any]] = {}

    def open(self, place: str, home: str) -> str:
        """Returns the reason if there is no such place."""
        try:
            presenter = self._presenters[place] = presenter_at(place)
        except InputError as error:
            return str(error)
        presenter.home = home
        return ""

    def take(self, place: str, snapshot: str, is_restored: bool) -> bool:
        """Carry on from kept work, or only offer it. False if it cannot be read."""
        presenter = self._presenters[place]
        try:
            (presenter.restore if is_restored else presenter.offer)(snapshot)
        except InputError as error:
            presenter.news = f"Kept work could not be read, and has been set aside. {error}"
            return False
        return True

    def receive(self, place: str, message: str, attachment: bytes) -> News:
        response = self._presenters[place].receive(message, attachment)
        if response.failure:
            traceback.print_exception(response.failure)
        return {"screen": response.screen, "done": response.done, "replies": response.replies}

    def look(self, place: str) -> News:
        presenter = self._presenters[place]
        return {"screen": presenter.screen(), "done": presenter.done, "replies": []}

    def snapshot(self, place: str) -> str:
        """Empty while there is nothing to keep."""
        return self._presenters[place].snapshot() or ""

    def set_trouble(self, place: str, trouble: str) -> bool:
        """Say why work cannot be kept, or that it can. Returns whether that is news."""
        presenter = self._presenters[place]
        before, presenter.trouble = presenter.trouble, trouble
        return before != trouble

    def link(self, place: str) -> dict[str, str]:
        """The `fragment` that opens the tutor's table, or else a `refusal`."""
        from cdtutor.screens.tutor_screen import TutorPresenter
        from cdtutor.site.links import packed_table

        tutor = self._presenters[place]
        assert isinstance(tutor, TutorPresenter)
        if question := tutor.desk.question:
            return {"refusal": f"There is no link yet. {question.question or question}"}
        try:
            return {"fragment": f"table={packed_table(tutor.analysis)}"}
        except InputError as error:
            return {"refusal": str(error)}
