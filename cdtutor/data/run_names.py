"""Names that number a fold, a seed or another run, as iris_fold3 does."""

import re
from collections.abc import Sequence

from cdtutor.errors import Choice, InputError, argument, shown
from cdtutor.typeset.nouns import Noun

RUN_WORDS = "fold|split|seed|run|rep|repeat|repetition|replicate|trial|resample"

# The word stands apart or begins a hump, as in irisFold3. KEEL writes iris-10-3tst.
_RUN = re.compile(
    rf"(?:(?<![A-Za-z])|(?P<hump>(?<=[a-z])(?=[A-Z])))(?i:{RUN_WORDS}|cv)[ _#=:-]{{0,3}}\d++"
    r"(?![a-z])|-\d+-\d+tst"
)
_JOINTS = " _/\\.,:;|-"
_EXTENSION = re.compile(r"\.[a-z]{3,4}$")


def numbered_runs(names: Sequence[str]) -> list[str]:
    """The names that number a run."""
    text = " ".join(names).lower()  # One look at them all clears most tables.
    if not any(word in text for word in (*RUN_WORDS.split("|"), "cv", "tst")):
        return []
    return list(filter(_RUN.search, names))


def stems_of_runs(names: Sequence[str]) -> tuple[str, ...] | None:
    """Each name without its run, if that would join some of the names but not all of them."""
    stems = {name: _stem(name) for name in set(numbered_runs(names))}
    # Within a word it takes two such families to suggest runs: AlphaFold2 and 3 are one.
    is_one_family = len(set(stems.values())) < 2
    if is_one_family and all(run["hump"] == "" for name in stems for run in _RUN.finditer(name)):
        return None
    owners = tuple(stems.get(name) or name for name in names)
    return owners if 1 < len(set(owners)) < len(set(names)) else None


def ask_about_runs(names: Sequence[str], stems: Sequence[str], dataset: Noun) -> InputError:
    """Only the names suggest that these rows are runs, and a name may only ask."""
    name, stem = next(pair for pair in zip(names, stems, strict=True) if pair[0] != pair[1])
    question = (
        f"Is {shown(name)} a run on the {dataset} {shown(stem)}, or one of the {dataset.many}? "
        f"Runs are averaged, and N = {len(set(stems)):,}. As independent {dataset.many}, "
        f"N = {len(names):,}."
    )
    return InputError(
        f"{question} Say {argument('copies', 'merge')} for runs, or "
        f"{argument('copies', 'count')} for {dataset.many}.",
        question,
        [
            Choice("They are runs", {"copies": "merge"}),
            Choice(f"They are {dataset.many}", {"copies": "count"}),
        ],
    )


def _stem(name: str) -> str:
    """What is left without the runs; nothing, for "repeat 1, fold 2"."""
    marked = re.sub(r"[(\[][\0 ,;]+[)\]]", "\0", _RUN.sub("\0", _EXTENSION.sub("", name)))
    return " ".join(filter(None, (part.strip(_JOINTS) for part in marked.split("\0"))))
