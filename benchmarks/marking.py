"""How well `check` marks the simulated student of calculator.py, and how fast."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Any, NamedTuple

import cdtutor as ct
from benchmarks import calculator
from benchmarks.timing import milliseconds, race, report

Tally = dict[str, list[bool]]

# Seeds below 100,000 are for working on the marker, so they would flatter it.
HELD_OUT = range(100_000, 100_600)

_OUTCOMES = ("difference", "overlap", "no-rejection", "wide-gap", "copies")
_STUDENTS_A_TABLE = 8
_CLASS = 100


class Problem(NamedTuple):
    table: ct.Table
    rows: list[tuple[float, ...]]
    """One for each dataset."""
    copies: int
    alpha: float
    chance: Random

    def work(self, **fault: Any) -> calculator.Work | None:
        """The next student's, with any fault and any habits that are fixed."""
        lower_better = self.table.reading == "lower"
        options = {"alpha": self.alpha, "copies": self.copies}
        return calculator.work(self.rows, lower_better, self.chance, **options, **fault)

    def check(self, work: calculator.Work, says_notation: bool = True) -> Any:
        notation = {"notation": work.habits["notation"]} if says_notation else {}
        return ct.check(self.table, alpha=self.alpha, **notation, **work.answers)

    def could_be_honest(self, work: calculator.Work, step: str) -> bool:
        """Whether honest students of the same book write values on both sides of this one."""
        book = {name: work.habits[name] for name in ("notation", "tie_correction", "q_source")}
        others = (self.work(unanswered=0, **book) for _ in range(_CLASS))
        texts = [other.answers.get(step, "<") for other in others if other]
        values = [float(text) for text in texts if isinstance(text, str) and "<" not in text]
        given = work.answers[step]
        is_number = isinstance(given, str) and "<" not in given
        return is_number and bool(values) and min(values) <= float(given) <= max(values)

    def could_be_one_of(self, mistakes: list[str], work: calculator.Work) -> bool:
        assert work.fault is not None
        step, known = work.fault.step, [name for name in mistakes if name in calculator.MISTAKES]
        book = {"unanswered": 0, "notation": work.habits["notation"]}
        others = (self.work(mistake=name, **book) for name in known for _ in range(10))
        return any(other and other.answers.get(step) == work.answers[step] for other in others)


def problem(seed: int) -> Problem:
    """Half are exercises. The rest are not vetted, so rounding may decide them, as in a book."""
    chance, outcome = Random(seed), _OUTCOMES[seed // 2 % len(_OUTCOMES)]
    is_lower, ties = chance.random() < 0.5, chance.random() < 0.5
    k = chance.randint(5 if outcome == "wide-gap" else 3, 6)
    if seed % 2:
        merits = [chance.uniform(0, 2) for _ in range(k)]
        grain = 2 if ties else 100
        n, alpha = chance.randint(4, 30), chance.choice((0.05, 0.05, 0.1, 0.01))
        rows = [tuple(round(grain * chance.gauss(m + 9, 1)) for m in merits) for _ in range(n)]
    else:
        options = {"n": chance.randint(7, 15), "k": k, "ties": ties, "lower_better": is_lower}
        rows = list(dict.fromkeys(ct.exercise(f"measure/{seed}", outcome=outcome, **options).rows))
        alpha = 0.05
    copies = chance.randint(2, 4) if outcome == "copies" else 1
    names, reading = list(range(len(rows))) * copies, "lower" if is_lower else "higher"
    table = ct.Table(rows * copies, datasets=names, reading=reading, copies="named")
    return Problem(table, rows, copies, alpha, chance)


class Rates(NamedTuple):
    honest: Tally
    """Whole calculations marked correct, by formula and notation."""
    slips: Tally
    """Slips of arithmetic marked correct, by step."""
    telling: Tally
    """The same, but False where the answer lies among those of honest students."""
    named: Tally
    carried: Tally
    """Mistakes that cost no other step."""
    guesses: Tally
    """Arbitrary answers given a mistake's name, by step."""
    blamed: Tally
    """The same, but False where a student who made that mistake writes that very answer."""


def measure(seeds: Iterable[int]) -> Rates:
    rates = Rates(*(defaultdict(list) for _ in Rates._fields))
    for seed in seeds:
        task = problem(seed)
        for student in range(_STUDENTS_A_TABLE):
            work = task.work()
            assert work is not None
            habits = "{formula}, {notation}".format(**work.habits)
            rates.honest[habits].append(task.check(work, says_notation=student % 2 == 1).correct)
        for step in calculator.SLIP_STEPS:
            if work := task.work(slip=step):
                is_accepted = task.check(work)[step].status == "correct"
                rates.slips[step].append(is_accepted)
                rates.telling[step].append(is_accepted and not task.could_be_honest(work, step))
        for mistake in calculator.MISTAKES:
            if (work := task.work(mistake=mistake)) and work.fault:
                marks = task.check(work)
                named = [key for key, mark in marks.items() if mistake in mark.mistakes]
                rates.named[mistake].append(bool(named))
                lost = [key for key, mark in marks.items() if mark.status in ("wrong", "invalid")]
                rates.carried[mistake].append(len(lost) <= 1)
        for step in calculator.STEPS:
            if work := task.work(guess=step):
                names = task.check(work)[step].mistakes
                rates.guesses[step].append(bool(names))
                rates.blamed[step].append(bool(names) and not task.could_be_one_of(names, work))
    return rates


def share(*outcomes: list[bool]) -> float:
    return sum(map(sum, outcomes)) / sum(map(len, outcomes))


def _figure(tally: Tally) -> str:
    return f"{share(*tally.values()):.2%} of {sum(map(len, tally.values())):,}"


def _each(tally: Tally, keys: Iterable[str]) -> str:
    return ", ".join(f"`{key}` {share(tally[key]):.1%}" for key in keys)


def _time_checks() -> None:
    mistakes = (None, "q-not-divided", "chi2-not-centred")

    def make_input(seed: int) -> tuple[ct.Table, list[Any]]:
        table, chance = ct.exercise(seed), Random(seed)
        rows = table.rows
        return table, [
            calculator.work(rows, False, chance, unanswered=0, mistake=m) for m in mistakes
        ]

    def analyse(given: Any) -> object:
        comparison = ct.compare(given[0])
        return comparison.pairs, comparison.groups

    def check(student: int, given: Any) -> object:
        return ct.check(given[0], **given[1][student].answers)

    checks = (partial(check, student) for student in range(len(mistakes)))
    bare, whole, *times = race(make_input, lambda given: ct.compare(given[0]), analyse, *checks)
    for mistake, taken in zip(mistakes, times, strict=True):
        figures = (
            f"{milliseconds(taken)}: {taken / whole:.1f}× `compare` with its pairs and groups, "
            f"{taken / bare:.1f}× `compare` alone"
        )
        work = f"with `{mistake}`" if mistake else "all right"
        report(f"`check` of thirteen answers, {work}", figures, "10×", taken <= 10 * whole)


def main(seeds: range = HELD_OUT) -> None:
    honest, slips, telling, named, carried, guesses, blamed = measure(seeds)
    worst = min(honest, key=lambda habits: share(honest[habits]))
    figures = f"{_figure(honest)}; least often {_each(honest, [worst])}"
    is_met = share(*honest.values()) >= 0.999
    report("Honest whole calculations marked correct", figures, "99.9%", is_met)
    figures = f"{_figure(slips)}; {_each(slips, (s for s in slips if any(slips[s])))}"
    report("Slips of arithmetic marked correct", figures, "under 2%", share(*slips.values()) < 0.02)
    report("… and outside the range of 100 honest students' answers", _figure(telling))
    rarest = sorted(named, key=lambda mistake: share(named[mistake]))[:3]
    figures = f"{_figure(named)}; least often {_each(named, rarest)}"
    report("Known mistakes named", figures, "99%", share(*named.values()) >= 0.99)
    report("Known mistakes that cost one step at most", _figure(carried))
    figures = f"{_figure(guesses)}; {_each(guesses, (s for s in guesses if any(guesses[s])))}"
    is_met = max(map(share, guesses.values())) < 0.05
    report("Arbitrary answers given a name", figures, "under 5% at each step", is_met)
    worst = max(blamed, key=lambda step: share(blamed[step]))
    figures = f"{_figure(blamed)}; most often {_each(blamed, [worst])}"
    report("… and not the very answer of a student who made that mistake", figures)
    _time_checks()
