"""The listed feeds as blogs: each with its history, its label and what it must keep secret."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline._util import privacy
from pipeline._util.text import counted, distinct, folded, shorten
from pipeline.config import BlogRules
from pipeline.errors import PipelineError
from pipeline.feeds import addresses, aliases, lists
from pipeline.store.connection import Store
from pipeline.store.records import Feed, Source

_SHARING_FEEDS = 50  # So many private feeds of one host are kept clear of each other's secrets.
_CANDIDATES_LISTED = 12


@dataclass(frozen=True)
class Blog:
    source: Source
    feed: Feed
    label: str
    secrets: privacy.Secrets
    is_private: bool  # Its address holds a login or a token.
    duplicate_of: str | None  # The label of the blog that counts in its place.
    rules: BlogRules = field(default_factory=BlogRules)

    @property
    def id(self) -> int:
        """0 until it has been read."""
        return self.feed.blog or 0

    @property
    def site(self) -> str:
        return self.secrets.public_link(self.source.site or self.feed.site)


def listed_blogs(listed: list[Source], store: Store) -> list[Blog]:
    stored = store.feeds.all()
    unlisted = aliases.Unlisted(stored, listed, store.path)
    feeds = [_carried_on(stored.get(s.key) or Feed(s.key), s, unlisted) for s in listed]
    secrets = _secrets(listed, feeds, stored)
    repeats = aliases.duplicates(feeds, store.posts.newest_marks)
    names = {
        place: (secrets[place].mask(source.title or feed.title) or source.host, source.host)
        for place, (source, feed) in enumerate(zip(listed, feeds, strict=True))
        if place not in repeats
    }
    hosts_with = Counter(title for title, _ in set(names.values()))
    titles = (f"{t} ({host})" if hosts_with[t] > 1 else t for t, host in names.values())
    labels = dict(zip(names, distinct(titles), strict=True))
    return [
        Blog(
            source,
            feed,
            labels[repeats.get(place, place)],
            secrets[place],
            _is_private(source),
            labels[repeats[place]] if place in repeats else None,
        )
        for place, (source, feed) in enumerate(zip(listed, feeds, strict=True))
    ]


def counting(listed: list[Blog]) -> list[Blog]:
    """Those that have been read, each once."""
    return [blog for blog in listed if blog.id and not blog.duplicate_of]


def every_blog(listed: list[Blog], store: Store) -> dict[int, Blog]:
    """By id: the listed blogs, and those that are only in the store."""
    stored = store.feeds.all()
    secrets, blogs = _secrets_by_blog(stored), {}
    for feed in stored.values():
        if feed.blog and (feed.title or feed.blog not in blogs):
            masks = privacy.Secrets(secrets[feed.blog])
            label = masks.mask(feed.title) or "A blog that is not listed"
            source = Source("", "", feed.key, "", "")
            blogs[feed.blog] = Blog(source, feed, label, masks, bool(masks), None)
    return blogs | {blog.id: blog for blog in listed if blog.id}


def _secrets_by_blog(stored: dict[str, Feed]) -> defaultdict[int | None, set[str]]:
    """Those of every address that a blog has had, since its stored posts may repeat any."""
    of_blog: defaultdict[int | None, set[str]] = defaultdict(set)
    for feed in stored.values():
        for address in (feed.key, feed.moved_to, feed.served_from):
            if address and "://" in address:
                of_blog[feed.blog] |= privacy.secrets_in(addresses.without_login(address))
    return of_blog


def _carried_on(feed: Feed, source: Source, unlisted: aliases.Unlisted) -> Feed:
    """Until an edited entry is fetched, it stands for the feed that it seems to be."""
    if feed.blog or not (old := unlisted.presumed(source)):
        return feed
    feed = replace(feed, first_success=old.first_success, last_success=old.last_success)
    return replace(feed, blog=old.blog, title=old.title, site=old.site)


def _is_private(source: Source) -> bool:
    address = source.address or ""
    return address != addresses.without_login(address) or bool(privacy.secrets_in(address))


def _secrets(
    listed: list[Source], feeds: list[Feed], stored: dict[str, Feed]
) -> list[privacy.Secrets]:
    of_blog = _secrets_by_blog(stored)
    own = [
        privacy.secrets_in(source.address or "")
        | (of_blog[feed.blog] if feed.blog else frozenset())
        for source, feed in zip(listed, feeds, strict=True)
    ]
    on_host = defaultdict(list)
    for source, secrets in zip(listed, own, strict=True):
        if secrets:
            on_host[source.host].append(secrets)
    shared = {
        host: privacy.Secrets(set().union(*found))
        for host, found in on_host.items()
        if len(found) <= _SHARING_FEEDS
    }
    return [shared.get(s.host) or privacy.Secrets(o) for s, o in zip(listed, own, strict=True)]


def matching(blogs: list[Blog], wanted: str, list_path: Path, whole_words: bool) -> list[Blog]:
    """By its entry in the list or its title, or else by part of either."""
    wanted = wanted.strip()
    entries = (lists.parse_line(wanted, folder) for folder in (list_path.parent, Path()))
    keys = [source.key for source in entries if source]
    part, edge = folded(wanted), r"(?:(?<!\w)|(?!\w))" if whole_words else ""
    pattern = re.compile(edge + re.escape(part) + edge)
    named = [blog for blog in blogs if not blog.duplicate_of]
    return (
        [blog for key in keys for blog in blogs if blog.source.key == key][:1]
        or [blog for blog in blogs if wanted in (blog.source.written, blog.source.shown)]
        or [blog for blog in named if folded(blog.label) == part]
        or [blog for blog in named if part and pattern.search(folded(blog.label))]
        or [blog for blog in blogs if part and pattern.search(folded(blog.source.shown))]
    )


def find(blogs: list[Blog], wanted: str, list_path: Path, whole_words: bool = False) -> Blog:
    found, shown = matching(blogs, wanted, list_path, whole_words), lists.quoted(wanted)
    if not found:
        raise PipelineError(
            f"{list_path} does not list {shown[1:-1]}; `blog-pipeline status` shows what it lists"
        )
    if len(found) > 1:
        lines = [f"  {shorten(b.label, 60)}  {b.source.shown}" for b in found[:_CANDIDATES_LISTED]]
        lines += [f"  and {len(found) - len(lines):,} more"] if len(found) > len(lines) else []
        heading = f"{shown} fits {counted(len(found), 'blog')} in {list_path}; say which:"
        raise PipelineError("\n".join([heading, *lines]))
    return found[0]
