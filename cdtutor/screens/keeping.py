"""A widget's work through time: how it began, how it stands, and what was replaced on the way."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import ClassVar, TypedDict

from cdtutor.errors import InputError, shown
from cdtutor.screens import snapshots
from cdtutor.screens.snapshots import MOST_EARLIER, Snapshot, Work

NOWHERE = "Work is not kept here."


@dataclass
class StartAfresh:
    pass


@dataclass
class BringBack:
    """The latest work that was replaced. Repeating it goes round all of them."""


@dataclass
class DownloadWork:
    pass


@dataclass
class OpenWork:
    content: bytes


Replacing = StartAfresh | BringBack | OpenWork


class KeepingScreen(TypedDict):
    """`home` names the place where the work is kept, if there is one. News goes at the top."""

    home: str
    text: str
    isNews: bool
    isKept: bool
    hasWork: bool
    earlier: int


class Keepable(ABC):
    """A host reads `fingerprint`, sets `home`, and restores what it has under that fingerprint.

    Some time after each change it stores `snapshot()`. If it cannot, it sets `trouble`.
    """

    widget: ClassVar[str]

    def __init__(self) -> None:
        self.home = ""
        self.trouble = ""
        self.news = ""
        self._is_touched = False
        """Whether the learner, and not code alone, has made the present work."""
        self._was_finished = False
        self._earlier: list[Work] = []
        self._done: dict[str, int] = {}

    @abstractmethod
    def work(self) -> Work:
        """A copy that later actions leave alone. It holds no unrevealed answer."""

    @abstractmethod
    def take_up(self, work: Work, is_first: bool) -> None:
        """Replace the work, or raise an InputError and change nothing.

        `is_first` says that the widget opens with it, so that there is nothing to undo.
        """

    @abstractmethod
    def given(self) -> object:
        """What the code gave the widget, as JSON that is the same in every release."""

    @property
    def is_finished(self) -> bool:
        return False

    @cached_property
    def _start(self) -> tuple[Work, str]:
        """Fixed when first asked for, so that it includes what the rest of the cell assigned."""
        return self.work(), sha256(json.dumps([self.widget, self.given()]).encode()).hexdigest()

    @property
    def fingerprint(self) -> str:
        """Work belongs only to a widget that started as this one did."""
        return self._start[1][:16]

    def snapshot(self) -> str | None:
        """None while there is nothing to keep."""
        work = self.work() if self._is_touched else None
        if work is None and not self._earlier and not self._was_finished:
            return None
        return snapshots.dump(self._snapshot(work, [w for w in self._earlier if w != work]))

    def restore(self, text: str) -> None:
        """Carry on from a snapshot, or raise an InputError and change nothing."""
        snapshot = self._own_snapshot(text.encode())
        if snapshot["work"] is not None:
            self._replace(snapshot["work"], is_first=True)
            self.news = "Your work was restored."
        self._shelve(snapshot["earlier"])
        self._was_finished |= snapshot["was_finished"]
        self._done = snapshot["done"] | self._done

    def offer(self, text: str) -> None:
        """Leave the present work, and let the learner bring back a snapshot's."""
        snapshot = self._own_snapshot(text.encode())
        self._shelve([*filter(None, [snapshot["work"]]), *snapshot["earlier"]])

    def set_aside(self, work: Work) -> None:
        """Hold on to the learner's work, since something else has taken its place."""
        if self._is_touched:
            self._shelve([work])

    def replaced_by_code(self, work: Work) -> None:
        self.set_aside(work)
        self._is_touched, self.news = False, self.news and "Code has replaced your work."

    def work_in(self, content: bytes) -> Work:
        """The work in a downloaded file."""
        return self._own_snapshot(content)["work"] or self._start[0]

    def _keep(self, action: Replacing) -> None:
        match action:
            case StartAfresh():
                self._replace(self._start[0])
                self._is_touched = False
            case OpenWork(content):
                self._replace(self.work_in(content))
            case BringBack():
                present = [self.work()] if self._is_touched else []
                if others := [work for work in self._earlier if work not in present]:
                    self._earlier = [*others[1:], others[0]]  # One that fails must not bar the way.
                    self.take_up(others[0], False)
                    self._earlier, self._is_touched = [*others[1:], *present], True
        self.news = self.news and "Your work is kept as you go."

    def _replace(self, work: Work, is_first: bool = False) -> None:
        present, _ = self.work(), self._start
        self.take_up(work, is_first)
        self.set_aside(present)
        self._is_touched = True

    def _shelve(self, works: list[Work]) -> None:
        earlier: list[Work] = []
        for work in (*works, *self._earlier):
            if work not in earlier and work != self._start[0]:
                earlier.append(work)
        self._earlier = earlier[:MOST_EARLIER]

    def _snapshot(self, work: Work | None, earlier: list[Work]) -> Snapshot:
        return {
            "format": snapshots.FORMAT,
            "version": snapshots.VERSION,
            "widget": self.widget,
            "work": work,
            "earlier": earlier,
            "was_finished": self._was_finished,
            "done": self._done,
        }

    def _own_snapshot(self, content: bytes) -> Snapshot:
        snapshot = snapshots.load(content)
        if snapshot["widget"] != self.widget:
            raise InputError(f"This work is from another widget: {shown(snapshot['widget'])}.")
        return snapshot

    def _keeping_screen(self) -> KeepingScreen:
        state = "Your work is kept as you go." if self.home else NOWHERE
        return {
            "home": self.home,
            "text": f"{self.news} {self.trouble}".strip() or state,
            "isNews": bool(self.news or self.trouble),
            "isKept": bool(self.home) and not self.trouble,
            "hasWork": self._is_touched,
            "earlier": len(self._earlier),
        }
