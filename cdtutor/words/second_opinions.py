"""The same pairs under each test, to show why tools disagree."""

import numpy as np

from cdtutor.errors import InputError
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.blocks import Block, Paragraph, Tabular
from cdtutor.typeset.numbers import p_value
from cdtutor.words.terms import pair_name

_PAIRS_SHOWN = 28

_PROCEDURES: dict[str, dict[str, str | None]] = {
    "Nemenyi": {"test": "nemenyi", "correction": None},
    "z, Bonferroni": {"test": "z", "correction": "bonferroni"},
    "z, Holm": {"test": "z", "correction": "holm"},
    "z, Shaffer": {"test": "z", "correction": "shaffer"},
    "Wilcoxon, Holm": {"test": "wilcoxon", "correction": "holm"},
}
_SEVERAL_METHODS = (
    "Nemenyi and z look at the same gaps between average ranks, and differ only in how they pay "
    "for testing many pairs. Wilcoxon looks at two methods' own scores, so large margins count for "
    "more and the other methods do not enter its p-value. None of them separates a pair unless the "
    "Friedman test has rejected."
)
_TWO_METHODS = (
    "Two methods pose one question, so one test answers it. Nemenyi and z take the verdict of the "
    "Friedman test, which counts wins and losses. Wilcoxon decides alone, from the scores, so "
    "large margins count for more."
)


def side_by_side(analysis: Analysis) -> list[Block]:
    """Each pair's adjusted p-value and verdict under each procedure that the table allows."""
    procedures = {name: changes | {"control": None} for name, changes in _PROCEDURES.items()}
    if (control := analysis.options.control) is not None:
        against = {"test": "bonferroni-dunn", "correction": None, "control": control}
        procedures["Bonferroni–Dunn"] = against
    analyses, unavailable = {}, []
    for name, changes in procedures.items():
        try:
            analyses[name] = analysis.with_options(**changes)
        except InputError as error:
            unavailable.append(Paragraph(error.question or str(error), "aside"))
    nemenyi = analyses["Nemenyi"]
    verdicts = np.array([a.significant for a in analyses.values() if a.control is None])
    disputed = verdicts.any(axis=0) != verdicts.all(axis=0)
    shown = sorted(np.argsort(~disputed, kind="stable")[:_PAIRS_SHOWN].tolist())
    rows = []
    for a, b in map(nemenyi.members, shown):
        row = [pair_name(analysis, a, b)]
        for analysis in analyses.values():
            pair = analysis.pair_index(a, b)
            if pair is None:
                row.append("not tested")
            else:
                p = p_value(analysis.p_values[pair], analysis.alpha)
                row.append(f"{p} ✓" if analysis.significant[pair] else p)
        rows.append(row)
    rows.append(["Pairs that differ", *(f"{a.significant.sum():,}" for a in analyses.values())])
    cut = f" {len(shown)} of the pairs, disputed ones first." * (len(shown) < len(disputed))
    return [
        Paragraph(
            f"The tests of all pairs disagree on {int(disputed.sum()):,} of {len(disputed):,}. "
            "Choose the test before seeing the results: picking the kindest afterwards raises the "
            "error rate above α.",
            "result",
        ),
        Tabular(f"Adjusted p-values; ✓ marks a pair that differs.{cut}", ["Pair", *analyses], rows),
        Paragraph(_TWO_METHODS if nemenyi.k == 2 else _SEVERAL_METHODS),
        *unavailable,
    ]
