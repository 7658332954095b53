"""The presenters on their own, as a host other than Jupyter drives them."""

import json
import subprocess
import sys

import pytest

import cdtutor as ct
from cdtutor.screens.desk.loading import moment_of_data
from cdtutor.screens.tutor_screen import TutorPresenter


@pytest.fixture
def presenter():
    return TutorPresenter(moment_of_data(None, None, {}))


def message(action, view="v", number=1):
    return json.dumps({"view": view, "number": number, "action": action})


def notices(response):
    return [json.loads(reply)["text"] for reply, _ in response.replies]


def test_a_presenter_runs_where_jupyter_cannot_be_imported():
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["anywidget", "ipywidgets", "traitlets", "IPython"]))
import cdtutor.screens.practice_screen, cdtutor.screens.tutor_screen
from cdtutor.screens.lesson_screen import LessonPresenter
skip = {message({"type": "Reveal", "choice": None})!r}
print(LessonPresenter("twenty-vs-eighty").receive(skip).screen.encode("ascii", "ignore").decode())
"""
    screen = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    assert screen["reveal"]["answer"] == "0.524: it halves"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({}, "no action named None"),
        ({"type": "CheckAll"}, "no action named 'CheckAll'"),
        ({"type": "TypeAlpha"}, "TypeAlpha lacks 'text'"),
        ({"type": "TypeAlpha", "text": 0.1}, "TypeAlpha.text must be text, not 0.1"),
        ({"type": "RemoveDataset", "row": True}, "row must be a whole number, not True"),
        ({"type": "Undo", "steps": 2}, "Undo has no part named 'steps'"),
        ({"type": "ShowPanel", "name": "x"}, "must be 'steps', 'what-if', "),
        ({"type": "ShowStep", "number": 8}, "from 1 to 7"),
        ({"type": "OpenExample", "name": "x"}, "twenty"),
    ],
)
def test_a_malformed_action_is_refused_and_counted_as_done(presenter, action, cause):
    before = presenter.screen()
    response = presenter.receive(message(action, number=7))
    assert cause in notices(response)[0]
    assert (response.screen, response.done, response.failure) == (before, {"v": 7}, None)


@pytest.mark.parametrize("text", ["", "[]", '{"view": "v", "action": {}}'])
def test_what_is_no_message_raises(presenter, text):
    with pytest.raises(ct.InputError, match="message"):
        presenter.receive(text)


def test_each_view_has_its_own_count(presenter):
    presenter.receive(message({"type": "Undo"}, "a", 3))
    response = presenter.receive(message({"type": "Ping"}, "b", 1))
    assert (response.done, response.screen) == ({"a": 3, "b": 1}, None)


def test_a_fault_is_told_and_handed_to_the_host(presenter):
    presenter.desk.act = lambda action: 1 / 0
    response = presenter.receive(message({"type": "Undo"}))
    assert isinstance(response.failure, ZeroDivisionError) and response.done == {"v": 1}
    assert notices(response) == ["Python raised ZeroDivisionError: division by zero"]


def test_half_an_emoji_can_be_sent_back(presenter):
    response = presenter.receive(message({"type": "TypeAlpha", "text": "\ud83d"}))
    assert json.loads(response.screen.encode())["alpha"] == "?"
