"""The files in folders and zips, one at a time. Nothing is unpacked to disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from cdtutor.errors import InputError, shown
from cdtutor.export.stored import MOST_BYTES

MOST_UNPACKED = 2_000_000_000
MOST_MEMBERS = 20_000

_MOST_SWELLING = 100
"""How many times its own size a zip may unpack to, once that passes one file's limit."""
_DEEPEST = 3
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)


class Found(NamedTuple):
    """`fault` says why there is no content."""

    name: str
    content: bytes = b""
    fault: str = ""


@dataclass
class _Allowance:
    """What a zip may still unpack to, with all the zips inside it."""

    size: int
    members: int = MOST_MEMBERS


def files_in(paths: Iterable[Path], left_out: Collection[Path]) -> Iterator[Found]:
    """In order of name. `left_out` are resolved paths that a folder may hold besides."""
    for path in paths:
        if not path.is_dir():
            yield from _on_disk(path, path.name)
            continue
        for file in sorted(path.rglob("*")):
            name, real = file.relative_to(path).as_posix(), file.resolve()
            if _is_litter(name) or any(map(real.is_relative_to, left_out)):
                continue
            if file.is_symlink() or not (file.is_file() or file.is_dir()):
                yield Found(name, fault="It is a link or a device, which is not followed.")
            elif file.is_file():
                yield from _on_disk(file, name)


def _is_litter(name: str) -> bool:
    """What Jupyter, macOS, Windows and Excel leave about."""
    return bool(re.search(r"(^|/)(\.[^/]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)", name))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _on_disk(file: Path, name: str) -> Iterator[Found]:
    try:
        with file.open("rb") as stream:
            if _is_zip(name):
                swollen = min(_MOST_SWELLING * file.stat().st_size, MOST_UNPACKED)
                yield from _in_zip(stream, name, _Allowance(max(swollen, MOST_BYTES)), 1)
            elif len(content := stream.read(MOST_BYTES + 1)) > MOST_BYTES:
                yield Found(name, fault=f"It is larger than the limit, {MOST_BYTES // 10**6} MB.")
            else:
                yield Found(name, content)
    except OSError as error:
        yield Found(name, fault=f"It cannot be read: {error.strerror}.")


def _in_zip(stream: IO[bytes], name: str, allowance: _Allowance, depth: int) -> Iterator[Found]:
    try:
        archive = zipfile.ZipFile(stream)
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        _vet(members, allowance, depth)
    except InputError as error:
        yield Found(name, fault=f"This zip is refused, and nothing in it was read. {error}")
        return
    except _ZIP_FAULTS:
        yield Found(name, fault="This zip is damaged.")
        return
    for member in members:
        if member.filename.endswith("/") or _is_litter(member.filename):
            continue
        inner = f"{name}/{member.filename}"
        try:
            with archive.open(member) as part:
                content = part.read(member.file_size + 1)  # Bounded, should the size be untrue.
        except _ZIP_FAULTS:
            yield Found(inner, fault="It is damaged in the zip, or has a password.")
            continue
        if _is_zip(inner):
            yield from _in_zip(io.BytesIO(content), inner, allowance, depth + 1)
        else:
            yield Found(inner, content)


def _vet(members: list[zipfile.ZipInfo], allowance: _Allowance, depth: int) -> None:
    size = sum(member.file_size for member in members)
    for member in members:
        name = shown(member.filename)
        if re.search(r"^([/\\]|[A-Za-z]:[/\\])|(^|[/\\])\.\.([/\\]|$)", member.filename):
            raise InputError(f"{name} climbs out of its folder.")
        if member.file_size > MOST_BYTES:
            raise InputError(f"{name} unpacks to more than the limit, {MOST_BYTES // 10**6} MB.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is packed by an unusual method, whose size has no bound.")
    if size > allowance.size:
        raise InputError(f"It unpacks to {size / 1e6:,.0f} MB, past the limit for its size.")
    if len(members) > allowance.members:
        raise InputError(f"It holds more than the limit, {MOST_MEMBERS:,} files.")
    if depth > _DEEPEST:
        raise InputError(f"It lies inside {_DEEPEST} other zips.")
    allowance.size -= size
    allowance.members -= len(members)
