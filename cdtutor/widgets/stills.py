"""A Jupyter server extension that puts each widget, as it stands, into the notebook being saved.

A kernel cannot change an output without drawing its widget anew, so it leaves a still of each
widget in Jupyter's runtime folder, and the server copies it in. The notebook then holds a picture
for any reader, the widget's state for JupyterLab, and the work for another computer.
"""

import contextlib
import json
import re
import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict

from jupyter_core.paths import jupyter_runtime_dir

METADATA_KEY = "cdtutor"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"

_MOST_STILLS = 300
_PATIENCE_SECONDS = 2


class Still(TypedDict):
    """An output's data by MIME type, its kept file by name, and its models' state by id."""

    data: dict[str, str]
    files: dict[str, Any]
    state: dict[str, Any]


def write(model_id: str, still: Still) -> None:
    from cdtutor.export.files import write_file  # The server starts without importing numpy.

    file = _folder() / f"{model_id}.json"
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in sorted(file.parent.glob("*.*"), key=_age)[_MOST_STILLS:]:
            old.unlink(missing_ok=True)
    write_file(file, json.dumps(still).encode())


@contextlib.contextmanager
def pending() -> Iterator[None]:
    """Have a save wait, so that it includes the last keystroke."""
    flag = _folder() / f"{secrets.token_hex(6)}.pending"
    with contextlib.suppress(OSError):
        flag.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        flag.touch()
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            flag.unlink()


def before_saving(model: dict[str, Any], **_: object) -> None:
    if model.get("type") != "notebook" or not isinstance(notebook := model.get("content"), dict):
        return
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    shown = [
        (out["data"][WIDGET_VIEW]["model_id"], out)
        for out in outputs
        if WIDGET_VIEW in out.get("data", {})
    ]
    if shown:
        flags = list(_folder().glob("*.pending"))
        while any(_age(flag) < _PATIENCE_SECONDS for flag in flags):
            time.sleep(0.01)
    held = notebook["metadata"].get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    states = _without_unused(held, json.dumps([out["data"][WIDGET_VIEW] for _, out in shown]))
    for model_id, output in shown:
        if still := _read(model_id):
            output["data"] |= still["data"]
            output.setdefault("metadata", {})[METADATA_KEY] = still["files"]
            states |= still["state"]
    if states != held:
        widgets = notebook["metadata"].setdefault("widgets", {})
        widgets[WIDGET_STATE] = {"version_major": 2, "version_minor": 0, "state": states}


def _without_unused(states: dict[str, Any], views: str) -> dict[str, Any]:
    """Less the widgets that were put in before, and whose cells have since been run again."""
    unused = set()
    for model_id, model in states.items():
        if model["state"].get("_is_saved") and model_id not in views:
            unused |= {model_id, model["state"]["layout"].removeprefix("IPY_MODEL_")}
    return {model_id: model for model_id, model in states.items() if model_id not in unused}


def _read(model_id: str) -> Still | None:
    file = _folder() / f"{model_id}.json"
    is_ours = re.fullmatch("[0-9a-f]{32}", model_id) and file.exists()
    return json.loads(file.read_bytes()) if is_ours else None


def _folder() -> Path:
    return Path(jupyter_runtime_dir()) / "cdtutor"


def _age(file: Path) -> float:
    try:
        return abs(time.time() - file.stat().st_mtime)
    except FileNotFoundError:
        return float("inf")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
