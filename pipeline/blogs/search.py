"""Match stored posts against queries: for `search`, `watch` and `mute` alike."""

from dataclasses import dataclass

from pipeline._util.text import one_line, shorten
from pipeline._util.time import instant
from pipeline.blogs.listed import Blog, every_blog
from pipeline.config import Config
from pipeline.errors import PipelineError
from pipeline.store.connection import Store
from pipeline.text import query
from pipeline.types import ListedPost


def update_index(store: Store, blogs: list[Blog]) -> None:
    """The text is indexed as it is shown, with a feed's secrets masked."""
    with store.transaction():
        store.index.drop_if_mostly_stale()
        for blog in {blog.id: blog for blog in blogs}.values():
            rules, mask = query.rules_version() + blog.secrets.fingerprint, blog.secrets.mask
            posts = store.index.lacking(blog.id, rules)
            tokens = ((n, query.index_tokens(mask(title), mask(text))) for n, title, text in posts)
            store.index.add(tokens, rules)


def search_posts(store: Store, listed: list[Blog], text: str) -> list[ListedPost]:
    try:
        compiled = query.compile_query(text)
    except ValueError as error:
        raise PipelineError(str(error)) from error
    blogs = every_blog(listed, store)
    update_index(store, list(blogs.values()))
    found = []
    for hit in store.index.hits(store.index.matching(*compiled)):
        label, secrets = blogs[hit.blog].label, blogs[hit.blog].secrets
        title = secrets.mask(hit.title) or shorten(one_line(secrets.mask(hit.opening)), 100)
        found.append(ListedPost(title, secrets.masked_link(hit.link), label, instant(hit.date)))
    return found


@dataclass(frozen=True)
class Matches:
    watched: dict[str, set[int]]  # The posts for each entry of `watch`.
    muted: set[int]
    faults: tuple[str, ...]


def match_settings(store: Store, blogs: list[Blog], config: Config) -> Matches:
    """A faulty entry does not stop the run."""
    update_index(store, blogs)
    found, faults = {}, []
    for entry in filter(str.strip, (*config.watch, *config.mute)):
        try:
            found[entry] = store.index.matching(*query.compile_query(entry, plain_is_phrase=True))
        except ValueError as error:
            faults.append(f"'{entry}' in watch or mute is skipped: {error}.")
    watched = {entry: found[entry] for entry in config.watch if entry in found}
    muted = set[int]().union(*(found.get(entry, ()) for entry in config.mute))
    return Matches(watched, muted, tuple(faults))
