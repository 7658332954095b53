"""Marking the answers in the order of the working, and carrying each one forward."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cdtutor.errors import InputError, listed
from cdtutor.marking.answers.answer import Answer, Unreadable
from cdtutor.marking.diagnosis import Agrees, Finding, diagnose, in_words
from cdtutor.marking.marks import Mark, Marks, Status
from cdtutor.marking.pencil import HONEST, UNROUNDED, Decimals
from cdtutor.marking.question import Question
from cdtutor.marking.questions import QUESTIONS, steps_on_paper
from cdtutor.marking.questions.row_ranks import as_ranked
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work
from cdtutor.typeset.numbers import counted
from cdtutor.words.terms import how_it_was_read, sizes


def mark(task: Task, given: Mapping[str, Any]) -> Marks:
    """Mark each answer that is given."""
    questions = [question for key, question in QUESTIONS.items() if key in given]
    for question in questions:
        if reason := question.why_not_asked(task.analysis):
            raise InputError(f"{question.key}= cannot be marked, because {reason}.")
    answers, marks = {}, {}
    for question in questions:
        try:
            answers[question.key] = question.read(given[question.key], task)
        except Unreadable as problem:
            marks[question.key] = new_mark(question, task, "invalid", str(problem))
    marker = _Marker(Work(task, as_ranked(task, answers), answers))
    marks |= {key: marker.mark(QUESTIONS[key], answer) for key, answer in answers.items()}
    analysis = marker.truth.analysis
    context = f"{sizes(analysis)}; {how_it_was_read(analysis)}; {analysis.alpha_equals}."
    steps = steps_on_paper(task.analysis)
    needed = (key for key in steps if not QUESTIONS[key].can_be_left(analysis.stopped))
    return Marks({question.key: marks[question.key] for question in questions}, context, needed)


def new_mark(question: Question, task: Task, status: Status, comment: str, **more: Any) -> Mark:
    return Mark(question.key, task.say(question.title), status, comment, **more)


class _Found(NamedTuple):
    way: Way
    is_rounded: bool


class _Marker:
    """It keeps three calculations going: with no answer given, with the correct ones, with all."""

    def __init__(self, truth: Work) -> None:
        self.task = truth.task
        self.truth = self.sound = self.own = truth
        self.astray: set[Question] = set()
        """The answers so far that take later work off the true values."""

    def mark(self, question: Question, answer: Answer) -> Mark:
        is_affected = self._is_affected(question)
        own = _find(question, self.own, answer, answer.is_, UNROUNDED) if is_affected else None
        # What follows exactly from a slip is not put down to the rounding of true values.
        right = self._right(question, answer, answer.is_, UNROUNDED if own else HONEST)
        if right and not (is_affected and question.is_verdict):
            return self._credit(question, answer, right)
        if is_affected and (own := own or _find(question, self.own, answer, answer.is_)):
            return self._credit(question, answer, right or own, follows=not right)
        if way := next((w for w in question.costly_ways(self.truth) if answer.is_(w.value)), None):
            return self._credit(question, answer, _Found(way, False))
        return self._coarse(question, answer) or self._wrong(question, answer)

    def _right(
        self, question: Question, answer: Answer, agrees: Agrees, decimals: Decimals = HONEST
    ) -> _Found | None:
        if not self.sound.is_own(question):
            return _find(question, self.truth, answer, agrees, decimals)
        for way in () if question.is_verdict else question.ways(self.truth):
            if agrees(way.value):
                return _Found(way, False)
        found = _find(question, self.sound, answer, agrees, decimals)
        return found and found._replace(is_rounded=True)

    def _is_affected(self, question: Question) -> bool:
        is_recounted = self.own.analysis is not self.truth.analysis
        return is_recounted or not self.astray.isdisjoint(question.basis(self.own.analysis))

    def _credit(
        self,
        question: Question,
        answer: Answer,
        found: _Found,
        follows: bool = False,
        is_coarse: bool = False,
    ) -> Mark:
        if answer.blanks:
            words = f"Right so far, with {counted(answer.blanks, 'cell')} still to fill in."
            return new_mark(question, self.task, "invalid", words)
        work = self.own if follows else self.sound
        opening = ""
        if follows:
            opening = (
                f"This follows from your {self._cause(question, answer)}: the step itself is right."
            )
        remarks = question.remarks(found.way, work, found.is_rounded and not follows)
        words = " ".join(filter(None, [opening, *remarks, answer.remark]))
        replies = question.replies(answer, work)
        self._carry(question, answer, [found.way], is_astray=follows or is_coarse)
        status: Status = "follows" if follows else "correct"
        return new_mark(question, self.task, status, words, form=found.way.form, replies=replies)

    def _cause(self, question: Question, answer: Answer) -> str:
        """The nearest answers that went astray, less any without which it would be the same."""

        def nearest(later: Question) -> Iterator[Question]:
            for used in later.uses:
                yield from [used] if used in self.own.given else nearest(used)

        sources = self.astray.intersection(nearest(question))
        sources -= {earlier for source in sources for earlier in source.rests_on}
        if len(sources) > 1:
            sources = {
                source
                for source in sources
                if not _find(question, self.own.without(source), answer, answer.is_)
            } or sources
        nouns = listed(q.noun for q in QUESTIONS.values() if q in sources)
        if not nouns and self.own.analysis is not self.truth.analysis:
            nouns = "count of the {dataset.many}"
        return self.task.say(nouns or "earlier answers")

    def _coarse(self, question: Question, answer: Answer) -> Mark | None:
        """An answer with few digits is credited, unless a mistake would round to it as well."""
        if not answer.is_short:
            return None
        right = self._right(question, answer, answer.rounds_from)
        found = right or _find(question, self.own, answer, answer.rounds_from)
        if found is None:
            return None
        held = answer.held(found.way.value)

        def is_rival(value: Any) -> bool:
            return answer.rounds_from(value) and not _is_among(answer.held(value), held)

        rivals = [slip.way.value for _, slip in diagnose(question, self.own, answer, is_rival)]
        if not answer.is_vague and not rivals:
            return self._credit(question, answer, found, follows=not right, is_coarse=True)
        if any(map(answer.is_whole_of, rivals)):
            return None
        if answer.supports_later_work:
            self._carry(question, answer, [found.way], is_astray=True)
        return new_mark(question, self.task, "invalid", answer.too_coarse())

    def _wrong(self, question: Question, answer: Answer) -> Mark:
        findings = diagnose(question, self.own, answer, answer.betrays)
        cells = self._wrong_cells(question, answer)
        words = in_words(findings, self.task)
        if not findings:
            seen = question.observation(answer, self.own, cells)
            opening = "None of the usual mistakes gives this." * bool(question.mistakes)
            words = " ".join(filter(None, [opening, seen, self.task.say(question.self_check)]))
        replies = question.replies(answer, self.own)
        self._recount(question, findings)
        self._carry(question, answer, [finding.slip.way for finding in findings], is_astray=True)
        mistakes = [finding.mistake.id for finding in findings]
        more = {"mistakes": mistakes, "cells": cells, "replies": replies}
        return new_mark(question, self.task, "wrong", words, **more)

    def _wrong_cells(self, question: Question, answer: Answer) -> tuple[int, ...]:
        """A cell that is true, or follows from the learner's own, is not the one to look at."""
        if not answer.has_cells:
            return ()
        own, true = (
            min((answer.misses(way.value) for way in question.ways(work)), key=len)
            for work in (self.own.rounding(HONEST), self.sound.rounding(HONEST))
        )
        return tuple(sorted(own & true or own))

    def _recount(self, question: Question, findings: list[Finding]) -> None:
        if len(findings) == 1 and (analysis := findings[0].slip.analysis):
            self.own = replace(self.own.without(*question.rests_on), analysis=analysis)

    def _carry(self, question: Question, answer: Answer, ways: list[Way], is_astray: bool) -> None:
        """Later steps may start from the answer as written, or from what the calculator held."""
        held = [Way(answer.held(way.value), way.form) for way in ways]
        written = answer.value
        if answer.has_cells:
            written = answer.completed(held[0].value if held else self.own.first(question))
        if written is None:
            return
        forms = [way.form for way in held] or [question.likely_form(answer, self.own)]
        carried = [Way(written, form) for form in dict.fromkeys(forms)]
        carried += held if answer.is_numeric else []
        was_sound = self.own is self.sound
        self.own = self.own.giving(question, carried, slips=is_astray)
        if is_astray:
            self.astray.add(question)
        else:
            self.sound = self.own if was_sound else self.sound.giving(question, carried)


def _is_among(values: Any, others: Any) -> bool:
    return bool(np.isclose(np.ravel(values)[:, None], np.ravel(others), 1e-9, 0).any(axis=1).all())


def _find(
    question: Question, work: Work, answer: Answer, agrees: Agrees, decimals: Decimals = HONEST
) -> _Found | None:
    """The ways of rounding are many, so they are tried only where they could reach the answer."""
    is_near = False
    for way in question.ways(work):
        if agrees(way.value):
            return _Found(way, False)
        is_near = bool(decimals) and (is_near or answer.is_near(way.value))
    for way in question.ways(work.rounding(decimals)) if is_near else ():
        if agrees(way.value):
            return _Found(way, True)
    return None
