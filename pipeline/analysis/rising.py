"""Score the words of the last days: against the weeks before, or else by how widely they spread."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

if TYPE_CHECKING:
    from pipeline.analysis.corpus import Corpus
    from pipeline.models import Flags, Floats, Ints, Post

    Marks = sparse.csr_array[np.float64]

SEVERAL_BLOGS = 3
MIN_RISE = 2.5  # Times the expected number of posts.
PRIOR_POSTS = 20  # How many posts' worth of the common rate tempers each blog's own.
SHUFFLES = 9
_BLOCK_CELLS = 1_000_000


@dataclass(frozen=True)
class Uses:
    """Which posts use which words, for the words that several blogs used lately."""

    words: list[str]
    posts: list[Post]
    blog_of: Ints
    recent: Flags
    anywhere: Marks  # Posts by words.
    in_title: Marks
    several: int

    def by_blog(self, marks: Marks, chosen: Flags) -> Marks:
        """Blogs by words: how many of the chosen posts have the mark."""
        posts = np.flatnonzero(chosen)
        shape = (int(self.blog_of.max()) + 1, len(self.posts))
        return sparse.csr_array((np.ones(len(posts)), (self.blog_of[posts], posts)), shape) @ marks


def tabulate(corpus: Corpus, since: int) -> Uses:
    posts = [post for blog in corpus.blogs for post in blog.posts]
    lengths = [len(blog.posts) for blog in corpus.blogs]
    recent = np.array([post.date >= since and not post.archive for post in posts])
    starts = np.cumsum([0, *lengths])
    users = np.zeros(len(corpus.words), dtype=np.intp)
    for start, blog in zip(starts, corpus.blogs, strict=False):
        users[np.unique(blog.word[recent[start + blog.post]])] += 1
    several = SEVERAL_BLOGS if np.count_nonzero(lengths) > SEVERAL_BLOGS else 2
    words = sorted(corpus.words[word] for word in np.flatnonzero(users >= several))
    column_of = corpus.columns_of(words)
    anywhere: list[Marks] = []
    in_title: list[Marks] = []
    for blog in corpus.blogs:
        # A post whose title says nothing, as on a microblog, is all title.
        titled = np.bincount(blog.post, blog.in_title, len(blog.posts)) > 0
        known = column_of[blog.word] >= 0
        for marks, kept in (
            (anywhere, known),
            (in_title, known & (blog.in_title | ~titled[blog.post])),
        ):
            places = (blog.post[kept], column_of[blog.word[kept]].astype(np.int32))
            marks.append(
                sparse.csr_array((np.ones(len(places[0])), places), (len(blog.posts), len(words)))
            )
    blog_of = np.repeat(np.arange(len(lengths)), lengths)
    texts, titles = (sparse.vstack(marks, format="csr") for marks in (anywhere, in_title))
    return Uses(words, posts, blog_of, recent, texts, titles, several)


def has_history(uses: Uses) -> bool:
    """Whether the blogs that posted lately had, for the most part, posted before."""
    active = np.unique(uses.blog_of[uses.recent])
    earlier = uses.blog_of[~uses.recent]
    return bool(np.isin(active, earlier).mean() >= 0.5 and len(earlier) >= uses.recent.sum() / 2)


def rise(uses: Uses, recent: Flags) -> Floats:
    """Each blog votes with the logarithm of its surprise, so a prolific one cannot outvote many."""
    blogs = int(uses.blog_of.max()) + 1
    new_posts, old_posts = (np.bincount(uses.blog_of, c, blogs)[:, None] for c in (recent, ~recent))
    new, old = (uses.by_blog(uses.anywhere, chosen) for chosen in (recent, ~recent))
    say = 1 / np.sqrt(np.maximum(old_posts[:, 0], 1))
    common = (say @ old + 0.5 * say[old_posts[:, 0] > 0].mean()) / (say @ old_posts)
    votes, voters, seen, foreseen = np.zeros((4, len(uses.words)))
    active = np.flatnonzero(new_posts)
    for block in np.array_split(active, 1 + len(active) * len(uses.words) // _BLOCK_CELLS):
        posts, found = new_posts[block], new[block].toarray()
        expected = (
            posts * (old[block].toarray() + PRIOR_POSTS * common) / (old_posts[block] + PRIOR_POSTS)
        )
        # What a newly followed blog says in most posts is its habit, not news.
        habit = (old_posts[block] == 0) & (found >= np.maximum(posts / 2, 2))
        expected = np.where(habit, found, expected)
        surprise = found * np.log(np.maximum(found, 1) / expected) - (found - expected)
        votes += (np.sign(found - expected) * np.log1p(np.maximum(surprise, 0))).sum(axis=0)
        voters += (found > expected).sum(axis=0)
        seen += (found / np.sqrt(posts)).sum(axis=0)
        foreseen += (expected / np.sqrt(posts)).sum(axis=0)
    return np.where((voters >= uses.several) & (seen >= MIN_RISE * foreseen), votes.clip(0), 0)


def rise_by_chance(uses: Uses) -> float:
    """How far the top word rises when each blog's posts are dealt out to the weeks at random."""
    rng = np.random.default_rng(0)
    tops = []
    for _ in range(SHUFFLES):
        dealt = uses.recent[np.lexsort((rng.random(len(uses.posts)), uses.blog_of))]
        tops.append(rise(uses, dealt).max())
    return float(np.median(tops))


def spread(uses: Uses) -> Floats:
    """With no history: how many blogs have the word in a title, and how often."""
    titles = uses.by_blog(uses.in_title, uses.recent)
    votes: Floats = titles.log1p().sum(axis=0)
    return np.where(titles.count_nonzero(axis=0) >= uses.several, votes, 0)
