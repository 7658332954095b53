"""Assembles a site: the page and its Python under app/, and JupyterLite under course/."""

import gzip
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cdtutor.site import lite
from cdtutor.site.front_page import front_page
from cdtutor.site.licences import licences_page
from cdtutor.site.packs import Files, Pack, own_files, stamped, write_files, zipped
from cdtutor.site.pins import AT_THE_START, ON_DEMAND, PYODIDE, Pin
from cdtutor.site.publishing import draft_of
from cdtutor.site.supplies import Supplies

_RUNTIME = f"pyodide-{PYODIDE}/"
_STATIC = "cdtutor/widgets/static/"
_STYLED = ("site", "tutor", "lesson", "practice")


def build_site(folder: Path, course: Path, supplies: Supplies) -> None:
    """`course` is a folder with the notebooks as a learner should first see them."""
    with draft_of(folder) as draft:
        runtime, packages, own = supplies.runtime(), supplies.packages(), own_files()
        packs, extensions = _packs(own, packages)
        lock = lite.lock_file(runtime["pyodide-lock.json"], list(packs.values()))
        static = {**_under(_STATIC, own), "pyodide-lock.json": lock}
        names = {name: stamped(name, content) for name, content in static.items()}
        app = {pack.file: pack.content for pack in packs.values()} | _servable(runtime)
        app |= {names[name]: content for name, content in static.items()}
        write_files(draft / "app", app)

        kernel = {
            "pyodideUrl": f"./../app/{names['site-runtime.js']}",
            "loadPyodideOptions": {
                "indexURL": f"../app/{_RUNTIME}",
                "lockFileURL": f"../app/{names['pyodide-lock.json']}",
                "packages": list(packs),
            },
        }
        lite_version = lite.build_lite(draft / "course", course, extensions, kernel)

        python = _python_plan(packs, app, lock)
        used = ["site-worker.js", *(stem + end for stem in _STYLED for end in (".js", ".css"))]
        bundles = {name: names[name] for name in used}
        build = packs["cdtutor"].file
        plan = {"build": build, "bundles": bundles, "python": python, "lite": lite_version}
        page = front_page(plan, bundles, min(path.name for path in course.glob("*.ipynb")))

        kept = {*python["first"], *python["later"].values(), *bundles.values()}
        kept |= {file for file in app if file.startswith(_RUNTIME)}
        offline = {
            "stamp": stamped("index.html", page),
            "files": [f"app/{f}" for f in sorted(kept)],
        }
        worker = f"const OFFLINE={json.dumps(offline)};".encode() + static["site-offline.js"]
        licences = licences_page(packages).encode()
        write_files(draft, {"index.html": page, "offline.js": worker, "licences.html": licences})
    (folder / ".nojekyll").touch()  # GitHub Pages would otherwise turn glossary.md into a page.


def _packs(own: Files, packages: dict[Pin, Files]) -> tuple[dict[str, Pack], Files]:
    """The packs by name, and the files of the JupyterLab extensions that the wheels hold."""
    packs = [Pack("cdtutor", version("cdtutor"), zipped(own))]
    extensions: dict[str, bytes] = {}
    for pin, files in packages.items():
        extensions |= _under(lite.EXTENSIONS, files)
        code = {name: content for name, content in files.items() if not name.startswith("share/")}
        packs.append(Pack(pin.name, pin.version, zipped(code)))
    return {pack.name: pack for pack in (*packs, *lite.kernel_packs(extensions))}, extensions


def _servable(runtime: Files) -> dict[str, bytes]:
    """Pyodide as js/site/runtime.ts loads it. Some servers would meddle with a name in .gz."""
    files = {
        "pyodide.js": runtime["pyodide.mjs"],
        "pyodide.asm.js": runtime["pyodide.asm.mjs"],
        "pyodide.asm.wasm.bin": gzip.compress(runtime["pyodide.asm.wasm"], 6, mtime=0),
        "python_stdlib.zip": runtime["python_stdlib.zip"],
    }
    return {_RUNTIME + name: content for name, content in files.items()}


def _python_plan(packs: dict[str, Pack], app: Files, lock: bytes) -> dict[str, Any]:
    """The `PythonPlan` of js/site/plan.ts."""
    first = [packs[name].file for name in ("cdtutor", *(pin.name for pin in AT_THE_START))]
    fetched = [file for file in app if file.startswith(_RUNTIME) and not file.endswith(".js")]
    later = [packs[pin.name] for pin in ON_DEMAND]
    return {
        "runtime": _RUNTIME,
        "lock": json.dumps(json.loads(lock) | {"packages": {}}),
        "first": first,
        "later": {module: pack.file for pack in later for module in pack.modules},
        "bytes": sum(len(app[file]) for file in (*first, *fetched)),
    }


def _under(prefix: str, files: Files) -> dict[str, bytes]:
    inside = (name for name in files if name.startswith(prefix))
    return {name.removeprefix(prefix): files[name] for name in inside}
