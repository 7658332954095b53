"""One page with the licence of everything that a site holds."""

import re
from html import escape
from importlib.metadata import distribution

from cdtutor.export.pages import html_page
from cdtutor.site.packs import Files
from cdtutor.site.pins import PYODIDE, Pin

_IS_LICENCE = re.compile(r"/licenses/|(licen[cs]e|copying|notice)[^/]*$", re.IGNORECASE)

_PYODIDE = f"""Pyodide {PYODIDE} is under the Mozilla Public License 2.0. It is unchanged, and its
source is at github.com/pyodide/pyodide, with that of the libraries that are compiled into it.
It holds CPython, under the Python Software Foundation's licence. Both licences follow."""
_LITE = """The licences of the libraries in JupyterLite and its extensions are in the files named
third-party-licenses.json, under course/."""


def licences_page(packages: dict[Pin, Files]) -> str:
    texts = {f"{pin.name} {pin.version}": _texts(files) for pin, files in packages.items()}
    named = {pin.name: _texts(files) for pin, files in packages.items()}
    # Pyodide's package has no licence files, but these two packages have the same licences.
    texts[f"Pyodide {PYODIDE}"] = [_PYODIDE, *named["micropip"], *named["typing-extensions"]]
    texts["cdtutor"] = _installed_texts("cdtutor")
    texts["JupyterLite"] = [*_installed_texts("jupyterlite-core"), _LITE]
    sections = (
        f"<details><summary>{escape(name)}</summary>"
        + "".join(f"<pre>{escape(text)}</pre>" for text in texts[name])
        + "</details>"
        for name in sorted(texts, key=str.lower)
    )
    body = '<h1>Licences</h1><p><a href="./">Back to the tutor</a></p>' + "".join(sections)
    return html_page(body, "Licences", "pre{white-space:pre-wrap}")


def _is_licence(name: str) -> bool:
    return bool(_IS_LICENCE.search(name)) and not name.endswith((".py", ".pyi", ".json"))


def _texts(files: Files) -> list[str]:
    """A wheel without a licence file names its licence in its metadata."""
    names = sorted(filter(_is_licence, files)) or [f for f in files if f.endswith("/METADATA")]
    return [files[name].decode(errors="replace") for name in names]


def _installed_texts(name: str) -> list[str]:
    files = [file for file in distribution(name).files or [] if ".dist-info/" in file.as_posix()]
    return [file.read_text(encoding="utf-8") for file in files if _is_licence(file.as_posix())]
