"""The seven steps. Each is worded here once; every widget, report and answer key renders these."""

from collections.abc import Callable

from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.step import Step, Steps
from cdtutor.words.steps.friedman_step import friedman_step
from cdtutor.words.steps.rank_steps import average_step, average_title, rank_step
from cdtutor.words.steps.verdicts import conclusion_step, groups_step, pairs_step

__all__ = ["Step", "Steps", "all_steps", "one_step", "step_titles"]

_STEPS: tuple[Callable[[Analysis], Step], ...] = (
    rank_step,
    average_step,
    friedman_step,
    lambda analysis: analysis.procedure.step(analysis),
    pairs_step,
    groups_step,
    conclusion_step,
)


def one_step(analysis: Analysis, number: int) -> Step:
    """Step 1 to 7; the first two need the rows."""
    return _STEPS[number - 1](analysis)


def all_steps(analysis: Analysis) -> Steps:
    """All seven, or 3 to 7 when only the average ranks are known."""
    return Steps(one_step(analysis, number) for number in range(1 if analysis.sample else 3, 8))


def step_titles(analysis: Analysis) -> list[str]:
    """The seven titles, without doing the steps."""
    return [
        "Rank",
        average_title(analysis),
        "Friedman",
        analysis.step_4_title,
        "Pairs",
        "Groups",
        "Conclusion",
    ]
