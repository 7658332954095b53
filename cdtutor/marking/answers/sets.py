"""Sets of methods: the pairs that differ, or the groups."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from cdtutor.arrays import Bools
from cdtutor.errors import listed, shown
from cdtutor.marking.answers.answer import LONGEST_TEXT, Answer, Unreadable
from cdtutor.marking.answers.naming import column
from cdtutor.marking.task import Task
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.groups import maximal_groups

Sets: TypeAlias = frozenset[frozenset[int]]
"""Each member is a set of columns."""

_NONE = re.compile(r"none|no (pairs?|groups?)( differs?)?|[-–—∅]|\{\}|\[\]")
_ALL = re.compile(r"(all|every\w*|(one|a single) group)( [\w-]+)*")


@dataclass(frozen=True)
class PairSet(Answer):
    is_ordered: bool = False

    control = "ticks"

    @classmethod
    def read(cls, given: Any, task: Task) -> "PairSet":
        """In either order, as [("A", "C")], ["A–C"] or "AC, AD"."""
        analysis = task.analysis
        if _says(_ALL, given, analysis):
            return cls(frozenset(map(frozenset, tested_pairs(analysis))))
        is_ordered = isinstance(given, str | list) and bool(re.search("[<>]", str(given)))
        return cls(read_pairs(given, analysis), is_ordered)

    @classmethod
    def labels(cls, task: Task) -> dict[str, str]:
        """An unanswered question must not be taken for "none", so that has a box of its own."""
        return pair_labels(task.analysis) | {".none": "No pair differs"}

    @classmethod
    def gather(cls, typed: dict[str, str], task: Task) -> Any:
        ticks = zip(tested_pairs(task.analysis), typed.values(), strict=False)
        return [task.analysis.names(pair) for pair, is_ticked in ticks if is_ticked]

    @property
    def remark(self) -> str:
        return "Only the pairs are marked, not which way round." * self.is_ordered


class GroupSet(Answer):
    control = "line"

    @classmethod
    def read(cls, given: Any, task: Task) -> "GroupSet":
        """As [["A", "B"]] or "{A, B} {B, C}". A method that is listed alone is in no group."""
        if _says(_ALL, given, task.analysis):
            return cls(frozenset([frozenset(range(task.analysis.k))]))
        groups = _read_sets(given, task.analysis, "group")
        return cls(frozenset(group for group in groups if len(group) > 1))


def tested_pairs(analysis: Analysis) -> list[tuple[int, int]]:
    first, second = analysis.tested
    return list(zip(first.tolist(), second.tolist(), strict=True))


def as_pairs(analysis: Analysis, chosen: Bools) -> Sets:
    """Those of the tested pairs that are chosen."""
    first, second = (side[chosen].tolist() for side in analysis.tested)
    return frozenset(map(frozenset, zip(first, second, strict=True)))


def groups_left(pairs: Sets, analysis: Analysis) -> Sets | None:
    """The groups that these pairs leave; None when there are too many to list."""
    if analysis.control is not None:
        group = frozenset(m for m in range(analysis.k) if {m, analysis.control} not in pairs)
        return frozenset([group] if len(group) > 1 else [])
    order, differs = analysis.order, np.zeros((analysis.k, analysis.k), dtype=bool)
    for a, b in pairs:
        differs[a, b] = differs[b, a] = True
    groups = maximal_groups(differs.take(order, axis=0).take(order, axis=1))
    return None if groups is None else frozenset(frozenset(order[p] for p in g) for g in groups)


def pair_labels(analysis: Analysis) -> dict[str, str]:
    return {f".{a}.{b}": analysis.pair_name(a, b) for a, b in tested_pairs(analysis)}


def read_pairs(given: Any, analysis: Analysis) -> Sets:
    pairs = _read_sets(given, analysis, "pair")
    for pair in sorted(map(sorted, pairs)):
        if len(pair) != 2:
            raise Unreadable(
                f"A pair is two {analysis.nouns.method.many}, not {listed(analysis.names(pair))}. "
                f'Write pairs like "{analysis.pair_name(0, 1)}", with commas between, or "none".'
            )
        if analysis.pair_index(*pair) is None:
            name = analysis.pair_name(*pair)
            raise Unreadable(f"Only the control's pairs are tested, and {name} is not one.")
    return pairs


def _says(words: re.Pattern[str], given: Any, analysis: Analysis) -> bool:
    """Whether the answer is these words, and does not open with a method that is so named."""
    text = given.strip().lower().rstrip(".") if isinstance(given, str) else ""
    if len(text) > 100 or not words.fullmatch(text):
        return False
    return not any(
        f"{text} ".startswith(f"{name.lower()} ") for name in analysis.methods if name[1:]
    )


def _read_sets(given: Any, analysis: Analysis, kind: str) -> Sets:
    names = f"a list of the names of {analysis.nouns.method.many}"
    if isinstance(given, str):
        found = _sets_in_text(given, analysis, kind)
    elif isinstance(given, Iterable) and not isinstance(given, Mapping | bytes):
        items = list(given)
        if items and all(isinstance(item, str) and item in analysis.methods for item in items):
            items = [items]
        found = []
        for item in items:
            if isinstance(item, str):
                found += _sets_in_text(item, analysis, kind)
            elif isinstance(item, Iterable):
                found.append([column(name, analysis) for name in item])
            else:
                raise Unreadable(f"{shown(item)} is not {names}.")
    else:
        raise Unreadable(f'Give {names}, or "none", not {shown(given)}.')
    for members in found:
        if len(set(members)) < len(members):
            twice = analysis.methods[max(members, key=members.count)]
            raise Unreadable(f"{twice} is twice in one {kind}. Put a semicolon between {kind}s.")
    return frozenset(frozenset(members) for members in found if members)


def _sets_in_text(text: str, analysis: Analysis, kind: str) -> list[list[int]]:
    """Find the names. The closest kind of gap between them joins, and any wider kind divides."""
    if _says(_NONE, text, analysis):
        return []
    if len(text) > LONGEST_TEXT:
        raise Unreadable(f"That is longer than the limit of {LONGEST_TEXT:,} characters.")
    method, are_pairs = analysis.nouns.method, kind == "pair"
    names = "|".join(map(re.escape, sorted(analysis.methods, key=len, reverse=True)))
    joining = r"(?<=\s)(?:and|vs\.?|versus)(?=\s)"
    columns: list[int] = []
    gaps = [""]
    for token in re.finditer(rf"({joining})|((?i:{names}))|(\w+|\W)", text):
        link, name, other = token.groups("")
        if name:
            columns.append(column(name, analysis))
            gaps.append("")
        elif other[:1].isalnum():
            # With methods A and B, "beta" has lost its first letter to B.
            column(re.split(r"\W", text[: token.end()])[-1], analysis)
        else:
            gaps[-1] += other or ("-" if link != "and" else " " if are_pairs else ",")
    if not columns:
        raise Unreadable(f'No {method} is named. If there are none to list, write "none".')
    opposite = r"(?<![!/<>=])=(?!/)|[≈~]" if are_pairs else r"≠|[!/]="
    if sign := re.search(opposite, " ".join(gaps[1:-1])):
        wanted = "pairs that differ" if are_pairs else f"{method.many} that are not separated"
        raise Unreadable(f"{shown(sign[0])} says the opposite of what is asked. List the {wanted}.")
    widths = list(map(_width, gaps[1:-1]))
    found = [[columns[0]]]
    closest = min([*widths, 2])
    for width, member in zip(widths, columns[1:], strict=True):
        if width > closest:
            found.append([])
        found[-1].append(member)
    return found


def _width(gap: str) -> int:
    if re.search(r"[;|\n(){}\[\]]", gap):
        return 3
    return 2 if "," in gap else 1 if gap.isspace() else 0
