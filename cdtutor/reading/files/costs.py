"""Words in and around a table that say that less is better."""

import re

from cdtutor.data.direction import LOWER_IS_BETTER, costs_in, names_a_cost, shared_cost
from cdtutor.errors import Choice
from cdtutor.reading.files.grid import Grid
from cdtutor.reading.files.measures import stated_direction
from cdtutor.reading.files.request import argument, ask, quoted
from cdtutor.reading.files.runs import Results

UNNAMED_MEASURES = ("", "score", "value", "result")

# In a title these are seldom the measure: "time series", "distance measures", "average ranks".
_INCIDENTAL = re.compile(r"times?|ranks?|distance|memory|cost|gap|secs?|seconds", re.IGNORECASE)
_TIMING = re.compile(
    r"(?:running|execution|train(?:ing)?|inference|computation(?:al)?|computing|solution|elapsed|"
    r"response|clock|fit)[ _-]times?(?![a-z]|.series)|"
    r"times? (?:[(\[]|in )(?:milli|m)?(?:s\b|sec|min|h)",
    re.IGNORECASE,
)
_MOST_NAMES = 2_000


def stated_cost(grid: Grid, results: Results, methods: list[str], datasets: list[str]) -> str:
    """The words that say that less is better, or nothing."""
    in_names = _cost_in_datasets(list(dict.fromkeys(datasets)))
    if names_a_cost(results.measure):
        return results.measure
    in_headings = "" if results.measure else shared_cost(methods)
    return _cost_in_title(grid, results) or in_headings or in_names


def _cost_in_datasets(names: list[str]) -> str:
    """What every dataset's name says. Datasets that point opposite ways cannot be ranked alike."""
    if len(names) > _MOST_NAMES:
        return ""
    stated = {name: stated_direction(name) for name in names}
    lower = [name for name, words in stated.items() if words and names_a_cost(words)]
    if not lower or len(lower) == len(names):
        return stated[lower[0]] if lower else ""
    higher = [name for name in names if name not in lower]
    # "Real Time" beside "Credit Score" is chance. It takes an arrow, or a measure in most names.
    are_marked = any(map(stated.get, higher)) and 2 * sum(map(bool, stated.values())) > len(names)
    if "↓" not in stated.values() and not are_marked:
        return ""
    parts = {"higher": higher, "lower": lower}
    parts = {way: part for way, part in parts.items() if len(part) > 1}
    keep = f"Or keep one kind, as in {argument('datasets', max(higher, lower, key=len))}."
    raise ask(
        f"To judge by their names, lower is better on {quoted(lower, 3)}, but higher on "
        f"{quoted(higher, 3)}. To rank them together, negate the scores on which lower is "
        "better, and take the measure out of those names.",
        keep if parts else "",
        (Choice(f"Only where {way} is better", {"datasets": p}) for way, p in parts.items()),
    )


def _cost_in_title(grid: Grid, results: Results) -> str:
    """Words around a table that say that less is better, or name a measure such as RMSE."""
    title = f"{grid.title[:500]} {grid.headings[0] if not grid.numeric[0] else ''}"
    if stated := LOWER_IS_BETTER.search(f"{title} {grid.caption[:500]} {grid.side_notes}"):
        return stated[0]
    if results.layout == "long" and results.measure.lower() not in UNNAMED_MEASURES:
        return ""
    if re.match(r"(?i)\W*tab(le|\.)", grid.caption):  # Other text beneath may be about anything.
        title += f" {grid.caption[:500]}"
    if timing := _TIMING.search(title):
        return "time" if timing[0].lower().startswith("time") else timing[0]
    title = re.sub(r"(?i)(standard|std\.?) err\w*", "", title)
    # Line by line, lest the "neg" in a file's name cancel the RMSE in its title.
    named = {cost for line in title.split("\n") for cost in costs_in(line)}
    costs = sorted(cost for cost in named if not _INCIDENTAL.fullmatch(cost))
    written = costs and re.search(re.escape(costs[0]), title, re.IGNORECASE)
    return written[0] if written else next(iter(costs), "")
