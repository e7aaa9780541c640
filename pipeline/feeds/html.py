"""What a reader would see of a piece of HTML."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from pipeline._util.text import one_line, with_references_decoded

# Every tag but these separates words.
_WORD_BOUNDARY = re.compile(
    r"<(?=/?(?!(?:a|abbr|acronym|b|bdi|bdo|big|cite|code|del|dfn|em|font|i|ins|kbd|mark|nobr|rb|rp"
    r"|rt|ruby|s|samp|small|span|strike|strong|sub|time|tt|u|var|wbr)[\s/>])[a-z])",
    re.IGNORECASE,
)
_UNSEEN = (
    "script, style, template, noscript, iframe, object, video, audio, svg, title, rt, rp, [hidden],"
    '[style*="display:none" i], [style*="display: none" i]'
)
_CLOSING_TAG = re.compile(
    r"</(a|abbr|b|blockquote|cite|code|del|div|em|font|h\d|i|ins|kbd|li|mark|p|pre|q|s|small|span"
    r"|strike|strong|sub|sup|td|tt|u|var)>",
    re.IGNORECASE,
)
_VOID_TAG = re.compile(r"<(?:w?br ?/>|img\s[^<>]*src=)|(?<=\S)<w?br>", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://[^\s<>\"()\[\]]+")
_FILE_NAME = re.compile(r"\S+\.(?:png|jpe?g|gif|webp|svg)", re.IGNORECASE)
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml",
               "application/feed+json")  # fmt: skip


class Content(NamedTuple):
    text: str = ""
    links: tuple[str, ...] = ()
    picture_text: str = ""  # What its pictures say of themselves, if it has no text.


def read_plain(text: str) -> Content:
    links = _ADDRESS.findall(text) if "://" in text else ()
    return Content(one_line(text), tuple(link.rstrip(".,;:!?") for link in links))


def read_html(html: str) -> Content:
    if "<" not in html and "&" not in html:
        return read_plain(html)
    page = LexborHTMLParser(_WORD_BOUNDARY.sub(" <", html))
    for node in reversed(page.css(_UNSEEN)):
        node.decompose(recursive=False)
    content = read_plain(page.body.text() if page.body else "")
    anchors = (anchor.attrs.get("href") or "" for anchor in page.css('a[href^="http"]'))
    pictures = [] if content.text else page.css("img")
    said = (picture.attrs.get(name) or "" for picture in pictures for name in ("alt", "title"))
    picture_text = " ".join(text for text in dict.fromkeys(said) if not _FILE_NAME.fullmatch(text))
    return Content(content.text, (*anchors, *content.links), one_line(picture_text))


def is_html(text: str) -> bool:
    """Many feeds call their HTML plain text; a closing tag gives that away."""
    return bool(_CLOSING_TAG.search(text))


def read_title(title: str) -> str:
    """Formatting goes. Any other tag is what the title talks about, and stays."""
    if "<" not in title:
        return one_line(with_references_decoded(title))
    closed = {name.lower() for name in _CLOSING_TAG.findall(title)}

    def escape_unless_markup(found: re.Match[str]) -> str:
        name = (found[1] or "").lower()
        return found[0] if name in closed or _VOID_TAG.match(title, found.start()) else "&lt;"

    return read_html(re.sub(r"<(?=/?(\w+)|)", escape_unless_markup, title)).text


def advertised_feed(html: str) -> tuple[str, str] | None:
    """The page's base address and its first feed, which by convention is the main one."""
    page = LexborHTMLParser(html)
    base = page.css_first("base[href]")
    links = [
        link.attributes
        for link in page.css('link[rel~="alternate" i][href], link[rel~="feed" i][href]')
        if (link.attributes.get("type") or "").lower().partition(";")[0].strip() in _FEED_TYPES
    ]
    if not links:
        return None
    main = min(links, key=lambda link: "comments" in f"{link.get('title')} {link['href']}".lower())
    return (base.attributes["href"] or "" if base else ""), main["href"] or ""
