"""A pack is a zip file that is unpacked into the browser's site-packages."""

import io
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

Files = Mapping[str, bytes]

_PACKAGE = Path(__file__).parents[1]

_SCIPY = '''"""Not scipy, which has no wheel for a browser: only what cdtutor needs of it."""
import sys
from cdtutor.site import special

sys.modules["scipy.special"] = special

def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)
    raise ModuleNotFoundError(f"scipy.{name} does not run in a browser.", name=f"scipy.{name}")
'''


class Pack(NamedTuple):
    name: str
    version: str
    content: bytes

    @property
    def file(self) -> str:
        return stamped(f"{self.name}.zip", self.content)

    @property
    def modules(self) -> list[str]:
        tops = {name.split("/")[0].removesuffix(".py") for name in self._zip.namelist()}
        return sorted(filter(str.isidentifier, tops))

    @property
    def _zip(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(self.content))


def stamped(name: str, content: bytes) -> str:
    """A file name that changes with the content, so that no cache can serve an old one."""
    stem, _, suffix = name.rpartition(".")
    return f"{stem}-{sha256(content).hexdigest()[:10]}.{suffix}"


def zipped(files: Files) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def own_files() -> dict[str, bytes]:
    """cdtutor as it is installed here, and the stand-in for scipy."""
    package = files_in(_PACKAGE).items()
    files = {f"cdtutor/{name}": part for name, part in package if not name.startswith("notebooks/")}
    return files | {"scipy/__init__.py": _SCIPY.encode()}
