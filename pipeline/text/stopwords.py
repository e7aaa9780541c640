"""Choose a blog's stop words from its text, since a feed's declared language is often wrong."""

import math
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from pathlib import Path

import numpy as np
import regex
import stopwordsiso
from numpy.typing import NDArray

from pipeline._util.arrays import Flags, Ints
from pipeline.text import plurals, tokenize

# A language counts beside the main one if its stop words make up this much of the text.
SECOND_LANGUAGE_SHARE = 0.04
# The word breaker leaves Japanese verb endings as words of their own. Korean ones stay on the verb.
_INFLECTED = {
    "ja": regex.compile(r"\p{Hiragana}{2}"),
    "ko": regex.compile(
        r"\p{Hangul}*(?:니다|[었았였했됐한된는있없같]다|[하되있없않]는|하고|하여|해서|지만|는데|[네세어해에]요)"
    ),
}
# The lists spell these as older keyboards did.
_RESPELLED = str.maketrans("şţ", "șț")


def parse_list(text: str) -> frozenset[str]:
    lines = (line.partition("#")[0] for line in text.splitlines())
    return frozenset(word for line in lines for word in tokenize.split(line).split())


def with_plurals(words: frozenset[str]) -> frozenset[str]:
    return words.union(*map(plurals.plurals_of, words))


@cache
def english() -> frozenset[str]:
    return parse_list(Path(__file__).with_name("english.txt").read_text("utf-8"))


@cache
def languages_by_word() -> dict[str, list[str]]:
    corrections = tomllib.loads(Path(__file__).with_name("corrections.toml").read_text("utf-8"))
    languages = defaultdict(list, {word: ["en"] for word in english()})
    for language in sorted(stopwordsiso.langs() - {"en"}):
        added, removed = (corrections[kind].get(language, "").split() for kind in ("add", "remove"))
        words = stopwordsiso.stopwords(language).union(added).difference(removed)
        for word in _spellings(words, language):
            languages[unicodedata.normalize("NFC", word)].append(language)
    return dict(languages)


def _spellings(words: set[str], language: str) -> set[str]:
    if language == "ro":
        return words | {word.translate(_RESPELLED) for word in words}
    if language == "tr":  # In capitals, ı and i are lowered alike.
        return words | {word.replace("ı", "i") for word in words}
    if language == "el":  # The list leaves out the accent that nearly every written word has.
        return words | {
            f"{word[:place]}\u0301{word[place:]}"
            for word in words
            for place, letter in enumerate(word, 1)
            if letter in "αεηιουω"
        }
    return words


class StopWords:
    """Finds the stop words of each blog in a corpus, by the ids of `words`."""

    def __init__(self, words: list[str], is_word: Flags, unwanted: frozenset[str]) -> None:
        self._words, self._is_word = words, is_word
        listed = languages_by_word()
        # English words turn up in blogs in every language, and say nothing of their subject.
        always = unwanted | english() | {tokenize.NAME + word for word in unwanted}
        self._always = np.array([word in always for word in words])
        self._may_stop = np.array([word in listed or word[0] > "\u3000" for word in words])

    def of_blog(self, ids: NDArray[np.int32]) -> tuple[str, Ints]:
        """Its main language, if one is recognised, and its stop words."""
        used, counts = np.unique(ids[self._is_word[ids]], return_counts=True)
        doubtful = self._may_stop[used]
        id_of = {self._words[word]: word for word in used[doubtful].tolist()}
        found = by_language(dict(zip(id_of, counts[doubtful].tolist(), strict=True)), counts.sum())
        stopped = np.array([id_of[word] for words in found.values() for word in words], np.intp)
        return next(iter(found), ""), np.union1d(stopped, ids[self._always[ids]])


def stop_words_in(counts: Mapping[str, int]) -> set[str]:
    """Those of a blog's words that are stop words in the languages that it is written in."""
    return set().union(*by_language(counts, sum(counts.values())).values())


def by_language(counts: Mapping[str, int], total: int) -> dict[str, set[str]]:
    """The main language first. `total` is the number of all the blog's words."""
    languages_of = languages_by_word()
    undecided = counts.keys() & languages_of.keys()
    stopped: dict[str, set[str]] = {}
    while undecided:
        listed = defaultdict(set)
        for word in undecided:
            for language in languages_of[word]:
                listed[language].add(word)
        # The square root keeps one frequent name, such as "AI", from passing for a language.
        evidence = {
            language: math.fsum(counts[word] ** 0.5 for word in found)
            for language, found in listed.items()
            if language == "en" or len(found) >= (5 if stopped else 2) or not min(found).isascii()
        }
        if not evidence:
            break
        best = max(evidence, key=lambda language: (evidence[language], language == "en", language))
        share = sum(counts[word] for word in listed[best]) / total
        if stopped and share < SECOND_LANGUAGE_SHARE:
            break
        undecided -= listed[best]
        stopped[best] = listed[best]
        if best in _INFLECTED:
            stopped[best].update(filter(_INFLECTED[best].fullmatch, counts))
    return stopped


@cache
def calendar_words(language: str) -> frozenset[str]:
    """The names of the months and weekdays, long and short."""
    from icu4py.messageformat import MessageFormat

    names = MessageFormat("{day, date, MMMM LLLL MMM EEEE EEE}", language)
    days = (datetime(2001, month, day, 12) for month in range(1, 13) for day in range(10, 17))
    return parse_list("\n".join(names.format({"day": day}) for day in days))
