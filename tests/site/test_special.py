"""The browser's stand-in for scipy.special, held to scipy."""

import ast
from itertools import product
from pathlib import Path

import mpmath
import numpy as np
import pytest
from scipy import special as theirs

import cdtutor
from cdtutor.site import special as ours

DF = [1, 2, 3, 7, 59, 499, 5000, 59_000]
HALVES = [0.5, 1, 1.5, 4, 28.5, 249.5, 29_470.5]
CHANCES = [1e-100, 1e-30, 1e-9, 1e-3, 0.05, 0.5, 0.9, 0.999999]
CHI2 = [(df, x) for df in DF for x in [0, 1e-9, np.inf, *theirs.chdtri(df, [1e-290, *CHANCES])]]
CHI2 += [(df, df * share) for df in DF for share in (1e-3, 0.3, 0.8, 1, 30)]
RATIOS = [0, 1e-12, 0.01, 0.5, 1, 1.1, 2, 4, 89.57, 1e4, 1e30, 1e100, np.inf]

CASES = {
    "ndtr": [(z,) for z in (-np.inf, *np.linspace(-37, 9, 185), np.inf)],
    "ndtri": [(p,) for p in (0, 1e-300, *CHANCES, 1)],
    "gammaln": [(x,) for x in (0, 0.5, 1, 2, 3, 171.5, 5e6)],
    "chdtr": CHI2,
    "chdtrc": CHI2,
    "chdtri": list(product(DF, [1e-300, *CHANCES])),
    "fdtrc": list(product(DF[:6], [*DF, 2_500_000], RATIOS)),
    "betainc": [
        *product(HALVES, HALVES, [0, 1e-20, 0.01, 0.3, 0.5, 0.9, 1]),
        *product([1, 6, 21, 300, 999, 3000], [1, 2, 11, 280, 2900], [0.5]),
    ],
    "betaincinv": list(product(HALVES, HALVES[:6], CHANCES[1:])),
}


def uses_of_scipy():
    """Each dotted name that the package takes from scipy, with its file."""
    for path in Path(cdtutor.__file__).parent.rglob("*.py"):
        nodes, aliases = list(ast.walk(ast.parse(path.read_text(encoding="utf-8")))), {}
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                aliases |= {name.asname or name.name: prefix + name.name for name in node.names}
        for alias, name in aliases.items():
            if name == "scipy.special":
                taken = (n for n in nodes if isinstance(n, ast.Attribute))
                yield from (
                    (f"{name}.{n.attr}", path.name) for n in taken if ast.unparse(n.value) == alias
                )
            elif name.split(".")[0] == "scipy":
                yield name, path.name


def test_the_stand_in_has_all_that_the_package_takes_from_scipy():
    used = dict(uses_of_scipy())
    assert "scipy.special.ndtr" in used
    lacking = {n: file for n, file in used.items() if n.removeprefix("scipy.special.") not in CASES}
    assert not lacking, "Add these to cdtutor/site/special.py, and to CASES."


@pytest.mark.parametrize("name", CASES)
def test_each_function_agrees_with_scipy_far_into_the_tails(name):
    arguments = np.array(CASES[name]).T
    expected = getattr(theirs, name)(*arguments)
    np.testing.assert_allclose(getattr(ours, name)(*arguments), expected, rtol=2e-8, atol=1e-280)


@pytest.mark.parametrize("name", CASES)
def test_numbers_give_numbers_and_arrays_give_arrays(name):
    function, arguments = getattr(ours, name), CASES[name][3]
    assert isinstance(function(*arguments), float)
    assert function(np.full((2, 3), arguments[0]), *arguments[1:]).shape == (2, 3)
    assert function([], *arguments[1:]).shape == (0,)
    assert np.isnan(function(*arguments[:-1], np.nan))


def test_a_quantile_at_the_least_alpha_has_that_tail():
    x = ours.betaincinv(28.5, 1.5, 1e-300)
    assert float(mpmath.betainc(28.5, 1.5, 0, x, regularized=True) * 1e300) == pytest.approx(1)


def test_a_sign_tests_tail_is_exact():
    assert ours.betainc(6, 1, 0.5) == 1 / 64
    assert ours.betainc(9, 2, 0.5) == 11 / 1024
