"""What the store keeps of earlier days."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from pipeline.store.records import Post
from pipeline.types import Digest


class StoredGroup(NamedTuple):
    id: int
    name: str
    members: tuple[int, ...]  # Blogs' ids.


@dataclass(frozen=True)
class Grouping:
    """A list's groups as they last stood on one day."""

    day: date
    next_id: int
    groups: tuple[StoredGroup, ...]
    # The last day on which the evidence agreed: with a blog's place, and with a group's name.
    doubted_blogs: Mapping[int, date] = field(default_factory=dict)
    doubted_names: Mapping[int, date] = field(default_factory=dict)


class StoredStory(NamedTuple):
    id: int
    first_seen: str  # The day of its first post, which may have left the window.
    posts: tuple[int, ...]


class Novelty(NamedTuple):
    """Which posts are new to a reader: those stored since the post with the id `after_post`.

    The posts of a blog's first fetch are new only if they are dated after `after_time`. With
    `by_date`, as on a first day or in a replay, any post so dated is new.
    """

    after_post: int
    after_time: int
    by_date: bool = False

    def is_new(self, post: Post) -> bool:
        is_recent = post.date > self.after_time and not post.has_unknown_age
        if post.id > self.after_post:
            return is_recent or not post.backlog
        return self.by_date and is_recent


@dataclass(frozen=True)
class Edition:
    """A list's report as it last stood on one day."""

    day: date
    novelty: Novelty  # What it took for new.
    reached: Novelty  # What is new after it.
    next_id: int
    stories: tuple[StoredStory, ...]
    digest: Digest | None = None


class Mark(NamedTuple):
    """How far the digests to one address have come."""

    novelty: Novelty  # What it has not been told.
    sent: date | None = None
    failed: bool = False
