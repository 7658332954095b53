"""Prints results that must not depend on scipy, or on the size of numpy's integers."""

import numpy as np

import cdtutor as ct
from cdtutor.procedures.listed import PROCEDURES


def scores(n, k):
    return (np.random.default_rng(n).normal(size=(n, k)) + np.linspace(0, 1, k)).round(1)


for n, k in ((6, 3), (45, 2), (50, 5), (1000, 60)):
    for test, procedure in PROCEDURES.items():
        control = {"control": "A"} if test == "bonferroni-dunn" else {}
        result = ct.compare(scores(n, k), test=test, **control)
        print(procedure.key, result.summary, *(f"{pair.p_value:.5e}" for pair in result.pairs[:9]))
for table in (ct.example("twenty"), scores(15, 3), scores(8, 4)):
    print(f"{ct.compare(table, omnibus='exact').friedman.p_value:.7e}")
print(ct.compare([(1, 2, 3)] * 50_000 + [(2, 1, 3)] * 50_001, copies="count").summary)
print(ct.compare(scores(30, 6), test="z", correction="bergmann-hommel").summary)
print(ct.check(ct.example("twenty"), cd=1.072)["cd"].mistakes)
print(round(ct.false_positive_rate(n=20, k=4, copies=4), 1), ct.datasets_needed(gap=0.75, k=4))
