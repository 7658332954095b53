import io
import re
import shlex
import subprocess
import sys

import pytest

from cdtutor.cli import main

TWENTY = "A,B,C,D\n" + "1,2,3,4\n" * 10 + "2,1,3,4\n" * 5 + "1,3,2,4\n" * 5


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ranks.csv").write_text(TWENTY)

    def run(line):
        code = main(["compare", *shlex.split(line)])
        out, err = capsys.readouterr()
        return code, " ".join(out.split()), err

    return run


def test_conclusion_and_pairs(command):
    code, out, err = command("ranks.csv")
    assert (code, err) == (0, "")
    assert "N = 20 datasets" in out and "CD = 1.049" in out
    assert len(re.findall(r"[A-D]–[A-D] [\d.]+ ≥ 1.049", out)) == 4
    assert "4. Critical difference" not in out
    assert "4. Critical difference" in command("ranks.csv --steps")[1]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--alpha 0.01", "CD = 1.271"),
        ("--test bonferroni-dunn --control A", "0.977"),
        ("--higher-better", "D 1 C 2.25 B 3 A 3.75"),
        ("--methods A D", "A 1 D 2"),
        ("--names w x y z", "w 1.25 x 2"),
    ],
)
def test_options(command, flags, expected):
    assert expected in command(f"ranks.csv {flags}")[1]


def test_standard_input(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TWENTY.encode("utf-16"))))
    assert "CD = 1.049" in command("-")[1]


def test_a_saved_file_keeps_its_options_unless_they_are_given(command, tmp_path):
    assert command("ranks.csv --alpha 0.01 -o saved.json -o cd.svg --title Mine")[0] == 0
    assert "Mine" in (tmp_path / "cd.svg").read_text(encoding="utf-8")
    assert "CD = 1.271" in command("saved.json")[1]
    assert "CD = 1.049" in command("saved.json --alpha 0.05")[1]
    assert "--transpose does not apply" in command("saved.json --transpose")[2]


@pytest.mark.parametrize("name", ["ranks.csv", "./ranks.csv", "soft.md", "hard.md"])
def test_the_input_is_never_overwritten(command, tmp_path, name):
    (tmp_path / "soft.md").symlink_to("ranks.csv")
    (tmp_path / "hard.md").hardlink_to(tmp_path / "ranks.csv")
    code, _, err = command(f"ranks.csv -o cd.svg -o {name}")
    assert code == 1 and "never overwritten" in err
    assert (tmp_path / "ranks.csv").read_text() == TWENTY
    assert not (tmp_path / "cd.svg").exists()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("absent.csv", "no file 'absent.csv'"),
        ("ranks.csv --alpha 5", "--alpha must lie between 0 and 1"),
        ("ranks.csv --correction holm", "Leave out --correction holm, or choose --test z"),
        ("ranks.csv --test bonferroni-dunn", "Name it with --control,"),
        ("ranks.csv --sheet one", "--sheet does not apply"),
        ("ranks.csv --where A", "COLUMN=VALUE"),
        ("ranks.csv --title Mine", "-o cd.pdf"),
        ("ranks.csv -o cd.doc", "'cd.doc'"),
    ],
)
def test_errors_are_one_line_that_names_the_flag(command, line, expected):
    code, out, err = command(line)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert expected in err


def test_the_suggested_flags_can_be_typed_as_they_stand(command, tmp_path):
    rows = [f"{d},{m},{i + 7.5},run {e}" for e in "ab" for d in "xy" for i, m in enumerate("PQ")]
    (tmp_path / "long.csv").write_text("\n".join(["dataset,method,loss,my plot", *rows]))
    where = re.search(r"--where '.*?'", command("long.csv")[2])[0]
    assert "--lower-better if" in command(f"long.csv {where}")[2]
    assert "P 1 Q 2" in command(f"long.csv {where} --lower-better")[1]


@pytest.mark.parametrize(
    "text",
    [
        "Group,A,B\nx,.9,.8\nx,.6,.7\ny,.5,.4\ny,.3,.1",
        "dataset,A,B\nx,.9,.8\ny,.6,.7\nMean,.81,.79",
        "dataset,size,-A,B b\nx,150,.9,.8\ny,70,.6,.7",
        "1,5\n.9,.8\n.6,.7",
    ],
)
def test_every_layout_that_is_offered_can_be_typed(command, tmp_path, text):
    (tmp_path / "doubt.csv").write_text(text)
    offers = re.findall(r"^  (--.*)\n.*(N = \d+) .*(k = \d+)", command("doubt.csv")[2], re.M)
    assert len(offers) == 2
    for flags, n, k in offers:
        assert f"{n} datasets, {k} methods" in command(f"doubt.csv {flags}")[1]


def test_names_from_the_file_are_not_taken_for_arguments(command, tmp_path):
    (tmp_path / "gap.csv").write_text("dataset,GP alpha=1,test=z\na,0.5,\nb,0.7,0.2\nc,0.9,0.3\n")
    message = command("gap.csv")[2]
    assert "method 'test=z'" in message and "say --missing drop to" in message


def test_as_a_process_it_prints_no_traceback(tmp_path):
    line = [sys.executable, "-m", "cdtutor", "compare", str(tmp_path)]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and done.stderr.startswith("cdtutor compare: ")
