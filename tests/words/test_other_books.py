"""Rank sums, other nouns, APA style, and scores of which nobody has said which way is better."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import cdtutor as ct
from cdtutor.cli import main
from cdtutor.procedures.listed import PROCEDURES
from cdtutor.typeset.text import to_text
from cdtutor.words import scenarios
from cdtutor.words.conclusion import headline
from cdtutor.words.second_opinions import side_by_side
from tests.tables import GRASS, NOT_REJECTED, TWENTY, note_kinds, score_tables

# Hollander and Wolfe (1973): 22 players, three ways of rounding first base, totals 53, 47 and 32.
ROUNDING = {"Round out": 53 / 22, "Narrow angle": 47 / 22, "Wide angle": 32 / 22}
TESTS = [
    {"test": key, "control": "A" if procedure.control == "required" else None}
    for key, procedure in PROCEDURES.items()
]
PANEL = np.random.default_rng(2).normal(np.linspace(12, 18, 4), 2, (12, 4)).round()


def all_that_is_said(c, folder):
    analysis = c._analysis
    drawn = ElementTree.fromstring(c.to_svg())
    panels = [side_by_side(analysis), scenarios.another_n(analysis, 40).words]
    panels += [scenarios.copied(analysis, 2).words, scenarios.plan(analysis, 0, 1).words]
    report = re.sub("data:.*", "", c.save(folder / "report.md").read_text(encoding="utf-8"))
    texts = [repr(c), repr(c.steps), c.apa, headline(analysis), report, *map(to_text, panels)]
    return " ".join(" ".join([*texts, *drawn.itertext(), drawn.get("aria-label")]).split())


@given(score_tables(), st.sampled_from(TESTS), st.sampled_from([True, False]))
def test_notation_changes_the_ranks_and_no_verdict(scores, options, lower_better):
    usual, sums = (
        ct.compare(scores, **options, lower_better=lower_better, copies="count", notation=notation)
        for notation in ("averages", "sums")
    )
    assert (sums.ranks == stats.rankdata(scores, axis=1)).all()
    assert (sums.cd, sums.groups) == (usual.cd, usual.groups)
    assert sums.friedman.p_value == pytest.approx(usual.friedman.p_value)
    for ours, theirs in zip(sums.pairs, usual.pairs, strict=True):
        assert ours.p_value == pytest.approx(theirs.p_value)
        assert (ours.better, ours.record) == (theirs.better, theirs.record)


@pytest.mark.parametrize(
    ("options", "threshold"), [({}, 15.55), ({"test": "z", "correction": "bonferroni"}, 15.88)]
)
def test_the_books_thresholds_on_rank_sums(options, threshold):
    c = ct.from_average_ranks(ROUNDING, 22, notation="sums", **options)
    assert 22 * c.cd == pytest.approx(threshold, abs=0.005)
    drawn = list(ElementTree.fromstring(c.to_svg()).itertext())
    assert {f"CD = {threshold}", "Rank sum", "22", "44", "66", "53", "47", "32"} <= set(drawn)
    assert "53² + 47² + 32²" in repr(c.steps[0])


def test_in_rank_sums_the_best_may_lie_on_the_right():
    c = ct.compare(PANEL, lower_better=False, notation="sums")
    assert "D and C tend to score better than A" in c.summary and "rank 1 = lowest" in c.to_svg()
    bars = ElementTree.fromstring(c.to_svg()).findall(".//*[@class='cdt-line-bar']")
    dots = ElementTree.fromstring(c.to_svg()).findall(".//*[@class='cdt-dot-rank']")
    for bar in bars:
        start, end = (float(point.split(",")[0]) for point in bar.get("points").split())
        covered = {dot.get("data-methods") for dot in dots if start <= float(dot.get("cx")) <= end}
        assert covered == set(bar.get("data-methods").split())
    assert len(bars) == len(c.groups) > 1


@pytest.mark.parametrize("options", TESTS, ids=lambda options: options["test"])
@pytest.mark.parametrize("rows", [PANEL, PANEL[:, :2], np.array(NOT_REJECTED) * 3, [(5, 5, 5)] * 4])
def test_a_wine_panel_reads_about_judges_and_wines(options, rows, tmp_path):
    c = ct.compare(rows, **options, notation="sums", nouns=("judge", "wine"), copies="count")
    said = all_that_is_said(c, tmp_path).replace("Methods", "", 1)  # The report's first section.
    assert "judges" in said and "wines" in said
    assert re.findall(r"(?i).{20}(?:dataset|method).{20}", said) == []


@pytest.mark.parametrize("notation", ["averages", "sums"])
@pytest.mark.parametrize("options", TESTS, ids=lambda options: options["test"])
def test_nothing_is_called_better_unless_someone_said_which_way_is(options, notation, tmp_path):
    said = all_that_is_said(ct.compare(PANEL, **options, notation=notation), tmp_path)
    assert re.findall(r"(?i).{20}\b(?:better|best|worse|worst|merit)\b.{20}", said) == []
    assert "to score higher than A" in said
    assert ("rank 1 = highest" if notation == "averages" else "rank 1 = lowest") in said


@pytest.mark.parametrize(
    ("nouns", "plurals"),
    [
        (("batch", "variety"), "20 batches, k = 4 varieties"),
        (("day", "grass"), "20 days, k = 4 grasses"),
        ((("child", "children"), ("EEG index", "EEG indices")), "20 children, k = 4 EEG indices"),
    ],
)
def test_plurals(nouns, plurals, tmp_path):
    c = ct.compare(TWENTY, nouns=nouns)
    assert plurals in c.summary
    assert ct.compare(c.save(tmp_path / "saved.json")).summary == c.summary


@pytest.mark.parametrize(
    "nouns", ["judge", ("judge",), ("", "wine"), ("a\x1b[2J", "b"), (1, 2), ("x" * 41, "b"), None]
)
def test_bad_nouns_are_refused(nouns):
    with pytest.raises(ct.InputError, match="noun"):
        ct.compare(TWENTY, nouns=nouns)


def test_nouns_stay_text():
    c = ct.compare(TWENTY, nouns=("<img src=x> $a$", "{0} & \\b"))
    page = ElementTree.fromstring(c._repr_html_())
    assert "20 <img src=x> $a$s" in "".join(page.itertext()) and page.find(".//img") is None


def test_the_command_takes_notation_and_nouns(tmp_path, capsys):
    file = ct.compare(TWENTY).save(tmp_path / "saved.json")
    flags = "--notation sums --nouns child toy --plurals children toys --apa"
    assert main(["compare", str(file), *flags.split()]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "20 children" in printed and "Rank sum A 25" in printed and "p < .001" in printed


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (GRASS, "showed a statistically significant difference among the 4 methods, "
         "χ²(3, N = 12) = 8.10, p = .044, Kendall's W = .22."),
        (TWENTY, "χ²(3, N = 20) = 49.50, p < .001, Kendall's W = .83. By the Nemenyi test"),
        (NOT_REJECTED, "did not show a statistically significant difference"),
        ([(1, 2, 3)] * 2 + [(2, 1, 3)] * 2, "χ²(2, N = 4) = 6.00, exact p = .069"),
    ],
)  # fmt: skip
def test_apa_style(rows, words):
    assert words in ct.compare(rows).apa


def test_the_summary_reports_w():
    assert "Kendall's W = 0.225" in ct.compare(GRASS).summary


def test_a_tie_made_by_rounding_noise_gets_a_note():
    assert "noise" in note_kinds(ct.compare([(0.1 + 0.2, 0.3, 0.1)] * 12, copies="count"))
    assert "noise" not in note_kinds(ct.compare([(0.3, 0.3, 0.1)] * 12, copies="count"))


@pytest.mark.parametrize("plural", ["participants", "conditions", "therapies"])
def test_a_plural_is_not_given_a_second_ending(plural):
    with pytest.raises(ct.InputError, match="looks like a plural"):
        ct.compare(ct.example("twenty"), nouns=("class", plural))


def test_the_question_about_runs_uses_the_given_noun():
    names = [f"{judge}_run{run}" for judge in ("Ann", "Bo", "Cy") for run in (1, 2)]
    table = ct.Table([[10 + i, 20 - 3 * i, 14.5] for i in range(6)], datasets=names)
    with pytest.raises(ct.InputError, match="a run on the judge 'Ann'") as raised:
        ct.compare(table, nouns=("judge", "wine"))
    assert "dataset" not in str(raised.value)
