"""Compare methods over datasets: the Friedman test, each pair, and the diagram."""

import argparse
import sys
import warnings
from pathlib import Path

from cdtutor import export
from cdtutor.api.comparison import Comparison, analysis_of
from cdtutor.cli.flags import add_nouns, nouns_given
from cdtutor.cli.reading_flags import add_reading_flags, reading_arguments
from cdtutor.errors import InputError, argument, shown
from cdtutor.export.files import checked_path
from cdtutor.export.reopen import is_saved
from cdtutor.procedures.options import CHOICES, OPTION_NAMES
from cdtutor.reading.read import read_table
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.text import to_text
from cdtutor.words.overview import opening, rank_table
from cdtutor.words.pair_table import pair_table

_PAIRS_PRINTED = 200
_ANALYSIS = ["names", *OPTION_NAMES]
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
    parser.usage = "%(prog)s FILE [options]"
    parser.add_argument(
        "file",
        metavar="FILE",
        help="CSV, TSV, Excel, Markdown or LaTeX; a saved .json; or - for standard input",
    )
    _add_output(parser.add_argument_group("output"))
    _add_analysis(parser.add_argument_group("analysis"))
    add_reading_flags(parser)


def _add_output(group: "argparse._ArgumentGroup") -> None:
    add = group.add_argument
    add("-o", "--output", "--save", action="append", default=[], metavar="PATH",
        help=f"write {' '.join(export.SUFFIXES)}; may be repeated")  # fmt: skip
    add("--title", default=None, help="a title above the diagram")
    add("--width-mm", type=float, default=None, metavar="MM", help="the width of the diagram")
    add("--steps", action="store_true", default=False, help="show the working")
    add("--apa", action="store_true", default=False, help="add the finding in APA style")
    add("--all-pairs", action="store_true", default=False,
        help=f"print every pair, even past {_PAIRS_PRINTED}")  # fmt: skip


def _add_analysis(group: "argparse._ArgumentGroup") -> None:
    add, direction = group.add_argument, group.add_mutually_exclusive_group().add_argument
    direction("--lower-better", action="store_true", help="the lowest value is best")
    direction("--higher-better", dest="lower_better", action="store_false", help="the highest is")
    add("--alpha", type=float, help="the significance level (0.05)")
    for name, words in CHOICES.items():
        add(f"--{name}", choices=words, help=_HELP[name])
    add("--control", metavar="NAME", help="test only this method's pairs")
    add_nouns(group)
    add("--names", nargs="+", metavar="NAME", help="rename the methods, in order")


def run(args: argparse.Namespace) -> int:
    _check_outputs(args)
    given = vars(args) | nouns_given(args)
    reading = reading_arguments(args)
    data = args.file
    if not is_saved(data):
        data = read_table(sys.stdin.buffer if data == "-" else data, **reading)
    elif reading:
        raise InputError(f"{argument(next(iter(reading)))} does not apply to a saved comparison.")
    analysis = analysis_of(data, **{name: given[name] for name in _ANALYSIS if name in given})
    comparison = Comparison(analysis)
    # Files come first: a reader such as `head` may close the pipe in mid-print.
    for path in args.output:
        figure = {"title": args.title, "width_mm": args.width_mm} if _has_diagram(path) else {}
        with warnings.catch_warnings(record=True, action="always") as caught:
            comparison.save(path, **figure)
        print(f"Wrote {path}", *dict.fromkeys(str(w.message) for w in caught), sep="\n",
              file=sys.stderr)  # fmt: skip
    pairs = pair_table(analysis, None if args.all_pairs else _PAIRS_PRINTED)
    working = comparison.steps.blocks() if args.steps else []
    sentence = [Paragraph(comparison.apa)] if args.apa else []
    print(to_text([*opening(analysis), *sentence, rank_table(analysis), pairs, *working]))
    return 0


def _has_diagram(path: str) -> bool:
    return export.suffix_of(path) not in (".json", ".csv")


def _check_outputs(args: argparse.Namespace) -> None:
    """Refuse bad destinations before anything is read or written."""
    diagrams = [path for path in args.output if _has_diagram(path)]
    if not diagrams and (args.title is not None or args.width_mm is not None):
        raise InputError("--title and --width-mm shape a diagram. Ask for one, as in -o cd.pdf.")
    source = Path("/dev/stdin") if args.file == "-" else checked_path(args.file)
    for path in map(checked_path, args.output):
        if path.exists() and source.exists() and path.samefile(source):
            raise InputError(
                f"{shown(str(path), 200)} is the input file, which is never overwritten. "
                "Give --output another name."
            )
