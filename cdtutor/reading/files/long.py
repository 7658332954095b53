"""Long tables: each row holds one method's score on one dataset."""

from collections.abc import Sequence

from cdtutor.data.headings import ATTRIBUTE, IDENTIFIER, INDEX, MEASURE, ONE_RUN, SPREAD
from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading.files.grid import Grid
from cdtutor.reading.files.request import Request, ask_which
from cdtutor.reading.files.roles import Roles
from cdtutor.reading.files.runs import (
    Results,
    pivot,
    refuse_experiments,
    row_names,
    run_names,
    stated_measure,
)


def read_long(grid: Grid, request: Request, roles: Roles) -> Results:
    assert roles.method is not None
    scores = _score_columns(grid, request, roles)
    methods = row_names(grid, [roles.method], "method", [*roles.dataset, *roles.runs])
    if roles.dataset:
        datasets = row_names(grid, roles.dataset, "dataset", [roles.method])
    else:
        datasets = run_names(grid, roles.runs)
    others = [j for j in roles.rest if j not in scores]
    refuse_experiments(grid, request, [datasets, methods], roles.runs, others, roles.dataset)
    runs: list[Sequence[str]] = [grid.labels(j) * len(scores) for j in roles.runs]
    results = pivot(
        datasets * len(scores),
        methods * len(scores),
        runs,
        [cell for j in scores for cell in grid.columns[j]],
        list(grid.lines) * len(scores),
    )
    heading = grid.headings[scores[0]] if len(scores) == 1 else ""
    is_specific = heading in MEASURE and heading.lower() != "score"
    results.measure = heading if is_specific else stated_measure(grid, others) or heading
    return results


def _score_columns(grid: Grid, request: Request, roles: Roles) -> list[int]:
    """The one column of scores, or a column for each fold."""
    if request.score is not None:
        column = grid.find(request.score)
        if column in (*roles.dataset, roles.method, *roles.runs):
            raise InputError(f"The column {shown(request.score)} holds names, not scores.")
        return [column]
    numbers = roles.numbers(grid)
    if not numbers:
        raise InputError("No column holds scores: there are only names, folds and text.")
    if len(folds := grid.headed(ONE_RUN, numbers)) > 1:
        return folds
    if any(grid.headings) and (nameless := [j for j in numbers if not grid.headings[j]]):
        raise grid.headless(nameless[0])
    aside = {
        j for words in (SPREAD, ATTRIBUTE, INDEX, IDENTIFIER) for j in grid.headed(words, numbers)
    }
    candidates = [j for j in numbers if j not in aside or not grid.headings[j]] or numbers
    if len(candidates) == 1:
        return candidates
    candidates.sort(key=lambda j: grid.headings[j] not in MEASURE)
    names = [grid.names[j] for j in candidates]
    assert roles.method is not None
    by = " and ".join(shown(grid.names[j]) for j in [*roles.dataset, roles.method])
    error = ask_which(f"The rows are named by {by}. Which column is the score?", "score", names)
    if request.method or any(name in MEASURE for name in names):
        raise error
    raise InputError(
        f"{error} If these columns are the methods, list them in methods=.",
        error.question,
        [*error.choices, Choice("None: these columns are the methods", {"methods": names})],
    )
