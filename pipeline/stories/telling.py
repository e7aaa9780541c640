"""How a story is told: its lead, the posts that add something, and its phrases."""

import re
from typing import NamedTuple

import numpy as np

from pipeline._util.arrays import Ints, Vectors
from pipeline.store.records import Post
from pipeline.stories.features import Window, dense, turns
from pipeline.text.phrases import Phrasebook

PHRASES = 5
CHOSEN_POSTS = 8  # The rest follow by merit.
CANDIDATES = 200
_READ_FOR_PHRASES = 24
_FULL_TITLE = 5  # Terms. A shorter title seldom says what happened.
_LONG_TITLE = 120  # Characters.
_CLIP_LINK = re.compile(
    r"[/.-](?:videos?|watch|live|podcasts?|audio|gallery)\b|youtu\.?be|\.mp[34]\b"
)
_LABELLED = re.compile(
    r"^\[|^[A-Z]{4,}:|(?i:^(?:watch|video|listen|live)\b[^:]{0,10}:|\W(?:video|live)\W*$)| \| "
)


class Telling(NamedTuple):
    rows: list[int]  # The lead first.
    phrases: list[str]
    surprise: float  # From 0, if its blogs always write of it, to 1.


def tell(window: Window, rows: Ints) -> Telling:
    by_date, rows = rows[::-1].tolist(), _candidates(window, rows)
    terms, used = dense(window.terms, rows)
    blogs = window.blog[rows]
    _, blog, posts = np.unique(blogs, return_inverse=True, return_counts=True)
    shares = (blog == np.arange(len(posts))[:, None]) / posts[:, None]
    by_blog = shares.astype(np.float32) @ terms
    users = np.count_nonzero(by_blog, axis=0)
    centre = by_blog.sum(axis=0) * np.where(users > 1, 1, 0.3)
    centre /= max(np.linalg.norm(centre), 1e-9)

    central = terms @ centre
    titles, in_titles = dense(window.title_terms, rows)
    places = np.searchsorted(used, in_titles).clip(max=len(used) - 1)
    is_used = used[places] == in_titles
    says = titles @ np.where(is_used, centre[places], 0)
    fullness = np.minimum(np.count_nonzero(titles, axis=1) / _FULL_TITLE, 1)
    plainness = [_plainness(window.entries[row].post) for row in rows.tolist()]
    merit = (central + says) * (0.3 + 0.7 * fullness) * plainness
    chosen = rows[_adding_most(terms, blogs, merit)].tolist()
    told = list(
        dict.fromkeys(
            [*chosen, *rows[np.argsort(-merit.round(5), kind="stable")].tolist(), *by_date]
        )
    )

    read = [window.entries[row] for row in told[:_READ_FOR_PHRASES]]
    texts = ((blog, text) for blog, post in read for text in (post.title, post.text))
    book = Phrasebook(texts, (window.languages[entry.blog] for entry in read))
    in_a_title = np.bincount(places[is_used], minlength=len(used))
    ranked = np.argsort(-(centre * (1 + in_a_title)).round(5), kind="stable")[: 3 * PHRASES]
    words = [
        window.spellings[used[term]] for term in ranked if users[term] > 1 or not users.max() > 1
    ]
    return Telling(
        told, book.as_written(words, PHRASES), _surprise(window, np.unique(blogs), used, centre)
    )


def _candidates(window: Window, rows: Ints) -> Ints:
    """Of a very large story, each blog's newest in turn."""
    if len(rows) <= CANDIDATES:
        return rows
    rows = rows[np.lexsort((-rows, window.blog[rows]))]
    turn = turns(window.blog[rows])
    return np.sort(rows[np.lexsort((-rows, turn))[:CANDIDATES]])


def _plainness(post: Post) -> float:
    """1 for a plain report, and far less for a question, a clip or a post with no title."""
    if not post.title:
        return 0.05
    is_question = any(mark in post.title for mark in "?？¿")
    is_clip = bool(_CLIP_LINK.search(post.link) or _LABELLED.search(post.title))
    is_unwieldy = (
        len(post.title) > _LONG_TITLE
        or post.title.endswith(("...", "…"))
        or ": " in post.title[:24]
    )
    return 0.3**is_question * 0.3**is_clip * 0.7**is_unwieldy * (1 if len(post.text) > 60 else 0.85)


def _adding_most(terms: Vectors, blogs: Ints, merit: Vectors) -> list[int]:
    """The best post, and then each time the best of another blog's that does not say the same."""
    chosen: list[int] = []
    repeats = np.zeros(len(blogs))
    heard = np.zeros(len(blogs))
    for _ in range(min(len(blogs), CHOSEN_POSTS)):
        scores = np.sqrt(np.maximum(merit, 0)) * (1 - repeats) - 10 * heard
        scores[chosen] = -np.inf
        chosen.append(int(scores.round(5).argmax()))
        repeats = np.maximum(repeats, terms @ terms[chosen[-1]])
        heard += blogs == blogs[chosen[-1]]
    return chosen


def _surprise(window: Window, blogs: Ints, used: Ints, centre: Vectors) -> float:
    habits = window.habits
    spread = np.zeros(habits.shape[1], dtype=np.float32)
    spread[used] = centre
    rows = (slice(habits.indptr[blog], habits.indptr[blog + 1]) for blog in blogs[:20].tolist())
    return 1 - float(np.mean([habits.data[row] @ spread[habits.indices[row]] for row in rows]))
