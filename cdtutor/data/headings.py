"""What people call the rows and columns of a results table."""

import re
import unicodedata
from functools import cached_property, lru_cache

from cdtutor.data.names import clean_name


class Vocabulary:
    """Headings with one meaning, whatever their letter case and punctuation."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def __contains__(self, heading: str) -> bool:
        return self._compiled.fullmatch(words(heading)) is not None


def any_of(*vocabularies: Vocabulary) -> Vocabulary:
    return Vocabulary("|".join(vocabulary.pattern for vocabulary in vocabularies))


def tidy(name: object) -> str:
    """A name in the one form in which names are compared."""
    return unicodedata.normalize("NFC", clean_name(name))


@lru_cache(maxsize=2**15)
def words(heading: str) -> str:
    """Lower-case words one space apart, without a unit or remark in brackets."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading[:100]).lower()
    text = re.sub(r"^(?:params|metrics|tags|config|summary)[./](?=\w)", "", text)  # As in MLflow.
    text = re.sub(r"^(?:key|user_attrs)_(?=\w{3})", "", text)  # As in Weka and Optuna.
    text = re.sub(r"(?<=.)[(\[].*?[)\]]", " ", text).replace("±", " sd ")
    return " ".join(re.findall(r"[^\W_]+|[#%]", text))


_NAME = r"s?(?: ?(?:name|id|label))?"
RUN_WORDS = (
    "fold", "split", "seed", "run", "rep", "repeat", "repetition", "replicate", "trial", "resample",
)  # fmt: skip
_RUN = rf"(?:cv |outer |random )?(?:{'|'.join(RUN_WORDS)})"
_SPREAD = (
    r"std ?(?:dev|err(?:or)?)?|st ?dev|sd|sem|ci(?: ?95)?|standard (?:deviation|error)|variance"
)
_AVERAGE = r"mean|avg|ave|average|median|geomean|geometric mean"
COSTS = (
    r"(?:log ?)?loss|err(?:or)?|n?r?mse|r?msle|w?rmsse|rmspe|mae|medae|[sw]?mape|mdape|mase|nll|"
    r"crps|brier|perplexity|wer|cer|eer|fpr|fnr|ece|fid|fvd|lpips|niqe|hd95|igd|wspl|makespan|"
    r"mpce|(?:run|cpu|wall) ?time|time|duration|latency|memory|rank"
)
"""Measures of which less is better, and which are seldom the name of a method."""
_MEASURE = (
    r"(?:balanced |top ?\d )?acc(?:uracy)?|(?:roc |pr )?auc|auroc|auprc|f ?1|f measure|precision|"
    r"recall|sensitivity|specificity|kappa|mcc|r2|bleu|ndcg|err(?:or)? rate|score|"
    rf"{COSTS}"
)
_WEAK = r"min(?:imum)?|max(?:imum)?|best|worst|count|m[eé]dia"
_STAGE = r"test(?:ing)?|train(?:ing)?|val(?:id(?:ation)?)?|fit|inference"
_DIFFERENCE = r"(?:.* )?(?:delta|δ)(?: (?:\w{1,3}|%|vs .*))?|.* diff(?:erence)?"
_COUNTED = (
    r"samples?|instances?|examples?|observations?|rows|features?|feats?|attributes?|attrs?|"
    r"variables?|dim(?:ension)?s?(?:ality)?|class(?:es)?|labels|nodes|edges|graphs|outliers?|"
    r"anomalies|param(?:eter)?s|g?flops|epochs?"
)

DATASET = Vocabulary(rf"data ?set{_NAME}")
DATASET_LIKE = Vocabulary(
    r"(?:data ?set|data|db|database|task|problem|benchmark|instance|(?:test )?function|corpus|"
    rf"subject|participant|patient|block|judge|rater|panell?ist|assessor|taster|"
    rf"environment|env|game|series|datensatz|数据集){_NAME}"
)
METHOD = Vocabulary(
    r"(?:method|algorithm|algo?|classifier|clf|regressor|model|framework|learner|estimator|"
    rf"approach|approache|solver|optimi[sz]er|system|technique|treatment|detector|agent|team|"
    rf"scheme|m[eé]todo|m[eé]thode|model[lo]|modèle|algoritmo|algorithme|方法|模型|算法){_NAME}"
)
METHOD_LIKE = Vocabulary(
    r"(?:backbone|network|arch(?:itecture)?|llm|encoder|variant|baseline|policy|strategy|"
    rf"heuristic|pipeline|config(?:uration)?){_NAME}|"
    rf"(?:{METHOD.pattern}) (?:{DATASET_LIKE.pattern})|"
    rf"(?:diagbox|backslashbox) (?:{METHOD.pattern}) .*"
)
"""Corners under which the rows are more often methods than datasets."""
RUN = Vocabulary(
    rf"(?:{_RUN}|iter(?:ation)?|random state)s?(?: ?(?:id|idx|index|no|nr|num|number|#))?"
)
ONE_RUN = Vocabulary(rf"{_RUN} ?#? ?\d+")
INDEX = Vocabulary(r"|unnamed \d+|index|idx|level 0|#|no|nr|row|id|s[lr]? no")
IDENTIFIER = Vocabulary(r"(?:.* )?(?:id|idx)|row (?:nr|no|num|number|index)")
MEASURE_COLUMN = Vocabulary(rf"(?:metric|measure){_NAME}")
SPREAD = Vocabulary(rf"(?:.* )?(?:{_SPREAD})(?: \d+)?|(?:{_SPREAD}) .*")
MEASURE = Vocabulary(
    rf"(?:(?:{_AVERAGE}|{_STAGE}) )*(?:{_MEASURE})"
    rf"(?: (?:{_AVERAGE}|{_STAGE}|score|seconds|s|ms|%))*"
)
NAMESAKE_MEASURE = Vocabulary(
    r"psnr|(?:ms )?ssim|nmi|ari|dice|m?iou|m?ap|mrr|chrf|rouge.*|meteor|[sp]lcc|sro?cc|sens|spec|"
    r"obj|gap|top ?\d|(?:hr|hits?|ndcg|recall|precision|m?ap|mrr) \d+|s e|iqr"
)
"""Measures that are also the names of methods, so they count only where methods share them."""
FACET = Vocabulary(rf"{_STAGE}|[prfn](?: \d+)?|micro|macro|clean|robust|seen|unseen|se|var|dev")
"""The same, but only beside others of their kind: train beside test, P beside R."""
STATISTIC = Vocabulary(rf"{_AVERAGE}|{_SPREAD}")
SUMMARY = Vocabulary(
    rf"(?:(?:overall|grand|macro|weighted) )?(?:{_AVERAGE}|total|overall|sum|{_SPREAD})s?"
    rf"(?: (?:{_MEASURE}|ranks|ranking|wins|value|result|performance|%|(?:of|over|across) .*|"
    rf"all.*|{_SPREAD}))*|(?:friedman |final |av |sum of )?rank(?:s|ing)?"
    rf"(?: (?:sum|total|{_AVERAGE})s?)?|"
    r"iqm|(?:# |no |no of |num |number of |n |total |times )?"
    r"(?:wins?|ties|losses|best|1 ?st|top 1)(?: count| rate)?|"
    r"w [td] l|w l(?: t)?|wins? (?:ties?|draws?) (?:loss(?:es)?|lose)|wins? loss(?:es)?|"
    rf"(?:{_AVERAGE}) \w+ rank(?:s|ing)?|(?:\w+ )?p ?val(?:ue)?s?|holm p|(?:25|50|75) %|"
    rf"mittelwert|durchschnitt|summe|gesamt|moyenne|promedio|平均|{_WEAK}"
)
WEAK_SUMMARY = Vocabulary(_WEAK)
"""Summaries that could as well be a name."""
ATTRIBUTE = Vocabulary(
    rf"#.*[a-z].*|(?:(?:n|no|nr|num|number|nb)(?: of)? ?)?(?:{_COUNTED})(?: (?:count|%|m))?|"
    r"(?:n|no of|num|number of) (?:train|test|obs|cols|columns).*|(?:.* )?(?:size|length)|"
    r"(?:.* )?(?:perc|percentage|ratio)|imbalance.*|year|train|test|horizon|learning rate|"
    r"noise(?: level)?|diff(?:erence)?|gap|gain|improv(?:ement)?(?: %)?|"
    rf"speed ?up.*|{_DIFFERENCE}"
)
WEAK_ATTRIBUTE = Vocabulary(
    rf"(?:info(?:rmation)? )?gain(?: ratio)?|likelihood ratio|gap|{_DIFFERENCE}"
)
"""Attributes that are also the names of methods."""
ASIDE = Vocabulary(r"ir|p|sig|lsd|se|sem|sd|cv(?: %)?|density|sparsity")
"""Methods too, unless their numbers are of another size than the scores."""
BOUND = Vocabulary(
    r"bk[sv]|best known.*|opt(?:imum|imal)?(?: (?:value|solution))?|[lu]b|(?:lower|upper) bound"
)
"""What the methods strive for, if none of them ever beats it."""
METHOD_ATTRIBUTE = Vocabulary(
    r"(?:# ?|(?:n|no|num|number)(?: of)? )?(?:trainable )?"
    r"(?:param(?:eter)?s|[gm]?flops|[gm]?macs|multi? adds|epochs|model size|"
    r"throughput|fps)(?: [mk])?|"
    r"miou|map|mrr|elo|tokens|shots|bits|res(?:olution)?|wilcoxon|t test|"
    r"(?:rel(?:ative)? )?improv(?:ement)?(?: %)?"
)
"""What a paper's table adds beneath its datasets."""
KNOWN_METHOD = Vocabulary(
    r"(?:.* )?(?:baseline|ours|proposed|svm|svc|\d?k? ?nn|random forest|rf|xgb(?:oost)?|"
    r"light ?gbm|cat ?boost|ada ?boost|mlp|cnn|lstm|gcn|res ?net ?\d*|bert|naive bayes|"
    r"logistic regression|decision tree|c4 5|arima|ets|naive|lasso|ridge)(?: .*)?|"
    r"(?:method|algorithm|model|clf|classifier) ?\w{1,2}"
)
KNOWN_DATASET = Vocabulary(
    r"(?:iris|wine|glass|sonar|ionosphere|adult|mnist|cifar ?\d*|image ?net|svhn|imdb|cora|"
    r"cite ?seer|pub ?med|reddit)(?: .*)?|data ?set ?\w{1,3}"
)
