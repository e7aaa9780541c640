"""Tell when two addresses are one blog: listed side by side, or one after the other."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable
from pathlib import Path, PurePath
from urllib.parse import urlsplit

from pipeline._util import privacy
from pipeline.feeds import addresses
from pipeline.store.records import Feed, Source

_COMPARED_POSTS = 10
_MOST_NAMESAKES = 20

# From a blog, a time and a number: the marks of so many of its newest posts until then.
NewestPosts = Callable[[int, int, int], tuple[Hashable, ...]]


def _place(feed: Feed, address: str) -> str:
    """Two logins may see two feeds at one address."""
    return f"{urlsplit(feed.key).username or ''}@{addresses.place(address)}"


def _lasting_signs(feed: Feed) -> set[str]:
    """Its address, where that has moved for good, and its content. A file has none."""
    if "://" not in feed.key:
        return set()
    places = {_place(feed, address) for address in (feed.key, feed.moved_to) if address}
    return places | {feed.fingerprint} if feed.fingerprint else places


def _signs(feed: Feed) -> set[str]:
    """Two feeds that share a sign serve the same posts today."""
    signs = _lasting_signs(feed)
    signs |= {_place(feed, feed.served_from)} if feed.served_from else set()
    return signs | {f"blog {feed.blog}"} if feed.blog else signs


def _past_signs(feeds: list[Feed], newest: NewestPosts) -> defaultdict[int, set[Hashable]]:
    """A mirror that fails falls behind, so namesakes are compared as of its last reading."""
    by_title = defaultdict(list)
    for place, feed in enumerate(feeds):
        if feed.fingerprint and "://" in feed.key:
            by_title[feed.title].append((place, feed.blog or 0, feed.last_success or 0))
    signs: defaultdict[int, set[Hashable]] = defaultdict(set)
    for title, namesakes in by_title.items():
        times = sorted({read for _, _, read in namesakes})
        for time in times[:-1] if len(namesakes) <= _MOST_NAMESAKES else ():
            for place, blog, read in namesakes:
                if read >= time and (posts := newest(blog, time, _COMPARED_POSTS)):
                    signs[place].add((title, time, posts))
    return signs


def duplicates(feeds: list[Feed], newest: NewestPosts) -> dict[int, int]:
    """For each place in `feeds` that repeats another feed, the place of the one that counts."""
    # A feed that works and has the longer history counts; then the one listed first.
    ranked = sorted(
        range(len(feeds)),
        key=lambda n: (not feeds[n].blog, bool(feeds[n].error), feeds[n].first_success or 0),
    )
    past = _past_signs(feeds, newest)
    owner: dict[Hashable, int] = {}
    repeats = {}
    for place in ranked:
        signs = past[place] | _signs(feeds[place])
        first = min((owner[sign] for sign in signs if sign in owner), default=place)
        if first != place:
            repeats[place] = first
        for sign in signs:
            owner.setdefault(sign, first)
    return repeats


def secrets_of(*keys: str) -> privacy.Secrets:
    """A key's user name is no secret, though it stands there without its password."""
    found = (privacy.secrets_in(addresses.without_login(key)) for key in keys if "://" in key)
    return privacy.Secrets(set().union(*found))


def _shape(key: str) -> str:
    """What an address keeps when its token is renewed, or a file when its folder moves."""
    if "://" not in key:
        return PurePath(key).name
    return secrets_of(key).mask(addresses.place(key))


class Unlisted:
    """The stored feeds that a list no longer names. An entry may be one of them, rewritten."""

    def __init__(self, stored: dict[str, Feed], listed: list[Source], store: Path) -> None:
        self._store = store.resolve()
        feeds = [stored[key] for key in sorted(stored.keys() - {source.key for source in listed})]
        self._by_sign: defaultdict[str, list[Feed]] = defaultdict(list)
        self._by_shape: defaultdict[str, list[Feed]] = defaultdict(list)
        for feed in sorted(feeds, key=lambda feed: -(feed.last_success or 0)):
            if feed.blog:
                self._by_shape[_shape(feed.key)].append(feed)
                for sign in _lasting_signs(feed):
                    self._by_sign[sign].append(feed)

    def certainly(self, feed: Feed) -> list[Feed]:
        """Those at the same place, or with the same title and items."""
        return [
            other for sign in sorted(_lasting_signs(feed)) for other in self._by_sign.get(sign, [])
        ]

    def perhaps(self, source: Source) -> list[Feed]:
        """Those that differ only in a token, or in the folder. Their posts must tell."""
        found = self._by_shape.get(_shape(source.key), []) if self._by_shape else []
        if not source.path:
            return found
        written = PurePath(source.written)
        tail = tuple(part for part in written.parts[-2 * written.is_absolute() :] if part != "..")
        found = [feed for feed in found if PurePath(feed.key).parts[-len(tail) :] == tail]
        return [feed for feed in found if self._has_left(feed.key, source.key)]

    def _has_left(self, old: str, new: str) -> bool:
        """Whether a file has moved, or has been copied together with the store."""
        old_store = Path(old).parent / os.path.relpath(self._store, Path(new).parent)
        return not Path(old).exists() or (old_store.exists() and old_store.resolve() != self._store)

    def presumed(self, source: Source) -> Feed | None:
        """The feed that an entry carries on, as far as can be said before it is fetched."""
        if found := self.certainly(Feed(source.key)):
            return found[0]
        found = self.perhaps(source)
        return found[0] if len({other.blog for other in found}) == 1 else None
