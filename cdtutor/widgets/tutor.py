"""The tutor: edit ranks and α, and every step follows."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import traitlets

from cdtutor.api.comparison import Comparison
from cdtutor.errors import probability
from cdtutor.screens.desk.loading import LinkedRows, grid_with_rows, moment_of_data
from cdtutor.screens.tutor_screen import TutorPresenter
from cdtutor.widgets.base import ScreenWidget


class Tutor(ScreenWidget[TutorPresenter]):
    """An editable table with its analysis, step by step. It takes what `compare` takes.

    `alpha` and `rows` are traits: assign, observe or link them.

    In `rows`, an empty cell is None and an unreadable one is its text. A bad value from Python
    raises an InputError and changes nothing.
    """

    _bundle = "tutor"

    alpha = traitlets.Any()
    rows = traitlets.Any()

    def __init__(self, data: Any = None, names: Iterable[object] | None = None, **options: Any):
        super().__init__(TutorPresenter(moment_of_data(data, names, options)))
        self._publish()

    @property
    def comparison(self) -> Comparison:
        """The analysis of the grid as it stands. Raises an InputError while that is invalid."""
        return Comparison(self._presenter.analysis)

    def load(self, data: Any, names: Iterable[object] | None = None, **options: Any) -> None:
        """Replace the names and values at once. α stays unless it is given; undo goes back."""
        with self._turn:
            before = self._presenter.desk.moment.options
            self._presenter.assign(moment_of_data(data, names, options, before))
            self._refresh()

    @traitlets.validate("alpha")
    def _check_alpha(self, proposal: Any) -> float:
        return probability("alpha", proposal["value"])

    @traitlets.validate("rows")
    def _check_rows(self, proposal: Any) -> LinkedRows:
        rows, grid = proposal["value"], self._presenter.desk.moment.grid
        if isinstance(rows, LinkedRows) and rows.grid is grid:
            return rows
        return LinkedRows.of(grid_with_rows(grid, rows))

    @traitlets.observe("alpha", "rows")
    def _take_from_python(self, change: Any) -> None:
        with self._turn:
            moment, new = self._presenter.desk.moment, change["new"]
            if change["name"] == "alpha" and new != moment.options.alpha:
                options = replace(moment.options, alpha=new)
                self._presenter.desk.change(replace(moment, options=options, alpha_draft=None))
            elif change["name"] == "rows" and new.grid is not moment.grid:
                self._presenter.assign(moment.with_assigned(new.grid))
            else:
                return
            self._refresh()

    def _publish(self) -> None:
        self.alpha = self._presenter.desk.moment.options.alpha
        self.rows = LinkedRows.of(self._presenter.desk.moment.grid)
