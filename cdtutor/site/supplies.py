"""Pyodide and the wheels: from the cache, from a folder, or through npm and uv or pip."""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from importlib.util import find_spec
from pathlib import Path

from cdtutor.errors import InputError, argument, listed
from cdtutor.export.files import write_file
from cdtutor.site.packs import Files, files_in, stamped, unzipped, zipped
from cdtutor.site.pins import PINS, PYODIDE, PYTHON, WASM, Pin

TARBALL = f"pyodide-{PYODIDE}.tgz"
RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_LINUX = "manylinux_2_28_x86_64"
_NEVER_NEEDED = ("*/tests/*", "*.map", "bin/*", "etc/*", "*nbextension*", "*.dist-info/RECORD")


class Supplies:
    """Each is cached as a zip file of the parts that a site needs."""

    def __init__(self, cache: Path, folder: Path | None, say: Callable[[str], None]) -> None:
        if folder and not folder.is_dir():
            raise InputError(f"{argument('packages', str(folder))} is not a folder.")
        self._cache, self._folder, self._say = cache, folder, say
        cache.mkdir(parents=True, exist_ok=True)

    def runtime(self) -> Files:
        cached = self._cache / f"pyodide-{PYODIDE}.zip"
        if not cached.exists():
            with tempfile.TemporaryDirectory() as scratch:
                tarball = (self._folder or self._npm_pack(Path(scratch))) / TARBALL
                write_file(cached, zipped(_runtime_in(tarball)))
        return _read(cached)

    def packages(self) -> dict[Pin, Files]:
        if missing := [pin for pin in PINS if not self._cached(pin).exists()]:
            if self._folder:
                found = _in_wheels(self._folder, missing)
            else:
                self._say(f"Fetching {len(missing)} Python packages for the browser.")
                found = _installed(missing)
            for pin, files in found.items():
                write_file(self._cached(pin), zipped(_needed(pin, files)))
        return {pin: _read(self._cached(pin)) for pin in PINS}

    def _cached(self, pin: Pin) -> Path:
        recipe = repr((pin, WASM, _NEVER_NEEDED)).encode()
        return self._cache / stamped(f"{pin.name}-{pin.version}.zip", recipe)

    def _npm_pack(self, scratch: Path) -> Path:
        if not (npm := shutil.which("npm")):
            raise _lacking("npm, which comes with Node.js, is needed to fetch Pyodide.")
        self._say(f"Fetching Pyodide {PYODIDE}.")
        command = [npm, "pack", f"pyodide@{PYODIDE}", "--loglevel=error", "--fetch-retries=0"]
        _run("npm", [*command, "--pack-destination", str(scratch)])
        return scratch


def download_commands() -> list[str]:
    """What fills a folder for a machine that has no network."""
    download = f"pip download --no-deps --only-binary :all: --python-version {PYTHON} --platform"
    wheels = [" ".join([download, on, *map(str, pins)]) for on, pins in _by_platform(PINS)]
    return [f"npm pack pyodide@{PYODIDE}", *wheels]


def _read(cached: Path) -> Files:
    try:
        return unzipped(cached.read_bytes())
    except zipfile.BadZipFile:
        raise InputError(f"{cached} is damaged. Delete it, and it will be fetched again.") from None


def _runtime_in(tarball: Path) -> Files:
    try:
        with tarfile.open(tarball) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in RUNTIME_FILES}
            return {name: member.read() for name, member in members.items() if member}
    except (OSError, EOFError, KeyError, tarfile.TarError):
        raise _lacking(f"{tarball} is missing or damaged.") from None


def _by_platform(pins: Sequence[Pin]) -> list[tuple[str, list[Pin]]]:
    groups = {on: [p for p in pins if p.is_for_wasm == (on == WASM)] for on in (WASM, _LINUX)}
    return [(platform, group) for platform, group in groups.items() if group]


def _installed(pins: Sequence[Pin]) -> dict[Pin, Files]:
    found: dict[Pin, Files] = {}
    for platform, group in _by_platform(pins):
        with tempfile.TemporaryDirectory() as target:
            client, command = _installer(platform)
            command += ["--quiet", "--no-deps", "--only-binary", ":all:", "--target", target]
            _run(client, [*command, "--python-version", PYTHON, *map(str, group)])
            files = files_in(Path(target))
        found |= {pin: _recorded(pin, files) for pin in group}
    return found


def _installer(platform: str) -> tuple[str, list[str]]:
    if uv := shutil.which("uv"):
        triple = f"wasm32-{WASM.removesuffix('_wasm32')}" if platform == WASM else "linux"
        return "uv", [uv, "pip", "install", "--python", sys.executable, "--python-platform", triple]
    if find_spec("pip"):
        command = [sys.executable, "-m", "pip", "install", "--no-compile", "--retries", "1"]
        return "pip", [*command, "--platform", platform]
    raise _lacking("pip or uv is needed to fetch the Python packages.")


def _recorded(pin: Pin, files: Files) -> Files:
    """Those of the installed files that came from one wheel."""
    record = next(f for f in files if _is_of(pin, f) and f.endswith(".dist-info/RECORD"))
    lines = files[record].decode().splitlines()
    names = (re.sub(r"^(\.\./)+", "", line.rsplit(",", 2)[0].strip('"')) for line in lines)
    return {name: files[name] for name in names if name in files}


def _in_wheels(folder: Path, pins: Sequence[Pin]) -> dict[Pin, Files]:
    wheels = {pin: _wheel_of(pin, folder) for pin in pins}
    if missing := [str(pin) for pin, wheel in wheels.items() if wheel is None]:
        raise _lacking(f"{folder} has no wheel of {listed(missing)} that suits a browser.")
    found: dict[Pin, Files] = {}
    for pin, wheel in wheels.items():
        assert wheel
        files = _read(wheel).items()
        found[pin] = {re.sub(r"^[^/]+\.data/[^/]+/", "", name): part for name, part in files}
    return found


def _wheel_of(pin: Pin, folder: Path) -> Path | None:
    ends = (f"{WASM}.whl", "none-any.whl") if pin.is_for_wasm else (".whl",)
    wheels = sorted(folder.iterdir())
    return next((w for w in wheels if _is_of(pin, w.name) and w.name.endswith(ends)), None)


def _is_of(pin: Pin, file: str) -> bool:
    stem = f"{pin.name.replace('-', '_')}-{pin.version}"
    return file.lower().startswith((f"{stem}-", f"{stem}.dist-info/"))


def _needed(pin: Pin, files: Files) -> Files:
    """A pattern that starts with "!" names an exception."""
    patterns = (*_NEVER_NEEDED, *pin.left_out)
    return {
        name: content
        for name, content in files.items()
        if not (name.startswith("/") or ".." in name.split("/"))
        and (f"!{name}" in patterns or not any(fnmatchcase(name, p) for p in patterns))
    }


def _run(client: str, command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise _lacking(f"{client} could not fetch what the site needs. It said:\n{said}\n")


def _lacking(cause: str) -> InputError:
    return InputError(
        f"{cause} The first build needs a network, npm, and pip or uv. Otherwise, fill a folder on "
        f"another machine and name it with {argument('packages')}: "
        "`cdtutor site --list-packages` prints the commands."
    )
