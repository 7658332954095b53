"""The few familiar headings. One acts only if the cells bear it out; alone, it may only ask."""

import re
from functools import lru_cache

from cdtutor.data.direction import LOSSES
from cdtutor.data.run_names import RUN_WORDS


class Vocabulary:
    """Headings with one meaning, whatever their letter case and punctuation."""

    def __init__(self, pattern: str) -> None:
        self._pattern = re.compile(pattern)

    def __contains__(self, heading: str) -> bool:
        return self._pattern.fullmatch(words(heading)) is not None


@lru_cache(maxsize=2**12)
def words(heading: str) -> str:
    """Lower-case words one space apart, without a unit or remark in brackets."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading[:100]).lower()
    text = re.sub(r"^(?:params|metrics)\.|^key_", "", text)  # As MLflow and Weka write them.
    text = re.sub(r"(?<=.)[(\[].*?[)\]]", " ", text).replace("±", " std ")
    return " ".join(re.findall(r"[^\W_]+|#", text))


_NAME = r"s?(?: ?(?:name|id))?"
_MEASURES = rf"acc(?:uracy)?|(?:roc )?auc|precision|recall|psnr|ssim|{LOSSES}"

# The roles that a heading can declare.
DATASET_LIKE = Vocabulary(
    r"(?:data ?set|data|task|problem|instance|function|"
    rf"subject|participant|patient|block|judge|rater){_NAME}"
)
METHOD = Vocabulary(
    r"(?:method|algorithm|algo?|classifier|model|framework|learner|estimator|approach|solver|"
    r"optimi[sz]er|system|treatment|technique|scheme|regressor|detector|agent|team|"
    rf"m[eé]todo|m[eé]thode|model[lo]|modèle|algoritmo|algorithme|方法|模型|算法){_NAME}"
)
RUN = Vocabulary(rf"(?:cv )?(?:{RUN_WORDS}|iteration|random state)s?(?: (?:id|no|number))?")
ROW_NUMBER = Vocabulary(r"unnamed \d+|index|idx|level 0|#|no|row(?: nr)?")
IDENTIFIER = Vocabulary(r"(?:.* )?id")
ONLY_A_KEY = Vocabulary(r"data ?sets?|(?:.* )?id|folds?|seeds?|unnamed \d+|index|idx|level 0|#")
"""Of those, the ones that no treatment is called, as one may be called Run, Task or No."""
METRIC = Vocabulary(rf"(?:metric|measure){_NAME}")

USUAL_METHOD = Vocabulary(
    r"(?:.* )?(?:baseline|ours|proposed|naive|svm|k ?nn|random forest|xgboost)(?: .*)?|"
    r"(?:backbone|network|architecture|variant)s?|(?:method|model|algorithm)s? data ?sets?"
)
"""As the name of a row, or the heading above them, a sign that the table is the other way round."""

# Names of rows and columns that may be neither methods nor datasets.
AVERAGE = Vocabulary(r"mean|avg|average|median|overall|all")
EXTREME = Vocabulary(r"min(?:imum)?|max(?:imum)?|best|worst")
SPREAD = Vocabulary(r"(?:.* )?(?:std|st ?dev|stderr|sem|ci)(?: .*)?|.* sd|standard deviation")
TALLY = Vocabulary(
    r"(?:(?:mean|avg|average|total|sum of|#) )?(?:rank(?:s|ing)?|wins?|losses)(?: .{1,12})?|"
    r"w t l|(?:grand )?total|sum|p ?value"
)
MEASURE = Vocabulary(rf"(?:(?:mean|test|val|train) )*(?:{_MEASURES})(?: score)?")
ASIDE = Vocabulary(
    r"(?:mean|avg|average|median|total|#|n|num|number of) .+|sd|se|age|best|params|g?flops|"
    rf"(?:.* )?(?:size|gap|diff(?:erence)?|improvement|{_MEASURES})"
)


def declares_a_role(heading: str) -> bool:
    return any(heading in role for role in (DATASET_LIKE, METHOD, RUN))


def names_a_key(heading: str) -> bool:
    return any(heading in kind for kind in (DATASET_LIKE, RUN, IDENTIFIER))


def names_a_summary(name: str) -> bool:
    return any(name in kind for kind in (AVERAGE, EXTREME, SPREAD, TALLY))
