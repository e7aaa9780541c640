"""How closely each two blogs belong together, on one scale for any list."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from pipeline.cluster.distances import to_unit_length

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pipeline._util.arrays import Floats, Ints
    from pipeline.groups.blending import Likeness

    Square = NDArray[np.float32]

NEAREST = 2
UNRELATED = 0.1  # The quantile of all likenesses that counts as none.
LONELY = 0.5  # A blog's nearest are taken to be at least this share as near as the usual blog's.
_SAMPLED_PAIRS = 1_000_000


def square(likeness: Likeness, order: Ints) -> Square:
    """In the order of the leaves, so that each branch is a block."""
    square = np.empty((len(order), len(order)), dtype=np.float32)
    place = np.argsort(order)
    for block in likeness.blocks():
        square[place[block]] = likeness.of(block)[:, order].round(6)
    return square


def evenly_centred(likeness: Square, power: float) -> Square:
    """In place: as if each subject, and not each blog, had an equal say in the mean.

    Less a mean that is mostly one large subject, all other blogs look alike for not being on it.
    """
    kinship = kinship_of(likeness)
    np.fill_diagonal(kinship, 1)
    crowd = np.power(kinship.clip(0, 1, out=kinship), power, out=kinship).sum(axis=1)
    say = (1 / crowd / (1 / crowd).sum()).astype(np.float32)
    to_mean = likeness @ say
    to_mean -= to_mean @ say / 2
    likeness -= to_mean
    likeness -= to_mean[:, None]
    lengths = np.sqrt(np.maximum(likeness.diagonal(), 1e-6))
    likeness /= lengths
    likeness /= lengths[:, None]
    np.fill_diagonal(likeness, 1)
    return likeness


def kinship_of(likeness: Square) -> Square:
    """1 for two blogs that are as alike as each is with its nearest, and 0 for unrelated ones."""
    count = len(likeness)
    step = max(count * count // _SAMPLED_PAIRS, 1)
    sample = likeness[::step][np.arange(0, count, step)[:, None] != np.arange(count)]
    unrelated = min(float(np.quantile(sample, UNRELATED)), 0)
    reach = _nearness(likeness) - unrelated
    scale = (1 / np.sqrt(np.maximum(reach, max(LONELY * np.median(reach), 0.02)))).astype(
        np.float32
    )
    kinship = likeness - np.float32(unrelated)
    kinship *= scale
    kinship *= scale[:, None]
    return kinship


def sameness(subjects: Floats, usual: float) -> Square:
    """How much more than `usual` two blogs are alike, with no mean taken away.

    Less the list's mean, the parts of one subject look as far apart as whole subjects do elsewhere.
    Here a likeness is a share of that with the nearest blogs, so that thin feeds are no less alike.
    """
    trust = np.linalg.norm(subjects, axis=1).astype(np.float32)
    rows = to_unit_length(subjects.astype(np.float32))
    likeness: Square = rows @ rows.T
    np.fill_diagonal(likeness, 1)
    scale = trust / np.sqrt(np.maximum(_nearness(likeness), 0.05))
    likeness *= scale
    likeness *= scale[:, None]
    likeness -= np.outer(usual * trust, trust)
    return likeness


def _nearness(likeness: Square) -> Square:
    """For each blog, its mean likeness with its nearest."""
    sums = [np.partition(row, -NEAREST - 1)[-NEAREST - 1 :].sum() - 1 for row in likeness]
    return np.array(np.divide(sums, NEAREST), dtype=np.float32)
