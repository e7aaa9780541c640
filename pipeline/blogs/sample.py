"""The listed blogs' posts and their words, read once and only if they are needed."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pipeline._util.arrays import Flags
from pipeline._util.progress import Progress
from pipeline._util.table import Table
from pipeline.blogs.listed import Blog
from pipeline.blogs.period import Period
from pipeline.blogs.posts import read_posts
from pipeline.blogs.vectors import Encodings
from pipeline.cluster.methods import Method
from pipeline.store.connection import Store
from pipeline.store.records import Post
from pipeline.text import profiles
from pipeline.text.corpus import Corpus, read_corpus
from pipeline.text.matrix import count_matrix

if TYPE_CHECKING:
    from pipeline.text.meaning import Embeddings

QUOTED_LENGTH = 420  # Characters of a post's text, for its phrases.
QUOTED_POSTS = 30  # A blog's newest. Those in the window are read so too.
QUOTED_IN_ALL = 15_000


class _Read(NamedTuple):
    corpus: Corpus
    window: dict[int, int]
    sampled: set[int]


@dataclass(frozen=True)
class Sample:
    """The blogs that count, with their words. There is a row of the table for each."""

    store: Store
    blogs: list[Blog]
    unwanted: frozenset[str]
    period: Period
    encodings: Encodings
    progress: Progress

    @property
    def corpus(self) -> Corpus:
        return self._read.corpus

    @property
    def window(self) -> dict[int, int]:
        """The id of each post in the window, and the time at which it counts."""
        return self._read.window

    @cached_property
    def run(self) -> str:
        """The same for all results that come from the same posts on the same day."""
        basis = (
            self.period.as_of if self.period.is_replay else [self.period.day],
            sorted(self.unwanted),
            [(blog.label, self.store.posts.tally(blog.id)) for blog in self.blogs],
        )
        return hashlib.sha256(repr(basis).encode()).hexdigest()[:12]

    @cached_property
    def usual(self) -> list[Flags]:
        """For each blog, the posts that the table counts."""
        return profiles.usual_posts(self.corpus, self._read.sampled)

    @cached_property
    def table(self) -> Table:
        return count_matrix(self.corpus, [blog.label for blog in self.blogs], self.usual)

    @property
    def have_turned(self) -> list[bool]:
        """For each blog, whether it has changed its subject."""
        return [
            any(
                post.id in self._read.sampled
                for post, kept in zip(blog.posts, usual, strict=True)
                if not kept
            )
            for blog, usual in zip(self.corpus.blogs, self.usual, strict=True)
        ]

    @cached_property
    def embeddings(self) -> Embeddings:
        return self.encodings.of_blogs(self.corpus, self.usual, self.table)

    def read_corpus_of(self, ids: Iterable[int]) -> Corpus:
        """Of other posts of the same blogs."""
        store, wanted = self.store, set(ids)
        own = ([n for n in store.posts.newest_ids(blog.id) if n in wanted] for blog in self.blogs)
        posts = (
            _quotable(b, read_posts(store, b, n)) for b, n in zip(self.blogs, own, strict=True)
        )
        return read_corpus(posts, self.unwanted)

    def embeddings_for(self, method: Method) -> Embeddings | None:
        is_usual = method.weighting is None and method.metric == "pearson"
        is_wanted = is_usual or method.weighting == "meaning"
        return self.embeddings if is_wanted and self.table.columns else None

    def free_memory(self) -> None:
        """The words take most of it. They would be read again if they were needed."""
        for name in ("_read", "usual", "embeddings"):
            vars(self).pop(name, None)

    @cached_property
    def _read(self) -> _Read:
        store, stored, period, count = self.store, self.store.posts, self.period, len(self.blogs)
        most = max(min(profiles.POSTS_IN_ALL // count, profiles.MOST_POSTS), profiles.FEWEST_POSTS)
        arrivals = stored.arrivals(period.late_since)
        sampled: set[int] = set()
        window: dict[int, int] = {}

        def posts_of(blog: Blog) -> list[Post]:
            """Its usual posts and its recent ones, newest first."""
            drawn = stored.sampled_ids(blog.id, profiles.DAYS, period.until, most)
            newest = stored.newest_ids(blog.id, until=period.until, limit=profiles.FEWEST_POSTS)
            usual = set(drawn if len(drawn) > len(newest) or len(drawn) == most else newest)
            recent = {
                *newest[: min(QUOTED_POSTS, QUOTED_IN_ALL // count + 1)],
                *stored.newest_ids(blog.id, since=period.start, until=period.until),
                *arrivals.get(blog.id, []),
            }
            posts = read_posts(store, blog, sorted(recent), QUOTED_LENGTH)
            sampled.update(usual)
            window.update(period.times_of(posts))
            posts += read_posts(store, blog, sorted(usual - recent))
            posts.sort(key=lambda post: (post.date, post.dated, post.id), reverse=True)
            return _quotable(blog, posts)

        counted = self.progress(map(posts_of, self.blogs), count, "Counting")
        return _Read(read_corpus(counted, self.unwanted), window, sampled)


def _quotable(blog: Blog, posts: list[Post]) -> list[Post]:
    """A private feed's words are counted, but nothing is left of it to quote."""
    return [post._replace(text="") for post in posts] if blog.is_private else posts
