"""What a handed-in file says: whose work, on which sheet, and what was typed. Nothing is run."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from cdtutor.classroom.folders import Found
from cdtutor.classroom.records import OVERFLOW, TOO_MANY_CELLS, plain, read_records
from cdtutor.classroom.roster import WHO, name_in
from cdtutor.course.exercises.codes import is_meant_as_code
from cdtutor.data.names import LONGEST_NAME, clean_name
from cdtutor.errors import InputError, listed, shown
from cdtutor.export import attempts, stored
from cdtutor.marking.questions import QUESTIONS
from cdtutor.screens import snapshots
from cdtutor.widgets.stills import METADATA_KEY, WIDGET_STATE, WIDGET_VIEW

_COLUMNS = WHO | {plain(key): key for key in QUESTIONS} | {"sheet": "sheet", "sheetcode": "sheet"}
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls")
_MOST_WORK = 100_000
_NOT_WORK = "It is not work that was saved from Practice."


class Problem(NamedTuple):
    """Something for the instructor to look at. `student` is empty if nothing shows who it is."""

    kind: str
    source: str
    text: str
    student: str = ""


class HandIn(NamedTuple):
    source: str
    sheet: str
    names: list[str]
    """The id and the name that were typed, if any."""
    answers: dict[str, str]
    """By Practice's fields, or by `check`'s arguments if `hints` is None."""
    hints: dict[str, Any] | None = None
    """None for a form's row."""
    exercise: Any = None
    """What the file says was worked. It is only ever compared with the sheet."""


def hand_ins_in(found: Found) -> Iterator[HandIn | Problem]:
    source, suffix = clean_name(found.name), PurePosixPath(found.name).suffix.lower()
    try:
        if found.fault:
            raise InputError(found.fault)
        if suffix == ".ipynb":
            yield from _in_notebook(source, found.content)
        elif suffix == ".json" or found.content.startswith(b"{"):
            yield _in_saved_work(source, found.content)
        elif suffix in _TABLES:
            yield from _in_table(source, found.content)
        else:
            yield Problem("not read", source, "It is not saved work, a notebook or a table.")
    except InputError as error:
        yield Problem("damaged", source, clean_name(error))


def _in_saved_work(source: str, content: bytes) -> HandIn:
    if snapshots.is_snapshot(content):
        return _hand_in(source, snapshots.load(content)["work"])
    return _hand_in(source, stored.parsed(content, attempts.FORMAT, attempts.VERSION, _NOT_WORK))


def _hand_in(source: str, work: Any) -> HandIn:
    if len(content := json.dumps(work).encode()) > _MOST_WORK:
        raise InputError("It holds far more than the work on one sheet.")
    work = stored.parsed(content, attempts.FORMAT, attempts.VERSION, _NOT_WORK)
    sheet, name = (clean_name(work.get(part))[: 2 * LONGEST_NAME] for part in ("sheet", "student"))
    answers, hints = attempts.texts(work, "answers"), stored.field(work, "hints", dict)
    return HandIn(source, sheet, [name] * bool(name), answers, hints, work.get("exercise"))


def _in_notebook(source: str, content: bytes) -> Iterator[HandIn]:
    """A notebook may hold other exercises too. Those on no printed sheet are only practice."""
    try:
        works = list(_works(json.loads(content)))
    except (ValueError, RecursionError, TypeError, AttributeError, KeyError):
        raise InputError("This notebook is damaged.") from None
    on_sheets = [work for work in works if is_meant_as_code(str(work.get("sheet")))]
    if not on_sheets:
        raise InputError(
            "This notebook holds no Practice work on a sheet's code. Ask for the file from the "
            "Save work button, or for the notebook as saved from JupyterLab with its outputs."
        )
    begun = [work for work in on_sheets if work.get("answers")]
    distinct = {json.dumps([w["sheet"], w.get("answers")]): w for w in begun or on_sheets}
    yield from (_hand_in(source, work) for work in distinct.values())


def _works(notebook: Any) -> Iterator[dict[str, Any]]:
    """The work kept in each output; or failing that, the last screen of its widget."""
    models = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for output in (out for cell in notebook["cells"] for out in cell.get("outputs", [])):
        kept = output.get("metadata", {}).get(METADATA_KEY, {}).values()
        works = [file["snapshot"]["work"] for file in kept]
        if not works:
            with suppress(KeyError):  # It shows no widget of ours.
                view = output["data"][WIDGET_VIEW]
                works = [json.loads(models[view["model_id"]]["state"]["_screen"])["work"]]
        yield from (work for work in works if work and work.get("format") == attempts.FORMAT)


def _in_table(source: str, content: bytes) -> Iterator[HandIn | Problem]:
    records = read_records(
        content, source, _COLUMNS, lambda got: "sheet" in got and not got.isdisjoint(QUESTIONS)
    )
    if records is None or not records.rows:
        raise InputError(
            'A table of answers needs rows under a column headed "sheet", and under any of '
            f"{listed(QUESTIONS, 20, 'or')}."
        )
    if records.unread:
        unread = listed(map(shown, records.unread), 20)
        yield Problem("to look at", source, f"No step has the name of these columns: {unread}.")
    for number, record in records.rows.items():
        row = f"{source}, row {number}"
        if OVERFLOW in record:
            yield Problem("damaged", row, TOO_MANY_CELLS, name_in(record))
            continue
        names = list(filter(None, [clean_name(record.get("id")), name_in(record)]))
        answers = {key: text for key, text in record.items() if key in QUESTIONS and text}
        yield HandIn(row, clean_name(record["sheet"]), names, answers)
