import json
from types import SimpleNamespace

from jupyterlab.labapp import LabApp

from cdtutor.cli import course, main


def test_the_course_is_copied_without_outputs(tmp_path):
    assert main([str(tmp_path / "mine"), "--copy-only"]) == 0
    notebooks = sorted((tmp_path / "mine").glob("*.ipynb"))
    assert [path.name for path in notebooks] == sorted(
        p.name for p in course.COURSE.glob("*.ipynb")
    )
    assert notebooks[0].name == course.FIRST_NOTEBOOK
    for path in notebooks:
        assert not any(cell.get("outputs") for cell in json.loads(path.read_bytes())["cells"])


def test_a_learners_file_is_never_overwritten(tmp_path, capsys):
    (tmp_path / course.FIRST_NOTEBOOK).write_text("my work")
    assert main([str(tmp_path), "--copy-only"]) == 0
    assert (tmp_path / course.FIRST_NOTEBOOK).read_text() == "my work"
    assert "1 already there" in capsys.readouterr().out


def test_without_jupyterlab_it_says_how_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(course, "find_spec", lambda name: None)
    assert main([str(tmp_path)]) == 1
    assert "pip install jupyterlab" in capsys.readouterr().err


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "results.csv").touch()
    assert main([str(tmp_path / "results.csv")]) == 1
    assert "cdtutor compare" in capsys.readouterr().err


def test_it_opens_where_the_learner_left_off(tmp_path, monkeypatch):
    opened = []
    server = SimpleNamespace(local_url="http://127.0.0.1:1/lab?token=t", start=lambda: None)
    monkeypatch.setattr(LabApp, "initialize_server", lambda argv: opened.append(argv) or server)
    main([str(tmp_path)])
    (kept := tmp_path / ".cdtutor/05-by-hand.ipynb").mkdir(parents=True)
    (kept / "work.json").touch()
    main([str(tmp_path)])
    assert "--LabApp.default_url=/lab/tree/00-start.ipynb" in opened[0]
    assert "--LabApp.default_url=/lab/tree/05-by-hand.ipynb" in opened[1]
