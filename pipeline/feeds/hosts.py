"""What we owe each host: few connections, and a pause when it asks for one."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime

from pipeline._util.time import DAY
from pipeline.feeds import addresses

CONNECTIONS_PER_HOST = 2
MAX_PAUSE = DAY
SHORT_PAUSE = 20  # Seconds. A pause up to this is waited out.
MAX_WAITING = 120  # For one server, in one run.
TRIES = 4  # For one feed.
FIRST_BACK_OFF = 1.0
UNSTATED_PAUSE = 10 * 60


class HostPausedError(Exception):
    """The host asked us to wait, so it was not asked."""


@dataclass
class _Pace:
    """How a server has held us back in this run. Times are on the monotonic clock."""

    resume: float = 0
    gap: float = 0  # Between requests, once it has refused without saying how long to wait.
    waited: float = 0
    refusals: int = 0  # Since its last answer.


class Hosts:
    def __init__(self, pauses: dict[str, int]) -> None:
        # A pause that ends later than any can was stored under a wrong clock.
        latest = time.time() + MAX_PAUSE + 1
        self.pauses = {server: until for server, until in pauses.items() if until <= latest}
        self._slots: dict[str, threading.Semaphore] = {}
        self._paces: defaultdict[str, _Pace] = defaultdict(_Pace)
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, address: str) -> Iterator[None]:
        host, server = addresses.hostname(address), addresses.server(address)
        with self._slots.setdefault(host, threading.Semaphore(CONNECTIONS_PER_HOST)):
            while seconds := self._seconds_until_turn(server):
                time.sleep(seconds)
            yield

    def _seconds_until_turn(self, server: str) -> float:
        with self._lock:
            pace, now = self._paces[server], time.monotonic()
            if time.time() < self.pauses.get(server, 0):
                raise HostPausedError
            if now < pace.resume:
                return pace.resume - now
            pace.resume = now + pace.gap
            return 0

    def answered(self, address: str) -> None:
        self._paces[addresses.server(address)].refusals = 0

    def refused(self, address: str, retry_after: str, tries: int) -> bool:
        """Note a 429 or 503. Returns whether the wait is short enough to ask again in this run."""
        server = addresses.server(address)
        with self._lock:
            pace, now = self._paces[server], time.monotonic()
            asked = min(_seconds_to_wait(retry_after.strip(), time.time()), MAX_PAUSE)
            seconds = asked if asked > 0 else FIRST_BACK_OFF * 2 ** (tries - 1)
            if asked <= 0:
                pace.gap = min(max(2 * pace.gap, FIRST_BACK_OFF / 4), FIRST_BACK_OFF)
            pace.refusals += 1
            pace.waited += max(now + seconds - max(pace.resume, now), 0)
            pace.resume = max(pace.resume, now + seconds)
            is_hopeless = pace.refusals >= TRIES * CONNECTIONS_PER_HOST
            if seconds > SHORT_PAUSE or pace.waited > MAX_WAITING or is_hopeless:
                until = int(time.time() + (asked if asked > 0 else UNSTATED_PAUSE)) + 1
                self.pauses[server] = max(until, self.pauses.get(server, 0))
                return False
            return tries < TRIES


def _seconds_to_wait(retry_after: str, now: float) -> float:
    """RFC 9110 allows a number of seconds or a date."""
    try:
        if retry_after.replace(".", "", 1).isdecimal():
            return float(retry_after)
        moment = parsedate_to_datetime(retry_after)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - now
    except (ValueError, OverflowError):
        return 0
