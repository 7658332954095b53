"""Whose each hand-in is, and which of a student's counts. All that is in doubt is listed."""

import re
from collections import defaultdict

from cdtutor.classroom.assignment import Assignment
from cdtutor.classroom.folders import Found
from cdtutor.classroom.hand_ins import HandIn, Problem, hand_ins_in
from cdtutor.classroom.roster import Register, Student
from cdtutor.classroom.scoring import Script, is_on_the_sheet, marked
from cdtutor.course.exercises.codes import bare, read_code
from cdtutor.errors import InputError, listed, shown
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.numbers import number


class Grading:
    """Files are taken in first, and then each student is graded."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.problems: list[Problem] = []
        self.piles: dict[Student, list[HandIn]] = defaultdict(list)
        self._owners = {bare(code): student for student, code in assignment.sheets.items()}
        self._register = Register(student for student in assignment.sheets if student.name)

    def take(self, found: Found) -> None:
        for item in hand_ins_in(found):
            if isinstance(item, HandIn):
                self._file(item)
            else:
                student = item.student or self._traced(item.source)
                self.problems.append(item._replace(student=student))

    def grade(self, student: Student, analysis: Analysis) -> Script | None:
        """The best of the student's hand-ins that can be marked, if there is one."""
        made = (self._marked(one, student, analysis) for one in self.piles.pop(student, []))
        scripts = sorted(filter(None, made), key=_merit)
        if not scripts:
            return None
        best, *others = scripts
        for other in others:
            how = "has the same marks" if other.steps == best.steps else f"scores {self._of(other)}"
            text = f"It {how}. The one that counts is {best.hand_in.source}, {self._of(best)}."
            self._list("duplicate", other.hand_in, text, student)
        if unread := [
            step.mark.title
            for key, step in best.steps.items()
            if step.mark.status == "invalid" and self.assignment.points.get(key)
        ]:
            text = (
                f"No points were given for what is unreadable or half done: {listed(unread, 20)}."
            )
            self._list("to look at", best.hand_in, text, student)
        return best

    def _file(self, hand_in: HandIn) -> None:
        """The sheet's code says whose it is, unless a name on it is another student's."""
        owner = self._owners.get(bare(hand_in.sheet))
        typed = next(filter(None, map(self._register.called, hand_in.names)), set())
        claims = list(filter(None, [self._register.in_path(hand_in.source), typed]))
        if owner is None:
            self._file_by_name(hand_in, set.intersection(*claims) if claims else set())
        elif others := next((claim for claim in claims if owner not in claim), None):
            text = f"It is on the sheet of {owner}, and counts for neither."
            self._list("wrong sheet", hand_in, text + self._worth(hand_in, owner), *others)
        else:
            if hand_in.names and owner.name and not claims:
                text = f"It counts, but its name, {shown(hand_in.names[-1])}, is not on the roster."
                self._list("to look at", hand_in, text, owner)
            self.piles[owner].append(hand_in)

    def _file_by_name(self, hand_in: HandIn, named: set[Student]) -> None:
        """A code that is missing or mistyped can be made up for by a name."""
        code = f"Its sheet, {shown(hand_in.sheet)}," if hand_in.sheet else ""
        try:
            is_another = bool(read_code(hand_in.sheet) or hand_in.sheet)
            fault = f"{code} is not in this assignment." if code else "It has no sheet's code."
        except InputError:
            is_another, fault = False, f"{code} has a typing slip."
        if len(named) != 1:
            who = f" It is signed {shown(hand_in.names[-1])}." if hand_in.names else ""
            self._list("unknown", hand_in, fault + who)
            return
        [student] = named
        if is_another or not is_on_the_sheet(hand_in, self.assignment.analysis(student)):
            self._list("wrong sheet", hand_in, f"{fault} It was not marked.", student)
        else:
            text = f"{fault} It was marked against this student's own sheet."
            self._list("to look at", hand_in, text, student)
            self.piles[student].append(hand_in)

    def _marked(self, hand_in: HandIn, student: Student, analysis: Analysis) -> Script | None:
        try:
            script = marked(hand_in, analysis, self.assignment)
        except InputError as error:
            self._list("damaged", hand_in, f"It does not fit its sheet. {error}", student)
            return None
        if not script.steps:
            self._list("empty", hand_in, "It has no answers.", student)
            return None
        if not is_on_the_sheet(hand_in, analysis):
            text = "Its table or options are not the sheet's. It was marked against the sheet."
            self._list("altered", hand_in, text, student)
        return script

    def _worth(self, hand_in: HandIn, owner: Student) -> str:
        try:
            script = marked(hand_in, self.assignment.analysis(owner), self.assignment)
        except InputError:
            return ""
        return f" On that sheet it scores {self._of(script)}."

    def _of(self, script: Script) -> str:
        return f"{number(script.score)} of {number(self.assignment.out_of)}"

    def _traced(self, source: str) -> str:
        """Whose a file seems to be, from its name alone."""
        codes = re.findall(r"CDT\d(?:-\w{4}){3}", source)
        owners = {self._owners[bare(code)] for code in codes if bare(code) in self._owners}
        return _names(*(self._register.in_path(source) or owners))

    def _list(self, kind: str, hand_in: HandIn, text: str, *students: Student) -> None:
        self.problems.append(Problem(kind, hand_in.source, text, _names(*students)))


def _names(*students: Student) -> str:
    return listed(map(str, sorted(students)), last="or")


def _merit(script: Script) -> tuple[object, ...]:
    """Best first, and the same whatever the order in which the files were given."""
    points = [step.points for step in script.steps.values()]
    return -script.score, -len(script.steps), points, script.hand_in.source
