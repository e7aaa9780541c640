"""The feed list and the store, opened for one command."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pipeline.analysis import stopwords, words
from pipeline.console import Console
from pipeline.feeds.sources import FeedList, read_list
from pipeline.files import MEGABYTE, prepare_folder, read_text
from pipeline.models import DAY, Feed, Source
from pipeline.settings import Settings
from pipeline.store import Store, WordRules, open_store
from pipeline.text import distinct, start_of


class ListedBlog(NamedTuple):
    source: Source
    feed: Feed
    label: str


@dataclass(frozen=True)
class Workspace:
    settings: Settings
    console: Console
    feed_list: FeedList
    store: Store
    unwanted: frozenset[str]  # The user's own stop words.
    now: int

    @property
    def until(self) -> int | None:
        as_of = self.settings.as_of
        return start_of(as_of) + DAY if as_of else None

    def blogs(self) -> list[ListedBlog]:
        sources = self.feed_list.sources
        feeds = [self.store.feed(source.key) for source in sources]
        names = [(feed.title or s.host, s.host) for s, feed in zip(sources, feeds, strict=True)]
        hosts_with = Counter(title for title, _ in set(names))
        labels = distinct(
            f"{title} ({host})" if hosts_with[title] > 1 else title for title, host in names
        )
        return [ListedBlog(*parts) for parts in zip(sources, feeds, labels, strict=True)]

    def notice(self, text: str) -> None:
        """Under --quiet it is said only once."""
        self.console.warn(text, new=self.store.is_new_notice(text))


@contextmanager
def open_workspace(
    settings: Settings, console: Console, purpose: Literal["fetch", "demo", "cluster", "read"]
) -> Iterator[Workspace]:
    feed_list = read_list(settings.feeds)
    stop_file = settings.stop_words or settings.feeds.with_name("stopwords.txt")
    unwanted: frozenset[str] = frozenset()
    if settings.stop_words or stop_file.exists():
        unwanted = stopwords.parse_list(read_text(stop_file, "stop-word file", MEGABYTE))
    if purpose != "read":
        prepare_folder(settings.output)

    def announce() -> None:
        if purpose == "fetch":  # Even under --quiet: it may mean that cron is in the wrong folder.
            console.answer(f"Created a new store at {settings.store.resolve()}")

    rules = WordRules(words.rules_version(), words.split_post)
    on_create = announce if purpose in ("fetch", "demo") else None
    with open_store(settings.store, rules, lock=purpose != "read", on_create=on_create) as store:
        yield Workspace(settings, console, feed_list, store, unwanted, int(time.time()))
