import shlex
from pathlib import Path

import pytest

import cdtutor as ct
from cdtutor.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    table = ct.example("demsar2006")
    ct.compare(table).save("auc.csv")
    Path("runs").mkdir()
    for name, column in zip(table.methods, table.values.T, strict=True):
        rows = [f"{d},{x},{1 - x:.3f}" for d, x in zip(table.datasets, column, strict=True)]
        Path(f"runs/{name}.csv").write_text("\n".join(["dataset,auc,error", *rows]))

    def run(line):
        code = main(["compare", *shlex.split(line)])
        out, err = capsys.readouterr()
        return code, " ".join(out.split()), err

    return run


def test_the_four_questions(command):
    pair = "C4.5+m C4.5"
    code, out, _ = command(
        f"auc.csv --alpha 0.1 --effect {pair} --bayes {pair} --rope 0.01 --stability {pair} "
        "--rank-intervals --steps"
    )
    assert code == 0
    for words in ("typically 0.013", "probability is 67.", "these 10", "Places", "Hodges–Lehmann"):
        assert words in out


def test_the_figure_its_caption_and_the_table(command):
    code, out, _ = command(
        "auc.csv -o cd.svg --highlight C4.5+m --no-notes --caption --save-table t.md --decimals 2"
    )
    figure = Path("cd.svg").read_text(encoding="utf-8")
    assert code == 0 and "In bold: C4.5+m." in out
    assert 'font-weight="bold"' in figure and ">Nemenyi" not in figure
    assert "| wine | 0.96 | **0.98** |" in Path("t.md").read_text(encoding="utf-8")


def test_several_files_and_several_measures(command):
    assert "k = 2 methods" in command("runs/C4.5.csv runs/C4.5+m.csv --score auc")[1]
    code, out, _ = command("runs --measures auc=higher error=lower -o both.html")
    assert code == 0 and "further multiplicity" in out and "C4.5+m 2 2 " in out
    assert Path("both.html").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("auc.csv --bayes C4.5+m C4.5", "needs --rope"),
        ("auc.csv --bayes C4.5+m C4.5 --rope -1 -o cd.svg", "--rope is the smallest"),
        ("auc.csv --rope 0.01", "go with --bayes"),
        ("auc.csv --effect C4.5 Ours -o cd.svg", "no method named 'Ours'"),
        ("auc.csv --highlight C4.5", "Ask for one"),
        ("auc.csv --save-table auc.csv", "never overwritten"),
        ("runs --score auc --save-table runs/C4.5.csv", "never overwritten"),
        ("auc.csv -o cd.tex --save-table cd.tex", "both name"),
        ("runs", "--score auc"),
        ("runs --measures auc", "NAME=higher"),
    ],
)
def test_a_slip_is_named_and_writes_nothing(command, line, cause):
    code, _, err = command(line)
    assert code == 1 and cause in err
    assert not list(Path().glob("cd.*"))
