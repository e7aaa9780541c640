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
    groups: tuple[StoredGroup, ...]
    # For a blog that stays against the evidence, the last day on which that agreed.
    doubted: Mapping[int, date] = field(default_factory=dict)
    pinned: frozenset[int] = frozenset()  # The blogs that the user had placed.

    @property
    def group_of(self) -> dict[int, int]:
        return {blog: group.id for group in self.groups for blog in group.members}


class Near(NamedTuple):
    blog: int
    distance: float
    words: tuple[str, ...]  # Those that the two share most.


class StoredStory(NamedTuple):
    id: int
    posts: tuple[int, ...]  # The lead first.
    copies: tuple[int, ...]  # Posts that repeat one of those.
    phrases: tuple[str, ...]
    surprise: float  # From 0, if its blogs always write of it, to 1.
    part_of: int | None  # A greater story about the same event.


class StoredSubject(NamedTuple):
    id: int
    name: str
    phrases: tuple[str, ...]
    description: str | None  # If it is the user's own.
    similar: dict[int, float]  # The cosine of its centre with each subject's.


class Filing(NamedTuple):
    """Where a post stands among the subjects."""

    subject: int  # 0 for none.
    fit: float  # Its mean similarity with that subject's posts.
    related: tuple[int, ...]  # Earlier posts that are close to it.
    words: str  # Its most telling ones, but for those of its title.


class Cursor(NamedTuple):
    """Which posts are new to a reader: those stored since the post with the id `after_post`.

    A post of a blog's backlog is new only if it is dated after `after_time`. With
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
    """What was last published for a list on one day."""

    day: date
    ends: int  # The end of that day, in the time zone of its first run.
    since: Cursor  # What it took for new.
    reached: Cursor  # What is new after it.
    resume: Cursor  # Where the next day's starts: where its readers were left.
    digest: Digest | None


class Mark(NamedTuple):
    """How far the digests to one address have come."""

    cursor: Cursor  # What it has not been told.
    sent: date | None = None
    failed: bool = False
    # If only some of its recipients took that day's: hashes of those, and what the rest lack.
    accepted: tuple[str, ...] = ()
    owed: Cursor | None = None
