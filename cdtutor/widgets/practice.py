"""The widget for working a table by hand."""

import json
from collections.abc import Iterable
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from cdtutor.api.checking import analysis_to_mark
from cdtutor.course.practice import paper
from cdtutor.course.practice.attempt import Attempt
from cdtutor.course.practice.hints import hints
from cdtutor.course.practice.lookup_tables import chi2_table, q_table
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError, shown
from cdtutor.export import attempts
from cdtutor.export.files import checked_path, write_file
from cdtutor.export.saved import MOST_BYTES
from cdtutor.marking.marks import VERDICTS, Marks
from cdtutor.screens.contract import Action, Screen
from cdtutor.screens.desk.sheet import MOST_METHODS, MOST_ROWS
from cdtutor.typeset.blocks import Paragraph
from cdtutor.typeset.html import to_html
from cdtutor.widgets.base import ScreenWidget
from cdtutor.words.conclusion import conclusion

_STALE = "An answer that this rests on has changed. Check it again."


class _Desk:
    """An attempt, with the parts of its screen that typing does not change."""

    def __init__(self, attempt: Attempt) -> None:
        analysis = attempt.analysis
        rows, k = len(analysis.sample.table) if analysis.sample else 0, analysis.k
        if k > MOST_METHODS or rows > MOST_ROWS:
            raise InputError(
                f"Practice takes up to {MOST_METHODS} methods and {MOST_ROWS:,} rows, and this "
                f"table has {k} and {rows:,}. check() takes larger tables."
            )
        self.attempt = attempt
        self.exercise = attempts.exercise_fields(analysis)
        self.paper = {
            "id": sha256(json.dumps(self.exercise).encode()).hexdigest()[:16],
            "intro": to_html(paper.introduction(analysis)),
            "methods": analysis.methods,
            "rows": paper.rows_to_rank(analysis),
            "pairs": list(zip(*(side.tolist() for side in analysis.tested), strict=True)),
            "chi2Table": to_html([chi2_table(analysis)]),
            "qTable": to_html([q_table(analysis)]),
        }
        self._hints: dict[str, list[str]] = {}

    def work(self) -> dict[str, Any]:
        return attempts.work_fields(self.attempt, self.exercise)

    def question(self, key: str) -> dict[str, Any]:
        level = self.attempt.hints.get(key, 0)
        if level and key not in self._hints:
            self._hints[key] = list(map(to_html, hints(key, self.attempt.analysis)))
        state: dict[str, Any] = {"hints": self._hints.get(key, [])[:level], "mark": None}
        if mark := self.attempt.marks.get(key):
            state["mark"] = vars(mark) | {"verdict": VERDICTS[mark.status]}
        elif key in self.attempt.stale:
            state["mark"] = {
                "status": "stale",
                "verdict": "↻ stale",
                "feedback": _STALE,
                "cells": [],
            }
        return state


class Practice(ScreenWidget):
    """Fill in each step, in any order, and have it marked. It takes what `check` takes."""

    _bundle = "practice"

    def __init__(self, data: Any, names: Iterable[object] | None = None, **options: Any) -> None:
        given = (
            data if isinstance(data, Attempt) else Attempt(analysis_to_mark(data, names, **options))
        )
        self._desk = _Desk(given)
        self._replaced: _Desk | None = None
        super().__init__()

    @classmethod
    def reopen(cls, path: str | PathLike[str]) -> "Practice":
        """The exercise and the work in a file from `save` or from the Save work button."""
        file = checked_path(path)
        try:
            with file.open("rb") as stream:
                return cls(attempts.load(stream.read(MOST_BYTES + 1)))
        except OSError as error:
            raise InputError(f"Cannot read {shown(str(file), 200)}: {error.strerror}.") from None

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the exercise, the answers and the hints taken, as JSON."""
        if checked_path(path).suffix.lower() != ".json":
            raise InputError(f"Work is saved as JSON, so end {shown(str(path), 200)} in .json.")
        with self._turn:
            return write_file(path, json.dumps(self._desk.work()).encode())

    @property
    def marks(self) -> Marks:
        """The answers that have been checked and are not stale, as `check` gives them."""
        return self._desk.attempt.marks

    @property
    def hints(self) -> dict[str, int]:
        """How far the hints were taken for each answer: 1 is the nudge, and 4 the answer."""
        return dict(self._desk.attempt.hints)

    @property
    def summary(self) -> str:
        return self._desk.attempt.summary()

    def __repr__(self) -> str:
        methods = len(self._desk.attempt.analysis.methods)
        return f"Practice with {methods} methods: {self.summary}"

    def _act(self, action: Action) -> None:
        attempt = self._desk.attempt
        match action["type"]:
            case "write":
                attempt.write(action["field"], action["text"])
            case "check":
                attempt.check(action["key"])
            case "check-all":
                attempt.check_all()
            case "hint":
                attempt.take_hint(action["key"], action["level"])
            case "open":
                opened = _Desk(attempts.load(action["content"]))
                self._replaced = self._desk if attempt.typed else self._replaced
                self._desk = opened
            case "go-back" if self._replaced:
                self._desk, self._replaced = self._replaced, self._desk

    def _draw(self) -> Screen:
        desk, attempt = self._desk, self._desk.attempt
        ending = ""
        if attempt.is_finished:
            ending = to_svg(lay_out(attempt.analysis)) + to_html(
                [Paragraph(conclusion(attempt.analysis))]
            )
        return {
            "paper": desk.paper,
            "work": desk.work(),
            "questions": {key: desk.question(key) for key in attempt.asked},
            "summary": attempt.summary(),
            "ending": ending,
            "canGoBack": self._replaced is not None,
        }

    def _static_html(self) -> str:
        return to_html(paper.on_paper(self._desk.attempt.analysis))
