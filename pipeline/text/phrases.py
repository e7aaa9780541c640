"""Give words back as people wrote them: in their phrases, with their capitals."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pipeline.text import stopwords

TOGETHER = 0.6  # A neighbour belongs to a word's phrase if it is there this often.
_ENOUGH_USES = 60
_TOKEN = re.compile(r"\w+(?:(?:[-&.]|(?<=\d),(?=\d)|['’](?!s\b))\w+)*(?:\+\+|#)?|[^\w\s]")
_ADDRESS = re.compile(r"(?<!\S)\S*(?:://|\w\.\w+/)\S*")
_SENTENCE_ENDS = set(".!?:|-–—\"“‘'")


class _Use(NamedTuple):
    tokens: list[str]
    start: int
    end: int
    is_telling: bool  # Its capitals are its own, not those of a heading or a sentence's start.
    blog: int


class Phrasebook:
    def __init__(
        self, texts: Iterable[tuple[int, str]], languages: Iterable[str], longest: int = 4
    ) -> None:
        """`texts` come with a number for their blog. `longest` is in words."""
        self._texts = [(blog, text, _squeezed(text)) for blog, text in dict.fromkeys(texts) if text]
        self._languages = {"en", *languages}
        self._longest = longest
        self._split: dict[str, tuple[list[str], list[str], bool]] = {}
        self._blogs = min(len({text[0] for text in self._texts[:200]}), 2)  # No one blog's habit.

    def as_written(self, words: Sequence[str], most: int) -> list[str]:
        """A phrase for each word in turn, unless an earlier phrase holds it already."""
        phrases: list[str] = []
        for word in words:
            if len(phrases) == most:
                break
            covered = {key for phrase in phrases for key in keys_of(phrase)}
            if _key(word) in covered:
                continue
            phrase = self._phrase(word)
            # "Saudi Arabia" takes the place of "Saudi".
            parts = [n for n, other in enumerate(phrases) if keys_of(other) <= keys_of(phrase)]
            if parts:
                phrases[parts[0]] = phrase
                phrases = [other for n, other in enumerate(phrases) if n not in parts[1:]]
            elif not covered & keys_of(phrase):
                phrases.append(phrase)
        return phrases

    def _uses(self, word: str) -> list[_Use]:
        uses: list[_Use] = []
        key = _key(word)
        for blog, text in [(blog, text) for blog, text, lowered in self._texts if key in lowered]:
            if text not in self._split:
                self._split[text] = _split(text)
            tokens, squeezed, is_heading = self._split[text]
            for place in [n for n, token in enumerate(squeezed) if key in token]:
                if key in keys_of(tokens[place]):
                    is_first = not place or tokens[place - 1] in _SENTENCE_ENDS
                    uses.append(_Use(tokens, place, place + 1, not (is_heading or is_first), blog))
            if len(uses) >= _ENOUGH_USES:
                break
        return uses

    def _phrase(self, word: str) -> str:
        uses = self._uses(word)
        if not uses:
            return word
        enough = max(TOGETHER * len(uses), 2)
        for side in (-1, 1):
            longer = uses
            while longer[0].end - longer[0].start < self._longest:
                longer = _extended(longer, side)
                if len(longer) < enough or len({use.blog for use in longer}) < self._blogs:
                    break
                if not self._is_function_word(
                    longer[0].tokens[longer[0].start if side < 0 else longer[0].end - 1]
                ):
                    uses = longer
        spellings = Counter[str]()
        for use in uses:
            phrase = " ".join(use.tokens[use.start : use.end])
            # A word that is often in lower case has capitals only as part of some name.
            spellings[phrase] += (1 + 99 * use.is_telling) * (3 if phrase.islower() else 1)
        return min(spellings, key=lambda phrase: (-spellings[phrase], phrase.isupper(), phrase))

    def _is_function_word(self, token: str) -> bool:
        listed_in = stopwords.languages_by_word().get(token.lower(), ())
        return not self._languages.isdisjoint(listed_in) or (len(token) == 1 and token in "aAIs")


def _split(text: str) -> tuple[list[str], list[str], bool]:
    """The tokens, each as `_squeezed` leaves it, and whether they have a heading's capitals."""
    tokens = _TOKEN.findall(_ADDRESS.sub("|", text) if "/" in text else text)
    initials = [token[0] for token in tokens if len(token) > 3]
    is_heading = sum(map(str.isupper, initials)) > 0.7 * len(initials)
    return tokens, _squeezed(" ".join(tokens)).split(" "), is_heading


def _squeezed(text: str) -> str:
    return text.lower().replace("-", "").replace(",", "")


@lru_cache(maxsize=20_000)
def _key(word: str) -> str:
    word = _squeezed(word)
    return word[:-1] if len(word) > 3 and word[-1] == "s" else word


@lru_cache(maxsize=20_000)
def keys_of(phrase: str) -> frozenset[str]:
    """For each of its words, and each part of those."""
    return frozenset(map(_key, (*phrase.split(), *re.findall(r"\w+", phrase))))


def _extended(uses: list[_Use], side: int) -> list[_Use]:
    """The uses that have the commonest neighbour on one side, with that neighbour."""
    by_neighbour: dict[str, list[_Use]] = {}
    for use in uses:
        place = use.start - 1 if side < 0 else use.end
        if 0 <= place < len(use.tokens) and use.tokens[place][0].isalnum():
            by_neighbour.setdefault(_key(use.tokens[place]), []).append(use)
    return [
        _Use(tokens, start - (side < 0), end + (side > 0), is_telling, blog)
        for tokens, start, end, is_telling, blog in max(by_neighbour.values(), key=len, default=[])
    ]
