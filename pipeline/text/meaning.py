"""Rows that join each blog's words with what those words mean."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pipeline.cluster.distances import to_unit_length
from pipeline.text import embeddings

if TYPE_CHECKING:
    from pipeline._util.arrays import Flags, Floats, Ints, Table
    from pipeline.groups.tuning import Tuning
    from pipeline.text.corpus import Corpus

_TRUSTED = 0.5
_SUBJECT_AXES = 8
_RARITY = 0.75  # The power of a word's inverse blog frequency in its weight.


@dataclass(frozen=True)
class Meanings:
    """What the word vectors say of a table's rows and columns."""

    rows: Floats  # Of unit length.
    trust: Floats  # For each row, from 0 if the vectors know nothing of its language, to 1.
    languages: Ints  # 0 for the main one, and for each that the vectors do not know.
    columns: embeddings.Vectors
    substance: Floats  # For each column: 1, or less for filler, whose vector is short.

    def of_rows(self, rows: Ints) -> Meanings:
        return Meanings(
            self.rows[rows], self.trust[rows], self.languages[rows], self.columns, self.substance
        )


def meanings_of_table(table: Table, weights: Floats) -> Meanings:
    """With no posts at hand, from the weighted counts."""
    lexicon = embeddings.Lexicon([column.lower() for column in table.columns])
    columns = lexicon.vectors(np.arange(len(table.columns)))
    trust = embeddings.trust(
        weights @ lexicon.known / np.maximum(weights.sum(axis=1), 1e-9)
    ).astype(np.float64)

    languages = np.zeros(len(weights), dtype=np.intp)
    return Meanings(
        to_unit_length(weights @ columns),
        trust,
        languages,
        columns,
        _substance(columns, lexicon.known),
    )


def meanings_of_posts(corpus: Corpus, usual: Sequence[Flags], table: Table) -> Meanings:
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
    lexicon = embeddings.Lexicon([corpus.words[word] for word in used.tolist()])
    sums = lexicon.sums(weight * worth.astype(np.float32)[column], column, starts)
    known = lexicon.known_shares(weight, column, starts)
    places = np.searchsorted(used, corpus.ids_of(table.columns))
    columns, known_words = lexicon.vectors(places), lexicon.known[places]
    trust = embeddings.trust(known).astype(np.float64)
    names = [blog.language for blog in corpus.blogs]
    return Meanings(
        to_unit_length(sums.astype(np.float64)),
        trust,
        _languages(names, trust),
        columns,
        _substance(columns, known_words),
    )


def _languages(names: list[str], trust: Floats) -> Ints:
    spoken = np.array(names)
    known = [name for name in set(names) - {""} if trust[spoken == name].mean() >= _TRUSTED]
    known.sort(key=lambda name: (-names.count(name), name))
    return np.array([known.index(name) if name in known else 0 for name in names], dtype=np.intp)


def _substance(columns: embeddings.Vectors, known: embeddings.Vectors) -> Floats:
    lengths = np.linalg.norm(columns, axis=1).astype(np.float64)
    return np.asarray(1 - known * np.maximum(1 - lengths / embeddings.TYPICAL_LENGTH, 0))


class Joined(NamedTuple):
    rows: Floats  # Of unit length, in two halves: words and vectors.
    languages: Ints  # For each row, the language whose mean it is less.
    subjects: Floats  # The vectors with the list's mean left in, each as long as it is trusted.


def joined(weights: Floats, thinness: float, meanings: Meanings, tuning: Tuning) -> Joined:
    languages = _varied_languages(meanings, tuning)
    apart = meanings.languages * sum((own for own, _ in languages), np.zeros(len(weights), np.intp))
    languages = languages if apart.any() else []
    share = tuning.full_share + thinness * (tuning.thin_share - tuning.full_share)
    # Only the vectors reach across languages, so there they count as for thin feeds.
    foreign = min(np.count_nonzero(apart) / 4, 1)
    trust = meanings.trust[:, None]
    shares = (share + foreign * (tuning.thin_share - share)) * trust
    words = to_unit_length(weights * meanings.substance)
    words = _centred(words, _less_languages(words, np.ones(len(words)), languages))
    words *= np.sqrt(1 - shares)
    subjects = meanings.rows.copy()
    mean = _less_languages(subjects, meanings.trust, languages)
    meaning = _flattened(_centred(subjects.copy(), mean) * trust, tuning.flattening)
    rows = np.hstack([words, meaning * np.sqrt(shares)])
    return Joined(rows, apart, to_unit_length(subjects) * trust)


def _varied_languages(meanings: Meanings, tuning: Tuning) -> list[tuple[Flags, float]]:
    """Each language's blogs, and how much of their mean is the language.

    If they are all on one subject, their mean is that subject. So it counts only as far as they
    spread along the directions that tell the main language's subjects apart.
    """
    if not meanings.languages.any():
        return []
    is_known = meanings.trust >= _TRUSTED
    speakers = [is_known & (meanings.languages == n) for n in range(meanings.languages.max() + 1)]
    main = meanings.rows[speakers[0]]
    main = main - main.mean(axis=0) if len(main) else main
    axes = np.linalg.eigh(main.T @ main)[1][:, -min(max(len(main) // 4, 1), _SUBJECT_AXES) :]
    spreads = [
        (meanings.rows[own] @ axes).var(axis=0, ddof=1).sum() if own.sum() > 2 else None
        for own in speakers
    ]
    found = []
    for own, spread in zip(speakers, spreads, strict=True):
        variety = spread / spreads[0] if spread is not None and spreads[0] else 1
        share = np.interp(variety, [tuning.one_subject, 2 * tuning.one_subject], [0, 1])
        found.append((own, float(share * own.sum() / (own.sum() + tuning.language_prior))))
    return [(own, share) for own, share in found if share]


def _less_languages(rows: Floats, say: Floats, languages: list[tuple[Flags, float]]) -> Floats:
    """In place, move each language's rows towards the mean of all. Returns that mean."""
    mean: Floats = say @ rows / max(say.sum(), 1e-9)
    for own, share in languages:
        rows[own] -= share * (rows[own].mean(axis=0) - mean)
    return mean


def _centred(rows: Floats, mean: Floats) -> Floats:
    """In place. A row that is the mean itself stays as it is, since nothing would be left of it."""
    rows -= mean
    rows[np.einsum("ij,ij->i", rows, rows) < 1e-18] += mean
    return to_unit_length(rows)


def _flattened(rows: Floats, power: float) -> Floats:
    """A few directions, such as tone, hold most of what sets vectors apart, and hide subjects."""
    values, axes = np.linalg.eigh(rows.T @ rows)
    kept = values > 1e-9 * max(values.max(), 1e-9)
    even: Floats = rows @ (axes[:, kept] * values[kept] ** ((power - 1) / 2)) @ axes[:, kept].T
    return to_unit_length(even)
