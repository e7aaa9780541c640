"""Carry subjects from day to day: a post keeps its own, and new posts join the nearest."""

from collections.abc import Iterator

import numpy as np

from pipeline._util.arrays import Flags, Ints
from pipeline.subjects import detect
from pipeline.subjects.features import PostRows
from pipeline.subjects.recipe import Recipe

MOVED_A_DAY = 0.035  # Of the posts, those that new subjects may take from old ones.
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
    if not old.size:
        numbers = {number: next(ids) for number in np.unique(fresh[fresh > 0]).tolist()}
        return np.array([numbers.get(number, 0) for number in fresh.tolist()], dtype=np.intp)
    room, fit = MOVED_A_DAY * np.count_nonzero(labels), detect.nearest(rows, fresh, recipe)[1]
    for column in np.argsort(-candidates.sum(axis=0), kind="stable"):
        own, trial = candidates[:, column] > 0, int(labels.max()) + 1
        # Looking every day would in time find every chance cluster, so a later one needs more.
        is_clear = (
            fit[own, column].mean() >= recipe.sure_fit and own.sum() >= 2 * detect.FEWEST_POSTS
        )
        if is_clear and not is_known[column]:
            # It takes every post that is nearest to it, or it would seem to rise from then on.
            taken = own | (detect.nearest(rows, np.where(own, trial, labels), recipe)[0] == trial)
            if (moved := np.count_nonzero(labels[taken])) <= room:
                room, labels = room - moved, np.where(taken, next(ids), labels)
    return labels
