"""What we owe each host: few connections, and a pause when it asks for one."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from email.utils import parsedate_to_datetime

from pipeline.feeds import addresses
from pipeline.models import DAY

CONNECTIONS_PER_HOST = 2
MAX_PAUSE = DAY


class HostPausedError(Exception):
    """The host asked us to wait, so it was not asked."""


class Hosts:
    def __init__(self, pauses: dict[str, int]) -> None:
        # A pause that ends later than any can was stored under a wrong clock.
        latest = time.time() + MAX_PAUSE + 1
        self.pauses = {server: until for server, until in pauses.items() if until <= latest}
        self._slots: dict[str, threading.Semaphore] = {}

    @contextmanager
    def turn(self, address: str) -> Iterator[None]:
        host = addresses.hostname(address)
        with self._slots.setdefault(host, threading.Semaphore(CONNECTIONS_PER_HOST)):
            if time.time() < self.pauses.get(addresses.server(address), 0):
                raise HostPausedError
            yield

    def pause(self, address: str, retry_after: str) -> None:
        now = time.time()
        seconds = min(_seconds_to_wait(retry_after.strip(), now), MAX_PAUSE)
        if seconds > 0:
            server = addresses.server(address)
            self.pauses[server] = max(int(now + seconds) + 1, self.pauses.get(server, 0))


def _seconds_to_wait(retry_after: str, now: float) -> float:
    """RFC 9110 allows a number of seconds or a date."""
    try:
        if retry_after.replace(".", "", 1).isdecimal():
            return float(retry_after)
        moment = parsedate_to_datetime(retry_after)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - now
    except (ValueError, OverflowError):
        return 0
