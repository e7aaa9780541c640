"""Visit feeds side by side. Each visit ends in an outcome, never in a feed's exception."""

import queue
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pipeline.errors import FeedError
from pipeline.feeds import addresses, body, schedule
from pipeline.feeds.download import Download, GoneError, Journey, UnreachableError
from pipeline.feeds.hosts import HostPausedError, Hosts
from pipeline.feeds.workers import Parsers
from pipeline.models import Feed, Item, ParsedFeed, Source, WebPage

MAX_THREADS = 48


@dataclass(frozen=True)
class Outcome:
    source: Source
    before: Feed
    after: Feed
    items: list[Item] | None = None  # None if nothing was parsed.
    unreachable: bool = False
    paused: bool = False


@dataclass(frozen=True)
class Visitor:
    hosts: Hosts
    parsers: Parsers
    timeout: float
    now: int

    def visit_all(
        self, feeds: list[tuple[Source, Feed]], meanwhile: Callable[[], object]
    ) -> Iterator[Outcome]:
        """`meanwhile` is called while the first answers are on their way."""
        # Hosts take turns, so that one with many feeds does not hold every thread.
        seen: Counter[str] = Counter()

        def place_in_line(entry: tuple[Source, Feed]) -> int:
            seen[entry[0].host] += 1
            return seen[entry[0].host]

        pending = iter(sorted(feeds, key=place_in_line))
        finished: queue.Queue[Outcome | BaseException] = queue.Queue(MAX_THREADS)
        stopped = threading.Event()

        def work() -> None:
            for source, feed in pending:
                if stopped.is_set():
                    return
                try:
                    finished.put(self.visit(source, feed))
                except BaseException as error:
                    finished.put(error)

        # Daemons, so that Ctrl-C does not wait for a slow server.
        for _ in range(min(len(feeds), MAX_THREADS)):
            threading.Thread(target=work, daemon=True).start()
        try:
            meanwhile()
            for _ in feeds:
                outcome = finished.get()
                if isinstance(outcome, BaseException):
                    raise outcome
                yield outcome
        finally:
            stopped.set()

    def visit(self, source: Source, feed: Feed) -> Outcome:
        try:
            after, parsed = (
                self._download(source, feed) if source.address else self._read(source, feed)
            )
        except HostPausedError:
            return Outcome(source, feed, feed, paused=True)
        except FeedError as error:
            after = replace(
                feed,
                last_attempt=self.now,
                failures=feed.failures + 1,
                error=str(error),
                gone=isinstance(error, GoneError),
            )
            if after.failures > 1 and after.moved_to:  # The listed address may know better by now.
                after = replace(
                    after, moved_to=None, moved_from_public=False, last_unconditional=None
                )
            return Outcome(source, feed, after, unreachable=isinstance(error, UnreachableError))
        after = replace(
            after,
            last_attempt=self.now,
            first_success=feed.first_success or self.now,
            last_success=self.now,
            failures=0,
            error=None,
            gone=False,
        )
        if parsed is None:
            return Outcome(source, feed, after)
        after = replace(after, title=parsed.title or feed.title, undecodable=parsed.undecodable)
        return Outcome(source, feed, after, parsed.items)

    def _read(self, source: Source, feed: Feed) -> tuple[Feed, ParsedFeed | None]:
        assert source.path
        try:
            with source.path.open("rb") as file:
                content = body.collect(iter(lambda: file.read(body.CHUNK), b""))
        except FileNotFoundError as error:
            raise FeedError("there is no such file (an address starts with https://)") from error
        except OSError as error:
            raise FeedError(f"the file cannot be read: {error.strerror}") from error
        parsed = self._parse(content, feed, None, ())
        if isinstance(parsed, WebPage):
            raise FeedError("it is not a feed (RSS, Atom or JSON Feed)")
        return replace(feed, body_digest=content.digest), parsed

    def _download(self, source: Source, feed: Feed) -> tuple[Feed, ParsedFeed | None]:
        assert source.address
        listed = addresses.without_login(source.address)
        journey = Journey(source.address, self.hosts, self.timeout, feed.moved_from_public)
        conditional = schedule.trusts_validators(feed, self.now)
        validators = (feed.etag, feed.last_modified) if conditional else (None, None)
        download = journey.get(feed.moved_to or listed, *validators)

        def parse(download: Download) -> ParsedFeed | WebPage | None:
            if download.content is None:
                return None
            route = (listed, *journey.visited)
            return self._parse(download.content, feed, download.content_type, route)

        parsed = parse(download)
        if isinstance(parsed, WebPage) and parsed.advertised:
            # A feed that now shows a page, as in maintenance, has not moved for good.
            was_a_feed = feed.last_success is not None and feed.moved_to is None
            download = journey.get(parsed.advertised)
            parsed = parse(download)
            if was_a_feed and not feed.failures:
                journey.lasting_address = listed
        if isinstance(parsed, WebPage):
            raise FeedError("it is not a feed, nor a page that advertises one")
        if download.content is not None:
            feed = replace(
                feed,
                etag=download.etag,
                last_modified=download.last_modified,
                body_digest=download.content.digest,
                last_unconditional=feed.last_unconditional if conditional else self.now,
            )
        moved_to = journey.lasting_address if journey.lasting_address != listed else None
        from_public = bool(moved_to) and journey.been_public
        return replace(feed, moved_to=moved_to, moved_from_public=from_public), parsed

    def _parse(
        self, content: body.Body, feed: Feed, content_type: str | None, route: tuple[str, ...]
    ) -> ParsedFeed | WebPage | None:
        with content.file:
            if content.digest == feed.body_digest:
                return None
            return self.parsers.parse(content.file, content_type, route, self.now)
