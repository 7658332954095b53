"""Steps 5 to 7: the pairs, the groups and the conclusion."""

from itertools import pairwise

from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.corrections import ladder
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.numbers import counted, decimals_apart, number, p_value, tex
from cdtutor.typeset.step import Step
from cdtutor.words.conclusion import conclusion
from cdtutor.words.notes import TOO_MANY_GROUPS
from cdtutor.words.pair_table import closest_calls, pair_table
from cdtutor.words.terms import alpha_equals, deciding_test, pair_name

_ROWS_SHOWN = 15

_CORRECTIONS = {
    "holm": (
        "Holm's ladder: put the m p-values in rising order. Multiply the first by m, the next by "
        "m − 1, and so on, never letting an adjusted value fall below the one before it.",
        r"(m - i + 1) \, p_i \le \alpha",
    ),
    "shaffer": (
        "Shaffer's ladder is Holm's with smaller factors: t is the largest number of pairs that "
        "could still be alike, given that those on the earlier rungs differ.",
        r"t_i \, p_i \le \alpha",
    ),
    "bonferroni": (
        "Bonferroni's correction multiplies every p-value by m, the number of pairs tested.",
        r"m \, p \le \alpha",
    ),
    "none": ("With no correction, each pair's own p-value is set against α.", r"p \le \alpha"),
}


def pairs_step(analysis: Analysis) -> Step:
    working: list[Block] = []
    if analysis.k == 2:
        why = (
            f"Two methods pose one question, so one test answers it: the {deciding_test(analysis)}."
        )
        formula = r"p \le \alpha"
    elif analysis.cd is not None:
        why = (
            "A pair differs when the Friedman test has rejected and the gap between its two "
            "average ranks is at least the CD."
        )
        formula, working = r"|R_a - R_b| \ge \mathrm{CD}", [_closest_gap(analysis, analysis.cd)]
    else:
        rule, formula = _CORRECTIONS[analysis.options.applied_correction or ""]
        why = f"{rule} A pair differs when Friedman has rejected and the result is at most α."
        working = [_ladder(analysis)]
    asides = ["Not separated does not mean alike: more datasets might tell the two apart."]
    if analysis.k > 2 and analysis.options.correction != "none":
        asides.insert(0, "Each p in the last table already allows for all the pairs tested.")
    working.append(pair_table(analysis, _ROWS_SHOWN))
    return Step(5, "Pairs", why, formula, tuple(working), _pairs_found(analysis), tuple(asides))


def _closest_gap(analysis: Analysis, cd: float) -> Formula:
    pair = closest_calls(analysis, 1)[0]
    a, b = analysis.members(pair)
    gap = float(analysis.gaps[pair])
    first, second, written_gap, written_cd = (
        tex(number(value, decimals_apart(gap, cd)))
        for value in (analysis.averages[a], analysis.averages[b], gap, cd)
    )
    sign = r"\ge" if gap >= cd else "<"
    return Formula(
        rf"\left|{first} - {second}\right| = {written_gap} {sign} {written_cd}",
        f"The closest call, {pair_name(analysis, a, b)}",
    )


def _ladder(analysis: Analysis) -> Tabular:
    first, second = analysis.tested
    order, factors = ladder(
        analysis.raw_p_values, analysis.options.applied_correction or "", analysis.k
    )
    # On a long ladder, the rungs that matter are those where the verdict turns.
    start = max(0, min(int(analysis.passes.sum()) - _ROWS_SHOWN // 2, len(order) - _ROWS_SHOWN))
    rows = [
        [
            str(rung + 1),
            pair_name(analysis, first[pair], second[pair]),
            p_value(analysis.raw_p_values[pair]),
            f"× {factors[rung]}",
            p_value(analysis.p_values[pair], analysis.alpha),
        ]
        for rung, pair in enumerate(order[start : start + _ROWS_SHOWN], start)
    ]
    caption = f"m = {len(order):,} pairs, smallest p first; an adjusted p is at most 1:"
    return Tabular(caption, ["i", "Pair", "Own p", "Factor", "Adjusted p"], rows)


def _pairs_found(analysis: Analysis) -> str:
    first, second = (side[analysis.significant] for side in analysis.tested)
    tested = len(analysis.significant)
    if analysis.stopped:
        return "No pair differs, because the Friedman test did not reject."
    if not len(first):
        return "No pair differs."
    if len(first) > 10:
        return f"{len(first):,} of the {tested:,} pairs differ."
    names = listed((pair_name(analysis, a, b) for a, b in zip(first, second, strict=True)), 10)
    if tested == 1:
        return f"The pair {names} differs."
    return f"{len(first)} of the {tested:,} pairs differ{'s' * (len(first) == 1)}: {names}."


def groups_step(analysis: Analysis) -> Step:
    groups = analysis.groups
    why = (
        "A group is a set of methods in which no pair differs, made as large as it can be. Groups "
        "may overlap, and are never joined through a shared method."
    )
    formula = r"\text{no pair in a group differs}"
    by_width = analysis.cd is not None and analysis.k > 2 and not analysis.stopped
    if analysis.control is not None:
        why = (
            f"Only the pairs with the control, {analysis.methods[analysis.control]}, were "
            "tested, so the only group is the control with the methods that do not differ from it."
        )
        formula, by_width = r"\text{no member differs from the control}", False
    elif by_width:
        formula = r"\max R - \min R < \mathrm{CD}"
    if groups is None:
        return Step(6, "Groups", why, formula, (), TOO_MANY_GROUPS)
    names = [", ".join(analysis.names(g)) if len(g) < 9 else _span(analysis, g) for g in groups]
    working: list[Block] = []
    for name, group in list(zip(names, groups, strict=True))[:8] if by_width else ():
        low, high, cd = analysis.averages[group[0]], analysis.averages[group[-1]], analysis.cd or 0
        written = [
            tex(number(v, decimals_apart(high - low, cd))) for v in (high, low, high - low, cd)
        ]
        working.append(Formula("{} - {} = {} < {}".format(*written), name))
    grouped = {method for group in groups for method in group}
    alone = analysis.names(m for m in analysis.order if m not in grouped)
    if groups and alone and analysis.control is None:
        verb = (
            "differs from all the others, and is" if len(alone) == 1 else "differ from all, and are"
        )
        working.append(Paragraph(f"{listed(alone)} {verb} in no group."))
    if analysis.stopped:
        found = "The Friedman test did not reject, so all the methods form one group."
    elif groups:
        found = f"{counted(len(groups), 'group')}: {listed(f'{{{name}}}' for name in names)}."
    else:
        found = "Every tested pair differs, so there is no group, and no bar in the diagram."
    return Step(6, "Groups", why, formula, tuple(working), found, _not_transitive(analysis))


def _span(analysis: Analysis, group: tuple[int, ...]) -> str:
    return f"{analysis.methods[group[0]]}, …, {analysis.methods[group[-1]]} ({len(group)} methods)"


def _not_transitive(analysis: Analysis) -> tuple[str, ...]:
    for one, other in pairwise(analysis.groups or ()):
        shared = [m for m in one if m in other]
        if shared and analysis.differs[one[0], other[-1]]:
            a, b, c = analysis.names((one[0], shared[0], other[-1]))
            return (
                f"{a} is not separated from {b}, nor {b} from {c}, yet {a} differs from {c}. "
                "One bar over all three would hide that.",
            )
    return ("A bar says only that this test did not separate the methods under it.",)


def conclusion_step(analysis: Analysis) -> Step:
    facts = [f"{analysis.n:,}", str(analysis.k), alpha_equals(analysis).removeprefix("α = ")]
    facts.append(f"{int(analysis.significant.sum()):,} of {len(analysis.significant):,}")
    return Step(
        7,
        "Conclusion",
        "Name the tests, give their figures, and claim only the differences that they found.",
        r"\text{claim} = \text{tests} + \text{figures} + \text{pairs that differ}",
        (Tabular("", ["Datasets", "Methods", "α", "Pairs that differ"], [facts]),),
        conclusion(analysis),
        (
            "The claim is about this measure, among these methods, on datasets like these. It "
            "does not say why one method is ahead, or whether the margin is worth its cost.",
        ),
    )
