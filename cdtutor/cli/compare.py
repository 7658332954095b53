"""Compare methods over datasets: the Friedman test, each pair, and the diagram."""

import argparse
import sys
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from cdtutor import export
from cdtutor.api.comparison import Comparison, analysis_of
from cdtutor.api.several_measures import Measures, compare_measures
from cdtutor.cli.flags import add_nouns, nouns_given
from cdtutor.cli.followup_flags import add_followup_flags, check_followups, followups
from cdtutor.cli.reading_flags import add_reading_flags, reading_arguments
from cdtutor.draw.look import MARKS
from cdtutor.errors import InputError, argument, shown
from cdtutor.export.files import checked_path
from cdtutor.export.reopen import is_saved
from cdtutor.export.results_table import TABLES
from cdtutor.procedures.options import CHOICES, OPTION_NAMES
from cdtutor.reading.joining import are_files, files_in
from cdtutor.reading.read import read_table
from cdtutor.typeset.blocks import Block, Heading, Paragraph
from cdtutor.typeset.text import to_text
from cdtutor.words.overview import opening, rank_table
from cdtutor.words.pair_table import pair_table

_PAIRS_PRINTED = 200
_ANALYSIS = ["names", *OPTION_NAMES]
_LOOK = ("highlight", "marks", "notes")
_HELP = {
    "omnibus": "the form of Friedman's test that decides (auto)",
    "test": "the pairwise test (nemenyi)",
    "correction": "for the tests that take one (holm)",
    "missing": "what to do about missing values (refuse)",
    "copies": "whether repeated rows are merged (auto)",
    "notation": "work in average ranks, or in rank sums with rank 1 for the smallest (averages)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.argument_default = argparse.SUPPRESS  # A saved file's options hold unless overridden.
    parser.usage = "%(prog)s FILE... [options]"
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="CSV, TSV, Excel, Markdown or LaTeX; a saved .json; or - for standard input. Several "
        "files, or a folder, are read as one file a method",
    )
    _add_output(parser.add_argument_group("output"))
    _add_analysis(parser.add_argument_group("analysis"))
    add_followup_flags(parser)
    add_reading_flags(parser)


def _add_output(group: "argparse._ArgumentGroup") -> None:
    add = group.add_argument
    add("-o", "--output", "--save", action="append", default=[], metavar="PATH",
        help=f"write {' '.join(export.SUFFIXES)}; may be repeated. It replaces an existing file, "
        "but never the input")  # fmt: skip
    add("--title", default=None, help="a title above the diagram")
    add("--width-mm", type=float, default=None, metavar="MM", help="the width of the diagram")
    add("--highlight", nargs="+", action="extend", metavar="NAME", help="methods to set in bold")
    add("--marks", choices=MARKS, help="how the diagram marks groups (auto)")
    add("--no-notes", dest="notes", action="store_false", help="leave the test and α off it")
    add("--caption", action="store_true", default=False, help="print a paper's caption for it")
    add("--save-table", action="append", default=[], metavar="PATH",
        help=f"write a paper's table of results: {' '.join(TABLES)}")  # fmt: skip
    add("--decimals", type=int, default=None, metavar="N", help="in that table")
    add("--steps", action="store_true", default=False, help="show the working")
    add("--apa", action="store_true", default=False, help="add the finding in APA style")
    add("--all-pairs", action="store_true", default=False,
        help=f"print every pair, even past {_PAIRS_PRINTED}")  # fmt: skip


def _add_analysis(group: "argparse._ArgumentGroup") -> None:
    add, direction = group.add_argument, group.add_mutually_exclusive_group().add_argument
    direction("--lower-better", action="store_true", help="the lowest value is best")
    direction("--higher-better", dest="lower_better", action="store_false", help="the highest is")
    direction("--measures", nargs="+", action="extend", metavar="NAME=WAY",
              help="compare by several, as in: accuracy=higher log_loss=lower")  # fmt: skip
    add("--alpha", type=float, help="the significance level (0.05)")
    for name, words in CHOICES.items():
        add(f"--{name}", choices=words, help=_HELP[name])
    add("--control", metavar="NAME", help="test only this method's pairs")
    add_nouns(group)
    add("--names", nargs="+", metavar="NAME", help="rename the methods, in order")


def run(args: argparse.Namespace) -> int:
    _check_outputs(args)
    check_followups(args)
    given = vars(args) | nouns_given(args)
    options = {name: given[name] for name in _ANALYSIS if name in given}
    look = {name: given[name] for name in _LOOK if name in given}
    result = _compared(args, options)
    comparisons = result if isinstance(result, Measures) else {"": result}
    # Every question is answered before a file is written, so that a slip in one leaves none.
    details = [b for name, c in comparisons.items() for b in _details(args, name, c)]
    if args.caption:
        described = {name: value for name, value in look.items() if name != "notes"}
        details += [Heading("Caption"), Paragraph(result.caption(**described))]
    # Files come first: a reader such as `head` may close the pipe in mid-print.
    figure = {"title": args.title, "width_mm": args.width_mm, **look}
    for path in args.output:
        _write(partial(result.save, **(figure if _has_diagram(path) else {})), path)
    for path in args.save_table:
        _write(partial(comparisons[""].save_table, decimals=args.decimals), path)
    print(to_text([*(result.blocks() if isinstance(result, Measures) else []), *details]))
    return 0


def _compared(args: argparse.Namespace, options: dict[str, Any]) -> Comparison | Measures:
    reading, data = reading_arguments(args), args.files
    if len(data) == 1:
        data = sys.stdin.buffer if data == ["-"] else data[0]
    if "measures" in args:
        return compare_measures(data, _directions(args.measures), **reading, **options)
    if not is_saved(data):
        data = read_table(data, **reading)
    elif reading:
        raise InputError(f"{argument(next(iter(reading)))} does not apply to a saved comparison.")
    return Comparison(analysis_of(data, **options))


def _directions(pairs: list[str]) -> dict[str, str]:
    directions: dict[str, str] = {}
    for pair in pairs:
        measure, equals, way = pair.rpartition("=")
        if not equals or measure in directions:
            raise InputError(
                f"--measures takes NAME=higher or NAME=lower, once a measure, not {shown(pair)}."
            )
        directions[measure] = way
    return directions


def _details(args: argparse.Namespace, measure: str, comparison: Comparison) -> list[Block]:
    """What is printed of one comparison. With several measures, an overview has come before."""
    analysis = analysis_of(comparison)
    blocks: list[Block] = [Heading(f"Pairs by {measure}")] if measure else opening(analysis)
    blocks += [Paragraph(comparison.apa)] if args.apa else []
    blocks += [] if measure else [rank_table(analysis)]
    blocks.append(pair_table(analysis, None if args.all_pairs else _PAIRS_PRINTED))
    blocks += comparison.steps.blocks() if args.steps else []
    return blocks + followups(args, comparison)


def _write(save: Callable[[str], object], path: str) -> None:
    with warnings.catch_warnings(record=True, action="always") as caught:
        save(path)
    print(
        f"Wrote {path}", *dict.fromkeys(str(w.message) for w in caught), sep="\n", file=sys.stderr
    )


def _has_diagram(path: str) -> bool:
    return export.suffix_of(path) not in (".json", ".csv")


def _check_outputs(args: argparse.Namespace) -> None:
    """Refuse bad destinations before anything is read or written."""
    diagrams = [path for path in args.output if _has_diagram(path)]
    if not diagrams and (args.title is not None or args.width_mm is not None):
        raise InputError("--title and --width-mm shape a diagram. Ask for one, as in -o cd.pdf.")
    if not diagrams and not args.caption and any(name in args for name in _LOOK):
        raise InputError(
            "--highlight, --marks and --no-notes shape a diagram. Ask for one, as in -o cd.pdf."
        )
    for path in args.save_table:
        export.suffix_of(path, TABLES)
    if args.decimals is not None and not args.save_table:
        raise InputError("--decimals shapes a table. Ask for one, as in --save-table results.tex.")
    if args.save_table and "measures" in args:
        raise InputError("--save-table writes one measure. Give --score in place of --measures.")
    sources = [Path("/dev/stdin") if file == "-" else checked_path(file) for file in args.files]
    sources += [file for folder in sources if are_files(folder) for file in files_in(folder)]
    outputs = list(map(checked_path, [*args.output, *args.save_table]))
    for path in outputs:
        if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
            raise InputError(
                f"{shown(str(path), 200)} is the input file, which is never overwritten. "
                "Give the output another name."
            )
        if path in outputs[: len(args.output)] and path in outputs[len(args.output) :]:
            raise InputError(f"--output and --save-table both name {shown(str(path), 200)}.")
