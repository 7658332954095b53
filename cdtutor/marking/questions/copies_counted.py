"""The one mistake that many steps share: counting copies as datasets."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from cdtutor.errors import InputError
from cdtutor.marking.question import Question, Slip, mistake
from cdtutor.marking.work import Work
from cdtutor.procedures.analysis import Analysis


@mistake(
    "copies-counted",
    "Copies and repeated runs of one {dataset} count once, so merge them before finding N.",
    outcome="copies",
)
def copies_counted(question: Question, work: Work) -> Iterator[Slip]:
    """The rows may have been counted from the start, or only where N enters this step."""
    sample = work.analysis.sample
    if sample and sample.merges and (counted := _every_row_counted(work.analysis)):
        what = f"counting all {counted.n:,} rows as {counted.nouns.dataset.many}"
        for way in question.ways(work.about(counted)):
            yield Slip(way, what, counted)
        own = {used: work.values(used) for used in question.uses}
        for way in question.ways(work.about(counted, own)):
            yield Slip(way, what)


@lru_cache(maxsize=2)
def _every_row_counted(analysis: Analysis) -> Analysis | None:
    with suppress(InputError):  # Single runs may have gaps that their means do not.
        return analysis.with_options(copies="count", omnibus="chi2")
    return None
