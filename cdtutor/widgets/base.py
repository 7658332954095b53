"""What every widget shares: the channel to the browser, and a form for pages without a kernel."""

import json
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any

import anywidget
import traitlets

from cdtutor.errors import InputError
from cdtutor.screens.contract import Action, Screen
from cdtutor.typeset.html import styled

_VIEWS_REMEMBERED = 32


@cache
def _static(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")


class ScreenWidget(anywidget.AnyWidget):
    """A subclass gives `_bundle`, `_act`, `_draw`, `_static_html` and a stable `__repr__`.

    Actions travel as messages, because a host merges fast trait updates and would lose some.
    Each view numbers its actions, and `_done` tells it how far the kernel has got.
    """

    _bundle: str
    """The name of the script and the style sheet in static/."""

    # Traits of our own: given paths, anywidget would watch the files and never free a widget.
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    # One string, since ipywidgets would walk every item of a nested value on each update.
    _screen = traitlets.Unicode("null").tag(sync=True)
    _done: "traitlets.Dict[str, int]" = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        # JupyterLab can deliver an action on a thread of its own while a cell is running.
        self._turn = RLock()
        self._asking_view: str | None = None
        script, styles = (_static(self._bundle + suffix) for suffix in (".js", ".css"))
        super().__init__(_esm=script, _css=styles, _screen=self._screen_json())
        self.on_msg(self._receive)

    def _act(self, action: Action) -> None:
        """Carry out one action. An InputError is shown to the learner, and changes nothing."""
        raise NotImplementedError

    def _draw(self) -> Screen:
        """All that the browser shows. Exported pages embed it, so it holds no hidden answer."""
        raise NotImplementedError

    def _static_html(self) -> str:
        """What a page without widgets, such as GitHub's, shows instead."""
        raise NotImplementedError

    def _refresh(self) -> None:
        self._screen = self._screen_json()

    def _reply(self, kind: str, content: bytes | None = None, **fields: object) -> None:
        """Tell the view whose action is in hand something that is not part of the screen."""
        message = {"view": self._asking_view, "kind": kind, **fields}
        self.send(message, None if content is None else [content])

    def _tell(self, text: str) -> None:
        if text:
            self._reply("notice", text=text)

    def _download(self, filename: str, content: bytes) -> None:
        self._reply("download", content, filename=filename)

    def _screen_json(self) -> str:
        return json.dumps(self._draw(), ensure_ascii=False, allow_nan=False, separators=(",", ":"))

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[Any]) -> None:
        view, action = message["view"], message["action"]
        if buffers:
            action["content"] = bytes(buffers[0])
        with self._turn, self.hold_sync():
            self._asking_view = view
            try:
                if action["type"] != "ping":
                    self._try(action)
            finally:
                others = [item for item in self._done.items() if item[0] != view]
                self._done = dict([*others[-_VIEWS_REMEMBERED:], (view, message["number"])])

    def _try(self, action: Action) -> None:
        try:
            self._act(action)
        except InputError as error:
            self._tell(error.question or str(error))
        except Exception as error:
            self._tell(f"Python raised {type(error).__name__}: {error}")
            raise
        finally:
            self._refresh()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle is not None:
            bundle[0]["text/html"] = styled(self._static_html())
        return bundle

    def close(self) -> None:
        """Close the widget, and the layout widget that ipywidgets would keep alive for ever."""
        if self.comm is not None:
            self.layout.close()
        super().close()
