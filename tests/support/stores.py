"""A real store, filled without fetching."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from pipeline._util.privacy import Secrets
from pipeline.blogs.listed import Blog
from pipeline.blogs.posts import read_posts
from pipeline.feeds.save import Saver
from pipeline.store.connection import open_for_writing
from pipeline.store.records import Feed, Source

NOW = 1_800_000_000
SOURCE = Source("feed", "feed", "/feed", "feed", "feed", path=Path("/feed"))
SOME_BLOG = Blog(SOURCE, Feed("/feed", blog=1), "Blog", Secrets(), False, None)


@contextmanager
def store_after(fetches):
    """`fetches` are the items that one feed serves, fetch by fetch."""
    with (
        tempfile.TemporaryDirectory() as folder,
        open_for_writing(Path(folder, "posts.sqlite"), create=True) as store,
    ):
        for hours, items in enumerate(fetches):
            feed = store.feeds.all().get(SOURCE.key) or Feed(SOURCE.key, last_success=NOW)
            Saver(store, [SOURCE], NOW + 3600 * hours).save(SOURCE, feed, items)
        yield store


def stored_after(fetches):
    """The posts, newest first."""
    with store_after(fetches) as store:
        return read_posts(store, SOME_BLOG, store.posts.newest_ids(1), 10_000)
