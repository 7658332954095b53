"""Which column names the datasets, which the methods, and so whether a table is long or wide."""

import re
from dataclasses import replace

from cdtutor.data.headings import (
    DATASET,
    DATASET_LIKE,
    INDEX,
    MEASURE,
    MEASURE_COLUMN,
    METHOD,
    ONE_RUN,
    RUN,
    words,
)
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading.files.grid import Grid, check_width, is_summary
from cdtutor.reading.files.headers import tuple_parts
from cdtutor.reading.files.long import read_long
from cdtutor.reading.files.orientation import refuse_datasets_in_rows, refuse_methods_in_rows
from cdtutor.reading.files.request import Request, argument, ask, ask_which, find, quoted
from cdtutor.reading.files.roles import Roles
from cdtutor.reading.files.runs import Results, run_columns, without_summary_runs
from cdtutor.reading.files.suspects import holds_scores
from cdtutor.reading.files.wide import read_transposed, read_wide

_SEARCH_SPLIT = re.compile(r"split\d+_test_(.+)")
_NOT_INDEPENDENT = (
    "Folds of one dataset share their data, so they are not independent datasets: a test over "
    "them overstates the evidence and says nothing about other datasets."
)


def lay_out(grid: Grid, request: Request) -> Results:
    """The table's results by method and dataset, whichever way it was written."""
    check_width(len(grid.columns))
    grid = grid.only_where(request.where)
    roles = _roles(grid, request)
    if (shorter := without_summary_runs(grid, roles.runs)) is not grid:
        grid, roles = shorter, _roles(shorter, request)  # A column may now be empty.
    if "params" in grid.headings and any(map(_SEARCH_SPLIT.fullmatch, grid.headings)):
        return _read_search(grid, request)
    if not request.transpose and _is_long(grid, request, roles):
        return read_long(grid, request, roles)
    if request.transpose or (roles.method is not None and not roles.dataset):
        if not request.transpose and roles.method is not None:
            if not (request.method or request.methods or request.datasets):
                refuse_datasets_in_rows(grid, roles, roles.method)
            heading = shown(grid.names[roles.method])
            grid.note("transposed", f"The rows were read as methods, as they are headed {heading}.")
        return read_transposed(grid, request, roles)
    if not roles.dataset and (column := roles.name_column(grid)) is not None:
        roles.dataset = [roles.take(column)]
    if roles.dataset and not request.dataset:
        _refuse_tuples(grid, roles.dataset[0])
    _refuse_columns_of_runs(grid, request, roles)
    if roles.dataset and not request.dataset and not request.methods:
        refuse_methods_in_rows(grid, roles, roles.dataset[0])
    return read_wide(grid, request, roles)


def _roles(grid: Grid, request: Request) -> Roles:
    filled = [j for j, column in enumerate(grid.columns) if any(map(str.strip, column))]
    roles = Roles(filled, empty=sorted(set(range(len(grid.columns))) - set(filled)))
    stated = [*request.dataset, *request.runs, *filter(None, [request.method])]
    if len(set(map(grid.find, stated))) < len(stated):
        raise InputError(f"Each column can have one role, but these overlap: {quoted(stated)}.")
    roles.dataset = [roles.take(grid.find(name)) for name in request.dataset]
    if request.method is not None:
        roles.method = roles.take(grid.find(request.method))
    scores = {name.casefold() for name in (*request.methods, request.score or "") if name}
    free = [j for j in roles.rest if grid.names[j].casefold() not in scores]
    free = [j for j in free if not _is_a_namesake(grid, j)]
    roles.runs = [roles.take(j) for j in run_columns(grid, request, free)]
    roles.fixed = [grid.find(name) for name in request.where]
    free = [j for j in free if j in roles.rest and _could_be_names(grid, j)]
    if not roles.dataset:
        found = grid.headed(DATASET, free) or grid.headed(DATASET_LIKE, free)
        if found and _shares_its_heading(grid, found[0]):
            found.append(found[0] + 1)
        if (column := _one(grid, found, roles, "dataset")) is not None:
            roles.dataset = [roles.take(column)]
    if roles.method is None:
        column = _one(grid, grid.headed(METHOD, set(free) & set(roles.rest)), roles, "method")
        roles.method = None if column is None else roles.take(column)
    if any(grid.headings):
        # Only a column that no score comes before can be an index.
        for column in [j for j in roles.rest if grid.numeric[j]]:
            is_index = grid.headings[column] in INDEX and column in free
            if not is_index or (column > filled[0] and not grid.headings[column]):
                break
            roles.index.append(roles.take(column))
    return roles


def _shares_its_heading(grid: Grid, column: int) -> bool:
    """Whether names follow under one merged heading, so that this column may only group them."""
    if grid.headings[column + 1 : column + 2] != [""] or grid.numeric[column + 1]:
        return False
    return len(set(grid.columns[column + 1])) == len(grid.lines)


def _is_a_namesake(grid: Grid, column: int) -> bool:
    """Whether a column of scores only happens to be headed as names are: Benchmark, Resample."""
    heading = grid.headings[column]
    is_key = any(heading in kind for kind in (INDEX, RUN, DATASET_LIKE)) and heading not in DATASET
    return bool(words(heading)) and is_key and holds_scores(grid, column)


def _could_be_names(grid: Grid, column: int) -> bool:
    """Text, or numbers that identify. A method may well be called Model, or Agent."""
    if not grid.numeric[column] or grid.headings[column] in DATASET:
        return True
    keys = (INDEX, RUN, DATASET_LIKE)
    before = (grid.headings[j] for j in range(min(column, 5)) if grid.numeric[j])
    is_leading = all(any(heading in kind for kind in keys) for heading in before)
    is_whole = all(cell.strip().isdigit() for cell in grid.columns[column][:50])
    if grid.headings[column] not in METHOD:
        return is_leading or (is_whole and grid.headings[column] in DATASET_LIKE)
    texts = [j for j, is_numeric in enumerate(grid.numeric) if not is_numeric]
    is_wide = any(len(set(grid.columns[j])) == len(grid.lines) for j in texts)
    is_long = grid.headed(DATASET_LIKE, range(len(grid.columns))) and not is_wide
    return bool(is_whole and is_leading and is_long and not grid.headed(METHOD, texts))


def _one(grid: Grid, found: list[int], roles: Roles, keyword: str) -> int | None:
    """The one column for a role. Of a name and an id that go together, the name is taken."""
    found = sorted((j for j in found if j not in roles.fixed), key=lambda j: (grid.numeric[j], j))
    if len(found) > 1:
        columns = [grid.columns[j] for j in found]
        if len(set(zip(*columns, strict=True))) > len(set(columns[0])):
            names = [grid.names[j] for j in found]
            raise ask_which(f"Which column names the {keyword}?", keyword, names)
    return found[0] if found else None


def _is_long(grid: Grid, request: Request, roles: Roles) -> bool:
    """Whether each row holds one method's score on one dataset. Missing roles are filled in."""
    numbers, rows = roles.numbers(grid), len(grid.lines)
    texts = [j for j in roles.texts(grid) if grid.headings[j] not in MEASURE_COLUMN]
    repeating = [j for j in texts if 1 < len(set(grid.columns[j])) <= 0.75 * rows]
    named = [j for j in numbers if grid.headings[j] in MEASURE or grid.headings[j] in ONE_RUN]
    has_scores = len(numbers) == 1 or 2 * len(named) >= len(numbers) > 0
    has_scores |= request.score is not None and request.score.casefold() in (
        grid.names[j].casefold() for j in numbers
    )
    if roles.method is not None and roles.dataset:
        is_constant = len(set(grid.columns[roles.method])) == 1
        if has_scores or request.method or (not is_constant and not request.methods):
            return True
        roles.rest.append(roles.method)  # It is a setting under which the methods were run.
        roles.method = None
        return False
    if not has_scores:
        return False
    keys = roles.dataset if roles.method is None else [roles.method]
    if keys and named and not repeating and not request.methods:
        _refuse_numbers_as_names(grid, roles, keys[0], [j for j in numbers if j not in named])
    if roles.method is not None:
        if len(set(grid.columns[roles.method])) == rows:
            return False
        if repeating:
            roles.dataset = [roles.take(_sole(grid, repeating, "dataset"))]
        return bool(repeating or roles.runs)
    if roles.dataset and repeating and len(set(grid.columns[roles.dataset[0]])) < rows:
        roles.method = roles.take(_sole(grid, repeating, "method"))
        return True
    if not roles.dataset and len(repeating) > 1:
        _sole(grid, repeating, "method")
    return False


def _refuse_numbers_as_names(grid: Grid, roles: Roles, key: int, numbers: list[int]) -> None:
    """In `dataset, k, accuracy`, the numbers under k may be the methods."""
    size = len(set(grid.columns[key]))
    crossed = [j for j in numbers if 1 < len(set(grid.columns[j])) <= len(grid.lines) / size]
    if crossed:
        role = "method" if roles.method is None else "dataset"
        raise ask_which(f"Which column names the {role}?", role, [grid.names[j] for j in crossed])


def _sole(grid: Grid, candidates: list[int], keyword: str) -> int:
    if len(candidates) == 1:
        return candidates[0]
    examples = "; ".join(f"{grid.names[j]} has {shown(grid.labels(j)[0])}" for j in candidates[:4])
    question = f"Which column names the {keyword} ({examples})?"
    raise ask_which(question, keyword, [grid.names[j] for j in candidates])


def _read_search(grid: Grid, request: Request) -> Results:
    """scikit-learn's cv_results_: a row for each setting, and a column for each fold."""
    splits = {
        j: m[1].strip() for j, h in enumerate(grid.headings) if (m := _SEARCH_SPLIT.fullmatch(h))
    }
    measures = list(dict.fromkeys(splits.values()))
    if not request.transpose:
        raise ask(
            f"These are the results of a parameter search over {len(splits) // len(measures)} "
            f"folds of one dataset. {_NOT_INDEPENDENT}",
            "To rank the settings over the folds all the same, say transpose=True.",
            [Choice("Rank the settings over the folds anyway", {"transpose": True})],
        )
    if request.score is None and len(measures) > 1:
        raise ask_which("Which score is to be compared?", "score", measures)
    measure = measures[find(measures, request.score or measures[0], "score")]
    folds = [j for j, name in splits.items() if name == measure]
    roles = Roles(folds, method=grid.find(request.method or "params"))
    results = read_transposed(grid, replace(request, score=None), roles)
    results.measure = measure
    return results


def _refuse_columns_of_runs(grid: Grid, request: Request, roles: Roles) -> None:
    names = [grid.names[j] for j in roles.numbers(grid) if not is_summary(grid.names[j])]
    are_runs = [name in ONE_RUN for name in names]
    is_resampled = words(grid.headings[0]) in ("folds", "resamples") and "".join(names).isdigit()
    if not request.methods and len(names) > 1 and (all(are_runs) or is_resampled):
        raise ask(
            f"The columns {quoted(names, 3)} are folds or runs, not methods. {_NOT_INDEPENDENT}",
            "If each row is a method, transpose=True ranks them over the runs all the same. If "
            "each row is a dataset, add the other methods' rows and a column headed 'method'.",
            [Choice("Each row is a method: rank them anyway", {"transpose": True})],
        )


def _refuse_tuples(grid: Grid, column: int) -> None:
    """Each (dataset, seed) would pass for a dataset of its own."""
    if tuple_parts(first := grid.columns[column][0].strip()):
        raise ask(
            f"The rows have names such as {shown(first)}, whose parts could be datasets, methods "
            "or runs. Save the frame after reset_index(), so that each part has a heading.",
            f"If each row is an independent dataset, say "
            f"{argument('dataset', grid.names[column])}.",
            [Choice("Each row is an independent dataset", {"dataset": grid.names[column]})],
        )
