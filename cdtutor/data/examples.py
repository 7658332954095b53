"""The tables that ship with cdtutor."""

from cdtutor.data.table import Table
from cdtutor.errors import one_of

TITLES = {
    "twenty": "Twenty datasets",
    "eighty": "Eighty datasets",
    "copied": "Twenty, copied four times",
    "demsar2006": "Demšar 2006",
}

_TWENTY = [(1, 2, 3, 4)] * 10 + [(2, 1, 3, 4)] * 5 + [(1, 3, 2, 4)] * 5

# Table 6 of J. Demšar, "Statistical Comparisons of Classifiers over Multiple Data Sets",
# Journal of Machine Learning Research 7 (2006), 1–30: the AUC of four variants of C4.5.
_DEMSAR_METHODS = ("C4.5", "C4.5+m", "C4.5+cf", "C4.5+m+cf")
_DEMSAR = {
    "adult (sample)": (0.763, 0.768, 0.771, 0.798),
    "breast cancer": (0.599, 0.591, 0.590, 0.569),
    "breast cancer wisconsin": (0.954, 0.971, 0.968, 0.967),
    "cmc": (0.628, 0.661, 0.654, 0.657),
    "ionosphere": (0.882, 0.888, 0.886, 0.898),
    "iris": (0.936, 0.931, 0.916, 0.931),
    "liver disorders": (0.661, 0.668, 0.609, 0.685),
    "lung cancer": (0.583, 0.583, 0.563, 0.625),
    "lymphography": (0.775, 0.838, 0.866, 0.875),
    "mushroom": (1.000, 1.000, 1.000, 1.000),
    "primary tumor": (0.940, 0.962, 0.965, 0.962),
    "rheum": (0.619, 0.666, 0.614, 0.669),
    "voting": (0.972, 0.981, 0.975, 0.975),
    "wine": (0.957, 0.978, 0.946, 0.970),
}


def example(name: str = "twenty") -> Table:
    """One of "twenty", "eighty", "copied" and "demsar2006"."""
    match one_of("The example", name, tuple(TITLES)):
        case "twenty":
            return Table(_TWENTY)
        case "eighty":
            return Table(_TWENTY * 4, copies="count")
        case "copied":
            return Table(_TWENTY * 4, datasets=[*range(1, 21)] * 4)
        case _:
            return Table(
                list(_DEMSAR.values()),
                _DEMSAR_METHODS,
                _DEMSAR,
                reading="higher",
                measure="AUC",
                setting="Four variants of C4.5 on 14 datasets: Table 6 of Demšar (2006), JMLR 7.",
            )
