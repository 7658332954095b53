import copy
import inspect
import json
import math
from pathlib import Path

import pytest

import cdtutor as ct
from cdtutor.data.table import Note
from cdtutor.export import render, saved, stored
from tests.draw.gallery import GALLERY, TWENTY

HERE = Path(__file__).parent
VERSION_1 = HERE / "version-1.json"


def strict(content):
    return json.loads(content, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


def reopened(comparison, folder, *names, **options):
    return ct.compare(comparison.save(folder / "saved.json"), *names, **options)


@pytest.mark.parametrize("name", GALLERY)
def test_a_comparison_reopens_whole(name, tmp_path):
    first = GALLERY[name]()
    second = reopened(first, tmp_path)
    assert (second.table, second.friedman) == (first.table, first.friedman)
    assert second._repr_html_() == first._repr_html_()
    assert strict(render(second._analysis, ".json")) == strict(render(first._analysis, ".json"))


def test_everything_about_the_table_is_kept(tmp_path):
    values = [[math.inf, 0.1 + 0.2, None], [-math.inf, 5e-324, 1e308], [3, 2, 1], [3, 2, 1]]
    extras = {"measure": "loss", "setting": "α\n\ud800", "notes": [Note("title", "Skipped.")]}
    table = ct.Table(values, ["inf", "1", "中"], ["a", "b", "c", "c"], reading="lower", **extras)
    file = ct.compare(table, missing="worst", copies="count").save(tmp_path / "saved.json")
    assert strict(file.read_bytes())["table"]["values"][0] == ["inf", 0.1 + 0.2, None]
    kept = ct.compare(file)
    assert kept.table == table and kept.n == 4
    assert (kept.table.measure, kept.table.setting, list(kept.table.notes)) == (*extras.values(),)


@pytest.mark.parametrize("n", range(5, 40))
def test_rounded_average_ranks_reopen(n, tmp_path):
    first = ct.from_average_ranks({"a": 3.14, "b": 2, "c": 2.93, "d": 1.92}, n)
    assert reopened(first, tmp_path, alpha=0.1).avg_ranks == first.avg_ranks


def test_other_programs_find_the_results():
    results = strict(render(ct.compare(TWENTY)._analysis, ".json"))["results"]
    assert results["cd"] == pytest.approx(1.048803, abs=1e-6)
    assert results["friedman"]["chi2"] == pytest.approx(49.5)
    assert results["groups"] == [["A", "B"], ["B", "C"]]
    assert [pair["better"] for pair in results["pairs"]] == [None, "A", "A", None, "B", "C"]


def test_an_infinite_f_is_strict_json():
    content = render(ct.compare([[1, 2, 3]] * 12)._analysis, ".json")
    assert strict(content)["results"]["friedman"]["f"] == "inf"


def test_version_1_files_open_whole():
    comparison = ct.compare(VERSION_1)
    assert comparison.avg_ranks == {"New": 1.25, "Old": 2, "Naïve": 2.75}
    assert (comparison.n, comparison.alpha, comparison.datasets[0]) == (4, 0.1, "iris")
    assert [(pair.a, pair.b) for pair in comparison.pairs] == [("Old", "New"), ("Old", "Naïve")]
    assert (comparison.table.measure, comparison.table.setting) == ("error", "A small study.")
    assert {"title", "merged", "ranked-last"} <= {note.kind for note in comparison.notes}
    assert comparison.table.values[-1, 1] == math.inf
    averages = ct.compare(HERE / "version-1-averages.json")
    assert (averages.n, averages.cd) == (20, pytest.approx(1.048803, abs=1e-6))


@pytest.mark.parametrize(("name", "n"), [("1-folds", 6), ("1-gap", 6), ("2", 3)])
def test_a_stored_file_gives_the_results_that_it_was_saved_with(name, n, tmp_path):
    path = HERE / f"version-{name}.json"
    stored = strict(path.read_bytes())["results"]
    for comparison in (ct.compare(path), reopened(ct.compare(path), tmp_path)):
        assert (comparison.n, comparison.avg_ranks) == (n, pytest.approx(stored["avg_ranks"]))
        assert comparison.cd == pytest.approx(stored["cd"])


def test_a_given_option_wins_even_at_its_default(tmp_path):
    first = ct.compare(TWENTY, alpha=0.01, omnibus="f")
    assert reopened(first, tmp_path).alpha == 0.01
    second = reopened(first, tmp_path, alpha=0.05)
    assert (second.alpha, second.friedman.decided_by) == (0.05, "f")
    assert ct.compare(data=str(tmp_path / "saved.json"), omnibus="auto").alpha == 0.01


def test_a_new_test_drops_only_the_saved_options_that_it_cannot_take():
    assert len(ct.compare(VERSION_1, test="nemenyi").pairs) == 3
    assert len(ct.compare(VERSION_1, test="bonferroni-dunn").pairs) == 2
    assert len(ct.compare(VERSION_1, control=None).pairs) == 3
    with pytest.raises(ct.InputError, match="takes no correction"):
        ct.compare(VERSION_1, test="nemenyi", correction="holm")


def test_the_control_follows_its_new_name():
    assert {pair.a for pair in ct.compare(VERSION_1, ["x", "y", "z"]).pairs} == {"y"}


def test_options_about_rows_are_refused_where_there_are_none(tmp_path):
    with pytest.raises(ct.InputError, match="no rows, so it takes no lower_better"):
        reopened(GALLERY["averages"](), tmp_path, lower_better=False)


def test_the_signature_shows_the_real_defaults():
    assert inspect.signature(ct.compare).parameters["alpha"].default == 0.05
    with pytest.raises(TypeError, match="alfa"):
        ct.compare(VERSION_1, alfa=0.1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda good: good[:200], "damaged, or is not JSON"),
        (lambda good: b"", "not JSON"),
        (lambda good: b"\xff\x00\xfe", "not JSON"),
        (lambda good: b"[" * 100_000, "not JSON"),
        (lambda good: b'{"A": [1, 2], "B": [2, 1]}', "not a comparison that cdtutor saved"),
        (lambda good: good.replace(b'"version": 1', b'"version": 4'), "newer cdtutor"),
        (lambda good: good.replace(b'"alpha"', b'"alfa"'), "no option named 'alfa'"),
        (lambda good: good.replace(b'"values"', b'"rows"'), '"values" is missing'),
        (lambda good: good.replace(b"[0.11,", b'["x",'), "dataset 'iris', method 'New'"),
    ],
)
def test_a_damaged_file_is_refused_with_its_name_and_the_cause(damage, cause, tmp_path):
    (tmp_path / "bad.json").write_bytes(damage(VERSION_1.read_bytes()))
    with pytest.raises(ct.InputError, match=rf"bad\.json.*{cause}"):
        ct.compare(tmp_path / "bad.json")


def test_an_absent_file_is_refused(tmp_path):
    with pytest.raises(ct.InputError, match=r"Cannot read.*absent\.json"):
        ct.compare(tmp_path / "absent.json")


def test_a_file_too_large_to_reopen_is_neither_written_nor_read(monkeypatch):
    for module in saved, stored:
        monkeypatch.setattr(module, "MOST_BYTES", 500)
    with pytest.raises(ct.InputError, match="could not be reopened"):
        saved.dump(ct.compare(TWENTY)._analysis)
    with pytest.raises(ct.InputError, match="too large"):
        ct.compare(VERSION_1)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("file", sorted(HERE.glob("*.json")), ids=lambda file: file.name)
def test_any_wrong_field_gives_a_result_or_an_input_error(file):
    good = json.loads(file.read_bytes())
    del good["results"]
    opened = refused = 0
    for *parents, key in places(good):
        for wrong in None, True, -1, 10**400, math.nan, "", "x", [], [[]], [[1], 2], {"a": 1}:
            holder = damaged = copy.deepcopy(good)
            for parent in parents:
                holder = holder[parent]
            holder[key] = wrong
            try:
                analysis = saved.load(json.dumps(damaged).encode())
            except ct.InputError:
                refused += 1
            else:
                opened += 1
                assert (
                    saved.load(saved.dump(analysis)).averages.tolist() == analysis.averages.tolist()
                )
    assert refused > opened > 0
