"""The notebooks, in JupyterLite, on the same Pyodide and packs as the page."""

import json
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import Any

from cdtutor.errors import InputError
from cdtutor.site.packs import Files, Pack, files_in, write_files

EXTENSIONS = "share/jupyter/labextensions/"
_KERNEL = "@jupyterlite/pyodide-kernel-extension"


def kernel_packs(extensions: Files) -> list[Pack]:
    """The kernel's own wheels, which come inside its extension."""
    folder = f"{_KERNEL}/static/pypi/"
    wheels = {
        name.removeprefix(folder): content
        for name, content in sorted(extensions.items())
        if name.startswith(folder) and name.endswith(".whl")
    }
    newest = {}
    for file, content in wheels.items():
        name, version, *_ = file.split("-")
        newest[name] = Pack(name.replace("_", "-"), version, content)
    return list(newest.values())


def lock_file(original: bytes, packs: list[Pack]) -> bytes:
    """Pyodide's list of packages, with ours alone in it, so that it asks no other host for any."""
    packages = {
        pack.name: {
            "name": pack.name,
            "version": pack.version,
            "file_name": pack.file,
            "sha256": sha256(pack.content).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": pack.modules,
            "depends": [],
            "unvendored_tests": False,
        }
        for pack in packs
    }
    return json.dumps({"info": json.loads(original)["info"], "packages": packages}).encode()


def build_lite(target: Path, course: Path, extensions: Files, kernel: dict[str, Any]) -> str:
    """`kernel` has the addresses of Pyodide and its packages. Returns JupyterLite's version."""
    settings = {
        "appName": "cdtutor",
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel | {"disablePyPIFallback": True}},
    }
    options = {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "output_dir": str(target),
            "ignore_sys_prefix": True,
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "disable_addons": [f"jupyterlite-pyodide-kernel-{a}" for a in ("pyodide", "piplite")],
        }
    }
    files = {
        "jupyter-lite.json": json.dumps({"jupyter-config-data": settings}).encode(),
        "jupyter_lite_config.json": json.dumps(options).encode(),
        **{f"files/{name}": _for_lite(name, part) for name, part in files_in(course).items()},
    }
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        write_files(Path(scratch, "labextensions"), extensions)
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        command.append(
            f"--FederatedExtensionAddon.extra_labextensions_path={scratch}/labextensions"
        )
        done = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace")
    if done.returncode:
        raise InputError(f"JupyterLite could not be built. It said:\n{done.stderr[-2000:]}")
    built = json.loads((target / "jupyter-lite.json").read_bytes())
    return str(built["jupyter-config-data"]["appVersion"])


def _for_lite(name: str, content: bytes) -> bytes:
    if not name.endswith(".ipynb"):
        return content
    notebook = json.loads(content)
    notebook["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
    # The kernel tells by a cell's id whose work it is keeping, so no two notebooks may share one.
    for cell in notebook["cells"]:
        cell["id"] = sha256(f"{name}/{cell['id']}".encode()).hexdigest()[:16]
    return json.dumps(notebook, indent=1).encode()
