"""Names that carry a measure, as svm_acc, "iris (RMSE)" and "Wiki ↓" do."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from cdtutor.data.direction import names_a_cost
from cdtutor.data.headings import FACET, MEASURE, NAMESAKE_MEASURE, STATISTIC, any_of

GAP = re.compile(r"[ _(\[/.:-]+")

_SAMPLE = 200
_TELLING = any_of(MEASURE, STATISTIC, NAMESAKE_MEASURE)
_POSSIBLE = any_of(_TELLING, FACET)


def is_measure(name: str) -> bool:
    return name in MEASURE or name in STATISTIC


@lru_cache(maxsize=2**12)
def has_a_measure(name: str) -> bool:
    """Whether any end of a name could be a measure, as in svm_acc or "SVM 2 (time)"."""
    return any(end in _POSSIBLE or names_a_cost(end) for _, end in _splits(name))


def _splits(name: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a name into a stem and an end, which may come first or last."""
    for gap in GAP.finditer(name[:100]):
        head, tail = name[: gap.start()], name[gap.end() :].rstrip(")]")
        if head and tail:
            yield from ((head, tail), (tail, head))


def by_measure(names: list[str], stated: str | None = None) -> dict[str, dict[str, str]]:
    """Each measure's names and their stems, if most stems come once for each of several measures.

    Stems that also stand alone, as RF does beside "RF s.e.", are under the measure "".
    """
    if stated is None and not any(map(has_a_measure, names[:_SAMPLE] + names[-_SAMPLE:])):
        return {}
    ends: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        for stem, end in _splits(name):
            ends[end][stem] = name
    shared = {end: stems for end, stems in ends.items() if len(stems) > 1}
    is_stated = {end for end in shared if stated and end.casefold() == stated.casefold()}
    anchors = is_stated or [end for end in shared if end in _POSSIBLE]
    if not anchors:
        return {}
    stems = shared[max(anchors, key=lambda end: len(shared[end]))].keys()
    shared[""] = {name: name for name in names if name in stems}
    crossed = {
        end: own
        for end, own in shared.items()
        if len(own.keys() & stems) > max(1, len(own.keys() | stems) / 2)
    }
    is_regular = len(crossed) > 1 and 2 * sum(map(len, crossed.values())) > len(names)
    are_measures = any(end in _TELLING for end in crossed) or all(
        end in FACET for end in crossed if end
    )
    if not is_regular or not (is_stated or are_measures):
        return {}
    in_order = sorted(crossed, key=bool)
    return {end: {name: stem for stem, name in crossed[end].items()} for end in in_order}


@lru_cache(maxsize=2**12)
def stated_direction(name: str) -> str:
    """A name's arrow, or its last word if that is a measure."""
    if arrow := re.search("[↓↑]", name):
        return arrow[0]
    _, *rest = GAP.split(name[:100].rstrip(")]"))
    is_one = rest and (
        names_a_cost(rest[-1]) or rest[-1] in MEASURE or rest[-1] in NAMESAKE_MEASURE
    )
    return rest[-1] if is_one else ""
