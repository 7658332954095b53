"""Reading files: time and memory against size, and the whole `cdtutor compare` command."""

import io
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing import milliseconds, race, report
from cdtutor.reading.read import read_content

METHODS = [f"method {j}" for j in range(7)]
FOLDS = 10
GROWTH = 10
IN_PROPORTION = 1.5 * GROWTH


def wide_rows(datasets: int, cell: Callable[[float], object]) -> list[list[Any]]:
    scores = np.random.default_rng(0).random((datasets, len(METHODS))).round(6).tolist()
    return [["dataset", *METHODS], *([f"set {i}", *map(cell, r)] for i, r in enumerate(scores))]


def joined(rows: list[list[Any]], separator: str) -> bytes:
    return "\n".join(separator.join(map(str, row)) for row in rows).encode()


def long_log(scale: int) -> bytes:
    """Like an AutoML benchmark's log: folds, time stamps and many columns of other figures."""
    rng = np.random.default_rng(0)
    rows: list[list[Any]] = [["dataset", "method", "fold", "utc", "score"]]
    rows[0] += [f"other {j}" for j in range(17)]
    for i, j, fold in np.ndindex(35 * scale, len(METHODS), FOLDS):
        stamp = f"2019-04-15T12:{len(rows):09}"
        rows.append([f"set {i}", METHODS[j], fold, stamp, *rng.random(18).round(6).tolist()])
    return joined(rows, ",")


def wide(scale: int) -> bytes:
    return joined(wide_rows(6_500 * scale, float), ",")


def decorated(scale: int) -> bytes:
    return joined(wide_rows(3_500 * scale, lambda v: f"{v} ± 0.01".replace(".", ",")), ";")


def workbook(scale: int) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in wide_rows(1_200 * scale, float):
        sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def peak_memory(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report_growth(name: str, make: Callable[[int], bytes], **keywords: str) -> None:
    contents = make(1), make(GROWTH)
    reads = [partial(read_content, content, "", **keywords) for content in contents]
    small, large = race(int, *(lambda _, read=read: read() for read in reads), seconds=1)
    less, more = map(peak_memory, reads)
    sizes = " to ".join(f"{len(content) / 1e6:.2g}" for content in contents)
    report(
        f"Read {name}, {sizes} MB",
        f"time {large / small:.1f}× ({milliseconds(small)} to {milliseconds(large)}), "
        f"memory {more / less:.1f}× ({less / 1e6:.0f} to {more / 1e6:.0f} MB)",
        f"at most {IN_PROPORTION:g}×",
        max(large / small, more / less) <= IN_PROPORTION,
    )


def report_command(name: str, content: bytes, *flags: str) -> None:
    def python(*words: str) -> Callable[[object], object]:
        return lambda _: subprocess.run([sys.executable, *words], check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.csv")
        path.write_bytes(content)
        ours, floor = race(
            int,
            python("-m", "cdtutor", "compare", str(path), *flags),
            python("-c", "import scipy.special"),
        )
    figures = f"{milliseconds(ours)}, {ours / floor:.1f}× starting Python with scipy.special"
    report(f"`cdtutor compare`, {name}", figures)


def main() -> None:
    report_growth("a long CSV", long_log, score="score")
    report_growth("a wide CSV", wide)
    report_growth("decimal commas and ±", decorated)
    report_growth("a workbook", workbook)
    report_command("30 × 7", joined(wide_rows(30, float), ","))
    report_command("a long CSV of 24,500 rows", long_log(GROWTH), "--score", "score")
