"""A Jupyter tutor for the Friedman test, the Nemenyi test and critical-difference diagrams.

import cdtutor as ct
ct.Tutor()                              # edit ranks and α; every step follows
ct.compare(ct.example("twenty"))        # the same analysis as a plain object
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cdtutor.api.checking import check
    from cdtutor.api.comparison import Comparison, compare, from_average_ranks
    from cdtutor.api.figures import (
        CDDiagramResult,
        plot_boxplot_comparison,
        plot_critical_difference,
        plot_ranking_table,
    )
    from cdtutor.api.functions import (
        compute_ranks,
        critical_difference,
        datasets_needed,
        false_positive_rate,
        friedman_test,
        nemenyi_post_hoc,
    )
    from cdtutor.api.several_measures import compare_measures
    from cdtutor.course.exercises import exercise
    from cdtutor.data.examples import example
    from cdtutor.data.table import Table
    from cdtutor.errors import InputError
    from cdtutor.reading.read import read_table
    from cdtutor.widgets.lesson import Lesson
    from cdtutor.widgets.practice import Practice
    from cdtutor.widgets.progress import progress
    from cdtutor.widgets.tutor import Tutor

__all__ = [
    "CDDiagramResult",
    "Comparison",
    "InputError",
    "Lesson",
    "Practice",
    "Table",
    "Tutor",
    "check",
    "compare",
    "compare_measures",
    "compute_ranks",
    "critical_difference",
    "datasets_needed",
    "example",
    "exercise",
    "false_positive_rate",
    "friedman_test",
    "from_average_ranks",
    "nemenyi_post_hoc",
    "plot_boxplot_comparison",
    "plot_critical_difference",
    "plot_ranking_table",
    "progress",
    "read_table",
]

# Each name's module is imported on first use, so that `compare` never waits for the widgets.
_HOMES = {
    "CDDiagramResult": "api.figures",
    "Comparison": "api.comparison",
    "InputError": "errors",
    "Lesson": "widgets.lesson",
    "Practice": "widgets.practice",
    "Table": "data.table",
    "Tutor": "widgets.tutor",
    "check": "api.checking",
    "compare": "api.comparison",
    "compare_measures": "api.several_measures",
    "compute_ranks": "api.functions",
    "critical_difference": "api.functions",
    "datasets_needed": "api.functions",
    "example": "data.examples",
    "exercise": "course.exercises",
    "false_positive_rate": "api.functions",
    "friedman_test": "api.functions",
    "from_average_ranks": "api.comparison",
    "nemenyi_post_hoc": "api.functions",
    "plot_boxplot_comparison": "api.figures",
    "plot_critical_difference": "api.figures",
    "plot_ranking_table": "api.figures",
    "progress": "widgets.progress",
    "read_table": "reading.read",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cdtutor' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"cdtutor.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
