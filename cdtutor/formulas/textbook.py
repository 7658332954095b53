"""The formulas of the Friedman test and of a gap's standard error, as the books write them."""

from cdtutor.formulas.expression import Named, Symbol, divided, root, total

N, k = Symbol("N"), Symbol("k")
ALPHA = Symbol("α", r"\alpha")
R, T = Symbol("R_j"), Symbol("T_j")
CHI2, CHI2_TIES = Symbol("χ²", r"\chi^2"), Symbol("χ²_c", r"\chi^2_c")
TIES = Symbol("Σ(t³ − t)", r"\sum (t^3 - t)")
F, W, q, p = Symbol("F"), Symbol("W"), Symbol("q"), Symbol("p")
CD = Symbol("CD", r"\mathrm{CD}")
RANGE = Symbol("q′", "q'")
"""The Studentized range, which some tables print whole."""
GAP = Symbol("gap")
"""Between two average ranks."""

AVERAGE = T / N
ROW_SUM = k * (k + 1) / 2

# χ² in the three ways that books teach, and in a fourth that floats work out exactly.
FACTOR = Named("factor", 12 * N / (k * (k + 1)))
SQUARES = Named("sum of squares", total(Named("squares", R**2)))
CENTRE = Named("centring term", k * (k + 1) ** 2 / 4)
CHI2_FROM_AVERAGES = FACTOR * (SQUARES - CENTRE)

DISTANCES = Named("distances", R - Named("middle rank", (k + 1) / 2))
CHI2_FROM_DISTANCES = FACTOR * Named("sum of squares", total(Named("squares", DISTANCES**2)))

TOTALS_FACTOR = Named("factor", 12 / (N * k * (k + 1)))
TOTALS_SQUARES = Named("sum of squares", total(Named("squares", T**2)))
TOTALS_CENTRE = Named("centring term", 3 * N * (k + 1))
CHI2_FROM_TOTALS = TOTALS_FACTOR * TOTALS_SQUARES - TOTALS_CENTRE

SPREAD = Named("spread of the totals", total((T - N * (k + 1) / 2) ** 2))
CHI2_FROM_SPREAD = 12 * SPREAD / (N * k * (k + 1))

TIE_FACTOR = Named("tie factor", 1 - TIES / (N * (k**3 - k)))
CORRECTED_FOR_TIES = divided(CHI2, TIE_FACTOR)

LARGEST_CHI2 = Named("largest χ²", N * (k - 1))
IMAN_DAVENPORT = (N - 1) * CHI2 / (LARGEST_CHI2 - CHI2)
KENDALL = CHI2_TIES / LARGEST_CHI2

# The standard error of a gap when no method differs: between averages, and between totals.
GAP_VARIANCE = Named("variance", k * (k + 1) / (6 * N))
GAP_ERROR = Named("root", root(GAP_VARIANCE))
TOTALS_GAP_ERROR = Named("root", root(Named("variance", N * k * (k + 1) / 6)))
Q_FROM_RANGE = RANGE / root(2)
