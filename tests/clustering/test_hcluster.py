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
from pipeline.clustering.average import average_linkage
from pipeline.clustering.methods import LINKAGES, METRICS
from tests.support.folder import branches

METHODS = [(m, link) for m in METRICS for link in LINKAGES if link != "ward" or m == "euclidean"]
IN_SCIPY = [(m, link) for m, link in METHODS if link != "midpoint" or m == "euclidean"]
SCIPY_NAMES = {"pearson": "correlation", "midpoint": "median"}


def scipys(name):
    return SCIPY_NAMES.get(name, name)


@pytest.mark.parametrize(("metric", "linkage"), IN_SCIPY)
@pytest.mark.parametrize("shape", [(60, 30), (1100, 4), (1100, 12)])
@pytest.mark.parametrize("offset", [0, 1e7])
def test_scipys_branches_and_heights(metric, linkage, shape, offset):
    rows = np.random.default_rng(1).normal(size=shape) + offset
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
    assume(metric != "pearson" or rows.std(axis=1).all())
    replay(rows, hcluster(rows, metric, linkage).merges, metric, linkage)


@given(full_of_ties(st.sampled_from([1, 2, 10])))
def test_the_algorithm_for_tall_tables_too(rows):
    replay(rows, average_linkage(rows), "sqeuclidean", "average")


@pytest.mark.parametrize(
    ("rows", "method", "reason"),
    [
        ([[1, 2, 3], [4, 4, 4]], {}, "row 1 is constant"),
        ([[1, 2, 3], [4, np.nan, 4]], {}, "row 1 holds NaN"),
        ([[1, 2, 3]], {}, "at least two rows"),
        ([[1, 2], [3, 5]], {"linkage": "ward"}, "needs the euclidean metric"),
        ([[1, 2], [3, 5]], {"metric": "cosine"}, "unknown metric"),
        (np.broadcast_to(1.0, (20_001, 2)), {"linkage": "single"}, "limit of 20,000"),
        (np.broadcast_to(1.0, (10_000, 10_000)), {}, "cells"),
    ],
)
def test_refusals_give_the_reason(rows, method, reason):
    with pytest.raises(ValueError, match=reason):
        hcluster(rows, **method)
