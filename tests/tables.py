"""Tables that many tests use."""

import numpy as np
from hypothesis import strategies as st

TWENTY = [(1, 2, 3, 4)] * 10 + [(2, 1, 3, 4)] * 5 + [(1, 3, 2, 4)] * 5
NOT_REJECTED = [(1, 2, 3, 4)] * 5 + [(2, 4, 3, 1)] * 4 + [(3, 1, 4, 2)] * 3
# Twelve homeowners rank four grasses: Conover (1999), Practical Nonparametric Statistics.
GRASS = [
    (4, 3, 2, 1), (4, 2, 3, 1), (3, 1.5, 1.5, 4), (3, 1, 2, 4), (4, 2, 1, 3), (2, 2, 2, 4),
    (1, 3, 2, 4), (2, 4, 1, 3), (3.5, 1, 2, 3.5), (4, 1, 3, 2), (4, 2, 3, 1), (3.5, 1, 2, 3.5),
]  # fmt: skip


def groups_of(comparison):
    return ["".join(group) for group in comparison.groups]


def differing(comparison):
    return [pair.a + pair.b for pair in comparison.pairs if pair.significant]


def note_kinds(comparison):
    return [note.kind for note in comparison.notes]


@st.composite
def score_tables(draw, most_rows=40, most_methods=7):
    """Scores with real differences of any strength, often with ties."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n, k = draw(st.integers(2, most_rows)), draw(st.integers(2, most_methods))
    effects = rng.normal(size=k) * draw(st.sampled_from([0, 0.5, 2]))
    return (rng.normal(size=(n, k)) + effects).round(draw(st.sampled_from([0, 1, 8])))


AS_GIVEN = {"lower_better": False, "copies": "count"}
