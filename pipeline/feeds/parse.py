"""From the bytes of a feed to its title and items."""

import calendar

from pipeline._util.text import one_line, shorten
from pipeline._util.time import HOUR
from pipeline.errors import FeedError
from pipeline.feeds import addresses, html
from pipeline.feeds.dates import DateReader
from pipeline.feeds.decoding import decode
from pipeline.feeds.documents import read_document
from pipeline.store.records import Item, ParsedFeed, WebPage

EARLIEST_DATE = calendar.timegm((1980, 1, 1, 0, 0, 0))  # Earlier ones are unset clocks.
CLOCK_SLACK = HOUR
MAX_TITLE_LENGTH = 1000
MAX_LINKS_IN_A_POST = 40
_PAGE_HEAD = 2_000_000  # Bytes in which a page may advertise its feed.


def parse(
    body: bytes, content_type: str | None, feed_addresses: tuple[str, ...], now: int
) -> ParsedFeed | WebPage:
    """`feed_addresses` are those that led to the body, the last one serving it."""
    utf8, undecodable = decode(body, content_type)
    if not utf8 or utf8.isspace():
        raise FeedError("it is empty, not a feed")
    document = read_document(utf8)
    if document is None:
        return _web_page(utf8[:_PAGE_HEAD].decode(errors="ignore"), feed_addresses)
    base = addresses.LinkBase(one_line(document.site), feed_addresses)
    dates = DateReader([date for entry in document.entries for date in entry.dates])

    def as_title(text: str) -> str:
        return shorten(base.without_own_address(text), MAX_TITLE_LENGTH)

    def believable(given: list[str]) -> int | None:
        date = next(filter(None, map(dates.read, given)), None)
        return date if date and EARLIEST_DATE <= date <= now + CLOCK_SLACK else None

    items = [
        Item(
            one_line(guid),
            base.resolve(one_line(link)),
            as_title(title),
            text if title else base.without_own_address(text),  # Its start stands in for a title.
            believable(given),
            _outbound(links),
            None if text.startswith(opening) and opening else opening,
            cut_off,
        )
        for guid, link, title, text, given, links, opening, cut_off in document.entries
        if title or text or link or guid
    ]
    return ParsedFeed(as_title(document.title), base.site, items, undecodable)


def _outbound(links: tuple[str, ...]) -> str:
    usable = (
        link
        for link in dict.fromkeys(links)
        if 0 < len(link) <= addresses.MAX_LINK_LENGTH and link.isprintable() and " " not in link
    )
    return " ".join(list(usable)[:MAX_LINKS_IN_A_POST])


def _web_page(page: str, feed_addresses: tuple[str, ...]) -> WebPage:
    advertised = html.advertised_feed(page)
    if advertised is None or not feed_addresses:
        return WebPage(None)
    base, link = advertised
    base = addresses.join(feed_addresses[-1], base) or feed_addresses[-1]
    return WebPage(addresses.join(base, link) or link)
