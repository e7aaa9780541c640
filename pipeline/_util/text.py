"""Small helpers for text that people will read."""

import html
import re
import unicodedata
from collections.abc import Iterable
from html.entities import html5

# Control characters, direction overrides and code points that XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_ACCENTS = re.compile("[\u0300-\u036f'’ʼ]")
_REFERENCE = re.compile(r"&(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,32};)")


def with_references_decoded(text: str) -> str:
    """Only whole references, so that the `&section=` of an address stays as it is."""
    return _REFERENCE.sub(
        lambda found: html.unescape(found[0]) if "#" in found[1] else html5.get(found[1], found[0]),
        text,
    )


def printable(text: str) -> str:
    """Make text safe for a terminal or an XML file, keeping its layout."""
    return _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(printable(line).split())


def folded(text: str) -> str:
    """For matching what people type: blind to case, accents and apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    return unicodedata.normalize(
        "NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    )


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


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
