"""Steps 1 and 2: rank within each dataset, then add up and average down each method."""

import numpy as np

from cdtutor.errors import listed
from cdtutor.formulas import textbook
from cdtutor.formulas.expression import (
    Expression,
    Number,
    Origin,
    Statement,
    Symbol,
    added,
    divided,
    equal,
    total,
    words,
)
from cdtutor.formulas.textbook import AVERAGE, ROW_SUM, N, R, T
from cdtutor.formulas.working import put_in
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import rounded, shared_decimals
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.nouns import DEFAULT_NOUNS, capitalised
from cdtutor.typeset.numbers import counted, number, score
from cdtutor.typeset.step import Step

_METHODS_SHOWN = 8
_T, _R = Symbol("T"), Symbol("R")


def _shared_rank(first: Expression, last: Expression) -> Expression:
    return (first + last) / 2


def rank_step(analysis: Analysis, row: int | None = None) -> Step:
    """Its example is that row, or else the first that has a tie."""
    assert analysis.ranking is not None
    (dataset, method), n, k = analysis.nouns, analysis.n, analysis.k
    tie_terms = analysis.ranking.tie_terms
    tied = np.flatnonzero(tie_terms)
    # A row with a tie has the most to show, unless the tie takes in every method.
    telling = tied[tie_terms[tied] < k**3 - k]
    if row is None:
        row = int(telling[0] if len(telling) else tied[0] if len(tied) else 0)
    working: list[Block] = [_one_row(analysis, row), *_shared_ranks(analysis, row)]
    if not len(tied):
        working.append(
            Paragraph(
                f"With no ties, each rank is simply the place. Two {method.many} that tied for "
                "first would share places 1 and 2, and each get 1.5."
            )
        )
    direction = f"Here the {'lowest' if _is_rising(analysis) else 'highest'} score gets rank 1."
    if analysis.reading == "ranks":
        direction = "This table already holds ranks."
    with_ties = f"{len(tied):,} with ties" if len(tied) else "none with ties"
    not_datasets = f"repeated measurements of one {dataset} count once"
    if dataset == DEFAULT_NOUNS.dataset:
        not_datasets = "never predictions, training rows or folds"
    return Step(
        1,
        "Rank",
        f"Each {dataset} has a scale of its own, but places mean the same everywhere. So rank the "
        f"{method.many} within each {dataset}, and let ties share the mean of their places. "
        + direction,
        Formula.of(
            equal(
                words("rank"), _shared_rank(words("first place shared"), words("last place shared"))
            )
        ),
        tuple(working),
        f"{counted(n, 'ranking')} of {method.counted(k)}, {with_ties}. Each sums to "
        f"{k * (k + 1) // 2}.",
        (
            f"Use one measure, chosen beforehand, and treat every {method} under comparable "
            f"conditions. N counts independent {dataset.many}: {not_datasets}.",
        ),
    )


def _is_rising(analysis: Analysis) -> bool:
    return analysis.lower_better or analysis.notation.smallest_first


def _one_row(analysis: Analysis, row: int) -> Tabular:
    sample, ranks, (dataset, method) = analysis.sample, analysis.ranks[row], analysis.nouns
    assert sample is not None
    shown = ranks.argsort(kind="stable")[:_METHODS_SHOWN].tolist()
    columns = [[method.heading, *analysis.names(shown)]]
    if sample.reading != "ranks" or (sample.values[row] != ranks).any():
        decimals = shared_decimals(sample.values[row, shown])
        scores = (
            "failed" if sample.has_failed(row, m) else score(sample.values[row, m], decimals)
            for m in shown
        )
        columns.append(["Given" if sample.reading == "ranks" else "Score", *scores])
    columns.append(["Place", *map(str, range(1, len(shown) + 1))])
    columns.append(["Rank", *map(number, ranks[shown])])
    cut = f" (the first {len(shown)} of {analysis.k})" * (len(shown) < analysis.k)
    header, *rows = map(list, zip(*columns, strict=True))
    name = f"{dataset.heading} {sample.dataset_name(row)}"
    origins = tuple(Origin(f"{name}, {analysis.methods[m]}", (m,), row) for m in shown)
    return Tabular(f"{name}, in order{cut}:", header, rows, origins)


def _shared_ranks(analysis: Analysis, row: int) -> list[Formula]:
    ranks, formulas = analysis.ranks[row], []
    values, sizes = np.unique(ranks, return_counts=True)
    for rank, size in list(zip(values[sizes > 1], sizes[sizes > 1], strict=True))[:3]:
        tied = tuple(np.flatnonzero(ranks == rank).tolist())
        first, last, shared = (
            Number(
                float(rank + by * (size - 1) / 2), Origin(f"The {what} that they share", tied, row)
            )
            for by, what in ((-1, "first place"), (1, "last place"), (0, "rank"))
        )
        tie = listed(analysis.names(tied), 4)
        formulas.append(Formula.of(equal(_shared_rank(first, last), shared), label=f"{tie} tie"))
    return formulas


def average_title(analysis: Analysis) -> str:
    return "Add up" if analysis.notation.in_totals else "Average"


def adding_up(analysis: Analysis, method: int) -> Statement:
    """One method's total, from how often it had each rank."""
    ranks, counts = np.unique(analysis.ranks[:, method], return_counts=True)
    name, parts = analysis.methods[method], list[Expression]()
    for rank, count in zip(ranks.tolist(), counts.tolist(), strict=True):
        which = Number(rank, Origin(f"A rank of {name}", (method,), rank=rank))
        times = Number(count, Origin(f"How often {name} has rank {rank:g}", (method,), rank=rank))
        parts.append(which if count == 1 else times * which)
    return equal(_T, added(parts, 5), _total(analysis, method))


def averaging(analysis: Analysis, method: int) -> Statement:
    """One method's average, from its total."""
    share = divided(_total(analysis, method), Number(analysis.n, Origin(N)))
    average = Number(rounded(analysis.averages[method]), Origin(R, (method,), formula=AVERAGE))
    return equal(_R, share, average)


def _total(analysis: Analysis, method: int) -> Number:
    return Number(float(analysis.totals[method]), Origin(T, (method,)))


def average_step(analysis: Analysis) -> Step:
    (dataset, method), notation, k = analysis.nouns, analysis.notation, analysis.k
    lines = (adding_up,) if notation.in_totals else (adding_up, averaging)
    working: list[Block] = [
        Formula.of(*(line(analysis, m) for line in lines), label=analysis.methods[m])
        for m in range(min(k, _METHODS_SHOWN))
    ]
    if k > _METHODS_SHOWN:
        working.append(Paragraph(f"And likewise for {k - _METHODS_SHOWN:,} more."))
    why = f"Add up the ranks of each {method} to get its "
    if notation.in_totals:
        due, defined = N * ROW_SUM, equal(T, words("sum of the ranks in column j"))
        why += "rank sum T. The lower T is, the more often it has a low rank."
    else:
        due, defined = ROW_SUM, equal(R, AVERAGE)
        why += (
            f"total T, and divide by the number of {dataset.many} to get its average rank R. The "
            "lower R is, the nearer the front it tends to come."
        )
    sizes = {N: analysis.n, textbook.k: k}
    positions = [rounded(position) for position in analysis.positions.tolist()]
    is_exact = abs(sum(positions) - due.value(sizes)) < 1e-9
    terms = [Number(value, Origin(notation.symbol, (m,))) for m, value in enumerate(positions)]
    check = equal(added(terms)).then(
        "=" if is_exact else "≈", Number(due.value(sizes), Origin(due))
    )
    working.append(Formula.of(check.then("=", put_in(due, sizes)), label="Check"))
    in_order = (f"{analysis.methods[m]} {number(positions[m])}" for m in analysis.axis_order)
    return Step(
        2,
        average_title(analysis),
        why,
        Formula.of(defined, equal(total(notation.symbol), due)),
        tuple(working),
        f"{capitalised(notation.quantity)}s, lowest first: {listed(in_order)}.",
        (
            f"If no {method} differed, each {notation.quantity} would be near "
            f"{number(due.value(sizes) / k)}. It says how often one is ahead, not by how much.",
        ),
    )
