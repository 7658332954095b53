"""Write the TypeScript types of the actions, screens and replies: python -m tools.write_contract"""

import inspect
import json
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin, is_typeddict

from cdtutor.screens.desk.actions import DeskAction
from cdtutor.screens.desk.desk_screen import DeskScreen
from cdtutor.screens.json_types import alternatives, hints_of, required_parts
from cdtutor.screens.keeping import KeepingScreen
from cdtutor.screens.lesson_screen import LessonAction, LessonScreen, PartScreen
from cdtutor.screens.practice_screen import PracticeAction, PracticeScreen
from cdtutor.screens.presenter import Message, Reply, SharedAction
from cdtutor.screens.tutor_screen import TutorAction, TutorScreen

CONTRACT = Path(__file__).parents[1] / "js/shared/contract.ts"

_UNIONS = {
    "Reply": Reply,
    "SharedAction": SharedAction,
    "DeskAction": DeskAction,
    "TutorAction": TutorAction,
    "LessonAction": LessonAction,
    "PracticeAction": PracticeAction,
    "PartScreen": PartScreen,
}
_RECORDS = (Message, KeepingScreen, DeskScreen, TutorScreen, LessonScreen, PracticeScreen)
_PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "unknown",
}


def contract() -> str:
    records = list(_RECORDS)
    lines = ["// Written by tools/write_contract.py from cdtutor/screens. Do not edit."]
    for name, union in _UNIONS.items():
        members = "".join(f"\n  | {_written(member, records)}" for member in alternatives(union))
        lines.append(f"export type {name} ={members};")
    # Declaring a record adds those that it mentions to the list.
    declarations = {record.__name__: _declared(record, records) for record in records}
    assert len(declarations) == len(records), "Two types share a name."
    return "\n\n".join([*lines, *map(declarations.get, sorted(declarations))]) + "\n"


def _written(shape: Any, records: list[Any]) -> str:
    if len(options := alternatives(shape)) > 1:
        return " | ".join(_written(option, records) for option in options)
    if is_dataclass(shape) or is_typeddict(shape):
        records += [shape] * (shape not in records)
        return str(shape.__name__)
    if get_origin(shape) is Literal:
        return " | ".join(map(json.dumps, get_args(shape)))
    if shape in _PLAIN:
        return _PLAIN[shape]
    parts = ", ".join(_written(part, records) for part in get_args(shape))
    return {list: f"Array<{parts}>", tuple: f"[{parts}]", dict: f"Record<{parts}>"}[
        get_origin(shape)
    ]


def _declared(record: Any, records: list[Any]) -> str:
    name, required = record.__name__, required_parts(record)
    parts = [f'type: "{name}"'] * is_dataclass(record) + [
        f"{part}{'?' * (part not in required)}: {_written(shape, records)}"
        for part, shape in hints_of(record).items()
        if shape is not bytes  # It travels as the message's attachment.
    ]
    doc = " ".join(inspect.cleandoc(record.__doc__ or "").split())
    is_written = doc and not doc.startswith(f"{name}(")  # A dataclass makes up its own.
    body = "".join(f"  {part};\n" for part in parts)
    return f"/** {doc} */\n" * bool(is_written) + f"export type {name} = {{\n{body}}};"


if __name__ == "__main__":
    CONTRACT.write_text(contract(), encoding="utf-8")
