"""What a user may choose about a diagram, besides its title and its width."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from cdtutor.data.names import clean_name, find_method
from cdtutor.errors import InputError, named, one_of, shown

MARKS = ("auto", "bars", "dots")
LONGEST_TITLE = 500


class Look(NamedTuple):
    highlight: tuple[str, ...] = ()
    marks: str = "auto"
    """How groups are drawn. "auto" takes bars wherever they can be read."""
    notes: bool = True
    """Whether the test, α and any caveats are written under the diagram."""


USUAL = Look()


def checked_look(methods: tuple[str, ...], highlight: Any, marks: object, notes: object) -> Look:
    """`highlight` is None, one method's name, or a list of names."""
    if not isinstance(notes, bool):
        raise InputError(f"{named('notes')} must be True or False, not {shown(notes)}.")
    form = one_of(named("marks"), marks, MARKS)
    if highlight is None:
        return Look((), form, notes)
    is_several = isinstance(highlight, Iterable) and not isinstance(highlight, str)
    names = highlight if is_several else [highlight]
    columns = sorted({find_method(methods, name) for name in names})
    return Look(tuple(methods[m] for m in columns), form, notes)


def checked_title(title: object) -> str:
    """The title as one line of text; empty if there is none."""
    if title is None:
        return ""
    if not isinstance(title, str) or len(title) > LONGEST_TITLE:
        raise InputError(
            f"{named('title')} must be text of at most {LONGEST_TITLE} characters, "
            f"not {shown(title)}."
        )
    return clean_name(title)
