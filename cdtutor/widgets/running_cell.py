"""The notebook cell that a person is running, if that is what made a widget."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython

from cdtutor.course.resuming import saved_cells

IS_JUPYTERLITE = sys.platform == "emscripten"


class RunningCell(NamedTuple):
    notebook: Path
    id: str
    source: str
    run: str
    """Tells one run of the cell from the next."""


def running_cell() -> RunningCell | None:
    """None in a script, and under nbconvert, nbval or Voilà, whose requests name no cell."""
    kernel = getattr(_shell(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") else {}  # type: ignore[union-attr]
    cell = request.get("metadata", {}).get("cellId")
    notebook = _holder_of(cell) if IS_JUPYTERLITE else Path(os.environ.get("JPY_SESSION_NAME", ""))
    if not cell or not notebook.is_absolute() or not notebook.suffix:  # A console has no file.
        return None
    run = request["header"]["msg_id"]
    return RunningCell(notebook, cell, request["content"].get("code", ""), run)


def _holder_of(cell_id: str | None) -> Path:
    """JupyterLite does not tell its kernel which notebook it serves."""
    folder = Path.cwd()
    if not cell_id or not folder.is_relative_to("/drive"):  # Its other folders do not last.
        return Path()
    notebooks = sorted(folder.glob("*.ipynb"), key=lambda path: len(path.name))  # Copies last.
    holders = (n for n in notebooks if any(cell.get("id") == cell_id for cell in saved_cells(n)))
    return next(holders, folder / "unsaved.ipynb")


def when_the_cell_ends(call: Callable[[], None]) -> None:
    events = _shell().events

    def once(_result: object) -> None:
        events.unregister("post_run_cell", once)
        call()

    events.register("post_run_cell", once)


def _shell() -> Any:
    return get_ipython()
