import string

import cdtutor as ct
from cdtutor.formulas.expression import Symbol, equal
from cdtutor.typeset.blocks import Formula, Heading, Paragraph, Tabular
from cdtutor.typeset.latex import document, escape, to_latex
from cdtutor.typeset.tex import beyond_pdflatex
from cdtutor.words.report import report
from tests.draw.gallery import GALLERY, MARKUP
from tests.draw.pdflatex import compiled, needs_latex


def squeezed(text):
    return "".join(text.split())


@needs_latex
def test_users_text_stays_text_in_every_block(tmp_path):
    names = [*MARKUP, "[1]", "(x)", "*a", "a--b---c", "<<a>>,,b", "!`?`", '"q"', r"\end{document}"]
    blocks = [Tabular("", ["h"], [[name] for name in names])]
    for name in names:
        blocks += [
            Heading(name),
            Paragraph(name, "result"),
            Formula.of(equal(Symbol("x")), label=name),
        ]
        blocks.append(Tabular(name, [name], [[name]]))
    text, _ = compiled(document(to_latex(blocks)), tmp_path)
    for name in names:
        assert squeezed(text).count(squeezed(name)) == 7, name


@needs_latex
def test_any_character_compiles(tmp_path):
    codes = [*range(0xA0, 0x460), *range(0x2000, 0x2270), 0x4E2D, 0x627, 0x1F600]
    characters = [*string.punctuation, *map(chr, codes)]
    body = " ".join(escape(f"a{character}b") for character in characters)
    text, _ = compiled(document(body), tmp_path)
    assert "[U+4E2D]" in text and "[U+1F600]" in text


@needs_latex
def test_reports_compile_within_the_margins(tmp_path):
    results = [GALLERY[name]()._analysis for name in ("two", "demsar", "control", "gapped", "long")]
    results.append(ct.compare(ct.example("eighty"), test="z", correction="shaffer")._analysis)
    blocks = [block for result in results for part in report(result) for block in part]
    text, log = compiled(document(to_latex(blocks)), tmp_path)
    assert "U+" not in text
    assert "Overfull" not in log


def test_the_symbols_of_the_steps_become_maths():
    assert escape("10⁻¹⁰") == r"10\ensuremath{{}^{-10}}"
    assert not beyond_pdflatex("χ² α √ ≥ − ×10⁻¹⁰ W⁺ Demšar Łódź e\u0301")
    assert beyond_pdflatex("лес")
