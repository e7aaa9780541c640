"""The first sentence or two of a post, less any boilerplate."""

import re
from collections.abc import Container

from pipeline.text import stopwords, tokenize

LENGTH = 260
_ENOUGH = 110
_FEWEST_WORDS = 3
_SENTENCE_END = re.compile(r"(?<![A-Z][a-z])(?<![A-Z])[.!?…][\"”’)]?\s+(?=[^a-z])|[。！？]")
_PART_WORD = re.compile(r"[,;:]? \S{0,30}$")


def excerpt(title: str, text: str, own_words: Container[str]) -> str:
    """`own_words` are those that were counted for the post, so none of its boilerplate's."""
    text = " ".join(tokenize.without_unexpanded_markup(text).split())
    text = text.removeprefix(title).lstrip(" .:-–—") if title else ""
    if " | " in text[:_ENOUGH]:  # A picture's caption, whose credit runs on into the text.
        return ""
    ends = [found.end() for found in _SENTENCE_END.finditer(f"{text} A")]
    sentences = [
        text[start:end].strip() for start, end in zip([0, *ends], [*ends, None], strict=True)
    ]
    chosen = ""
    for place, sentence in enumerate(sentences):
        words = set(tokenize.split(sentence).split()) - stopwords.english()
        own = sum(
            word in own_words or word[:-1] in own_words or f"{word}s" in own_words for word in words
        )
        is_whole = place < len(ends)
        if own < max(len(words) / 3, 1 if chosen else _FEWEST_WORDS):
            if chosen:
                break
        elif not chosen:
            chosen = sentence
        elif is_whole and len(chosen) < _ENOUGH and len(chosen + sentence) < LENGTH:
            chosen += f" {sentence}"
        else:
            break
    return chosen if len(chosen) <= LENGTH else _PART_WORD.sub("", chosen[:LENGTH]) + "…"
