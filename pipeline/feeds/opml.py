"""OPML, the format in which feed readers exchange their lists."""

import re
from pathlib import Path
from xml.etree import ElementTree

from pipeline.errors import PipelineError

Outline = tuple[str, str]  # A title and an address.


def is_opml(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r"<opml\b", text, re.IGNORECASE))


def feed_addresses(text: str, path: Path) -> list[str]:
    import listparser

    try:
        return [feed["url"] for feed in listparser.parse(text.encode())["feeds"]]
    except (IndexError, KeyError, AssertionError) as error:
        raise PipelineError(f"{path} is damaged OPML; export it again") from error


def to_opml(folders: list[tuple[str, list[Outline]]], unfiled: list[Outline]) -> str:
    root = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = "Blogs by group"
    body = ElementTree.SubElement(root, "body")
    shelves = [
        (ElementTree.SubElement(body, "outline", text=name, title=name), feeds)
        for name, feeds in folders
    ]
    for shelf, feeds in [*shelves, (body, unfiled)]:
        for title, address in feeds:
            ElementTree.SubElement(
                shelf, "outline", type="rss", text=title, title=title, xmlUrl=address
            )
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
