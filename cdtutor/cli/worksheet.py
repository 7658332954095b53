"""Write a class's exercise sheets, one variant each, and their worked keys."""

import argparse
import inspect
import os
import sys
from typing import Any

from cdtutor.cli.flags import add_nouns, nouns_given
from cdtutor.course.exercises import OUTCOMES, exercise
from cdtutor.data.names import LONGEST_NAME, clean_name
from cdtutor.errors import InputError, listed, shown, whole_number
from cdtutor.export.booklets import Variant, html_documents, latex_documents
from cdtutor.export.files import checked_path, write_file
from cdtutor.procedures.analysis import analyse
from cdtutor.procedures.notation import NOTATIONS
from cdtutor.procedures.options import Options
from cdtutor.typeset.tex import beyond_pdflatex

MOST_SHEETS = 500

_WRITERS = {"html": html_documents, "tex": latex_documents}
_DEFAULTS = {
    name: parameter.default
    for name, parameter in inspect.signature(exercise).parameters.items()
    if name not in ("seed", "nouns")
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", required=True, help='any text; sheet 17 of "week3" is exercise("week3/17")')
    add("--count", type=int, default=30, help="how many sheets (default: %(default)s)")
    add("--format", choices=_WRITERS, default="html", help="default: %(default)s")
    add("--out", default=".", metavar="FOLDER", help="where to write (default: here)")
    add("--title", default="Friedman and Nemenyi by hand", help="the heading of each sheet")
    add("--datasets", dest="n", type=int, help="datasets in each table (default: %(default)s)")
    add("--methods", dest="k", type=int, help="methods in each table (default: %(default)s)")
    add("--ties", action="store_true", help="put tied scores in some rows")
    add("--lower-better", action="store_true", help="use measures of which less is better")
    add("--outcome", choices=OUTCOMES, help="what the tests find (default: %(default)s)")
    add("--notation", choices=NOTATIONS, help="average ranks (the default) or rank sums")
    add_nouns(parser)
    add("--force", action="store_true", help="replace files that exist")
    parser.set_defaults(**_DEFAULTS)


def run(args: argparse.Namespace) -> int:
    count = whole_number("--count", args.count, 1, MOST_SHEETS)
    title, seed = _printable("--title", args.title), _printable("--seed", args.seed)
    folder = checked_path(args.out)
    files = [folder / f"{name}.{args.format}" for name in ("sheets", "keys")]
    if (present := [str(file) for file in files if os.path.lexists(file)]) and not args.force:
        raise InputError(
            f"Nothing was written, because it would replace {listed(present)}. "
            "Choose another folder with --out, or add --force."
        )
    options = {name: getattr(args, name) for name in _DEFAULTS} | nouns_given(args)
    variants = [_variant(f"{seed}/{number}", options) for number in range(1, count + 1)]
    documents = _WRITERS[args.format](variants, title)
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in zip(files, documents, strict=True):
        print(f"Wrote {write_file(file, text.encode())}")
    if args.format == "tex" and beyond_pdflatex(f"{title}{seed}{options.get('nouns', '')}"):
        advice = "pdflatex lacks some letters of the title, seed or nouns; use LuaLaTeX."
        print(advice, file=sys.stderr)
    return 0


def _printable(name: str, text: str) -> str:
    """A seed that is read off a sheet must give the same table when it is typed again."""
    if text != clean_name(text) or not 0 < len(text) <= LONGEST_NAME:
        raise InputError(
            f"{name} must be one line of 1 to {LONGEST_NAME} characters without stray spaces, "
            f"not {shown(text)}."
        )
    return text


def _variant(seed: str, options: dict[str, Any]) -> Variant:
    chosen = [
        f"{name}={value!r}" for name, value in options.items() if value != _DEFAULTS.get(name)
    ]
    call = f"ct.exercise({', '.join([repr(seed), *chosen])})"
    table = exercise(seed, **options)
    return Variant(seed, call, analyse(table, Options(**table.wording)))
