"""Step 5: the pairs that differ, which the learner's own figures settle."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from cdtutor.errors import listed
from cdtutor.marking.answers.sets import PairSet, as_pairs, tested_pairs
from cdtutor.marking.pencil import written
from cdtutor.marking.question import Hints, Question, Slip, mistake
from cdtutor.marking.questions.decision import DECISION, other_side
from cdtutor.marking.questions.pair_tests import ADJUSTED, P_VALUES, STATISTICS, adjusted, extremes
from cdtutor.marking.questions.threshold import CD
from cdtutor.marking.questions.totals import AVERAGES, TOTALS, gaps
from cdtutor.marking.task import Task
from cdtutor.marking.work import Way, Work, stacked
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.ranks import NOISE
from cdtutor.typeset.blocks import Paragraph, Tabular
from cdtutor.typeset.numbers import counted, number, p_value
from cdtutor.words.steps import one_step

# Among hundreds of methods every rounding changes some pair, and nobody works those by hand.
_MOST_PAIRS_TRIED = 100_000
_PAIRS_SHOWN = 28
_EVEN = 1e-9


class DifferingPairs(Question):
    key = "significant"
    step = 5
    title, noun, label = "Pairs", "pairs", "Pairs that differ"
    answer_type = PairSet
    uses = (TOTALS, AVERAGES, DECISION, CD, P_VALUES)
    nudge = "Did Friedman reject? If so, put each pair to its own test."
    self_check = (
        "A pair differs when Friedman has rejected and the pair passes its own test: a gap at "
        "least as wide as the CD, or an adjusted p of at most α."
    )
    is_verdict = True

    def instruction(self, task: Task) -> str:
        return "tick those that differ"

    def ways(self, work: Work) -> Iterator[Way]:
        for rejects in DECISION.open_to(work):
            if rejects or work.analysis.pairwise_alone:
                yield from self.passing(work)
            else:
                yield Way(frozenset())

    def passing(self, work: Work) -> Iterator[Way]:
        """The pairs that pass their own test, whatever Friedman's test found."""
        seen = set()
        most = 1 + _MOST_PAIRS_TRIED // len(work.analysis.gaps)
        for passes, form in islice(self._passes(work), most):
            if passes.tobytes() not in seen:
                seen.add(passes.tobytes())
                yield Way(as_pairs(work.analysis, passes), form)

    def _passes(self, work: Work) -> Iterator[Way]:
        analysis = work.analysis
        by_p = P_VALUES in work.given or STATISTICS in work.given
        if analysis.friedman_alone:
            yield Way(np.array([True]))
            return
        if not (by_p or work.is_own(CD) or CD in work.given or work.is_own(STATISTICS)):
            yield Way(analysis.passes)
        if analysis.cd is not None and (CD in work.given or not by_p):
            yield from _by_threshold(work)
        if (analysis.cd is None or by_p) and not P_VALUES.why_not_asked(analysis):
            for way in work.given.get(P_VALUES) or P_VALUES.unadjusted(work):
                rows = stacked([way], len(analysis.gaps))
                if work.decimals:
                    rows = np.concatenate([extremes(rows), rows])
                for p in rows if way.form == ADJUSTED else adjusted(rows, analysis):
                    yield Way(p <= analysis.alpha * (1 + NOISE), way.form)

    @mistake(
        "skipped-omnibus",
        "When it does not reject, no pair differs, however wide its gap.",
        ("groups",),
        outcome="wide-gap",
    )
    def _ungated(self, work: Work) -> Iterator[Slip]:
        what = "comparing pairs although the Friedman test did not reject"
        if not any(DECISION.open_to(work)):
            yield from (Slip(way, what) for way in self.passing(work))

    @mistake(
        "lowest-rank-wins",
        "Being first is not enough: each of its pairs must pass the test on its own.",
        outcome="overlap",
    )
    def _leader_beats_all(self, work: Work) -> Iterator[Slip]:
        analysis, averages = work.analysis, work.first(AVERAGES)
        first, second = analysis.tested
        # Where rank 1 is the smallest score, either end may be taken for the leader.
        for leader in map(
            int, [averages.argmin(), *[averages.argmax()] * (not analysis.best_first)]
        ):
            leaders = as_pairs(analysis, (first == leader) | (second == leader))
            what = f"taking {analysis.methods[leader]} to differ from every other "
            what += analysis.nouns.method.one
            for differing, _ in self.ways(work):
                if not leaders <= differing:
                    yield from (Slip(Way(leaders | differing), what), Slip(Way(leaders), what))

    @mistake("correction-skipped", "Adjust the p-values for the number of pairs first.")
    def _unadjusted(self, work: Work) -> Iterator[Slip]:
        analysis = work.analysis
        if P_VALUES.is_set(analysis) and any(DECISION.open_to(work)):
            way = next(iter(work.given.get(P_VALUES) or P_VALUES.unadjusted(work)))
            passes = way.value[0] <= analysis.alpha
            yield Slip(Way(as_pairs(analysis, passes)), "setting each pair's own p against α")

    def remarks(self, way: Way, work: Work, is_rounded: bool) -> Iterator[str]:
        analysis = work.analysis
        if work.has_slipped or way.value == as_pairs(analysis, analysis.significant):
            return
        if bool(way.value) == analysis.stopped and not analysis.pairwise_alone:
            differing = (w for w in work.values(DECISION) if w.value == analysis.stopped)
            if decision := next(differing, None):
                yield "" if DECISION in work.given else other_side(decision.form, analysis)
                return
        if (
            way.form
            and way.form != ADJUSTED
            and way.form != analysis.procedure.routes(analysis)[0].name
        ):
            yield f"That is the verdict of {way.form}; cdtutor's own p decides otherwise."
        else:
            yield "A pair is so near the line that rounding decides; with more digits it changes."

    def observation(self, answer: Any, work: Work, cells: tuple[int, ...]) -> str:
        analysis = work.analysis
        if not any(DECISION.open_to(work)) and not analysis.pairwise_alone:
            return "Look again at what the Friedman test decided."
        wrong = min((answer.value ^ way.value for way in self.ways(work)), key=len)
        others = f" and {counted(len(wrong) - 1, 'other pair')}" if len(wrong) > 1 else ""
        own = "Going by your own figures, look" if work.has_slipped or CD in work.given else "Look"
        return f"{own} again at {analysis.pair_name(*min(map(sorted, wrong)))}{others}."

    def hints(self, analysis: Analysis) -> Hints:
        step = one_step(analysis, self.step)
        names = [analysis.pair_name(*pair) for pair in tested_pairs(analysis)]
        if analysis.cd is None:
            caption, heading = f"{analysis.alpha_equals}, and the adjusted p-values", "p"
            figures = [p_value(p, analysis.alpha) for p in analysis.p_values.tolist()]
        else:
            caption, heading = f"CD = {number(analysis.cd * analysis.scale)}, and the gaps", "Gap"
            figures = list(map(number, (analysis.gaps * analysis.scale).tolist()))
        rows = [list(row) for row in zip(names, figures, strict=True)][:_PAIRS_SHOWN]
        caption += f" (the first {_PAIRS_SHOWN})" * (len(names) > _PAIRS_SHOWN)
        differing = [names[pair] for pair in np.flatnonzero(analysis.significant)]
        answer = f"{listed(differing, len(differing))}." if len(differing) > 10 else step.result
        table = Tabular(f"{caption} are:", ["Pair", heading], rows)
        return Hints([Paragraph(step.why), step.rule], [table], [Paragraph(answer)])


def _by_threshold(work: Work) -> Iterator[Way]:
    """A gap that equals the CD may go either way, since some books write ≥ and some >."""
    scales = {"averages": 1, "sums": work.analysis.n}
    ways = work.values(CD)
    cds = np.concatenate([np.ravel(way.value) / scales[way.form] for way in ways])
    ends = np.array([[cds.min()], [cds.max()]])
    if CD not in work.given:
        ends = written(ends, work.decimals)
    usual, lowest, highest = max(cds[0] - _EVEN, _EVEN), ends.min() - _EVEN, ends.max() + _EVEN
    for row in gaps(work):
        yield Way(row >= usual)
        for gap in row[(max(lowest, _EVEN) <= row) & (row <= highest)].tolist():
            yield from (Way(row >= gap - _EVEN), Way(row > gap + _EVEN))


PAIRS = DifferingPairs()
