"""Choose the posts that show what a blog usually writes about."""

from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Flags, Floats, Ints
from pipeline._util.time import DAY
from pipeline.cluster.distances import squared_norms, to_unit_length
from pipeline.text.corpus import BlogWords, Corpus

DAYS = 90  # Up to the blog's newest post.
MOST_POSTS = 400
FEWEST_POSTS = 100  # A blog with fewer in those days has its newest so many.
POSTS_IN_ALL = 120_000  # A long list has fewer from each blog, down to the fewest.

# A blog has changed its subject if its latest posts, over a week or more, resemble quite other
# blogs than its earlier posts do.
TURNING_POINTS = np.array([7, 9, 11, 14, 18, 23, 30, 40, 56, 80, 112, 160, 224, 320])  # Posts ago.
TURNING_DAYS = 6
TESTED_A_DAY = 2
UNLIKE = 0.8  # The similarity across the point, as a share of that on either side.
SIGNIFICANT = 2  # Standard errors.
COMPARED_BLOGS = 100


def usual_posts(corpus: Corpus, sampled: Container[int]) -> list[Flags]:
    """For each blog, whose posts are newest first: the sampled ones since it last changed."""
    step = -(-len(corpus.blogs) // COMPARED_BLOGS)
    column, profiles = _profiles(corpus, corpus.blogs[::step])
    usual = []
    for place, blog in enumerate(corpus.blogs):
        chosen = np.array([post.id in sampled for post in blog.posts], dtype=bool)
        dates = np.array([post.date for post in blog.posts], dtype=np.int64)
        tested = _few_a_day(chosen, dates)
        days = dates[tested]
        points = TURNING_POINTS[len(days) - TURNING_POINTS[0] >= TURNING_POINTS]
        points = (
            points[days[:1] - days[points - 1] >= TURNING_DAYS * DAY] if len(points) else points
        )
        if len(points) and profiles.shape[1] > 2:
            leanings = _leanings(blog, tested, column, profiles)
            others = leanings if place % step else np.delete(leanings, place // step, axis=1)
            if (since := _posts_since_change(others, points)) < len(days):
                chosen &= dates >= days[since - 1]
        usual.append(chosen)
    return usual


def _few_a_day(chosen: Flags, dates: Ints) -> Flags:
    """So that two loud days do not pass for a week."""
    places = np.flatnonzero(chosen)
    days = dates[places] // DAY
    thinned = chosen.copy()
    thinned[places[TESTED_A_DAY:][days[TESTED_A_DAY:] == days[:-TESTED_A_DAY]]] = False
    return thinned


def _profiles(corpus: Corpus, blogs: list[BlogWords]) -> tuple[Ints, NDArray[np.float32]]:
    """Each word's row, or −1, and for the words that tell blogs apart how much each uses them."""
    users = np.zeros(len(corpus.words))
    for blog in blogs:
        users[blog.word] += 1  # Once for each word, however often it is there.
    is_shared = (users > 1) & corpus.is_word
    row = np.where(is_shared, is_shared.cumsum() - 1, -1)
    profiles = np.zeros((len(blogs), int(is_shared.sum()) + 1), dtype=np.float32)
    for profile, blog in zip(profiles, blogs, strict=True):
        profile[:-1] = np.log1p(np.bincount(row[blog.word] + 1, minlength=len(profile))[1:])
    rarity = np.append(np.log((len(blogs) + 1) / users[is_shared]), 0).astype(np.float32)
    to_unit_length(np.multiply(profiles, rarity, out=profiles))
    return row, np.ascontiguousarray(((profiles - profiles.mean(axis=0)) * rarity).T)


def _leanings(blog: BlogWords, chosen: Flags, row: Ints, profiles: NDArray[np.float32]) -> Floats:
    """For each chosen post, how much it resembles each of the compared blogs."""
    kept = chosen[blog.post] & (row[blog.word] >= 0)
    used, column = np.unique(row[blog.word[kept]], return_inverse=True)
    posts = np.zeros((int(chosen.sum()), len(used)), dtype=np.float32)
    posts[(chosen.cumsum() - 1)[blog.post[kept]], column] = 1
    return np.asarray(posts @ profiles[used], dtype=np.float64)


def _posts_since_change(leanings: Floats, points: Ints) -> int:
    count = len(leanings)
    leanings = to_unit_length(leanings - leanings.mean(axis=1, keepdims=True))
    sums, squares = leanings.cumsum(axis=0), squared_norms(leanings).cumsum()
    recent, older, before = sums[points - 1], sums[-1] - sums[points - 1], count - points
    # Each is the mean similarity of two posts.
    within = np.minimum(
        (squared_norms(recent) - squares[points - 1]) / (points * (points - 1)),
        (squared_norms(older) - squares[-1] + squares[points - 1]) / (before * (before - 1)),
    )
    across = np.einsum("ij,ij->i", recent, older) / (points * before)
    chance = np.sqrt(2 / leanings.shape[1]) / np.minimum(points, before)
    is_changed = (across < UNLIKE * within) & (within > SIGNIFICANT * chance)
    clarity = np.where(
        is_changed,
        squared_norms(recent / points[:, None] - older / before[:, None]) * points * before,
        0,
    )
    return int(points[clarity.argmax()]) if is_changed.any() else count
