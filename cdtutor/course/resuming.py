"""Where a learner left off."""

import json
from pathlib import Path
from typing import Any

KEPT_FOLDER = ".cdtutor"
"""Beside the notebooks. It has a folder for each, with its widgets' work."""


def saved_cells(notebook: Path) -> list[dict[str, Any]]:
    """None at all, if the file cannot be read as a notebook."""
    try:
        return list(json.loads(notebook.read_bytes())["cells"])
    except (OSError, ValueError, LookupError, TypeError):
        return []


def left_off(folder: Path) -> Path | None:
    """The notebook that was last worked in: in a widget, or by running cells and saving."""
    times = []
    for notebook in folder.glob("*.ipynb"):
        traces = list((folder / KEPT_FOLDER / notebook.name).glob("*.json"))
        if any(cell.get("execution_count") for cell in saved_cells(notebook)):
            traces.append(notebook)
        times += [(trace.stat().st_mtime, notebook) for trace in traces]
    return max(times)[1] if times else None
