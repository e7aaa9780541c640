"""The rows of a tree: a block each for words, word vectors, encoder vectors and subject names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from pipeline._util.arrays import Floats, Ints, Numbers
from pipeline.cluster.centring import centred_by_language
from pipeline.cluster.distances import standardised, to_unit_length
from pipeline.cluster.tree import Merge
from pipeline.groups import weighting
from pipeline.groups.recipe import USUAL, Recipe
from pipeline.text.matrix import HANDFUL

if TYPE_CHECKING:
    from pipeline.text.meaning import Embeddings

MOST_NEIGHBOURS = 8


@dataclass(frozen=True)
class Rows:
    points: Floats  # What is clustered.
    plain: Floats | None = None  # If the points are smoothed: centred unit rows from before that.
    recipe: Recipe = USUAL
    fits: Floats | None = None  # How well each subject's name fits each row.
    groups: float = 6  # About how many there are.
    wide: Floats | None = None  # With all their columns, if `plain` stands in for them.

    def with_plain(self, plain: Floats) -> Rows:
        from pipeline.cluster.smoothing import smoothed

        wanted = self.recipe.neighbour_share * len(plain) / self.groups
        neighbours = min(max(wanted, self.recipe.pilot_neighbours), MOST_NEIGHBOURS)
        points = smoothed(plain, neighbours, self.recipe.rounds) if len(plain) > HANDFUL else plain
        return replace(self, points=points, plain=plain)

    def branches(self, merges: Sequence[Merge], earlier: Ints | None = None) -> list[int]:
        from pipeline.groups.cut import choose_groups

        points = standardised(self.points) if len(self.points) <= HANDFUL else self.points
        return choose_groups(
            merges, points, self.groups, self.recipe, self.plain, self.fits, earlier
        )


def weighted_rows(
    counts: Numbers,
    scheme: str,
    metric: str,
    embeddings: Embeddings | None = None,
    recipe: Recipe = USUAL,
) -> Rows:
    if scheme == "none":
        return Rows(np.asarray(counts, dtype=np.float64))
    weights = weighting.tfidf(counts)
    if len(weights) <= HANDFUL:  # The mean of so few is mostly each row itself.
        return Rows(weights, standardised(weights) if metric == "pearson" else None)
    rows = Rows(weights, recipe=recipe)
    if embeddings:
        blocks = np.hstack([*_blocks(weights, embeddings, recipe)], dtype=weights.dtype)
        rows = Rows(to_unit_length(blocks), None, recipe, embeddings.fits)
    elif metric == "pearson":
        rows = Rows(centred(weights, np.zeros(len(weights), np.intp)), recipe=recipe)
    if metric != "pearson":
        return rows
    from pipeline.groups.cut import number_of_groups

    plain = standardised(rows.points, in_place=True)
    if embeddings:
        half = np.float16 if plain.dtype == np.float32 else np.float32  # Enough for resampling.
        rows, plain = replace(rows, wide=plain.astype(half)), narrowed(plain)
    return replace(rows, groups=number_of_groups(plain, recipe)).with_plain(plain)


def narrowed(rows: Floats) -> Floats:
    """Centred rows with the same products, in one column more than there are rows, at most."""
    from scipy.linalg import cholesky

    if rows.shape[1] <= (width := len(rows) + 1):
        return rows
    products = rows @ rows.T
    products.flat[::width] += 1000 * np.finfo(rows.dtype).eps  # Copies would make it singular.
    root = cholesky(products.T, lower=True, overwrite_a=True, check_finite=False)
    sums = root.sum(axis=1, keepdims=True)  # A Householder reflection takes them to zero.
    return to_unit_length(np.hstack([root - sums / (width + width**0.5), -sums / width**0.5]))


def _blocks(weights: Floats, embeddings: Embeddings, recipe: Recipe) -> Iterator[Floats]:
    """`weights` is overwritten."""
    weights *= embeddings.substance
    yield np.multiply(centred(weights, embeddings.languages), recipe.words**0.5, out=weights)
    for block in embeddings.blocks:
        whitened = _whitened(centred(block.copy(), embeddings.languages), recipe.whitening)
        yield whitened * np.linalg.norm(block, axis=1, keepdims=True)
    if embeddings.fits is not None:  # Squared, so that the few names that fit best count most.
        best = embeddings.fits.clip(0) ** 2
        yield centred(best, np.zeros(len(best), np.intp)) * recipe.names**0.5


def centred(rows: Floats, languages: Ints) -> Floats:
    """Unit rows, each less its language's mean. One that is only that mean stays as it is.

    `rows` is overwritten.
    """
    result = centred_by_language(to_unit_length(rows), languages)
    is_kept = np.ptp(result, axis=1) < 100 * np.finfo(rows.dtype).eps
    result[is_kept] = rows[is_kept]
    return to_unit_length(result)


def _whitened(rows: Floats, power: float) -> Floats:
    """A few directions, such as tone, hold most of what sets vectors apart, and hide subjects."""
    left, values, right = np.linalg.svd(rows, full_matrices=False)
    kept = values > 1e-6
    evened: Floats = (left[:, kept] * values[kept] ** power) @ right[kept]
    evened[~rows.any(axis=1)] = 0
    return to_unit_length(evened)
