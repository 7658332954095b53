"""Putting a finished site in its folder, so that a failure leaves what was there."""

import contextlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cdtutor.errors import InputError, listed

RECORD = "cdtutor-site.json"
"""Lists what the last build put in the folder. Nothing else there is ever touched."""


@contextlib.contextmanager
def draft_of(folder: Path) -> Iterator[Path]:
    """An empty folder, whose content replaces the site's if the block ends well."""
    made = _made_earlier(folder)
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    # Inside the folder, which may be the only place on its disk that can be written to.
    scratch = Path(tempfile.mkdtemp(prefix=".cdtutor-draft-", dir=folder))
    try:
        (draft := scratch / "new").mkdir()
        yield draft
        names = sorted(path.name for path in draft.iterdir())
        (draft / RECORD).write_text(json.dumps({"version": 1, "made": names}), encoding="utf-8")
        if others := [name for name in names if (folder / name).exists() and name not in made]:
            raise InputError(f"The site would replace your {listed(others)} in {folder}.")
        (old := scratch / "old").mkdir()
        leaving = [(folder / name, old / name) for name in made if (folder / name).exists()]
        _move_all([*leaving, *((draft / name, folder / name) for name in (RECORD, *names))])
    finally:
        shutil.rmtree(scratch)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def _made_earlier(folder: Path) -> list[str]:
    """Hidden files, such as a repository's, do not make a folder someone else's."""
    if not folder.exists():
        return []
    if not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder for the site.")
    present = [path.name for path in folder.iterdir()]
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        made = json.loads((folder / RECORD).read_bytes())["made"]
        return [name for name in present if name in made or name == RECORD]
    if any(not name.startswith(".") for name in present):
        raise InputError(
            f"{folder} has files in it, and is not a site that cdtutor made. Nothing was changed. "
            "Name a new or an empty folder."
        )
    return []


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    with contextlib.ExitStack() as undoing:
        for source, target in moves:
            source.rename(target)
            undoing.callback(target.rename, source)
        undoing.pop_all()
