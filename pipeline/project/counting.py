"""The stored posts of the listed blogs, counted."""

import hashlib
from dataclasses import dataclass
from datetime import date

from pipeline.days import day_of, end_of
from pipeline.model.table import Table
from pipeline.project.blogs import Blog
from pipeline.project.progress import Progress
from pipeline.project.reading import read_posts
from pipeline.store.connection import Store
from pipeline.words.corpus import Corpus, read_corpus
from pipeline.words.matrix import POSTS_PER_BLOG, count_matrix


@dataclass(frozen=True)
class Counted:
    """The blogs that count, with their words. There is a row of the table for each."""

    blogs: list[Blog]
    corpus: Corpus
    table: Table
    as_of: date | None  # The last day of the posts. None if neither the user nor a feed gave one.
    run: str
    unwanted: frozenset[str]  # The user's own stop words.


def count_words(
    store: Store,
    blogs: list[Blog],
    unwanted: frozenset[str],
    as_of: date | None,
    today: date,
    progress: Progress,
) -> Counted:
    until = end_of(as_of) if as_of else None
    posts = (
        read_posts(store, blog, store.posts.newest_ids(blog.id, until=until, limit=POSTS_PER_BLOG))
        for blog in blogs
    )
    corpus = read_corpus(progress(posts, len(blogs), "Counting"), unwanted)
    table = count_matrix(corpus, [blog.label for blog in blogs])
    tallies = [store.posts.tally(blog.id) for blog in blogs]
    newest = max(tally.newest_given or 0 for tally in tallies)
    basis = (as_of, as_of or today, sorted(unwanted), table.labels, tallies)
    run = hashlib.sha256(repr(basis).encode()).hexdigest()[:12]
    return Counted(
        blogs, corpus, table, as_of or (day_of(newest) if newest else None), run, unwanted
    )
