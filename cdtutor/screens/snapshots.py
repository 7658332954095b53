"""The form in which a widget's work is kept, wherever a host chooses to keep it."""

import json
from typing import Any, TypedDict

from cdtutor.errors import InputError
from cdtutor.export.stored import parsed
from cdtutor.screens.json_types import conformed

FORMAT = "cdtutor-work"
VERSION = 1
MOST_EARLIER = 10
MOST_CHARACTERS = 7_000_000

Work = dict[str, Any]
"""What a learner has done in one widget, as JSON. Each presenter has a shape of its own."""


class Snapshot(TypedDict):
    """`work` is None while the widget is as its code made it. `earlier` is the work that was
    replaced, latest first. `done` has the number of each view's last action that it includes."""

    format: str
    version: int
    widget: str
    work: Work | None
    earlier: list[Work]
    was_finished: bool
    done: dict[str, int]


def dump(snapshot: Snapshot) -> str:
    """As JSON, less as much of the oldest replaced work as the limit requires."""
    for count in range(len(snapshot["earlier"]), -1, -1):
        shortened = snapshot | {"earlier": snapshot["earlier"][:count]}
        if len(text := json.dumps(shortened, separators=(",", ":"))) <= MOST_CHARACTERS:
            return text
    raise InputError(f"It takes more than {MOST_CHARACTERS / 1e6:.0f} MB.")


def is_snapshot(content: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in content[:100]


def load(content: bytes) -> Snapshot:
    stranger = "This is not work that was downloaded from a cdtutor widget."
    snapshot: Snapshot = conformed(parsed(content, FORMAT, VERSION, stranger), Snapshot, "The file")
    return snapshot
