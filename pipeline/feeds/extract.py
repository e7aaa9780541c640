"""Find the article in a web page. It runs in a parsing worker."""

from typing import NamedTuple

from pipeline._util.text import one_line
from pipeline.errors import FeedError

_OPENING = 700  # Characters.


class Article(NamedTuple):
    text: str
    opening: str  # A line for each paragraph.


def extract(content: bytes) -> Article:
    import trafilatura

    found = trafilatura.extract(content, include_comments=False, include_tables=False)
    if not found:
        raise FeedError("the page has no article")
    return Article(one_line(found), "\n".join(map(one_line, found[:_OPENING].splitlines())))


def start_of_text(content: bytes, length: int) -> str:
    return content[:length].decode("utf-8-sig", "replace")
