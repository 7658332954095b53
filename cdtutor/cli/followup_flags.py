"""The questions that follow the verdict, as flags."""

import argparse
from typing import Any

from cdtutor.api.comparison import Comparison
from cdtutor.errors import InputError
from cdtutor.followups.followup import Followup
from cdtutor.typeset.blocks import Block, Heading


def add_followup_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("after the verdict (--steps adds their working)").add_argument
    pair: dict[str, Any] = {"nargs": 2, "action": "append", "default": [], "metavar": ("A", "B")}
    add("--effect", **pair, help="how large A − B is, with its interval and the win rate")
    add("--bayes", **pair, help="the probabilities that A is better, equivalent or worse")
    add("--rope", type=float, metavar="SIZE", help="for --bayes: the least difference that matters")
    add("--seed", type=int, metavar="N", help="for --bayes (0)")
    add("--stability", **pair, help="the datasets and methods that the pair's verdict hangs on")
    add(
        "--rank-intervals", action="store_true", default=False, help="each method's possible places"
    )


def check_followups(args: argparse.Namespace) -> None:
    if args.bayes and "measures" in args:
        raise InputError(
            "--rope is in the units of one measure. Give --score in place of --measures."
        )
    if args.bayes and "rope" not in args:
        raise InputError("--bayes needs --rope, the smallest difference that matters to you.")
    if not args.bayes and ("rope" in args or "seed" in args):
        raise InputError("--rope and --seed go with --bayes, as in: --bayes A B --rope 0.01")


def followups(args: argparse.Namespace, comparison: Comparison) -> list[Block]:
    """The answer to each question that was asked, under a heading."""
    answers: list[tuple[str, Followup]] = [
        *((f"How large: {a} against {b}", comparison.effect(a, b)) for a, b in args.effect),
        *(
            (
                f"How sure: {a} against {b}",
                comparison.bayes(a, b, args.rope, vars(args).get("seed", 0)),
            )
            for a, b in args.bayes
        ),
        *((f"How stable: {a} against {b}", comparison.stability(a, b)) for a, b in args.stability),
        *([("Possible places", comparison.rank_intervals)] if args.rank_intervals else []),
    ]
    return [
        block
        for title, answer in answers
        for block in (
            Heading(title),
            *answer.blocks(),
            *(answer.steps.blocks() if args.steps else ()),
        )
    ]
