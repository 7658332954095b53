"""Reports as single files, with the diagram inside."""

from base64 import b64encode
from html import escape

from cdtutor.draw.diagram import for_paper, lay_out
from cdtutor.draw.look import Look, checked_title
from cdtutor.draw.shapes import Diagram
from cdtutor.draw.svg import to_svg
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset import markdown
from cdtutor.typeset.html import styled, to_html
from cdtutor.words.report import default_title, report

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


def html_report(analysis: Analysis, title: str | None, width_mm: float | None, look: Look) -> str:
    heading = checked_title(title) or default_title(analysis)
    before, after = report(analysis, heading)
    return html_page(
        to_html(before) + to_svg(_diagram(analysis, width_mm, look)) + to_html(after), heading
    )


def markdown_report(
    analysis: Analysis, title: str | None, width_mm: float | None, look: Look
) -> str:
    before, after = report(analysis, checked_title(title))
    diagram = _diagram(analysis, width_mm, look)
    picture = b64encode(to_svg(diagram).encode()).decode()
    return (
        f"{markdown.to_markdown(before)}![{markdown.escape(diagram.description)}][diagram]\n\n"
        f"{markdown.to_markdown(after)}[diagram]: data:image/svg+xml;base64,{picture}\n"
    )


def _diagram(analysis: Analysis, width_mm: float | None, look: Look) -> Diagram:
    return (
        lay_out(analysis, look=look)
        if width_mm is None
        else for_paper(analysis, None, width_mm, look)
    )
