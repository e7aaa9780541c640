"""Visit feeds side by side. Each visit ends in an outcome, never in a feed's exception."""

from __future__ import annotations

import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from pipeline.errors import FeedError, GoneError, UnreachableError
from pipeline.feeds import addresses, body, dedupe, schedule
from pipeline.feeds.hosts import CONNECTIONS_PER_HOST, HostPausedError, Hosts
from pipeline.feeds.workers import Parsers
from pipeline.store.records import Feed, Outcome, ParsedFeed, Source, WebPage

if TYPE_CHECKING:
    from pipeline.feeds.http import Download, Downloader

    Downloaders = Callable[[str, bool], Downloader]

MAX_THREADS = 64  # Each holds up to three open files, and a Mac allows 256.


@dataclass(frozen=True)
class Visitor:
    hosts: Hosts
    parsers: Parsers
    timeout: float
    now: int

    @contextmanager
    def visiting(self, feeds: list[tuple[Source, Feed]]) -> Iterator[Iterator[Outcome]]:
        """The visits start at once, and their outcomes come as they end."""
        has_addresses = any(source.address for source, _ in feeds)
        downloaders = self._downloaders() if has_addresses else None  # Local files need no HTTP.
        by_host = defaultdict(list)
        for entry in sorted(feeds, key=lambda entry: schedule.place_in_line(entry[1])):
            by_host[entry[0].host].append(entry)
        # Each host's line is worked by two threads at most, so that it cannot hold them all.
        lines = [
            (iter(line), len(line)) for line in sorted(by_host.values(), key=len, reverse=True)
        ]
        shifts = iter(
            [line for line, size in lines for _ in range(min(size, CONNECTIONS_PER_HOST))]
        )
        finished: queue.Queue[Outcome | BaseException] = queue.Queue(MAX_THREADS)
        stopped = threading.Event()

        def work() -> None:
            for source, feed in chain.from_iterable(shifts):
                if stopped.is_set():
                    return
                try:
                    finished.put(self._visit(source, feed, downloaders))
                except BaseException as error:
                    finished.put(error)

        # Daemons, so that Ctrl-C does not wait for a slow server.
        for _ in range(min(len(feeds), MAX_THREADS)):
            threading.Thread(target=work, daemon=True).start()

        def outcomes() -> Iterator[Outcome]:
            for _ in feeds:
                outcome = finished.get()
                if isinstance(outcome, BaseException):
                    raise outcome
                yield outcome

        try:
            yield outcomes()
        finally:
            stopped.set()

    def _downloaders(self) -> Downloaders:
        from pipeline.feeds.http import Downloader
        from pipeline.feeds.proxies import Proxies

        return partial(Downloader, self.hosts, Proxies(), self.timeout)

    def _visit(self, source: Source, feed: Feed, downloaders: Downloaders | None) -> Outcome:
        feed = replace(feed, postponed=False)
        try:
            if source.address and downloaders:
                downloader = downloaders(source.address, feed.moved_from_public)
                after, parsed = self._download(downloader, feed)
            else:
                after, parsed = self._read(source, feed)
        except HostPausedError:
            return Outcome(source, feed, replace(feed, postponed=True))
        except FeedError as error:
            after = replace(
                feed,
                last_attempt=self.now,
                failures=feed.failures + 1,
                error=str(error),
                # A feed that a page advertised may go while the page stays.
                gone=isinstance(error, GoneError) and not (feed.discovered and feed.moved_to),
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
        after = replace(
            after,
            title=parsed.title or feed.title,
            site=parsed.site or feed.site or _site_of(parsed),
            fingerprint=dedupe.fingerprint(parsed),
            undecodable=parsed.undecodable,
        )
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
        return replace(feed, body_digest=content.digest, is_public=False), parsed

    def _download(self, downloader: Downloader, feed: Feed) -> tuple[Feed, ParsedFeed | None]:
        listed = addresses.without_login(downloader.listed)
        conditional = schedule.trusts_validators(feed, self.now)
        validators = (feed.etag, feed.last_modified) if conditional else (None, None)
        download = downloader.get(feed.moved_to or listed, *validators)

        def parse(download: Download) -> ParsedFeed | WebPage | None:
            if download.content is None:
                return None
            route = (listed, *downloader.visited)
            return self._parse(download.content, feed, download.content_type, route)

        parsed = parse(download)
        if isinstance(parsed, WebPage) and parsed.advertised:
            # A page where a feed was, as in maintenance, may advertise the whole site's feed.
            was_a_feed = feed.last_success is not None and bool(
                feed.moved_to or not feed.discovered
            )
            download = downloader.get_advertised(parsed.advertised)
            parsed = parse(download)
            if not was_a_feed:
                feed = replace(feed, discovered=True)
            elif isinstance(parsed, ParsedFeed) and parsed.title != feed.title:
                raise FeedError("it shows a web page now, which advertises another feed")
            else:
                downloader.lasting_address = feed.moved_to or listed
        elif not feed.moved_to:
            feed = replace(feed, discovered=False)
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
        moved_to = downloader.lasting_address if downloader.lasting_address != listed else None
        from_public = bool(moved_to) and downloader.been_public
        served = downloader.visited[-1]
        return replace(
            feed,
            moved_to=moved_to,
            moved_from_public=from_public,
            served_from=served,
            is_public=downloader.may_be_public,
        ), parsed

    def _parse(
        self, content: body.Body, feed: Feed, content_type: str | None, route: tuple[str, ...]
    ) -> ParsedFeed | WebPage | None:
        with content.file:
            if content.digest == feed.body_digest and feed.fingerprint is not None:
                return None
            return self.parsers.parse(content.file, content_type, route, self.now)


def _site_of(feed: ParsedFeed) -> str:
    """For a feed that names none: where all of its posts are, if that is one place."""
    sites = {"/".join(item.link.split("/")[:3]) + "/" for item in feed.items if item.link}
    return sites.pop() if len(sites) == 1 and len(feed.items) > 1 else ""
