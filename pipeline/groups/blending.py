"""Mix each row with its nearest rows, which evens out chance."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from pipeline.cluster.distances import BLOCK_CELLS, to_unit_length

if TYPE_CHECKING:
    from pipeline._util.arrays import Floats, Ints

OWN_SHARE = 0.5  # Added back after blending, or a group's inner branches would be too short to see.
# A row whose neighbours are less near than this share of the usual takes less from them.
NEAR_ENOUGH = 0.75
_MOST_BOOST = 3
_SAMPLED_ROWS = 500


class Likeness:
    """Between unit rows. Across languages it comes out lower, so there it is raised to match."""

    def __init__(self, rows: Floats, languages: Ints | None = None, boost: float = 1) -> None:
        self._rows, self._languages, self._boost = rows, languages, 1.0
        if languages is not None and languages.any():
            sample = np.arange(0, len(rows), -(-len(rows) // _SAMPLED_ROWS))
            likeness, across = rows[sample] @ rows.T, languages[sample, None] != languages
            within = ~across & (sample[:, None] != np.arange(len(rows)))
            if within.any() and across.any():
                spreads = likeness[within].std() / max(likeness[across].std(), 1e-9)
                self._boost = boost * float(np.clip(spreads, 1, _MOST_BOOST))

    def blocks(self) -> list[slice]:
        step = max(5 * BLOCK_CELLS // len(self._rows), 1)
        return [slice(start, start + step) for start in range(0, len(self._rows), step)]

    def of(self, block: slice) -> Floats:
        likeness = self._rows[block] @ self._rows.T
        if self._boost != 1 and self._languages is not None:
            across = self._languages[block, None] != self._languages
            likeness[across] = np.minimum(likeness[across] * self._boost, 1)
        return likeness


def blended(
    own: Floats, neighbours: int, rounds: int, languages: Ints | None = None, boost: float = 1
) -> Floats:
    """`own` has centred rows of unit length."""
    rows = own
    for _ in range(rounds):
        nearest, shares = _nearest(Likeness(rows, languages, boost), len(rows), neighbours)
        mixed = rows.copy()
        step = max(BLOCK_CELLS // rows.shape[1], 1)
        for start in range(0, len(rows), step):
            block = slice(start, start + step)
            for others, share in zip(nearest[block].T, shares[block].T, strict=True):
                mixed[block] += share[:, None] * rows[others]
        rows = to_unit_length(mixed)
    rows /= OWN_SHARE  # In place, as the rows may be large.
    rows += own
    rows *= OWN_SHARE
    return rows


def _nearest(likeness: Likeness, count: int, neighbours: int) -> tuple[Ints, Floats]:
    size = min(neighbours, count - 1)
    nearest = np.empty((count, size), dtype=np.intp)
    nearness = np.empty((count, size))
    for block in likeness.blocks():
        correlations = likeness.of(block)
        np.fill_diagonal(correlations[:, block.start :], -np.inf)
        correlations.round(12, out=correlations)  # Rounding error must not break ties.
        nearest[block] = np.argpartition(correlations, -size, axis=1)[:, -size:]
        nearness[block] = np.take_along_axis(correlations, nearest[block], axis=1)
    # Taking the mean away leaves unrelated rows at −1/(n − 1), not at 0.
    nearness = np.maximum(nearness + 1 / (count - 1), 0)
    totals = nearness.sum(axis=1, keepdims=True)
    nearness /= np.maximum(totals, max(NEAR_ENOUGH * float(np.median(totals)), 1e-9))
    return nearest, nearness
