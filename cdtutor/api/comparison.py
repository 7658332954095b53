"""`compare` and its result: the table, the statistics, the words and the pictures, joined."""

from collections.abc import Iterable
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cdtutor.api.drawn import Drawn, Highlight
from cdtutor.api.pairs import Pair, Pairs, all_pairs, find_pair, in_order, one_pair
from cdtutor.arrays import Floats
from cdtutor.data.table import Note, Table
from cdtutor.draw.diagram import lay_out
from cdtutor.draw.svg import to_svg
from cdtutor.errors import InputError, listed, named, whole_number
from cdtutor.export.reopen import Reopened, reopens_saved
from cdtutor.procedures.analysis import Analysis, analyse, analyse_averages
from cdtutor.procedures.options import Options
from cdtutor.procedures.power import power
from cdtutor.reading.convert import as_table
from cdtutor.stats import simulation
from cdtutor.stats.friedman import Friedman
from cdtutor.typeset.blocks import Block, Paragraph
from cdtutor.typeset.html import styled, to_html
from cdtutor.typeset.nouns import DEFAULT_NOUNS
from cdtutor.typeset.shown import Shown
from cdtutor.words.apa import apa
from cdtutor.words.conclusion import conclusion
from cdtutor.words.notes import TOO_MANY_GROUPS, notes
from cdtutor.words.overview import PAIRS_SHOWN, opening, permutation_summary, rank_table
from cdtutor.words.pair_table import pair_table
from cdtutor.words.report import hover_text, methods_sentence
from cdtutor.words.steps import Steps, all_steps
from cdtutor.words.terms import first_line

if TYPE_CHECKING:
    from bokeh.plotting import figure

    from cdtutor.followups.bayes import Bayes
    from cdtutor.followups.effect import Effect
    from cdtutor.followups.rank_intervals import RankIntervals
    from cdtutor.followups.stability import Stability


class PermutationTest(Shown, simulation.Permutation):
    """`p_value`, `cd` and whether they are `exact`; if not, the `error` and the `shuffles`."""

    def blocks(self) -> list[Block]:
        return [Paragraph(permutation_summary(self))]


class Comparison(Drawn):
    """The result of `compare`. It does not change once it is made."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    @property
    def _subject(self) -> Analysis:
        return self._analysis

    @property
    def n(self) -> int:
        """The number of independent datasets, after merging runs and copies."""
        return self._analysis.n

    @property
    def k(self) -> int:
        """The number of methods."""
        return self._analysis.k

    @property
    def alpha(self) -> float:
        return self._analysis.alpha

    @property
    def methods(self) -> list[str]:
        return list(self._analysis.methods)

    @property
    def table(self) -> Table | None:
        """The input as it was given; None for `from_average_ranks`."""
        return self._analysis.sample.table if self._analysis.sample else None

    @property
    def datasets(self) -> list[str] | None:
        """The name of each row of `ranks`."""
        return list(self._analysis.sample.datasets) if self._analysis.sample else None

    @property
    def ranks(self) -> Floats | None:
        """N × k, read-only; None for `from_average_ranks`."""
        return self._analysis.ranking.ranks if self._analysis.ranking else None

    @property
    def avg_ranks(self) -> dict[str, float]:
        """{method: average rank}, in input order."""
        return dict(zip(self._analysis.methods, self._analysis.averages.tolist(), strict=True))

    @property
    def friedman(self) -> Friedman:
        return self._analysis.friedman

    @property
    def q(self) -> float | None:
        """The factor in the CD, already divided by √2; None for the tests that have no CD."""
        return self._analysis.q

    @property
    def cd(self) -> float | None:
        """The critical difference in average ranks; None where no one threshold serves."""
        return self._analysis.cd

    @cached_property
    def pairs(self) -> Pairs:
        return all_pairs(self._analysis)

    def pair(self, a: str, b: str) -> Pair:
        """One pair, named in either order.

        Whichever you name first, the pair's `a` is the method whose column comes first.
        """
        return one_pair(self._analysis, a, b)

    @property
    def groups(self) -> list[list[str]]:
        """The largest sets of methods in which no pair differs, best first.

        Where no one threshold serves, groups can be very many. Past 60 this raises an InputError.
        """
        if self._analysis.groups is None:
            raise InputError(f"{TOO_MANY_GROUPS} Use .pairs or the diagram.")
        return [self._analysis.names(group) for group in self._analysis.groups]

    @property
    def notes(self) -> list[Note]:
        return list(notes(self._analysis))

    @cached_property
    def steps(self) -> Steps:
        return all_steps(self._analysis)

    @property
    def summary(self) -> str:
        """A line on how the table was read, then the conclusion."""
        return f"{first_line(self._analysis)}\n{conclusion(self._analysis)}"

    @property
    def apa(self) -> str:
        """The finding in APA style, with Kendall's W."""
        return apa(self._analysis)

    @property
    def methods_section(self) -> str:
        """What was done, in sentences for a paper. It does not depend on what was found."""
        return methods_sentence(self._analysis)

    def permutation_test(self, seed: int = 0, *, shuffles: int | None = None) -> PermutationTest:
        """Shuffle the ranks within each row: every way if that is quick, else at random.

        Giving `shuffles` asks for that many random ones, even for a small table.

        Otherwise, where not every way can be tried, there are up to 20,000. The p-value is then
        (hits + 1) / (shuffles + 1), and `error` is its standard error.
        """
        self._require_rows("permutation_test")
        if shuffles is not None:
            shuffles = whole_number("shuffles", shuffles, 1, simulation.MOST_STUDIES)
        assert self.ranks is not None
        test = simulation.permutation_test(self.ranks, self.alpha, shuffles, checked_seed(seed))
        return PermutationTest(**vars(test))

    def power(
        self, a: str, b: str, n: int | None = None, seed: int = 0, *, studies: int | None = None
    ) -> float:
        """How often a new study of n datasets like these would separate a and b.

        This is for planning: it assumes that the observed gaps are the true ones.

        Each of 20,000 studies is drawn with replacement from the rows, and put through the whole
        procedure. There are 2,000 if the table has more than 500 datasets, if the exact probability
        decides, or if there is no fixed CD. `studies` sets another number.
        """
        self._require_rows("power")
        index = find_pair(self._analysis, a, b)
        first, second = self._analysis.members(index)
        n = self.n if n is None else whole_number("n", n, 2)
        if studies is not None:
            studies = whole_number("studies", studies, 1, simulation.MOST_STUDIES)
        return power(self._analysis, first, second, n, studies, checked_seed(seed))

    def effect(self, a: str, b: str) -> "Effect":
        """How large a − b is: `estimate`, its interval from `low` to `high`, and `win_rate`.

        The estimate is the median of the means of every two differences, each with itself too. It
        keeps its sign whichever way is better. `win_rate` counts a tie as half. A table of ranks
        gives only that, and the other three are None.

        The interval holds the shifts that the signed-rank test would not reject: exactly up to 50
        datasets, and by the normal approximation beyond. It assumes that the differences are
        symmetric. Zeros are kept, and ties make it err on the wide side. With too few datasets
        (five, at α = 0.05) it is infinite.

        Under missing="worst", a failure is a larger loss than any other, and two failures tie.
        """
        from cdtutor.followups.effect import Effect

        return Effect(self._analysis, *in_order(self._analysis, a, b))

    def bayes(self, a: str, b: str, rope: float, seed: int = 0) -> "Bayes":
        """The probabilities that a is `better` than b, `equivalent` to it, or `worse`.

        `rope` is the smallest difference that matters, in the units of the scores.

        It needs scores and a direction, and takes up to 20,000 datasets. Each of 50,000 draws gives
        the differences Dirichlet weights, with a pseudo-observation of weight 0.5 at zero. A
        probability is the share of draws in which that region holds the most weight. Another seed
        moves it by about 0.002. Failures count as they do in `effect`.

        A mean that lies on an edge, rounding noise aside, counts half to each side. baycomp does
        not allow for that noise, so on rounded scores it can differ.
        """
        from cdtutor.followups.bayes import Bayes

        return Bayes(self._analysis, *in_order(self._analysis, a, b), rope, checked_seed(seed))

    def stability(self, a: str, b: str) -> "Stability":
        """The `datasets` and the `methods` without any one of which the pair's verdict flips.

        A dataset goes with all its runs. Under missing="drop", leaving out a method brings back the
        datasets that only it lacked.

        Long work is refused: beyond about 25 × 250, 1,000 × 120 or 10,000 × 9 (datasets × methods),
        or 20,000 datasets. Wilcoxon's exact test stops at about 25 × 180 or 50 × 90.
        """
        from cdtutor.followups.stability import Stability

        return Stability(self._analysis, *in_order(self._analysis, a, b))

    @property
    def rank_intervals(self) -> "RankIntervals":
        """{method: (first place, last place)} that the verdicts leave open.

        A method's places run from 1 plus the number that beat it, to k minus the number that it
        beats, so all pairs must have been tested. Place 1 is the best in either notation.
        """
        from cdtutor.followups.rank_intervals import RankIntervals

        return RankIntervals(self._analysis)

    def to_bokeh(
        self,
        title: str | None = None,
        *,
        highlight: Highlight = None,
        marks: str = "auto",
        notes: bool = True,
    ) -> "figure":
        """The diagram as a Bokeh figure: point at a method or a bar to read its verdicts.

        To save it as a page that needs no network, give bokeh.io.save resources=INLINE.
        """
        from cdtutor.draw.hover import to_bokeh

        look = self._look(highlight, marks, notes)
        diagram = lay_out(self._analysis, title, look=look)
        return to_bokeh(diagram, partial(hover_text, self._analysis))

    def save_table(self, path: str | PathLike[str], *, decimals: int | None = None) -> Path:
        """Write the table that a paper prints, as .tex (booktabs), .md, .html or .csv.

        It has mean ± sd over runs, the best of each row in bold, and average ranks and wins.

        A shared first place is a win for each. The limit is 100,000 cells. A .csv has a last column
        that names the best of each row.

        Scores that were given to four decimals or fewer are printed as given. Others get three or
        four digits, and stop at the second digit of the typical standard deviation. A row gets up
        to two more if its bold score would look the same as another. `decimals` fixes the number.

        The .tex file compiles alone, or a paper can input it. With graphicx loaded, a wide table
        shrinks to fit. One that would then be illegible, or has more than 45 rows, is split.
        """
        from cdtutor.export.results_table import save_table

        if decimals is not None:
            decimals = whole_number(named("decimals"), decimals, 0, 15)
        return save_table(self._analysis, path, decimals)

    def blocks(self) -> list[Block]:
        analysis = self._analysis
        return [*opening(analysis), rank_table(analysis), pair_table(analysis, PAIRS_SHOWN)]

    def _repr_html_(self) -> str:
        working = to_html(self.steps.blocks())
        return styled(
            to_html(opening(self._analysis))
            + to_svg(lay_out(self._analysis))
            + to_html([pair_table(self._analysis, PAIRS_SHOWN)])
            + f"<details><summary>Show the working</summary>{working}</details>"
        )

    def _require_rows(self, name: str) -> None:
        if self._analysis.sample is None:
            raise InputError(f"{name}() needs the rows, and average ranks do not give them.")


def checked_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, 2**64)


@reopens_saved
def compare(
    data: Any,
    names: Iterable[object] | None = None,
    *,
    lower_better: bool | None = None,
    alpha: float = 0.05,
    omnibus: str = "auto",
    test: str = "nemenyi",
    correction: str | None = None,
    control: str | None = None,
    missing: str = "refuse",
    copies: str = "auto",
    notation: str = "averages",
    nouns: Any = DEFAULT_NOUNS,
) -> Comparison:
    """Compare methods over datasets: ranks, the Friedman test, then each pair.

    data: rows (one a dataset), an array, {method: scores}, a pandas or polars frame, a path, or
        a Table. A saved .json file reopens with its own options, except for those given here.
    names: the methods' names, in column order.
    lower_better: which way is better. If not given, rankings are read as ranks, and other scores
        are ranked from the highest without being called better.
    omnibus: the form of Friedman's test that decides: "auto", "chi2", "f" or "exact".
    test: "nemenyi", "bonferroni-dunn", "z", "wilcoxon", "sign" or "conover".
    correction: for the last four: "holm" (the default), "bonferroni", "shaffer",
        "bergmann-hommel" or "none".
    control: test only this method's pairs.
    missing: "refuse", "drop" (leave the dataset out), "worst" (a failed run ranks last) or
        "average" (where only some runs failed, take the mean of the others).
    copies: "auto", "merge" (repeated rows are copies), "count" (every row is a dataset) or
        "named" (rows that share a name are one dataset, and all others count).
    notation: "averages" (rank 1 is best) or "sums" (rank sums; rank 1 is the smallest score).
    nouns: the words for a row and a column, as ("judge", "wine") or (("child", "children"), "toy").

    `data` may also be a list of dicts or named tuples, a structured array, {method: {dataset:
    score}} or a grouped frame. A float32 stands for its shortest decimal, so 0.1 stays 0.1.

    Rows such as (1, 1, 2) may be ratings, so they pass as ranks only if they are fewer than one in
    six. Datasets whose names point both ways, as "Wiki ↓" and "PIQA ↑" do, are always an error.

    An option that the test cannot use is an error. Shaffer's and Bergmann and Hommel's corrections
    are for all pairs, and take no control. With a saved file, choosing another test drops a saved
    correction or control that it cannot take. omnibus="exact" reaches about 270, 47, 15 and 7
    datasets for three to six methods without ties.

    Conover's t is the gap in rank sums T, divided by √(2(NΣr² − ΣT²) / ((N − 1)(k − 1))), where Σr²
    is over all cells. Wilcoxon's and the sign test name a pair's winner by their own measure, which
    can disagree with the average ranks.
    """
    if isinstance(data, Reopened):
        return Comparison(data.analysis)
    options = Options(
        lower_better, alpha, omnibus, test, correction, control, missing, copies, notation, nouns
    )
    return Comparison(analyse(as_table(data, names), options))


def from_average_ranks(
    avg_ranks: Any,
    n: int,
    *,
    alpha: float = 0.05,
    omnibus: str = "auto",
    test: str = "nemenyi",
    correction: str | None = None,
    control: str | None = None,
    notation: str = "averages",
    nouns: Any = DEFAULT_NOUNS,
) -> Comparison:
    """Steps 3 to 7 from {method: average rank} and N, for a source that prints no rows.

    A list will do in place of the dict. Averages show no ties, so the uncorrected χ² decides.
    """
    options = Options(
        None, alpha, omnibus, test, correction, control, notation=notation, nouns=nouns
    )
    return Comparison(analyse_averages(avg_ranks, n, options))


def analysis_of(data: Any, names: Iterable[object] | None = None, **options: Any) -> Analysis:
    """The analysis of whatever `compare` takes, or the one that a Comparison already holds."""
    if not isinstance(data, Comparison):
        data = compare(data, names, **options)
    elif extra := [*(["names"] if names is not None else []), *options]:
        raise InputError(
            f"A Comparison has its settings already. Give {listed(extra)} to compare() or "
            "from_average_ranks() instead."
        )
    analysis: Analysis = data._analysis
    return analysis
