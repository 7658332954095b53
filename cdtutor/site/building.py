"""Assembles a site: the page and its Python under app/, and JupyterLite under course/."""

import gzip
import json
from importlib.metadata import version
from pathlib import Path

from cdtutor.site import lite
from cdtutor.site.front_page import front_page
from cdtutor.site.licences import licences_page
from cdtutor.site.packs import Files, Pack, own_files, stamped, write_files, zipped
from cdtutor.site.pins import AT_THE_START, ON_DEMAND, PYODIDE
from cdtutor.site.publishing import draft_of
from cdtutor.site.supplies import Supplies

_RUNTIME = f"pyodide-{PYODIDE}/"
# A server may compress nothing, or may take a name that ends in .gz as a reason to meddle.
_PACKED_WASM = f"{_RUNTIME}pyodide.asm.wasm.bin"
_STATIC = "cdtutor/widgets/static/"
_BUNDLES = ("site", "tutor", "lesson", "practice")


def build_site(folder: Path, course: Path, supplies: Supplies) -> None:
    """`course` is a folder with the notebooks as a learner should first see them."""
    with draft_of(folder) as draft:
        runtime, packages, own = supplies.runtime(), supplies.packages(), own_files()
        packs = {"cdtutor": Pack("cdtutor", version("cdtutor"), zipped(own))}
        extensions: dict[str, bytes] = {}
        for pin, files in packages.items():
            extensions |= _under(lite.EXTENSIONS, files)
            code = {name: part for name, part in files.items() if not name.startswith("share/")}
            packs[pin.name] = Pack(pin.name, pin.version, zipped(code))
        packs |= {pack.name: pack for pack in lite.kernel_packs(extensions)}

        app = {pack.file: pack.content for pack in packs.values()}
        app |= {_RUNTIME + name: part for name, part in runtime.items() if "lock" not in name}
        app[_PACKED_WASM] = gzip.compress(runtime["pyodide.asm.wasm"], 6, mtime=0)
        lock = lite.lock_file(runtime["pyodide-lock.json"], list(packs.values()))
        app[lock_name := stamped("pyodide-lock.json", lock)] = lock
        kernel = {
            "pyodideUrl": f"./../app/{_RUNTIME}pyodide.mjs",
            "loadPyodideOptions": {"lockFileURL": f"../app/{lock_name}", "packages": list(packs)},
        }
        lite_version = lite.build_lite(draft / "course", course, extensions, kernel)

        static = _under(_STATIC, own)
        names = [f"{bundle}{suffix}" for bundle in _BUNDLES for suffix in (".js", ".css")]
        bundles = {name: stamped(name, static[name]) for name in (*names, "site-worker.js")}
        app |= {file: static[name] for name, file in bundles.items()}
        first = [packs[name].file for name in ("cdtutor", *(pin.name for pin in AT_THE_START))]
        later = {name: packs[p.name].file for p in ON_DEMAND for name in packs[p.name].modules}
        counted = [*first, _PACKED_WASM, f"{_RUNTIME}python_stdlib.zip"]
        python = {
            "runtime": _RUNTIME,
            "packedWasm": _PACKED_WASM,
            "lock": json.dumps(json.loads(lock) | {"packages": {}}),
            "first": first,
            "later": later,
            "bytes": sum(len(app[file]) for file in counted),
        }
        plan = {"build": first[0], "bundles": bundles, "python": python, "lite": lite_version}
        page = front_page(plan, bundles, min(path.name for path in course.glob("*.ipynb")))

        scripts = [f"{_RUNTIME}pyodide.mjs", f"{_RUNTIME}pyodide.asm.mjs", *bundles.values()]
        kept = sorted({f"app/{file}" for file in (*counted, *scripts, *later.values())})
        offline = {"stamp": stamped("index.html", page), "files": kept}
        write_files(draft / "app", app)
        top = {
            "index.html": page,
            "offline.js": f"const OFFLINE={json.dumps(offline)};".encode()
            + static["site-offline.js"],
            "licences.html": licences_page(packages).encode(),
        }
        write_files(draft, top)
    (folder / ".nojekyll").touch()  # GitHub Pages would otherwise turn glossary.md into a page.


def _under(prefix: str, files: Files) -> dict[str, bytes]:
    inside = (name for name in files if name.startswith(prefix))
    return {name.removeprefix(prefix): files[name] for name in inside}
