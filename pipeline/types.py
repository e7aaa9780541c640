"""One morning's results. The page, the digest and the JSON files are views of a `Report`."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Annotated, Literal
from uuid import UUID, uuid5

from msgspec import Meta

from pipeline._util.table import Table
from pipeline._util.text import one_line, shorten
from pipeline._util.time import long_date
from pipeline.cluster.tree import Merge, Tree


@dataclass(frozen=True)
class ListedPost:
    title: str
    link: str
    blog: str
    date: dt.datetime
    new: bool = False  # The last day's report did not have it.
    copy: bool = False  # It repeats another post, so it is listed but not counted.
    id: int = 0


@dataclass(frozen=True)
class FoundPost(ListedPost):
    snippet: str = ""
    subject: str | None = None


@dataclass(frozen=True)
class PostRecord:
    """A row of `export FILE.csv`."""

    id: int
    blog: str
    group: str | None
    date: dt.datetime
    title: str
    link: str
    subject: str | None
    story: int | None
    text: str


@dataclass(frozen=True)
class Series:
    query: str
    posts: tuple[int, ...]  # These two for each week.
    blogs: tuple[int, ...]
    first: ListedPost | None


@dataclass(frozen=True)
class Trend:
    weeks: tuple[dt.date, ...]  # Mondays.
    series: tuple[Series, ...]


@dataclass(frozen=True)
class Story:
    words: tuple[str, ...]
    blogs: int
    posts: Annotated[tuple[ListedPost, ...], Meta(min_length=1)]  # The lead first.
    id: int = 0
    headline: str = ""
    excerpt: str = ""  # The lead's first sentence or two.
    state: Literal["new", "continuing", "earlier"] = "earlier"
    first_seen: dt.date | None = None
    group: int | None = None
    part_of: int | None = None  # The id of a greater story about the same event.
    first: ListedPost | None = None  # Its earliest post.


@dataclass(frozen=True)
class Subject:
    id: int
    name: str
    words: tuple[str, ...]
    blogs: int
    counts: tuple[int, ...]  # Its posts in each week.
    trend: Literal["new", "rising", "steady", "fading"]
    posts: tuple[ListedPost, ...]  # Newest first.
    featured: tuple[int, ...] = ()  # The ids of its newest and its most typical posts.


@dataclass(frozen=True)
class SubjectWeeks:
    """The content of subjects.json."""

    as_of: dt.date
    weeks: tuple[dt.date, ...]  # The first day of each seven.
    subjects: tuple[Subject, ...]
    merges: tuple[Merge, ...] = ()  # Their tree.
    excerpts: dict[int, str] = field(default_factory=dict, hash=False)  # By a featured post's id.
    related: dict[int, tuple[ListedPost, ...]] = field(default_factory=dict, hash=False)
    other_posts: tuple[ListedPost, ...] = ()  # Those on no subject.
    telling_words: dict[int, str] = field(
        default_factory=dict, hash=False
    )  # For the page's search.
    run: str = ""


@dataclass(frozen=True)
class Watched:
    term: str
    posts: tuple[ListedPost, ...]


@dataclass(frozen=True)
class Pick:
    post: ListedPost
    why: str
    excerpt: str


@dataclass(frozen=True)
class News:
    """The content of topics.json."""

    as_of: dt.date
    days: Annotated[int, Meta(gt=0)]
    basis: Literal["rising", "widespread"]
    topics: tuple[Story, ...]
    new_since: dt.datetime | None = None
    new_posts: tuple[ListedPost, ...] = ()  # Newest first, whether in a story or not.
    watched: tuple[Watched, ...] = ()
    muted_stories: int = 0
    muted_posts: int = 0
    run: str = ""
    new_excerpts: tuple[str, ...] = ()  # For each new post, on a morning that has few.
    favourites: tuple[str, ...] = ()  # Blogs.
    reading_order: tuple[int, ...] = ()  # The new posts' ids, those most worth reading first.
    picks: tuple[Pick, ...] = ()  # For a week.


@dataclass(frozen=True)
class Move:
    blog: str
    old: str  # A group's name, or empty for standing alone.
    new: str


@dataclass(frozen=True)
class Changes:
    since: dt.date
    appeared: tuple[str, ...]
    dissolved: tuple[str, ...]
    moved: tuple[Move, ...]
    added: tuple[Move, ...]


@dataclass(frozen=True)
class Attention:
    blog: str
    state: str
    problem: str


@dataclass(frozen=True)
class Summary:
    """The content of index.json."""

    date: dt.date
    blogs: int
    posts: int
    newest_post: dt.date | None
    replay: bool
    experiment: bool
    changes: Changes | None
    attention: tuple[Attention, ...]
    title: str = "Your blogs"
    refiled: tuple[Move, ...] = ()  # Blogs that sit with another OPML folder's blogs.
    samples: bool = False
    listed: int = 0  # The feeds of the list, whether or not they could be compared.
    run: str = ""


@dataclass(frozen=True)
class BlogGroup:
    id: int
    name: str
    blogs: tuple[str, ...]
    words: tuple[str, ...]
    firmness: float | None


@dataclass(frozen=True)
class Line:
    title: str
    link: str
    note: str
    excerpt: str = ""


@dataclass(frozen=True)
class Section:
    heading: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Digest:
    feed_id: UUID  # The same for all of a list's digests.
    day: dt.date
    made: dt.datetime  # When its content last changed.
    title: str
    site: str  # Where the output folder is published, with a closing slash, or empty.
    opening: str
    sections: tuple[Section, ...]
    closing: str
    page: str = ""  # Where under the site its posts are, if not on its day's page.
    is_weekly: bool = False

    @property
    def id(self) -> UUID:
        return uuid5(self.feed_id, str(self.day))

    @property
    def heading(self) -> str:
        return one_line(f"{self.title}, {'the week to ' * self.is_weekly}{long_date(self.day)}")

    @property
    def headline(self) -> str:
        return self.sections[0].lines[0].title if self.sections else ""

    @property
    def subject(self) -> str:
        return one_line(self.heading + (self.headline and f": {shorten(self.headline, 80)}"))

    @property
    def link(self) -> str:
        return self.site and self.site + (self.page or f"archive/{self.day}.html")


@dataclass(frozen=True)
class Week:
    news: News
    digest: Digest
    archived_as: str  # As 2026-W51, if today's run is the one to keep it.


@dataclass(frozen=True)
class Report:
    """A part is None if it was not asked for, or could not be made."""

    summary: Summary | None = None
    news: News | None = None
    blog_tree: Tree | None = None
    word_tree: Tree | None = None
    counts: Table | None = field(default=None, compare=False, repr=False)
    notices: tuple[str, ...] = ()
    digests: tuple[Digest, ...] = field(default=(), repr=False)  # Today's first, if it is recorded.
    subject_weeks: SubjectWeeks | None = field(default=None, repr=False)
    week: Week | None = field(default=None, repr=False)
    headlines: dict[dt.date, str] = field(default_factory=dict, compare=False, repr=False)

    @property
    def group_of(self) -> dict[str, int]:
        """By its label, the group of each blog that does not stand alone."""
        return {blog: g.id for g in self.groups if len(g.blogs) > 1 for blog in g.blogs}

    @property
    def subjects(self) -> tuple[Subject, ...]:
        """Rising ones first."""
        return self.subject_weeks.subjects if self.subject_weeks else ()

    @property
    def stories(self) -> tuple[Story, ...]:
        return self.news.topics if self.news else ()

    @property
    def groups(self) -> tuple[BlogGroup, ...]:
        """The largest first. A blog that stands alone is a group of one."""
        tree = self.blog_tree
        if tree is None:
            return ()
        return tuple(
            BlogGroup(g.id, g.name, tuple(tree.labels[m] for m in g.members), g.words, g.firmness)
            for g in sorted(tree.groups, key=lambda group: (-len(group.members), group.id))
        )
