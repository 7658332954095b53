"""Made-up results of the usual kinds, written out in each layout."""

import numpy as np

KINDS = {
    "shares": lambda rng, n, k: (
        (rng.uniform(0.55, 0.98, (n, 1)) + rng.normal(0, 0.03, (n, k)) + rng.normal(0, 0.02, k))
        .clip(0, 1)
        .round(rng.integers(2, 5))
    ),
    "percentages": lambda rng, n, k: (rng.uniform(30, 95, (n, 1)) + rng.normal(0, 4, (n, k))).round(
        rng.integers(3)
    ),
    "errors": lambda rng, n, k: (
        10 ** rng.uniform(-1, 3, (n, 1)) * rng.lognormal(rng.normal(0, 0.4, k), 0.2, (n, k))
    ).round(3),
    "measurements": lambda rng, n, k: rng.normal(rng.normal(120, 8, k), 12, (n, k)).round(
        rng.integers(2)
    ),
    "changes": lambda rng, n, k: rng.normal(rng.normal(0, 0.5, k), 1, (n, k)).round(2),
    "counts": lambda rng, n, k: rng.poisson(rng.uniform(4, 15, k), (n, k)),
    "ratings": lambda rng, n, k: rng.integers(1, rng.choice([6, 8, 11]), (n, k)),
    "ranks": lambda rng, n, k: rng.normal(np.arange(k) / 2, 1, (n, k)).argsort().argsort() + 1,
}


def csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def gibberish(rng, count):
    return ["".join(rng.choice(list("qxzjkvw"), 9)) for _ in range(count)]


def clean_wide(rng, kind):
    """A table that should raise no question: 5 to 40 rows, named or numbered or neither."""
    n, k = int(rng.integers(5, 41)), int(rng.integers(2, 9))
    values = KINDS[kind](rng, n, k)
    names = [[], gibberish(rng, n + 1), [*gibberish(rng, 1), *range(1, n + 1)]][rng.integers(3)]
    rows = [gibberish(rng, k), *values.tolist()]
    return csv([*names[i : i + 1], *row] for i, row in enumerate(rows)), values


def _cells(values, datasets, methods):
    return [(d, m, values[i, j]) for i, d in enumerate(datasets) for j, m in enumerate(methods)]


def _wide(values, datasets, methods, say):
    return [[say("dataset"), *methods], *([d, *r] for d, r in zip(datasets, values, strict=True))]


def _long(values, datasets, methods, say):
    return [list(map(say, ["dataset", "method", "score"])), *_cells(values, datasets, methods)]


def _runs(values, datasets, methods, say):
    cells = _cells(values, datasets, methods)
    rows = [(m, d, run, v + run - 1) for run in range(3) for d, m, v in cells]
    return [list(map(say, ["method", "dataset", "fold", "score"])), *rows]


def _wide_runs(values, datasets, methods, say):
    named = list(zip(datasets, values, strict=True))
    rows = [[d, run, *(row + run - 1)] for d, row in named for run in range(3)]
    return [[say("dataset"), say("seed"), *methods], *rows]


def _summaries(values, datasets, methods, say):
    rows = _wide(values, datasets, methods, say)
    rows = [rows[0] + [say("Mean")], *([*row, np.mean(row[1:]).round(4)] for row in rows[1:])]
    return [*rows, [say("Average"), *values.mean(axis=0).round(4), values.mean().round(4)]]


def _spreads(values, datasets, methods, say):
    spreads = [say(f"{method}_std") for method in methods]
    sizes = values * np.random.default_rng(0).uniform(0.01, 0.04, values.shape)
    return _wide(np.hstack([values, sizes]), datasets, [*methods, *spreads], say)


def _group(values, datasets, methods, say):
    groups = [say("Group"), *(say(["control", "treated"][i % 2]) for i in range(len(datasets)))]
    rows = _wide(values, datasets, methods, lambda _: say("subject"))
    return [[row[0], group, *row[1:]] for row, group in zip(rows, groups, strict=True)]


LAYOUTS = {
    "wide": _wide,
    "long": _long,
    "long, a row lost": lambda *table: _long(*table)[:-1],
    "long with runs": _runs,
    "wide with runs": _wide_runs,
    "summaries": _summaries,
    "spreads": _spreads,
    "a group": _group,
    "transposed": lambda values, datasets, methods, say: _wide(
        values.T, methods, datasets, lambda _: say("method")
    ),
}
