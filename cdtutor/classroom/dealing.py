"""Which sheet each student gets. It rests on the seed and their id, and on nobody else."""

import json
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import Any

import numpy as np

from cdtutor.api.comparison import analysis_of
from cdtutor.classroom.roster import Student
from cdtutor.course.exercises import check_size
from cdtutor.course.exercises.codes import DRAW_BITS, Code
from cdtutor.course.exercises.frozen import first_fair
from cdtutor.course.exercises.own_table import MOST_DATASETS, MOST_METHODS, own_code
from cdtutor.data.direction import STATED
from cdtutor.data.table import Table
from cdtutor.errors import InputError, argument
from cdtutor.export.files import checked_path
from cdtutor.procedures.options import Options

_TRIES = 25
_SIZES = ((10, 3), (11, 3), (12, 3), (7, 4), (8, 4), (9, 4), (6, 5), (7, 5))
"""Datasets and methods, with 28 to 36 scores to rank."""
_OUTCOMES = ("difference", "overlap", "no-rejection", "wide-gap")
_WIDE_GAPS_FROM = 5  # With fewer methods, a gap seldom passes the CD unless Friedman rejects.


class Dealer:
    """`chosen` has the parts of a Code that the instructor fixed. With `mix`, the others vary."""

    def __init__(
        self, seed: str, chosen: Mapping[str, Any], mix: bool = False, table: Table | None = None
    ) -> None:
        self._seed, self._chosen, self._mix, self._table = seed, chosen, mix, table
        self._dealt: set[int] = set()

    def deal(self, student: Student) -> Code:
        """Two students draw the same number once in millions; the later one then draws again."""
        for code in self._candidates(student):
            if code.draw not in self._dealt and (self._table is not None or _is_fair(code)):
                self._dealt.add(code.draw)
                return code
        raise InputError(
            f"No fair exercise with {argument('outcome', code.outcome)} was found for {code.n} "
            f"datasets and {code.k} methods. Choose another size."
        )

    def _candidates(self, student: Student) -> Iterator[Code]:
        for attempt in range(_TRIES):
            digest = sha256(json.dumps([self._seed, student.id, attempt]).encode()).digest()
            draw = int.from_bytes(digest[:4]) % (1 << DRAW_BITS)
            if self._table is not None:
                yield own_code(self._table, draw)._replace(**self._chosen)
            else:
                varied = self._varied(iter(digest[4:]).__next__) if self._mix else {}
                yield Code(draw, **{**varied, **self._chosen})

    def _varied(self, chance: Callable[[], int]) -> dict[str, Any]:
        chosen = self._chosen
        sizes = [
            (n, k) for n, k in _SIZES if k == chosen.get("k", k) and k < chosen.get("n", k + 1)
        ] or [(7, 6 if "k" in chosen else 3)]
        if chosen.get("outcome") == "wide-gap":
            sizes = [(n, k) for n, k in sizes if k >= _WIDE_GAPS_FROM] or sizes
        n, k = sizes[chance() % len(sizes)]
        outcome = _OUTCOMES[chance() % len(_OUTCOMES)]
        if outcome == "wide-gap" and k < _WIDE_GAPS_FROM:
            outcome = "no-rejection"
        flags = {name: chance() % 2 == 1 for name in ("ties", "lower_better")}
        return {"n": n, "k": k, "outcome": outcome, **flags}


def instructors_table(path: str, lower_better: bool | None) -> tuple[Table, dict[str, Any]]:
    """The table with one row a dataset, and the notation and nouns that a saved file may have."""
    given: dict[str, Any] = {} if lower_better is None else {"lower_better": lower_better}
    try:
        analysis = analysis_of(path, **given)
    except InputError as error:
        if not checked_path(path).is_file():
            raise
        raise InputError(
            f"{error} For any flag that worksheet lacks, run `cdtutor compare FILE -o table.json` "
            "with it, and give --table that file."
        ) from None
    sample, options = analysis.sample, analysis.options
    usual = ("alpha", "omnibus", "test", "correction", "control")
    if sample is None or any(getattr(options, name) != getattr(Options, name) for name in usual):
        raise InputError("A sheet takes a whole table, for Nemenyi's test at α = 0.05.")
    if not (3 <= analysis.k <= MOST_METHODS and analysis.n <= MOST_DATASETS):
        raise InputError(
            f"A sheet takes 3 to {MOST_METHODS} methods and up to {MOST_DATASETS} datasets, and "
            f"this table has {analysis.k:,} and {analysis.n:,}."
        )
    if not np.isfinite(sample.values).all():
        raise InputError("A sheet takes a table with a finite number in every cell.")
    direction = STATED.get(sample.reading)
    setting = sample.table.setting or (
        f"In this table, {direction}. " * bool(direction) + "Which differ at α = 0.05?"
    )
    table = Table(
        sample.values,
        analysis.methods,
        sample.datasets if sample.table.has_dataset_names else None,
        reading=sample.reading,
        measure=sample.table.measure,
        setting=setting,
    )
    return table, {"notation": options.notation, "nouns": options.nouns}


def _is_fair(code: Code) -> bool:
    check_size(code.n, code.k)
    return first_fair(code.seed, **code.shape) is not None
