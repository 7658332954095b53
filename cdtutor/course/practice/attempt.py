"""One learner's work on one table: what is typed, what is checked, and which hints were taken."""

from typing import Any

from cdtutor.course.practice.hints import LEVELS
from cdtutor.errors import InputError, listed, shown
from cdtutor.marking.marker import mark
from cdtutor.marking.marks import Mark, Marks
from cdtutor.marking.questions import QUESTIONS, RESTS_ON
from cdtutor.procedures.analysis import Analysis
from cdtutor.words.terms import first_line

LONGEST_ANSWER = 2000
NO_PAIR = "significant.none"

_FROM_ROWS = ("ranks", "rank_totals", "avg_ranks")
_FROM_AVERAGES = ("chi2", "df", "reject", "q", "cd", "significant", "groups")


class Attempt:
    """A field is named after its question, as "cd", "avg_ranks.2" or "ranks.0.3"."""

    def __init__(self, analysis: Analysis) -> None:
        if analysis.cd is None:
            raise InputError(
                f'Practice works towards a critical difference, and test="{analysis.options.test}" '
                'has none. Choose "nemenyi" or "bonferroni-dunn", or mark the work with check().'
            )
        self.analysis = analysis
        self.asked: tuple[str, ...] = _FROM_AVERAGES
        if analysis.sample and analysis.ranking:
            are_given = (analysis.sample.values == analysis.ranking.ranks).all()
            self.asked = _FROM_ROWS[1 if are_given else 0 :] + _FROM_AVERAGES
        self.typed: dict[str, str] = {}
        self.hints: dict[str, int] = {}
        self.stale: set[str] = set()
        """Questions that were checked before an answer that they rest on was changed."""
        self._marks: dict[str, Mark] = {}
        self._fields = {key: self._fields_of(key) for key in self.asked}
        self._question_of = {name: key for key in self.asked for name in self._fields[key]}

    @property
    def marks(self) -> Marks:
        """Those that still stand."""
        standing = {key: self._marks[key] for key in self.asked if key in self._marks}
        return Marks(standing, first_line(self.analysis))

    @property
    def is_finished(self) -> bool:
        return len(self._marks) == len(self.asked) and self.marks.correct

    def write(self, field: str, text: str) -> None:
        if field not in self._question_of:
            raise InputError(f"There is no field named {shown(field)}.")
        if len(text) > LONGEST_ANSWER:
            raise InputError(f"An answer can have at most {LONGEST_ANSWER:,} characters.")
        if text == self.typed.get(field, ""):
            return
        self.typed[field] = text
        if not text:
            del self.typed[field]
        edited = self._question_of[field]
        self._marks.pop(edited, None)
        self.stale.discard(edited)
        for key in [key for key in self._marks if edited in RESTS_ON[key]]:
            del self._marks[key]
            self.stale.add(key)

    def check(self, *keys: str) -> None:
        """Mark these afresh, and the others that stand, since a later answer can excuse one."""
        for key in keys:
            self._require_asked(key)
        answers = {key: self._answer(key) for key in self.asked if self._is_begun(key)}
        marks = mark(self.analysis, answers)
        for key in (*self._marks, *keys):
            self._marks[key] = marks.get(key) or Mark(key, "invalid", "Nothing is filled in yet.")
            self.stale.discard(key)

    def check_all(self) -> None:
        begun = list(filter(self._is_begun, self.asked))
        if not begun:
            raise InputError("Nothing is filled in yet.")
        self.check(*begun)

    def take_hint(self, key: str, level: int) -> None:
        """Naming the level keeps a double click from giving away more than was asked for."""
        self._require_asked(key)
        if type(level) is not int or not 1 <= level <= len(LEVELS):
            raise InputError(f"A hint's level runs from 1 to {len(LEVELS)}, not {shown(level)}.")
        self.hints[key] = max(level, self.hints.get(key, 0))

    def summary(self) -> str:
        """How the work stands, and where hints were taken."""
        left = len(self.asked) - len(self._marks) - len(self.stale)
        counts = [self.marks.summary] if self._marks else []
        counts += [f"{len(self.stale)} to check again"] * bool(self.stale)
        counts += [f"{left} still to check"] * bool(left)
        taken = [
            f"{QUESTIONS[key].noun} (up to the {LEVELS[self.hints[key] - 1]})"
            for key in self.asked
            if key in self.hints
        ]
        hints = f"Hints taken for {listed(taken, 10)}." if taken else "No hints taken."
        return f"{', '.join(counts)}. {hints}"

    def _require_asked(self, key: object) -> None:
        if key not in self.asked:
            raise InputError(f"There is no question named {shown(key)}.")

    def _fields_of(self, key: str) -> list[str]:
        analysis = self.analysis
        if key == "ranks":
            return [f"ranks.{i}.{j}" for i in range(analysis.n) for j in range(analysis.k)]
        if key == "significant":
            return [*(f"{key}.{a}.{b}" for a, b in zip(*analysis.tested, strict=True)), NO_PAIR]
        return [f"{key}.{j}" for j in range(analysis.k)] if key in _FROM_ROWS else [key]

    def _is_begun(self, key: str) -> bool:
        return any(self.typed.get(field, "").strip() for field in self._fields[key])

    def _answer(self, key: str) -> Any:
        texts, k = (
            [self.typed.get(field, "") for field in self._fields[key]],
            self.analysis.k,
        )
        if key == "ranks":
            return [texts[start : start + k] for start in range(0, len(texts), k)]
        if key == "significant":
            pairs = zip(*self.analysis.tested, texts, strict=False)
            return [self.analysis.names((a, b)) for a, b, ticked in pairs if ticked]
        return texts if key in _FROM_ROWS else texts[0]
