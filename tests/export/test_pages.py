import re
from base64 import b64decode
from html import escape
from xml.etree import ElementTree

import pytest

import cdtutor as ct
from cdtutor.export import html_page, render
from cdtutor.words.report import data_table, methods_sentence
from tests.draw.gallery import GALLERY, MARKUP, scores


def text(comparison, suffix, title=None):
    return render(comparison._analysis, suffix, title).decode()


@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_a_report_has_the_methods_the_table_the_steps_and_the_diagram(suffix):
    report = text(GALLERY["demsar"](), suffix, "Pruning")
    parts = [
        "Pruning",
        "ranked by AUC",
        "Critical-difference diagram",
        "0.763 (4)",
        "7. Conclusion",
    ]
    places = [report.index(part) for part in parts]
    assert places == sorted(places)


@pytest.mark.parametrize("name", GALLERY)
def test_the_markdown_holds_its_own_diagram(name):
    picture = text(GALLERY[name](), ".md").rpartition("image/svg+xml;base64,")[2]
    assert ElementTree.fromstring(b64decode(picture)).tag.endswith("svg")


def test_the_page_needs_no_other_file_and_users_text_stays_text():
    table = ct.Table(scores(5, 4), MARKUP, ["<b>", *"wxyz"], measure="<u>", setting="<s>")
    page = text(ct.compare(table), ".html", "</title><script>")
    assert not re.search("<(i|b|u|s|script)>", page)
    assert escape(MARKUP[0]) in page
    addresses = re.findall(r'(?:src="|href="|url\()(.{5})', page)
    assert addresses and set(addresses) == {"data:"}


def test_a_fragment_becomes_a_whole_page():
    page = html_page("<p>é</p>", "A & B", "p{color:red}")
    assert page.startswith("<!doctype html>")
    assert all(part in page for part in ('"utf-8"', "A &amp; B", "p{color:red}", "<p>é</p>"))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("twenty", "20 datasets (rank 1 is best"),
        ("twenty", "if it rejected, by the Nemenyi test for all pairs"),
        ("two", "(exact permutation probability), here the sign test"),
        ("control", "Bonferroni–Dunn test for each method against the control, MLP"),
        ("gapped", "Wilcoxon signed-rank test with Holm's correction"),
        ("demsar", "at α = 0.1 by the Friedman test (χ² approximation, corrected for ties)"),
        ("averages", "by their average ranks over 20 datasets"),
    ],
)
def test_the_methods_sentence_names_what_was_done(name, words):
    assert words in methods_sentence(GALLERY[name]()._analysis)


def test_merged_runs_and_failed_runs_are_reported_as_such():
    table = ct.Table([[0.5, 0.1], [0.7, 0.1], [None, 0.3]], datasets=["x", "x", "y"])
    result = ct.compare(table, missing="worst")._analysis
    assert (
        "1 run failed or gave no score; in the 1 cell affected, the method was ranked worst."
        in methods_sentence(result)
    )
    assert data_table(result, result.sample).rows == [
        ["x", "0.6 (1)", "0.1 (2)"],
        ["y", "failed (2)", "0.3 (1)"],
        ["Average rank", "1.5", "1.5"],
    ]


def test_a_table_that_is_cut_short_says_so():
    assert "the first 5,000 of 6,000 datasets" in text(ct.compare(scores(6000, 4)), ".md")
