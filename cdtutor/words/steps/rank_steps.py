"""Steps 1 and 2: rank within each dataset, then average down each method."""

import numpy as np

from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.rounding import shared_decimals
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.numbers import counted, number, score
from cdtutor.typeset.step import Step, terms

_METHODS_SHOWN = 8


def rank_step(analysis: Analysis) -> Step:
    sample, ranking = analysis.sample, analysis.ranking
    assert sample is not None and ranking is not None
    n, k = ranking.ranks.shape
    tied = np.flatnonzero(ranking.tie_terms)
    # A row with a tie has the most to show, unless the tie takes in every method.
    telling = tied[ranking.tie_terms[tied] < k**3 - k]
    row = int(telling[0] if len(telling) else tied[0] if len(tied) else 0)
    ranks, name = ranking.ranks[row], sample.dataset_name(row)
    order = ranks.argsort(kind="stable")
    shown = order[:_METHODS_SHOWN]
    columns = {"Method": analysis.names(shown)}
    if sample.reading != "ranks" or (sample.values[row] != ranks).any():
        scores = sample.values[row, shown]
        label = "Given" if sample.reading == "ranks" else "Score"
        columns[label] = [score(value, shared_decimals(scores)) for value in scores]
    columns["Place"] = [str(place) for place in range(1, len(shown) + 1)]
    columns["Rank"] = [number(rank) for rank in ranks[shown]]
    cut = f" (the first {len(shown)} of {k})" if len(shown) < k else ""
    rows = [list(cells) for cells in zip(*columns.values(), strict=True)]
    working: list[Block] = [Tabular(f"Dataset {name}, in order of merit{cut}:", [*columns], rows)]
    values, sizes = np.unique(ranks, return_counts=True)
    for rank, size in list(zip(values[sizes > 1], sizes[sizes > 1], strict=True))[:3]:
        first = int(rank - (size - 1) / 2)
        places = f"{first} + {first + size - 1}"
        tie = listed(analysis.names(np.flatnonzero(ranks == rank)), 4)
        working.append(Formula(rf"\frac{{{places}}}{{2}} = {number(rank)}", f"{tie} tie"))
    if not len(tied):
        working.append(
            Paragraph(
                "With no ties, each rank is simply the place. Two methods that tied for first "
                "would share places 1 and 2, and each get 1.5."
            )
        )
    direction = {
        "ranks": "This table already holds ranks.",
        "scores": "Here the highest score gets rank 1.",
        "higher": "Here the highest score gets rank 1.",
        "lower": "Here the lowest score gets rank 1.",
    }[sample.reading]
    with_ties = f"{len(tied):,} with ties" if len(tied) else "none with ties"
    return Step(
        1,
        "Rank",
        "Scores on different datasets are on different scales, but places are not. So rank the "
        f"methods within each dataset, and let ties share the mean of their places. {direction}",
        r"\text{rank} = \frac{\text{first place shared}\; + \;\text{last place shared}}{2}",
        tuple(working),
        f"{counted(n, 'ranking')} of {k} methods, {with_ties}. Each sums to {k * (k + 1) // 2}.",
        (
            "Use one measure, chosen beforehand, and run every method under comparable "
            "conditions. N counts independent datasets: never predictions, training rows or folds.",
        ),
    )


def average_step(analysis: Analysis) -> Step:
    assert analysis.ranking is not None
    n, k = analysis.n, analysis.k
    working: list[Block] = []
    for method in range(min(k, _METHODS_SHOWN)):
        ranks, counts = np.unique(analysis.ranking.ranks[:, method], return_counts=True)
        parts = [
            number(rank) if count == 1 else rf"{count} \times {number(rank)}"
            for rank, count in zip(ranks.tolist(), counts.tolist(), strict=True)
        ]
        total, average = number(analysis.totals[method]), number(analysis.averages[method])
        latex = rf"T = {terms(parts, 5)} = {total}, \quad R = {total} / {n} = {average}"
        working.append(Formula(latex, analysis.methods[method]))
    if k > _METHODS_SHOWN:
        working.append(Paragraph(f"And likewise for {counted(k - _METHODS_SHOWN, 'more method')}."))
    averages = terms([number(average) for average in analysis.averages.tolist()])
    check = rf"{averages} = {k * (k + 1) // 2} = \frac{{{k} \cdot {k + 1}}}{{2}}"
    working.append(Formula(check, "Check"))
    in_order = (f"{analysis.methods[m]} {number(analysis.averages[m])}" for m in analysis.order)
    return Step(
        2,
        "Average",
        "Add up each method's ranks to get its total T, and divide by the number of datasets to "
        "get its average rank R. The lower R is, the nearer the front the method tends to come.",
        r"R_j = \frac{T_j}{N}, \quad \sum R_j = \frac{k(k+1)}{2}",
        tuple(working),
        f"Average ranks, lowest first: {listed(in_order)}.",
        (
            f"If no method differed, each average would be near {number((k + 1) / 2)}. An average "
            "rank says how often a method is ahead, not by how much.",
        ),
    )
