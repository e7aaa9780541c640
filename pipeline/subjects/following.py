"""Carry subjects from day to day: a post keeps its own, and new posts join the nearest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from pipeline.subjects import detect

if TYPE_CHECKING:
    from pipeline._util.arrays import Flags, Ints
    from pipeline.subjects.features import PostRows
    from pipeline.subjects.recipe import Recipe

MOVED_A_DAY = 0.03  # Of the posts, those that new subjects may take from old ones.
_NEVER_BY_NAME = 2


def carried_on(
    rows: PostRows,
    earlier: Ints,
    is_sampled: Flags,
    may_add: bool,
    ids: Iterator[int],
    recipe: Recipe,
) -> Ints:
    """Each post's subject. The sampled posts are clustered afresh, to find new subjects."""
    labels = detect.joined(rows, _still_shared(earlier, rows), _NEVER_BY_NAME)
    if may_add or not labels.any():
        fresh, sampled = np.zeros_like(labels), np.flatnonzero(is_sampled)
        fresh[sampled] = detect.cluster_afresh(rows.take(sampled), recipe)
        labels = _with_new_subjects(rows, labels, fresh, ids, recipe)
    proposed = np.where(labels > 0, labels, detect.nearest(rows, labels, recipe)[0])
    return np.where(labels > 0, labels, detect.confirmed(rows, proposed, recipe))


def _still_shared(labels: Ints, rows: PostRows) -> Ints:
    """It takes less to stay a subject than to become one."""
    numbers = np.unique(labels)
    posts = (np.bincount(rows.blog[labels == number]) for number in numbers)
    is_kept = [counts.sum() - counts.max() >= 2 for counts in posts]
    return np.where(np.isin(labels, numbers[is_kept]), labels, 0)


def _with_new_subjects(
    rows: PostRows, labels: Ints, fresh: Ints, ids: Iterator[int], recipe: Recipe
) -> Ints:
    old, candidates = detect.members_of(labels)[1], detect.members_of(fresh)[1]
    if not candidates.size:
        return labels
    alike = detect.alikeness(rows, np.hstack([candidates, old]), recipe.same_name)
    is_known = alike[: candidates.shape[1], candidates.shape[1] :].max(axis=1, initial=0) > 0
    room, labels = MOVED_A_DAY * np.count_nonzero(labels), labels.copy()
    gain = detect.nearest(rows, fresh, recipe)[1]
    for column in np.argsort(-candidates.sum(axis=0), kind="stable"):
        own = np.flatnonzero(candidates[:, column])
        own = own[np.argsort(-gain[own, column], kind="stable")]
        taken = own[np.cumsum(labels[own] > 0) * (labels[own] > 0) <= room]
        is_shared = len(set(rows.blog[taken].tolist())) >= min(
            detect.FEWEST_BLOGS, len(set(rows.blog[own].tolist()))
        )
        # Looking every day would in time find every chance cluster, so a later one needs more.
        is_clear = not old.size or (
            gain[own, column].mean() >= recipe.sure_fit and len(own) >= 2 * detect.FEWEST_POSTS
        )
        if is_clear and not is_known[column] and 2 * len(taken) >= len(own) and is_shared:
            room -= np.count_nonzero(labels[taken])
            labels[taken] = next(ids)
    return labels
