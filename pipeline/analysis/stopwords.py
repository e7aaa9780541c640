"""Choose a blog's stop words from its text, since a feed's declared language is often wrong."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from pathlib import Path

import regex
import stopwordsiso

from pipeline.analysis import words

# A language counts beside the main one if its stop words make up this much of the text.
SECOND_LANGUAGE_SHARE = 0.04
_KANA_ENDING = regex.compile(r"\p{Hiragana}{2}")


def parse_list(text: str) -> frozenset[str]:
    lines = (line.partition("#")[0] for line in text.splitlines())
    return frozenset(word for line in lines for word in words.split(line).split())


@cache
def english() -> frozenset[str]:
    return parse_list(Path(__file__).with_name("english.txt").read_text("utf-8"))


@cache
def languages_by_word() -> dict[str, list[str]]:
    languages = defaultdict(list, {word: ["en"] for word in english()})
    for language in sorted(stopwordsiso.langs() - {"en"}):
        for word in stopwordsiso.stopwords(language):
            for spelling in _with_greek_accents(word):
                languages[unicodedata.normalize("NFC", spelling)].append(language)
    return dict(languages)


def _with_greek_accents(word: str) -> list[str]:
    """The Greek list leaves out the accent that nearly every written word has."""
    places = (place for place, letter in enumerate(word, 1) if letter in "αεηιουω")
    return [word, *(f"{word[:place]}\u0301{word[place:]}" for place in places)]


def stop_words_in(counts: Mapping[str, int]) -> set[str]:
    """Those of a blog's words that are stop words in the languages that it is written in."""
    return set().union(*by_language(counts).values())


def by_language(counts: Mapping[str, int]) -> dict[str, set[str]]:
    languages_of = languages_by_word()
    undecided = counts.keys() & languages_of.keys()
    total = sum(counts.values())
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
        if best == "ja":  # The word breaker leaves verb endings as words of their own.
            stopped[best].update(filter(_KANA_ENDING.fullmatch, counts))
    return stopped


@cache
def calendar_words(language: str) -> frozenset[str]:
    """The names of the months and weekdays, long and short."""
    from icu4py.messageformat import MessageFormat

    names = MessageFormat("{day, date, MMMM LLLL MMM EEEE EEE}", language)
    days = (datetime(2001, month, day, 12) for month in range(1, 13) for day in range(10, 17))
    return parse_list("\n".join(names.format({"day": day}) for day in days))
