"""What blogs mean: by the vectors of their words, and by the encoder's vectors of their posts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Flags, Floats, Ints, Vectors
from pipeline._util.table import Table
from pipeline.cluster.centring import centred_by_language
from pipeline.cluster.distances import to_unit_length
from pipeline.text import names
from pipeline.text.corpus import BlogWords, Corpus
from pipeline.text.embeddings import Lexicon, Rows, trust_in
from pipeline.text.matrix import sums_by_blog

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

    def of_rows(self, rows: Ints) -> Self:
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

    def weigh(blog: BlogWords, kept: Flags) -> Floats:
        post, weight = blog.post[kept], np.log1p(blog.count[kept]) * (1 + blog.in_title[kept])
        return np.asarray(weight / np.sqrt(np.bincount(post, weight**2))[post])

    words, weights, starts = sums_by_blog(corpus, usual, weigh)
    spans = [slice(*ends) for ends in pairwise(starts)]
    typical = np.median([weights[span].sum() for span in spans])
    users, totals = np.zeros(len(corpus.words)), np.zeros(len(corpus.words))
    for span in spans:
        weights[span] = np.log1p(5 * weights[span] * typical / max(weights[span].sum(), 1))
        users[words[span]] += 1
        totals[words[span]] += weights[span]
    worth = np.log((len(spans) + 1) / np.maximum(users, 1)) ** _RARITY
    worth *= np.sqrt(totals / np.maximum(users, 1))
    shape = len(spans), len(users)
    rows: Rows = sparse.csr_array((weights, words, np.array(starts, np.int32)), shape)
    lexicon, languages = corpus.lexicon, [blog.language for blog in corpus.blogs]
    known = lexicon.known_shares(rows)
    rows.data *= worth.astype(np.float32)[rows.indices]
    return _embeddings(lexicon.sums(rows), known, languages, lexicon, corpus.ids_of(table.columns))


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
    blocks = [centred_by_language(b * is_read, found.languages, share=0) for b in found.blocks]
    return replace(found, fits=names.fits(blocks, glosses))
