"""What every widget's logic shares: numbered actions come in as JSON, and a screen goes out.

An action is a dataclass, and its "type" in JSON is the class's name. Screens and replies are
TypedDicts. tools/write_contract.py turns them all into TypeScript.
"""

import json
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypedDict, TypeVar

from cdtutor import export
from cdtutor.errors import InputError, shown
from cdtutor.screens import snapshots
from cdtutor.screens.json_types import alternatives, conformed, hints_of
from cdtutor.screens.keeping import DownloadWork, Keepable, Replacing

_VIEWS_REMEMBERED = 32

Action = TypeVar("Action")
Screen = TypeVar("Screen", bound=Mapping[str, object])


class Message(TypedDict):
    """Each view numbers its actions, so that it can tell which of them a screen has taken in."""

    view: str
    number: int
    action: dict[str, Any]


@dataclass
class Ping:
    """Finds out whether Python is there."""


SharedAction = Ping | Replacing | DownloadWork


class NoticeReply(TypedDict):
    """Why an action was refused, or what it did."""

    kind: Literal["notice"]
    text: str


class DownloadReply(TypedDict):
    """The file's content is attached."""

    kind: Literal["download"]
    filename: str


class DrawingReply(TypedDict):
    """An SVG is attached, from which the browser makes the file that Python cannot."""

    kind: Literal["drawing"]
    filename: str


class CodeReply(TypedDict):
    kind: Literal["python"]
    text: str


class BokehReply(TypedDict):
    """BokehJS is attached."""

    kind: Literal["bokeh"]


Reply = NoticeReply | DownloadReply | DrawingReply | CodeReply | BokehReply


class Response(NamedTuple):
    """What a host passes on to the views."""

    screen: str | None
    """As JSON. After any but None, which means that nothing changed, take a new snapshot."""
    done: dict[str, int]
    """The number of each view's latest action."""
    replies: list[tuple[str, bytes | None]]
    """Each as JSON that names the view which asked, with its attachment."""
    failure: Exception | None
    """A fault in cdtutor, for the host's log. The learner has been told."""


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


class Presenter(Keepable, Generic[Action, Screen]):
    """One widget's logic. A host passes it one message at a time."""

    actions: ClassVar[Any]
    """The union of the actions that it takes."""
    looking: ClassVar[tuple[type, ...]] = ()
    """Those of them that change what is in view, but not the work."""

    def __init__(self) -> None:
        super().__init__()
        self._replies: list[tuple[Reply, bytes | None]] = []

    @abstractmethod
    def act(self, action: Action) -> None:
        """Carry out one action. An InputError is shown to the learner, and changes nothing."""

    @abstractmethod
    def draw(self) -> Screen:
        """All that the browser shows. Saved notebooks embed it, so it holds no hidden answer."""

    @abstractmethod
    def picture(self) -> str:
        """HTML for a page that runs no widgets, such as GitHub's."""

    def screen(self) -> str:
        """What `draw` gives, with how the work is kept under "keeping"."""
        return to_json({**self.draw(), "keeping": self._keeping_screen()})

    @property
    def done(self) -> dict[str, int]:
        return self._done

    def receive(self, text: str, attachment: bytes = b"") -> Response:
        """Take a `Message` as JSON. A file travels as the attachment.

        Raises an InputError only if the text is no message, since then there is no view to tell.
        """
        message = _parsed_message(text)
        view, action, failure = message["view"], None, None
        self._replies = []
        try:
            action = self._parsed_action(message["action"], attachment)
            self._carry_out(action)
        except InputError as error:
            self.tell(error.question or str(error))
        except Exception as error:
            failure = self._reported(error)
        try:
            screen = None if isinstance(action, Ping) else self.screen()
        except Exception as error:
            screen, failure = None, self._reported(error)
        others = [item for item in self._done.items() if item[0] != view]
        self._done = dict([*others[-_VIEWS_REMEMBERED:], (view, message["number"])])
        replies = [(to_json({"view": view, **reply}), extra) for reply, extra in self._replies]
        self._replies = []
        return Response(screen, self._done, replies, failure)

    def reply(self, reply: Reply, attachment: bytes | None = None) -> None:
        """Give the view whose action is in hand something that is not part of the screen."""
        self._replies.append((reply, attachment))

    def send_file(self, stem: str, suffix: str, render: Callable[[str], bytes]) -> None:
        """Have the browser download what `render` gives for this suffix."""
        if export.can_write(suffix):
            self.reply({"kind": "download", "filename": stem + suffix}, render(suffix))
        else:
            self.reply({"kind": "drawing", "filename": stem + suffix}, render(".svg"))

    def tell(self, text: str) -> None:
        if text:
            self.reply({"kind": "notice", "text": text})

    def _carry_out(self, action: Any) -> None:
        if isinstance(action, Ping):
            return
        _ = self._start
        if isinstance(action, DownloadWork):
            content = snapshots.dump(self._snapshot(self.work(), [])).encode()
            self.reply({"kind": "download", "filename": f"{self.widget}-work.json"}, content)
        elif isinstance(action, Replacing):
            self._keep(action)
        else:
            self.act(action)
            self._is_touched |= not isinstance(action, self.looking)
        self._was_finished |= self._is_touched and self.is_finished

    def _reported(self, error: Exception) -> Exception:
        self.tell(f"Python raised {type(error).__name__}: {error}")
        return error

    def _parsed_action(self, given: dict[str, Any], attachment: bytes) -> Any:
        parts = dict(given)
        name = parts.pop("type", None)
        for kind in alternatives(self.actions | SharedAction):
            if kind.__name__ == name:
                parts |= {key: attachment for key, hint in hints_of(kind).items() if hint is bytes}
                return conformed(parts, kind, f"The action {name}")
        raise InputError(f"This widget has no action named {shown(name)}.")


def _parsed_message(text: str) -> Message:
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"A message must be JSON, not {shown(text)}.") from None
    message: Message = conformed(parsed, Message, "The message")
    return message
