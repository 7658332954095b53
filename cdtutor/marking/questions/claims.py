"""Step 7: which sentences may be written, among the true ones and the tempting ones."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from cdtutor.errors import listed
from cdtutor.marking.answers.choices import Choices
from cdtutor.marking.answers.sets import Sets, as_pairs
from cdtutor.marking.question import Hints, Question, Slip, mistake
from cdtutor.marking.questions.decision import DECISION
from cdtutor.marking.questions.differing_pairs import PAIRS
from cdtutor.marking.questions.grouping import GROUPS
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Paragraph
from cdtutor.typeset.numbers import counted, number
from cdtutor.words.conclusion import claim
from cdtutor.words.steps import one_step


class _Verdicts(NamedTuple):
    """What the learner's steps 3 and 5 found."""

    rejects: bool
    pairs: Sets


class _Sentence(NamedTuple):
    text: str
    holds: Callable[[_Verdicts], bool]
    why: str
    why_not: str


def _never(text: str, why_not: str) -> _Sentence:
    return _Sentence(text, lambda _: False, "", why_not)


def _sentences(analysis: Analysis) -> dict[str, _Sentence]:
    """In an order that is the table's own, so that a sentence's place gives nothing away."""
    made = _on_friedman(analysis) | _on_the_closest(analysis) | _on_the_leader(analysis)
    table = repr(sorted(analysis.gaps.round(6).tolist()))
    return dict(sorted(made.items(), key=lambda item: crc32(f"{item[0]}{table}".encode())))


def _on_friedman(analysis: Analysis) -> dict[str, _Sentence]:
    methods = analysis.nouns.method.many
    if analysis.k == 2:
        return {}
    return {
        "some-differ": _Sentence(
            f"The Friedman test finds a difference among the {methods}.",
            lambda found: found.rejects,
            "It rejected the null hypothesis, though that does not say which differ.",
            "It did not reject the null hypothesis.",
        ),
        "none-shown": _Sentence(
            f"The Friedman test does not separate the {methods}.",
            lambda found: not found.rejects,
            "It did not reject, and this says no more than that.",
            "It rejected the null hypothesis.",
        ),
        "all-alike": _never(
            f"There is no difference among the {methods}.",
            "No test can show that. One that does not reject has only failed to find a difference.",
        ),
    }


def _on_the_closest(analysis: Analysis) -> dict[str, _Sentence]:
    a, b = _ahead_first(analysis, int(np.lexsort((analysis.gaps, analysis.significant))[0]))
    both, dataset = listed(analysis.names((a, b))), analysis.nouns.dataset
    equal = "score equally" if analysis.reading == "scores" else "are equally good"
    return {
        "not-separated": _Sentence(
            f"This analysis does not separate {both}.",
            lambda found: {a, b} not in found.pairs,
            "The pair is not among those that differ, and this says no more than that.",
            "The pair is among those that differ.",
        ),
        "equal": _never(
            f"{both} {equal}.",
            f"No test can show that. More {dataset.many} may part a pair that these do not.",
        ),
    }


def _on_the_leader(analysis: Analysis) -> dict[str, _Sentence]:
    method, quantity = analysis.nouns.method, analysis.notation.quantity
    widest = int(np.lexsort((analysis.gaps, analysis.significant))[-1])
    a, b = _ahead_first(analysis, widest)
    leader, (ahead, behind) = analysis.order[0], analysis.names((a, b))
    others = [m for m in range(analysis.k) if m != leader]
    is_behind = analysis.beats[:, leader].any()
    best, better = ("highest", "higher") if analysis.reading == "scores" else ("best", "better")
    gap = number(analysis.gaps[widest] * analysis.scale, 2)
    return {
        "ahead": _Sentence(
            f"{claim(analysis, [a], [b])}.",
            lambda found: {a, b} in found.pairs,
            "The pair differs, and this is the way round that it does.",
            "The pair is not among those that differ, so the gap may be chance.",
        ),
        "best": _Sentence(
            f"{analysis.methods[leader]} is the {best} of the {method.many}.",
            lambda found: not is_behind and all({leader, m} in found.pairs for m in others),
            f"It differs from every other {method}.",
            f"It has the {best} place, but it is not shown to be ahead of every other {method}.",
        ),
        "by-how-much": _never(
            f"{ahead} is {gap} {better} than {behind}.",
            f"That is the gap between their {quantity}s. It tells how often one is ahead, and not "
            "by how much: a narrow win and a wide one get the same rank.",
        ),
    }


def _ahead_first(analysis: Analysis, pair: int) -> tuple[int, int]:
    a, b = analysis.members(pair)
    return (a, b) if analysis.evidence.first_leads[pair] else (b, a)


class Claims(Question):
    key = "claims"
    step = 7
    title, noun = "Sentences", "sentences"
    answer_type = Choices
    uses = (DECISION, PAIRS)
    waits_for = GROUPS
    nudge = "A test can find a difference, or fail to find one. It can do nothing else."
    self_check = "Each sentence must rest on the decision, or on the verdict for a pair."

    def instruction(self, task: Task) -> str:
        return "tick each sentence that you may write"

    def labels(self, task: Task) -> dict[str, str]:
        return {f".{name}": made.text for name, made in _sentences(task.analysis).items()}

    def read(self, given: Any, task: Task) -> Choices:
        sentences = _sentences(task.analysis)
        return Choices.among(given, {name: made.text for name, made in sentences.items()})

    def ways(self, work: Work) -> Iterator[Way]:
        sentences = _sentences(work.task.analysis).items()
        for rejects in DECISION.open_to(work):
            for pairs, _ in work.values(PAIRS):
                if rejects or not pairs or PAIRS in work.given or work.analysis.pairwise_alone:
                    found = _Verdicts(rejects, pairs)
                    yield Way(frozenset(name for name, made in sentences if made.holds(found)))

    def _chosen(self, name: str, what: str, work: Work) -> Iterator[Slip]:
        if all(name not in way.value for way in self.ways(work)):
            yield Slip(Way(frozenset([name])), what)

    @mistake("null-accepted", "Say only that none was found.", outcome="no-rejection")
    def _all_alike(self, work: Work) -> Iterator[Slip]:
        return self._chosen("all-alike", "claiming that there is no difference", work)

    @mistake("equal-claimed", "Say only that the test does not separate them.", outcome="overlap")
    def _equal(self, work: Work) -> Iterator[Slip]:
        return self._chosen("equal", "calling a pair equal", work)

    @mistake("lowest-rank-wins", "Being first is not enough.", outcome="overlap")
    def _best(self, work: Work) -> Iterator[Slip]:
        return self._chosen("best", "crowning the leader", work)

    @mistake("gap-as-size", "For how much, look at the scores.")
    def _how_much(self, work: Work) -> Iterator[Slip]:
        return self._chosen("by-how-much", "reading a gap in ranks as a size", work)

    def _nearest(self, answer: Choices, work: Work) -> frozenset[str]:
        allowed: list[frozenset[str]] = [way.value for way in self.ways(work)]
        return min(allowed, key=lambda names: len(names ^ answer.value))

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        missing = len(self._nearest(answer, work) - answer.value)
        return f"You may write {counted(missing, 'more sentence')}." if missing else ""

    def replies(self, answer: Any, work: Work) -> dict[str, str]:
        """Each choice is answered; once all are right, so is each sentence that was left."""
        allowed = self._nearest(answer, work)
        return {
            name: f"Yes. {made.why}" if name in allowed else f"No. {made.why_not}"
            for name, made in _sentences(work.task.analysis).items()
            if name in answer.value or answer.value == allowed
        }

    def hints(self, analysis: Analysis) -> Hints:
        rule = Paragraph(
            "Say that a pair differs only if it is among your pairs, and that one is best only if "
            "it differs from all the others. Never say equal, and never take a rank for a score."
        )
        found = Paragraph(f"{one_step(analysis, 3).result} {one_step(analysis, 5).result}")
        true = _Verdicts(not analysis.stopped, as_pairs(analysis, analysis.significant))
        made = _sentences(analysis).values()
        answer: list[Block] = [Paragraph(one.text) for one in made if one.holds(true)]
        return Hints([rule], [found], answer)


CLAIMS = Claims()
