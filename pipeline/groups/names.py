"""Name a group of blogs: in phrases as written, in each of its languages, and steadily."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import TYPE_CHECKING

import numpy as np

from pipeline.groups import naming
from pipeline.words.phrases import Phrasebook, keys_of

if TYPE_CHECKING:
    from pipeline.groups.meaning import Meanings
    from pipeline.model.table import Floats, Ints
    from pipeline.words.corpus import BlogWords

PHRASES = 3
SPARE_PHRASES = 2
LONGEST_PHRASE = 3
STILL_FITTING = 24  # A name fits while its words are among so many of the group's best.
_POSTS_READ = 1500
FOLDER_OVERLAP = 0.5


class Namer:
    def __init__(self, weights: Floats, words: list[str], meanings: Meanings | None) -> None:
        self._weights, self._words = weights, words
        self._substance = meanings.substance**naming.FILLER_POWER if meanings else 1
        self._languages = meanings.languages if meanings else np.zeros(len(weights), np.intp)
        self._tallies = {
            n: naming.tally_of(weights[self._languages == n]) for n in set(self._languages.tolist())
        }

    def best_words(self, members: Ints) -> list[list[str]]:
        """For each of the group's languages, the commonest first."""
        spoken = Counter(self._languages[members].tolist()).most_common(PHRASES)
        return [self._in_language(members, language) for language, _ in spoken]

    def _in_language(self, members: Ints, language: int) -> list[str]:
        own, speakers = (
            members[self._languages[members] == language],
            int((self._languages == language).sum()),
        )
        everyone = self._tallies[language]
        if speakers == len(own):  # No other blog of its language to be set apart from.
            everyone, speakers = np.sum(list(self._tallies.values()), axis=0), len(self._weights)
        tally = naming.tally_of(self._weights[own])
        return naming.best_words(
            tally, len(own), everyone, speakers, self._words, self._substance, STILL_FITTING
        )


def name_from(best_words: list[list[str]], blogs: Sequence[BlogWords]) -> str:
    """With two languages, two phrases of each."""
    each = max(_POSTS_READ // len(blogs), 5)
    turns = zip_longest(*(blog.posts[:each] for blog in blogs))
    texts = (
        (n, text)
        for turn in turns
        for n, post in enumerate(turn)
        if post
        for text in (post.title, post.text)
    )
    book = Phrasebook(texts, (blog.language for blog in blogs), LONGEST_PHRASE)
    most = PHRASES if len(best_words) == 1 else max(4 // len(best_words), 1)
    titles = " ".join(post.title for blog in blogs for post in blog.posts[:each]).lower()

    def chosen(words: list[str]) -> list[str]:
        """What a blog is about reaches its titles, and what its sponsors say does not."""
        found = book.as_written(words[: naming.WORDS_PER_BRANCH], most + SPARE_PHRASES)
        return sorted(found, key=lambda phrase: phrase.lower().removesuffix("s") not in titles)[
            :most
        ]

    phrases = chain.from_iterable(map(chosen, best_words))
    return ", ".join({phrase.lower(): phrase for phrase in phrases}.values())


def fit(name: str, best_words: list[list[str]]) -> float:
    """The share of a name's phrases that still hold one of the group's best words."""
    best = {key for words in best_words for word in words for key in keys_of(word)}
    phrases = name.split(", ")
    return sum(not best.isdisjoint(keys_of(phrase)) for phrase in phrases) / len(phrases)


def folder_names(groups: Sequence[Sequence[int]], folders: Sequence[str]) -> dict[int, str]:
    """By a group's place: the folder with which it shares most blogs of both."""
    sizes, names = Counter(folders), {}
    for place, members in enumerate(groups):
        folder, shared = Counter(folders[member] for member in members).most_common(1)[0]
        if folder and shared > max(FOLDER_OVERLAP * max(len(members), sizes[folder]), 1):
            names[place] = folder
    return names
