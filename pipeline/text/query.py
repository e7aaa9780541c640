"""The one query language, and the tokens that it is matched against.

Text and queries are folded alike. The store indexes the tokens, and a query compiles to FTS5.
"""

import re
from functools import cache, lru_cache
from hashlib import sha256
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

import regex

from pipeline._util.text import folded, one_line, shorten
from pipeline.text import plurals
from pipeline.text.tokenize import PLAIN, UNSPACED, is_plain

MOST_WORDS = 40
_VARIED_WORDS = 4  # Of a phrase, the last so many may be singular or plural.
_CONTEXT = 4  # Words on either side of a compound, so that a phrase finds it in either spelling.
_SNIPPET = 160  # Characters.
_SNIPPET_LEAD = 7  # Words.
_BOUNDARY = "¶"  # A token that no query has, so that no phrase reaches across it.

# These scripts join words, or a word and its endings, so each letter is a token.
_LETTER = rf"[{UNSPACED}\p{{Hangul}}]"
_RUN = rf"[[\p{{L}}\p{{N}}]--{_LETTER}][[\p{{L}}\p{{M}}\p{{N}}]--{_LETTER}]*"
_PART = rf"{_RUN}(?:&{_RUN})*"
_WORD = regex.compile(
    rf"((?:{_LETTER}\p{{M}}*)+)|(\p{{Extended_Pictographic}})"
    rf"|((?<![\w.)\]\"'])\.(?=\p{{L}}))?({_PART}(?:(?:[-'.]|(?<=\d),(?=\d{{3}})){_PART})*)"
    r"((?:\+\+?|#)(?![a-z]))?",
    regex.VERSION1,
)
# Plain words pass in whole runs, since FTS5 drops these marks itself. Then comes any other chunk.
_PLAIN_THEN_CHUNK = re.compile(rf'\s*((?:{PLAIN}+[,;:!?)"]* )*)(\S*)')
_CLITIC = re.compile(r"(?<=\w)'(?:s\b|(?=(?:t|d|m|ll|re|ve)\b))")
_MARKS = str.maketrans("’ʼ‘‐‑", "'''--")
_TERM = re.compile(r'(-?)(?:["“”„«]([^"“”„«»]*)["“”„»]|(\S+))')


class _Chunk(NamedTuple):
    """The tokens of a stretch of text with no white space."""

    parts: str  # Wi-Fi is two tokens,
    joined: str  # and here one.
    loose: str = ""  # Tokens that stand in no phrase.


class Query(NamedTuple):
    """Two FTS5 expressions, of which one may be empty."""

    wanted: str
    unwanted: str


@cache
def rules_version() -> str:
    """Changes with this file or those that it uses, so that the index never outlives its rules."""
    files = (__file__, folded.__code__.co_filename, is_plain.__code__.co_filename)
    sources = (Path(path).read_bytes() for path in files)
    return sha256(b"".join(sources)).hexdigest()[:8]


@lru_cache(maxsize=50_000)
def _chunk(text: str) -> _Chunk:
    bare = text.rstrip('.,;:!?)"').lstrip('("')
    if is_plain(bare) or (bare.isascii() and bare.isalnum()):
        plain = folded(bare)
        return _Chunk(plain, plain)
    parts, joined, loose = [], [], []
    plain = folded(_CLITIC.sub("", text.lower().translate(_MARKS)).replace("'", "-"))
    for letters, emoji, dot, word, sign in _WORD.findall(plain):
        if emoji:
            loose.append(emoji)
        elif letters:
            parts.append(" ".join([*regex.findall(r".\p{M}*", letters), _BOUNDARY]))
            joined.append(parts[-1])
        else:
            pieces = re.split("[-.,]", word)
            # C++ is not C, but Notepad++ is also Notepad.
            parts.append(dot + " ".join(pieces) + sign * (len(pieces[-1]) == 1))
            joined.append(dot + re.sub(r"[-,]|(?<!\d)\.|\.(?!\d)", "", word) + sign)
            loose += map("".join, pairwise(pieces)) if word.count("-") > 1 else ()
    return _Chunk(" ".join(parts), " ".join(joined), " ".join(loose))


def index_tokens(*texts: str) -> str:
    """For FTS5's `ascii` tokenizer, which is told to keep + # & and . in a token."""
    stretches: list[str] = []
    for text in texts:
        chunks: list[_Chunk] = []
        for plain, other in _PLAIN_THEN_CHUNK.findall(text):
            run = folded(plain)
            chunks += _Chunk(run, run), _chunk(other)
        stretches.append(" ".join([chunk.parts for chunk in chunks]))
        for place in [n for n, one in enumerate(chunks) if one[0] != one[1] or one[2]]:
            parts, joined, loose = chunks[place]
            if parts != joined:
                before = " ".join([c.joined for c in chunks[max(place - 2 * _CONTEXT, 0) : place]])
                after = " ".join([c.joined for c in chunks[place + 1 : place + 2 * _CONTEXT + 1]])
                stretches.append(
                    " ".join([*before.split()[-_CONTEXT:], joined, *after.split()[:_CONTEXT]])
                )
            stretches += loose.split()
    return f" {_BOUNDARY} ".join(stretches)


def compile_query(text: str, plain_is_phrase: bool = False) -> Query:
    """Raises ValueError, with the reason. OR binds more tightly than a space does."""
    terms = _TERM.findall(text)
    if plain_is_phrase and all(word not in ("", "OR") and not minus for minus, _, word in terms):
        terms = [("", text, "")]
    wanted: list[list[str]] = []
    unwanted: list[str] = []
    for place, (minus, phrase, word) in enumerate(terms):
        if _is_or(terms, place):
            if terms[place - 1][0] or terms[place + 1][0]:
                raise ValueError("OR cannot stand beside a -word")
        elif spellings := _spellings(phrase or word):
            if minus:
                unwanted += spellings
            elif wanted and _is_or(terms, place - 1):
                wanted[-1] += spellings
            else:
                wanted.append(spellings)
    if not (wanted or unwanted) or len(text.split()) > 2 * MOST_WORDS:
        raise ValueError(f"give from 1 to {MOST_WORDS} words to search for")
    return Query(" AND ".join(f"({' OR '.join(one)})" for one in wanted), " OR ".join(unwanted))


def _is_or(terms: list[tuple[str, str, str]], place: int) -> bool:
    return 0 < place < len(terms) - 1 and terms[place] == ("", "", "OR")


def _spellings(phrase: str) -> list[str]:
    """As quoted FTS5 phrases: with and without hyphens, singular and plural."""
    chunks = list(map(_chunk, phrase.split()))
    # U.S. does not find "us", nor Disney+ Disney.
    parts = (c.joined if c.joined.endswith(("+", "#")) else c.parts for c in chunks)
    joined = (c.parts if re.search(r"\b\w \w\b", c.parts) else c.joined for c in chunks)
    found: dict[str, None] = {}
    for spelling in " ".join(parts), " ".join(joined):
        tokens = (
            spelling.strip(f" {_BOUNDARY}").split() or " ".join(c.loose for c in chunks).split()
        )
        forms = [[token] for token in tokens[:-_VARIED_WORDS]]
        forms += map(plurals.forms_of, tokens[-_VARIED_WORDS:])
        found |= dict.fromkeys(f'"{" ".join(words)}"' for words in product(*forms) if words)
    return list(found)


def snippet_of(text: str, query: str) -> str:
    """The words around the first that the query asks for, or else the first words."""
    wanted, words = _wanted_tokens(query), text.split()
    tokens = (" ".join(_chunk(word)).split() for word in (words if wanted else ()))
    place = next((n for n, own in enumerate(tokens) if not wanted.isdisjoint(own)), 0)
    start = max(place - _SNIPPET_LEAD, 0)
    rest = " ".join(words[start:place])[-_SNIPPET // 3 :], *words[place : place + _SNIPPET]
    return "…" * bool(start) + shorten(one_line(" ".join(rest)), _SNIPPET)


@lru_cache(maxsize=1)
def _wanted_tokens(query: str) -> frozenset[str]:
    phrases = re.findall('"(.*?)"', compile_query(query).wanted) if query else ()
    # A phrase is looked for by its longest word, and so not by "the".
    return frozenset(max(phrase.split(), key=len) for phrase in phrases)
