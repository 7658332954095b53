"""The form in which a learner types or pastes a textbook's table, and says how to work it."""

from collections.abc import Mapping
from typing import Any, TypedDict

from cdtutor.data.table import READINGS
from cdtutor.errors import InputError, argument, listed, one_of, shown
from cdtutor.marking.answers.answer import Unreadable
from cdtutor.marking.answers.typed_numbers import read_number
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.corrections import CORRECTIONS
from cdtutor.procedures.listed import PROCEDURES
from cdtutor.procedures.notation import NOTATIONS
from cdtutor.procedures.options import OPTION_NAMES, Options
from cdtutor.reading.read import read_content
from cdtutor.typeset.nouns import Noun, regular
from cdtutor.typeset.numbers import score

_LONGEST_TABLE = 500_000
_PRESET = ("lower_better", "alpha", "test", "correction", "notation", "nouns")
_READINGS = {
    "scores": "Scores; neither way is better",
    "higher": "Scores; higher is better",
    "lower": "Scores; lower is better",
    "ranks": "Ranks already",
}


class EntryMenu(TypedDict):
    field: str
    label: str
    items: list[tuple[str, str]]


class EntryScreen(TypedDict):
    """`problem` says why the table was not taken; `choices` answer it, if it is a question."""

    menus: list[EntryMenu]
    problem: str
    choices: list[str]


class TableForm:
    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = preset({})
        self._problem: InputError | None = None
        self._answers: dict[str, Any] = {}
        for name, text in fields.items():
            self.write(name, text)

    def write(self, name: str, text: str) -> None:
        if name not in self.fields:
            raise InputError(f"There is no field named {shown(name)}.")
        if len(text) > _LONGEST_TABLE:
            raise InputError(f"A typed table can have at most {_LONGEST_TABLE:,} characters.")
        self.fields[name], self._problem = text, None
        if name == "table":
            self._answers = {}

    def analysis(self, choice: int | None = None) -> Analysis:
        """What the form sets, with the answer to the question that it last raised."""
        choices = self._problem.choices if self._problem else ()
        if choice is not None and 0 <= choice < len(choices):
            self._answers |= choices[choice].arguments
        fields, answers = self.fields, self._answers
        if not fields["table"].strip():
            raise InputError("Type or paste the table first.")
        chosen = {name: value for name, value in answers.items() if name in OPTION_NAMES}
        layout = {name: value for name, value in answers.items() if name not in chosen}
        table = read_content(fields["table"].encode(), "pasted.txt", **layout)
        test, _, correction = fields["test"].partition(" ")
        options: dict[str, Any] = {
            "alpha": _alpha(fields["alpha"]),
            "test": test,
            "correction": correction or None,
            "notation": fields["notation"],
            "nouns": [_noun(fields["row"]), _noun(fields["column"])],
        }
        reading = one_of("The numbers", fields["reading"], READINGS)
        return analyse(table.replace(reading=reading), Options(**options | chosen))

    def refuse(self, problem: InputError) -> None:
        self._problem = problem

    def screen(self) -> EntryScreen:
        problem = self._problem
        notations = {
            key: f"{way.quantity.capitalize()}s; rank 1 is "
            + ("the smallest" if way.smallest_first else "best")
            for key, way in NOTATIONS.items()
        }
        menus = [
            ("reading", "The numbers are", _READINGS),
            ("notation", "Work in", notations),
            ("test", "Pairwise test", _tests()),
        ]
        return {
            "menus": [
                {"field": f, "label": label, "items": list(i.items())} for f, label, i in menus
            ],
            "problem": (problem.question or str(problem)) if problem else "",
            "choices": [choice.label for choice in problem.choices] if problem else [],
        }


def preset(given: Mapping[str, Any]) -> dict[str, str]:
    """The form's fields, as these options fill them."""
    if others := [argument(name) for name in given if name not in _PRESET]:
        raise InputError(f"Give a table to go with {listed(others)}.")
    options = Options(**given)
    return {
        "table": "",
        "reading": {None: "scores", True: "lower", False: "higher"}[options.lower_better],
        "notation": options.notation,
        "test": f"{options.test} {options.correction_in_force or ''}".strip(),
        "alpha": score(options.alpha),
        "row": _written(options.nouns.dataset),
        "column": _written(options.nouns.method),
    }


def _tests() -> dict[str, str]:
    """Each test that needs no control, under each correction that it permits."""
    return {
        f"{key} {name}".strip(): f"{test.label}, {CORRECTIONS[name].label}" if name else test.label
        for key, test in PROCEDURES.items()
        if test.control != "required"
        for name in test.corrections or ("",)
    }


def _alpha(text: str) -> float:
    try:
        return read_number(text).value
    except Unreadable:
        raise InputError(f"α must be a number, such as 0.05, not {shown(text)}.") from None


def _noun(text: str) -> str | list[str]:
    """An irregular plural follows a slash, as in child/children."""
    return text.split("/", 1) if "/" in text else text


def _written(noun: Noun) -> str:
    is_regular = regular(noun.one) == noun
    return noun.one if is_regular else "/".join(noun)
