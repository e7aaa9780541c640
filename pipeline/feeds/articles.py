"""Fetch the pages of teasers, for the blogs that have `full_text`."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from protego import Protego

from pipeline._util.progress import Progress
from pipeline._util.time import DAY
from pipeline.errors import FeedError, UnreachableError
from pipeline.feeds import addresses
from pipeline.feeds.extract import Article, extract, start_of_text
from pipeline.feeds.hosts import HostPausedError, Hosts
from pipeline.feeds.http import Downloader
from pipeline.feeds.proxies import Proxies
from pipeline.feeds.workers import Parsers
from pipeline.store.connection import Store
from pipeline.store.records import Feed, Item

RECENT_DAYS = 14  # Before the blog's newest post.
PAGES_A_RUN = 30  # For one blog,
SECONDS_A_RUN = 60  # and it starts none after so long.
LONGEST_TEASER = 1500  # Characters.
_AGENT = "blog-pipeline"
_LONGEST_ROBOTS = 500 * 1024  # RFC 9309 asks that at least so much be read.


class _NotNowError(Exception):
    """The server could not say what is allowed, or asked us to wait."""


def fetch_articles(store: Store, feeds: Sequence[Feed], timeout: float, progress: Progress) -> None:
    """Each page is tried once. A failure leaves the teaser."""
    wanted = [(feed, items) for feed in feeds if (items := _teasers(store, feed.blog or 0))]
    hosts = Hosts(store.feeds.pauses())
    with closing(Parsers(timeout)) as parsers, ThreadPoolExecutor(8) as pool:

        def visit(feed: Feed, items: dict[int, Item]) -> list[tuple[int, Article | None]]:
            return list(_Site(hosts, parsers, timeout, bool(feed.is_public)).articles(items))

        visits = [pool.submit(visit, *one) for one in wanted]
        for done in progress(visits, len(visits), "Fetching articles"):
            articles = done.result()
            with store.transaction():
                store.feeds.save_pauses(dict(hosts.pauses))
                for post, article in articles:
                    store.posts.save_article(post, *(article or (None, None)))


def _teasers(store: Store, blog: int) -> dict[int, Item]:
    ids = store.posts.newest_ids(
        blog, since=(store.posts.tally(blog).newest or 0) - RECENT_DAYS * DAY
    )
    items = store.posts.items(set(ids) - store.posts.tried_articles(ids))
    short = [
        n for n in ids if n in items and items[n].link and len(items[n].text) <= LONGEST_TEASER
    ]
    return {post: items[post] for post in short[:PAGES_A_RUN]}


class _Site:
    """The requests for one blog's pages. None carries a login."""

    def __init__(self, hosts: Hosts, parsers: Parsers, timeout: float, is_public: bool) -> None:
        self._hosts, self._parsers, self._timeout = hosts, parsers, timeout
        self._is_public, self._proxies = is_public, Proxies()
        self._robots: dict[str, Protego | None] = {}
        self._last_asked = 0.0
        self._deadline = time.monotonic() + SECONDS_A_RUN

    def articles(self, items: dict[int, Item]) -> Iterator[tuple[int, Article | None]]:
        for post, item in items.items():
            downloader = self._downloader(self._is_public)
            downloader.check = lambda address, via=downloader: self._obey(address, via)  # type: ignore[misc]
            try:
                content = downloader.get(item.link).content
                assert content
                with content.file:
                    article = self._parsers.run(extract, content.file)
                yield post, article if len(article.text) > len(item.text) else None
            except (_NotNowError, HostPausedError, UnreachableError):
                continue
            except FeedError as error:
                if error.status not in (429, 503):
                    yield post, None

    def _downloader(self, been_public: bool) -> Downloader:
        return Downloader(self._hosts, self._proxies, self._timeout, "", been_public)

    def _obey(self, address: str, downloader: Downloader) -> None:
        robots = addresses.join(address, "/robots.txt")
        if robots not in self._robots:
            self._robots[robots] = self._read_robots(robots, downloader.been_public)
        if (rules := self._robots[robots]) is None:
            raise _NotNowError
        if not rules.can_fetch(address, _AGENT):
            raise FeedError("robots.txt forbids it")
        turn = max(self._last_asked + (rules.crawl_delay(_AGENT) or 0), time.monotonic())
        if turn > self._deadline:
            raise _NotNowError
        time.sleep(max(turn - time.monotonic(), 0))
        self._last_asked = turn

    def _read_robots(self, address: str, been_public: bool) -> Protego | None:
        """As RFC 9309 has it: with no such file all is allowed, and with no answer nothing is."""
        try:
            content = self._downloader(been_public).get(address).content
            assert content
            with content.file:
                return Protego.parse(
                    self._parsers.run(start_of_text, content.file, _LONGEST_ROBOTS)
                )
        except FeedError as error:
            is_absent = error.status != 429 and 400 <= (error.status or 0) < 500
            return Protego.parse("") if is_absent else None
