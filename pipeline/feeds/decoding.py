"""From a feed's bytes to UTF-8."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from feedparser.encodings import convert_to_utf8
from frostwork.encoding import codec_name, resolve_label

_LABEL = re.compile(rb"""(?:^<\?xml[^>]*encoding|charset)\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_DECLARATION = re.compile(rb"<\?xml\s[^>]{0,200}>")
_REPLACEMENT = "\ufffd".encode()
_LARGE = 4_000_000
_ITEM_START = re.compile(rb'<(?:item|entry)[ >]|"id": ?["0-9]')
_LAST_RESORTS = ("windows-1252", "iso-8859-2", "")  # What feedparser ends on when no label fits.


class Decoded(NamedTuple):
    utf8: bytes
    doubtful: bool


def decode(body: bytes, content_type: str | None) -> Decoded:
    body = _from_declaration(body)
    found = _DECLARATION.match(body)
    start = found.end() if found else 0
    parameters = (content_type or "").partition(";")[2].encode("ascii", "ignore")
    header = {"content-type": f"application/xml;{_as_browsers_read(parameters).decode()}"}
    # On a line of its own, or feedparser takes the line's last `encoding=`.
    declaration = _as_browsers_read(b" ".join(found[0].split())) + b"\n" if found else b""

    # Those that the publisher sent are its own text, which we have decoded rightly.
    own = body.count(_REPLACEMENT)

    def decoded(piece: bytes) -> Decoded:
        result: dict[str, Any] = {}
        utf8 = convert_to_utf8(header, declaration + piece, result)
        doubtful = result["encoding"] in _LAST_RESORTS or utf8.count(_REPLACEMENT) > own
        return Decoded(utf8[utf8.find(b"?>") + 2 :].removeprefix(b"\n"), doubtful)

    if len(body) < _LARGE and not (whole := decoded(body[start:])).doubtful:
        return whole
    # Item by item, so that a stray byte spoils only its own, and a large feed fits in memory.
    starts = [start, *(item.start() for item in _ITEM_START.finditer(body, start)), len(body)]
    pieces = [decoded(body[first:last]) for first, last in pairwise(starts)]
    return Decoded(b"".join(piece.utf8 for piece in pieces), any(p.doubtful for p in pieces))


def _from_declaration(body: bytes) -> bytes:
    """Drop what a server printed ahead of the declaration, which hides the encoding."""
    start = body.find(b"<?xml ", 0, 65536)
    before = body[: max(start, 0)]
    inside_document = re.search(rb"(?i)<(?:html|rss|feed|rdf:)|jsonfeed\.org", before)
    return body if start <= 0 or inside_document else body[start:]


def _as_browsers_read(labelled: bytes) -> bytes:
    """Publishers write "euc-kr" or "shift_jis" and mean the Windows superset, as browsers know."""

    def widened(found: re.Match[bytes]) -> bytes:
        label = found[1].decode()
        known = resolve_label(label)
        if known in (None, "replacement"):  # Python may know it all the same.
            return found[0]
        # A label that can be read as ASCII is not in UTF-16. Real UTF-16 is known by its bytes.
        name = "utf-8" if str(known).startswith("UTF") else codec_name(label) or label
        return found[0].removesuffix(found[1]) + name.replace("gbk", "gb18030").encode()

    return _LABEL.sub(widened, labelled)
