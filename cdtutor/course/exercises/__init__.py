"""Fresh tables for pencil and paper, each drawn from a seed and vetted before it is set."""

from numbers import Integral
from typing import Any

import numpy as np

from cdtutor.course.exercises import own_table
from cdtutor.course.exercises.codes import OWN_TABLE, WITH_TABLE, Code, read_code
from cdtutor.course.exercises.frozen import MOST_DATASETS, MOST_METHODS, OUTCOMES, first_fair
from cdtutor.course.exercises.frozen.settings import story
from cdtutor.data.table import Table
from cdtutor.errors import InputError, listed, one_of, shown, whole_number
from cdtutor.procedures.options import Options
from cdtutor.reading.convert import as_table
from cdtutor.typeset.nouns import DEFAULT_NOUNS

__all__ = ["OUTCOMES", "check_size", "exercise"]


def exercise(
    seed: str | int,
    *,
    n: int | None = None,
    k: int | None = None,
    ties: bool | None = None,
    lower_better: bool | None = None,
    outcome: str | None = None,
    notation: str | None = None,
    nouns: Any = None,
    table: Any = None,
    as_seed: bool = False,
) -> Table:
    """A table of scores with a short setting, to be worked by hand at α = 0.05.

    seed: any text or whole number. The same seed and options give the same table everywhere.
        The code printed on a sheet gives that sheet, and takes no options.
    n, k: the numbers of datasets (8; more than k, up to 30) and of methods (4; 3 to 6).
    ties: whether some rows have tied scores.
    lower_better: whether the measure is one of which less is better.
    outcome: "difference" (some pair differs; the default), "overlap" (groups overlap),
        "no-rejection", "wide-gap" (no rejection, though a gap passes the CD) or "copies" (rows
        are repeated).
    notation, nouns: as for `compare`. The table carries them, and its numbers stay the same.
    table: for a sheet that is set on the instructor's own table, that table or its file.
    as_seed: take the text as a seed, though it looks like a sheet's code.

    Every gap is at least 0.03 from the CD, rounding cannot change the decision, and the usual
    mistakes give visibly different answers. An outcome that cannot be had fairly at some size is an
    InputError. "wide-gap" is reliable from five methods, and at the default size without ties.

    In a code, case, spaces and hyphens do not matter, O is read as 0, and I and L as 1. A code with
    one symbol wrong, missing or added, or with two swapped, is refused, as are all but about 1 in
    30,000 other slips. Its opening, CDT1, gives its version. The text after #sheet= in a sheet's
    link is a code too.
    """
    if isinstance(seed, bool) or not isinstance(seed, str | Integral):
        raise InputError(
            f'seed must be text or a whole number, such as "week3/17", not {shown(seed)}.'
        )
    text = str(seed)
    shape = _given(n=n, k=k, ties=ties, lower_better=lower_better, outcome=outcome)
    wording = _given(notation=notation, nouns=nouns)
    code = None if as_seed else read_code(text)
    if table is not None and (code is None or code.outcome != OWN_TABLE):
        raise InputError("table= goes only with the code of a sheet on an instructor's own table.")
    if code is None:
        made = _drawn(text, wording, **shape)
        made.sheet = "" if as_seed else text
        return made
    if shape or wording:
        raise InputError(
            f"A sheet's code carries its options, so leave out {listed([*shape, *wording])}."
        )
    return _sheet(code, text.partition(WITH_TABLE)[2].strip(), table)


def check_size(n: object, k: object) -> tuple[int, int]:
    k = whole_number("k, the number of methods,", k, 3, MOST_METHODS)
    n = whole_number(f"With {k} methods, n, the number of datasets,", n, k + 1, MOST_DATASETS)
    return n, k


def _given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def _sheet(code: Code, packed: str, table: Any) -> Table:
    wording: dict[str, Any] = {"notation": code.notation}
    wording |= {} if code.nouns == DEFAULT_NOUNS else {"nouns": code.nouns}
    if code.outcome != OWN_TABLE:
        made = _drawn(code.seed, wording, **code.shape)
    elif table is None and not packed:
        raise InputError(
            "This sheet is set on your instructor's own table, which its code cannot hold. Follow "
            "the sheet's link, or in Python give the file that came with it: "
            f'ct.exercise("{code.text}", table="table.csv").'
        )
    else:
        given = own_table.unpacked(packed) if table is None else as_table(table)
        made = own_table.table_for(code, given)
        made.wording = wording
    made.sheet = code.text
    return made


def _drawn(
    seed: str,
    wording: dict[str, Any],
    n: int = 8,
    k: int = 4,
    ties: bool = False,
    lower_better: bool = False,
    outcome: str = "difference",
) -> Table:
    n, k = check_size(n, k)
    one_of("outcome", outcome, OUTCOMES)
    for name, flag in (("ties", ties), ("lower_better", lower_better)):
        if not isinstance(flag, bool | np.bool_):
            raise InputError(f"{name} must be True or False, not {shown(flag)}.")
    words = Options(**wording).nouns
    drawn = first_fair(seed, n, k, bool(ties), bool(lower_better), outcome)
    if drawn is None:
        raise InputError(
            f'No fair exercise with outcome="{outcome}" was found for {n} datasets and {k} '
            "methods: at that size it is impossible, or rounding would decide it. Choose another "
            "n or k."
        )
    setting, has_copies = drawn.setting, outcome == "copies"
    if words != DEFAULT_NOUNS:
        methods, datasets = words.method.many, f"independent {words.dataset.many}"
        setting = setting._replace(methods=methods, datasets=datasets, measure="score")
    table = Table(
        [[score / 10**setting.decimals for score in drawn.scores[row]] for row in drawn.shown],
        datasets=[row + 1 for row in drawn.shown] if has_copies else None,
        reading="lower" if lower_better else "higher",
        measure=setting.measure,
        setting=story(setting, k, bool(lower_better), has_copies),
    )
    table.wording = wording
    return table
