"""The command: what it writes, what it leaves alone, and where its supplies come from."""

import io
import json
import re
import subprocess
import tarfile
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from cdtutor import InputError
from cdtutor.cli import main
from cdtutor.site import supplies
from cdtutor.site.packs import files_in, write_files, zipped
from cdtutor.site.pins import PINS, WASM
from cdtutor.site.publishing import draft_of


def publish(folder, **files):
    with draft_of(folder) as draft:
        write_files(draft, files)


def test_a_new_site_replaces_the_old_and_nothing_else(tmp_path):
    write_files(tmp_path, {".git/HEAD": b"main"})
    publish(tmp_path, **{"index.html": b"1", "app/old.js": b"1", "gone.html": b"1"})
    write_files(tmp_path, {"CNAME": b"mine"})
    publish(tmp_path, **{"index.html": b"2", "app/new.js": b"2"})
    found = files_in(tmp_path)
    del found["cdtutor-site.json"]
    assert found == {".git/HEAD": b"main", "CNAME": b"mine", "index.html": b"2", "app/new.js": b"2"}


@pytest.mark.parametrize("step", range(6))
def test_a_failure_at_any_move_leaves_the_site_whole(tmp_path, monkeypatch, step):
    publish(tmp_path, a=b"1", b=b"1")
    before, rename, moves = files_in(tmp_path), Path.rename, iter(range(99))

    def failing(source, target):
        if next(moves) == step:
            raise PermissionError
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(PermissionError):
        publish(tmp_path, a=b"2", b=b"2")
    assert files_in(tmp_path) == before


def test_a_file_of_the_owners_is_never_replaced(tmp_path):
    publish(tmp_path, a=b"1")
    write_files(tmp_path, {"b": b"mine"})
    with pytest.raises(InputError, match="would replace your b"):
        publish(tmp_path, a=b"2", b=b"2")
    assert files_in(tmp_path).items() >= {"a": b"1", "b": b"mine"}.items()


def test_someone_elses_folder_is_refused(tmp_path, capsys):
    write_files(tmp_path / "www", {"index.html": b"mine"})
    assert main(["site", str(tmp_path / "www"), "--cache", str(tmp_path / "cache")]) == 1
    assert "not a site that cdtutor made" in capsys.readouterr().err
    assert files_in(tmp_path) == {"www/index.html": b"mine"}


def test_without_a_client_it_says_what_is_needed(tmp_path, monkeypatch, capsys):
    publish(tmp_path / "old", a=b"1")
    before = files_in(tmp_path)
    monkeypatch.setenv("PATH", "")
    for folder in ("old", "new"):
        assert main(["site", str(tmp_path / folder), "--cache", str(tmp_path / "cache")]) == 1
        assert re.search("npm, which comes with Node.js.*--packages", capsys.readouterr().err)
    assert files_in(tmp_path) == before
    assert not (tmp_path / "new").exists()


def test_a_clients_failure_is_passed_on(tmp_path, monkeypatch):
    failed = subprocess.CompletedProcess([], 1, "", "no route to host")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failed)
    monkeypatch.setattr(supplies.shutil, "which", lambda name: name)
    for fetch in (supplies.Supplies.runtime, supplies.Supplies.packages):
        with pytest.raises(InputError, match=r"(?s)no route to host.*needs a network"):
            fetch(supplies.Supplies(tmp_path, None, print))


def test_supplies_come_from_a_folder_and_then_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "run", None)
    folder, cache = tmp_path / "given", tmp_path / "cache"
    wheel = zipped({"m.py": b"1", "m/tests/t.py": b"", "m-1.data/data/share/x.js": b"2"})
    stems = [f"{pin.name.replace('-', '_')}-{pin.version}" for pin in PINS]
    write_files(folder, {f"{stem}-py3-none-any.whl": wheel for stem in stems[1:]})
    write_files(folder, {f"{stems[0]}-cp314-cp314-win_amd64.whl": wheel})
    given = supplies.Supplies(cache, folder, print)
    with pytest.raises(InputError, match=f"no wheel of {PINS[0]} that suits"):
        given.packages()
    with pytest.raises(InputError, match="tgz is missing"):
        given.runtime()
    write_files(folder, {f"{stems[0]}-cp314-cp314-{WASM}.whl": wheel})
    with tarfile.open(folder / supplies.TARBALL, "w:gz") as tarball:
        for name in supplies.RUNTIME_FILES:
            tarball.addfile(tarfile.TarInfo(f"package/{name}"), io.BytesIO())
    for source in (given, supplies.Supplies(cache, None, print)):
        assert source.packages()[PINS[0]] == {"m.py": b"1", "share/x.js": b"2"}
        assert "pyodide.asm.wasm" in source.runtime()


def test_every_dependency_is_pinned_for_the_browser_or_known_to_be_lacking():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    pinned = {pin.name: pin.version for pin in PINS}
    for_commands_only = ("segno", "tqdm")
    for needed in map(Requirement, project["project"]["dependencies"]):
        if needed.name not in ("scipy", "matplotlib", *for_commands_only):
            assert pinned[needed.name] in needed.specifier


def test_the_site_has_every_licence(site):
    page = (site / "licences.html").read_text(encoding="utf-8")
    sections = dict(re.findall(r"(?s)<summary>([\w-]+)[^<]*</summary>(.*?)</details>", page))
    assert sections.keys() == {"cdtutor", "Pyodide", "JupyterLite", *(pin.name for pin in PINS)}
    assert min(map(len, sections.values())) > 500
    assert "Mozilla Public License Version 2.0" in sections["Pyodide"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in sections["Pyodide"]
    assert all(word in sections["cdtutor"] for word in ("Preact", "OPEN FONT LICENSE"))


def test_the_site_names_nothing_of_the_machine_that_built_it(site):
    lock = json.loads(next(site.glob("app/pyodide-lock-*")).read_bytes())
    assert all((site / "app" / p["file_name"]).exists() for p in lock["packages"].values())
    texts = [path for path in site.rglob("*") if path.suffix in (".json", ".html")]
    assert not [path for path in texts if site.parent.as_posix().encode() in path.read_bytes()]


def test_no_file_has_a_type_that_an_older_server_would_not_know(site):
    assert not [path for path in site.rglob("*") if path.suffix in (".mjs", ".wasm", ".gz")]
