"""The fields of an RSS, Atom or JSON feed, as it gives them."""

import json
from collections.abc import Mapping
from io import BytesIO
from typing import Any, NamedTuple

import feedparser
from ftfy import fix_encoding

from pipeline._util.text import one_line, printable, with_references_decoded
from pipeline.errors import FeedError
from pipeline.feeds import html, repair
from pipeline.feeds.html import Content


class Entry(NamedTuple):
    guid: str
    link: str
    title: str
    text: str
    dates: list[str]  # The most telling first.
    links: tuple[str, ...]
    opening: str
    cut_off: bool = False


class Document(NamedTuple):
    title: str
    site: str
    entries: list[Entry]


def read_document(utf8: bytes) -> Document | None:
    """None if it is no feed."""
    document = _json_feed(utf8)
    if document or utf8[:1000].lstrip().startswith(b"{"):
        return document
    repaired = repair.repaired_feed(utf8)
    return repaired and _xml_feed(repaired, b"<html" in utf8[:2000].lower())


def _xml_feed(repaired: repair.Repaired, inside_a_page: bool) -> Document | None:
    parsed = feedparser.parse(
        BytesIO(repaired.xml),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.entries and (not parsed.get("version") or inside_a_page):
        return None
    entries = []
    while parsed.entries:  # Each is let go once it is read. As a plain dict it has no aliases.
        entries.append(_xml_entry(dict(dict.items(parsed.entries.pop())), repaired))
    entries.reverse()
    if repaired.cut_off and entries:
        last = entries.pop()
        if last.text and (last.link or last.guid):  # Enough to know it by when it comes whole.
            entries.append(last._replace(cut_off=True))
    title = html.read_title(parsed.feed.get("title", ""))
    return Document(title, parsed.feed.get("link", ""), entries)


def _xml_entry(entry: dict[str, Any], repaired: repair.Repaired) -> Entry:
    guid, link = entry.get("id", ""), entry.get("link", "")
    if entry.get("guidislink") and link == guid and not link.startswith(("http", "/")):
        link = ""  # An opaque guid, which the parser took for a permalink.
    related = {other.get("rel"): other.get("href", "") for other in entry.get("links", [])[::-1]}
    summary = entry.get("summary_detail") or {"value": entry.get("summary", ""), "type": "html"}
    bodies = {
        repaired.restored(b["value"]): b["type"] for b in [summary, *entry.get("content", [])]
    }
    own = Content()
    for value in sorted(bodies, key=len, reverse=True):
        if len(value) > len(own.text):
            other = _content(value, bodies[value])
            own = max(
                own, other, key=lambda content: (len(content.text), len(content.picture_text))
            )
    # A picture's or a video's words speak only for a post that has none.
    media = (
        Content() if own.text else _content(str(entry.get("media_description_text", "")), "text")
    )
    title = entry.get("title") or ("" if own.text else str(entry.get("media_title_text", "")))
    named = (related.get("related"), related.get("via"), entry.get("feedburner_origlink"))
    return Entry(
        guid,
        link or related.get("enclosure", ""),
        html.read_title(title),
        own.text or media.text or own.picture_text,
        [entry[name] for name in ("published", "updated", "created") if entry.get(name)],
        (*(link for link in named if isinstance(link, str)), *own.links, *media.links),
        own.opening or media.opening,
    )


def _content(value: str, kind: str) -> Content:
    if "html" in kind or html.is_html(value):
        return html.read_html(value)
    is_text = kind.startswith("text")
    return html.read_plain(with_references_decoded(value)) if is_text else Content()


def _json_feed(utf8: bytes) -> Document | None:
    start = utf8.find(b"{")
    has_preamble = bool(utf8[:start].strip()) if start < 10_000 else True
    if start < 0 or (has_preamble and b"jsonfeed.org" not in utf8):
        return None
    try:
        feed = json.JSONDecoder(strict=False).raw_decode(utf8[start:].decode())[0]
    except (ValueError, RecursionError) as error:
        if has_preamble:
            return None
        raise FeedError("it is JSON that is damaged or cut off") from error
    if not isinstance(feed.get("items"), list) or not {"version", "title"} & feed.keys():
        return None
    entries = [_json_entry(item) for item in feed["items"] if isinstance(item, dict)]
    return Document(_json_title(feed), _field(feed, "home_page_url"), entries)


def _lines(record: Mapping[str, object], name: str) -> str:
    value = record.get(name)
    return printable(fix_encoding(str(value))) if isinstance(value, str | int | float) else ""


def _field(record: Mapping[str, object], name: str) -> str:
    return one_line(_lines(record, name))


def _json_title(record: Mapping[str, object]) -> str:
    return one_line(with_references_decoded(_field(record, "title")))


def _json_entry(item: Mapping[str, object]) -> Entry:
    marked_up = html.read_html(_lines(item, "content_html"))
    plain = (html.read_plain(_lines(item, name)) for name in ("content_text", "summary"))
    own = max(marked_up, *plain, key=lambda content: len(content.text))
    attachments = item.get("attachments")
    files = attachments if isinstance(attachments, list) else []
    enclosure = next((_field(file, "url") for file in files if isinstance(file, dict)), "")
    external = _field(item, "external_url")
    return Entry(
        _field(item, "id"),
        _field(item, "url") or external or enclosure,
        _json_title(item),
        own.text or marked_up.picture_text,
        [date for name in ("date_published", "date_modified") if (date := _field(item, name))],
        (external, *marked_up.links, *own.links),
        own.opening,
    )
