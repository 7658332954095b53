"""Marking the answers in the order of the working, and carrying each one forward."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from cdtutor.errors import InputError
from cdtutor.marking import feedback
from cdtutor.marking.answers import Answer, Numbers, read_answer
from cdtutor.marking.marks import Mark, Marks
from cdtutor.marking.mistakes import RULES, Rule
from cdtutor.marking.numerals import Unreadable
from cdtutor.marking.questions import QUESTIONS, RESTS_ON, why_not_asked
from cdtutor.marking.work import Way, Work, roundings
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.critical import standard_error
from cdtutor.stats.exact import can_enumerate, exact_p_value
from cdtutor.stats.tails import ROOT_TWO
from cdtutor.words.notes import TOO_MANY_GROUPS
from cdtutor.words.terms import how_it_was_read, sizes

_VERDICTS = ("reject", "significant", "groups")
_FRIEDMAN = ("chi2", "df", "f", "p_value")


def mark(analysis: Analysis, given: Mapping[str, Any]) -> Marks:
    """Mark each answer that is given."""
    for key in given:
        if reason := why_not_asked(key, analysis):
            raise InputError(f"There is no {key} to mark, because {reason}.")
    if "groups" in given and analysis.cd is None and analysis.groups is None:
        raise InputError(f"{TOO_MANY_GROUPS} Give significant= instead of groups=.")
    answers, marks = {}, {}
    for key in QUESTIONS:
        if key in given:
            try:
                answers[key] = read_answer(key, given[key], analysis)
            except Unreadable as problem:
                marks[key] = Mark(key, "invalid", str(problem))
    marker = _Marker(analysis, answers)
    marks |= {key: marker.mark(key) for key in answers}
    typed = given.get("significant")
    if "significant" in answers and isinstance(typed, str | list) and re.search("[<>]", str(typed)):
        pairs = marks["significant"]
        words = f"{pairs.feedback} {feedback.ORDER_NOT_MARKED}"
        marks["significant"] = replace(pairs, feedback=words)
    context = f"{sizes(analysis)}; {how_it_was_read(analysis)}; {analysis.alpha_equals}."
    return Marks({key: marks[key] for key in QUESTIONS if key in marks}, context)


def slips(key: str, work: Work) -> Iterator[tuple[Rule, Any, str]]:
    """Every value that one mistake gives for a step, with the rule and what happened."""
    for rule in RULES:
        if rule.step == key:
            yield from ((rule, value, what) for value, what in rule.slips(work))
        elif key in rule.shows_in and not _is_shown(rule.step, key, work):
            for value, what in rule.slips(work):
                yield from ((rule, later, what) for later in _leads_to(rule.step, value, key, work))


def _is_shown(step: str, key: str, work: Work) -> bool:
    """Whether the learner gave that step or one on the way from it, so that it needs no guess."""
    between = (earlier for earlier in RESTS_ON[key] if step in (earlier, *RESTS_ON[earlier]))
    return not work.given.keys().isdisjoint(between)


def _leads_to(step: str, value: Any, key: str, work: Work) -> Iterable[Any]:
    """Only the commonest roundings are tried: each one more is a chance of a false diagnosis."""
    if step == "q":
        roots = roundings(standard_error(work.n, work.k), 3)
        return [q * root for q in roundings(value, 3, 2) for root in roots]
    slipped = work.giving(step, Way(value))
    if key == "chi2":
        averages = islice(slipped.values("avg_ranks"), 3)
        return [slipped.giving("avg_ranks", way).first(key) for way in averages]
    if key == "p_value":
        return [way.value for way in islice(slipped.ways(key), 2)]
    return [slipped.first(key)]


def _find(ways: Iterable[Way], agrees: Callable[[Any], bool]) -> Way | None:
    return next((way for way in ways if agrees(way.value)), None)


class _Marker:
    def __init__(self, analysis: Analysis, answers: Mapping[str, Answer]) -> None:
        self.analysis = analysis
        self.answers = answers
        self.truth = self.own = Work(analysis, analysis.n)
        self.astray: list[str] = []
        """The answers so far that would take later work off the true values."""

    def mark(self, key: str) -> Mark:
        answer = self.answers[key]
        if way := _find(self.truth.ways(key), answer.is_):
            return self._credit(key, way)
        if key == "q" and (way := self._range_with_12n()):
            self.own = self.own.giving(key, way)
            return Mark(key, "correct", feedback.OTHER_CONVENTION)
        if self.own.is_own(key) and (way := _find(self.own.ways(key), answer.is_)):
            return self._credit(key, way, own=True)
        if key == "reject" and (way := self._textbook_decision()):
            return self._credit(key, way, own=True)
        if key == "p_value" and (way := _find(self._exact_p(), answer.is_)):
            return self._credit(key, way)
        return self._coarse(key) or self._wrong(key)

    def _credit(self, key: str, way: Way, own: bool = False, coarse: bool = False) -> Mark:
        answer = self.answers[key]
        if isinstance(answer, Numbers) and answer.blanks.any():
            return Mark(key, "invalid", feedback.unfinished(answer))
        sources = [earlier for earlier in self.astray if own and earlier in RESTS_ON[key]]
        if (
            sources
            and key in _VERDICTS[1:]
            and self.own.first("reject") == self.truth.first("reject")
        ):
            # Slips in Friedman's test that left its decision alone did not lead here.
            sources = [source for source in sources if source not in _FRIEDMAN] or sources
        words = feedback.follows(key, way, self._nearest(sources)) if sources else ""
        if own and not sources and key in _VERDICTS:
            decision = way if key == "reject" else self._other_decision()
            words = feedback.other_form(decision, self.analysis) if decision else ""
        self._carry(key, [way], astray=bool(words) or coarse)
        form = "" if key in _VERDICTS else way.form
        if words:
            return Mark(key, "follows", words, form=form)
        if own:
            way = way._replace(rounded=True)
        return Mark(key, "correct", feedback.correct(key, way, self.analysis), form=form)

    def _coarse(self, key: str) -> Mark | None:
        """An answer with few digits is credited, unless a mistake would round to it as well."""
        answer = self.answers[key]
        for work in self._works(key):
            if way := _find(work.ways(key), answer.rounds_from):
                found = [
                    value
                    for _, value, _ in slips(key, work)
                    if answer.rounds_from(value) and not np.allclose(value, way.value, 1e-9, 0)
                ]
                if not answer.is_vague and not found:
                    return self._credit(key, way, own=work is not self.truth, coarse=True)
                # Nobody rounds average ranks to whole numbers; they rank the averages.
                if key == "avg_ranks" and answer.is_vague and any(map(answer.is_, found)):
                    return None
                if key != "p_value":  # A p that coarse supports neither decision.
                    self._carry(key, [way], astray=True)
                return Mark(key, "invalid", feedback.too_coarse(key, answer))
        return None

    def _wrong(self, key: str) -> Mark:
        answer, own = self.answers[key], self.own
        named: dict[str, tuple[str, str]] = {}
        values = []
        for rule, value, what in self._suspects(key):
            if rule.id not in named and answer.betrays(value):
                named[rule.id] = what, rule.advice
                values.append(Way(value))
        wrong = None
        if isinstance(answer, Numbers):
            # A cell that is true, or follows from the learner's own, is not the one to look at.
            wrong = answer.misses(own.first(key)) & answer.misses(self.truth.first(key))
            wrong = wrong if wrong.any() else answer.misses(own.first(key))
        if named:
            words = feedback.diagnosis(list(named.values()))
        else:
            basis = self.truth if key in _VERDICTS[1:] and not self.astray else own
            words = feedback.unexplained(key, answer, basis, wrong)
        self._carry(key, values, astray=True)
        cells = () if wrong is None else tuple(np.flatnonzero(wrong).tolist())
        return Mark(key, "wrong", words, list(named), cells=cells)

    def _suspects(self, key: str) -> Iterator[tuple[Rule, Any, str]]:
        yield from slips(key, self.own)
        answer, ranking = self.answers[key], self.analysis.ranking
        if key == "ranks" and ranking and answer.value.shape == ranking.ranks.shape:
            # Ties can be broken in any order, so try the order in which the learner broke them.
            places = np.lexsort((answer.value, ranking.ranks)).argsort(axis=1) + 1.0
            rule = next(rule for rule in RULES if rule.id == "ties-not-averaged")
            # The slip may have been made in some rows only.
            is_right = (answer.value == ranking.ranks).all(axis=1, keepdims=True)
            broken = places, "giving tied methods different places"
            for value, what in (*rule.slips(self.own), broken):
                yield rule, np.where(is_right, ranking.ranks, value), what

    def _carry(self, key: str, unrounded: list[Way], astray: bool) -> None:
        """Later steps may start from the answer as written, or from what the calculator held."""
        answer = self.answers[key]
        value, form = answer.value, unrounded[0].form if unrounded else ""
        if isinstance(answer, Numbers) and answer.blanks.any():
            if value.shape != self.own.first(key).shape:
                return
            value = np.where(answer.blanks, self.own.first(key), value)
        self.own = self.own.giving(key, Way(value, form), *unrounded)
        if astray:
            self.astray.append(key)

    def _works(self, key: str) -> list[Work]:
        return [self.truth, self.own] if self.own.is_own(key) else [self.truth]

    def _nearest(self, sources: list[str]) -> list[str]:
        return [key for key in sources if not any(key in RESTS_ON[other] for other in sources)]

    def _range_with_12n(self) -> Way | None:
        """Some books keep the Studentized range whole and put the 2 under the root."""
        q, cd = self.analysis.q, self.answers.get("cd")
        if q is None or cd is None or self.analysis.options.test != "nemenyi":
            return None
        written = self.answers["q"].value
        if not any(map(self.answers["q"].is_, roundings(q * ROOT_TWO, 3, 2))):
            return None
        roots = roundings(standard_error(2 * self.own.n, self.own.k), 4, 3, 2)
        for root in roots:
            if cd.is_(written * root) or cd.is_(q * ROOT_TWO * root):
                return Way(cd.value / standard_error(self.own.n, self.own.k))
        return Way(q) if _find(self.truth.ways("cd"), cd.is_) else None

    def _exact_p(self) -> Iterator[Way]:
        """Where it did not decide it can take a second to find, so it is tried last."""
        ranking = self.analysis.ranking
        if ranking and can_enumerate(ranking.ranks):
            yield Way(exact_p_value(ranking.ranks), "exact")

    def _textbook_decision(self) -> Way | None:
        """A decision given alone may come from the χ² that is worked by hand."""
        if self.own.is_own("reject"):
            return None
        by_hand = self.truth.giving("chi2", next(self.truth.ways("chi2")))
        return _find(by_hand.ways("reject"), self.answers["reject"].is_)

    def _other_decision(self) -> Way | None:
        """The learner's sound but differing decision, if the pairs or groups need it."""
        truth = self.analysis.friedman.significant
        return _find(self.own.values("reject"), lambda rejected: rejected != truth)
