"""Fetches a package into the browser's Python when it is first imported."""

import importlib
import io
import site
import sys
import zipfile
from collections.abc import Callable
from types import ModuleType


def unpack(content: bytes) -> None:
    zipfile.ZipFile(io.BytesIO(content)).extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()


class Fetcher:
    """Goes first on `sys.meta_path`, and leaves the finding to those that follow it."""

    def __init__(self, packs: dict[str, str], fetch: Callable[[str], bytes | None]) -> None:
        """`packs` gives each module's file. `fetch` gives None if the file cannot be had."""
        self._packs, self._fetch = packs, fetch

    def find_spec(self, name: str, *_: object) -> None:
        if file := self._packs.get(name):
            if not (content := self._fetch(file)):
                raise ConnectionError(
                    f"{name} could not be fetched. Check your connection, and reload the page."
                )
            unpack(content)
            self._packs = {module: f for module, f in self._packs.items() if f != file}


def put_off(name: str) -> None:
    """Have a submodule that is imported, but seldom used, compiled only when it is used."""

    def attribute(wanted: str) -> object:
        if sys.modules[name] is empty:
            del sys.modules[name]
        return getattr(importlib.import_module(name), wanted)

    empty = sys.modules[name] = ModuleType(name)
    vars(empty)["__getattr__"] = attribute
    package, _, part = name.rpartition(".")
    setattr(importlib.import_module(package), part, empty)
