"""Match stored posts against queries: for `search`, `watch` and `mute` alike."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pipeline.blogs.listed import Blog
from pipeline.config import FILE_NAME, Config
from pipeline.errors import PipelineError
from pipeline.store.connection import Store
from pipeline.text import query

_PARTS = re.compile(r"(?:^|[,;\n])\s*(?:(?:an?|the|and) )?")  # Of a subject's description.


def update_index(store: Store, blogs: list[Blog]) -> None:
    """The text is indexed as it is shown, with a feed's secrets masked."""
    secrets = {blog.id: blog.secrets for blog in blogs}
    rules = {blog: query.rules_version() + own.fingerprint for blog, own in secrets.items()}
    with store.transaction():
        store.index.drop_if_mostly_stale()
        store.index.update(
            rules, lambda blog, *texts: query.index_tokens(*map(secrets[blog].mask, texts))
        )


def matching_posts(store: Store, blogs: list[Blog], text: str) -> set[int]:
    try:
        compiled = query.compile_query(text)
    except ValueError as error:
        raise PipelineError(str(error)) from error
    update_index(store, blogs)
    return store.index.matching(*compiled)


@dataclass(frozen=True)
class Matches:
    watched: dict[str, set[int]]  # The posts for each entry of `watch`.
    muted: set[int]
    filtered: set[int]  # Of those, the posts that only their own blog's rules hide.
    described: dict[str, tuple[str, set[int]]]  # For [subjects], the posts that name a part.
    favourites: tuple[str, ...]
    faults: tuple[str, ...]


def match_settings(store: Store, blogs: list[Blog], config: Config) -> Matches:
    """A faulty entry does not stop the run."""
    update_index(store, blogs)
    faults: list[str] = []

    def posts_for(entry: str) -> set[int]:
        try:
            return store.index.matching(*query.compile_query(entry, plain_is_phrase=True))
        except ValueError as error:
            faults.append(f"'{entry}' in {FILE_NAME} is skipped: {error}.")
            return set()

    def any_of(entries: Iterable[str]) -> set[int]:
        return set[int]().union(*map(posts_for, filter(str.strip, entries)))

    muted, filtered = any_of(config.mute), set[int]()
    for blog in blogs:
        if blog.rules.mute or blog.rules.only:
            own = set(store.posts.newest_ids(blog.id))
            filtered |= own & any_of(blog.rules.mute)
            filtered |= own - any_of(blog.rules.only) if blog.rules.only else set()
    return Matches(
        {entry: posts_for(entry) for entry in config.watch if entry.strip()},
        muted | filtered,
        filtered - muted,
        {name: (text, any_of(_PARTS.split(text))) for name, text in config.subjects.items()},
        tuple(blog.label for blog in blogs if blog.rules.favourite),
        tuple(faults),
    )
