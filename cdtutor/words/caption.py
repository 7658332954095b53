"""The words that go with a diagram: brief notes under it, or a paper's caption in their place."""

from collections.abc import Sequence
from typing import Literal

from cdtutor.errors import listed
from cdtutor.procedures.analysis import Analysis
from cdtutor.typeset.nouns import capitalised
from cdtutor.typeset.numbers import number
from cdtutor.words.conclusion import omnibus_figures
from cdtutor.words.terms import deciding_test

Form = Literal["bars", "broken bars", "dots", "matrix"]


def figure_notes(analysis: Analysis, form: Form) -> list[str]:
    """The test and α, and whatever a reader who knows the usual diagram would get wrong."""
    test = f"{capitalised(deciding_test(analysis))}, {analysis.alpha_equals}."
    return [test, *([] if form == "bars" else [_key(analysis, form)]), *_caveats(analysis)]


def caption(analysis: Analysis, form: Form) -> str:
    """All that the notes say, and how to read the diagram, in whole sentences."""
    (dataset, method), sample = analysis.nouns, analysis.sample
    measure = f" by {sample.table.measure}" if sample and sample.table.measure else ""
    sentences = [
        f"{capitalised(analysis.notation.quantity)}s of {method.counted(analysis.k)}{measure} "
        f"over {dataset.counted(analysis.n)} ({analysis.rank_one})."
    ]
    if not analysis.pairwise_alone:
        sentences.append(f"Friedman test: {omnibus_figures(analysis)}.")
    test = f"the {deciding_test(analysis)} does not separate"
    test += " from the control" * (analysis.control is not None)
    if analysis.groups == []:
        sentences.append(
            f"The {deciding_test(analysis)} separates every tested pair at {analysis.alpha_equals}."
        )
    else:
        mark = {"dots": "A column of dots joins", "matrix": "A dot marks two"}
        joins = mark.get(form, "A bar joins")
        sentences.append(f"{joins} {method.many} that {test} at {analysis.alpha_equals}.")
    if form == "broken bars":
        sentences.append(_key(analysis, form))
    elif form == "matrix":
        sentences.append(f"Rows and columns are the {method.many}, numbered alike.")
    if analysis.cd is not None:
        cd = number(analysis.cd * analysis.scale)
        sentences.append(f"The critical difference (CD) is {cd}.")
    return " ".join([*sentences, *_caveats(analysis)])


def several_note(measures: int) -> list[str]:
    return [f"Each of the {measures} measures is tested at the full α."] * (measures > 1)


def bold_note(highlight: Sequence[str]) -> list[str]:
    return [f"In bold: {listed(highlight, 20)}."] * bool(highlight)


def _key(analysis: Analysis, form: Form) -> str:
    method = analysis.nouns.method
    if form == "matrix":
        return (
            f"There are too many groups to draw. Rows and columns are the {method.many}, "
            "numbered alike; a dot marks a pair that the test does not separate."
        )
    if form == "dots":
        return "Each column of dots is a group that the test does not separate."
    return f"A broken bar hops over {method.many} outside its group."


def _caveats(analysis: Analysis) -> list[str]:
    if analysis.stopped:
        return ["The Friedman test did not reject, so no pair is separated."]
    if analysis.friedman_alone and analysis.cd is not None:
        return [f"With two {analysis.nouns.method.many} the Friedman test decides, not the CD."]
    if analysis.control is not None:
        return [f"Only pairs with the control, {analysis.methods[analysis.control]}, were tested."]
    return []
