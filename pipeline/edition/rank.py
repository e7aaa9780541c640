"""Which stories come first."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta
from math import log, sqrt

from pipeline.types import Story

HALF_LIFE = timedelta(days=2)
OLD_SHARE = 0.15  # What a post counts for beside a new one, before it fades.
ORDINARY_POSTS = 30  # In a window.
BUSY_SHARE = 0.6  # What the part of a far busier feed counts for, since it writes of everything.
MOST_FOR_DEPTH = 0.5
PIECE_SHARE = 0.25  # What a story counts for beside a greater one about the same event.


def importance(story: Story, surprise: float, posts_of: Mapping[str, int], now: datetime) -> float:
    """Each blog counts once, by its latest post, and only a little more if it wrote many."""
    recency = defaultdict(list)
    for post in story.posts:
        age = max(now - post.date, timedelta()) + timedelta(1)
        if not post.copy:
            recency[post.blog].append(1 if post.new else OLD_SHARE * 0.5 ** (age / HALF_LIFE))
    total = 0.0
    for blog, parts in recency.items():
        weight = sqrt(ORDINARY_POSTS / max(posts_of[blog], ORDINARY_POSTS))
        depth = 1 + min(log(max(sum(parts), 1)) / 4, MOST_FOR_DEPTH)
        total += max(parts) * (BUSY_SHARE + (1 - BUSY_SHARE) * weight) * depth
    return round(total * surprise**2 * (PIECE_SHARE if story.part_of else 1), 4)
