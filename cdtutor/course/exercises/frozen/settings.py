"""What an exercise's table is about. All the figures are made up."""

from typing import NamedTuple


class Setting(NamedTuple):
    """Scores are drawn in steps of 10^−decimals, from `least` steps up to about 60 more."""

    methods: str
    datasets: str
    measure: str
    least: int
    decimals: int = 0


HIGHER_IS_BETTER = (
    Setting("classifiers", "unrelated datasets", "accuracy (%)", 35),
    Setting("search engines", "document collections", "precision", 25, 2),
    Setting("varieties of wheat", "farms far apart", "yield (tonnes a hectare)", 38, 1),
    Setting("translation systems", "language pairs", "BLEU score", 9),
    Setting("file compressors", "unrelated archives", "compression ratio", 18, 1),
)
LOWER_IS_BETTER = (
    Setting("classifiers", "unrelated datasets", "error rate (%)", 7),
    Setting("sorting routines", "unrelated workloads", "running time (ms)", 30),
    Setting("forecasting methods", "unrelated time series", "mean absolute error", 12, 1),
    Setting("speech recognisers", "languages", "word error rate (%)", 60, 1),
    Setting("route planners", "cities", "extra distance (km)", 15),
)


def story(setting: Setting, k: int, lower_better: bool, has_copies: bool) -> str:
    """The setting in words. It leaves N for the learner to count."""
    count = {3: "Three", 4: "Four", 5: "Five", 6: "Six"}[k]
    pasted = " It was pasted together from two reports." if has_copies else ""
    return (
        f"{count} {setting.methods} were compared across {setting.datasets}. The table gives the "
        f"{setting.measure}; {'lower' if lower_better else 'higher'} is better.{pasted} "
        "Which of them differ at α = 0.05?"
    )
