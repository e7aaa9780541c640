"""Choose a blog's stop words from its text, since the language that feeds declare is often wrong."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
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
def _languages_by_word() -> dict[str, list[str]]:
    languages = defaultdict(list, {word: ["en"] for word in english()})
    for language in sorted(stopwordsiso.langs() - {"en"}):
        for word in stopwordsiso.stopwords(language):
            languages[unicodedata.normalize("NFC", word)].append(language)
    return dict(languages)


def stop_words_in(counts: Mapping[str, int]) -> set[str]:
    """Those of a blog's words that are stop words in the languages that it is written in."""
    languages_of = _languages_by_word()
    undecided = counts.keys() & languages_of.keys()
    total = sum(counts.values())
    stopped: set[str] = set()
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
        if best == "ja":  # The word breaker leaves verb endings as words of their own.
            stopped.update(filter(_KANA_ENDING.fullmatch, counts))
        stopped |= listed[best]
        undecided -= listed[best]
    return stopped
