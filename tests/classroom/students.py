"""Simulated students. They work from the printed table with scipy, and never ask cdtutor."""

import csv
import json
import re
from functools import cache
from html import unescape
from itertools import combinations

import numpy as np
from scipy import stats

import cdtutor as ct
from cdtutor.cli import main

STEPS = "ranks rank_totals avg_ranks chi2 df reject w q cd significant groups".split()  # noqa: SIM905
ROSTER = [
    ("0042", "Student One"),
    ("7", "Étudiante Deux"),
    ("s/../3", '=HYPERLINK("x") <b>Three</b>'),
    ("4", "学生 四"),
    ("5", "Five, Student"),
    ("6", "Student O'Six"),
]


@cache
def studentized_range(k):
    return stats.studentized_range.ppf(0.95, k, np.inf)


def worked(table, slip=""):
    """`check`'s arguments. After the slip, all is worked rightly from it."""
    scores, names = np.array(table.rows), table.methods
    n, k = scores.shape
    is_rising = table.reading == "lower" or table.wording.get("notation") == "sums"
    ranks = stats.rankdata(scores if is_rising != (slip == "direction") else -scores, axis=1)
    means = ranks.mean(axis=0)
    chi2 = 12 * n / (k * (k + 1)) * (np.sum(means**2) - k * (k + 1) ** 2 / 4)
    ties = sum(t**3 - t for row in ranks for t in np.unique(row, return_counts=True)[1])
    q = studentized_range(k) / (1 if slip == "q" else 2**0.5)
    cd = q * (k * (k + 1) / (6 * n)) ** 0.5
    rejects = chi2 >= stats.chi2.ppf(0.95, k - 1)
    pairs = [p for p in combinations(range(k), 2) if rejects and np.ptp(means[list(p)]) >= cd]
    subsets = (set(s) for size in range(2, k + 1) for s in combinations(range(k), size))
    joined = [s for s in subsets if not any(set(pair) <= s for pair in pairs)]
    groups = [sorted(s) for s in joined if not any(s < other for other in joined)]
    return {
        "ranks": ranks.tolist(),
        "rank_totals": ranks.sum(axis=0).tolist(),
        "avg_ranks": [f"{mean:.3f}" for mean in means],
        "chi2": f"{chi2:.3f}",
        "df": str(k - 1),
        "reject": "Reject" if rejects else "Do not reject",
        "w": f"{chi2 / (1 - ties / (n * (k**3 - k))) / (n * (k - 1)):.3f}",
        "q": f"{q:.3f}",
        "cd": f"{cd:.3f}",
        "significant": [(names[a], names[b]) for a, b in pairs],
        "groups": ", ".join("-".join(names[m] for m in group) for group in groups) or "none",
    }


def fields(table, answers):
    """The same, as it is typed into Practice."""
    typed = {}
    for key, answer in answers.items():
        if key == "significant":
            places = [".".join(str(table.methods.index(m)) for m in pair) for pair in answer]
            typed |= {f"{key}.{place}": "yes" for place in places or ["none"]}
        else:
            for place, cell in np.ndenumerate(np.array(answer)):
                typed[".".join([key, *map(str, place)])] = str(cell)
    return typed


def saved_work(code, name="", slip="", only=STEPS, table=None, **changes):
    """The content of the file from Save work."""
    table = ct.exercise(code) if table is None else table
    practice = ct.Practice(table)
    work = json.loads(practice._screen)["work"]
    practice.close()
    answers = {key: answer for key, answer in worked(table, slip).items() if key in only}
    return json.dumps(work | {"student": name, "answers": fields(table, answers)} | changes)


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return str(path)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def hand_out(folder, *flags, roster=ROSTER):
    """The rows of sheets.csv."""
    folder.mkdir(exist_ok=True)
    listed = write_csv(folder / "roster.csv", [("id", "name"), *roster])
    command = ["worksheet", "--seed", "week3", "--roster", listed, "--out", str(folder), *flags]
    assert main(command) == 0
    return read_csv(folder / "sheets.csv")


def words_of(html):
    html = re.sub("<(style|title)>.*?</(style|title)>", "", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())
