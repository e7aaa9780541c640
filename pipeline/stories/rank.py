"""Rank the stories, and follow them from day to day."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pipeline.stories.blocks import blocks
from pipeline.stories.detect import centre_likeness, centres

if TYPE_CHECKING:
    from pipeline._util.arrays import Flags, Ints
    from pipeline.store.past import StoredStory
    from pipeline.stories.features import Window
    from pipeline.stories.tuning import Tuning

HALF_LIFE_DAYS = 2.0
OLD_SHARE = 0.35  # What a blog's part in a story still counts for when it is long past.
BUSY_SHARE = 0.6  # What the part of the busiest feed counts for, since it writes of everything.
MOST_FOR_DEPTH = 0.5
PIECE_SHARE = 0.25  # What a story counts for beside a greater one about the same event.


def importance(window: Window, rows: Ints, is_new: Flags, unusual: float, now: float) -> float:
    """Each blog counts once, by its latest post, and only a little more if it wrote many."""
    age = np.where(is_new[rows], 0, np.maximum(now - window.day[rows], 0) + 1)
    recency = OLD_SHARE + (1 - OLD_SHARE) * 0.5 ** (age / HALF_LIFE_DAYS)
    parts = recency * (BUSY_SHARE + (1 - BUSY_SHARE) * np.sqrt(window.say[rows]))
    blog = np.unique(window.blog[rows], return_inverse=True)[1]
    best = np.zeros(blog.max() + 1)
    np.maximum.at(best, blog, parts)
    depth = 1 + np.minimum(np.log(np.bincount(blog)) / 4, MOST_FOR_DEPTH)
    return round(float(best @ depth) * unusual**2, 4)


def main_stories(window: Window, stories: list[Ints], tuning: Tuning) -> list[int]:
    """`stories` are in order of rank. For each, the place of the one that it is a piece of."""
    cluster = np.full(len(window.entries), len(stories))
    for place, rows in enumerate(stories):
        cluster[rows] = place
    points = centres(window, cluster, np.zeros_like(cluster))
    main = list(range(len(stories)))
    for places in blocks(points.terms[: len(stories)], points.day) if stories else ():
        places = np.sort(places)
        alike = centre_likeness(points, places, tuning)
        is_main = np.ones(len(places), dtype=bool)
        for place in range(1, len(places)):
            above = alike[place, :place] * is_main[:place]
            if above.max() >= tuning.related:
                is_main[place], main[places[place]] = False, int(places[above.argmax()])
    return main


def inherited(
    stories: list[list[int]], earlier: Sequence[Sequence[StoredStory]]
) -> dict[int, StoredStory]:
    """For the place of each story, given as post ids, the earlier story that it carries on.

    `earlier` is newest first. A story's id goes to the heir that has most of its posts.
    """
    place_of = {post: place for place, posts in enumerate(stories) for post in posts}
    heirs: dict[int, StoredStory] = {}
    taken: set[int] = set()
    for edition in earlier:
        claims = []
        for old in edition:
            shared = Counter(place_of[post] for post in old.posts if post in place_of)
            claims += [
                (-count, old.id, place, old)
                for place, count in shared.items()
                if count > 1 or len(stories[place]) <= 3
            ]
        for *_, place, old in sorted(claims):
            if place not in heirs and old.id not in taken:
                heirs[place] = old
                taken.add(old.id)
    return heirs
