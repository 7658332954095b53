"""The rules by which a seed gives a table. Printed sheets rest on them, so they never change.

That is why they repeat arithmetic that the rest of the package has, and import none of it. They use
Python's own integers and floats, which are the same on every machine.
"""

from random import Random

from cdtutor.course.exercises.frozen.drawing import Candidate, draw
from cdtutor.course.exercises.frozen.vetting import is_fair

OUTCOMES = ("difference", "overlap", "no-rejection", "wide-gap", "copies")
MOST_METHODS = 6
MOST_DATASETS = 30

_ATTEMPTS = 600


def first_fair(
    seed: str, n: int, k: int, ties: bool, lower_better: bool, outcome: str
) -> Candidate | None:
    """The first table drawn from this seed that makes a fair exercise, if one does."""
    # Python promises that random() gives one stream for a seed in every version; numpy does not.
    chance = Random(seed.encode("utf-8", "surrogatepass")).random
    drawn = (draw(chance, n, k, ties, lower_better, outcome) for _ in range(_ATTEMPTS))
    return next((table for table in drawn if table and is_fair(table, outcome)), None)
