"""The what-if lab. To add a lesson, write one Experiment and list it here."""

from cdtutor.course.lessons.duplicated_rows import DuplicatedRows
from cdtutor.course.lessons.experiment import Experiment
from cdtutor.course.lessons.margins import Margins
from cdtutor.course.lessons.more_methods import MoreMethods
from cdtutor.course.lessons.not_transitive import NotTransitive
from cdtutor.course.lessons.shuffle import Shuffle
from cdtutor.course.lessons.twenty_vs_eighty import TwentyVsEighty

LESSONS: dict[str, type[Experiment]] = {
    "twenty-vs-eighty": TwentyVsEighty,
    "duplicated-rows": DuplicatedRows,
    "shuffle": Shuffle,
    "not-transitive": NotTransitive,
    "more-methods": MoreMethods,
    "margins": Margins,
}
