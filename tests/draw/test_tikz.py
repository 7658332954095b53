import re

import pytest

from cdtutor.draw.diagram import for_paper
from cdtutor.draw.tikz import to_tikz
from cdtutor.typeset.latex import document
from tests.draw.gallery import GALLERY, MARKUP
from tests.draw.pdflatex import compiled, needs_latex


@needs_latex
def test_the_file_compiles_alone_and_names_stay_text(tmp_path):
    source = GALLERY["markup"]().save(tmp_path / "cd.tex").read_text(encoding="utf-8")
    text, log = compiled(source, tmp_path)
    assert "(1 page" in log
    for name in MARKUP:
        assert name.replace(" ", "") in text.replace(" ", "")


@needs_latex
def test_a_paper_can_input_the_file_twice_and_it_is_one_column_wide(tmp_path):
    GALLERY["ten"]().save(tmp_path / "cd.tex")
    body = r"\input{cd}\par\sbox0{\input{cd}}\typeout{WIDTH \the\wd0}\usebox0\par The end."
    source = (
        rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{body}\end{{document}}"
    )
    text, log = compiled(source, tmp_path)
    assert text.count("XGBoost") == 2 and "The end." in text
    assert float(re.search(r"WIDTH ([\d.]+)pt", log)[1]) / 72.27 * 25.4 == pytest.approx(
        85, abs=1.5
    )


@needs_latex
def test_every_kind_of_diagram_compiles(tmp_path):
    names = ["two", "ten", "long", "cjk", "stopped", "control", "tangled", "wide-cd"]
    pictures = [to_tikz(for_paper(GALLERY[name]()._analysis)) for name in names]
    text, _ = compiled(document("\n\n".join(pictures)), tmp_path)
    assert text.count("Average rank") == len(names)
    assert "[U+968F][U+673A]" in text


def test_names_that_pdflatex_lacks_are_kept_and_warned_of(tmp_path):
    with pytest.warns(UserWarning, match="随机森林.*code point"):
        file = GALLERY["cjk"]().save(tmp_path / "cd.tex")
    assert "随机森林" in file.read_text(encoding="utf-8")
