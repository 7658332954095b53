import json
import random
import string

import pytest

import cdtutor as ct
from cdtutor.course.exercises.codes import Code, read_code
from cdtutor.course.exercises.frozen import OUTCOMES
from cdtutor.typeset.nouns import checked_nouns
from tests.widgets.browserless import View

WINES = checked_nouns(("judge", "wine"))
PRINTED = [
    ("CDT1-0000-00YR-6SWK", Code(1), (36, 43, 39, 37)),
    (
        "CDT1-ZZZZ-ZZTP-A82C",
        Code(2**31 - 1, 30, 6, True, True, "overlap", "sums", True),
        (39, 47, 56, 51, 43, 52),
    ),
    (
        "CDT1-EPYD-2RHC-QCKG/judge/wine",
        Code(987654321, 7, 5, outcome="wide-gap", nouns=WINES),
        (0.42, 0.52, 0.49, 0.45, 0.47),
    ),
    ("CDT1-0000-16Z6-T3T1", Code(77, 10, 3, True, outcome="copies"), (2.2, 2.9, 2.6)),
    (
        "CDT1-0000-179H-MZ8E",
        Code(78, 9, lower_better=True, outcome="no-rejection"),
        (37, 43, 40, 36),
    ),
]


def some_codes(count):
    chance = random.Random(0)
    for _ in range(count):
        ties, lower, withheld = (chance.random() < 0.5 for _ in range(3))
        size = chance.randint(7, 30), chance.randint(3, 6)
        choices = chance.choice(OUTCOMES), chance.choice(["averages", "sums"])
        yield Code(chance.getrandbits(31), *size, ties, lower, *choices, withheld)


@pytest.mark.parametrize(("text", "code", "first_row"), PRINTED)
def test_a_printed_code_opens_the_same_sheet_for_ever(text, code, first_row):
    assert (code.text, read_code(text)) == (text, code)
    assert ct.exercise(text) == ct.exercise(code.seed, **code.shape)
    assert ct.exercise(text).rows[0] == first_row


def test_a_code_survives_case_spacing_and_lookalikes():
    for code in some_codes(200):
        text = code.text
        lookalikes = text.replace("0", "O").replace("1", "l")
        for typed in (
            text.lower(),
            f" {text.replace('-', ' ')} ",
            text.replace("-", ""),
            lookalikes,
        ):
            assert read_code(typed) == code


def test_odd_nouns_travel_in_a_code():
    code = Code(1, nouns=checked_nouns((("child", "children"), "a/b+c~ 5%")))
    assert ct.compare(ct.exercise(code.text))._analysis.nouns == code.nouns


def test_every_single_slip_is_refused_or_harmless():
    for code in (*some_codes(6), Code(5, nouns=WINES)):
        text, slips = code.text, set()
        for i in range(len(text) + 1):
            before, after = text[:i], text[i:]
            slips |= {before + after[1:], before + after[1:2] + after[:1] + after[2:]}
            for key in string.ascii_uppercase + string.digits + "-/ ":
                slips |= {before + key + after, before + key + after[1:]}
        for slip in (*slips, text[5:], text[:14], text[:9], f"Sheet {text}"):
            try:
                opened = read_code(slip)
            except ct.InputError:
                continue
            assert opened and opened[:-1] == code[:-1], slip


@pytest.mark.parametrize(
    "seed",
    ["week3/17", "week-four-quiz", "cdtutor-week3-lab", "cdt2", "CD1", 123456789012, "", "a~b"],
)
def test_a_plain_seed_is_no_code(seed):
    assert ct.exercise(seed) == ct.exercise(seed, as_seed=True)


def test_no_symbol_shows_the_outcome():
    texts = [[Code(d * 7_000_003, outcome=o).text for d in range(300)] for o in OUTCOMES[1:3]]
    for place in range(5, len(texts[0][0])):
        first, second = ({text[place] for text in each} for each in texts)
        assert first == second


def test_a_code_takes_no_options():
    with pytest.raises(ct.InputError, match="leave out ties"):
        ct.exercise(Code(1).text, ties=False)
    with pytest.raises(ct.InputError, match="carries its options"):
        ct.Practice(Code(1).text, alpha=0.1)


def test_practice_keeps_the_name_the_sheet_and_unchecked_answers(tmp_path):
    view = View(ct.Practice(Code(1).text.lower()))
    view.do("WriteName", text="Student One")
    view.do("WriteAnswer", field="cd", text="1.66")
    view.do("TakeHint", key="q", level=2)
    reopened = ct.Practice.reopen(view.widget.save(tmp_path / "a.json"))
    work = json.loads(reopened._screen)["work"]
    assert [work[part] for part in ("student", "sheet", "answers", "hints")] == [
        "Student One", Code(1).text, {"cd": "1.66"}, {"q": 2}
    ]  # fmt: skip


def test_withheld_work_gives_no_mark_and_no_hint_even_when_reopened(tmp_path):
    first = View(ct.Practice(ct.exercise(Code(1, withheld=True).text)))
    first.do("WriteAnswer", field="df", text="3")
    for view in (first, View(ct.Practice.reopen(first.widget.save(tmp_path / "a.json")))):
        view.do("CheckAnswer", key="df")
        view.do("CheckAll")
        sitting = view.do("TakeHint", key="cd", level=4)["sitting"]
        assert ["withheld" in reply["text"] for reply, _ in view.replies] == [True] * 3
        assert not any(q["mark"] or q["hints"] for q in sitting["questions"].values())
        assert "if you wish" not in json.dumps(sitting)
        assert sitting["summary"].startswith("1 of 11 answered")
        assert not view.widget.marks and "claims" not in sitting["questions"]
