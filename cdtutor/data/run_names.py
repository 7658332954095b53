"""Names that number a fold, a seed or another run, as iris_fold3 does."""

import re
from collections.abc import Sequence

from cdtutor.data.headings import RUN_WORDS

_WORDS = (*RUN_WORDS, "cv")
# The word stands apart or begins a hump, as in irisFold3. KEEL writes iris-10-3tst.
_RUN = re.compile(
    rf"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:{'|'.join(_WORDS)})[ _#=:-]{{0,3}}\d++(?![a-z])"
    r"|-\d+-\d+tst"
)
_JOINTS = " _/\\.,:;|-"
_EXTENSION = re.compile(r"\.[a-z]{3,4}$")


def numbered_runs(names: Sequence[str]) -> list[str]:
    """The names that number a run."""
    text = " ".join(names).lower()  # One look at them all clears most tables.
    if not any(word in text for word in (*_WORDS, "tst")):
        return []
    return list(filter(_RUN.search, names))


def stems_of_runs(names: Sequence[str]) -> tuple[str, ...] | None:
    """Each name without its run, if that joins some of the names but not all of them."""
    stems = {name: _stem(name) for name in set(numbered_runs(names))}
    if not stems:
        return None
    owners = tuple(stems.get(name) or name for name in names)
    return owners if 1 < len(set(owners)) < len(set(names)) else None


def _stem(name: str) -> str:
    """What is left without the runs; nothing, for "repeat 1, fold 2"."""
    marked = re.sub(r"[(\[][\0 ,;]+[)\]]", "\0", _RUN.sub("\0", _EXTENSION.sub("", name)))
    return " ".join(filter(None, (part.strip(_JOINTS) for part in marked.split("\0"))))
