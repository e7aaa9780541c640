"""Mend the common faults of XML feeds, so that the parser neither fails nor loses text.

All of it works on UTF-8 bytes, since one emoji makes a Python string four times that size.
"""

import html
import re
from html.entities import html5
from typing import NamedTuple

from ftfy import fix_encoding
from ftfy.badness import is_bad
from ftfy.chardata import CHARMAP_ENCODINGS

from pipeline._util.files import MEGABYTE
from pipeline.errors import FeedError

MAX_ENTITY_GROWTH = MEGABYTE

_ROOT = re.compile(
    rb"<!--.*?-->|<((?:\w+:)?(?:rss|feed|rdf|channel))[\s>]", re.DOTALL | re.IGNORECASE
)
_ENTITY = re.compile(rb"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')""")
# XML forbids most of these, and the parser would make a call for each line.
_CONTROLS_TO_SPACES = bytes.maketrans(bytes(range(32)), b" " * 32)
_NOT_A_CHARACTER = re.compile(rb"\xef\xbf[\xbe\xbf]")
# Before Python 3.11.5, a group under *+ matches wrongly unless it is atomic.
_IN_CDATA = rb"[^\]]*+(?>\](?!\]>)[^\]]*+)*+"
_CDATA = re.compile(rb"(<!\[CDATA\[%s\]\]>)" % _IN_CDATA)
_ODD_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)(#\d+;|#[xX][\da-fA-F]+;|[\w.-]+;)?")
_BARE_LESS_THAN = re.compile(rb"<(?![A-Za-z_/!?\xc3-\xff])")
_BODY = re.compile(
    rb"<!\[CDATA\[%s\]\]>|(<((?:itunes:)?(?:description|summary|content(?::encoded)?))\b[^<>]*>)"
    rb"(?: *<!\[CDATA\[(?!\]\]>)(%s)\]\]> *|([^<]++))(?=</\2>)" % (_IN_CDATA, _IN_CDATA)
)
# In garbled text, UTF-8's continuation bytes, as a wrong encoding shows them, follow a character
# beyond ASCII. Or they are lost after Â or Ã, or Windows' punctuation has become controls.
_CONTINUATIONS = "".join(bytes(range(0x80, 0xC0)).decode(name) for name in CHARMAP_ENCODINGS)
_SUSPECT = re.compile(
    rf"[{_CONTINUATIONS}ÂÃ\ufffd](?:(?<=[^\0-\x7f].)|(?<=[ÂÃ\x80-\x9f]))[^\0-\x7f]*"
)
_PLACEHOLDER = re.compile("\uf8f0([0-9]{1,9});")
_ESCAPES = {b"&lt;": b"<", b"&gt;": b">", b"&quot;": b'"', b"&apos;": b"'", b"&#x27;": b"'",
            b"&amp;": b"&"}  # fmt: skip
_ITEM_TAG = re.compile(rb"<(/?)((?:\w+:)?(?:item|entry))(?:\s[^<>]*)?>", re.IGNORECASE)
_HALF_FIELD = re.compile(rb"<(?:(?:link|guid|id|pubDate|published|updated)\b[^<]*|[^<>]*)\Z")
_OPEN_FIELD = re.compile(rb"<(description|summary|content(?::encoded)?)\b(?!.*</\1>)", re.DOTALL)
_MEDIA_PREFIX = re.compile(rb"""xmlns:(\w+)=["']https?://search\.yahoo\.com/mrss""")
# Most of a feed's elements are these, and each costs the parser as much as one that we read.
_UNREAD = re.compile(
    rb"<(category|comments|author|source|(?:wfw|slash|thr|georss|geo|gd|app|sy|podcast):\w+"
    rb"|dc:(?:creator|subject)|itunes:(?!summary|subtitle)\w+|feedburner:(?!origLink)\w+"
    rb"""|link(?= [^<>]*\brel=["'](?:replies|edit|self|hub)["'][^<>]*/>)|generator|language"""
    rb"|dc:language|rdf:li|media:(?:thumbnail|credit|rating|category|keywords|content(?=[^<>]*/>)))(?=[\s/>])[^<>]*+"
    rb"(?:(?<=/)>|>(?>[^<]++|<!\[CDATA\[[^\]]*+\]\]>|</?(?:name|uri|email)>|<gd:[^<>]*>)*+</\1>)"
)


class Repaired(NamedTuple):
    xml: bytes  # The document from its root on, with a placeholder for each post's body.
    bodies: list[bytes]
    cut_off: bool  # It ended inside its last item.

    def restored(self, text: str) -> str:
        return _PLACEHOLDER.sub(self._body, text) if "\uf8f0" in text else text

    def _body(self, found: re.Match[str]) -> str:
        is_ours = int(found[1]) < len(self.bodies)
        return _with_encoding_fixed(self.bodies[int(found[1])]).decode() if is_ours else ""


def repaired_feed(xml: bytes) -> Repaired | None:
    root = next((found for found in _ROOT.finditer(xml) if found[1]), None)
    if root is None:
        return None
    references = _References({name: a or b for name, a, b in _ENTITY.findall(xml, 0, root.start())})
    xml = _NOT_A_CHARACTER.sub(b" ", xml[root.start() :].translate(_CONTROLS_TO_SPACES))
    xml, cut_off = _closed(xml, root[1])
    bodies: list[bytes] = []

    def set_aside(found: re.Match[bytes]) -> bytes:
        """The parser would hold every body at once, and make a call for each escape."""
        opening, _, raw, escaped = found.groups()
        if opening is None or b"base64" in opening or not (raw or b"&" in escaped):
            return found[0]
        if raw is None:
            escaped = _ODD_AMPERSAND.sub(references.mended, escaped)
            for escape, character in _ESCAPES.items():
                escaped = escaped.replace(escape, character)
        bodies.append(raw or escaped)
        return b"%s\xef\xa3\xb0%d;" % (opening, len(bodies) - 1)

    xml = _UNREAD.sub(b"", _BODY.sub(set_aside, xml))
    media = b"|".join({b"media", *_MEDIA_PREFIX.findall(xml)})
    media_text = re.compile(rb"<(/?)(?:%s):(description|title)\b([^<>]*)>" % media)
    pieces = _CDATA.split(xml)
    for place in range(0, len(pieces), 2):
        piece = _BARE_LESS_THAN.sub(b"&lt;", _ODD_AMPERSAND.sub(references.mended, pieces[place]))
        pieces[place] = media_text.sub(_set_apart, piece)
    return Repaired(b"".join(map(_with_encoding_fixed, pieces)), bodies, cut_off)


class _References:
    def __init__(self, declared: dict[bytes, bytes]) -> None:
        self._declared = declared
        self._growth = 0

    def mended(self, found: re.Match[bytes]) -> bytes:
        reference = found[1] or b""
        if (value := self._declared.get(reference[:-1])) is not None:
            self._growth += len(value)
            if self._growth > MAX_ENTITY_GROWTH:
                raise FeedError("its declared entities expand past the limit of 1 MB")
            # Entities inside the value are not followed, so none can multiply.
            text = html.unescape(re.sub(r"&\w+;", " ", value.decode()))
        elif reference.startswith(b"#"):
            # Half of a surrogate pair, or a code that no character has, becomes a space.
            text = html.unescape(found[0].decode()) if len(reference) < 20 else ""
            text = text.strip("\ufffd") or " "
        else:
            text = html5.get(reference.decode(), found[0].decode())
        return html.escape(text).encode().translate(_CONTROLS_TO_SPACES)


def _set_apart(found: re.Match[bytes]) -> bytes:
    """Rename a picture's or a video's title and text, which the parser merges with the post's."""
    return b"<%smedia_%s_text%s>" % (found[1], found[2], b"/" * found[3].endswith(b"/"))


def _with_encoding_fixed(xml: bytes) -> bytes:
    """Text by text, since a feed can mix sound text with garbled."""
    if xml.isascii():
        return xml
    texts = xml.split(b"<")
    for place, text in enumerate(texts):
        if not text.isascii() and is_bad(_suspect_parts(text.decode())):
            texts[place] = fix_encoding(text.decode()).encode()
    return b"<".join(texts)


def _suspect_parts(text: str) -> str:
    """With a little on either side. The rest cannot be garbled, and is slow to check."""
    spans = (found.span() for found in _SUSPECT.finditer(text))
    return " ".join(text[max(start - 4, 0) : end + 4] for start, end in spans)


def _closed(xml: bytes, root: bytes) -> tuple[bytes, bool]:
    """Drop what follows the feed, or close the item in which it was cut off."""
    end = xml.rfind(b"</%s>" % root)
    tags = list(_ITEM_TAG.finditer(xml, max(end, 0)))
    if not tags:
        return (xml if end < 0 else xml[: end + len(root) + 3]), False
    last = tags[-1]
    if last[1]:
        return xml[: last.end()], False
    if xml.rfind(b"<![CDATA[") > xml.rfind(b"]]>"):
        xml += b"]]>"
    xml = xml[: last.end()] + _HALF_FIELD.sub(b"", xml[last.end() :])
    open_field = _OPEN_FIELD.search(xml, last.end())
    return xml + (b"</%s>" % open_field[1] if open_field else b"") + b"</%s>" % last[2], True
