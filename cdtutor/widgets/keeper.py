"""Brings a widget's work back when its cell is run, and stores it shortly after each change."""

import asyncio
import atexit
import contextlib
import json
import os
import re
import secrets
import time
from base64 import b64encode
from hashlib import sha256
from itertools import count
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from ipywidgets.embed import dependency_state

from cdtutor.errors import InputError
from cdtutor.typeset.html import styled
from cdtutor.widgets import stills, work_files
from cdtutor.widgets.running_cell import IS_JUPYTERLITE, RunningCell, when_the_cell_ends
from cdtutor.widgets.work_files import SavedNotebook

if TYPE_CHECKING:
    from cdtutor.widgets.base import ScreenWidget

_QUIET_SECONDS = 0.15
_MOST_PAUSES = 6
_WRITERS_REMEMBERED = 500

_KEEPERS: "WeakValueDictionary[Path, Keeper]" = WeakValueDictionary()


class Keeper:
    """The work comes back once the cell has ended, so the cell's code sees what it made."""

    def __init__(self, widget: "ScreenWidget[Any]", cell: RunningCell) -> None:
        self._widget, self._presenter, self._cell = widget, widget._presenter, cell
        self._file: Path | None = None
        self._id = secrets.token_hex(6)
        self._writers: list[str] = []
        self._on_disk: bytes | None = None
        self._stored: str | None = None
        """The snapshot that needs no writing."""
        self._changes = 0
        self._is_waiting = False
        self._writing = Lock()
        when_the_cell_ends(self._begin)

    def write_soon(self) -> None:
        self._changes += 1
        if IS_JUPYTERLITE:  # It has no threads, so a write holds up any edit that follows.
            pause = 2 * _QUIET_SECONDS
            asyncio.get_event_loop().call_later(pause, self._write_if_last, self._changes)
        elif self._file and not self._is_waiting:
            self._is_waiting = True
            Thread(target=self._write_when_quiet, daemon=True).start()

    def write(self) -> None:
        if self._file is None:
            return
        with self._writing:
            shown = self._presenter.trouble, self._presenter.news
            try:
                self._write_work(self._file)
            except (OSError, InputError) as error:
                self._presenter.trouble = _cannot_keep(error)
            if shown != (self._presenter.trouble, self._presenter.news):
                with self._widget._turn:
                    self._widget._show(self._presenter.screen())
            if self._widget._is_displayed and self._widget.comm and not IS_JUPYTERLITE:
                with contextlib.suppress(OSError, InputError):  # The work itself is safe.
                    self._write_still(self._file)

    def _begin(self) -> None:
        if self._widget.comm is None:
            return
        notebook = SavedNotebook(self._cell.notebook)
        file = self._claim(notebook)
        with self._widget._turn:
            self._presenter.home = f"{sha256(bytes(file)).hexdigest()[:16]}/{self._id}"
            try:
                self._restore(notebook, file)
                self._file = file
                if not os.access(next(filter(Path.exists, file.parents)), os.W_OK):
                    raise PermissionError
            except (OSError, InputError) as error:
                self._presenter.trouble = _cannot_keep(error)
            self._widget._refresh()

    def _claim(self, notebook: SavedNotebook) -> Path:
        """The first file that is free, or was an earlier run's of this cell."""
        cell, fingerprint = self._cell, self._presenter.fingerprint
        key = notebook.key(cell.id, cell.source)
        for number in count(1):
            file = notebook.folder / f"{key}.{number}.{fingerprint}.json"
            holder = _KEEPERS.get(file)
            if holder is None or (holder._cell.id == cell.id and holder._cell.run != cell.run):
                break
        if holder:
            holder.write()
        _KEEPERS[file] = self
        return file

    def _restore(self, notebook: SavedNotebook, file: Path) -> None:
        self._on_disk = kept = work_files.read(file)
        if kept is None and (former := notebook.under_a_former_name(file.name)):
            kept = work_files.read(former)
        if kept is not None:
            self._take(file, kept, is_restored=True)
        if (copy := notebook.copy_of(file.name)) is not None:
            self._take(file, copy, is_restored=True, unless_known=True)
        elif kept is None:
            for stray in notebook.strays(self._presenter.fingerprint):
                if stray not in _KEEPERS:
                    self._take(stray, stray.read_bytes(), is_restored=False)

    def _take(
        self, file: Path, content: bytes, is_restored: bool, unless_known: bool = False
    ) -> None:
        presenter = self._presenter
        try:
            kept = work_files.parsed_file(content)
            if unless_known and set(kept["writers"][-1:]) <= set(self._writers):
                return
            (presenter.restore if is_restored else presenter.offer)(json.dumps(kept["snapshot"]))
            self._writers = list(dict.fromkeys([*self._writers, *kept["writers"]]))
        except InputError as error:
            aside = work_files.set_aside(file, content).relative_to(self._cell.notebook.parent)
            presenter.news = f"Kept work could not be read, and is now in {aside}. {error}"

    def _write_if_last(self, change: int) -> None:
        if change == self._changes:
            self.write()

    def _write_when_quiet(self) -> None:
        with stills.pending():
            for _ in range(_MOST_PAUSES):
                changes = self._changes
                time.sleep(_QUIET_SECONDS)
                if changes == self._changes:
                    break
            self._is_waiting = False
            self.write()

    def _write_work(self, file: Path) -> None:
        with self._widget._turn:
            snapshot = self._presenter.snapshot()
        if snapshot is None or snapshot == self._stored:
            return
        if (found := work_files.read(file)) not in (None, self._on_disk):
            with self._widget._turn:  # Another kernel, or another run's widget, has written.
                self._take(file, found, is_restored=False)
                snapshot = self._presenter.snapshot()
                self._widget._show(self._presenter.screen())
        content = self._content(snapshot)
        work_files.write(file, content)
        self._on_disk, self._stored, self._presenter.trouble = content, snapshot, ""

    def _content(self, snapshot: str | None) -> bytes:
        writers = json.dumps([*self._writers[-_WRITERS_REMEMBERED:], self._id])
        return f'{{"version":1,"writers":{writers},"snapshot":{snapshot}}}'.encode()

    def _write_still(self, file: Path) -> None:
        widget = self._widget
        with widget._turn:
            state = dependency_state(widget, drop_defaults=False)
            data = {
                "text/html": styled(_with_images(self._presenter.picture())),
                "text/plain": repr(widget),
            }
            snapshot = self._presenter.snapshot() if self._presenter.trouble else self._stored
        state[widget.model_id]["state"]["_is_saved"] = True
        files = {file.name: json.loads(self._content(snapshot))} if snapshot else {}
        stills.write(widget.model_id, {"data": data, "files": files, "state": state})


def _with_images(html: str) -> str:
    """A notebook that is not trusted shows an image, but only the loose words of an <svg>."""

    def image(svg: re.Match[str]) -> str:
        source = f"data:image/svg+xml;base64,{b64encode(svg[0].encode()).decode()}"
        return f'<img alt="Critical-difference diagram" src="{source}">'

    return re.sub("<svg .*?</svg>", image, html, flags=re.DOTALL)


def _cannot_keep(error: Exception) -> str:
    cause = error.__cause__ or error
    if isinstance(cause, PermissionError):
        return "Work cannot be kept, since this folder is read-only."
    reason = f"{cause.strerror}." if isinstance(cause, OSError) else cause
    return f"Work cannot be kept. {reason}"


@atexit.register
def _write_all() -> None:
    for keeper in list(_KEEPERS.values()):
        if keeper._is_waiting or keeper._writing.locked():
            keeper.write()
