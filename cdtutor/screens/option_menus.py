"""The menus by which the tutor's options are chosen."""

from typing import TypedDict

from cdtutor.procedures.corrections import CORRECTIONS
from cdtutor.procedures.listed import PROCEDURES
from cdtutor.screens.desk.actions import OptionName
from cdtutor.screens.desk.moment import Moment
from cdtutor.typeset.nouns import capitalised

_FORMS = {"auto": "Automatic", "chi2": "Textbook χ²", "f": "Iman–Davenport F", "exact": "Exact"}
_NOTATIONS = {"averages": "Average ranks", "sums": "Rank sums, rank 1 to the smallest"}


class OptionMenu(TypedDict):
    """An item is its value, its label and whether it is out of reach. "" stands for None."""

    name: OptionName
    label: str
    value: str
    items: list[tuple[str, str, bool]]


def option_menus(moment: Moment) -> list[OptionMenu]:
    options, grid = moment.options, moment.grid
    barred = [
        key for key, p in PROCEDURES.items() if p.needs == "scores" and grid.reading == "ranks"
    ]
    tests = {key: p.label + " (needs scores)" * (key in barred) for key, p in PROCEDURES.items()}
    menus = [_menu("test", "Pairwise test", options.test, tests, barred)]
    if correction := options.correction_in_force:
        labels = {key: capitalised(CORRECTIONS[key].label) for key in options.procedure.corrections}
        menus.append(_menu("correction", "Correction", correction, labels, []))
    if options.procedure.control != "never":
        controls = {"": "None: all pairs"} | {name: name for name in grid.methods}
        barred = [""] * (options.procedure.control == "required")
        menus.append(_menu("control", "Control", options.control or "", controls, barred))
    missing = {
        "refuse": "Ask",
        "drop": f"Leave the {options.nouns.dataset} out",
        "worst": "Rank last",
        "average": "Average the runs that finished",
    }
    return [
        *menus,
        _menu("omnibus", "Friedman form", options.omnibus, _FORMS, []),
        _menu("missing", "Missing cells", options.missing, missing, []),
    ]


def notation_menu(moment: Moment) -> OptionMenu:
    return _menu("notation", "Work in", moment.options.notation, _NOTATIONS, [])


def _menu(
    name: OptionName, label: str, value: str, labels: dict[str, str], barred: list[str]
) -> OptionMenu:
    items = [(key, text, key in barred) for key, text in labels.items()]
    return {"name": name, "label": label, "value": value, "items": items}
