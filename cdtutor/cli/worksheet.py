"""Write a class's exercise sheets, one for each student, with their key and the assignment."""

import argparse
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cdtutor.classroom import assignment as assignments
from cdtutor.classroom.assignment import Assignment, read_assignment
from cdtutor.classroom.booklets import LONGEST_SCANNED, HtmlBooklets, LatexBooklets
from cdtutor.classroom.dealing import Dealer, instructors_table
from cdtutor.classroom.lists import as_csv
from cdtutor.classroom.roster import MOST_STUDENTS, Student, read_roster
from cdtutor.classroom.sheets import Variant
from cdtutor.cli.flags import add_nouns, nouns_given
from cdtutor.cli.outputs import add_output, progress, refuse_to_replace
from cdtutor.course.exercises import OUTCOMES
from cdtutor.course.exercises.own_table import packed
from cdtutor.data.names import LONGEST_NAME, clean_name
from cdtutor.data.table import Table
from cdtutor.errors import InputError, listed, shown, whole_number
from cdtutor.export.files import checked_path, write_file
from cdtutor.export.spreadsheet import to_csv
from cdtutor.marking.questions import steps_on_paper
from cdtutor.procedures.notation import NOTATIONS
from cdtutor.site.links import sheet_link
from cdtutor.typeset.nouns import checked_nouns
from cdtutor.typeset.tex import beyond_pdflatex

_WRITERS = {"html": HtmlBooklets, "tex": LatexBooklets}
_NO_EXAM = (
    "Marks and hints are withheld, but this is no exam: anyone with the table can have cdtutor "
    "work it. Supervise work that counts."
)
_FOR_DRAWN_TABLES = {
    "n": "--datasets", "k": "--methods", "ties": "--ties", "outcome": "--outcome", "mix": "--mix"
}  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, who = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("--seed", required=True, help="any text; with a student's id, it settles their sheet")
    who("--roster", metavar="FILE", help="CSV or a workbook, with columns id and name")
    who("--count", type=int, help="how many sheets, without a roster (default: 30)")
    add("--site", metavar="URL", help="print a link and a QR code into this cdtutor site")
    add("--withhold", action="store_true", help="Practice gives no marks and no hints")
    add("--title", default="Friedman and Nemenyi by hand", help="the heading of each sheet")
    add("--format", choices=_WRITERS, default="html", help="tex is for pdflatex (default: html)")
    add("--working", action="store_true", help="put each sheet's whole working in the key")
    add_output(parser, ".")
    tables = parser.add_argument_group("the tables", argument_default=argparse.SUPPRESS)
    add, direction = tables.add_argument, tables.add_mutually_exclusive_group().add_argument
    add("--mix", action="store_true", help="vary all of the next five that you do not fix; a mix "
        "has 3 to 5 methods, and never copied rows")  # fmt: skip
    add("--datasets", dest="n", type=int, help="datasets in each table (default: 8)")
    add("--methods", dest="k", type=int, help="methods in each table (default: 4)")
    add("--ties", action=argparse.BooleanOptionalAction, default=argparse.SUPPRESS,
        help="put tied scores in some rows")  # fmt: skip
    add("--outcome", choices=OUTCOMES, help="what the tests find (default: difference)")
    for flag, action in (("lower", "store_true"), ("higher", "store_false")):
        direction(f"--{flag}-better", dest="lower_better", action=action,
                  default=argparse.SUPPRESS, help=f"the {flag} score is the better")  # fmt: skip
    add("--table", metavar="FILE", help="set everyone this table of your own; if it needs a "
        "reading flag, first save it with cdtutor compare FILE FLAGS -o table.json")  # fmt: skip
    add("--notation", choices=NOTATIONS, help="average ranks (the default) or rank sums")
    add_nouns(tables)


def run(args: argparse.Namespace) -> int:
    title, seed = _printable("--title", args.title), _printable("--seed", args.seed)
    students, (table, chosen) = _students(args), _tables(args)
    folder = checked_path(args.out)
    names = [f"sheets.{args.format}", f"keys.{args.format}", "sheets.csv", "assignment.json"]
    files = [folder / name for name in names + ["table.csv"] * (table is not None)]
    inputs = filter(None, [args.roster, vars(args).get("table")])
    refuse_to_replace(files, args.force, map(checked_path, inputs))
    dealer = Dealer(seed, chosen, "mix" in args, table)
    codes = {s: dealer.deal(s).text for s in progress(students, "Dealing", "sheet")}
    assignment = Assignment(title, codes, "" if table is None else packed(table))
    links = {s: sheet_link(args.site, assignment.opener(s)) if args.site else "" for s in codes}
    booklets = _WRITERS[args.format](title, args.working)
    for student in progress(students, "Setting", "sheet"):
        variant = Variant(student, codes[student], links[student], assignment.analysis(student))
        booklets.add(variant, is_new_table=table is None or student == students[0])
    contents = [
        *(text.encode() for text in booklets.documents()),
        as_csv([("id", "name", "sheet", "link"), *((*s, codes[s], links[s]) for s in codes)]),
        assignments.dump(_with_points(assignment, folder / "assignment.json")),
        *([] if table is None else [to_csv(variant.analysis)]),
    ]
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in zip(files, contents, strict=True):
        print(f"Wrote {write_file(file, content)}")
    if args.withhold:
        print(_NO_EXAM, file=sys.stderr)
    if any(len(link.encode()) > LONGEST_SCANNED for link in links.values()):
        print("The links are too long for QR codes. Send those in sheets.csv.", file=sys.stderr)
    words = [title, *codes.values(), *map(str, students), *variant.analysis.methods]
    if args.format == "tex" and beyond_pdflatex("".join(words)):
        print(
            "pdflatex lacks some letters of the names or the title; use LuaLaTeX.", file=sys.stderr
        )
    return 0


def _printable(name: str, text: str) -> str:
    """A seed must give the same sheets when it is typed again."""
    if text != clean_name(text) or not 0 < len(text) <= LONGEST_NAME:
        raise InputError(
            f"{name} must be one line of 1 to {LONGEST_NAME} characters without stray spaces, "
            f"not {shown(text)}."
        )
    return text


def _students(args: argparse.Namespace) -> list[Student]:
    if args.roster is not None:
        return read_roster(args.roster)
    count = whole_number("--count", 30 if args.count is None else args.count, 1, MOST_STUDENTS)
    return [Student(str(number)) for number in range(1, count + 1)]


def _tables(args: argparse.Namespace) -> tuple[Table | None, dict[str, Any]]:
    """The instructor's own table, if there is one, and the parts of each code that are fixed."""
    given = vars(args)
    parts = ("n", "k", "ties", "lower_better", "outcome", "notation")
    chosen = {name: given[name] for name in parts if name in given} | {"withheld": args.withhold}
    chosen |= {name: checked_nouns(nouns) for name, nouns in nouns_given(args).items()}
    if "table" not in given:
        return None, chosen
    if idle := [flag for name, flag in _FOR_DRAWN_TABLES.items() if name in given]:
        raise InputError(f"--table sets everyone the same table, so leave out {listed(idle)}.")
    table, wording = instructors_table(args.table, chosen.pop("lower_better", None))
    return table, wording | chosen


def _with_points(assignment: Assignment, file: Path) -> Assignment:
    """A point a step. Making the sheets again, for a latecomer, keeps the instructor's changes."""
    steps = steps_on_paper(assignment.analysis(next(iter(assignment.sheets))))
    with suppress(InputError):
        before = read_assignment(str(file))
        is_same_work = not set(before.sheets.values()).isdisjoint(assignment.sheets.values())
        if is_same_work:
            return replace(assignment, points=before.points, hint_costs=before.hint_costs)
    return replace(assignment, points=dict.fromkeys(steps, 1))
