"""Send a digest through Apprise. Its addresses hold passwords, so none is ever repeated."""

import hashlib
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from logging.handlers import BufferingHandler
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import unquote

import apprise

from pipeline._util.privacy import Secrets
from pipeline._util.text import one_line, shorten
from pipeline.edition.messages import messages_for
from pipeline.types import Digest

READ_SECONDS = 15
DEADLINE_SECONDS = 30  # For one address. A reply may drip for ever.
_DETAIL = "Socket Exception: "


class Outcome(NamedTuple):
    error: str | None = None
    accepted: tuple[str, ...] = ()  # After a failure, a hash for each recipient that did take it.
    is_unknown: bool = False  # No answer came, so it may have arrived.


def send(digest: Digest, address: str, accepted: Iterable[str] = ()) -> Outcome:
    """Those who have `accepted` it are skipped."""
    with _log() as records:
        asset = apprise.AppriseAsset(
            service_timeout=0
        )  # Its own limit leaves a thread that blocks exit.
        service = apprise.Apprise.instantiate(address, asset, suppress_exceptions=True)
        if service is None:
            return Outcome("it is not an address that Apprise knows, or a part of it is missing")
        sender = _Sender(service, address, messages_for(service, digest), set(accepted), records)
        sender.start()
        sender.join(DEADLINE_SECONDS)
    if sender.is_done and not sender.has_failed:
        return Outcome()
    said = [record for record in records if record.thread == sender.ident]
    details = [text.removeprefix(_DETAIL) for r in said if _DETAIL in (text := r.getMessage())]
    if sender.is_alive() or any("Read timed out" in detail for detail in details):
        return Outcome("it did not answer in time", is_unknown=True)
    # A mail server's reason is only among the details. For the web, those repeat the address.
    reasons = [text for text in details if "url:" not in text]
    reasons += (record.getMessage() for record in said if record.levelno >= logging.WARNING)
    pieces = re.split(r"[/:@?&=#,]", address.partition("://")[2])
    secrets = Secrets({form for piece in pieces if piece for form in (piece, unquote(piece))})
    reason = one_line(secrets.mask(reasons[0] if reasons else "the service did not take it"))
    return Outcome(shorten(reason, 200).rstrip("."), tuple(sorted(sender.accepted)))


class _Sender(Thread):
    """Apprise fails an address if any one recipient does, so this notes who took each message."""

    def __init__(
        self,
        service: Any,
        address: str,
        messages: list[tuple[str, str]],
        accepted: set[str],
        records: list[logging.LogRecord],
    ) -> None:
        super().__init__(daemon=True)
        self._service, self._address, self._messages = service, address, messages
        self._records, self._number = records, 0
        self._before = frozenset(accepted)
        self.accepted, self.is_done, self.has_failed = accepted, False, False
        service.socket_read_timeout = max(service.socket_read_timeout, READ_SECONDS)
        service.overflow_mode = apprise.OverflowMode.SPLIT
        service.is_delivered, service.mark_delivered = self._is_delivered, self._mark_delivered

    def run(self) -> None:
        for number, (title, body) in enumerate(self._messages):
            self._number = number
            if not self._is_delivered(None):
                kind = self._service.resolve_format()
                if apprise.Apprise(self._service).notify(body, title, body_format=kind):
                    self._mark_delivered(None)
                else:
                    self.has_failed = True
        # A mail of which only a copy is refused has reached its recipient.
        for first, second in pairwise(self._records[:]):
            if "SMTP recipient" in str(first.msg) and "Sending email to" in str(second.msg):
                self._mark_delivered(next(iter(second.args or ())))
        self.is_done = True

    def _key(self, recipient: object) -> str:
        return hashlib.sha256(repr((self._address, self._number, recipient)).encode()).hexdigest()

    def _is_delivered(self, recipient: object, per_message: bool = False) -> bool:
        return self._key(recipient) in self._before

    def _mark_delivered(self, recipient: object, per_message: bool = False) -> None:
        self.accepted.add(self._key(recipient))


@contextmanager
def _log() -> Iterator[list[logging.LogRecord]]:
    """Apprise says why it failed only in its log, which may quote an address."""
    logger, handler = logging.getLogger("apprise"), BufferingHandler(100_000)
    before = logger.level, logger.propagate
    logger.setLevel(logging.DEBUG)
    logger.propagate = False
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
        logger.setLevel(before[0])
        logger.propagate = before[1]
