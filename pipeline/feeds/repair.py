"""Mend the common faults of XML feeds, so that the parser neither fails nor loses text."""

import html
import re
from html.entities import html5

from pipeline.errors import FeedError
from pipeline.files import MEGABYTE

MAX_ENTITY_GROWTH = MEGABYTE

_ROOT = re.compile(r"<!--.*?-->|<((?:\w+:)?(?:rss|feed|rdf|channel))[\s>]", re.DOTALL | re.IGNORECASE)
_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')""")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CDATA = re.compile(r"(<!\[CDATA\[.*?\]\]>)", re.DOTALL)
_ODD_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(#\d+;|#[xX][\da-fA-F]+;|[\w.-]+;)?")
_BARE_LESS_THAN = re.compile(r"<(?![^\W\d]|[/!?])")
_ITEM_END = re.compile(r"</(?:\w+:)?(?:item|entry)\s*>", re.IGNORECASE)


def from_declaration(body: bytes) -> bytes:
    """Drop what a server printed ahead of the declaration, which hides the encoding."""
    start = body.find(b"<?xml ", 0, 65536)
    before = body[: max(start, 0)]
    inside_document = re.search(rb"(?i)<(?:html|rss|feed|rdf:)|jsonfeed\.org", before)
    return body if start <= 0 or inside_document else body[start:]


def repaired_feed(text: str) -> str | None:
    """The document from its root element on, or None if that is not a feed's."""
    root = next((found for found in _ROOT.finditer(text) if found[1]), None)
    if root is None:
        return None
    declared = {name: a or b for name, a, b in _ENTITY.findall(text, 0, root.start())}
    text = _whole_items(_FORBIDDEN.sub(" ", text[root.start() :]), root[1])
    growth = 0

    def mend(found: re.Match[str]) -> str:
        nonlocal growth
        reference = found[1] or ""
        if reference[:-1] in declared:
            # Entities inside the value are not followed, so none can multiply.
            value = html.escape(html.unescape(re.sub(r"&\w+;", " ", declared[reference[:-1]])))
            growth += len(declared[reference[:-1]])
            if growth > MAX_ENTITY_GROWTH:
                raise FeedError("its declared entities expand past the limit of 1 MB")
            return value
        if reference.startswith("#"):
            character = html.unescape(found[0]) if len(reference) < 20 else ""
            # Half of a surrogate pair, or a code that no character has, becomes a space.
            return html.escape(_FORBIDDEN.sub(" ", character.strip("\ufffd")) or " ")
        return html.escape(html5[reference]) if reference in html5 else "&amp;" + reference

    pieces = _CDATA.split(text)
    pieces[::2] = [
        _BARE_LESS_THAN.sub("&lt;", _ODD_AMPERSAND.sub(mend, piece)) for piece in pieces[::2]
    ]
    return "".join(pieces)


def _whole_items(text: str, root: str) -> str:
    """Cut off what follows the feed, or a half-written item that would pass for an edit."""
    end = text.rfind(f"</{root}>")
    last_item = max((found.end() for found in _ITEM_END.finditer(text, max(end, 0))), default=0)
    if last_item:
        return text[:last_item]
    if end >= 0:
        return text[: end + len(root) + 3]
    if re.search(r"<(?:item|entry)[\s>]", text):
        raise FeedError("the feed is cut off before its first post ends")
    return text
