"""The menus by which the tutor's options are chosen."""

from typing import TypedDict

from cdtutor.screens.desk.actions import OptionName
from cdtutor.screens.desk.moment import Moment

_TESTS = {
    "nemenyi": "Nemenyi",
    "bonferroni-dunn": "Bonferroni–Dunn",
    "z": "z on average ranks",
    "wilcoxon": "Wilcoxon signed-rank",
}
_CORRECTIONS = {"holm": "Holm", "shaffer": "Shaffer", "bonferroni": "Bonferroni", "none": "None"}
_FORMS = {"auto": "Automatic", "chi2": "Textbook χ²", "f": "Iman–Davenport F", "exact": "Exact"}
_MISSING = {"refuse": "Ask", "drop": "Leave the dataset out", "worst": "Rank last"}


class OptionMenu(TypedDict):
    """An item is its value, its label and whether it is out of reach. "" stands for None."""

    name: OptionName
    label: str
    value: str
    items: list[tuple[str, str, bool]]


def option_menus(moment: Moment) -> list[OptionMenu]:
    options, grid = moment.options, moment.grid
    tests, barred = dict(_TESTS), ["wilcoxon"] * (grid.reading == "ranks")
    tests |= {name: f"{tests[name]} (needs scores)" for name in barred}
    menus = [_menu("test", "Pairwise test", options.test, tests, barred)]
    if correction := options.applied_correction:
        menus.append(_menu("correction", "Correction", correction, _CORRECTIONS, []))
    if options.test != "nemenyi":
        controls = {"": "None: all pairs"} | {name: name for name in grid.methods}
        barred = [""] * (options.test == "bonferroni-dunn")
        menus.append(_menu("control", "Control", options.control or "", controls, barred))
    return [
        *menus,
        _menu("omnibus", "Friedman form", options.omnibus, _FORMS, []),
        _menu("missing", "Missing cells", options.missing, _MISSING, []),
    ]


def _menu(
    name: OptionName, label: str, value: str, labels: dict[str, str], barred: list[str]
) -> OptionMenu:
    items = [(key, text, key in barred) for key, text in labels.items()]
    return {"name": name, "label": label, "value": value, "items": items}
