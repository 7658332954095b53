"""What the commands that fill a folder share: --out, --force and a progress bar."""

import argparse
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from cdtutor.errors import InputError, listed, shown

Item = TypeVar("Item")


def add_output(parser: argparse.ArgumentParser, default: str) -> None:
    add = parser.add_argument
    add("--out", default=default, metavar="FOLDER", help="where to write (default: %(default)s)")
    add("--force", action="store_true", help="replace files that exist")


def refuse_to_replace(outputs: Sequence[Path], force: bool, inputs: Iterable[Path]) -> None:
    """Not even --force replaces a file that the command reads."""
    present = [path for path in outputs if os.path.lexists(path)]
    for source in inputs:
        if source.resolve() in (path.resolve() for path in present):
            raise InputError(
                f"{shown(str(source), 200)} is an input, which is never overwritten. Choose "
                "another folder with --out."
            )
    if present and not force:
        raise InputError(
            f"Nothing was written, because it would replace {listed(map(str, present))}. "
            "Choose another folder with --out, or add --force."
        )


def progress(items: Iterable[Item], doing: str, unit: str) -> Iterable[Item]:
    """The bar shows only in a terminal."""
    return tqdm(items, desc=doing, unit=f" {unit}s", disable=None, leave=False)
