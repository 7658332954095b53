"""index.html, with the first screen of every widget already drawn."""

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any
from urllib.parse import quote

from cdtutor.course.lessons import LESSONS
from cdtutor.site.places import FIRST_SHEET, presenter_at


def front_page(plan: dict[str, Any], bundles: dict[str, str], first_notebook: str) -> bytes:
    """`plan` is the `Plan` of js/site/plan.ts, less what is added here."""
    places = ["tutor", f"sheet={FIRST_SHEET}", *(f"lesson={name}" for name in LESSONS)]
    screens = {place: _first_screen(place) for place in places}
    lessons = (
        f'<li><a href="#lesson={quote(name)}">{escape(lesson.title)}</a></li>'
        for name, lesson in LESSONS.items()
    )
    data = json.dumps(plan | {"screens": screens, "firstSheet": FIRST_SHEET})
    template = Template((files("cdtutor.site") / "index.html").read_text(encoding="utf-8"))
    return template.substitute(
        {name.replace(".", "_").replace("-", "_"): file for name, file in bundles.items()},
        plan=data.replace("<", "\\u003c"),
        picture=presenter_at("tutor").picture(),
        lessons="".join(lessons),
        notebook=quote(first_notebook),
    ).encode()


def _first_screen(place: str) -> str:
    presenter = presenter_at(place)
    presenter.home = place
    return presenter.screen()
