"""The pairwise tests. Options, flags, menus, marking and the side-by-side view follow this list."""

from cdtutor.procedures import bonferroni_dunn, conover, nemenyi, sign, wilcoxon, z_test
from cdtutor.procedures.procedure import Procedure

_LISTED = (
    nemenyi.Nemenyi(),
    bonferroni_dunn.BonferroniDunn(),
    z_test.ZTest(),
    wilcoxon.Wilcoxon(),
    sign.SignTest(),
    conover.Conover(),
)
PROCEDURES: dict[str, Procedure] = {procedure.key: procedure for procedure in _LISTED}
DEFAULT = _LISTED[0]
