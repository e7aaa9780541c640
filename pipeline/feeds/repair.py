"""Mend the common faults of XML feeds, so that the parser neither fails nor loses text."""

import html
import re
from html.entities import html5
from xml.sax import saxutils

from pipeline.errors import FeedError
from pipeline.files import MEGABYTE

MAX_ENTITY_GROWTH = MEGABYTE

_ROOT = re.compile(
    r"<!--.*?-->|<((?:\w+:)?(?:rss|feed|rdf|channel))[\s>]", re.DOTALL | re.IGNORECASE
)
_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')""")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CDATA = re.compile(r"(<!\[CDATA\[.*?\]\]>)", re.DOTALL)
_ODD_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(#\d+;|#[xX][\da-fA-F]+;|[\w.-]+;)?")
_BARE_LESS_THAN = re.compile(r"<(?![^\W\d]|[/!?])")
_ESCAPED_BODY = re.compile(
    r"(<(description|summary|content(?::encoded)?)\b[^<>]*>)([^<]++)(?=</\2>)"
)
_ITEM_TAG = re.compile(r"<(/?)((?:\w+:)?(?:item|entry))(?:\s[^<>]*)?>", re.IGNORECASE)
_HALF_FIELD = re.compile(r"<(?:(?:link|guid|id|pubDate|published|updated)\b[^<]*|[^<>]*)\Z")
_OPEN_FIELD = re.compile(r"<(description|summary|content(?::encoded)?)\b(?!.*</\1>)", re.DOTALL)


def from_declaration(body: bytes) -> bytes:
    """Drop what a server printed ahead of the declaration, which hides the encoding."""
    start = body.find(b"<?xml ", 0, 65536)
    before = body[: max(start, 0)]
    inside_document = re.search(rb"(?i)<(?:html|rss|feed|rdf:)|jsonfeed\.org", before)
    return body if start <= 0 or inside_document else body[start:]


def repaired_feed(text: str) -> tuple[bytes, bool] | None:
    """The document from its root on, in UTF-8, and whether its last item was cut off."""
    root = next((found for found in _ROOT.finditer(text) if found[1]), None)
    if root is None:
        return None
    declared = {name: a or b for name, a, b in _ENTITY.findall(text, 0, root.start())}
    text, cut_off = _closed(_FORBIDDEN.sub(" ", text[root.start() :]), root[1])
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
    del text
    for place in range(0, len(pieces), 2):
        pieces[place] = _BARE_LESS_THAN.sub("&lt;", _ODD_AMPERSAND.sub(mend, pieces[place]))
        pieces[place] = _ESCAPED_BODY.sub(_as_cdata, pieces[place])
    return b"".join(piece.encode() for piece in pieces), cut_off


def _as_cdata(found: re.Match[str]) -> str:
    """The same text in one piece. The parser would make a call for each escape and line."""
    text = saxutils.unescape(found[3], {"&quot;": '"', "&apos;": "'", "&#x27;": "'", "\n": " "})
    return found[0] if "]]>" in text else f"{found[1]}<![CDATA[{text}]]>"


def _closed(text: str, root: str) -> tuple[str, bool]:
    """Drop what follows the feed, or close the item in which it was cut off."""
    end = text.rfind(f"</{root}>")
    tags = list(_ITEM_TAG.finditer(text, max(end, 0)))
    if not tags:
        return (text if end < 0 else text[: end + len(root) + 3]), False
    last = tags[-1]
    if last[1]:
        return text[: last.end()], False
    if text.rfind("<![CDATA[") > text.rfind("]]>"):
        text += "]]>"
    text = _HALF_FIELD.sub("", text)
    open_field = _OPEN_FIELD.search(text, last.end())
    return text + (f"</{open_field[1]}>" if open_field else "") + f"</{last[2]}>", True
