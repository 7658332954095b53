"""Kept work on disk: .cdtutor/NOTEBOOK/CELL.NUMBER.FINGERPRINT.json, beside the notebook.

NUMBER tells apart the widgets of one cell that start alike.
"""

import json
import re
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, TypedDict

from cdtutor.course.resuming import KEPT_FOLDER, saved_cells
from cdtutor.errors import InputError
from cdtutor.export.files import write_file
from cdtutor.screens.json_types import conformed
from cdtutor.widgets.stills import METADATA_KEY


class KeptFile(TypedDict):
    """`writers` are the widgets that the work has passed through, the latest last. They show
    whether the copy in a notebook is an old one of this file's, or came from elsewhere."""

    version: int
    writers: list[str]
    snapshot: dict[str, Any]


class SavedNotebook:
    """A notebook as it is on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder = path.parent / KEPT_FOLDER / path.name

    @cached_property
    def cells(self) -> list[dict[str, Any]]:
        return saved_cells(self.path)

    def key(self, cell_id: str, source: str) -> str:
        """Older notebooks, and those that are not .ipynb, get new ids each time they are opened."""
        has_ids = self.path.suffix == ".ipynb" and all("id" in cell for cell in self.cells)
        if has_ids and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", cell_id):
            return cell_id
        return sha256((cell_id if has_ids else source).encode(errors="replace")).hexdigest()[:16]

    def key_of(self, cell: dict[str, Any]) -> str:
        return self.key(cell.get("id", ""), "".join(cell["source"]))

    def carried(self, cell: dict[str, Any]) -> dict[str, Any]:
        """The kept files that a cell's outputs hold a copy of, by name."""
        held = (out.get("metadata", {}).get(METADATA_KEY, {}) for out in cell.get("outputs", []))
        return {name: content for files in held for name, content in files.items()}

    def copy_of(self, name: str) -> bytes | None:
        copies = (self.carried(cell).get(name) for cell in self.cells)
        return next((json.dumps(copy).encode() for copy in copies if copy), None)

    def has_cell_of(self, file: Path) -> bool:
        return file.name.partition(".")[0] in map(self.key_of, self.cells)

    def under_a_former_name(self, name: str) -> Path | None:
        """The same cell's file, from before the notebook was renamed."""
        files = self.folder.parent.glob(f"*/{name}")
        left = (
            f for f in files if not SavedNotebook(self.path.with_name(f.parent.name)).has_cell_of(f)
        )
        return max(left, key=lambda file: file.stat().st_mtime, default=None)

    def strays(self, fingerprint: str) -> list[Path]:
        """Work that started alike, in cells that were deleted or never saved. Oldest first."""
        files = [f for f in self.folder.glob(f"*.{fingerprint}.json") if not self.has_cell_of(f)]
        return sorted(files, key=lambda file: file.stat().st_mtime)


def read(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def parsed_file(content: bytes) -> KeptFile:
    try:
        kept: KeptFile = conformed(json.loads(content), KeptFile, "The file")
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is damaged: {error}") from None
    return kept


def write(file: Path, content: bytes) -> None:
    if not file.parent.is_dir():
        file.parent.parent.mkdir(mode=0o700, exist_ok=True)
        file.parent.mkdir(exist_ok=True)
        write_file(file.parent.parent / ".gitignore", b"*\n")
    write_file(file, content)


def set_aside(file: Path, content: bytes) -> Path:
    """Put what cannot be read where nothing will overwrite it."""
    aside = file.with_name(f"{file.name}.{sha256(content).hexdigest()[:8]}.damaged")
    write(aside, content)
    if read(file) == content:
        file.unlink()
    return aside
