"""What a reader would see of a piece of HTML."""

import re

from selectolax.lexbor import LexborHTMLParser

from pipeline.text import one_line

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
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml",
               "application/feed+json")  # fmt: skip


def visible_text(html: str) -> str:
    if "<" not in html and "&" not in html:
        return one_line(html)
    page = LexborHTMLParser(_WORD_BOUNDARY.sub(" <", html))
    for node in reversed(page.css(_UNSEEN)):
        node.decompose(recursive=False)
    return one_line(page.body.text() if page.body else "")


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
