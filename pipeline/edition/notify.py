"""Send a digest through Apprise. Its addresses hold passwords, so none is ever repeated."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from urllib.parse import unquote

import apprise

from pipeline._util.privacy import Secrets
from pipeline._util.text import one_line, shorten
from pipeline.render.digest import digest_text
from pipeline.render.templating import as_chat_text
from pipeline.types import Digest

_ENDINGS = {
    apprise.NotifyFormat.HTML: "html",
    apprise.NotifyFormat.MARKDOWN: "md",
    apprise.NotifyFormat.TEXT: "txt",
}


def send(digest: Digest, address: str) -> str | None:
    """Returns what went wrong, if anything did."""
    with _complaints() as complaints:
        service = apprise.Apprise.instantiate(address, suppress_exceptions=True)
        if service is None:
            return "it is not an address that Apprise knows, or a part of it is missing"
        kind = service.resolve_format()
        body = digest_text(digest, _ENDINGS[kind])
        if service.overflow_mode == apprise.OverflowMode.UPSTREAM:
            service.overflow_mode = apprise.OverflowMode.SPLIT  # A chat refuses a long message.
        # Some chats read a title as Markdown, so only a mail has a headline in its subject.
        title = digest.subject if kind == apprise.NotifyFormat.HTML else digest.heading
        if apprise.Apprise(service).notify(body, as_chat_text(title), body_format=kind):
            return None
    pieces = re.split(r"[/:@?&=#,]", address.partition("://")[2])
    secrets = Secrets(
        {spelling for piece in pieces if piece for spelling in (piece, unquote(piece))}
    )
    reason = complaints[0].getMessage() if complaints else "the service did not take it"
    return shorten(one_line(secrets.mask(reason)), 200).rstrip(".")


@contextmanager
def _complaints() -> Iterator[list[logging.LogRecord]]:
    """Apprise says why it failed only in its log, which may quote an address."""
    logger, handler = logging.getLogger("apprise"), BufferingHandler(10_000)
    before = logger.level, logger.propagate
    logger.setLevel(logging.WARNING)
    logger.propagate = False
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
        logger.setLevel(before[0])
        logger.propagate = before[1]
