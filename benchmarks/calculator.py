"""A student who works the Friedman and Nemenyi tests with a pocket calculator and printed tables.

Written from the textbook formulas alone. It must share no code and no tolerance with the marker,
or it would share the marker's blind spots.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from itertools import combinations
from math import floor, inf, log10, sqrt
from random import Random
from typing import Any, TypeVar

from scipy import stats

T = TypeVar("T")
Rows = Sequence[Sequence[float]]

SLIP_STEPS = ("ranks", "rank_totals", "avg_ranks", "chi2", "f", "w", "p_value", "q", "cd")
STEPS = (*SLIP_STEPS, "df", "reject", "significant", "groups")
# The steps at which each mistake can be made.
MISTAKES = {
    **dict.fromkeys(["direction-reversed", "ties-not-averaged", "ranked-down-columns"], ("ranks",)),
    **dict.fromkeys(["totals-for-averages", "averaged-scores"], ("avg_ranks",)),
    **dict.fromkeys(["chi2-totals-mixed", "chi2-not-centred"], ("chi2",)),
    "wrong-df": ("df",),
    "wrong-tail": ("p_value",),
    **dict.fromkeys(["q-not-divided", "q-divided-twice", "q-wrong-k", "q-wrong-alpha"], ("q",)),
    **dict.fromkeys(["q-control", "q-uncorrected", "q-finite-df"], ("q",)),
    **dict.fromkeys(["cd-no-root", "cd-12n", "k-minus-one", "copies-counted"], ("cd",)),
    "n-k-swapped": ("chi2", "cd"),
    **dict.fromkeys(["skipped-omnibus", "lowest-rank-wins"], ("significant",)),
    "chained-groups": ("groups",),
}
HABITS: dict[str, tuple[Any, ...]] = {
    "notation": ("averages", "sums"),
    "formula": ("squares", "distances", "totals"),
    "chi2_order": ("factor first", "divide last", "multiplied out"),
    "tie_correction": (False, True),
    "q_source": ("demsar", "divided", "undivided"),
    "table_places": (2, 3),
    "root_two": (1.41, 1.414, sqrt(2)),
    "root_order": ("one root", "two roots", "root of n last"),
    "short_root": (False, True),  # 12/42 = 0.29, whose root is 0.54, though both are below 1
    "rounds": (True,),
}


@dataclass(frozen=True)
class Fault:
    kind: str  # "slip", "guess" or a mistake's id
    step: str
    site: str = ""  # the value that a slip spoils


@dataclass(frozen=True)
class Work:
    answers: dict[str, Any]  # text, and lists of it; a step left unanswered has no key
    habits: dict[str, Any]
    working: dict[str, str]  # every value on the way, in order; "…" ends one kept in the calculator
    fault: Fault | None
    without_fault: Any  # what this student would otherwise have written at the fault's step


def half_up(value: float, places: int) -> str:
    # Thirteen digits, as on a calculator, so that 2.675 is a half and goes up.
    return f"{Decimal(f'{value:.13g}').quantize(Decimal(10) ** -places, ROUND_HALF_UP) + 0:f}"


@cache
def studentized_range(alpha: float, k: int, df: float = inf) -> float:
    return float(stats.studentized_range.isf(alpha, k, df))


def maximal(sets: list[set[str]]) -> list[set[str]]:
    return [s for i, s in enumerate(sets) if s not in sets[:i] and not any(s < t for t in sets)]


def miscopy(text: str, rng: Random) -> str:
    """Transpose two digits, misread one, or carry wrongly into one."""
    chars = list(text)
    digits = [i for i, char in enumerate(chars) if char.isdigit()]
    at = rng.randrange(len(digits))
    how = rng.choice(["transpose", "misread", "carry"]) if at + 1 < len(digits) else "misread"
    i = digits[at]
    if how == "transpose":
        chars[i], chars[digits[at + 1]] = chars[digits[at + 1]], chars[i]
    elif how == "carry":
        chars[i] = str(rng.choice([d for d in (int(text[i]) - 1, int(text[i]) + 1) if 0 <= d <= 9]))
    else:
        chars[i] = rng.choice("0123456789".replace(text[i], ""))
    return "".join(chars)


@dataclass
class Student:
    rows: Rows
    lower_better: bool
    alpha: float
    habits: dict[str, Any]
    seed: float
    fault: Fault | None = None
    rng: Random = field(default_factory=Random)  # drawn on by faults only
    answers: dict[str, Any] = field(default_factory=dict)
    working: dict[str, str] = field(default_factory=dict)
    sites: list[str] = field(default_factory=list)  # where a slip could be made

    def pick(self, site: str, options: Sequence[T]) -> T:
        """Choose by the site's name, so that a fault changes no other choice."""
        return Random(f"{self.seed} {site}").choice(options)

    def makes(self, kind: str, step: str = "") -> bool:
        return self.fault is not None and self.fault.kind == kind and step in ("", self.fault.step)

    def slips(self, site: str) -> bool:
        self.sites.append(site)
        return self.fault is not None and self.fault.site == site

    def write(self, site: str, value: float, places: int = 0, *, factor: bool = False) -> float:
        places = places or self.pick(site, (2, 3, 4))
        if factor and 0 < value < 1:
            places -= floor(log10(value))  # three to five significant digits
        text = half_up(value, places) if self.habits["rounds"] else f"{value:.13g}"
        if "." in text and self.habits["rounds"] and abs(float(text) - value) < 1e-11:
            text = text.rstrip("0").rstrip(".")  # a calculator shows 2.5, not 2.500
        self.working[site] = miscopy(text, self.rng) if self.slips(site) else text
        return float(self.working[site])

    def carry(self, site: str, value: float, *, factor: bool = False) -> float:
        if self.pick(f"{site} kept", (True, False, False, False)):
            self.working[site] = f"{value:.10g}…"
            return value
        return self.write(site, value, factor=factor)

    def add(self, site: str, terms: Sequence[float]) -> float:
        error = self.rng.choice((-1, 1)) * self.rng.choice(terms) if self.slips(site) else 0
        return sum(terms) + error

    def answer(self, site: str, value: float, plausible: tuple[float, float]) -> float:
        """Write an answer down; go on from what is written, or from the calculator's display."""
        if self.makes("guess", site.split()[0]):
            value = self.rng.uniform(*plausible)
        written = self.write(site, value)
        self.answers[site] = self.working[site]
        spoilt = self.fault is not None and self.fault.site == site
        return written if spoilt or self.pick(f"{site} retyped", (True, True, False)) else value

    def rank(self) -> list[list[float]]:
        smallest_first = self.lower_better or self.habits["notation"] == "sums"
        sign = 1 if smallest_first != self.makes("direction-reversed") else -1
        ties = "average"
        if self.makes("ties-not-averaged"):
            ties = self.rng.choice(["min", "dense", "ordinal"])
        axis = 0 if self.makes("ranked-down-columns") else 1
        ranks = stats.rankdata([[sign * x for x in row] for row in self.rows], ties, axis=axis)
        rows: list[list[float]] = ranks.tolist()
        if self.makes("guess", "ranks"):
            rows = [self.rng.sample(range(1, len(row) + 1), len(row)) for row in rows]
        if self.slips("ranks"):  # two neighbours transposed, or one copied for the other
            row, j = self.rng.choice(rows), self.rng.randrange(len(rows[0]) - 1)
            row[j], row[j + 1] = row[j + 1], self.rng.choice(row[j : j + 2])
        self.answers["ranks"] = [[f"{rank:g}" for rank in row] for row in rows]
        return rows

    def average(self, ranks: Rows) -> tuple[list[float], list[float]]:
        n, k = len(ranks), len(ranks[0])
        totals = []
        for j, column in enumerate(zip(*ranks, strict=True)):
            total = self.add(f"rank_totals {j} terms", column)
            if self.makes("guess", "rank_totals"):
                total = self.rng.randint(n, n * k)
            totals.append(self.write(f"rank_totals {j}", total))
        means = [total / (1 if self.makes("totals-for-averages") else n) for total in totals]
        if self.makes("averaged-scores"):
            means = [sum(column) / n for column in zip(*self.rows, strict=True)]
            ranked = stats.rankdata([x if self.lower_better else -x for x in means]).tolist()
            means = self.rng.choice([means, ranked])
        means = [self.answer(f"avg_ranks {j}", mean, (1, k)) for j, mean in enumerate(means)]
        for step in ("rank_totals", "avg_ranks"):
            self.answers[step] = [self.working[f"{step} {j}"] for j in range(k)]
        return totals, means

    def statistic(self, totals: list[float], means: list[float], n: int) -> float:
        k, formula, order = len(totals), self.habits["formula"], self.habits["chi2_order"]
        if self.makes("n-k-swapped", "chi2"):
            n, k = k, n
        in_sums = formula == "totals" or (formula, self.habits["notation"]) == ("distances", "sums")
        values, scale = (totals, n) if in_sums else (means, 1)
        top, bottom = (12, n * k * (k + 1)) if in_sums else (12 * n, k * (k + 1))
        if self.makes("chi2-totals-mixed"):
            values, scale = self.rng.choice([(totals, 1), (totals, n), (means, n)])
        middle = scale * (k + 1) / 2
        centre = 0 if self.makes("chi2-not-centred") else k * middle**2
        if formula == "distances":
            values = [self.carry(f"chi2 distance {j}", x - middle) for j, x in enumerate(values)]
            centre = 0
        squares = [self.carry(f"chi2 square {j}", x * x) for j, x in enumerate(values)]
        total = self.carry("chi2 sum", self.add("chi2 terms", squares))
        if centre and (formula == "totals" or order == "multiplied out"):
            outside = top * centre / bottom  # 3N(k+1)
        else:
            total, outside = self.carry("chi2 bracket", total - centre), 0
        if order == "divide last":
            product = self.carry("chi2 numerator", top * total) / bottom
        else:
            product = self.carry("chi2 factor", top / bottom, factor=True) * total
        return self.carry("chi2 product", product) - outside if outside else product

    def friedman(self, chi2: float, ranks: Rows) -> bool:
        n, k = len(ranks), len(ranks[0])
        tied = sum(row.count(rank) ** 3 - row.count(rank) for row in ranks for rank in set(row))
        uncorrected = None
        if self.habits["tie_correction"] and 0 < tied < n * (k**3 - k):
            share = self.carry("chi2 tied share", tied / (n * (k**3 - k)), factor=True)
            uncorrected = self.carry("chi2 uncorrected", chi2)
            chi2 = uncorrected / (self.carry("chi2 correction", 1 - share, factor=True) or 1)
        most = n * (k - 1)
        chi2 = self.answer("chi2", chi2, (0, most))
        df = self.rng.choice([k, n - 1]) if self.makes("wrong-df") else k - 1
        df = self.rng.randint(1, most) if self.makes("guess", "df") else df
        self.answers["df"] = str(df)
        # Iman and Davenport's F is from the uncorrected χ², Conover's from the corrected one.
        for_f = chi2 if uncorrected is None else self.pick("f from", (uncorrected, chi2))
        if most - for_f > 1e-9 and (rest := self.carry("f denominator", most - for_f)) > 0:
            f = self.carry("f numerator", (n - 1) * for_f) / rest
            self.answer("f", f, (0, 2 * f + 5))
        self.answer("w", chi2 / most, (0, 1))
        p = float((stats.chi2.cdf if self.makes("wrong-tail") else stats.chi2.sf)(chi2, df))
        p = 10 ** self.rng.uniform(-4, 0) if self.makes("guess", "p_value") else p
        if p < 0.001 and self.habits["rounds"]:
            self.answers["p_value"] = self.pick(
                "p form", ("< 0.001", f"{p:.2e}" if p else "< 0.001")
            )
        else:
            p = self.write("p_value", p, self.pick("p places", (3, 4)))
            self.answers["p_value"] = self.working["p_value"]
        critical = self.write(
            "reject at", stats.chi2.isf(self.alpha, df), self.habits["table_places"]
        )
        reject = (
            p < self.alpha if self.makes("wrong-tail") else float(self.answers["chi2"]) >= critical
        )
        reject = reject != self.makes("guess", "reject")
        self.answers["reject"] = "yes" if reject else "no"
        return reject

    def quantile(self, k: int) -> float:
        alpha, df, source = self.alpha, inf, self.habits["q_source"]
        if self.makes("q-wrong-k"):
            k = self.rng.choice([other for other in (k - 1, k + 1) if other > 1])
        if self.makes("q-wrong-alpha"):
            alpha = self.rng.choice([other for other in (0.01, 0.05, 0.1) if other != alpha])
        if self.makes("q-finite-df"):
            df = self.rng.choice([k, 1]) * (len(self.rows) - 1)
        if self.makes("q-control") or self.makes("q-uncorrected"):
            pairs = k - 1 if self.makes("q-control") else 1
            q = self.write("q table", stats.norm.isf(alpha / (2 * pairs)), 3)
        elif source == "demsar":
            q = studentized_range(alpha, k, df)
            # His table divides a three-decimal range, hence its 2.343 for 2.3437.
            q = self.write("q table", (round(q, 3) if self.habits["rounds"] else q) / sqrt(2), 3)
        else:
            q = self.write("q table", studentized_range(alpha, k, df), self.habits["table_places"])
        divides = source == "divided" or self.makes("q-divided-twice")
        if divides and not self.makes("q-not-divided"):
            q /= self.habits["root_two"]
        return self.answer("q", q, (1.5, 4.5))

    def threshold(self, q: float, n: int, k: int) -> None:
        if self.makes("n-k-swapped", "cd"):
            n, k = k, n
        top = k * (k - 1 if self.makes("k-minus-one") else k + 1)
        six = 12 if self.habits["q_source"] == "undivided" or self.makes("cd-12n") else 6
        in_sums, order = self.habits["notation"] == "sums", self.habits["root_order"]
        above, below = (n * top, six) if in_sums else (top, six * n)

        def note(name: str, value: float) -> float:
            short = self.habits["short_root"] and value >= 0.1
            return self.carry(f"cd {name}", value, factor=not short)

        if self.makes("cd-no-root"):
            error = above / below
        elif order == "one root":
            error = sqrt(note("fraction", above / below))
        elif order == "two roots":
            error = note("upper root", sqrt(above)) / (note("lower root", sqrt(below)) or 1)
        else:
            root_n = note("root of n", sqrt(n)) or 1
            error = note("root", sqrt(note("fraction", top / six))) * root_n ** (
                1 if in_sums else -1
            )
        cd = q * note("standard error", error)
        self.answer("cd", cd, (0.3 * cd, 2.5 * cd))

    def conclude(self, reject: bool) -> None:
        written = self.answers["rank_totals" if self.habits["notation"] == "sums" else "avg_ranks"]
        place = {chr(ord("A") + j): Decimal(text) for j, text in enumerate(written)}
        order, pairs = sorted(place, key=place.__getitem__), list(combinations(place, 2))
        differ = [
            (a, b) for a, b in pairs if abs(place[a] - place[b]) >= Decimal(self.answers["cd"])
        ]
        if self.makes("lowest-rank-wins"):
            differ = [pair for pair in pairs if pair in differ or order[0] in pair]
        if not (reject or self.makes("skipped-omnibus")):
            differ = []
        if self.makes("guess", "significant"):
            differ = self.rng.sample(pairs, self.rng.randint(0, len(pairs)))
        self.answers["significant"] = sorted(differ)
        sets = [set(order)]
        for a, b in differ:
            sets = maximal([s - {x} if {a, b} <= s else s for s in sets for x in (a, b)])
        if self.makes("chained-groups"):
            for name in order:
                joined = set().union(*(s for s in sets if name in s))
                sets = [s for s in sets if name not in s] + [joined]
        if self.makes("guess", "groups"):
            ends = [
                sorted(self.rng.sample(range(len(order)), 2)) for _ in range(self.rng.randint(1, 3))
            ]
            sets = maximal([set(order[first : last + 1]) for first, last in ends])
        groups = {tuple(sorted(map(order.index, s))) for s in sets if len(s) > 1}
        self.answers["groups"] = [[order[i] for i in group] for group in sorted(groups)]

    def solve(self, copies: int) -> "Student":
        ranks = self.rank() * (copies if self.makes("copies-counted") else 1)
        n, k = len(ranks), len(ranks[0])
        reject = self.friedman(self.statistic(*self.average(ranks), n), ranks)
        self.threshold(self.quantile(k), n, k)
        self.conclude(reject)
        return self


def habits_for(mistake: str | None) -> dict[str, Any]:
    """The habits without which a mistake cannot be made, or would be another book's way."""
    if mistake and {"avg_ranks", "chi2"} & set(MISTAKES[mistake]):
        return {"notation": "averages", "formula": "squares"}
    if mistake in ("q-divided-twice", "q-control", "q-uncorrected", "cd-12n"):
        return {"q_source": "demsar"}
    if mistake == "q-not-divided":
        return {"q_source": "divided"}
    return {"notation": "averages"} if mistake == "direction-reversed" else {}


def work(
    rows: Rows,
    lower_better: bool,
    rng: Random,
    *,
    alpha: float = 0.05,
    slip: str | None = None,
    mistake: str | None = None,
    guess: str | None = None,
    unanswered: float = 0.15,
    copies: int = 1,
    **fixed: Any,
) -> Work | None:
    """Work a table whose methods are A, B, ...: honestly, or with one fault and honestly after it.

    `slip` is one of SLIP_STEPS, `mistake` one of MISTAKES and `guess` one of STEPS. The result is
    None when that fault changes nothing that is written at its step. `unanswered` is the chance of
    leaving out each other step. `copies` is how often the sheet lists each of `rows`. Any of HABITS
    can be fixed by name; with `rounds=False` nothing is rounded.
    """
    if unknown := fixed.keys() - HABITS.keys():
        raise ValueError(f"No such habit: {sorted(unknown)}")
    if sum(fault is not None for fault in (slip, mistake, guess)) > 1:
        raise ValueError("Give one of slip, mistake and guess.")
    if slip not in (None, *SLIP_STEPS) or guess not in (None, *STEPS):
        raise ValueError(f"No such step: {slip or guess}")
    needed = habits_for(mistake)
    if any(fixed.get(name, habit) != habit for name, habit in needed.items()):
        return None
    habits = {name: rng.choice(options) for name, options in HABITS.items()} | fixed | needed
    if not habits["rounds"]:
        habits["root_two"] = sqrt(2)
    seed = rng.random()

    def attempt(fault: Fault | None) -> Student:
        return Student(rows, lower_better, alpha, habits, seed, fault, rng).solve(copies)

    student = honest = attempt(None)
    step = rng.choice(MISTAKES[mistake]) if mistake else slip or guess
    if step:
        sites = [site for site in honest.sites if site.split()[0] == slip] or [""]
        for _ in range(3 if mistake else 20):
            student = attempt(
                Fault(mistake or ("slip" if slip else "guess"), step, rng.choice(sites))
            )
            if step in student.answers and differs(student.answers[step], honest.answers.get(step)):
                break
        else:
            return None
    # A wrong q can be another book's right one, and only the CD tells which.
    shown = {step, "cd"} if step == "q" else {step}
    kept = [s for s in STEPS if s in student.answers and (s in shown or rng.random() >= unanswered)]
    answers = {s: student.answers[s] for s in kept or ["chi2"]}
    return Work(answers, habits, student.working, student.fault, honest.answers.get(step or ""))


def differs(one: Any, other: Any) -> bool:
    """Whether two answers differ in value: 2.50 is 2.5."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) != len(other) or any(map(differs, one, other))
    try:
        return float(one) != float(other)
    except (TypeError, ValueError):
        return bool(one != other)
