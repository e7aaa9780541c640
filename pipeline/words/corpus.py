"""Count the words of each post, less its blog's stop words and repeated boilerplate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pipeline.words import stopwords

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pipeline.model.feeds import Post
    from pipeline.model.table import Flags, Ints

MAX_WORDS_PER_POST = 20_000
# A run of three words is boilerplate if this many of a blog's posts, and this share, hold it.
BOILERPLATE_POSTS = 3
BOILERPLATE_SHARE = 0.3
_BREAK = 0  # The id that stands before and after each title and text.


@dataclass(frozen=True)
class Blog:
    """The arrays have one entry for each distinct word of each post."""

    posts: list[Post]  # With `words` emptied, since the arrays stand for them.
    post: NDArray[np.int32]
    word: NDArray[np.int32]
    count: NDArray[np.int32]
    in_title: Flags
    boilerplate: Ints  # Words of phrases that the blog repeats.

    def totals(self) -> tuple[Ints, Ints]:
        """Each word that the blog uses, and how often. A word of its boilerplate counts once."""
        words, entry = np.unique(np.concatenate([self.word, self.boilerplate]), return_inverse=True)
        counts = np.concatenate([self.count, np.ones(len(self.boilerplate))])
        return words, np.bincount(entry, counts).astype(np.intp)


@dataclass(frozen=True)
class Corpus:
    words: list[str]
    blogs: list[Blog]

    def columns_of(self, vocabulary: Sequence[str]) -> Ints:
        """For each word id, its place in `vocabulary`, or −1."""
        places = {word: place for place, word in enumerate(vocabulary)}
        return np.array([places.get(word, -1) for word in self.words])


class _Ids(dict[str, int]):
    def __missing__(self, word: str) -> int:
        self[word] = number = len(self)
        return number


def read_corpus(
    blogs: Iterable[Sequence[Post]],
    unwanted: frozenset[str] = frozenset(),
    *,
    drop_dates: bool = False,
) -> Corpus:
    ids = _Ids({"": _BREAK})
    # English words turn up in blogs in every language, and say nothing of their subject.
    unwanted = unwanted | stopwords.english()
    counted = [_read_blog(posts, ids, unwanted, drop_dates) for posts in blogs]
    words = list(ids)
    singular = _singulars(ids, counted)
    for place, blog in enumerate(counted):
        counted[place] = _tallied(
            blog.posts,
            blog.post,
            singular[blog.word],
            blog.count,
            blog.in_title,
            singular[blog.boilerplate],
        )
    return Corpus(words, counted)


def _read_blog(
    posts: Sequence[Post], ids: _Ids, unwanted: frozenset[str], drop_dates: bool
) -> Blog:
    tokens: list[str] = []
    lengths = []
    for entry in posts:
        for part in entry.words.partition("\n")[::2]:
            words = part.split(None, MAX_WORDS_PER_POST)[:MAX_WORDS_PER_POST]
            tokens += ["", *words]
            lengths.append(len(words) + 1)
    uses = Counter(tokens)
    del uses[""]
    languages = stopwords.by_language(uses)
    stopped = set(unwanted.intersection(uses)).union(*languages.values())
    for language in {"en", *languages} if drop_dates else ():
        stopped |= uses.keys() & stopwords.calendar_words(language)
    word = np.fromiter(map(ids.__getitem__, tokens), np.intp, len(tokens))
    post, is_text = np.divmod(np.repeat(np.arange(len(lengths)), lengths), 2)
    wanted = ~np.isin(word, [_BREAK, *(ids[stop] for stop in stopped)])
    repeated = _in_repeated_phrase(word, post, len(posts))
    kept = wanted & ~repeated
    return _tallied(
        [entry._replace(words="") for entry in posts],
        post[kept],
        word[kept],
        np.ones(int(kept.sum())),
        is_text[kept] == 0,
        word[wanted & repeated],
    )


def _in_repeated_phrase(word: Ints, post: Ints, posts: int) -> Flags:
    repeated = np.zeros(len(word) + 1, dtype=bool)
    if posts >= BOILERPLATE_POSTS:
        padded = np.append(word, _BREAK)
        # Overflow is harmless here: the number only has to tell phrases apart.
        phrases = (padded[:-2] * 2_097_169 + padded[1:-1]) * 2_097_169 + padded[2:]
        order = np.argsort(phrases, kind="stable")
        new_phrase = np.append(True, np.diff(phrases[order]) != 0)
        new_post = new_phrase | np.append(True, np.diff(post[order]) != 0)
        phrase = np.cumsum(new_phrase) - 1
        holders = np.bincount(phrase, new_post)[phrase]
        starts = order[holders >= max(BOILERPLATE_POSTS, BOILERPLATE_SHARE * posts)]
        # A title's last word and a text's first are no phrase, nor is one word between breaks.
        starts = starts[(padded[starts + 1] != _BREAK) & (padded[starts] + padded[starts + 2] > 0)]
        repeated[starts] = repeated[starts + 1] = repeated[starts + 2] = True
    return repeated[:-1]


def _singulars(ids: _Ids, blogs: list[Blog]) -> Ints:
    """Map a word and its plural in -s to whichever of the two more posts use."""
    used = np.concatenate([np.zeros(0, np.int32), *(blog.word for blog in blogs)])
    uses = np.bincount(used, minlength=len(ids)).tolist()
    target = np.arange(len(ids))
    for word, plural in ids.items():
        if word[-1:] != "s" or not uses[plural]:
            continue
        stems = (ids.get(stem, _BREAK) for stem in stopwords.singulars_of(word))
        single = max(stems, key=uses.__getitem__, default=_BREAK)
        if uses[single]:
            target[[single, plural]] = single if uses[single] >= uses[plural] else plural
    return target


def _tallied(
    posts: list[Post],
    post: NDArray[np.integer],
    word: Ints,
    count: NDArray[np.number],
    in_title: Flags,
    boilerplate: Ints,
) -> Blog:
    pairs, entry = np.unique(post.astype(np.int64) << 32 | word, return_inverse=True)
    return Blog(
        posts,
        (pairs >> 32).astype(np.int32),
        (pairs & 0xFFFFFFFF).astype(np.int32),
        np.bincount(entry, count).astype(np.int32),
        np.bincount(entry, in_title) > 0,
        np.unique(boilerplate),
    )
