import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import cdtutor as ct
from cdtutor.course.practice.another import another_like
from cdtutor.course.practice.attempt import Attempt
from cdtutor.procedures.listed import PROCEDURES
from cdtutor.typeset.text import to_text
from tests.widgets.browserless import View

TWENTY = ct.example("twenty")
VERSION_1 = Path(__file__).with_name("practice-version-1.json")


class Learner(View):
    @property
    def sitting(self):
        return self.screen["sitting"]

    def answer(self, key, text):
        if isinstance(text, str):
            text = {"": text}
        for suffix, part in text.items():
            self.do("WriteAnswer", field=f"{key}{suffix}", text=part)
        self.do("CheckAnswer", key=key)
        return self.status(key)

    def status(self, key):
        return (self.sitting["questions"][key]["mark"] or {}).get("status")


def row(*values):
    return {f".{column}": str(value) for column, value in enumerate(values)}


@pytest.fixture
def learner():
    return Learner(ct.Practice(TWENTY))


def test_any_order_with_a_slip_carried_forward(learner):
    assert learner.answer("cd", "1,48") == "wrong"
    assert learner.answer("significant", {".0.2": "yes", ".0.3": "yes", ".1.3": "yes"}) == "follows"
    assert learner.answer("avg_ranks", row(1.25, 2, 2.75, 4)) == "correct"
    assert learner.widget.marks["cd"].mistakes == ["q-not-divided"]


def test_an_edit_makes_stale_only_what_rests_on_it(learner):
    for key, text in {"q": "2.569", "cd": "1.049", "df": "3", "groups": "AB, BC"}.items():
        assert learner.answer(key, text) == "correct"
    learner.do("WriteAnswer", field="q", text="2.57")
    assert list(map(learner.status, ["q", "cd", "df", "groups"])) == [
        None,
        "stale",
        "correct",
        "stale",
    ]
    assert learner.widget.summary.startswith("1 correct, 2 to check again, 7 still to check.")
    learner.do("CheckAll")
    assert learner.widget.marks.summary == "4 correct"


def test_a_later_answer_can_excuse_an_earlier_one(learner):
    assert learner.answer("q", "3.633") == "wrong"
    assert learner.answer("cd", "1.049") == "correct"
    assert learner.status("q") == "correct"


def test_no_ticks_is_no_answer_but_none_is_one(learner):
    assert learner.answer("significant", {}) == "invalid"
    learner.do("CheckAll")
    assert learner.notice == "Nothing is filled in yet."
    assert learner.answer("significant", {".none": "yes"}) == "wrong"


def test_no_answer_is_anywhere_until_its_last_hint(learner):
    def everything():
        practice = learner.widget
        traits = {k: v for k, v in practice.get_state().items() if k not in ("_esm", "_css")}
        static = practice._repr_mimebundle_()[0]["text/html"].partition("</style>")[2]
        return json.dumps(traits) + static + repr(practice)

    learner.answer("cd", "7.77")
    for level in (1, 2, 3):
        learner.do("TakeHint", key="cd", level=level)
        assert len(learner.sitting["questions"]["cd"]["hints"]) == level
        assert not [secret for secret in ("1.04", "49.5", "2.75", "1.25") if secret in everything()]
    learner.do("TakeHint", key="cd", level=4)
    assert "1.049" in everything()
    assert learner.widget.hints == {"cd": 4}
    assert repr(learner.widget) == (
        "Practice with 4 methods: 1 wrong, 9 still to check. Hints taken for CD (up to the answer)."
    )


@pytest.mark.parametrize(
    ("key", "numbers", "answer"),
    [
        ("ranks", "Dataset 1", "20       1  3  2  4"),
        ("rank_totals", "15 × 1 + 5 × 2", "A 25, B 40"),
        ("avg_ranks", "25 ÷ 20", "A 1.25, B 2"),
        ("chi2", "29.125 − 25", "49.5"),
        ("df", "4 − 1", "= 3"),
        ("reject", "7.815", "so reject"),
        ("q", "k = 4", "2.569"),
        ("cd", "2.569 ×", "1.049"),
        ("significant", "CD = 1.049", "A–C, A–D, B–D and C–D"),
        ("groups", "In order: A, B, C and D", "{A, B} and {B, C}"),
    ],
)
def test_hints_rise_to_the_answer(key, numbers, answer):
    *before, last = map(to_text, Attempt(ct.compare(TWENTY)._analysis).all_hints(key))
    assert len(before) == 3
    assert numbers in before[2]
    assert answer in last
    assert answer not in "".join(before)


@pytest.mark.parametrize(
    "data",
    [
        ct.from_average_ranks([1.25, 2, 2.75, 4], n=20),
        ct.compare(TWENTY, test="bonferroni-dunn", control="B"),
        ct.compare([[1, 2]] * 9 + [[2, 1]]),
        ct.compare([[0.5, None, 0.7], [0.1, 0.3, 0.2]], missing="worst"),
        ct.compare([list(range(1, 13))] * 30),
        ct.example("copied"),
    ],
)
def test_other_analyses_have_every_hint_and_can_be_reopened(data, tmp_path):
    learner = Learner(ct.Practice(data))
    for key in [*learner.sitting["questions"], "claims"]:
        learner.do("TakeHint", key=key, level=4)
    assert all(
        len(q["hints"]) == 4 and all(q["hints"]) for q in learner.sitting["questions"].values()
    )
    reopened = ct.Practice.reopen(learner.widget.save(tmp_path / "work.json"))
    assert reopened._presenter.draw() == learner.widget._presenter.draw()


def test_the_diagram_appears_when_all_is_correct():
    learner = Learner(ct.Practice(ct.from_average_ranks([1, 2, 3], n=12)))
    answers = {"chi2": "24", "df": "2", "reject": "Reject", "q": "2.344", "cd": "0.957"}
    answers["significant"] = dict.fromkeys([".0.1", ".0.2", ".1.2"], "yes")
    for key, text in answers.items():
        learner.answer(key, text)
    assert learner.sitting["diagram"] == []
    learner.answer("groups", "none")
    assert "<svg" in learner.sitting["diagram"][0]["svg"]


def test_version_1_opens_whole():
    learner = Learner(ct.Practice.reopen(VERSION_1))
    saved = json.loads(VERSION_1.read_text(encoding="utf-8"))
    assert learner.screen["work"]["answers"] == saved["answers"]
    assert list(map(learner.status, ["q", "cd", "groups"])) == ["wrong", "follows", "stale"]
    assert learner.widget.hints == {"q": 2}


def changed(**parts):
    return json.dumps(json.loads(VERSION_1.read_bytes()) | parts).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VERSION_1.read_bytes()[:200], "damaged, or is not JSON"),
        (b"\xff\xfe\x00", "damaged, or is not JSON"),
        (b"[]", "not work that was saved"),
        (changed(version=3), "upgrade"),
        (changed(exercise=None), '"exercise" part'),
        (changed(answers={"cd": 1}), "not text"),
        (changed(answers={"ranks.99.0": "1"}), "no field named"),
        (changed(answers={"cd": "1" * 2001}), "at most 2,000"),
        (changed(hints={"q": 9}), "from 1 to 4"),
        (changed(checked=[["q"]]), "no question named"),
    ],
    ids=range(10),
)
def test_a_damaged_file_leaves_the_work_alone(learner, content, cause):
    learner.answer("df", "3")
    before = learner.screen
    learner.do("OpenWork", content)
    assert cause in learner.notice
    assert learner.screen == before


def test_work_that_a_file_replaced_can_be_had_back(learner):
    learner.answer("df", "3")
    learner.do("OpenWork", VERSION_1.read_bytes())
    assert learner.status("df") is None
    learner.do("BringBack")
    assert learner.status("df") == "correct"


def test_names_stay_text():
    table = ct.Table([[0.1, 0.2], [0.2, 0.1]], ["<img>", "B"], setting="<script>")
    learner = Learner(ct.Practice(table))
    learner.do("TakeHint", key="ranks", level=4)
    static = learner.widget._repr_mimebundle_()[0]["text/html"]
    html = [
        static,
        learner.sitting["paper"]["intro"],
        *learner.sitting["questions"]["ranks"]["hints"],
    ]
    assert not [part for part in html if "<img>" in part or "<script>" in part]


def test_refusals(tmp_path):
    with pytest.raises(ct.InputError, match="Give a table to go with control="):
        ct.Practice(control="A")
    with pytest.raises(ct.InputError, match="up to 60 methods"):
        ct.Practice([list(range(1, 62))] * 2)
    with pytest.raises(ct.InputError, match="Cannot read"):
        ct.Practice.reopen(tmp_path / "absent.json")
    with pytest.raises(ct.InputError, match=r"in \.json"):
        ct.Practice(TWENTY).save(tmp_path / "notebook.ipynb")


def test_ranks_that_are_given_are_not_asked_for():
    assert "ranks" not in Learner(ct.Practice(TWENTY)).sitting["questions"]
    assert "ranks" in Learner(ct.Practice(ct.example("demsar2006"))).sitting["questions"]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_finished_work_on_a_table_with_copies_opens_whole(release):
    """Those releases numbered the rows of ranks without the copies."""
    learner = Learner(
        ct.Practice.reopen(VERSION_1.with_name(f"practice-with-copies-{release}.json"))
    )
    assert learner.widget.marks.summary == "10 correct"
    assert learner.widget.hints == {"cd": 3}
    answers, rows = learner.screen["work"]["answers"], learner.sitting["paper"]["rows"]
    firsts = [(name, answers.get(f"ranks.{i}.0")) for i, (name, *_) in enumerate(rows)]
    assert firsts == list(zip("aabcbde", ["3", None, "1", "3", None, "3", "2"], strict=True))
    assert "<svg" in learner.sitting["diagram"][0]["svg"]


def places(comparison):
    return comparison.rank_intervals.values()


def ticks(*names):
    return {f".{name}": "yes" for name in names}


def test_copies_are_for_the_learner_to_find():
    table = ct.exercise(1, outcome="copies")
    learner = Learner(ct.Practice(table))
    assert len(learner.sitting["paper"]["rows"]) == len(table) > 8
    ranks = stats.rankdata(-table.values, axis=1)
    cells = {f".{i}.{j}": f"{rank:g}" for (i, j), rank in np.ndenumerate(ranks)}
    assert learner.answer("ranks", cells) == "correct"
    assert learner.answer("rank_totals", row(*ranks.sum(axis=0))) == "wrong"
    assert learner.widget.marks["rank_totals"].mistakes == ["copies-counted"]


def test_a_decision_by_hand_finishes_the_exercise_where_the_exact_one_differs():
    rows = [(14, 17, 15, 18), (22, 27, 20, 26), (14, 20, 23, 25), (12, 13, 12, 18),
            (17, 16, 16, 19), (30, 32, 34, 31)]  # fmt: skip
    ranks = stats.rankdata(rows, axis=1)
    learner = Learner(ct.Practice(ranks, notation="sums"))
    answers = {"rank_totals": row(*ranks.sum(axis=0)), "chi2": "7.25", "df": "3"}
    answers |= {"reject": "Do not reject", "significant": ticks("none")}
    assert {learner.answer(key, text) for key, text in answers.items()} == {"correct"}
    assert "claims" not in learner.sitting["questions"]
    assert learner.answer("groups", "none") == "correct"
    assert learner.sitting["conclusion"] == ""
    assert learner.answer("claims", ticks("none-shown", "not-separated")) == "correct"
    assert "does not separate" in learner.sitting["conclusion"]
    assert learner.widget.summary == "7 correct. No hints taken."


@pytest.mark.parametrize("notation", ["averages", "sums"])
@pytest.mark.parametrize("test", PROCEDURES)
def test_every_listed_test_can_be_practised_in_the_learners_words(test, notation):
    table = ct.exercise(3, ties=True, notation=notation, nouns=("judge", "wine"))
    control = {"control": "B"} if PROCEDURES[test].control == "required" else {}
    learner = Learner(ct.Practice(table, test=test, **control))
    for key in [*learner.sitting["questions"], "claims"]:
        learner.do("TakeHint", key=key, level=4)
    (step,) = (step for step in learner.sitting["paper"]["steps"] if step["number"] == 4)
    assert len(step["questions"]) == 2 and len(step["lookups"]) == 1
    assert all(len(q["hints"]) == 4 for q in learner.sitting["questions"].values())
    shown = json.dumps(learner.sitting).replace('"methods":', "").lower()
    assert "dataset" not in shown and "method" not in shown


@pytest.mark.parametrize("notation", ["averages", "sums"])
@pytest.mark.parametrize("seed", range(10))
def test_a_hints_printed_numbers_give_its_printed_result(seed, notation):
    analysis = ct.compare(ct.exercise(seed, n=7 + seed, notation=notation))._analysis
    for key in ("chi2", "w", "cd"):
        (statement,) = Attempt(analysis).all_hints(key)[3][0].statements
        *lines, result = (term.value({}) for _, term in statement.links)
        assert lines[-1] == pytest.approx(result, abs=0.00501 if key == "chi2" else 0.000501)


@pytest.mark.parametrize(
    ("key", "text", "has_trap"),
    [
        ("groups", "ABC", lambda c: any(set(a) & set(b) for a, b in combinations(c.groups, 2))),
        ("significant", ticks("0.1", "0.2", "0.3"), lambda c: (1, 1) not in places(c)),
    ],
)  # fmt: skip
def test_another_like_this_invites_a_mistake_that_was_since_mended(key, text, has_trap, tmp_path):
    learner = Learner(ct.Practice(TWENTY, nouns=("judge", "wine")))
    assert learner.answer(key, text) == "wrong"
    learner.answer("groups", "AB, BC")
    learner = Learner(ct.Practice.reopen(learner.widget.save(tmp_path / "work.json")))
    learner.do("DrawAnother")
    assert learner.screen["work"]["answers"] == {}
    assert learner.sitting["paper"]["corner"] == "Judge"
    assert has_trap(ct.compare(learner.widget._presenter.attempt.analysis.sample.table))


def test_another_has_ties_copies_or_a_wide_gap_as_the_mistakes_call_for():
    twenty = ct.compare(TWENTY)._analysis
    both = another_like(twenty, ["ties-not-averaged", "copies-counted"])
    assert both.friedman.tie_factor < 1 and len(both.sample.table) > both.n
    wide = another_like(twenty, ["skipped-omnibus"])
    assert wide.stopped and wide.passes.any()
    assert another_like(wide, []).sample.table != wide.sample.table


def test_a_typed_table_is_asked_about_kept_and_mended(tmp_path):
    learner = Learner(ct.Practice(notation="sums", nouns=(("child", "children"), "toy")))
    learner.do("WriteEntry", field="table", text="Kite,Ball,Top\n7,5,8\n6,,9\n5,6,7\n4,2,9\n8,1,3")
    learner = Learner(ct.Practice.reopen(learner.widget.save(tmp_path / "work.json")))
    learner.do("TakeEntry")
    assert "missing" in learner.screen["entry"]["problem"]
    learner.do("TakeEntry", choice=0)
    assert len(learner.sitting["paper"]["rows"]) == 4
    assert learner.answer("rank_totals", row(8, 5, 11)) == "correct"
    assert "4 children" in repr(learner.widget.marks)

    learner.do("ChangeEntry")
    learner.do("WriteEntry", field="table", text="Kite,Ball,Top\n7,5,8\n6,4,9\n5,6,7\n4,2,9\n8,1,3")
    learner.do("TakeEntry")
    learner.do("CheckAll")
    assert learner.status("rank_totals") == "wrong"
