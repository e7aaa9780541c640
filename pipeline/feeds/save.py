"""Store what a feed served, under the blog that it is."""

from collections import defaultdict
from dataclasses import replace

from pipeline._util import privacy
from pipeline.feeds import aliases, backlog, dedupe
from pipeline.store.connection import Store
from pipeline.store.records import Change, Feed, Item, Source
from pipeline.text import tokenize


class Saver:
    def __init__(self, store: Store, listed: list[Source], now: int) -> None:
        stored = store.feeds.all()
        self._store, self._now = store, now
        self._unlisted = aliases.Unlisted(stored, listed, store.path)
        self._merged: dict[int, int] = {}
        self._keys: defaultdict[int | None, set[str]] = defaultdict(set)
        self._last_read: dict[int | None, int] = {}
        for feed in sorted(stored.values(), key=lambda feed: feed.last_success or 0):
            self._keys[feed.blog].add(feed.key)
            self._last_read[feed.blog] = min(feed.last_success or now, now)

    def save(self, source: Source, feed: Feed, items: list[Item] | None) -> int:
        """Returns the number of new posts. `items` is None if nothing was parsed.

        It is one transaction, so that validators are never ahead of the posts that they stand for.
        """
        items = dedupe.without_repeats(items or [])
        with self._store.transaction():
            feed = replace(feed, blog=self._current(feed.blog))
            if feed.last_success and not feed.error:
                feed = self._with_its_blog(source, feed, items)
            self._store.feeds.save(feed)
            if not items or not feed.blog:
                return 0
            changes, matched = self._changes(feed.blog, feed.key, items)
            self._apply(feed.blog, changes)
        return len(items) - len(matched)

    def _current(self, blog: int | None) -> int | None:
        while blog is not None and blog in self._merged:
            blog = self._merged[blog]
        return blog

    def _changes(self, blog: int, key: str, items: list[Item]) -> tuple[list[Change], list[int]]:
        """What to store, and the places of the items that are stored posts."""
        # A renewed token must not make old posts new.
        secrets = aliases.secrets_of(key, *self._keys[blog])
        masked = [_masked(item, secrets) for item in items]
        keys = [dedupe.keys_of(item) for item in masked]
        stored = self._store.posts.candidates(blog, list(zip(masked, keys, strict=True)))
        matched = dedupe.match(masked, {n: _masked(post, secrets) for n, post in stored.items()})
        misdated = self._store.posts.unread_since_format_1(matched.values()) if matched else set()
        changes, backlogged = [], set()
        if len(matched) < len(items):
            tally, last_read = self._store.posts.tally(blog), self._last_read.get(blog, self._now)
            backlogged = backlog.old_places(items, matched, tally, last_read)
        for place, item in enumerate(items):
            if (post := matched.get(place)) is None:
                changes.append(Change(item, keys[place], None, place in backlogged))
                continue
            old = stored[post]._replace(date=None) if post in misdated else stored[post]
            if new := dedupe.updated(old, item):
                changes.append(Change(new, dedupe.keys_of(_masked(new, secrets)), post))
        return changes, list(matched)

    def _apply(self, blog: int, changes: list[Change]) -> None:
        ids = self._store.posts.save(blog, changes, self._now)
        articles = self._store.posts.tried_articles(ids)  # Their words are not the feed's.
        items = (
            (n, change.item) for n, change in zip(ids, changes, strict=True) if n not in articles
        )
        words = ((n, tokenize.split_post(item.title, item.text)) for n, item in items)
        self._store.posts.save_words(words, tokenize.rules_version())

    def _with_its_blog(self, source: Source, feed: Feed, items: list[Item]) -> Feed:
        """A feed takes over from those that the list no longer names, if it is the same."""
        earlier = self._unlisted.certainly(feed) or self._confirmed(source, feed, items)
        blogs = {self._current(other.blog) for other in (feed, *earlier)}
        kept, *absorbed = sorted(filter(None, blogs)) or [0]
        if not kept:
            self._store.feeds.save(feed)
            return replace(feed, blog=self._store.feeds.start_blog(feed.key))
        for blog in absorbed:
            self._merge(blog, kept, feed.key)
        first_success = min(other.first_success or self._now for other in (feed, *earlier))
        return replace(feed, blog=kept, first_success=first_success)

    def _confirmed(self, source: Source, feed: Feed, items: list[Item]) -> list[Feed]:
        """Of those that differ only in a token or a folder, the one with its posts or its title."""
        ranked = []
        for other in self._unlisted.perhaps(source) if items else ():
            blog = self._current(other.blog)
            if not blog or blog == feed.blog:
                continue
            shared = len(self._changes(blog, feed.key, items)[1])
            secrets = aliases.secrets_of(feed.key, other.key)
            is_namesake = bool(feed.title) and secrets.mask(feed.title) == secrets.mask(other.title)
            # A feed that has a past of its own needs both kinds of proof.
            if is_namesake + (2 * shared > len(items)) > bool(feed.blog):
                ranked.append((shared, other))
        return [max(ranked, key=lambda entry: entry[0])[1]] if ranked else []

    def _merge(self, absorbed: int, kept: int, key: str) -> None:
        posts = self._store.posts
        moving = posts.items(posts.newest_ids(absorbed))
        self._keys[kept] |= self._keys[absorbed]
        changes, matched = self._changes(kept, key, list(moving.values()))
        self._apply(kept, [change for change in changes if change.replaces])
        ids = list(moving)
        posts.move(absorbed, kept, doubles=[ids[place] for place in matched])
        self._store.feeds.redirect_blog(absorbed, kept)
        self._merged[absorbed] = kept


def _masked(item: Item, secrets: privacy.Secrets) -> Item:
    if not secrets:
        return item
    guid, link = (secrets.masked_link(address) for address in (item.guid, item.link))
    title, text = secrets.mask(item.title), secrets.mask(item.text)
    return item._replace(guid=guid, link=link, title=title, text=text)
