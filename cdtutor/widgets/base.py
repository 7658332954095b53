"""What every widget shares: the channel to the browser, and a form for pages without a kernel."""

import json
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from cdtutor.screens.presenter import Presenter
from cdtutor.typeset.html import styled
from cdtutor.widgets.keeper import Keeper
from cdtutor.widgets.patches import Patcher
from cdtutor.widgets.running_cell import running_cell

Logic = TypeVar("Logic", bound=Presenter[Any, Any])


@cache
def _static(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")


class ScreenWidget(anywidget.AnyWidget, Generic[Logic]):
    """Actions travel as messages, because a host merges fast trait updates and would lose some."""

    _bundle: str
    """The name of the script and the style sheet in static/."""

    # Traits of our own: given paths, anywidget would watch the files and never free a widget.
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    # One string, since ipywidgets would walk every item of a nested value on each update.
    _screen = traitlets.Unicode("null").tag(sync=True)
    _patch = traitlets.Unicode().tag(sync=True)
    """How a long screen differs from `_screen`."""
    _done: "traitlets.Dict[str, int]" = traitlets.Dict().tag(sync=True)
    _is_saved = traitlets.Bool(False).tag(sync=True)
    """True only in the state that a saved notebook holds."""

    def __init__(self, presenter: Logic) -> None:
        self._presenter = presenter
        # JupyterLab can deliver an action on a thread of its own while a cell is running.
        self._turn = RLock()
        self._keeper: Keeper | None = None
        self._is_displayed = False
        script, styles = (_static(self._bundle + suffix) for suffix in (".js", ".css"))
        self._patcher = Patcher()
        self._patcher.patch(presenter.screen())
        super().__init__(_esm=script, _css=styles, _screen=self._patcher.base)
        self.on_msg(self._receive)
        if cell := running_cell():
            self._keeper = Keeper(self, cell)

    def _refresh(self) -> None:
        """After a change that no view asked for."""
        with self.hold_sync():
            self._show(self._presenter.screen())
            self._done = self._presenter.done
        self._publish()
        self._keep_soon()

    def _show(self, screen: str) -> None:
        with self.hold_sync():
            self._patch = self._patcher.patch(screen)
            self._screen = self._patcher.base

    def _keep_soon(self) -> None:
        if self._keeper:
            self._keeper.write_soon()

    def _publish(self) -> None:
        """Bring any public traits up to date."""

    def _receive(self, _widget: object, message: object, buffers: list[Any]) -> None:
        with self._turn, self.hold_sync():
            response = self._presenter.receive(json.dumps(message), b"".join(buffers or ()))
            for reply, attachment in response.replies:
                self.send(json.loads(reply), None if attachment is None else [attachment])
            self._done = response.done
            if response.screen:
                self._show(response.screen)
                self._keep_soon()
                self._publish()
        if response.failure:
            raise response.failure

    def __repr__(self) -> str:
        return repr(self._presenter)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle is not None:
            bundle[0]["text/html"] = styled(self._presenter.picture())
        self._is_displayed = True
        self._keep_soon()
        return bundle

    def close(self) -> None:
        """Close the widget, and the layout widget that ipywidgets would keep alive for ever."""
        if self.comm is not None:
            self.layout.close()
        super().close()
