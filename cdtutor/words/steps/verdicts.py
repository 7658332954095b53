"""Steps 5 to 7: the pairs, the groups and the conclusion."""

from itertools import pairwise

from cdtutor.errors import listed
from cdtutor.formulas.expression import Number, Origin, Statement, Symbol, equal, size, words
from cdtutor.formulas.textbook import ALPHA, CD, GAP, p
from cdtutor.procedures.analysis import Analysis
from cdtutor.procedures.corrections import Correction
from cdtutor.rounding import rounded
from cdtutor.stats.groups import Group
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.nouns import capitalised
from cdtutor.typeset.numbers import counted, decimals_apart, p_value, score
from cdtutor.typeset.step import Step
from cdtutor.words.conclusion import conclusion
from cdtutor.words.notes import TOO_MANY_GROUPS
from cdtutor.words.pair_table import pair_table
from cdtutor.words.terms import deciding_test

_ROWS_SHOWN = 15


def pairs_step(analysis: Analysis) -> Step:
    (dataset, method), correction = analysis.nouns, analysis.options.applied_correction
    working: list[Block] = []
    if analysis.k == 2:
        why = f"Two {method.many} pose one question, so one test answers it: "
        why, rule = f"{why}the {deciding_test(analysis)}.", equal(p).then("≤", ALPHA)
    elif analysis.cd is not None:
        why = (
            "A pair differs when the Friedman test has rejected and the gap between its two "
            f"{analysis.notation.quantity}s is at least the CD."
        )
        a, b = analysis.members(analysis.closest_calls(1)[0])
        label = f"The closest call, {analysis.pair_name(a, b)}"
        working.append(Formula.of(_against_the_cd(analysis, a, b), label=label))
        rule = equal(analysis.notation.gap).then("≥", CD)
    else:
        assert correction is not None
        why = f"{correction.rule} A pair differs when Friedman has rejected and that is at most α."
        rule, working = equal(correction.adjusted).then("≤", ALPHA), [_ladder(analysis, correction)]
    asides = [f"Not separated does not mean alike: more {dataset.many} might tell the two apart."]
    if analysis.k > 2 and analysis.options.holds_alpha:
        asides.insert(0, "Each p in the last table already allows for all the pairs tested.")
    origins = _origins(analysis, analysis.closest_calls(_ROWS_SHOWN))
    working.append(pair_table(analysis, _ROWS_SHOWN)._replace(origins=origins))
    return Step(
        5, "Pairs", why, Formula.of(rule), tuple(working), _pairs_found(analysis), tuple(asides)
    )


def _origins(analysis: Analysis, pairs: list[int]) -> tuple[Origin, ...]:
    return tuple(Origin(analysis.pair_name(*both), both) for both in map(analysis.members, pairs))


def _against_the_cd(analysis: Analysis, a: int, b: int) -> Statement:
    assert analysis.cd is not None
    first, second = analysis.positions[[a, b]].tolist()
    gap, cd = abs(first - second), analysis.cd * analysis.scale
    first, second, gap, written_cd = (
        rounded(v, decimals_apart(gap, cd)) for v in (first, second, gap, cd)
    )
    symbol = analysis.notation.symbol
    difference = Number(first, Origin(symbol, (a,))) - Number(second, Origin(symbol, (b,)))
    difference = difference if first >= second else size(difference)
    is_exact = abs(difference.value({}) - gap) < 1e-12
    sign = "=" if gap == cd == 0 else "≥" if gap >= written_cd else "<"
    between = Number(gap, Origin(GAP, (a, b), formula=symbol))
    found = equal(difference).then("=" if is_exact else "≈", between)
    return found.then(sign, Number(written_cd, Origin(CD)))


def _ladder(analysis: Analysis, correction: Correction) -> Tabular:
    own = analysis.evidence.p_values
    order, (factors, bases, _) = own.argsort(kind="stable"), correction.adjust(own, analysis.k)
    # On a long ladder, the rungs that matter are those where the verdict turns.
    start = max(0, min(int(analysis.passes.sum()) - _ROWS_SHOWN // 2, len(order) - _ROWS_SHOWN))
    shown = order[start : start + _ROWS_SHOWN].tolist()
    rows = [
        [
            str(rung + 1),
            analysis.pair_name(*analysis.members(pair)),
            p_value(own[pair]),
            f"{factors[pair]} × {p_value(bases[pair])}",
            p_value(analysis.p_values[pair], analysis.alpha),
        ]
        for rung, pair in enumerate(shown, start)
    ]
    caption = f"m = {counted(len(order), 'pair')}, smallest p first; an adjusted p is at most 1:"
    return Tabular(
        caption, ["i", "Pair", "Own p", "Product", "Adjusted p"], rows, _origins(analysis, shown)
    )


def _pairs_found(analysis: Analysis) -> str:
    first, second = (side[analysis.significant] for side in analysis.tested)
    tested = len(analysis.significant)
    if analysis.stopped:
        return "No pair differs, because the Friedman test did not reject."
    if not len(first):
        return "No pair differs."
    if len(first) > 10:
        return f"{len(first):,} of the {tested:,} pairs differ."
    names = listed(map(analysis.pair_name, first, second), 10)
    if tested == 1:
        return f"The pair {names} differs."
    return f"{len(first)} of the {tested:,} pairs differ{'s' * (len(first) == 1)}: {names}."


def groups_step(analysis: Analysis) -> Step:
    groups, method = analysis.groups, analysis.nouns.method
    why = (
        f"A group is a set of {method.many} in which no pair differs, made as large as it can be. "
        f"Groups may overlap, and are never joined through a shared {method}."
    )
    rule = equal(words("no pair in a group differs"))
    by_width = analysis.cd is not None and analysis.k > 2 and not analysis.stopped
    if analysis.control is not None:
        why = (
            f"Only the pairs with the control, {analysis.methods[analysis.control]}, were tested, "
            f"so the only group is the control with the {method.many} that do not differ from it."
        )
        rule, by_width = equal(words("no member differs from the control")), False
    elif by_width:
        symbol = analysis.notation.symbol.text
        high, low = (Symbol(f"{end} {symbol}", rf"\{end} {symbol}") for end in ("max", "min"))
        rule = equal(high - low).then("<", CD)
    if groups is None:
        return Step(6, "Groups", why, Formula.of(rule), (), TOO_MANY_GROUPS)
    names = [_group_name(analysis, group) for group in groups]
    working: list[Block] = []
    for name, group in list(zip(names, groups, strict=True))[:8] if by_width else ():
        ends = sorted((group[0], group[-1]), key=lambda m: -analysis.totals[m])
        working.append(Formula.of(_against_the_cd(analysis, *ends), label=name))
    grouped = {member for group in groups for member in group}
    alone = analysis.names(m for m in analysis.order if m not in grouped)
    if groups and alone and analysis.control is None:
        verb = (
            "differs from all the others, and is" if len(alone) == 1 else "differ from all, and are"
        )
        working.append(Paragraph(f"{listed(alone)} {verb} in no group."))
    if analysis.stopped:
        found = f"The Friedman test did not reject, so all the {method.many} form one group."
    elif groups:
        found = f"{counted(len(groups), 'group')}: {listed(f'{{{name}}}' for name in names)}."
    else:
        found = "Every tested pair differs, so there is no group, and no bar in the diagram."
    return Step(
        6, "Groups", why, Formula.of(rule), tuple(working), found, (_not_transitive(analysis),)
    )


def _group_name(analysis: Analysis, group: Group) -> str:
    names = analysis.names(group)
    if len(names) < 9:
        return ", ".join(names)
    return f"{names[0]}, …, {names[-1]} ({analysis.nouns.method.counted(len(group))})"


def _not_transitive(analysis: Analysis) -> str:
    for one, other in pairwise(analysis.groups or ()):
        shared = [m for m in one if m in other]
        if shared and analysis.differs[one[0], other[-1]]:
            a, b, c = analysis.names((one[0], shared[0], other[-1]))
            return (
                f"{a} is not separated from {b}, nor {b} from {c}, yet {a} differs from {c}. "
                "One bar over all three would hide that."
            )
    methods = analysis.nouns.method.many
    return f"A bar says only that this test did not separate the {methods} under it."


def conclusion_step(analysis: Analysis) -> Step:
    dataset, method = analysis.nouns
    header = [capitalised(dataset.many), capitalised(method.many), "α", "Pairs that differ"]
    facts = [f"{analysis.n:,}", str(analysis.k), score(analysis.alpha)]
    facts.append(f"{int(analysis.significant.sum()):,} of {len(analysis.significant):,}")
    parts = words("tests") + words("figures") + words("pairs that differ")
    return Step(
        7,
        "Conclusion",
        "Name the tests, give their figures, and claim only the differences that they found.",
        Formula.of(equal(words("claim"), parts)),
        (Tabular("", header, [facts]),),
        conclusion(analysis),
        (
            f"The claim is about this measure, among these {method.many}, for {dataset.many} like "
            "these. It does not say why one is ahead, or whether the margin is worth its cost.",
        ),
    )
