"""What a reader would see of a piece of HTML."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from pipeline._util.text import one_line, with_references_decoded

OPENING_LENGTH = 700
# White space that marks, in the text, where a block ended and where a picture or the like stood.
_BREAK, _GAP = "\f", "\v"
_SEPARATING_INLINE_TAG = re.compile(r"<(?=/?(?:img|label|q|sup)[\s/>])", re.IGNORECASE)
_BLOCK_TAG = re.compile(
    r"<(?=/?(?!(?:a|abbr|acronym|b|bdi|bdo|big|cite|code|del|dfn|em|font|i|ins|kbd|mark|nobr|rb|rp"
    r"|rt|ruby|s|samp|small|span|strike|strong|sub|time|tt|u|var|wbr|img|label|q|sup)[\s/>])[a-z])",
    re.IGNORECASE,
)
_UNSEEN = (
    "script, style, template, noscript, iframe, object, video, audio, svg, title, rt, rp, [hidden],"
    '[style*="display:none" i], [style*="display: none" i]'
)
_NOT_PROSE = (
    "h1, h2, h3, h4, h5, h6, pre, nav, aside, header, footer, form, button, summary, figcaption,"
    'caption, th, sup a, li > a[href*="#"]:only-child, li > a[href^="#"], p > code:only-of-type,'
    '#toc, .toc, [class*="caption" i], [class*="credit" i], [class*="byline" i], figure'
)
_BROKEN_SENTENCE = re.compile(r"\n(?<=[\w,]\n)(?=[a-z])")
_CLOSING_TAG = re.compile(
    r"</(a|abbr|b|blockquote|cite|code|del|div|em|font|h\d|i|ins|kbd|li|mark|p|pre|q|s|small|span"
    r"|strike|strong|sub|sup|td|tt|u|var)>",
    re.IGNORECASE,
)
_VOID_TAG = re.compile(r"<(?:w?br ?/>|img\s[^<>]*src=)|(?<=\S)<w?br>", re.IGNORECASE)
_PLAIN_BREAK = re.compile(r"\n\s*\n|(?<=[^\w\s,]) ?\r?\n|\n(?=\W|http)")
_ADDRESS = re.compile(r"https?://[^\s<>\"()\[\]]+")
_FILE_NAME = re.compile(r"\S+\.(?:png|jpe?g|gif|webp|svg)", re.IGNORECASE)
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml",
               "application/feed+json")  # fmt: skip


class Content(NamedTuple):
    text: str = ""
    links: tuple[str, ...] = ()
    picture_text: str = ""  # What its pictures say of themselves, if it has no text.
    opening: str = ""  # The start of its prose, with a line for each paragraph.


def _links_in(text: str) -> list[str]:
    return [link.rstrip(".,;:!?") for link in _ADDRESS.findall(text)] if "://" in text else []


def _opening(paragraphs: list[str]) -> str:
    lines, length = [], 0
    for line in filter(None, map(one_line, paragraphs)):
        lines.append(line)
        if (length := length + len(line)) > OPENING_LENGTH:
            break
    opening = _BROKEN_SENTENCE.sub(" ", "\n".join(lines)[: OPENING_LENGTH + 1])
    return opening.rpartition(" ")[0] or opening if length > OPENING_LENGTH else opening


def read_plain(text: str) -> Content:
    paragraphs = _PLAIN_BREAK.split(text[: 10 * OPENING_LENGTH])
    return Content(one_line(text), tuple(_links_in(text)), opening=_opening(paragraphs))


def read_html(html: str) -> Content:
    if "<" not in html and "&" not in html:
        return read_plain(html)
    marked = _BLOCK_TAG.sub(f"{_BREAK}<", _SEPARATING_INLINE_TAG.sub(f"{_GAP}<", html))
    page = LexborHTMLParser(marked)
    for node in reversed(page.css(_UNSEEN)):
        node.decompose(recursive=False)
    seen = page.body.text() if page.body else ""
    text = one_line(seen)
    anchors = [anchor.attrs.get("href") or "" for anchor in page.css('a[href^="http"]')]
    pictures = [] if text else page.css("img")
    said = (picture.attrs.get(name) or "" for picture in pictures for name in ("alt", "title"))
    picture_text = " ".join(text for text in dict.fromkeys(said) if not _FILE_NAME.fullmatch(text))
    prose = _prose(page, seen).replace(_GAP, "")
    paragraphs = prose.split(_BREAK) if _BREAK in prose else _PLAIN_BREAK.split(prose)
    links = (*anchors, *_links_in(text))
    return Content(text, links, one_line(picture_text), _opening(paragraphs))


def _prose(page: LexborHTMLParser, seen: str) -> str:
    """It takes the rest out of the page."""
    others = page.css(_NOT_PROSE)
    for node in reversed(others):
        is_quotation = node.tag == "figure" and node.css_first("blockquote")
        is_in_sentence = (
            node.tag == "code" and node.parent and node.parent.text().strip() != node.text().strip()
        )
        if not is_quotation and not is_in_sentence:
            node.decompose(recursive=False)
    return page.body.text() if others and page.body else seen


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
