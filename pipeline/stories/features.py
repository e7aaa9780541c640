"""The window's posts as rows: of words and of word vectors."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from pipeline._util.arrays import Floats, Ints, Vectors
from pipeline._util.time import DAY
from pipeline._util.urls import canonical_link
from pipeline.cluster.centring import centred_by_language
from pipeline.cluster.distances import to_unit_length
from pipeline.store.records import Post
from pipeline.stories.tuning import Tuning
from pipeline.text import embeddings
from pipeline.text.corpus import Corpus
from pipeline.text.embeddings import Rows
from pipeline.text.post_rows import post_weights, unit_rows

MAX_TERMS = 500  # Of a post, the heaviest.
ORDINARY_POSTS = 30  # In a window. A feed with more has no more weight in what is common.
PRIOR_POSTS = 30  # So that a story is not all that a small window knows.
EARLIER_POSTS = 1000
COPIED_WORDS = 20
_BLOGS_AT_A_TIME = 300


class Entry(NamedTuple):
    blog: int  # Its place in the corpus.
    post: Post


@dataclass(frozen=True)
class Window:
    """A row for each post that is neither a copy nor one of a recurring format."""

    entries: list[Entry]
    copies: dict[int, list[Entry]]  # By the row that they repeat.
    blog: Ints
    day: Floats
    sample_weight: Floats  # Less for each post of a busy feed.
    fullness: Vectors
    terms: Rows  # Of unit length.
    title_terms: Rows
    spellings: list[str]  # For each term.
    vectors: Vectors  # As long as the share of the post that the vectors know.
    languages: list[str]  # For each blog.
    habits: Rows  # For each blog, the mean of its posts from before the window.


def build_window(corpus: Corpus, times: Mapping[int, int], tuning: Tuning) -> Window:
    """`times` holds the id of each post in the window, with the time at which it counts."""
    every = [Entry(n, post) for n, blog in enumerate(corpus.blogs) for post in blog.posts]
    is_format = np.concatenate([blog.is_format for blog in corpus.blogs])
    entries = [e for e, no in zip(every, is_format, strict=True) if e.post.id in times and not no]
    weights, in_title = post_weights(corpus, tuning.text_weight, {e.post.id for e in entries})
    ranked = sorted(range(len(entries)), key=lambda n: _seniority(entries[n]))
    rows, copies = _originals(ranked, entries, weights - in_title)
    blog_of = np.array([entry.blog for entry in entries], dtype=np.intp)
    blog = blog_of[rows]
    sample_weight = np.minimum(ORDINARY_POSTS / np.bincount(blog)[blog], 1)

    own = _heaviest(weights[rows])
    del weights
    used = np.unique(own.indices).astype(np.intp)
    words = corpus.spellings(used)
    # In the alphabet's order, so that the order of the list breaks no tie.
    order = sorted(range(len(used)), key=words.__getitem__)
    used, spellings = used[order], [words[place] for place in order]
    terms, meaning = own[:, used], _vectors(corpus, own, blog, sample_weight)
    # Earlier posts show best which words are always there, so they have as much weight again.
    earlier = {post.id for _, post in every if post.id not in times}
    earlier_uses, habits = _habits(corpus, earlier, used, tuning)
    earlier_weight = min(max(sample_weight.sum(), EARLIER_POSTS) / max(len(earlier), 1), 1)
    uses = sample_weight @ (terms > 0) + earlier_weight * earlier_uses
    total = sample_weight.sum() + earlier_weight * len(earlier) + PRIOR_POSTS
    rarity = np.log((total + 1) / (uses + 1)) / np.log(total / 3)
    scale = sparse.diags_array((rarity**tuning.rarity_power).astype(np.float32))
    terms = terms @ scale
    return Window(
        [entries[row] for row in rows],
        copies,
        blog,
        np.array([times[entries[row].post.id] for row in rows], dtype=np.float64) / DAY,
        sample_weight,
        np.sqrt(
            np.clip((np.diff(own.indptr) - 8) / tuning.full_text_terms, 0, 1), dtype=np.float32
        ),
        unit_rows(terms),
        unit_rows(in_title[rows][:, used] @ scale),
        spellings,
        meaning,
        [blog.language for blog in corpus.blogs],
        unit_rows(habits @ scale),
    )


def _habits(corpus: Corpus, wanted: set[int], used: Ints, tuning: Tuning) -> tuple[Ints, Rows]:
    """For the `used` words: how many of the wanted posts have each, and its sum in each blog."""
    uses, sums = np.zeros(len(used), np.intp), []
    for start in range(0, len(corpus.blogs), _BLOGS_AT_A_TIME):
        some = replace(corpus, blogs=corpus.blogs[start : start + _BLOGS_AT_A_TIME])
        rows = post_weights(some, tuning.text_weight, wanted)[0][:, used]
        uses += np.bincount(rows.indices, minlength=len(used))
        posts = [sum(post.id in wanted for post in blog.posts) for blog in some.blogs]
        marks = (
            np.ones(sum(posts), np.float32),
            np.arange(sum(posts), dtype=np.int32),
            np.cumsum([0, *posts], dtype=np.int32),
        )
        sums.append(sparse.csr_array(marks, (len(posts), sum(posts))) @ rows)
    return uses, sparse.vstack(sums, format="csr")


def turns(keys: NDArray[np.integer]) -> Ints:
    """For each of some sorted keys, how many equal ones come before it."""
    return np.arange(len(keys)) - np.searchsorted(keys, keys)


def dense(matrix: Rows, rows: Ints) -> tuple[Vectors, Ints]:
    """A few rows with only the columns that they use, and which those are."""
    starts, sizes = matrix.indptr[rows], matrix.indptr[rows + 1] - matrix.indptr[rows]
    cells = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
    used, column = np.unique(matrix.indices[cells], return_inverse=True)
    values = np.zeros((len(rows), len(used)), dtype=np.float32)
    values[np.repeat(np.arange(len(rows)), sizes), column] = matrix.data[cells]
    return values, used


def _seniority(entry: Entry) -> tuple[int, str, str, int]:
    return entry.post.date, entry.post.link, entry.post.title, entry.blog


def _originals(
    rows: list[int], entries: list[Entry], bodies: Rows
) -> tuple[Ints, dict[int, list[Entry]]]:
    """A post repeats an earlier one with its title and its link or opening, or with its words."""
    kept: list[int] = []
    first: dict[Hashable, int] = {}
    copies: dict[int, list[Entry]] = {}
    titles = Counter(entries[row].post.title.lower() for row in rows)
    for row in rows:
        post, words = entries[row].post, bodies.indices[bodies.indptr[row] : bodies.indptr[row + 1]]
        title = post.title.lower()
        keys: list[Hashable] = [(title, post.text[:100])] if post.title or post.text else []
        if post.link and title and titles[title] > 1:
            keys.append((title, canonical_link(post.link), None))
        keys += [np.sort(words).tobytes()] if len(words) >= COPIED_WORDS else []
        original = min((first[key] for key in keys if key in first), default=len(kept))
        first |= {key: original for key in keys if key not in first}
        if original < len(kept):
            copies.setdefault(original, []).append(entries[row])
        else:
            kept.append(row)
    return np.array(kept, dtype=np.intp), copies


def _heaviest(rows: Rows) -> Rows:
    for row in np.flatnonzero(np.diff(rows.indptr) > MAX_TERMS).tolist():
        weights = rows.data[rows.indptr[row] : rows.indptr[row + 1]]
        weights[weights <= np.partition(weights, -MAX_TERMS)[-MAX_TERMS]] = 0
    rows.eliminate_zeros()
    return rows


def _vectors(corpus: Corpus, weights: Rows, blog: Ints, sample_weight: Floats) -> Vectors:
    """Less the mean of each post's language, or all posts of a rare language would be alike."""
    sums = to_unit_length(corpus.lexicon.sums(weights, rare_in_full=True))
    known = corpus.lexicon.known_shares(weights)
    language_of = np.unique([one.language for one in corpus.blogs], return_inverse=True)[1]
    share = float(sample_weight.sum() / (sample_weight.sum() + PRIOR_POSTS))
    sums = centred_by_language(sums, language_of[blog], share, sample_weight)
    # One title is too little to tell whether its language is known.
    voice = np.where(
        [bool(one.language) for one in corpus.blogs],
        language_of,
        len(corpus.blogs) + np.arange(len(corpus.blogs)),
    )[blog]
    lengths = np.diff(weights.indptr)
    shares = np.bincount(voice, known * lengths) / np.maximum(np.bincount(voice, lengths), 1)
    return to_unit_length(sums) * embeddings.trust_in(shares[voice])[:, None]
