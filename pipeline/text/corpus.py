"""Count the words of each post, less its blog's stop words and boilerplate."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Flags, Ints
from pipeline._util.time import DAY
from pipeline.store.records import Post
from pipeline.text import boilerplate, plurals, stopwords, tokenize

if TYPE_CHECKING:
    from pipeline.text.embeddings import Lexicon

MAX_WORDS_PER_POST = 20_000
OPENING_WORDS = 60
_PART, _STOP = 0, 1  # The ids of what starts a title or a text, and of what ends a sentence.


@dataclass(frozen=True)
class BlogWords:
    """The arrays from `post` to `in_title` have an entry for each distinct word of each post."""

    posts: list[Post]  # With `words` emptied, since the arrays stand for them.
    language: str
    post: NDArray[np.integer]
    word: NDArray[np.int32]
    count: NDArray[np.uint16]
    in_title: Flags
    is_format: Flags  # For each post: whether it is one of a daily or weekly series.
    opening_words: NDArray[np.int32]
    opening_starts: Ints

    @cached_property
    def sizes(self) -> Ints:
        """For each post, its number of entries."""
        return np.bincount(self.post, minlength=len(self.posts))

    def opening(self, post: int) -> NDArray[np.int32]:
        """The words of its title and its first ones, in order."""
        return self.opening_words[self.opening_starts[post] : self.opening_starts[post + 1]]


@dataclass(frozen=True)
class Corpus:
    words: list[str]  # By id. Names are among them, and `is_word` tells which.
    is_word: Flags
    is_date: Flags  # The names of months and weekdays.
    blogs: list[BlogWords]
    _ids: dict[str, int] = field(default_factory=dict)  # Of the words that have been asked for.

    @cached_property
    def lexicon(self) -> Lexicon:
        from pipeline.text.embeddings import Lexicon

        return Lexicon(self.spellings(np.arange(len(self.words))))

    def spellings(self, ids: NDArray[np.integer]) -> list[str]:
        return [self.words[word].lstrip(tokenize.NAME) for word in ids.tolist()]

    def ids_of(self, vocabulary: Sequence[str]) -> Ints:
        if lacking := set(vocabulary) - self._ids.keys():
            self._ids.update((word, n) for n, word in enumerate(self.words) if word in lacking)
        return np.array([self._ids[word] for word in vocabulary], dtype=np.intp)

    def columns_of(self, vocabulary: Sequence[str]) -> Ints:
        """For each word id, its place in `vocabulary`, or −1."""
        columns = np.full(len(self.words), -1)
        columns[self.ids_of(vocabulary)] = np.arange(len(vocabulary))
        return columns


class _Tokens(NamedTuple):
    posts: list[Post]
    ids: NDArray[np.int32]


def read_corpus(blogs: Iterable[Sequence[Post]], unwanted: frozenset[str] = frozenset()) -> Corpus:
    ids = defaultdict(count(_STOP + 1).__next__, {"|": _PART, tokenize.STOP: _STOP})
    tokens = [_tokens(posts, ids) for posts in blogs]
    ids.default_factory = None
    words = list(ids)
    is_word = np.array([False, *map(tokenize.is_word, words[1:])])
    stops = stopwords.StopWords(words, is_word, unwanted)
    languages, stopped = zip(*(stops.of_blog(blog.ids) for blog in tokens), strict=True)
    is_date = np.zeros(len(words), dtype=bool)
    for language in {"en", *languages} - {""}:
        is_date[[ids[word] for word in stopwords.calendar_words(language) if word in ids]] = True
    hashes = boilerplate.word_hashes(len(words)) * (is_word & ~is_date)
    shared = boilerplate.shared_sentences(
        [boilerplate.shareable_sentences(_text(t, hashes)) for t in tokens]
    )
    same = _same_words(ids, tokens, stopped)
    counted = []
    for place, language in enumerate(languages):
        blog, tokens[place] = tokens[place], _Tokens([], np.zeros(0, np.int32))
        counted.append(_counted(blog, language, _text(blog, hashes), stopped[place], shared, same))
    return Corpus(words, is_word, is_date, counted)


def _tokens(posts: Sequence[Post], ids: Mapping[str, int]) -> _Tokens:
    parts = (post.words.replace("\n", " | ") for post in posts)
    cut = (
        p if len(p) < MAX_WORDS_PER_POST else " ".join(p.split()[:MAX_WORDS_PER_POST])
        for p in parts
    )
    tokens = " | ".join(["", *cut]).split()
    found = np.fromiter(map(ids.__getitem__, tokens), np.int32, len(tokens))
    return _Tokens([post._replace(words="") for post in posts], found)


def _text(blog: _Tokens, hashes: NDArray[np.uint64]) -> boilerplate.Text:
    kept = blog.ids > _STOP
    part = np.cumsum(blog.ids == _PART, dtype=np.int32)[kept] - 1
    days = np.array([post.date // DAY for post in blog.posts], dtype=np.intp)
    return boilerplate.Text(
        hashes[blog.ids[kept]], part, np.cumsum(~kept, dtype=np.int32)[kept], days
    )


def _same_words(
    ids: Mapping[str, int], blogs: list[_Tokens], stopped: Sequence[Ints]
) -> NDArray[np.int32]:
    """Map a word and its plural in -s to the commoner of the two, and #walmart to walmart."""
    uses = np.zeros(len(ids), dtype=np.intp)
    for blog, stops in zip(blogs, stopped, strict=True):
        np.add.at(uses, blog.ids[~np.isin(blog.ids, stops, kind="table")], 1)
    counts, same = uses.tolist(), np.arange(len(ids), dtype=np.int32)
    for word, plural in ids.items():
        if word[-1] == "s" and counts[plural]:
            stems = (ids.get(stem, plural) for stem in plurals.singulars_of(word))
            single = max(set(stems) - {plural}, key=counts.__getitem__, default=plural)
            if counts[single]:
                same[[single, plural]] = single if counts[single] >= counts[plural] else plural
    for word, name in ids.items():
        if word[0] == tokenize.NAME and word[1:] in ids and counts[ids[word[1:]]]:
            same[name] = same[ids[word[1:]]]
    return same


def _counted(
    blog: _Tokens,
    language: str,
    text: boilerplate.Text,
    stopped: Ints,
    shared: NDArray[np.uint64],
    same: NDArray[np.int32],
) -> BlogWords:
    word = blog.ids[blog.ids > _STOP]
    kept = ~np.isin(word, stopped, kind="table")
    if len(word):
        own = kept & ~boilerplate.repeated(text, shared)
        kept = own if own.any() else kept  # A blog that only repeats itself is still about that.
        sizes = np.bincount(text.part[own | ~kept], minlength=2 * len(blog.posts))
        offset = np.cumsum(own | ~kept) - (np.cumsum(sizes) - sizes)[text.part]
    part = text.part[kept].astype(np.int64)
    # Sorted, the first entry for a post and a word says whether the title has it.
    keys = np.sort((part // 2 << 32 | same[word[kept]]) << 1 | part % 2)
    starts = np.flatnonzero(np.diff(keys >> 1, prepend=-1))
    first = keys[starts]
    early = (part % 2 == 0) | (offset[kept] <= OPENING_WORDS) if len(word) else kept
    return BlogWords(
        blog.posts,
        language,
        (first >> 33).astype(np.min_scalar_type(len(blog.posts))),
        (first >> 1 & 0xFFFFFFFF).astype(np.int32),
        np.diff(starts, append=len(keys)).astype(np.uint16),
        first & 1 == 0,
        boilerplate.recurring_formats(text),
        word[kept][early],
        np.searchsorted(part[early] // 2, np.arange(len(blog.posts) + 1)),
    )
