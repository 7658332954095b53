"""What the caller has said about a file, and the questions about what is still open."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cdtutor.data.headings import tidy
from cdtutor.errors import Choice, InputError, listed, one_of, shown, whole_number

_MOST_CHOICES = 40


@dataclass(frozen=True)
class Request:
    """The keyword arguments of `read_table`, checked, with every name tidied."""

    dataset: tuple[str, ...]
    method: str | None
    score: str | None
    methods: tuple[str, ...]
    datasets: tuple[str, ...]
    transpose: bool
    sheet: str | None
    table: int | None
    header: bool | None
    decimal: str | None
    where: dict[str, str]
    runs: tuple[str, ...]

    def refuse(self, names: Iterable[str], reason: str) -> None:
        """An argument that would have no effect is an error."""
        for name in names:
            value = getattr(self, name)
            if value or (name == "header" and value is not None):
                raise InputError(f"{name}= does not apply here: {reason}.")


def checked_request(
    *,
    dataset: Any = None,
    method: Any = None,
    score: Any = None,
    methods: Any = None,
    datasets: Any = None,
    transpose: Any = False,
    sheet: Any = None,
    table: Any = None,
    header: Any = None,
    decimal: Any = None,
    where: Any = None,
    runs: Any = None,
) -> Request:
    """The arguments in one form, or an error that names the bad one."""
    for name, flag in (("transpose", transpose), ("header", header)):
        if flag is not None and not isinstance(flag, bool):
            raise InputError(f"{name} must be True or False, not {shown(flag)}.")
    if where is not None and not isinstance(where, Mapping):
        raise InputError(f"where must be a dict of columns and values, not {shown(where)}.")
    return Request(
        _names("dataset", dataset),
        None if method is None else tidy(method),
        None if score is None else tidy(score),
        _names("methods", methods),
        _names("datasets", datasets),
        bool(transpose),
        None if sheet is None else tidy(sheet),
        None if table is None else whole_number("table", table, 1),
        header,
        None if decimal is None else one_of("decimal", decimal, (".", ",")),
        {tidy(column): tidy(value) for column, value in (where or {}).items()},
        _names("runs", runs),
    )


def _names(argument: str, given: Any) -> tuple[str, ...]:
    if given is None:
        return ()
    if isinstance(given, set | frozenset):
        given = sorted(given, key=str)
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    names = (tidy(given),) if is_one else tuple(map(tidy, given))
    if not names or len(set(names)) < len(names):
        raise InputError(f"{argument}= needs one name or more, each given once.")
    return names


def find(names: Sequence[str], wanted: str, noun: str) -> int:
    """Where a name stands. Letter case matters only if it tells two names apart."""
    for same in (str, str.casefold):
        places = [i for i, name in enumerate(names) if same(name) == same(wanted)]
        if len(places) > 1:
            raise InputError(f"More than one {noun} is named {shown(wanted)}. Rename one of them.")
        if places:
            return places[0]
    raise InputError(f"There is no {noun} named {shown(wanted)}. There are {quoted(names, 30)}.")


def quoted(names: Iterable[str], limit: int = 8, last: str = "and") -> str:
    return listed(map(shown, names), limit, last)


def argument(name: str, value: object) -> str:
    """A keyword argument as it would be typed; a long list is left for the reader to fill."""
    text = str(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
    return f"{name}={'[...]' if isinstance(value, list) and len(text) > 300 else text}"


def ask(question: str, remedy: str, choices: Iterable[Choice]) -> InputError:
    """An ambiguity: the question, how Python answers it, and the answers for a widget."""
    return InputError(f"{question} {remedy}", question, list(choices))


def ask_which(question: str, keyword: str, candidates: Sequence[str]) -> InputError:
    """An ambiguity that one name settles."""
    return ask(
        f"{question} It could be {quoted(candidates, _MOST_CHOICES, 'or')}.",
        f"Name it, as in {argument(keyword, candidates[0])}.",
        (Choice(name, {keyword: name}) for name in candidates[:_MOST_CHOICES]),
    )
