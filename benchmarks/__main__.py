"""Run the benchmarks, or those named, and print a Markdown table. See docs/performance.md."""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

BENCHMARKS = (
    "analysis",
    "simulation",
    "followups",
    "widgets",
    "site",
    "reading",
    "exports",
    "marking",
    "classroom",
)
PACKAGES = (
    "numpy",
    "scipy",
    "scikit-posthocs",
    "autorank",
    "cddiagram",
    "aeon",
    "baycomp",
    "jupyterlab",
)

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    print(", ".join(f"{package} {version(package)}" for package in PACKAGES))
    print("\n| Work | Result | Target |\n|---|---|---|")
    for name in sys.argv[1:] or BENCHMARKS:
        import_module(f"benchmarks.{name}").main()
