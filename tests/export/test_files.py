import errno
import os

import pytest

import cdtutor as ct
from cdtutor.export import SUFFIXES, render, write_file
from tests.draw.gallery import GALLERY

posix = pytest.mark.skipif(os.name != "posix", reason="These are POSIX's permissions and links.")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "cd.svg").write_bytes(b"old")
    return tmp_path / "cd.svg"


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", ["twenty", "averages"])
def test_save_writes_what_the_suffix_names(name, suffix, tmp_path):
    comparison = GALLERY[name]()
    file = comparison.save(str(tmp_path / f"cd{suffix.upper()}"))
    assert file.read_bytes() == render(comparison._analysis, suffix)
    assert list(tmp_path.iterdir()) == [file]


def test_the_saved_svg_is_the_one_that_to_svg_gives(old):
    comparison = GALLERY["ten"]()
    comparison.save(old, "Title", width_mm=120)
    assert old.read_text(encoding="utf-8") == comparison.to_svg("Title", width_mm=120)


def test_a_full_disk_leaves_the_old_file_and_no_draft(old, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(ct.InputError, match=r"cd\.svg.*No space"):
        write_file(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_a_figure_that_cannot_be_made_leaves_the_old_file(old):
    with pytest.raises(ct.InputError, match="legible"):
        GALLERY["forty"]().save(old, width_mm=50)
    assert old.read_bytes() == b"old"


@posix
def test_a_file_keeps_its_permissions_and_a_new_one_gets_the_usual(old):
    usual = old.stat().st_mode
    old.chmod(0o600)
    assert write_file(old, b"new").stat().st_mode & 0o777 == 0o600
    assert write_file(old.with_name("new.svg"), b"new").stat().st_mode == usual


@posix
def test_a_link_stays_a_link(old):
    link = old.with_name("link.svg")
    link.symlink_to(old.name)
    write_file(link, b"new")
    assert link.is_symlink() and old.read_bytes() == b"new"


def test_a_read_only_file_is_left_alone(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # The root user may write anything.
    with pytest.raises(ct.InputError, match="read-only"):
        write_file(old, b"new")
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cd.jpg", r'"\.svg", "\.png"'),
        ("cd", "suffix of 'cd'"),
        ("absent/cd.svg", "no folder"),
        ("folder.svg", "not an ordinary file"),
        ("a\0.svg", "name of a file"),
    ],
)
def test_a_bad_path_is_refused_with_its_cause(name, cause, tmp_path):
    (tmp_path / "folder.svg").mkdir()
    with pytest.raises(ct.InputError, match=cause):
        GALLERY["twenty"]().save(tmp_path / name)


@pytest.mark.parametrize("name", ["cd.json", "cd.csv"])
def test_a_title_is_not_accepted_and_ignored(name, tmp_path):
    with pytest.raises(ct.InputError, match="no title"):
        GALLERY["twenty"]().save(tmp_path / name, "Title")
