import random
import zlib
from base64 import urlsafe_b64encode
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cdtutor as ct
from cdtutor.site.links import packed_table, sheet_link, unpacked_table


def packed(content):
    return urlsafe_b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize(
    ("site", "link"),
    [
        ("https://example.org", "https://example.org/#sheet=week3/17"),
        ("https://example.org/~me/cd", "https://example.org/~me/cd/#sheet=week3/17"),
        ("http://example.org/index.html#tutor", "http://example.org/index.html#sheet=week3/17"),
    ],
)
def test_a_sheets_link(site, link):
    assert sheet_link(site, "week3/17") == link


@given(st.text(min_size=1))
def test_any_sheet_comes_back_from_its_link(sheet):
    link = sheet_link("https://example.org/", sheet)
    assert link.isascii()
    assert unquote(urlsplit(link).fragment) == f"sheet={sheet}"


@pytest.mark.parametrize("site", ["example.org", "", "file:///site", "http://[", "https://a b/"])
def test_what_is_no_address_is_refused(site):
    with pytest.raises(ct.InputError, match="address looks like"):
        sheet_link(site, "a")


def test_a_table_keeps_its_names_values_and_options():
    rows = [[0.1 + 0.2, 2, np.nan], [1e-300, 5, 3], [np.inf, 1, 2]]
    table = ct.Table(rows, ["<b>", "χ²", "C"], ["é", "b", "c"])
    options = {"alpha": 0.1, "test": "sign", "missing": "worst", "lower_better": True}
    before = ct.compare(table, **options)._analysis
    after = unpacked_table(packed_table(before))
    np.testing.assert_array_equal(after.sample.table.values, rows)
    assert (after.methods, after.options) == (("<b>", "χ²", "C"), before.options)
    assert after.sample.table.datasets == table.datasets


def test_a_link_that_was_cut_or_changed_never_gives_another_table():
    analysis = ct.compare(ct.example("demsar2006"))._analysis
    text, rng = packed_table(analysis), random.Random(0)
    for place in range(len(text) - 1):
        other = rng.choice([c for c in "aZ3_ é%" if c != text[place]])
        for damaged in (text[:place], text[:place] + other + text[place + 1 :]):
            try:
                opened = unpacked_table(damaged)
            except ct.InputError as error:
                assert "damaged" in str(error)
            else:
                np.testing.assert_array_equal(opened.averages, analysis.averages)


@pytest.mark.parametrize("text", ["a" * 60_001, packed(b" " * 30_000_000)], ids=["long", "dense"])
def test_an_oversized_link_is_refused(text):
    with pytest.raises(ct.InputError, match="too large"):
        unpacked_table(text)


def test_no_link_is_made_that_would_be_refused():
    large = ct.compare(np.random.default_rng(0).normal(size=(1000, 10)))
    with pytest.raises(ct.InputError, match="too large for a link"):
        packed_table(large._analysis)


def test_a_table_beyond_a_widgets_limits_is_refused_before_it_is_analysed(monkeypatch):
    text = packed_table(ct.compare([list(range(1, 62))] * 3)._analysis)
    monkeypatch.setattr("cdtutor.export.saved.load", None)
    with pytest.raises(ct.InputError, match="too large"):
        unpacked_table(text)


@pytest.mark.parametrize(
    "content", [b"", b"\xff", b"[]", b'{"table": 3}', b"[" * 99_999], ids=lambda c: str(len(c))
)
def test_a_link_that_holds_something_else_is_refused(content):
    with pytest.raises(ct.InputError):
        unpacked_table(packed(content))
