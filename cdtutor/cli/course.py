"""Copy the course into a folder, keeping any file that is already there, and open JupyterLab."""

import argparse
import contextlib
import json
import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from cdtutor.course.resuming import left_off
from cdtutor.errors import InputError

FIRST_NOTEBOOK = "00-start.ipynb"

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the course inside the package; a checkout holds it beside.
COURSE = next(filter(Path.is_dir, [_PACKAGE / "notebooks"]), _PACKAGE.parent / "notebooks")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("cdtutor-course"),
        metavar="FOLDER",
        help="where your copy of the course lives (default: %(default)s)",
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, help="the port for JupyterLab")
    parser.epilog = (
        "Other commands: cdtutor compare FILE; cdtutor worksheet; cdtutor grade; "
        "cdtutor site FOLDER. Each takes --help."
    )


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder.expanduser().resolve()
    if folder.is_file():
        raise InputError(
            f"{arguments.folder} is a file, not a folder for the course. To analyse it, run: "
            f"cdtutor compare {arguments.folder}"
        )
    copied, kept = copy_course(folder)
    print(f"The course is in {folder}: {copied} copied, {kept} already there and left alone.")
    if arguments.copy_only:
        return 0
    if find_spec("jupyterlab") is None:
        raise InputError(
            "JupyterLab is not installed. Get it with `pip install jupyterlab` (it is cdtutor's "
            f"`lab` extra), or open {FIRST_NOTEBOOK} in a notebook program of your own."
        )
    _open_lab(folder, arguments)
    return 0


def copy_course(folder: Path) -> tuple[int, int]:
    """How many files were copied, and how many were already there."""
    sources = [
        source
        for source in sorted(COURSE.rglob("*"))
        if source.is_file() and not any(p.startswith(".") for p in source.relative_to(COURSE).parts)
    ]
    copied = 0
    for source in sources:
        content = source.read_bytes()
        if source.suffix == ".ipynb":
            content = _without_outputs(content)
        target = folder / source.relative_to(COURSE)
        target.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileExistsError), target.open("xb") as file:
            file.write(content)
            copied += 1
    return copied, len(sources) - copied


def _without_outputs(content: bytes) -> bytes:
    """Saved answers would spoil the questions."""
    notebook = json.loads(content)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def _open_lab(folder: Path, arguments: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp

    notebook = FIRST_NOTEBOOK
    if last := left_off(folder):
        notebook = last.name
        print(f"You left off in {notebook}. {FIRST_NOTEBOOK} shows what you have done so far.")
    settings = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
        f"--LabApp.app_settings_dir={_PACKAGE / 'assets/lab'}",
        # JupyterLab would otherwise fetch news, updates and a list of extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--ServerApp.log_level=ERROR",  # Its routine messages would bury the address.
    ]
    if arguments.no_browser:
        settings.append("--no-browser")
    if arguments.port is not None:
        settings.append(f"--port={arguments.port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # As in most containers.
        settings.append("--allow-root")
    server = LabApp.initialize_server(argv=settings)  # type: ignore[no-untyped-call]
    # A browser that was installed as a snap cannot read the file by which Jupyter opens it.
    print(
        f"\nIf the course does not open by itself, paste this address into your browser:\n\n"
        f"    {server.local_url}\n\nLeave this window open while you work. Ctrl+C stops it.",
        flush=True,
    )
    server.start()
