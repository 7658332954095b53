"""Signs that a table is the other way round. It would compare its datasets without a murmur."""

import re

from cdtutor.data.headings import DATASET_LIKE, KNOWN_DATASET, KNOWN_METHOD, METHOD_LIKE, words
from cdtutor.errors import Choice, InputError
from cdtutor.reading.files.grid import Grid
from cdtutor.reading.files.request import argument, ask, quoted
from cdtutor.reading.files.roles import Roles

NAMES_SAMPLED = 500


def refuse_methods_in_rows(grid: Grid, roles: Roles, corner: int) -> None:
    rows, columns = _names(grid, roles, corner)
    known = _familiar(methods=rows, datasets=columns)
    signs = known + [name for name in columns if re.fullmatch(r"\w+ rank|(# )?wins", words(name))]
    signs += [grid.names[corner]] * (grid.headings[corner] in METHOD_LIKE)
    against = len(_familiar(methods=columns, datasets=rows))
    # Forecasters call their baseline methods benchmarks.
    against += grid.headings[corner] in DATASET_LIKE and "bench" not in words(grid.names[corner])
    if len(signs) > against and (known or not against):
        raise _ask_which_way(grid, roles, corner, signs)


def refuse_datasets_in_rows(grid: Grid, roles: Roles, corner: int) -> None:
    """A corner such as "model" may name the columns, as it does when pandas prints a pivot."""
    rows, columns = _names(grid, roles, corner)
    signs = _familiar(methods=columns, datasets=rows) + list(filter(None, [grid.lone_subheading]))
    signs += [grid.names[corner]] * grid.headings[corner].endswith(":")  # It points along its row.
    if len(signs) > len(_familiar(methods=rows, datasets=columns)):
        raise _ask_which_way(grid, roles, corner, signs)


def _names(grid: Grid, roles: Roles, corner: int) -> tuple[list[str], list[str]]:
    rows = list(dict.fromkeys(grid.labels(corner)))[:NAMES_SAMPLED]
    return rows, [grid.names[j] for j in roles.numbers(grid)]


def _familiar(methods: list[str], datasets: list[str]) -> list[str]:
    return [m for m in methods if m in KNOWN_METHOD] + [d for d in datasets if d in KNOWN_DATASET]


def _ask_which_way(grid: Grid, roles: Roles, corner: int, signs: list[str]) -> InputError:
    rows, columns = _names(grid, roles, corner)
    return ask(
        f"To judge by {quoted(signs, 3)}, the table may be the other way round. Which are the "
        f"methods: the rows ({quoted(rows, 2)}) or the columns ({quoted(columns, 2)})?",
        f"Say transpose=True for the rows, or {argument('dataset', grid.names[corner])} for the "
        "columns.",
        [
            Choice("The rows", {"transpose": True}),
            Choice("The columns", {"dataset": grid.names[corner]}),
        ],
    )
