"""Which lessons and exercises are done, by the work that their widgets have kept."""

import contextlib
import json
import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cdtutor.course.lessons import LESSONS
from cdtutor.errors import InputError, shown
from cdtutor.export.files import checked_path
from cdtutor.typeset.blocks import Block, Paragraph, Tabular
from cdtutor.typeset.shown import Shown
from cdtutor.widgets.work_files import SavedNotebook, parsed_file

Stage = Literal["done", "begun", "not begun"]

_TASK = re.compile(r"""^[^#\n]*\b(?:Lesson\(\s*["']([\w-]+)|Practice\()""", re.MULTILINE)


class ProgressItem(NamedTuple):
    notebook: str
    title: str
    stage: Stage


class Progress(Shown, tuple[ProgressItem, ...]):
    def blocks(self) -> list[Block]:
        if not self:
            return [Paragraph("No notebook in this folder has a lesson or an exercise.")]
        done = sum(task.stage == "done" for task in self)
        rows = [[name, title, "✓ " * (stage == "done") + stage] for name, title, stage in self]
        header = ["Notebook", "Lesson or exercise", "So far"]
        return [Tabular(f"{done} of {len(self)} done.", header, rows)]


def progress(folder: str | PathLike[str] = ".") -> Progress:
    """The lessons and exercises in a folder's notebooks, and how far each has got.

    A lesson is done once its answer has been seen, and an exercise once every step is correct.
    """
    if not (path := checked_path(folder)).is_dir():
        raise InputError(f"There is no folder {shown(str(folder), 200)}.")
    return Progress(task for notebook in sorted(path.glob("*.ipynb")) for task in _tasks(notebook))


def _tasks(path: Path) -> Iterator[ProgressItem]:
    notebook, exercises = SavedNotebook(path), 0
    for cell in notebook.cells:
        if cell["cell_type"] == "code" and (made := _TASK.search("".join(cell["source"]))):
            exercises += not made[1]
            title = LESSONS[made[1]].title if made[1] in LESSONS else made[1]
            yield ProgressItem(path.stem, title or f"Exercise {exercises}", _stage(notebook, cell))


def _stage(notebook: SavedNotebook, cell: dict[str, Any]) -> Stage:
    contents = [json.dumps(copy).encode() for copy in notebook.carried(cell).values()]
    contents += map(Path.read_bytes, notebook.folder.glob(f"{notebook.key_of(cell)}.*.json"))
    finished = []
    for content in contents:
        with contextlib.suppress(InputError):  # Its widget reports a damaged file.
            finished.append(parsed_file(content)["snapshot"].get("was_finished"))
    return "done" if any(finished) else "begun" if finished else "not begun"
