"""Posts as rows of three blocks: words, word vectors and the encoder's vectors."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Flags, Floats, Ints, Vectors
from pipeline.blogs.vectors import Encodings
from pipeline.cluster.centring import centred_by_language
from pipeline.cluster.distances import to_unit_length
from pipeline.store.records import Post
from pipeline.subjects.recipe import Recipe
from pipeline.text import names
from pipeline.text.corpus import Corpus
from pipeline.text.embeddings import Rows
from pipeline.text.meaning import Embeddings
from pipeline.text.post_rows import post_weights, unit_rows

TELLING_WORDS = 12
_TEXT_WEIGHT = 0.6  # Of a word, beside one in the title.
_BY_POST = ("blog", "is_english", "tfidf", "terms", "vectors", "left", "right", "fits", "meaning")


@dataclass(frozen=True)
class PostRows:
    """The similarity of two posts is the product of their `terms` plus that of their `vectors`.

    The product of `left` and `right`, two columns each, centres the terms, which thus stay sparse.
    """

    posts: list[Post]
    blog: Ints
    is_english: Flags
    tfidf: Rows  # Of every word but its title's.
    terms: Rows
    vectors: Vectors
    left: Vectors
    right: Vectors
    fits: Vectors  # How well each subject's name fits each post.
    meaning: Vectors  # The vectors with their mean left in.
    mean_terms: Vectors
    term_words: Ints  # The id of each term in the corpus.
    corpus: Corpus

    def take(self, rows: Ints) -> Self:
        if np.array_equal(rows, np.arange(len(self.posts))):
            return self
        posts = [self.posts[row] for row in rows.tolist()]
        return replace(self, posts=posts, **{name: getattr(self, name)[rows] for name in _BY_POST})

    def similarity(self, other: Self) -> Vectors:
        products: Vectors = (self.terms @ other.terms.T).toarray()
        products += self.vectors @ other.vectors.T
        products += self.left @ other.right.T
        return products

    def with_centres(self, members: Vectors) -> Vectors:
        """Each post's product with each sum of posts. `members` has a column for each sum."""
        return np.asarray(
            self.terms @ (self.terms.T @ members) + self._dense_part(slice(None), members)
        )

    def with_own_blog(self, members: Vectors) -> Vectors:
        """The part of `with_centres` that comes from each post's own blog."""
        sums = sparse.csr_array(members.T) @ self._terms_by_blog
        products: Vectors = (self._terms_by_blog @ sums.T).toarray()
        for ends in pairwise([0, *np.flatnonzero(np.diff(self.blog)) + 1, len(self.blog)]):
            products[slice(*ends)] += self._dense_part(slice(*ends), members)
        return products

    def telling_words(self, row: int) -> str:
        cells = slice(*self.tfidf.indptr[row : row + 2])
        best = self.tfidf.indices[cells][np.argsort(-self.tfidf.data[cells], kind="stable")]
        return " ".join(self.corpus.spellings(best[:TELLING_WORDS]))

    def name_fits(self, members: Vectors) -> Floats:
        """For each column of `members`, on the scale of a group's. Zeros if few are in English."""
        english = members * self.is_english[:, None]
        lengths = np.maximum(np.linalg.norm(english.T @ self.meaning, axis=1), 1e-9)
        is_named = 4 * english.sum(axis=0) >= members.sum(axis=0)
        listed = (english.T @ self.fits)[:, : len(names.glosses())]
        return np.asarray(listed * (is_named / lengths)[:, None], dtype=np.float64)

    def _dense_part(self, own: slice, members: Vectors) -> Vectors:
        vectors, sums = self.vectors[own], members[own]
        return vectors @ (vectors.T @ sums) + self.left[own] @ (self.right[own].T @ sums)

    @cached_property
    def _terms_by_blog(self) -> Rows:
        terms = self.terms
        pairs = np.repeat(self.blog, np.diff(terms.indptr)) << 32 | terms.indices
        used, columns = np.unique(pairs, return_inverse=True)
        return sparse.csr_array((terms.data, columns, terms.indptr), (len(self.blog), len(used)))


def post_rows(
    corpus: Corpus,
    wanted: set[int],
    of_blogs: Embeddings,
    encodings: Encodings,
    descriptions: list[str],
    recipe: Recipe,
) -> PostRows:
    """In the order of the blogs. `fits` ends with a column for each of the user's descriptions."""
    chosen = [
        (number, place, post)
        for number, own in enumerate(corpus.blogs)
        for place, post in enumerate(own.posts)
        if post.id in wanted
    ]
    blog = np.array([number for number, *_ in chosen], dtype=np.intp)
    weights, in_title = post_weights(corpus, _TEXT_WEIGHT, wanted)
    users = np.bincount(weights.indices, minlength=len(corpus.words))
    rarity = np.log((len(chosen) + 1) / np.maximum(users, 1), dtype=np.float32)
    shared = np.flatnonzero(users > 1)
    terms = unit_rows(_times(weights, rarity)[:, shared])
    static = corpus.lexicon.sums(_times(weights, np.sqrt(rarity)))
    trust = np.linalg.norm(of_blogs.static, axis=1).astype(np.float32)[blog, None]
    blocks, shares = [np.multiply(to_unit_length(static), trust, out=static)], [recipe.static]
    texts = [*names.glosses(), *descriptions]
    glosses = [names.static_vectors(texts)]
    readable = np.flatnonzero(of_blogs.is_readable[blog])
    if of_blogs.encoded is not None:
        places = (chosen[row] for row in readable.tolist())
        vectors = encodings.of_posts(corpus, [(corpus.blogs[n], place) for n, place, _ in places])
        if vectors.any():
            blocks.append(np.zeros((len(blog), vectors.shape[1]), np.float32))
            blocks[1][readable] = vectors
            shares.append(1)
            glosses.append(encodings.of_texts(texts).astype(np.float64))
    shares[0] *= 2 / len(blocks)  # Alone, the word vectors stand in for the encoder too.
    total = recipe.words + sum(shares)
    terms *= np.float32(np.sqrt(recipe.words / total))
    fits, meaning = names.fits(blocks, glosses).astype(np.float32, copy=False), np.hstack(blocks)
    meaning /= np.float32(np.sqrt(len(blocks)))
    for block, share in zip(blocks, shares, strict=True):
        lengths = np.linalg.norm(block, axis=1, keepdims=True) * np.float32(np.sqrt(share / total))
        block[:] = to_unit_length(centred_by_language(block, of_blogs.languages[blog])) * lengths
    mean: Vectors = np.asarray(terms.mean(axis=0))
    to_mean, ones = (terms @ mean)[:, None], np.ones((len(blog), 1))
    return PostRows(
        [post for *_, post in chosen],
        blog,
        of_blogs.is_english[blog],
        _times(weights - in_title, np.sqrt(rarity)),
        terms,
        np.hstack(blocks),
        np.hstack([to_mean, ones], dtype=np.float32),
        np.hstack([-ones, mean @ mean - to_mean], dtype=np.float32),
        fits,
        meaning,
        mean,
        shared,
        corpus,
    )


def _times(rows: Rows, by_column: Vectors) -> Rows:
    return sparse.csr_array(
        (rows.data * by_column[rows.indices], rows.indices, rows.indptr), rows.shape
    )
