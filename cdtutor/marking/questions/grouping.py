"""Step 6: the groups in which no pair differs."""

from collections.abc import Iterator
from typing import Any

from cdtutor.errors import listed
from cdtutor.marking.answers.sets import GroupSet, groups_left
from cdtutor.marking.pencil import HONEST
from cdtutor.marking.question import Hints, Question, Slip, mistake
from cdtutor.marking.questions.decision import DECISION
from cdtutor.marking.questions.differing_pairs import PAIRS
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Paragraph
from cdtutor.words.steps import one_step

_UNTESTED = "untested"


class Groups(Question):
    key = "groups"
    step = 6
    title, noun = "Groups", "groups"
    answer_type = GroupSet
    uses = (PAIRS,)
    nudge = (
        "Put the {method.many} in order. From each, go on until you would take in a pair that "
        "differs."
    )
    self_check = "No pair within a group may differ, and each group must be as large as it can be."

    def why_not_asked(self, analysis: Analysis) -> str | None:
        if analysis.cd is None and analysis.groups is None:
            return "they are too many to list. Give significant= instead"
        return None

    def instruction(self, task: Task) -> str:
        return "as {{{}, {}}} {{…}}, or all, or none".format(*task.analysis.methods)

    def ways(self, work: Work) -> Iterator[Way]:
        for pairs, _ in work.values(PAIRS):
            yield Way(groups_left(pairs, work.analysis))
            if not pairs and not all(DECISION.open_to(work)):
                yield Way(frozenset(), _UNTESTED)

    @mistake(
        "chained-groups",
        "The two ends of that chain differ, so keep the groups apart and let them overlap.",
        outcome="overlap",
    )
    def _chained(self, work: Work) -> Iterator[Slip]:
        for groups, _ in self.ways(work):
            chains: list[frozenset[int]] = []
            for group in groups or ():
                touching = [chain for chain in chains if chain & group]
                chains = [chain for chain in chains if not chain & group] + [group.union(*touching)]
            # With no verdict given, one group of all may as well mean that nothing was found.
            is_shown = PAIRS in work.given or DECISION in work.given
            if not is_shown and chains == [frozenset(range(work.analysis.k))]:
                continue
            what = work.task.say("joining groups that share one {method}")
            yield Slip(Way(frozenset(chains)), what)

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        if way.form == _UNTESTED:
            yield work.task.say(
                "Friedman did not reject, so no groups are sought. A diagram shows that by one bar "
                "through all the {method.many}."
            )
        elif PAIRS not in work.given:
            for pairs in work.rounding(HONEST).values(PAIRS) if is_rounded else work.values(PAIRS):
                if groups_left(pairs.value, work.analysis) == way.value:
                    yield from PAIRS.remarks(pairs, work, is_rounded)
                    return

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        analysis, pairs = work.analysis, work.first(PAIRS)
        groups = sorted(answer.value, key=sorted)
        for group in groups:
            if within := [sorted(pair) for pair in pairs if pair <= group]:
                return f"The pair {analysis.pair_name(*min(within))} differs, yet shares a group."
        for group in groups:
            if any(group < full for full in groups_left(pairs, analysis) or ()):
                members = listed(analysis.names(sorted(group)))
                return f"The group of {members} can take another {analysis.nouns.method}."
        return "A group is missing." if analysis.control is None else "It needs the control."

    def hints(self, analysis: Analysis) -> Hints:
        step, order = one_step(analysis, self.step), analysis.names(analysis.axis_order)
        figures = f"In order: {listed(order, analysis.k)}. {one_step(analysis, 5).result}"
        answer = [*step.working, Paragraph(step.result)]
        return Hints([Paragraph(step.why)], [Paragraph(figures)], answer)


GROUPS = Groups()
