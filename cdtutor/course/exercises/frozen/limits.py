"""Critical values at α = 0.05 for three to six methods, and the margins kept around them."""

import math

# Two averages and a CD, each to two decimals, with q rounded too, err by less than this.
GAP_MARGIN = 0.03
CHI2_MARGIN = 0.15

CHI2_CRITICAL = {
    3: 5.991464547107983, 4: 7.814727903251178, 5: 9.487729036781158, 6: 11.070497693516355
}  # fmt: skip

CHI2_TOO_ORDINARY = {
    3: 2.0996442489973557, 4: 3.2831124635255002, 5: 4.437689199384802, 6: 5.573070002267764
}  # fmt: skip
"""Where p is 0.35. Nearer a half, the wrong tail would give much the same p."""

EXACT_UP_TO = {3: 15, 4: 8}
"""The largest N at which the exact probability must agree with χ²."""

_Q = {3: 2.3437005863784046, 4: 2.569031772546483, 5: 2.727774370870376, 6: 2.849705419610001}

# For N from k + 1, the least Σ(2T − N(k+1))² at which Iman and Davenport's F rejects.
_F_REJECTS_FROM = {
    3: (81, 106, 130, 155, 179, 203, 227, 251, 275, 299, 323, 347, 371, 395, 419, 443, 467, 491,
        515, 539, 563, 587, 611, 635, 659, 683, 707),
    4: (233, 286, 339, 391, 443, 496, 548, 600, 652, 704, 757, 809, 861, 913, 965, 1017, 1069,
        1122, 1174, 1226, 1278, 1330, 1382, 1434, 1486, 1539),
    5: (525, 621, 716, 811, 906, 1001, 1096, 1191, 1286, 1381, 1476, 1571, 1666, 1761, 1856, 1951,
        2046, 2140, 2235, 2330, 2425, 2520, 2615, 2710, 2805),
    6: (1019, 1174, 1330, 1485, 1640, 1795, 1950, 2106, 2261, 2416, 2571, 2726, 2881, 3036, 3191,
        3346, 3501, 3656, 3811, 3966, 4121, 4276, 4431, 4586),
}  # fmt: skip


def nemenyi_cd(n: int, k: int) -> float:
    return _Q[k] * math.sqrt(k * (k + 1) / (6 * n))


def f_rejects(spread: int, n: int, k: int) -> bool:
    return spread >= _F_REJECTS_FROM[k][n - k - 1]
