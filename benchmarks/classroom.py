"""A class's sheets made and graded by the commands themselves, each in a process of its own."""

import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.timing import report
from tests.classroom.students import read_csv, saved_work, write_csv

SMALL, LARGE = 300, 2000
TARGETS = {"made": 20, "graded": 10}
MOST_MEGABYTES = 300

# The kernel counts a parent's memory in its child's peak, so a small parent does the measuring.
_MEASURE = (
    "import resource, subprocess, sys; "
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def run(*arguments: object) -> tuple[float, float]:
    """Seconds, with Python's start, and the peak of memory in MB."""
    command = [
        sys.executable,
        "-c",
        _MEASURE,
        sys.executable,
        "-m",
        "cdtutor",
        *map(str, arguments),
    ]
    start = time.perf_counter()
    peak = int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def week(folder: Path, students: int) -> dict[str, tuple[float, float]]:
    """Mixed sheets with QR codes. All hand in every step, and two in three make a slip."""
    roster = [("id", "name"), *((f"{i:04}", f"Student N{i}") for i in range(students))]
    made = run(
        *("worksheet", "--seed", "week3", "--mix", "--site", "https://example.org/cdtutor/"),
        *("--roster", write_csv(folder / "roster.csv", roster), "--out", folder),
    )
    with zipfile.ZipFile(folder / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for i, row in enumerate(read_csv(folder / "sheets.csv")):
            work = saved_work(row["sheet"], row["name"], ("", "q", "direction")[i % 3])
            archive.writestr(f"{row['name']}_{i}_assignsubmission_file_/work.json", work)
    graded = run("grade", folder / "assignment.json", folder / "all.zip", "--out", folder / "marks")
    scores = [row["score"] for row in read_csv(folder / "marks/gradebook.csv")]
    assert scores == [("11", "10", "10")[i % 3] for i in range(students)]
    return {"made": made, "graded": graded}


def main() -> None:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        small, large = week(Path(one), SMALL), week(Path(other), LARGE)
    for work, target in TARGETS.items():
        seconds, (longer, peak) = small[work][0], large[work]
        report(f"{SMALL} sheets {work}", f"{seconds:.1f} s", f"{target} s", seconds <= target)
        ratio = (longer / LARGE) / (seconds / SMALL)
        report(
            f"{LARGE:,} sheets {work}",
            f"{longer:.0f} s: {ratio:.2f}× the time a sheet, in {peak:.0f} MB",
            f"in proportion; {MOST_MEGABYTES} MB",
            ratio <= 1.25 and peak < MOST_MEGABYTES,
        )
