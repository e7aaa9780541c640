"""Choose the posts that show what a blog usually writes about."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

import numpy as np

from pipeline.days import DAY

if TYPE_CHECKING:
    from pipeline.model.table import Flags, Floats
    from pipeline.words.corpus import BlogWords, Corpus

DAYS = 90  # Up to the blog's newest post.
MOST_POSTS = 400
FEWEST_POSTS = 100  # A blog with fewer in those days has its newest so many.
POSTS_IN_ALL = 120_000  # A long list has fewer from each blog, down to the fewest.

# A blog has changed its subject if its latest posts, over a week or more, are as unlike the ones
# before as another blog's would be.
TURNING_POINTS = np.array([7, 10, 14, 20, 28, 40, 56, 80, 112, 160, 224, 320])  # Posts ago.
TURNING_DAYS = 6
UNLIKE = 0.3


def usual_posts(corpus: Corpus, sampled: Container[int]) -> list[Flags]:
    """For each blog, whose posts are newest first: the sampled ones since it last changed."""
    users = np.zeros(len(corpus.words))
    for blog in corpus.blogs:
        users[blog.word] += 1  # Once for each word, however often it is there.
    rarity = np.log((len(corpus.blogs) + 1) / np.maximum(users, 1)) * corpus.is_word
    usual = []
    for blog in corpus.blogs:
        chosen = np.array([post.id in sampled for post in blog.posts], dtype=bool)
        usual.append(chosen & (chosen.cumsum() <= _posts_since_change(blog, chosen, rarity)))
    return usual


def _posts_since_change(blog: BlogWords, chosen: Flags, rarity: Floats) -> int:
    count = int(chosen.sum())
    dates = np.array([post.date for post in blog.posts])[chosen]
    points = TURNING_POINTS[count - TURNING_POINTS[0] >= TURNING_POINTS]
    points = points[dates[:1] - dates[points - 1] >= TURNING_DAYS * DAY] if len(points) else points
    if not len(points):
        return count
    kept = chosen[blog.post]
    post, (_, word) = (
        (chosen.cumsum() - 1)[blog.post[kept]],
        np.unique(blog.word[kept], return_inverse=True),
    )
    weight = np.log1p(blog.count[kept]) * rarity[blog.word[kept]]
    weight /= np.maximum(np.sqrt(np.bincount(post, weight**2))[post], 1e-9)
    stretch, words = np.searchsorted(points, post, side="right"), word.max(initial=0) + 1
    sums = (
        np.bincount(stretch * words + word, weight, (len(points) + 1) * words)
        .reshape(-1, words)
        .cumsum(axis=0)
    )
    squares = np.bincount(stretch, weight**2, len(points) + 1).cumsum()
    recent, older, before = sums[:-1], sums[-1] - sums[:-1], count - points
    # Each is the mean likeness of two posts.
    within_recent = ((recent**2).sum(axis=1) - squares[:-1]) / (points * (points - 1))
    within_older = ((older**2).sum(axis=1) - squares[-1] + squares[:-1]) / (before * (before - 1))
    across = (recent * older).sum(axis=1) / (points * before)
    ratio = across / np.maximum(np.minimum(within_recent, within_older), 1e-9)
    ratio[np.minimum(within_recent, within_older) < 0.005] = 1  # Posts that share nothing anyway.
    return int(points[ratio.argmin()]) if ratio.min() < UNLIKE else count
