"""From the bytes of an RSS, Atom or JSON feed to its title and items."""

import calendar
import html
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, NamedTuple

import feedparser
from w3lib.encoding import html_to_unicode

from pipeline.errors import FeedError
from pipeline.feeds import addresses, markup, repair
from pipeline.models import HOUR, Item, ParsedFeed, WebPage
from pipeline.text import one_line, shorten

EARLIEST_DATE = calendar.timegm((1980, 1, 1, 0, 0, 0))  # Earlier ones are unset clocks.
CLOCK_SLACK = HOUR
MAX_TITLE_LENGTH = 1000
_PAGE_HEAD = 2_000_000  # Characters in which a page may advertise its feed.


class _Document(NamedTuple):
    title: str
    site: str
    items: list[Item]


def parse(
    body: bytes, content_type: str | None, feed_addresses: tuple[str, ...], now: int
) -> ParsedFeed | WebPage:
    """`feed_addresses` are those that led to the body, the last one serving it."""
    text = html_to_unicode(content_type, repair.from_declaration(body))[1]
    if not text.strip():
        raise FeedError("it is empty, not a feed")
    undecodable = "\ufffd" in text
    document = _json_feed(text)
    xml = None if document or text.lstrip().startswith("{") else repair.repaired_feed(text)
    text = text[:_PAGE_HEAD]  # One emoji makes text four times its size, so let it go early.
    document = document or (_xml_feed(*xml, "<html" in text[:2000].lower()) if xml else None)
    if document is None:
        advertised = markup.advertised_feed(text)
        if advertised is None or not feed_addresses:
            return WebPage(None)
        base, link = advertised
        base = addresses.join(feed_addresses[-1], base) or feed_addresses[-1]
        return WebPage(addresses.join(base, link) or link)
    links = addresses.PublicLinks(document.site, feed_addresses)
    items = [
        Item(
            one_line(guid),
            links.resolve(one_line(link)),
            shorten(links.scrub(title), MAX_TITLE_LENGTH),
            content if title else links.scrub(content),  # Its start stands in for a title.
            date if date and EARLIEST_DATE <= date <= now + CLOCK_SLACK else None,
            cut_off,
        )
        for guid, link, title, content, date, cut_off in document.items
        if title or content or link or guid
    ]
    title = shorten(links.scrub(document.title), MAX_TITLE_LENGTH)
    return ParsedFeed(title, items, undecodable)


def _xml_feed(xml: bytes, cut_off: bool, inside_a_page: bool) -> _Document | None:
    parsed = feedparser.parse(
        BytesIO(xml),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.entries and (not parsed.get("version") or inside_a_page):
        return None
    is_atom = parsed.get("version", "").startswith("atom")
    items = []
    for entry in parsed.entries:
        bodies = [*entry.get("content", []), entry.get("summary_detail") or entry.get("summary")]
        link = entry.get("link", "")
        if (
            entry.get("guidislink")
            and link == entry.get("id")
            and not link.startswith(("http", "/"))
        ):
            link = ""  # An opaque guid, which the parser took for a permalink.
        # dict.get avoids the parser's deprecated aliasing of one date to another.
        dates = (dict.get(entry, f"{kind}_parsed") for kind in ("published", "updated", "created"))
        given = next((date for date in dates if date and 1 < date.tm_year < 9999), None)
        items.append(
            Item(
                entry.get("id", ""),
                link,
                _text_of(entry.get("title_detail"), is_atom),
                max(_distinct_texts(bodies, is_atom), key=len),
                calendar.timegm(given) if given else None,
            )
        )
    if cut_off and items:
        last = items.pop()
        if last.text and (last.link or last.guid):  # Enough to know it by when it comes whole.
            items.append(last._replace(cut_off=True))
    title = _text_of(parsed.feed.get("title_detail"), is_atom)
    return _Document(title, parsed.feed.get("link", ""), items)


def _distinct_texts(bodies: list[Any], is_atom: bool) -> list[str]:
    details = [
        {"value": body, "type": "text/html"} if isinstance(body, str) else body for body in bodies
    ]
    unique = {detail["value"]: detail for detail in reversed(details) if detail}
    return [_text_of(detail, is_atom) for detail in unique.values()] or [""]


def _text_of(detail: Mapping[str, str] | None, is_atom: bool) -> str:
    if not detail:
        return ""
    value, kind = detail["value"], detail["type"]
    # Many feeds call their HTML plain text; a closing tag gives that away.
    if "html" in kind or (
        "</" in value and feedparser.mixin._FeedParserMixin.looks_like_html(value)
    ):
        return markup.visible_text(value)
    if not kind.startswith("text"):
        return ""
    return one_line(value if is_atom else html.unescape(value))


def _json_feed(text: str) -> _Document | None:
    start = text.find("{")
    if start < 0 or ("jsonfeed.org" not in text and start > len(text) - len(text.lstrip())):
        return None
    try:
        feed = json.JSONDecoder(strict=False).raw_decode(text, start)[0]
    except (ValueError, RecursionError) as error:
        if text[:start].strip():
            return None
        raise FeedError("it is JSON that is damaged or cut off") from error
    if not isinstance(feed.get("items"), list) or not {"version", "title"} & feed.keys():
        return None
    items = [_json_item(item) for item in feed["items"] if isinstance(item, dict)]
    return _Document(_field(feed, "title"), _field(feed, "home_page_url"), items)


def _field(record: Mapping[str, object], name: str) -> str:
    value = record.get(name)
    return one_line(str(value)) if isinstance(value, str | int | float) else ""


def _json_item(item: Mapping[str, object]) -> Item:
    texts = (
        markup.visible_text(_field(item, "content_html")),
        _field(item, "content_text"),
        _field(item, "summary"),
    )
    return Item(
        _field(item, "id"),
        _field(item, "url") or _field(item, "external_url"),
        _field(item, "title"),
        max(texts, key=len),
        _json_date(_field(item, "date_published")) or _json_date(_field(item, "date_modified")),
    )


def _json_date(text: str) -> int | None:
    try:
        moment = datetime.fromisoformat(text.upper())
        return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    except (ValueError, OverflowError):
        return None
