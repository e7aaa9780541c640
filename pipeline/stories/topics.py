"""Gather the words that stand out into stories, each with its posts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from pipeline.groups.naming import without_variants
from pipeline.groups.weighting import to_unit_length
from pipeline.links import canonical_link
from pipeline.stories import rising

if TYPE_CHECKING:
    from pipeline.model.feeds import Post
    from pipeline.model.table import Floats, Ints
    from pipeline.stories.rising import Marks, Uses
    from pipeline.words.corpus import Corpus

MAX_TOPICS = 10
WORDS_PER_TOPIC = 8
POSTS_PER_TOPIC = 5
CANDIDATE_WORDS = 300
SHORT_POST = 20  # Distinct words.
LOOSEST_FIT = 0.3  # For a post, as a share of the best post's.
FAINTEST_WORD = 0.1  # As a share of the best word's score.
SAME_STORY = 0.5  # The cosine of two words' contexts.
SAME_POSTS = 0.5  # The share of a topic's posts that stronger topics may already hold.


@dataclass(frozen=True)
class Topic:
    words: list[str]
    blogs: int
    posts: list[tuple[int, Post]]  # Each with its blog's place in the corpus.


@dataclass(frozen=True)
class Topics:
    rising: bool  # False if there was too little history to compare with.
    topics: list[Topic]


def without_copies(blogs: Iterable[list[Post]]) -> Iterator[list[Post]]:
    """A post that several feeds carry stays with the first that has it."""
    seen: set[str | int] = set()
    for posts in blogs:
        links = [canonical_link(post.link) for post in posts]
        # A link that a feed gives to several posts names none of them.
        naming = {link for link, uses in Counter(links).items() if link and uses <= 2}
        kept = []
        for post, link in zip(posts, links, strict=True):
            content = hash((post.title, post.words))
            if content not in seen and link not in seen:
                kept.append(post)
            seen.add(content)
        seen |= naming
        yield kept


def find_topics(corpus: Corpus, since: int) -> Topics:
    if not any(blog.posts for blog in corpus.blogs):
        return Topics(True, [])
    uses = rising.tabulate(corpus, since)
    if not uses.recent.any():
        return Topics(True, [])
    has_history = rising.has_history(uses)
    if not uses.words:
        return Topics(has_history, [])
    if has_history:
        scores, chance = rising.rise(uses, uses.recent), rising.rise_by_chance(uses)
    else:
        scores, chance = rising.spread(uses) * _focus(uses), 0.0
    # Credits, bylines and captions spread too, but never reach a title.
    headlines = uses.by_blog(uses.in_title, uses.recent).count_nonzero(axis=0)
    scores = np.where(headlines > 0, scores, 0).round(9)
    ranked = np.argsort(-scores, kind="stable")[:CANDIDATE_WORDS]
    ranked = ranked[scores[ranked] > 0]
    if not len(ranked):
        return Topics(has_history, [])
    marks, say = _marks(uses), _say_of_posts(uses)
    related = _related_words(marks[:, ranked], say, scores[ranked])
    stories = [
        story
        for story in (ranked[places] for places in related)
        if headlines[story].max() > 1 and _evidence(uses, story, scores) > 2 * chance
    ]
    return Topics(has_history, _told(uses, marks, say, stories, scores))


def _evidence(uses: Uses, story: Ints, scores: Floats) -> float:
    """Chance lifts one word now and then, but not three that several blogs use together."""
    marks = uses.anywhere[:, story]
    with_the_first = uses.recent & (marks[:, :1].sum(axis=1) > 0)
    together = uses.by_blog(marks, with_the_first).count_nonzero(axis=0) >= uses.several
    return float(scores[story[together][:3]].sum())


def _marks(uses: Uses) -> Marks:
    """Recent posts by words. A title's words count twice."""
    recent = np.flatnonzero(uses.recent)
    return (uses.anywhere[recent] + uses.in_title[recent]).tocsr()


def _say_of_posts(uses: Uses) -> Floats:
    """A blog's say grows only with the square root of its recent posts."""
    blogs = uses.blog_of[uses.recent]
    say: Floats = 1 / np.sqrt(np.bincount(blogs)[blogs])
    return say


def _focus(uses: Uses) -> Floats:
    """How much else the titles with a word share: much for "earthquake", little for "says"."""
    titles = uses.in_title[np.flatnonzero(uses.recent)]
    counts = np.maximum(titles.sum(axis=0), 1)
    together = (titles.T @ titles).tocoo()
    word, other = together.coords
    beyond_chance = together.data - 1 - counts[word] * counts[other] / titles.shape[0]
    shares = np.where(word == other, 0, beyond_chance.clip(0)) / counts[word]
    return np.sqrt(np.bincount(word, shares**2, len(counts)))


def _told(
    uses: Uses, marks: Marks, say: Floats, stories: list[Ints], scores: Floats
) -> list[Topic]:
    """The stories that have posts of their own in several blogs."""
    recent = np.flatnonzero(uses.recent)
    lengths = np.sqrt(uses.anywhere[recent].sum(axis=1) + SHORT_POST)
    told = np.zeros(len(recent), dtype=bool)
    topics = []
    for story in stories:
        first_fit = _fit(marks[:, story], scores[story], min(len(story), 2))
        words, weights = _headline_words(uses, recent, say * first_fit**2, story)
        fit = _fit(marks[:, words], weights, 2) * (marks[:, story].sum(axis=1) > 0)
        about = fit > 0
        blogs = len(np.unique(uses.blog_of[recent[about]]))
        if blogs < uses.several or (say * fit)[told].sum() > SAME_POSTS * (say * fit).sum():
            continue
        told |= about
        best = np.argsort(-(fit / lengths).round(9), kind="stable")[: about.sum()]
        named = without_variants([uses.words[column] for column in words])
        topics.append(Topic(named, blogs, _one_from_each_blog(uses, recent[best])))
        if len(topics) == MAX_TOPICS:
            break
    return topics


def _fit(marks: Marks, weights: Floats, fewest: int) -> Floats:
    """How well each post fits some words. One word alone can be chance, or another sense."""
    fit = np.where(marks.count_nonzero(axis=1) >= fewest, np.asarray(marks @ weights), 0)
    return np.where(fit >= LOOSEST_FIT * fit.max(), fit, 0)


def _headline_words(uses: Uses, recent: Ints, weight: Floats, story: Ints) -> tuple[Ints, Floats]:
    """The words that set the story's titles apart. Many, such as a country's, did not rise."""
    telling = np.zeros(len(uses.posts), dtype=bool)
    telling[recent[weight > 0]] = True
    inside = np.asarray(weight @ uses.in_title[recent]) / max(weight.sum(), 1e-9)
    outside = (~telling @ uses.in_title + 0.5) / (np.count_nonzero(~telling) + 1)
    shared = uses.by_blog(uses.in_title, telling).count_nonzero(axis=0) > 1
    shared[story] = True
    scores = (shared * inside * np.log(np.maximum(inside / outside, 1))).round(9)
    words = np.argsort(-scores, kind="stable")[:WORDS_PER_TOPIC]
    words = words[scores[words] > FAINTEST_WORD * scores.max()]
    return words, scores[words]


def _related_words(marks: Marks, say: Floats, scores: Floats) -> list[list[int]]:
    """Words belong together if the same words surround them, even if they never meet.

    The words come strongest first, and so do the stories and the words of each.
    """
    posts = marks @ sparse.diags_array(np.sqrt(scores))
    lengths = np.sqrt(posts.power(2).sum(axis=1))
    contexts = (marks.T @ sparse.diags_array(say / np.maximum(lengths, 1e-9)) @ posts).toarray()
    # A word is in every post that has it, which says nothing; count it as its best companion.
    np.fill_diagonal(contexts, 0)
    np.fill_diagonal(contexts, contexts.max(axis=1))
    contexts = to_unit_length(contexts)
    likeness = contexts @ contexts.T
    stories: list[list[int]] = []
    for word in range(len(scores)):
        fits = [np.average(likeness[word, story], weights=scores[story]) for story in stories]
        if fits and max(fits) >= SAME_STORY:
            stories[int(np.argmax(fits))].append(word)
        else:
            stories.append([word])
    return stories


def _one_from_each_blog(uses: Uses, best_first: Ints) -> list[tuple[int, Post]]:
    chosen: dict[int, Post] = {}
    for place in best_first:
        chosen.setdefault(int(uses.blog_of[place]), uses.posts[place])
        if len(chosen) == POSTS_PER_TOPIC:
            break
    return list(chosen.items())
