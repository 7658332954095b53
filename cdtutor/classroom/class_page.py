"""class.html: where the class went wrong, and what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from statistics import median

from cdtutor.classroom.assignment import Assignment
from cdtutor.classroom.hand_ins import Problem
from cdtutor.classroom.remedies import remedy
from cdtutor.classroom.roster import Student
from cdtutor.classroom.scoring import Script
from cdtutor.errors import listed
from cdtutor.export.pages import html_page
from cdtutor.marking.marks import VERDICTS
from cdtutor.typeset.blocks import Block, Heading, Paragraph, Tabular
from cdtutor.typeset.html import to_html
from cdtutor.typeset.numbers import counted, number

UNANSWERED = "– unanswered"

_Scripts = Mapping[Student, Script]

_OUTCOMES: dict[str, str] = dict([*VERDICTS.items(), ("blank", UNANSWERED)])
_BANDS = 5
_CSS = (
    ".chart{display:grid;grid-template-columns:11em 1fr 4em;gap:4px 10px;align-items:center;"
    "break-inside:avoid;margin:.6em 0}.chart>b{font-weight:400;text-align:right}"
    ".bar{display:flex;height:20px}"
    ".bar span,.key span{print-color-adjust:exact;font-size:11px;line-height:20px;"
    "white-space:nowrap;overflow:hidden;text-align:center}"
    ".key span{display:inline-block;padding:0 8px;margin-right:6px}"
    ".correct{background:#1a5fb4;color:#fff}.follows{background:#b3d0f5}"
    ".wrong{background:#b3430c;color:#fff}.invalid{background:#f5dc9b}.blank{background:#e6e6e6}"
    ".mistake{break-inside:avoid;margin-bottom:.9em}.mistake .chart{margin:0}"
    "body .cdt .mistake p{margin:.1em 0 0 calc(11em + 21px)}"
    "body .cdt.cdt .cdt-table :is(th,td){white-space:normal;vertical-align:top}"
    "body .cdt.cdt .cdt-table :is(th,td):nth-child(-n+2){min-width:7em}"
    "body .cdt.cdt .cdt-table td{overflow-wrap:anywhere}"
)


def class_page(
    assignment: Assignment,
    titles: Mapping[str, str],
    scripts: _Scripts,
    problems: Sequence[Problem],
) -> str:
    """`titles` has the title of each step that is graded. There is at least one script."""
    scores = [script.score for script in scripts.values()]
    opening = (
        f"{len(scripts):,} of {counted(len(assignment.sheets), 'student')} graded. The median "
        f"score is {number(median(scores))} of {number(assignment.out_of)}."
    )
    if problems:
        opening += f" Look at the {counted(len(problems), 'problem')} under Hand-ins, below."
    parts = [
        to_html([Heading(f"{assignment.title}: the class", 1), Paragraph(opening, "result")]),
        _steps(titles, scripts),
        _mistakes(scripts),
        _spread(scores, assignment.out_of),
        to_html([*_unexplained(titles, scripts), *_hand_ins(assignment, scripts, problems)]),
    ]
    return html_page("".join(parts), f"{assignment.title}: the class", _CSS)


def _bar(label: str, counts: Mapping[str, int], whole: int, figure: str) -> str:
    """One row of a chart. A part that is wide enough shows its sign and its count."""
    parts = "".join(
        f'<span class="{kind}" style="width:{100 * count / whole:.2f}%">'
        f"{f'{_OUTCOMES[kind][0]} {count}' * (len(counts) > 1 and count / whole >= 0.06)}</span>"
        for kind, count in counts.items()
    )
    said = ", ".join(f"{count} {_OUTCOMES[kind][2:]}" for kind, count in counts.items())
    told = f'role="img" aria-label="{said}" title="{said}"' if len(counts) > 1 else ""
    return f'<b>{escape(label)}</b><div class="bar" {told}>{parts}</div><span>{figure}</span>'


def _chart(*rows: str) -> str:
    return f'<div class="chart">{"".join(rows)}</div>'


def _steps(titles: Mapping[str, str], scripts: _Scripts) -> str:
    rows = []
    for key, title in titles.items():
        found = Counter(
            s.steps[key].mark.status if key in s.steps else "blank" for s in scripts.values()
        )
        share = (found["correct"] + found["follows"]) / len(scripts)
        rows.append(_bar(title, {k: found[k] for k in _OUTCOMES}, len(scripts), f"{share:.0%}"))
    legend = "".join(f'<span class="{kind}">{words}</span>' for kind, words in _OUTCOMES.items())
    note = "The percentage did the step rightly, from the true figures or following from their own."
    head = to_html([Heading("Each step", 2), Paragraph(note, "aside")])
    return f'{head}<div class="key">{legend}</div>{_chart(*rows)}'


def _mistakes(scripts: _Scripts) -> str:
    makers: dict[str, set[Student]] = defaultdict(set)
    comments: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for student, script in scripts.items():
        for mark in (step.mark for step in script.steps.values()):
            for name in mark.mistakes:
                makers[name].add(student)
                comments[name][len(mark.mistakes), f"{mark.title}: {mark.comment}"] += 1
    note = "Students who made each. An answer that two mistakes give is counted for both."
    parts = [
        to_html([Heading("What to teach again", 2)]),
        to_html([Paragraph(note if makers else "Nobody made a known mistake.", "aside")]),
    ]
    for name in sorted(makers, key=lambda name: (-len(makers[name]), name)):
        count, said = len(makers[name]), comments[name]
        _, plainest = min(said, key=lambda comment: (comment[0], -said[comment]))
        words = [Paragraph(plainest, "aside"), Paragraph(f"Go back to {remedy(name)}.", "aside")]
        bar = _bar(name, {"wrong": count}, max(map(len, makers.values())), f"{count:,}")
        parts.append(f'<div class="mistake">{_chart(bar)}{to_html(words)}</div>')
    return "".join(parts)


def _spread(scores: list[float], out_of: float) -> str:
    counts = Counter(min(int(score / out_of * _BANDS + 1e-9), _BANDS - 1) for score in scores)
    rows = (
        _bar(_band(band), {"correct": counts[band]}, max(counts.values()), f"{counts[band]:,}")
        for band in reversed(range(_BANDS))
    )
    return to_html([Heading("Scores", 2)]) + _chart(*rows)


def _band(band: int) -> str:
    low, high = band / _BANDS, (band + 1) / _BANDS
    return f"{low:.0%} to {'under ' * (high < 1)}{high:.0%}"


def _unexplained(titles: Mapping[str, str], scripts: _Scripts) -> list[Block]:
    rows = [
        [title, str(student), step.written, VERDICTS[step.mark.status]]
        for key, title in titles.items()
        for student, script in scripts.items()
        if (step := script.steps.get(key))
        and step.mark.status in ("wrong", "invalid")
        and not step.mark.mistakes
    ]
    table = Tabular("No known mistake gives these.", ["Step", "Student", "Answer", "Mark"], rows)
    return [Heading("Answers that nothing explains", 2), table if rows else Paragraph("None.")]


def _hand_ins(
    assignment: Assignment, scripts: _Scripts, problems: Sequence[Problem]
) -> list[Block]:
    blocks: list[Block] = [Heading("Hand-ins", 2)]
    if problems:
        rows = [[one.kind, one.student, one.source, one.text] for one in problems]
        blocks.append(Tabular("", ["Problem", "Student", "File", "What happened"], rows))
    absent = [str(student) for student in assignment.sheets if student not in scripts]
    words = f"No score, since nothing of theirs was marked: {listed(absent, len(absent))}."
    return [*blocks, Paragraph(words if absent else "Everyone has a score.")]
