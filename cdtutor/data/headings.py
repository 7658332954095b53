"""The few familiar headings. One acts only if the cells bear it out; alone, it may only ask."""

import re
from functools import lru_cache

from cdtutor.data.direction import LOSSES
from cdtutor.data.run_names import RUN_WORDS


class Vocabulary:
    """Headings with one meaning, whatever their letter case and punctuation."""

    def __init__(self, *patterns: str) -> None:
        self._pattern = re.compile("|".join(patterns))

    def __contains__(self, heading: str) -> bool:
        return self._pattern.fullmatch(_words(heading)) is not None


@lru_cache(maxsize=2**12)
def _words(heading: str) -> str:
    """Lower-case words one space apart, without a unit or remark in brackets."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading[:100]).lower()
    text = re.sub(r"^(?:params|metrics)\.|^key_", "", text)  # As MLflow and Weka write them.
    text = re.sub(r"(?<=.)[(\[].*?[)\]]", " ", text).replace("±", " std ")
    return " ".join(re.findall(r"[^\W_]+|#", text))


_NAME = r"s?(?: ?(?:name|id))?"
_DATASET = (
    r"(?:data(?: ?set)?|task|problem|instance|function|"
    rf"subject|participant|patient|block|judge|rater){_NAME}"
)
_METHOD = (
    r"(?:method|algorithm|algo?|classifier|model|framework|learner|estimator|approach|solver|"
    r"optimi[sz]er|system|treatment|technique|scheme|regressor|detector|agent|team|"
    rf"m[eé]todo|m[eé]thode|model[lo]|modèle|algoritmo|algorithme|方法|模型|算法){_NAME}"
)
_RUN = rf"(?:cv )?(?:{RUN_WORDS}|iteration|random state)s?(?: (?:id|no|number))?"
_ID = r"(?:.* )?id|unnamed \d+|index|idx|level 0|#"
_AVERAGE = r"mean|avg|average|median|overall|all"
_SPREAD = r"(?:.* )?(?:std|st ?dev|stderr|sem|ci)(?: .*)?|.* sd|standard deviation"
_TALLY = (
    rf"(?:(?:{_AVERAGE}|total|sum of|#) )?(?:rank(?:s|ing)?|wins?)(?: .{{1,12}})?|w t l|p ?value"
)
_EXTREME = r"min(?:imum)?|max(?:imum)?|best|worst"
_SUMMARY = rf"{_AVERAGE}|{_SPREAD}|{_TALLY}|{_EXTREME}|(?:grand )?total|sum"
_MEASURE = rf"acc(?:uracy)?|(?:roc )?auc|precision|recall|psnr|ssim|{LOSSES}"

DATASET_LIKE, METHOD, RUN, ID = map(Vocabulary, (_DATASET, _METHOD, _RUN, _ID))
KEY = Vocabulary(_DATASET, _METHOD, _RUN, _ID)
ONLY_A_KEY = Vocabulary(_ID, "data ?sets?|folds?|seeds?")
"""No treatment is called by these, as one may be called Run or Task."""
METRIC = Vocabulary(rf"(?:metric|measure){_NAME}")
USUAL_METHOD = Vocabulary(
    r"(?:.* )?(?:baseline|ours|proposed|naive|svm|k ?nn|random forest|xgboost)(?: .*)?",
    r"backbone|network|architecture|variant|(?:method|model|algorithm)s? data ?sets?",
)
"""As the name of a row, or the heading above them, a sign that the table is the other way round."""

AVERAGE, SPREAD, TALLY, SUMMARY = map(Vocabulary, (_AVERAGE, _SPREAD, _TALLY, _SUMMARY))
EXTREME = Vocabulary(_EXTREME)
MEASURE = Vocabulary(rf"(?:(?:mean|test|val|train) )*(?:{_MEASURE}|score)(?: score)?")
ASIDE = Vocabulary(
    rf"(?:{_AVERAGE}|total|#|n|num|number of) .+|sd|se|age|sex|gender|params|g?flops",
    rf"(?:.* )?(?:size|gap|diff(?:erence)?|improvement|{_MEASURE})",
)
"""Names of rows and columns that may be neither methods nor datasets."""
