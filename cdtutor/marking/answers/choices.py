"""A choice of any number of sentences."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from cdtutor.errors import listed, shown
from cdtutor.marking.answers.answer import Answer, Unreadable
from cdtutor.marking.task import Task


class Choices(Answer):
    """`value` holds the names of those chosen."""

    control = "sentences"

    @classmethod
    def among(cls, given: Any, sentences: Mapping[str, str]) -> "Choices":
        """Each is given by its name or in full."""
        names = {text: name for name, text in sentences.items()} | {n: n for n in sentences}
        if isinstance(given, str):
            given = [given] if given in names else re.findall(r"[^\s,;]+", given)
        chosen = list(given) if isinstance(given, Iterable) else [given]
        for choice in chosen:
            if not isinstance(choice, str) or choice not in names:
                offered = listed((f'"{n}" ({text[:-1]})' for n, text in sentences.items()), 20)
                raise Unreadable(f"{shown(choice)} is not one of the sentences: {offered}.")
        return cls(frozenset(names[choice] for choice in chosen))

    @classmethod
    def gather(cls, typed: dict[str, str], task: Task) -> Any:
        return [field.removeprefix(".") for field, is_ticked in typed.items() if is_ticked]

    def betrays(self, value: Any) -> bool:
        """One sentence is enough to show its own mistake."""
        return bool(value <= self.value)

    def is_near(self, value: Any) -> bool:
        return False
