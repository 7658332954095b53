import re
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

import cdtutor as ct
from cdtutor.typeset.numbers import number, p_value
from cdtutor.words.conclusion import headline
from tests.tables import AS_GIVEN, NOT_REJECTED, TWENTY, note_kinds, score_tables

PROCEDURES = st.sampled_from(
    [
        {},
        {"omnibus": "f"},
        {"test": "z", "correction": "shaffer"},
        {"test": "z", "control": "B"},
        {"test": "wilcoxon"},
        {"test": "sign", "notation": "sums"},
        {"test": "conover", "correction": "none"},
        {"notation": "sums", "nouns": ("judge", "wine")},
        {"test": "bonferroni-dunn", "control": "A"},
    ]
)


def test_the_steps_show_real_working():
    text = " ".join(repr(ct.compare(TWENTY).steps).split())
    for working in (
        "T = 15 × 1 + 5 × 2 = 25, R = 25 ÷ 20 = 1.25",
        "12 × (29.125 − 25) = 49.5",
        "7.815",
        "q = 3.633 / √2 = 2.569",
        "CD = 2.569 × √(4 × 5 / (6 × 20))",
        "A–B 0.75 < 1.049",
        "A is not separated from B, nor B from C, yet A differs from C",
    ):
        assert working in text
    assert "tie:  (2 + 3) / 2 = 2.5" in repr(ct.compare(ct.example("demsar2006")).steps[0])


@given(score_tables(most_methods=10), PROCEDURES)
def test_every_step_is_whole_for_any_table(scores, options):
    c = ct.compare(scores, **options, **AS_GIVEN)
    assert [step.number for step in c.steps] == [1, 2, 3, 4, 5, 6, 7]
    assert all(step.formula and step.why and step.result for step in c.steps)
    assert not re.search(r"\\|\b(nan|inf|None)\b", repr(c) + repr(c.steps))
    ElementTree.fromstring(c._repr_html_())


@given(score_tables(most_methods=10), PROCEDURES)
def test_conclusions_claim_only_what_was_found(scores, options):
    c = ct.compare(scores, **options, **AS_GIVEN)
    words = f"{c.summary} {headline(c._analysis)}"
    assert not re.search(r"\b(equal|tied|no evidence|because)\b", words)
    wins = {(pair.better, pair.a if pair.better == pair.b else pair.b) for pair in c.pairs}
    for best in re.findall(r"(\w) (?:tends to )?\w+ best", words):
        assert all((best, other) in wins for other in c.methods if other != best)
    names = r"([A-J](?:(?:, | and )[A-J]\b)*)"
    for winners, losers in re.findall(
        rf"\b{names} (?:tends? to )?(?:rank|score)s? better than {names}", words
    ):
        claimed = {
            (a, b) for a in re.findall("[A-J]", winners) for b in re.findall("[A-J]", losers)
        }
        assert claimed <= wins


def test_headlines():
    assert headline(ct.compare(TWENTY)._analysis) == (
        "A ranks better than C and D. The Nemenyi test does not separate A and B."
    )
    assert "A ranks best" in headline(ct.compare(ct.example("eighty"))._analysis)
    assert "no pair is said to differ" in headline(ct.compare(NOT_REJECTED)._analysis)


def test_notes_on_weak_designs():
    assert note_kinds(ct.compare([(1, 2, 3)] * 9)) == ["few-datasets"]
    assert note_kinds(ct.compare([(1, 2, 3, 4)] * 2)) == ["few-datasets", "cd-too-wide"]
    assert note_kinds(ct.compare(TWENTY, test="z", correction="none")) == ["uncorrected"]


def test_names_stay_text():
    name = "<img src=x onerror=alert(1)> & $x$"
    c = ct.compare(ct.Table(TWENTY, [name, "B", "C", "D"], [f"{name}{i}" for i in range(20)]))
    for html in (c._repr_html_(), c.table._repr_html_(), c.pairs._repr_html_()):
        page = ElementTree.fromstring(html)
        assert name in "".join(page.itertext()) and page.find(".//img") is None


def test_a_p_value_shows_which_side_of_alpha_it_is_on():
    assert (p_value(0.050004, 0.05), p_value(0.0123456, 0.05)) == ("0.050004", "0.0123")


def test_halves_round_up_as_they_do_by_hand():
    assert (number(2.0625), number(77 / 40, 2), number(2.0624999)) == ("2.063", "1.93", "2.062")
    assert ">1.13<" in ct.compare([(1, 2)] * 7 + [(2, 1)]).to_svg()
