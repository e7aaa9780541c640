"""Choose the words that carry a subject, by how blogs use them and by what they mean."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import TYPE_CHECKING

import numpy as np

from pipeline._util.arrays import Floats, Ints, Vectors
from pipeline.cluster.centring import centred_by_language
from pipeline.cluster.distances import to_unit_length
from pipeline.cluster.smoothing import nearest_rows
from pipeline.text.matrix import HANDFUL

if TYPE_CHECKING:
    from pipeline.text.meaning import Embeddings

AGREEING_BLOGS = 3
OWN_USE = 0.3  # What a blog's use of a word counts for, beside that of its nearest blogs.
NEAREST_SHARE = 0.25  # Of a blog's subject, that which its nearest blogs give.
GOOD_FIT = 0.4  # The cosine of a word's vector with the subjects of the blogs that use it.
UNKNOWN_FIT = 0.45  # As a share of that, for a word that has no vector.
STRICTNESS = 3  # The power of each sign of filler.
GROUPS_SHARE = 0.6  # Of the words, those that are dealt out among the groups of blogs.
FEWEST_FOR_A_GROUP = 3
WORTH_A_TURN = 0.5  # Of the weight of the last word that would be chosen with no dealing.


def subject_weights(weights: Floats, embeddings: Embeddings) -> Floats:
    """From 0 to 1 for each word: how far blogs that are alike use it alike, unless it is filler.

    Filler has a short vector, or most blogs use it, or it does not mean what they write about.
    Each blog is compared within its language, where filler would pass for agreement.
    """
    languages = embeddings.languages
    centred = centred_by_language(weights.astype(np.float32, copy=False), languages)
    subjects = to_unit_length(centred_by_language(embeddings.static.astype(np.float32), languages))
    count = min(AGREEING_BLOGS, max((len(weights) - 1) // 2, 1))
    nearest = nearest_rows(to_unit_length(centred.astype(weights.dtype)), count)[0].T
    agreement = sum(np.einsum("ij,ij->j", centred, centred[others]) for others in nearest) / count
    nearby = subjects[nearest].sum(axis=0)
    spread = np.maximum(np.einsum("ij,ij->j", centred, centred), 1e-12)
    consistency = np.maximum(agreement / spread, 0) + OWN_USE
    del centred
    subjects += NEAREST_SHARE * (to_unit_length(nearby) - subjects)
    telling = (
        embeddings.substance * _fit(weights, subjects, embeddings) * _rarity(weights, languages)
    )
    weight: Floats = spread * consistency**1.5 * telling**STRICTNESS
    return (weight / (weight.max() or 1)).round(12)


def _fit(weights: Floats, subjects: Vectors, embeddings: Embeddings) -> Floats:
    squares = np.square(weights, dtype=np.float32)
    cosines = np.einsum("ij,ij->i", squares.T @ subjects, to_unit_length(embeddings.columns.copy()))
    fit = np.clip(cosines / np.maximum(squares.sum(axis=0), 1e-12) / GOOD_FIT, 0.05, 1)
    is_known = embeddings.columns.any(axis=1) & (
        embeddings.trust.astype(weights.dtype) @ weights > 0.5 * weights.sum(axis=0)
    )
    is_shared = np.count_nonzero(weights, axis=0) > 1
    return np.where(is_known, fit, np.where(is_shared, UNKNOWN_FIT, 0.05))


def _rarity(weights: Floats, languages: Ints) -> Floats:
    """The share of the blogs that do without the word, in the language that uses it the most."""
    speakers = (languages == n for n in np.unique(languages))
    users = [np.count_nonzero(weights[own], axis=0) / (own.sum() + HANDFUL) for own in speakers]
    return np.asarray(1 - np.max(users, axis=0))


def dealt_out(weights: Floats, weight: Floats, groups: Sequence[Ints], limit: int) -> Ints:
    """Each group of blogs in turn names its best words; the heaviest of all fill the rest."""
    ranked = np.argsort(-weight, kind="stable")[:limit]
    total = np.maximum(weights.sum(axis=0), 1e-12)
    picks = []
    for rows in sorted(groups, key=lambda rows: (-len(rows), rows[0])):
        merit = (weight * (weights[rows].sum(axis=0) / total) ** 2).round(12)
        worthy = np.count_nonzero(merit > WORTH_A_TURN * weight[ranked[-1]])
        most = max(worthy, min(FEWEST_FOR_A_GROUP, len(rows) - 1, np.count_nonzero(merit)))
        picks.append(np.argsort(-merit, kind="stable")[: min(most, limit)].tolist())
    dealt = dict.fromkeys(c for c in chain(*zip_longest(*picks)) if c is not None)
    first = list(dealt)[: max(int(GROUPS_SHARE * limit), min(len(picks), limit))]
    return np.sort(list(dict.fromkeys([*first, *ranked.tolist()]))[:limit])
