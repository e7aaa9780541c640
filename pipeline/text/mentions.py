"""Tell whether a post mentions a word or a phrase that the user named."""

import re
from collections.abc import Sequence

from pipeline._util.text import folded
from pipeline.text import stopwords, tokenize


class Mentions:
    """Blind to case, accents and plurals. It reads the split words, so "rust" is not in "trust"."""

    def __init__(self, terms: Sequence[str]) -> None:
        self._patterns = {term: _pattern(term) for term in terms if term.strip()}

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def found_in(self, words: str, text: str) -> list[str]:
        """`words` are the split words of `text`, of which a start will do."""
        words, text = folded(words), folded(text)
        return [
            term
            for term, (pattern, needs_text) in self._patterns.items()
            if pattern.search(text if needs_text else words)
        ]


def _pattern(term: str) -> tuple[re.Pattern[str], bool]:
    """The pattern, and whether it must be looked for in the text, as "R" or "iOS 7" must."""
    tokens = folded(tokenize.split_post(term, "")).replace(f" {tokenize.STOP}", "").split()
    if len(tokens) < len(term.split()):
        spaced = r"\s+".join(map(re.escape, folded(term).split()))
        return re.compile(rf"(?<!\w){spaced}(?!\w)"), True
    stops = rf"(?: {re.escape(tokenize.NAME)}\S+)* "  # A name may stand between two words.
    return re.compile(rf"(?<!\S){stops.join(map(_forms, tokens))}(?!\S)"), False


def _forms(word: str) -> str:
    forms = stopwords.with_plurals(
        frozenset([word, *(one for one in stopwords.singulars_of(word) if len(one) > 3)])
    )
    return f"(?:{'|'.join(map(re.escape, sorted(forms)))})"
