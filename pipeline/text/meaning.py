"""What blogs mean: by the vectors of their words, and by the encoder's vectors of their posts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from pipeline.cluster.centring import less_languages
from pipeline.cluster.distances import to_unit_length
from pipeline.text import names
from pipeline.text.embeddings import Lexicon, trust_in

if TYPE_CHECKING:
    from pipeline._util.arrays import Flags, Floats, Ints, Table
    from pipeline.text.corpus import Corpus
    from pipeline.text.embeddings import Vectors

TRUSTED = 0.5
_RARITY = 0.75  # The power of a word's inverse blog frequency in its weight.


@dataclass(frozen=True)
class Embeddings:
    """Of a table's rows and columns. A row of zeros says nothing."""

    static: Floats  # Of unit length, or shorter where the vectors hardly know a blog's words.
    trust: Floats  # From 0 if the vectors know nothing of a blog's language, to 1.
    languages: Ints  # 0 for the main one.
    is_english: Flags
    columns: Vectors
    substance: Floats  # For each column: 1, or less for filler, whose vector is short.
    encoded: Floats | None = None  # Of unit length.
    fits: Floats | None = None  # How well each subject's name fits each row.

    @property
    def is_readable(self) -> Flags:
        return self.trust >= TRUSTED

    @property
    def blocks(self) -> list[Floats]:
        return [self.static] if self.encoded is None else [self.static, self.encoded]

    def of_rows(self, rows: Ints) -> Embeddings:
        own = ("static", "trust", "languages", "is_english", "encoded", "fits")
        parts = {name: getattr(self, name) for name in own}
        return replace(self, **{n: part[rows] for n, part in parts.items() if part is not None})


def embeddings_of_table(table: Table, weights: Floats) -> Embeddings:
    """With no posts at hand, from the weighted counts."""
    lexicon = Lexicon([column.lower() for column in table.columns])
    columns = lexicon.vectors(np.arange(len(table.columns)))
    known = weights @ lexicon.known / np.maximum(weights.sum(axis=1), 1e-9)
    return _embeddings(
        weights @ columns, known, [""] * len(weights), lexicon, np.arange(len(columns))
    )


def embeddings_of_posts(corpus: Corpus, usual: Sequence[Flags], table: Table) -> Embeddings:
    """From every word, even those that one blog alone uses, and with each post counting alike."""
    words, weights = [], []
    for blog, counted in zip(corpus.blogs, usual, strict=True):
        kept = corpus.is_word[blog.word] & counted[blog.post]
        post, weight = blog.post[kept], np.log1p(blog.count[kept]) * (1 + blog.in_title[kept])
        weight /= np.sqrt(np.bincount(post, weight**2))[post]
        own, entry = np.unique(blog.word[kept], return_inverse=True)
        words.append(own)
        weights.append(np.bincount(entry, weight))
    typical = np.median([weight.sum() for weight in weights])
    users, totals = np.zeros(len(corpus.words)), np.zeros(len(corpus.words))
    for place, (own, weight) in enumerate(zip(words, weights, strict=True)):
        weights[place] = np.log1p(5 * weight * typical / max(weight.sum(), 1)).astype(np.float32)
        users[own] += 1
        totals[own] += weights[place]
    used = np.flatnonzero(users)
    worth = np.log((len(words) + 1) / users[used]) ** _RARITY
    worth *= np.sqrt(totals[used] / users[used])
    column = ((users > 0).cumsum(dtype=np.int32) - 1)[np.concatenate(words)]
    weight = np.concatenate(weights)
    starts = np.cumsum([0, *map(len, words)])
    lexicon = Lexicon([corpus.words[word] for word in used.tolist()])
    sums = lexicon.sums(weight * worth.astype(np.float32)[column], column, starts)
    known = lexicon.known_shares(weight, column, starts)
    places = np.searchsorted(used, corpus.ids_of(table.columns))
    languages = [blog.language for blog in corpus.blogs]
    return _embeddings(sums, known, languages, lexicon, places)


def _embeddings(
    sums: Vectors | Floats,
    known: Vectors | Floats,
    spoken: list[str],
    lexicon: Lexicon,
    words: Ints,
) -> Embeddings:
    trust = trust_in(known).astype(np.float64)
    # Even pieces of a real language's words say something. Invented words' do not.
    is_foreign = np.array([name not in ("", "en") for name in spoken])
    static = (
        to_unit_length(sums.astype(np.float64)) * np.sqrt(np.maximum(trust, is_foreign))[:, None]
    )
    number = {name: n for n, (name, _) in enumerate(Counter(filter(None, spoken)).most_common())}
    languages = np.array([number.get(name, 0) for name in spoken], dtype=np.intp)
    columns, substance = lexicon.vectors(words), lexicon.substance(words).astype(np.float64)
    return Embeddings(
        static, trust, languages, ~is_foreign & (trust >= TRUSTED), columns, substance
    )


def with_encoded(found: Embeddings, sums: Floats | None, of_glosses: Vectors | None) -> Embeddings:
    """`sums` are those of each blog's posts' vectors. It also finds how the subjects' names fit."""
    glosses = [names.static_vectors(names.glosses())]
    if sums is not None and of_glosses is not None:
        found = replace(found, encoded=to_unit_length(sums))
        glosses.append(of_glosses.astype(np.float64))
    is_read = found.is_readable[:, None]
    blocks = [less_languages(block * is_read, found.languages) for block in found.blocks]
    return replace(found, fits=names.fits(blocks, glosses))
