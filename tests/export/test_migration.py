"""What releases 0.1.0 and 0.2.0 saved opens with the decisions that it was saved with."""

import json
from pathlib import Path

import pytest

import cdtutor as ct
from cdtutor.data import deciding
from cdtutor.export import saved
from tests.tables import TWENTY, note_kinds

# Written by those releases: ranks, ratings and scores, with folds, copies and failed runs.
LINES = (Path(__file__).parent / "released-comparisons.jsonl").read_bytes().splitlines()


@pytest.fixture
def no_guessing(monkeypatch):
    def forbid():
        for name in ("settle_reading", "find_copies", "merges_by_name"):
            monkeypatch.setattr(deciding, name, lambda *_: pytest.fail("It guessed again."))

    return forbid


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_a_released_file_opens_as_it_was_or_says_what_changed(line, no_guessing, tmp_path):
    no_guessing()
    old = json.loads(line)
    (file := tmp_path / "old.json").write_bytes(line)
    c, results = ct.compare(file), old["results"]
    assert (c.n, len(c.table)) == (results["n"], len(old["table"]["values"]))
    assert old["table"]["datasets"] in (None, list(c.table.datasets))
    if "corrected" in note_kinds(c):
        assert old["options"]["missing"] == "worst" and c.avg_ranks != results["avg_ranks"]
    else:
        assert c.avg_ranks == pytest.approx(results["avg_ranks"])
        assert [p.significant for p in c.pairs] == [p["significant"] for p in results["pairs"]]
    again = ct.compare(c.save(tmp_path / "new.json"), alpha=0.2)
    assert (again.datasets, again.avg_ranks) == (c.datasets, c.avg_ranks)


def test_a_corrected_verdict_gets_a_note(tmp_path):
    """0.2.0 let χ² decide between two methods from N = 31, and separated these."""
    old = json.loads(LINES[0]) | {"version": 2}
    old["options"] = {"copies": "count"}
    old["table"] |= {"methods": ["A", "B"], "datasets": None, "reading": "ranks"}
    old["table"]["values"] = [[1, 2]] * 4 + [[1.5, 1.5]] * 27
    averages = {"A": 44.5 / 31, "B": 48.5 / 31}
    verdict = {"significant": True}
    old["results"] = {"avg_ranks": averages, "friedman": verdict, "pairs": [verdict]}
    (file := tmp_path / "old.json").write_text(json.dumps(old))
    note = ct.compare(file).notes[0]
    assert "the decision of the Friedman test and the verdict on A–B" in note.text
    assert "corrected" not in note_kinds(ct.compare(file, alpha=0.2))


def test_an_option_that_the_file_lacks_keeps_its_default(tmp_path):
    content = json.loads(saved.dump(ct.compare(TWENTY, alpha=0.1)._analysis))
    del content["options"]["notation"], content["options"]["nouns"]
    assert saved.load(json.dumps(content).encode()).options.alpha == 0.1


def test_a_new_answer_about_copies_overrules_the_saved_one(tmp_path):
    file = ct.compare(TWENTY * 4, copies="merge").save(tmp_path / "merged.json")
    assert (ct.compare(file).n, ct.compare(file, copies="count").n) == (20, 80)
    with pytest.raises(ct.InputError, match="Are they copies"):
        ct.compare(file, copies="auto")
