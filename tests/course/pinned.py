"""Print what each seed gives. `exercises-0.2.0.txt` is what "é 400" prints under release 0.2.0."""

import sys
from hashlib import sha256
from random import Random

import cdtutor as ct

OUTCOMES = ("difference", "overlap", "no-rejection", "wide-gap", "copies")


def digest(seed, n, k, ties, lower_better, outcome):
    options = {"ties": bool(int(ties)), "lower_better": bool(int(lower_better))}
    try:
        table = ct.exercise(seed, n=int(n), k=int(k), outcome=outcome, **options)
    except ct.InputError:
        return "refused"
    parts = table.rows, table.datasets, table.methods, table.reading, table.measure, table.setting
    return sha256(repr(parts).encode()).hexdigest()[:8]


if __name__ == "__main__":
    name, count = sys.argv[1], int(sys.argv[2])
    pick = Random(name)
    for number in range(count):
        k = 3 + number // 20 % 4
        n = pick.randint(k + 1, pick.choice((9, 15, 30)))
        case = f"{name}/{number}", n, k, number // 5 % 2, number // 10 % 2, OUTCOMES[number % 5]
        print(*case, digest(*case))
