"""Every listed test, under every correction that it permits, works wherever a test can be named."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import cdtutor as ct
from cdtutor.cli import main
from cdtutor.export import SUFFIXES
from cdtutor.procedures.corrections import CORRECTIONS
from cdtutor.procedures.listed import PROCEDURES
from tests.widgets.browserless import View

SCORES = (np.random.default_rng(4).normal(size=(14, 5)) + np.linspace(3, 0, 5)).round(1)
TABLE = ct.Table(SCORES, reading="higher")


def permitted():
    for procedure in PROCEDURES.values():
        controls = {"never": [None], "optional": [None, "B"], "required": ["B"]}[procedure.control]
        for correction in procedure.corrections or [None]:
            for control in controls:
                if not (control and correction and CORRECTIONS[correction].needs_all_pairs):
                    yield {"test": procedure.key, "correction": correction, "control": control}


def plainest(key):
    return next(options for options in permitted() if options["test"] == key)


def name_of(options):
    return "-".join(filter(None, options.values()))


every_choice = pytest.mark.parametrize("options", list(permitted()), ids=name_of)
every_test = pytest.mark.parametrize("options", list(map(plainest, PROCEDURES)), ids=name_of)


@every_choice
@pytest.mark.parametrize("notation", ["averages", "sums"])
def test_the_words_name_this_test_and_no_other(options, notation):
    c, procedure = ct.compare(TABLE, **options, notation=notation), PROCEDURES[options["test"]]
    words = " ".join([repr(c), repr(c.steps), c.methods_section, c.apa])
    assert procedure.name in c.summary and procedure.name in c.methods_section
    assert [p.name for p in PROCEDURES.values() if p is not procedure and p.name in words] == []
    assert [step.number for step in c.steps] == [1, 2, 3, 4, 5, 6, 7]
    assert not re.search(r"\\|\b(nan|inf|None)\b", words)
    ElementTree.fromstring(c._repr_html_())


@every_choice
def test_the_p_values_the_threshold_and_the_verdicts_agree(options):
    c = ct.compare(TABLE, **options)
    verdicts = [pair.significant for pair in c.pairs]
    assert verdicts == [pair.p_value <= 0.05 for pair in c.pairs]
    assert True in verdicts and False in verdicts
    assert (c.cd is None) == (c.q is None) == ("CD =" not in c.to_svg())
    if c.cd is not None:
        assert verdicts == [pair.gap >= c.cd for pair in c.pairs]


def test_no_test_gives_anothers_p_values():
    columns = [
        tuple(ct.compare(TABLE, **plainest(key)).pair("B", other).p_value for other in "ACDE")
        for key in PROCEDURES
    ]
    assert len(set(columns)) == len(PROCEDURES)


@every_choice
def test_its_own_answers_are_marked_correct_and_others_wrong(options):
    c = ct.compare(TABLE, **options)
    pairs = [(pair.a, pair.b) for pair in c.pairs if pair.significant]
    answers = {"significant": pairs, "groups": c.groups}
    if c.cd is not None:
        answers |= {"q": round(c.q, 3), "cd": round(c.cd, 3)}
    marks = ct.check(TABLE, **options, **answers)
    assert {key: mark.status for key, mark in marks.items()} == dict.fromkeys(answers, "correct")
    assert ct.check(TABLE, **options, significant="none")["significant"].status == "wrong"


@every_test
def test_every_format_is_written_and_a_saved_file_reopens(options, tmp_path):
    c = ct.compare(TABLE, **options)
    files = {suffix: c.save(tmp_path / f"out{suffix}") for suffix in SUFFIXES}
    assert all(file.stat().st_size > 100 for file in files.values())
    assert PROCEDURES[options["test"]].name in files[".html"].read_text(encoding="utf-8")
    assert repr(ct.compare(files[".json"])) == repr(c)


@every_choice
def test_the_tutor_can_choose_it(options):
    tutor = ct.Tutor(TABLE)
    view = View(tutor)
    for name, value in options.items():
        if value:
            view.do("ChooseOption", name=name, value=value)
    assert repr(tutor.comparison) == repr(ct.compare(TABLE, **options))
    assert PROCEDURES[options["test"]].label in str(view.do("ShowPanel", name="tests")["tests"])


@every_choice
def test_the_command_takes_it(options, tmp_path, capsys):
    file = ct.compare(TABLE).save(tmp_path / "scores.json")
    flags = [f"--{name}={value}" for name, value in options.items() if value]
    assert main(["compare", str(file), "--steps", *flags]) == 0
    assert repr(ct.compare(TABLE, **options).steps) in capsys.readouterr().out


@every_test
@pytest.mark.parametrize(
    "rows",
    [
        [(5, 5, 5)] * 10,
        [(9, 8, 7)] * 12,
        [(9, 9, 7)] * 12,
        [(9, 8)] * 9 + [(8, 9)],
        [(9, 8, 7)] * 2,
    ],
    ids=["all tied", "all agree", "two always tie", "two methods", "two datasets"],
)
def test_degenerate_tables_give_whole_steps(options, rows):
    c = ct.compare(rows, **options, lower_better=False, copies="count")
    assert all(0 <= pair.p_value <= 1 for pair in c.pairs)
    assert not any(pair.significant for pair in c.pairs if pair.gap == 0)
    assert not re.search(r"\b(nan|inf|None)\b", repr(c) + repr(c.steps) + c.to_svg() + c.apa)


@every_test
def test_what_it_needs_is_asked_for(options):
    needs = PROCEDURES[options["test"]].needs
    ranks = ct.compute_ranks(TABLE)
    attempts = {
        "rows": lambda: ct.from_average_ranks(ranks.mean(axis=0), 14, **options),
        "scores": lambda: ct.compare(ranks, **options),
    }
    for lacking, attempt in attempts.items():
        if needs in (lacking, "scores"):
            with pytest.raises(ct.InputError, match=f"needs the {needs}"):
                attempt()
        else:
            assert [p.p_value for p in attempt().pairs] == pytest.approx(
                [p.p_value for p in ct.compare(TABLE, **options).pairs]
            )
