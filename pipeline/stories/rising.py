"""Score the words of the last days: against the weeks before, or else by how widely they spread."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

if TYPE_CHECKING:
    from pipeline.model.feeds import Post
    from pipeline.model.table import Flags, Floats, Ints
    from pipeline.words.corpus import Corpus

    Marks = sparse.csr_array[np.float64]

SEVERAL_BLOGS = 3
MIN_RISE = 2.5  # Times the expected number of posts.
PRIOR_POSTS = 20  # How many posts' worth of the common rate tempers each blog's own.
SHUFFLES = 9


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

    @cached_property
    def pairs(self) -> tuple[Ints, Ints, Ints, Ints]:
        """Each blog with each word that it uses, in how many posts, and each mark's pair."""
        keys = np.repeat(self.blog_of * len(self.words), np.diff(self.anywhere.indptr))
        keys += self.anywhere.indices
        pairs, pair_of_mark, posts = np.unique(keys, return_inverse=True, return_counts=True)
        return *np.divmod(pairs, len(self.words)), posts, pair_of_mark

    def by_blog(self, marks: Marks, chosen: Flags) -> Marks:
        """Blogs by words: how many of the chosen posts have the mark."""
        posts = np.flatnonzero(chosen)
        shape = (int(self.blog_of.max()) + 1, len(self.posts))
        return sparse.csr_array((np.ones(len(posts)), (self.blog_of[posts], posts)), shape) @ marks


def tabulate(corpus: Corpus, since: int) -> Uses:
    posts = [post for blog in corpus.blogs for post in blog.posts]
    lengths = [len(blog.posts) for blog in corpus.blogs]
    recent = np.array([post.date >= since and not post.has_unknown_age for post in posts])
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
    new_posts, old_posts = (np.bincount(uses.blog_of, chosen) for chosen in (recent, ~recent))
    blog, word, used, pair_of_mark = uses.pairs
    found = np.bincount(pair_of_mark, np.repeat(recent, np.diff(uses.anywhere.indptr)))
    before = used - found

    def by_word(values: Floats | Flags) -> Floats:
        return np.bincount(word, values, len(uses.words)).astype(np.float64)

    old_say, new_say = (1 / np.sqrt(np.maximum(posts, 1)) for posts in (old_posts, new_posts))
    common = (by_word(old_say[blog] * before) + old_say[old_posts > 0].mean() / 2) / (
        old_say @ old_posts
    )
    scale = new_posts / (old_posts + PRIOR_POSTS)
    of_anyone = PRIOR_POSTS * scale[blog] * common[word]
    expected = of_anyone + scale[blog] * before
    # What a newly followed blog says in most posts is its habit, not news.
    habit = (old_posts[blog] == 0) & (found >= np.maximum(new_posts[blog] / 2, 2))
    expected[habit] = found[habit]
    surprise = found * np.log(np.maximum(found, 1) / np.maximum(expected, 1e-12)) - (
        found - expected
    )
    vote = np.sign(found - expected) * np.log1p(np.maximum(surprise, 0))
    # Blogs that never use a word vote against it too. They are summed at once, not one by one.
    votes = by_word(vote + of_anyone) - PRIOR_POSTS * common * scale.sum()
    foreseen = by_word(new_say[blog] * (expected - of_anyone)) + PRIOR_POSTS * common * (
        scale @ new_say
    )
    risen = by_word(new_say[blog] * found) >= MIN_RISE * foreseen
    return np.where(risen & (by_word(found > expected) >= uses.several), votes.clip(0), 0)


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
