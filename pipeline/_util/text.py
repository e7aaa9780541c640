"""Small helpers for text that people will read."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from html.entities import html5
from itertools import takewhile

# Control characters, direction overrides and code points that XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# Accents, the vowel points of Hebrew and Arabic, apostrophes, and characters that are not seen.
# The marks of other scripts tell words apart, as does that of the Cyrillic й.
_IGNORED = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670"
    "'’ʼ\xad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff](?<!и\u0306)"
)
_PLAIN_LETTERS = dict(zip("łøđðħŧıɨƶæœþ", [*"loddhtiiz", "ae", "oe", "th"], strict=True))
_STROKED = re.compile(f"[{''.join(_PLAIN_LETTERS)}]")
_KEPT = 10  # Characters of a label, at its start and before the place where it differs.
_REFERENCE = re.compile(r"&(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,32};)")


def with_references_decoded(text: str) -> str:
    """Only whole references, so that the `&section=` of an address stays as it is."""
    return _REFERENCE.sub(
        lambda found: html.unescape(found[0]) if "#" in found[1] else html5.get(found[1], found[0]),
        text,
    )


def printable(text: str) -> str:
    """Make text safe for a terminal or an XML file, keeping its layout."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(printable(line).split())


def folded(text: str) -> str:
    """For matching what people type: blind to case, accents and apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    # ™ would become letters of the word before it.
    apart = unicodedata.normalize("NFKD", text.replace("™", " ").replace("℠", " ")).casefold()
    bare = unicodedata.normalize("NFC", _IGNORED.sub("", apart))
    return _STROKED.sub(lambda letter: _PLAIN_LETTERS[letter[0]], bare)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def shortened_apart(labels: Sequence[str], shortened: Callable[[str], str]) -> list[str]:
    """Labels that would look alike without their ends lose their middles instead."""
    shown = list(map(shortened, labels))
    places = defaultdict(list)
    for place, label in enumerate(shown):
        places[label].append(place)
    for alike in places.values():
        if len(whole := {labels[place] for place in alike}) > 1:
            pairs = zip(min(whole), max(whole), strict=False)
            common = "".join(a for a, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            start = max(common.rstrip().rfind(" ") + 1, len(common) - _KEPT)
            if start > _KEPT + 1:
                cut = [f"{labels[place][:_KEPT]}…{labels[place][start:]}" for place in alike]
                for place, label in zip(alike, shortened_apart(cut, shortened), strict=True):
                    shown[place] = label
    return shown


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def distinct(names: Iterable[str]) -> list[str]:
    """Number the repeats, without taking a name that another entry has."""
    names = list(names)
    taken = set(names)
    uses: dict[str, int] = {}
    result = []
    for name in names:
        label = name
        if name in uses:
            while label in taken:
                uses[name] += 1
                label = f"{name} ({uses[name]})"
            taken.add(label)
        else:
            uses[name] = 1
        result.append(label)
    return result
