"""Clustering is exact: against SciPy, and against a naive replay."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist

from pipeline import hcluster
from pipeline.cluster import linkage as engines
from pipeline.cluster.methods import GEOMETRIC, LINKAGES
from tests.support.folder import branches

METHODS = [(m, link) for m in GEOMETRIC for link in LINKAGES if link != "ward" or m == "euclidean"]
IN_SCIPY = [(m, link) for m, link in METHODS if link != "midpoint" or m == "euclidean"]
SCIPY_NAMES = {"pearson": "correlation", "midpoint": "median"}


def scipys(name):
    return SCIPY_NAMES.get(name, name)


@pytest.mark.parametrize(("metric", "linkage"), IN_SCIPY)
@pytest.mark.parametrize("shape", [(60, 30), (1050, 4), (1050, 12), (1010, 110)])
@pytest.mark.parametrize("offset", [0, pytest.param(1e7, marks=pytest.mark.slow)])
def test_scipys_branches_and_heights(metric, linkage, shape, offset):
    rows = np.random.default_rng(1).normal(size=shape) + offset * (metric != "cosine")
    expected = hierarchy.linkage(pdist(rows, scipys(metric)), scipys(linkage))
    merges = hcluster(rows, metric, linkage).merges
    assert hierarchy.is_valid_linkage(merges)
    assert branches(merges) == pytest.approx(branches(expected), abs=1e-6)


def replay(rows, merges, metric, linkage):
    """Each merge must join a closest pair, at its distance."""
    pairwise = cdist(rows, rows, scipys(metric))
    members, middles = {n: [n] for n in range(len(rows))}, dict(enumerate(rows))

    def distance(a, b):
        if linkage == "midpoint":
            return cdist([middles[a]], [middles[b]], scipys(metric))[0, 0]
        first, second = members[a], members[b]
        if linkage == "ward":
            gap = np.linalg.norm(rows[first].mean(axis=0) - rows[second].mean(axis=0))
            return gap * np.sqrt(2 * len(first) * len(second) / len(first + second))
        combine = {"average": np.mean, "single": np.min, "complete": np.max}[linkage]
        return combine(pairwise[np.ix_(first, second)])

    for node, (a, b, height, size) in enumerate(merges, len(rows)):
        closest = np.min([distance(*pair) for pair in combinations(members, 2)])
        assume(not np.isnan(closest))
        assert [distance(a, b), closest] == pytest.approx([height, height], abs=1e-7)
        members[node], middles[node] = (
            members.pop(a) + members.pop(b),
            (middles[a] + middles[b]) / 2,
        )
        assert size == len(members[node])


def full_of_ties(columns):
    return arrays(
        float, st.tuples(st.integers(2, 10), columns), elements=st.integers(0, 3), fill=st.nothing()
    )


@pytest.mark.parametrize(("metric", "linkage"), METHODS)
@given(rows=full_of_ties(st.sampled_from([3, 10])), copies=st.integers(0, 2))
def test_every_merge_is_a_closest_pair(metric, linkage, rows, copies):
    rows = np.vstack([rows, rows[:copies]])
    assume(rows.std(axis=1).all() or metric.endswith("euclidean"))
    replay(rows, hcluster(rows, metric, linkage).merges, metric, linkage)


@pytest.mark.parametrize(("metric", "linkage"), IN_SCIPY)
@given(rows=full_of_ties(st.sampled_from([2, 3, 10, 101])))
def test_the_algorithms_for_many_rows_too(metric, linkage, rows):
    assume(rows.std(axis=1).all() or metric.endswith("euclidean"))
    replay(rows, engines._of_many(rows, metric, linkage), metric, linkage)


def awkward(kind):
    rng = np.random.default_rng(2)
    noise = rng.normal(size=(1100, 3 if kind == "tight in few columns" else 20))
    if kind == "a chain":
        return rng.normal(size=20) + rng.uniform(0.001, 0.3, (1100, 1)) ** 2 * noise
    if kind.startswith("tight"):
        return 1e5 * noise[rng.integers(3, size=1100)] + noise
    return noise * {"huge": 1e90, "tiny": 1e-90}[kind]


@pytest.mark.slow
@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("kind", ["a chain", "tight", "tight in few columns", "huge", "tiny"])
@pytest.mark.parametrize("chained_rows", [0, 5000])
def test_single_precision_never_shows(kind, linkage, chained_rows, monkeypatch):
    monkeypatch.setattr(engines, "_CHAINED_ROWS", chained_rows)
    rows = awkward(kind)
    for metric in ["euclidean", "sqeuclidean"][: 1 + (linkage == "average")]:
        expected = hierarchy.linkage(pdist(rows, metric), scipys(linkage))
        merges = hcluster(rows, metric, linkage).merges
        assert branches(merges) == pytest.approx(branches(expected), rel=1e-6, abs=0)


@pytest.mark.parametrize("metric", ["cosine", "cityblock", "jaccard"])
@pytest.mark.parametrize("linkage", ["average", "single", "complete"])
def test_ties_fall_as_in_scipy(metric, linkage):
    rows = np.random.default_rng(3).integers(0, 3, (80, 9))
    distances = pdist(rows, metric)
    expected = hierarchy.linkage(distances, linkage)
    assert hcluster(rows, metric, linkage).merges == pytest.approx(expected)
    assert hcluster(distances, "precomputed", linkage).merges == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rows", "method", "reason"),
    [
        ([[1, 2, 3], [4, 4, 4]], {}, "row 1 is constant"),
        ([[1, 2, 3], [4, np.nan, 4]], {}, "row 1 holds NaN"),
        ([[1, 2, 3]], {}, "at least two rows"),
        ([[1, 2], [3, 5]], {"linkage": "ward"}, "needs the euclidean metric"),
        ([[1, 2], [3, 5]], {"metric": "cosinus"}, "unknown metric"),
        (np.broadcast_to(1.0, (20_001, 2)), {"linkage": "complete"}, "limit of 20,000"),
        (np.broadcast_to(1.0, (100_001, 2)), {"linkage": "single"}, "limit of 100,000"),
        ([[0, 1], [2, 0]], {"metric": "precomputed"}, "from 0 to 1 differs from the way back"),
        ([[0, 0], [2, 1]], {"metric": "cosine"}, "row 0 is all zeros"),
        (np.broadcast_to(1.0, (10_000, 10_000)), {}, "cells"),
    ],
)
def test_refusals_give_the_reason(rows, method, reason):
    with pytest.raises(ValueError, match=reason):
        hcluster(rows, **method)
