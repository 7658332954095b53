"""Grade a class's hand-ins: a gradebook, a page on the class, and a page for each student."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from cdtutor.classroom.assignment import read_assignment
from cdtutor.classroom.class_page import class_page
from cdtutor.classroom.feedback import feedback_page, page_names
from cdtutor.classroom.folders import files_in
from cdtutor.classroom.grading import Grading
from cdtutor.classroom.hand_ins import Problem
from cdtutor.classroom.lists import as_csv, as_workbook, gradebook
from cdtutor.classroom.roster import Student
from cdtutor.classroom.scoring import Script
from cdtutor.cli.outputs import add_output, progress, refuse_to_replace
from cdtutor.errors import InputError, listed, shown
from cdtutor.export.files import checked_path, write_file
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.task import Task

_WRITTEN = ("gradebook.csv", "gradebook.xlsx", "problems.csv", "class.html", "feedback")
_PROBLEMS_PRINTED = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT", help="the assignment.json from cdtutor worksheet")
    add("hand_ins", metavar="HAND-IN", nargs="+",
        help="saved work, a notebook, a CSV or workbook of answers, a folder or a zip")  # fmt: skip
    add_output(parser, "marks")


def run(args: argparse.Namespace) -> int:
    assignment, out = read_assignment(args.assignment), checked_path(args.out)
    paths = list(dict.fromkeys(map(checked_path, args.hand_ins)))
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder {shown(str(path), 200)}.")
    outputs = [out / name for name in _WRITTEN]
    refuse_to_replace(outputs, args.force, paths)
    grading = Grading(assignment)
    ours = [path.resolve() for path in (*outputs, checked_path(args.assignment))]
    for found in progress(files_in(paths, ours), "Reading", "file"):
        grading.take(found)
    scripts = {
        student: grading.grade(student, assignment.analysis(student))
        if student in grading.piles
        else None
        for student in progress(assignment.sheets, "Marking", "student")
    }
    _print(grading.problems)
    if not any(scripts.values()):
        raise InputError("No hand-in could be marked, so nothing was written.")
    _write(grading, scripts, out)
    return 0


def _write(grading: Grading, scripts: dict[Student, Script | None], out: Path) -> None:
    assignment = grading.assignment
    graded = {student: script for student, script in scripts.items() if script}
    say = Task(assignment.analysis(next(iter(graded)))).say
    titles = {key: say(QUESTIONS[key].title) for key in assignment.points}
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    for student, name in progress(page_names(scripts).items(), "Writing", "page"):
        analysis = assignment.analysis(student)
        page = feedback_page(assignment, titles, student, analysis, scripts[student])
        write_file(out / "feedback" / name, page.encode(errors="replace"))
    rows = gradebook(assignment, scripts)
    problems = [(p.kind, p.student, p.source, p.text) for p in grading.problems]
    page = class_page(assignment, titles, graded, grading.problems)
    contents = {
        "gradebook.csv": as_csv(rows),
        "gradebook.xlsx": as_workbook(rows),
        "problems.csv": as_csv([("problem", "student", "file", "what happened"), *problems]),
        "class.html": page.encode(errors="replace"),
    }
    for name, content in contents.items():
        print(f"Wrote {write_file(out / name, content)}")
    print(f"Wrote a page for each student in {out / 'feedback'}")
    print(f"Graded {len(graded):,} of {len(scripts):,}. To look at: {len(problems):,}.")
    answered = {key for script in graded.values() for key in script.steps}
    if left := [key for key, worth in assignment.points.items() if worth and key not in answered]:
        advice = 'If you did not ask for that, take it out of "points" in the assignment.'
        print(f"Nobody answered {listed(left, 20)}. {advice}", file=sys.stderr)


def _print(problems: Sequence[Problem]) -> None:
    for kind, source, text, student in problems[:_PROBLEMS_PRINTED]:
        print(f"{kind}: {source}{student and f' [{student}]'}: {text}", file=sys.stderr)
    if len(problems) > _PROBLEMS_PRINTED:
        print(f"… and {len(problems) - _PROBLEMS_PRINTED:,} more.", file=sys.stderr)
