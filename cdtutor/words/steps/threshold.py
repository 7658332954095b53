"""Step 4: the yardstick for a pair. That is the CD, or each pair's own p-value."""

import numpy as np

from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import shared_decimals
from cdtutor.stats.tails import ROOT_TWO
from cdtutor.stats.wilcoxon import EXACT_UP_TO, normal_score, signed_ranks
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.numbers import counted, number, p_equals, score, significant, tex
from cdtutor.typeset.step import Step, terms
from cdtutor.words.pair_table import closest_calls
from cdtutor.words.terms import alpha_equals, pair_name

FORMULA = r"\mathrm{CD} = q \sqrt{\frac{k(k+1)}{6N}}"
ALPHA_FIRST = "Choose α before seeing the data."

_DATASETS_SHOWN = 16


def threshold_title(analysis: Analysis) -> str:
    return {"z": "z scores", "wilcoxon": "Signed ranks"}.get(
        analysis.options.test, "Critical difference"
    )


def threshold_step(analysis: Analysis) -> Step:
    steps = {"z": _z_step, "wilcoxon": _wilcoxon_step}
    return steps.get(analysis.options.test, _cd_step)(analysis)


def _root(analysis: Analysis) -> str:
    n, k = analysis.n, analysis.k
    return rf"\sqrt{{\frac{{{k} \cdot {k + 1}}}{{6 \cdot {n}}}}}"


def _cd_step(analysis: Analysis) -> Step:
    k, q, cd = analysis.k, analysis.q, analysis.cd
    assert q is not None and cd is not None
    if analysis.options.test == "nemenyi":
        studentized = number(q * ROOT_TWO)
        source = rf"q = \frac{{{tex(studentized)}}}{{\sqrt{{2}}}} = {tex(number(q))}"
        origin = (
            f"{studentized} is the Studentized range for {k} groups and infinite degrees of "
            f"freedom at {alpha_equals(analysis)}: the largest of {k} standard normal values "
            "exceeds the smallest by that much with probability α. Some tables of q have "
            "divided by √2 already, so check yours."
        )
    else:
        tail = rf"\frac{{{tex(score(analysis.alpha))}}}{{2 \cdot {k - 1}}}"
        source = rf"P(Z \ge q) = {tail}, \quad q = {tex(number(q))}"
        origin = (
            f"q is a standard normal quantile. α is shared among the two tails of the control's "
            f"{counted(k - 1, 'pair')}; the other pairs are not tested."
        )
    numbers = (
        rf"\mathrm{{CD}} = {tex(number(q))} \times {_root(analysis)} "
        rf"= {tex(number(q))} \times {tex(number(analysis.standard_error, 4))} = {tex(number(cd))}"
    )
    if k == 2:
        meaning = "With two methods it is only a guide, since step 3 has already decided."
    elif analysis.stopped:
        meaning = "It separates no pair here, since the Friedman test did not reject."
    else:
        meaning = "Two methods differ when their average ranks are at least this far apart."
    covers = f"α covers all {len(analysis.gaps):,} pairs together, not each one. " * (k > 2)
    return Step(
        4,
        threshold_title(analysis),
        "The critical difference is a gap between average ranks so wide that chance alone would "
        "rarely open it in any pair. The square root is the typical size of a chance gap, and q "
        "is how many of those to allow.",
        FORMULA,
        (Formula(source), Formula(numbers)),
        f"CD = {number(cd)}. {meaning}",
        (origin, f"{covers}{ALPHA_FIRST}"),
    )


def _example_pair(analysis: Analysis) -> tuple[int, int, int]:
    pair = closest_calls(analysis, 1)[0]
    return pair, *analysis.members(pair)


def _unadjusted(analysis: Analysis, pair: int, name: str) -> str:
    p = p_equals(analysis.raw_p_values[pair])
    if analysis.friedman_alone:
        return f"For {name}, {p}. With two methods it is only a guide, since step 3 has decided."
    if analysis.k == 2:
        return f"For {name}, {p}."
    return f"For {name}, {p} before any correction. Each other pair is worked in the same way."


def _z_step(analysis: Analysis) -> Step:
    pair, a, b = _example_pair(analysis)
    gap, error = float(analysis.gaps[pair]), analysis.standard_error
    numbers = (
        rf"z = {tex(number(gap))} \div {_root(analysis)} "
        rf"= {tex(number(gap))} \div {tex(number(error, 4))} = {tex(number(gap / error))}"
    )
    return Step(
        4,
        threshold_title(analysis),
        "Divide each gap between average ranks by the typical size of a chance gap. If the two "
        "methods do not differ, the result is close to a standard normal value.",
        r"z = |R_a - R_b| \div \sqrt{\frac{k(k+1)}{6N}}, \quad p = 2 P(Z \ge z)",
        (Formula(numbers, pair_name(analysis, a, b)),),
        _unadjusted(analysis, pair, pair_name(analysis, a, b)),
        (f"This test judges p-values, so no single CD is drawn. {ALPHA_FIRST}",),
    )


def _wilcoxon_step(analysis: Analysis) -> Step:
    sample = analysis.sample
    assert analysis.scores is not None and sample is not None
    pair, a, b = _example_pair(analysis)
    signed = signed_ranks(analysis.scores[None, :, a] / 2, analysis.scores[None, :, b] / 2)
    count, positive = int(signed.nonzero[0]), float(signed.positive[0])
    order = np.lexsort((signed.datasets[0], signed.ranks[0]))  # Ties keep the table's order.
    ranks, differences = signed.ranks[0, order], 2 * signed.differences[0, order]
    decimals = shared_decimals(analysis.scores)
    rows = [
        [
            sample.dataset_name(dataset),
            *(score(value, decimals) for value in analysis.scores[dataset, [a, b]]),
            significant(difference, 6),
            ("+" if difference > 0 else "−") + number(rank) if rank else "dropped",
        ]
        for dataset, difference, rank in zip(
            signed.datasets[0, order[:_DATASETS_SHOWN]], differences, ranks, strict=False
        )
    ]
    name = pair_name(analysis, a, b)
    cut = f" (the first {len(rows)} of {analysis.n:,})" if len(rows) < analysis.n else ""
    header = ["Dataset", *analysis.names((a, b)), "Difference", "Signed rank"]
    working: list[Block] = [Tabular(f"{name}, smallest difference first{cut}:", header, rows)]
    for sign, total in (("+", positive), ("-", count * (count + 1) / 2 - positive)):
        side = ranks[np.sign(differences) == int(sign + "1")].tolist()
        parts = f"{terms(list(map(number, side)), 8)} = " if len(side) > 1 else ""
        working.append(Formula(f"W^{sign} = {parts}{number(total)}"))
    if count > EXACT_UP_TO:
        source = (
            f"With {count:,} non-zero differences, W⁺ is close to normal: allowing for ties, "
            f"z = {number(normal_score(signed)[0])}, with no continuity correction."
        )
    else:
        source = (
            f"p is the share of all {2**count:,} ways to put signs on these "
            f"{counted(count, 'rank')} in which the two sums are at least this uneven."
        )
    return Step(
        4,
        threshold_title(analysis),
        "Take two methods' difference in score on each dataset, drop the zeros, and rank the rest "
        "by size. If neither method is better, the positive and the negative differences should "
        "collect about the same sum of ranks.",
        r"W^+ = \text{sum of the positive ranks}, \quad W^- = \text{sum of the negative ranks}",
        (*working, Paragraph(source)),
        _unadjusted(analysis, pair, name),
        (
            "Only these two methods' scores enter their p-value, but the differences must be "
            f"comparable from one dataset to the next. There is no single CD. {ALPHA_FIRST}",
        ),
    )
