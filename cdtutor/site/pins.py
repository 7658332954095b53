"""Everything that a site runs, at the versions that were tested together."""

from typing import NamedTuple

PYODIDE = "314.0.8"
PYTHON = "3.14"
WASM = "pyemscripten_2026_0_wasm32"


class Pin(NamedTuple):
    name: str
    version: str
    left_out: tuple[str, ...] = ()
    """Patterns of files that no browser needs."""
    is_for_wasm: bool = True
    """If not, it has no wheel for a browser, and Linux's is used without its compiled parts."""

    def __str__(self) -> str:
        return f"{self.name}=={self.version}"


_BOKEH_JS = "bokeh/server/static/"

AT_THE_START = (
    Pin("numpy", "2.6.0", ("numpy/f2py/*", "numpy/_core/include/*", "*.a", "*.pxd", "*.pyi")),
    Pin("latex2mathml", "3.81.1", ("*/__init__.py",)),  # It is slow, and only sets __version__.
)
ON_DEMAND = (
    Pin("bokeh", "3.10.2", (f"{_BOKEH_JS}*", f"!{_BOKEH_JS}js/bokeh.min.js", "bokeh/sphinxext/*")),
    Pin("charset-normalizer", "3.5.3"),
    Pin("et-xmlfile", "2.0.0"),
    Pin("jinja2", "3.1.6"),
    Pin("markupsafe", "3.0.4", ("*.so",), is_for_wasm=False),
    Pin("narwhals", "2.31.0"),
    Pin("openpyxl", "3.1.5"),
    Pin("packaging", "26.4"),
    Pin("pyyaml", "6.0.5", ("*.so", "*.so.*"), is_for_wasm=False),
    Pin("xyzservices", "2026.9.1"),
)
FOR_NOTEBOOKS = (
    Pin("anywidget", "0.11.0"),
    Pin("asttokens", "3.0.2"),
    Pin("comm", "0.2.3"),
    Pin("executing", "2.3.0"),
    Pin("ipython", "9.19.1"),
    Pin("ipython-pygments-lexers", "1.2.0"),
    Pin("ipywidgets", "8.1.9"),
    Pin("jedi", "0.20.2", ("jedi/third_party/django-stubs/*", "jedi/third_party/typeshed/stubs/*")),
    Pin("jupyter-core", "5.9.1"),
    Pin("jupyterlab-widgets", "3.0.17"),
    Pin("jupyterlite-pyodide-kernel", "0.9.0", ("jupyterlite_pyodide_kernel/*",)),
    Pin("matplotlib-inline", "0.2.2"),
    Pin("micropip", "0.11.1"),
    Pin("parso", "0.8.8"),
    Pin("platformdirs", "4.16.0"),
    Pin("prompt-toolkit", "3.0.53"),
    Pin("psygnal", "0.17.0"),
    Pin("pure-eval", "0.2.4"),
    Pin("pygments", "2.21.1"),
    Pin("stack-data", "0.6.3"),
    Pin("traitlets", "5.16.1"),
    Pin("typing-extensions", "4.16.0"),
    Pin("wcwidth", "0.9.7"),
)
PINS = (*AT_THE_START, *ON_DEMAND, *FOR_NOTEBOOKS)
