"""A class's sheets, and their key, as two printable documents."""

from abc import ABC, abstractmethod
from html import escape
from itertools import groupby

import segno

from cdtutor.classroom import keys
from cdtutor.classroom.sheets import Variant, sheet
from cdtutor.draw.diagram import for_paper
from cdtutor.draw.svg import to_svg
from cdtutor.draw.tikz import to_tikz
from cdtutor.export.pages import html_page
from cdtutor.typeset import latex
from cdtutor.typeset.blocks import Block, Paragraph, Tabular
from cdtutor.typeset.html import to_html
from cdtutor.typeset.latex import to_latex
from cdtutor.words.steps import all_steps

LONGEST_SCANNED = 600
"""The bytes of a link. With more, a QR code's squares would print too small to scan."""

_LONGEST_PRINTED = 130
_QUIET_ZONE = 4

_SHEET_CSS = (
    "@page{margin:12mm 16mm}section+section{break-before:page}"
    "section{display:flex;flex-direction:column;min-height:98vh}"
    "header{display:flex;justify-content:space-between;gap:1em}header svg{flex:none}"
    "body .cdt.cdt p{max-width:none;white-space:pre-wrap;margin:.3em 0}"
    "body .cdt.cdt h2{margin:0}header a{overflow-wrap:anywhere;color:inherit}"
    "body .cdt.cdt .cdt-table{margin:.2em 0}body .cdt.cdt .tasks p{margin:.7em 0 0}"
    "body .cdt.cdt .cdt-table :is(th,td){padding-block:.1em}"
    ".drawing{flex:1;min-height:32mm;margin-top:.4em;border:1px solid #999}"
    ".writing{height:7mm;border-bottom:1px solid #999}"
    ".lookups{display:flex;flex-wrap:wrap;gap:0 1.5em;margin-top:.5em;break-inside:avoid}"
    "body .cdt.cdt .lookups :is(table,p){font-size:10px;line-height:1.15}"
    "body .cdt.cdt .lookups .cdt-table :is(th,td){padding-right:.6em;white-space:nowrap}"
    "@media print{body .cdt{font-size:13px;line-height:1.35}}"
    "@media screen{section+section{margin-top:3em;padding-top:2em;border-top:1px solid #bbb}}"
)
_KEY_CSS = (
    "@page{margin:14mm}section{break-inside:avoid;border-top:1px solid #bbb}"
    ".lines{break-after:page}.beside{display:flex;gap:1.5em;align-items:center}"
    ".beside>*{min-width:0}body .cdt.cdt section h3{margin-top:.5em}"
    "body .cdt.cdt p{max-width:none;margin:.3em 0}body .cdt.cdt .cdt-table{margin:.2em 0}"
    "body .cdt.cdt :is(.lines,.beside) .cdt-table table{font-size:10px;line-height:1.2}"
    "body .cdt.cdt .lines .cdt-table :is(th,td){padding-right:.8em;border-bottom:1px solid #ddd}"
    "body .cdt .lines td:nth-child(-n+6){white-space:nowrap}"
    "body .cdt .beside+.cdt-aside{font-size:11px}"
)
_SHEET_PREAMBLE = r"\pagestyle{empty}\geometry{margin=14mm}\setlength{\parskip}{4pt}"
_KEY_PREAMBLE = r"\geometry{margin=14mm,includefoot}"
_TEX_ROOM = (
    r"\par\nopagebreak\smallskip\hrule\vspace*{32mm plus 1fill}\hrule" + "\n"
    + r"\vspace{7mm}\hrule height .2pt" * 3 + "\n\\smallskip\n"
)  # fmt: skip
_TEX_COLUMNS = "".join(
    rf">{{\raggedright\arraybackslash}}p{{{width}mm}}" for width in (38, 37, 25, 3, 9, 13, 19, 20)
)
_TEX_ROWS_BESIDE, _TEX_LETTERS_BESIDE = 20, 28


class Booklets(ABC):
    """Variants are added one at a time, and only their text is kept."""

    def __init__(self, title: str, shows_working: bool) -> None:
        self._title, self._shows_working = title, shows_working
        self._sheets: list[str] = []
        self._lines: list[list[str]] = []
        self._keys: list[str] = []

    def add(self, variant: Variant, is_new_table: bool = True) -> None:
        """A table that many share is worked once."""
        self._sheets.append(self._sheet(variant))
        self._lines.append(keys.line(variant))
        if is_new_table:
            working = all_steps(variant.analysis).blocks() if self._shows_working else []
            self._keys.append(self._key(variant, working))

    @abstractmethod
    def documents(self) -> tuple[str, str]:
        """The sheets, each on a new page, and the key."""

    @abstractmethod
    def _sheet(self, variant: Variant) -> str: ...

    @abstractmethod
    def _key(self, variant: Variant, working: list[Block]) -> str: ...


class HtmlBooklets(Booklets):
    def documents(self) -> tuple[str, str]:
        lines = f'<div class="lines">{to_html(keys.overview(self._title, self._lines))}</div>'
        return (
            html_page("".join(self._sheets), self._title, _SHEET_CSS),
            html_page("".join([lines, *self._keys]), f"{self._title}: key", _KEY_CSS),
        )

    def _sheet(self, variant: Variant) -> str:
        parts, link, picture = sheet(variant, self._title), variant.link, ""
        if qr := _qr_code(link):
            side = f"{_millimetres(qr):.0f}mm"
            picture = qr.svg_inline(omitsize=True, title="The sheet's link").replace(
                "<svg ", f'<svg width="{side}" height="{side}" ', 1
            )
        address = link and f'<a href="{escape(link)}">{escape(_printed(link))}</a>'
        lookups = "".join(f"<div>{to_html([table])}</div>" for table in parts.lookups)
        lines = '<div class="writing"></div>' * 3
        return (
            f"<section><header><div>{to_html(parts.head)}{address}</div>{picture}</header>"
            f'{to_html(parts.table)}<div class="tasks">{to_html(parts.tasks)}</div>'
            f'<div class="drawing"></div>{lines}<div class="lookups">{lookups}</div></section>'
        )

    def _key(self, variant: Variant, working: list[Block]) -> str:
        above, beside, beneath = map(to_html, keys.answers(variant))
        diagram = to_svg(for_paper(variant.analysis))
        return (
            f'<section>{above}<div class="beside">{beside}{diagram}</div>{beneath}</section>'
            f"{to_html(working)}"
        )


class LatexBooklets(Booklets):
    def documents(self) -> tuple[str, str]:
        heading, table = keys.overview(self._title, self._lines)
        assert isinstance(table, Tabular)
        rows = (" & ".join(map(latex.escape, row)) + r" \\" for row in (table.header, *table.rows))
        lines = [
            to_latex([heading, Paragraph(table.caption, "aside")]),
            rf"{{\scriptsize\setlength{{\tabcolsep}}{{3pt}}\begin{{longtable}}[l]{{{_TEX_COLUMNS}}}",
            rf"\toprule {next(rows)}\midrule\endhead",
            *rows,
            r"\bottomrule\end{longtable}}\clearpage",
        ]
        return (
            latex.document("\\clearpage\n".join(self._sheets), _SHEET_PREAMBLE),
            latex.document("\n".join([*lines, *self._keys]), _KEY_PREAMBLE),
        )

    def _sheet(self, variant: Variant) -> str:
        parts, qr = sheet(variant, self._title), _qr_code(variant.link)
        address = r"\allowbreak{}".join(map(latex.escape, _printed(variant.link)))
        head = rf"{to_latex(parts.head)}{{\footnotesize\raggedright\ttfamily {address}\par}}"
        lookups = (_box(0.49, _shrunk(to_latex([table]))) for table in parts.lookups)
        return (
            rf"{_box(0.74, head)}\hfill{_tex_squares(qr) if qr else ''}" + "\n\n\\smallskip"
            rf"{{\renewcommand{{\arraystretch}}{{1.15}}{to_latex(parts.table)}}}"
            rf"{{\setlength{{\parskip}}{{7pt}}{to_latex(parts.tasks)}}}{_TEX_ROOM}"
            + r"\hfill".join(lookups)
            + "\n"
        )

    def _key(self, variant: Variant, working: list[Block]) -> str:
        above, beside, beneath = map(to_latex, keys.answers(variant))
        diagram = to_tikz(for_paper(variant.analysis))
        sample = variant.analysis.sample
        assert sample is not None
        width = max(map(len, sample.datasets)) + sum(max(len(m), 5) for m in sample.table.methods)
        if variant.analysis.n > _TEX_ROWS_BESIDE or width > _TEX_LETTERS_BESIDE:
            return f"{above}{beside}{diagram}\n\n{beneath}{to_latex(working)}"
        picture = rf"\resizebox{{\linewidth}}{{!}}{{{diagram}}}"
        middle = rf"{_box(0.5, beside)}\hfill{_box(0.45, picture)}"
        return (
            _box(1, f"{above}{middle}\n\n\\smallskip{beneath}")
            + f"\\bigskip\n\n{to_latex(working)}"
        )


def _printed(link: str) -> str:
    """A link that holds a whole table is for following, and not for typing."""
    return link if len(link) <= _LONGEST_PRINTED else link[: _LONGEST_PRINTED - 40] + "…"


def _qr_code(link: str) -> segno.QRCode | None:
    if not 0 < len(link.encode()) <= LONGEST_SCANNED:
        return None
    return segno.make_qr(link, mask=2)  # Trying all eight masks takes most of a sheet's time.


def _millimetres(qr: segno.QRCode) -> float:
    return max(26, 0.42 * qr.symbol_size(border=_QUIET_ZONE)[0])


def _tex_squares(qr: segno.QRCode) -> str:
    """Rules, a row at a time: a drawing package would take minutes over a class."""
    unit = _millimetres(qr) / qr.symbol_size(border=_QUIET_ZONE)[0]
    rows = (
        "".join(
            rf"\vrule width{unit * len(list(run)):.3f}mm height{unit:.3f}mm "
            if is_dark
            else rf"\kern{unit * len(list(run)):.3f}mm "
            for is_dark, run in groupby(row)
        )
        for row in qr.matrix
    )
    boxes = "\n".join(rf"\hbox{{{row}}}" for row in rows)
    return rf"\parbox{{{unit * len(qr.matrix) + 0.1:.2f}mm}}{{\vbox{{\offinterlineskip{boxes}}}}}"


def _box(share: float, content: str) -> str:
    return rf"\begin{{minipage}}{{{share}\linewidth}}{content}\end{{minipage}}"


def _shrunk(content: str) -> str:
    """Set for the page's width, and then scaled to its box."""
    return rf"\resizebox{{\linewidth}}{{!}}{{\begin{{minipage}}{{125mm}}{content}\end{{minipage}}}}"
