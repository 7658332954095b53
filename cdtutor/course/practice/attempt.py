"""One learner's work on one table: what is typed, what is checked, and which hints were taken."""

from cdtutor.course.exercises.codes import read_code
from cdtutor.data.names import LONGEST_NAME
from cdtutor.errors import InputError, listed, shown
from cdtutor.marking.marker import mark, new_mark
from cdtutor.marking.marks import Mark, Marks
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.questions.decision import DECISION
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.friedman import rejects
from cdtutor.typeset.blocks import Block, Paragraph
from cdtutor.words.terms import first_line

LONGEST_ANSWER = 2000
HINT_LEVELS = ("nudge", "formula", "numbers", "answer")


class Attempt:
    """A field is named after its question, as "cd", "avg_ranks.2" or "ranks.0.3"."""

    def __init__(self, analysis: Analysis, sheet: str = "") -> None:
        """`sheet` is the exercise's code or seed, if it has one."""
        self.analysis, self.sheet, self.student = analysis, sheet, ""
        code = read_code(sheet)
        self.is_assigned = code is not None
        """Whether it is a class's sheet, on which every step earns points."""
        self.is_withheld = code is not None and code.withheld
        self.task = Task(
            analysis, fixes_notation=True, prints_copies=True, needs_all=self.is_assigned
        )
        self.asked = tuple(key for key, question in QUESTIONS.items() if question.is_set(analysis))
        self.labels = {key: QUESTIONS[key].labels(self.task) for key in self.asked}
        self.typed: dict[str, str] = {}
        self.hints: dict[str, int] = {}
        self.stale: set[str] = set()
        """Questions that were checked before an answer that they rest on was changed."""
        self.mistakes: list[str] = []
        """Those that were named along the way, though they may be mended; the latest last."""
        self._marks: dict[str, Mark] = {}

    @property
    def marks(self) -> Marks:
        """Those that still stand."""
        standing = {key: self._marks[key] for key in self.asked if key in self._marks}
        return Marks(standing, first_line(self.analysis), self.needed)

    @property
    def begun(self) -> list[str]:
        """The questions in which something is typed."""
        return list(filter(self._is_begun, self.asked))

    def is_correct(self, key: str) -> bool:
        return key in self._marks and self._marks[key].status == "correct"

    def is_open(self, key: str) -> bool:
        """A question whose wording tells the result waits until the learner has that."""
        earlier = QUESTIONS[key].waits_for
        if earlier is None or earlier.key not in self.asked or self._is_begun(key):
            return True
        return self.is_correct(earlier.key) or self.hints.get(earlier.key) == len(HINT_LEVELS)

    @property
    def needed(self) -> list[str]:
        """The questions that must be right for the work to be finished."""
        if self.is_assigned:
            return [key for key in self.asked if not self.is_withheld or self.is_open(key)]
        has_stopped = self.is_correct(DECISION.key) and self.as_decided.stopped
        return [
            key
            for key in self.asked
            if self._is_begun(key) or not QUESTIONS[key].can_be_left(has_stopped)
        ]

    @property
    def has_all_figures(self) -> bool:
        """Whether all is right that the diagram shows."""
        return all(self.is_correct(key) for key in self.needed if not QUESTIONS[key].waits_for)

    @property
    def is_finished(self) -> bool:
        return all(map(self.is_correct, self.needed))

    @property
    def as_decided(self) -> Analysis:
        """The analysis that goes on from the decision by hand, where another form decides."""
        analysis, test = self.analysis, self.analysis.friedman
        by_hand = test.significant
        if self.is_correct(DECISION.key):
            by_hand = DECISION.read(self.typed[DECISION.key], self.task).value
        elif test.decided_by == "exact":
            by_hand = rejects(test.chi2_ties_p, analysis.alpha)
        if test.significant != by_hand == rejects(test.chi2_p, analysis.alpha):
            return analysis.with_options(omnibus="chi2")
        return analysis

    def sign(self, name: str) -> None:
        if len(name) > LONGEST_NAME:
            raise InputError(f"A name can have at most {LONGEST_NAME} characters.")
        self.student = name

    def write(self, field: str, text: str) -> None:
        key = field.partition(".")[0]
        if field.removeprefix(key) not in self.labels.get(key, ()):
            raise InputError(f"There is no field named {shown(field)}.")
        if len(text) > LONGEST_ANSWER:
            raise InputError(f"An answer can have at most {LONGEST_ANSWER:,} characters.")
        if text == self.typed.get(field, ""):
            return
        self.typed[field] = text
        if not text:
            del self.typed[field]
        self._marks.pop(key, None)
        self.stale.discard(key)
        for later in list(self._marks):
            if QUESTIONS[key] in QUESTIONS[later].basis(self.analysis):
                del self._marks[later]
                self.stale.add(later)

    def check(self, *keys: str) -> None:
        """Mark these afresh, and the others that stand, since a later answer can excuse one."""
        for key in keys:
            self._require_offered(key)
        begun = (QUESTIONS[key] for key in self.begun)
        answers = {q.key: q.answer_type.gather(self.texts(q.key), self.task) for q in begun}
        marks = mark(self.task, answers)
        for key in (*self._marks, *keys):
            empty = new_mark(QUESTIONS[key], self.task, "invalid", "Nothing is filled in yet.")
            self._marks[key] = marks.get(key, empty)
            self.stale.discard(key)
        self.remember([name for key in keys for name in self._marks[key].mistakes])

    def check_all(self) -> None:
        if not self.begun:
            raise InputError("Nothing is filled in yet.")
        self.check(*self.begun)

    def remember(self, mistakes: list[str]) -> None:
        kept = [name for name in self.mistakes if name not in mistakes]
        self.mistakes = [*kept, *dict.fromkeys(mistakes)]

    def take_hint(self, key: str, level: int) -> None:
        """Naming the level keeps a double click from giving away more than was asked for."""
        self._require_offered(key)
        if type(level) is not int or not 1 <= level <= len(HINT_LEVELS):
            raise InputError(
                f"A hint's level runs from 1 to {len(HINT_LEVELS)}, not {shown(level)}."
            )
        self.hints[key] = max(level, self.hints.get(key, 0))

    def all_hints(self, key: str) -> list[list[Block]]:
        """A nudge, the formula, the numbers put in, and the answer."""
        question = QUESTIONS[key]
        analysis = self.as_decided if question.step > DECISION.step else self.analysis
        return [[Paragraph(self.task.say(question.nudge))], *question.hints(analysis)]

    def summary(self) -> str:
        """How the work stands, and where hints were taken."""
        if self.is_withheld:
            return (
                f"{len(self.begun)} of {len(self.needed)} answered. Marks and hints are withheld."
            )
        left = sum(key not in self._marks and key not in self.stale for key in self.needed)
        counts = [self.marks.summary] if self._marks else []
        counts += [f"{len(self.stale)} to check again"] * bool(self.stale)
        counts += [f"{left} still to check"] * bool(left)
        taken = [
            f"{self.task.say(QUESTIONS[key].noun)} (up to the {HINT_LEVELS[self.hints[key] - 1]})"
            for key in self.asked
            if key in self.hints
        ]
        hints = f"Hints taken for {listed(taken, 20)}." if taken else "No hints taken."
        return f"{', '.join(counts)}. {hints}"

    def texts(self, key: str) -> dict[str, str]:
        """What is in each of a question's fields."""
        return {field: self.typed.get(key + field, "") for field in self.labels[key]}

    def _require_offered(self, key: object) -> None:
        if self.is_withheld:
            raise InputError("Your instructor has withheld marks and hints on this sheet.")
        if key not in self.asked:
            raise InputError(f"There is no question named {shown(key)}.")

    def _is_begun(self, key: str) -> bool:
        fields = (field for field in self.typed if field.startswith(key))
        return any(f.partition(".")[0] == key and self.typed[f].strip() for f in fields)
