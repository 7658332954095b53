"""The notebook cell that a person is running, if that is what made a widget."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython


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
    notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
    if not cell or not notebook.is_absolute() or not notebook.suffix:  # A console has no file.
        return None
    return RunningCell(notebook, cell, request["content"].get("code", ""), request["msg_id"])


def when_the_cell_ends(call: Callable[[], None]) -> None:
    events = _shell().events

    def once(_result: object) -> None:
        events.unregister("post_run_cell", once)
        call()

    events.register("post_run_cell", once)


def _shell() -> Any:
    return get_ipython()
