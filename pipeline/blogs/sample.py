"""Read the listed blogs' posts, once, and count their words."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from pipeline._util.arrays import Table
from pipeline._util.progress import Progress
from pipeline._util.time import DAY, day_of, end_of, start_of
from pipeline.blogs.listed import Blog
from pipeline.blogs.moment import Moment
from pipeline.blogs.posts import read_posts
from pipeline.config import Config
from pipeline.store.connection import Store
from pipeline.store.records import Post
from pipeline.text import profiles
from pipeline.text.corpus import Corpus, read_corpus
from pipeline.text.matrix import count_matrix
from pipeline.text.mentions import Mentions

if TYPE_CHECKING:
    from pipeline._util.arrays import Flags
    from pipeline.cluster.methods import Method
    from pipeline.text.meaning import Meanings

QUOTED_LENGTH = 420  # Characters of a post's text, for its excerpt and its phrases.
QUOTED_POSTS = 30  # A blog's newest. Those in the window are read so too.
NEW_POSTS_PER_BLOG = 500


@dataclass(frozen=True)
class Counted:
    """The blogs that count, with their words. There is a row of the table for each."""

    blogs: list[Blog]
    corpus: Corpus
    as_of: date | None  # The last day of the posts. None if neither the user nor a feed gave one.
    run: str
    window: dict[int, int]  # The id of each post in the window, and the time at which it counts.
    watched: dict[int, list[str]]  # By a new post's id, the terms that it mentions.
    muted: set[int]
    sampled: set[int]

    @cached_property
    def usual(self) -> list[Flags]:
        """For each blog, the posts that the table counts."""
        return profiles.usual_posts(self.corpus, self.sampled)

    @cached_property
    def table(self) -> Table:
        """Made when it is asked for, since the stories can be sought without it."""
        return count_matrix(self.corpus, [blog.label for blog in self.blogs], self.usual)

    @property
    def have_turned(self) -> list[bool]:
        """For each blog, whether it has changed its subject."""
        return [
            any(
                post.id in self.sampled
                for post, kept in zip(blog.posts, usual, strict=True)
                if not kept
            )
            for blog, usual in zip(self.corpus.blogs, self.usual, strict=True)
        ]

    @cached_property
    def meanings(self) -> Meanings:
        from pipeline.text.meaning import meanings_of_posts

        return meanings_of_posts(self.corpus, self.usual, self.table)

    def meanings_for(self, method: Method) -> Meanings | None:
        is_usual = method.weighting is None and method.metric == "pearson"
        is_wanted = is_usual or method.weighting == "meaning"
        return self.meanings if is_wanted and self.table.columns else None


def warm_up() -> None:
    """Load what counting needs, for a caller that has time to spare."""
    read_corpus([[]])


def count_words(
    store: Store,
    blogs: list[Blog],
    config: Config,
    unwanted: frozenset[str],
    moment: Moment,
    progress: Progress,
) -> Counted:
    tallies = [store.posts.tally(blog.id) for blog in blogs]
    newest = max(tally.newest_given or 0 for tally in tallies)
    as_of = moment.replayed or (day_of(newest) if newest else None)
    reader = _Reader(store, config, moment, as_of or day_of(moment.now), len(blogs))
    corpus = read_corpus(progress(map(reader.posts_of, blogs), len(blogs), "Counting"), unwanted)
    basis = (
        moment.replayed,
        moment.replayed or day_of(moment.now),
        sorted(unwanted),
        [blog.label for blog in blogs],
        tallies,
    )
    run = hashlib.sha256(repr(basis).encode()).hexdigest()[:12]
    return Counted(
        blogs,
        corpus,
        as_of,
        run,
        reader.window,
        reader.watched,
        reader.muted,
        reader.sampled,
    )


class _Reader:
    """Reads each blog's usual, recent and new posts, and notes which is which."""

    def __init__(
        self, store: Store, config: Config, moment: Moment, last_day: date, blogs: int
    ) -> None:
        self._store, self._moment = store, moment
        self._since = max(start_of(max(last_day - timedelta(config.days - 1), date(1971, 1, 1))), 0)
        self._end = end_of(last_day)
        self._seen_since = moment.now - config.days * DAY
        self._arrivals = (
            {}
            if moment.replayed
            else store.posts.arrivals(moment.novelty.after_post, self._seen_since)
        )
        self._most = max(
            min(profiles.POSTS_IN_ALL // blogs, profiles.MOST_POSTS), profiles.FEWEST_POSTS
        )
        self._watch, self._mute = Mentions(config.watch), Mentions(config.mute)
        self.sampled: set[int] = set()
        self.window: dict[int, int] = {}
        self.watched: dict[int, list[str]] = {}
        self.muted: set[int] = set()

    def posts_of(self, blog: Blog) -> list[Post]:
        """Newest first."""
        stored, until = self._store.posts, self._moment.until
        sample = stored.sampled_ids(blog.id, profiles.DAYS, until, self._most)
        newest = stored.newest_ids(blog.id, until=until, limit=profiles.FEWEST_POSTS)
        self.sampled.update(
            sample if len(sample) > len(newest) or len(sample) == self._most else newest
        )
        recent = {
            *newest[:QUOTED_POSTS],
            *stored.newest_ids(blog.id, since=self._since, until=until),
            *self._arrivals.get(blog.id, [])[:NEW_POSTS_PER_BLOG],
        }
        others = self.sampled.intersection([*sample, *newest]) - recent
        posts = read_posts(self._store, blog, sorted(recent), QUOTED_LENGTH)
        self._note_window(posts)
        posts += (post._replace(links="") for post in read_posts(self._store, blog, sorted(others)))
        self._note_mentions(posts)
        if blog.is_private:  # Its words are counted, but nothing is left of it to quote.
            posts = [post._replace(text="") for post in posts]
        return sorted(posts, key=lambda post: (post.date, post.dated, post.id), reverse=True)

    def _note_window(self, posts: list[Post]) -> None:
        for post in posts:
            if post.date >= self._since and not post.has_unknown_age:
                self.window[post.id] = min(post.date, self._end)
            elif not post.backlog and post.seen >= self._seen_since and not self._moment.replayed:
                self.window[post.id] = min(post.seen, self._end)  # It came late, or is misdated.

    def _note_mentions(self, posts: list[Post]) -> None:
        for post in posts if self._mute or self._watch else ():
            text = f"{post.title} {post.text}"
            if self._mute and self._mute.found_in(post.words, text):
                self.muted.add(post.id)
            if self._moment.novelty.is_new(post) and (
                terms := self._watch.found_in(post.words, text)
            ):
                self.watched[post.id] = terms
