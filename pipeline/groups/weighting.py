"""Turn word counts into rows whose Pearson distance follows their subjects."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

from pipeline.clustering.distances import BLOCK_CELLS, squared_norms, standardised, to_unit_length
from pipeline.words.matrix import HANDFUL

if TYPE_CHECKING:
    from pipeline.model.table import Floats, Numbers

MIN_ZERO_SHARE = 0.25
NEIGHBOURS = 4
BLEND_ROUNDS = 2
OWN_SHARE = 0.5  # Added back after blending, or a group's inner branches would be too short to see.
# A row whose neighbours are less near than this share of the usual takes less from them.
NEAR_ENOUGH = 0.75


class Weighted(NamedTuple):
    rows: Floats  # What is clustered.
    unblended: Floats | None  # The rows before blending, if they were blended.


def weighted(values: Numbers, scheme: str, metric: str) -> Weighted:
    """The one recipe for the rows of a tree."""
    if scheme == "none":
        return Weighted(np.asarray(values, dtype=np.float64), None)
    weights = tfidf(values)
    return Weighted(blended(weights), weights) if metric == "pearson" else Weighted(weights, None)


def are_counts(values: Numbers) -> bool:
    """Whether the numbers could be counts at all."""
    return bool(values.min(initial=0) >= 0) and all(
        np.array_equal(row, np.rint(row)) for row in values
    )


def looks_like_word_counts(values: Numbers) -> bool:
    return int(np.count_nonzero(values)) <= (1 - MIN_ZERO_SHARE) * values.size and are_counts(
        values
    )


def tfidf(counts: Numbers) -> Floats:
    """Rows of unit length. A word weighs more if few blogs use it and those use it often."""
    lengths = np.maximum(counts.sum(axis=1, dtype=np.float64), 1)
    weights: Floats = counts * (np.median(lengths) / lengths)[:, None]
    np.log1p(weights, out=weights)
    users = np.maximum(np.count_nonzero(counts, axis=0), 1)
    weights *= np.sqrt(np.log((len(counts) + 1) / users) * weights.sum(axis=0) / users)
    return to_unit_length(weights)


def blended(weights: Floats) -> Floats:
    """Each row less the mean row, then mixed with its nearest rows, which evens out chance."""
    if len(weights) <= HANDFUL:  # The mean of so few is mostly each row itself.
        return weights
    rows = weights - weights.mean(axis=0)
    typical = squared_norms(rows - rows.mean(axis=1, keepdims=True)) < 1e-18
    rows[typical] = weights[typical]  # Nothing would be left of a row that is the mean.
    own = rows = standardised(rows)
    for _ in range(BLEND_ROUNDS):
        mixed = np.asarray(_shares_of_neighbours(rows) @ rows)
        mixed += rows
        rows = to_unit_length(mixed)
    own *= OWN_SHARE
    rows += own
    return rows


def _shares_of_neighbours(rows: Floats) -> sparse.csr_array[np.float64]:
    count = len(rows)
    size = min(NEIGHBOURS, count - 1)
    nearest = np.empty((count, size), dtype=np.intp)
    nearness = np.empty((count, size))
    step = max(5 * BLOCK_CELLS // count, 1)
    for start in range(0, count, step):
        block = slice(start, start + step)
        correlations = rows[block] @ rows.T
        np.fill_diagonal(correlations[:, start:], -np.inf)
        correlations.round(12, out=correlations)  # Rounding error must not break ties.
        nearest[block] = np.argpartition(correlations, -size, axis=1)[:, -size:]
        nearness[block] = np.take_along_axis(correlations, nearest[block], axis=1)
    # Taking the mean away leaves unrelated rows at −1/(n − 1), not at 0.
    nearness = np.maximum(nearness + 1 / (count - 1), 0)
    totals = nearness.sum(axis=1, keepdims=True)
    nearness /= np.maximum(totals, max(NEAR_ENOUGH * float(np.median(totals)), 1e-9))
    starts = np.arange(0, nearest.size + 1, size)
    return sparse.csr_array((nearness.ravel(), nearest.ravel(), starts), shape=(count, count))
