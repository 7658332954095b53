"""Write a static site that runs the tutor and the course in a browser, with nothing installed."""

import argparse
import tempfile
from importlib.util import find_spec
from pathlib import Path

from cdtutor.cli.course import copy_course
from cdtutor.errors import InputError
from cdtutor.export.files import checked_path
from cdtutor.site.building import build_site
from cdtutor.site.supplies import Supplies, download_commands

_EXTRA = ("jupyterlite_core", "jupyter_server", "platformdirs")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument(
        "folder",
        nargs="?",
        type=checked_path,
        metavar="FOLDER",
        help="a new or an empty folder, or an earlier site to replace",
    )
    task.add_argument(
        "--list-packages",
        action="store_true",
        help="print the commands that fill a folder for --packages",
    )
    parser.add_argument(
        "--packages",
        type=checked_path,
        metavar="FOLDER",
        help="take Pyodide and the wheels from here, and use no network",
    )
    parser.add_argument(
        "--cache",
        type=checked_path,
        metavar="FOLDER",
        help="where they are kept for the next build (default: your own cache folder)",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.list_packages:
        print(*download_commands(), sep="\n")
        return 0
    if not all(map(find_spec, _EXTRA)):
        raise InputError(
            'This needs cdtutor\'s `site` extra. In the clone, run: pip install ".[site]"'
        )
    from platformdirs import user_cache_path

    supplies = Supplies(arguments.cache or user_cache_path("cdtutor"), arguments.packages, print)
    folder: Path = arguments.folder.resolve()
    with tempfile.TemporaryDirectory() as course:
        copy_course(Path(course))
        build_site(folder, Path(course), supplies)
    print(f"The site is in {folder}. Put that folder on any web server, or try it here with:")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    return 0
