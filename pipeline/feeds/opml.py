"""OPML, the format in which feed readers exchange their lists.

Exports are often ill-formed, with bare ampersands or HTML inside an attribute. So each outline is
read on its own, and one that is damaged costs no other.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from pipeline._util.text import one_line, printable, with_references_decoded

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_BOUNDARY = re.compile(r"<(/?)outline(?=[\s/>])", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?<![\w:])([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))""")
_SELF_CLOSED = re.compile(r"/\s*>\s*(?:</\w+>\s*)*\Z")


class Outline(NamedTuple):
    title: str
    address: str  # Empty if the entry claims to be a feed but has none.
    site: str = ""
    folder: str = ""


def is_opml(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r"<opml\b", text, re.IGNORECASE))


def outlines(text: str) -> Iterator[Outline]:
    _, *pieces = _BOUNDARY.split(_COMMENT.sub("", text))
    open_folders: list[str] = []
    for closes, piece in zip(pieces[::2], pieces[1::2], strict=True):
        if closes:
            del open_folders[-1:]
            continue
        given = {
            name.lower(): one_line(with_references_decoded("".join(value)))
            for name, *value in reversed(_ATTRIBUTE.findall(piece))
        }
        title = given.get("text") or given.get("title") or ""
        is_leaf = bool(_SELF_CLOSED.search(piece))
        folder = open_folders[-1] if open_folders else ""
        is_feed = "xmlurl" in piece.lower() or given.get("type", "").lower() in ("rss", "atom")
        if is_feed or (is_leaf and given.keys() & {"url", "htmlurl"}):
            address = given.get("xmlurl") or (given.get("url", "") if is_feed else "")
            yield Outline(title, address, given.get("htmlurl", ""), folder)
        if not is_leaf:
            open_folders.append(folder if is_feed else title)


def to_opml(feeds: Iterable[Outline]) -> str:
    root = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = "Blogs by group"
    parents = {"": ElementTree.SubElement(root, "body")}
    for title, address, site, folder in feeds:
        if folder not in parents:
            parents[folder] = ElementTree.SubElement(
                parents[""], "outline", text=folder, title=folder
            )
        attributes = {"type": "rss", "text": title, "title": title, "xmlUrl": printable(address)}
        ElementTree.SubElement(
            parents[folder], "outline", attributes | ({"htmlUrl": site} if site else {})
        )
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
