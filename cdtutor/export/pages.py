"""Reports as single files, with the diagram inside."""

from base64 import b64encode
from html import escape

from cdtutor.draw.diagram import Subject, for_paper, lay_out
from cdtutor.draw.look import Look, checked_title
from cdtutor.draw.shapes import Diagram
from cdtutor.draw.svg import to_svg
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset import markdown
from cdtutor.typeset.html import styled, to_html
from cdtutor.words.measures_report import measures_report, measures_title
from cdtutor.words.report import Report, default_title, report

_PAGE_CSS = (
    "body{max-width:56rem;margin:2rem auto;padding:0 1rem;background:#fff}"
    "body .cdt .cdt-diagram{margin:1.2em 0}"
    "body .cdt .cdt-table{margin-bottom:1.2em}"
    "body .cdt td{white-space:nowrap}"
    "@page{margin:18mm}"
    "@media print{body{margin:0}h1,h2,h3,.cdt-caption{break-after:avoid}"
    "tr,svg,.cdt-formula{break-inside:avoid}"
    "body .cdt .cdt-table{overflow:visible}body .cdt td{white-space:normal}}"
)


def html_page(fragment: str, title: str, css: str = "") -> str:
    """A whole page that needs no other file. It adds the styles of `to_html`'s fragments."""
    return (
        '<!doctype html>\n<html lang="en-GB"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f"<style>{_PAGE_CSS}{css}</style></head>\n"
        f"<body><main>{styled(fragment)}</main></body></html>\n"
    )


def html_report(subject: Subject, title: str | None, width_mm: float | None, look: Look) -> str:
    heading, (before, after) = _report(subject, title)
    diagram = to_svg(_diagram(subject, width_mm, look))
    return html_page(to_html(before) + diagram + to_html(after), heading)


def markdown_report(subject: Subject, title: str | None, width_mm: float | None, look: Look) -> str:
    _, (before, after) = _report(subject, title)
    diagram = _diagram(subject, width_mm, look)
    picture = b64encode(to_svg(diagram).encode()).decode()
    return (
        f"{markdown.to_markdown(before)}![{markdown.escape(diagram.description)}][diagram]\n\n"
        f"{markdown.to_markdown(after)}[diagram]: data:image/svg+xml;base64,{picture}\n"
    )


def _report(subject: Subject, title: str | None) -> tuple[str, Report]:
    """The heading, and the report under it."""
    if isinstance(subject, Analysis):
        heading = checked_title(title) or default_title(subject)
        return heading, report(subject, heading)
    heading = checked_title(title) or measures_title(subject)
    return heading, measures_report(subject, heading)


def _diagram(subject: Subject, width_mm: float | None, look: Look) -> Diagram:
    if width_mm is None:
        return lay_out(subject, look=look)
    return for_paper(subject, None, width_mm, look)
