"""A digest as each service must get it, so that a feed's text stays text and nothing is refused."""

import re

from apprise import NotifyBase, NotifyFormat

from pipeline.render.digest import digest_text
from pipeline.render.templating import as_chat_text
from pipeline.types import Digest

# Apprise calls these plain text, but they render Markdown.
_RENDER_MARKDOWN = ("Discord", "Fluxer", "Guilded", "Mattermost", "Zulip")
# For these Apprise converts Markdown, and would escape an entity again.
_CONVERT_MARKDOWN = ("Google Chat", "Slack")
_SMALLEST_MAIL = 20_000  # Characters. A service that takes less HTML is a chat.
_MARGIN = 0.9  # Of a service's limit, since Apprise may add escapes.


def messages_for(service: NotifyBase, digest: Digest) -> list[tuple[str, str]]:
    """Each with its title. A long digest is split between its entries."""
    kind, name = service.resolve_format(), str(service.service_name)
    has_title = service.title_maxlen > 0
    if kind == NotifyFormat.HTML and has_title and service.body_maxlen > _SMALLEST_MAIL:
        return [(as_chat_text(digest.subject), digest_text(digest, "digest.html", heading=False))]
    if kind == NotifyFormat.HTML:
        template = "chat.html"
    elif kind == NotifyFormat.MARKDOWN or name in _RENDER_MARKDOWN:
        template = "digest.md"
    else:
        template = "digest.txt"
    text = digest_text(digest, template, heading=not has_title)
    if kind == NotifyFormat.MARKDOWN and name in _CONVERT_MARKDOWN:
        text = text.replace("&lt;", r"\<").replace("&gt;", r"\>").replace("&amp;", "&")
    title = as_chat_text(digest.heading) if has_title else ""
    pieces = _split(text, int(_MARGIN * service.body_maxlen) - len(title.encode()))
    return [("" if number else title, piece) for number, piece in enumerate(pieces)]


def _split(text: str, most_bytes: int) -> list[str]:
    pieces = [""]
    for entry in re.split(r"(?m)^(?=\S)", text):
        if pieces[-1] and len((pieces[-1] + entry).encode()) > most_bytes:
            pieces.append("")
        pieces[-1] += entry
    return [piece.strip() for piece in pieces]
