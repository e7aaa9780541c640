"""`open_project`. docs/python.md is its manual.

Each method loads only the stages that it needs, so that a light command starts quickly.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from pipeline._util.files import MEGABYTE, read_text, replacing
from pipeline._util.progress import Progress, unseen
from pipeline._util.time import end_of
from pipeline.blogs import health
from pipeline.blogs.listed import Blog, find, listed_blogs
from pipeline.blogs.moment import Moment, moment_of
from pipeline.cluster.methods import Method
from pipeline.config import FILE_NAME, Config, read_config, with_settings
from pipeline.edition import deliver, export
from pipeline.edition.lists import ListHistory, find_history
from pipeline.errors import PipelineError
from pipeline.feeds import editing
from pipeline.feeds.lists import FeedList, read_list
from pipeline.feeds.update import FetchResult, fetch_feeds
from pipeline.store.connection import Store, open_for_reading, open_for_writing
from pipeline.store.past import Novelty
from pipeline.types import Digest, ListedPost, Report

if TYPE_CHECKING:
    from pipeline.blogs.sample import Counted
    from pipeline.edition.publish import Published
    from pipeline.groups.details import BlogDetails
    from pipeline.run import Reporter

_USUAL = Method()


def open_project(
    folder: str | os.PathLike[str] = ".",
    *,
    progress: Progress = unseen,
    clock: Callable[[], float] | None = None,
    **settings: Any,
) -> Project:
    """`settings` overrule the folder's pipeline.toml. Raises PipelineError for bad input."""
    usual = read_config(Path(folder))
    try:
        config = with_settings(usual, Path(folder), settings)
    except ValueError as error:
        raise PipelineError(str(error)) from error
    return Project(config, usual.stop_words, progress, clock or (lambda: time.time()))


class Project:
    """A feed list, its store and its output folder. It holds nothing open between calls."""

    def __init__(
        self,
        config: Config,
        usual_stop_words: Path | None,
        progress: Progress,
        clock: Callable[[], float],
    ) -> None:
        self.config = config
        self._usual_stop_words = usual_stop_words
        self._progress = progress
        self._clock = clock
        self._held: Store | None = None
        self._held_list: FeedList | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        return None

    @contextmanager
    def locked(self, create: bool = False) -> Iterator[Store]:
        """Keep other runs out for several calls. Each call that writes does so for itself."""
        if self._held:
            yield self._held
            return
        # Bad input is refused before a store is made for it.
        listed, _ = self.feed_list(), self._unwanted()
        with open_for_writing(self.config.store, create=create) as store:
            self._held, self._held_list = store, listed
            try:
                yield store
            finally:
                self._held = self._held_list = None

    def feed_list(self) -> FeedList:
        return self._held_list or read_list(self.config.feeds)

    def fetch(self, force: bool = False) -> FetchResult:
        """Store the new posts of the feeds that are due. A feed's failure is data, not an error."""
        with self.locked(create=True) as store:
            listed, now = self.feed_list(), int(self._clock())
            result = fetch_feeds(
                store, listed.sources, now, self.config.timeout, force, self._progress
            )
            repeats = (
                f"{blog.source.shown} is the same feed as {blog.duplicate_of}, so it counts once."
                for blog in self._blogs(store)
                if blog.duplicate_of
            )
            return replace(result, notices=(*listed.skipped, *repeats), created_store=store.is_new)

    def count(self) -> Report:
        """The word counts alone, or nothing if no feed has been read."""
        with self.locked() as store:
            listed = self._blogs(store)
            is_read = any(blog.id for blog in listed)
            return Report(
                counts=self._count(store, listed, self._moment(store, listed, None)).table
                if is_read
                else None
            )

    def cluster(self, method: Method = _USUAL, *, as_of: date | str | None = None) -> Report:
        """The groups of blogs alone."""
        with self._reporting(as_of) as reporter:
            return reporter.groups(method, self._stop_words_name())

    def cluster_words(
        self,
        method: Method = _USUAL,
        *,
        as_of: date | str | None = None,
        words: int | None = None,
        by: Literal["blog", "post"] = "blog",
        around: str | None = None,
    ) -> Report:
        """The tree of words alone, or of those that are nearest to one."""
        with self._reporting(as_of) as reporter:
            return Report(
                word_tree=reporter.words(method, words, by, around), counts=reporter.counted.table
            )

    def report(
        self,
        method: Method = _USUAL,
        *,
        as_of: date | str | None = None,
        words: int | None = None,
        by: Literal["blog", "post"] = "blog",
    ) -> Report:
        """The whole morning. Unless it is a replay or an experiment, it enters the history."""
        with self._reporting(as_of) as reporter:
            return reporter.everything(method, self._stop_words_name(), words, by, lambda _: None)

    def morning(
        self,
        method: Method = _USUAL,
        *,
        as_of: date | str | None = None,
        words: int | None = None,
        by: Literal["blog", "post"] = "blog",
    ) -> tuple[Report, Published]:
        """`report` and `publish` in one, which is quicker: pictures need not wait for stories."""
        from pipeline.edition.publish import Publisher

        publisher = Publisher(self.config.output)
        with self._reporting(as_of) as reporter:
            stop_words = self._stop_words_name()
            report = reporter.everything(method, stop_words, words, by, publisher.start_drawing)
            return report, publisher.publish(report)

    def publish(self, report: Report) -> Published:
        """Write the files for the parts that a report has."""
        from pipeline.edition.publish import Publisher

        return Publisher(self.config.output).publish(report)

    def notify(self, report: Report) -> list[deliver.Delivery]:
        """Send a morning's digest to each address that is due one. A failure is data."""
        if not report.digests or not deliver.addresses_of(self.config):
            return []
        with self.locked() as store:
            list_id = self._history(store, self._blogs(store)).id
            edition = store.history.editions(list_id, 1)[0]
            assert list_id is not None

            def digest_since(novelty: Novelty) -> Digest:
                if novelty == edition.novelty and edition.digest:
                    return edition.digest
                with self._reporting(None, novelty) as reporter:
                    return reporter.digest()

            return list(deliver.deliver(store, self.config, list_id, edition, digest_since))

    def notify_trial(self) -> list[deliver.Delivery]:
        """Send the latest digest to every address now. It does not count as the day's."""
        if not deliver.addresses_of(self.config):
            raise PipelineError(
                f"there is no address to send to; set notify in {FILE_NAME}, or {deliver.VARIABLE}"
            )
        editions = []
        if self.config.store.exists():
            with open_for_reading(self.config.store) as store:
                editions = store.history.editions(self._history(store, self._blogs(store)).id, 1)
        return deliver.try_out(
            self.config, editions[0].digest if editions else None, int(self._clock())
        )

    def search(self, text: str) -> list[ListedPost]:
        """Every stored post that holds all the words, newest first."""
        from pipeline.blogs.search import search_posts

        if not self.config.store.exists():
            raise PipelineError(
                f"there is no store at {self.config.store}; run `blog-pipeline fetch` first"
            )
        with open_for_reading(self.config.store) as store:
            return search_posts(store, self._blogs(store), text)

    def status(self) -> list[health.FeedStatus]:
        """Each feed's health, the most troubled first."""
        with open_for_reading(self.config.store) as store:
            return health.check_up(store, self._blogs(store), int(self._clock()))

    def show(self, blog: str, *, as_of: date | str | None = None) -> BlogDetails:
        """`blog` is an entry of the list, a title, or enough of either."""
        from pipeline.blogs.posts import read_posts
        from pipeline.groups.details import details_of
        from pipeline.text import embeddings

        day, unwanted = _as_day(as_of), self._unwanted()
        with open_for_reading(self.config.store) as store:
            listed = self._blogs(store)
            found = find(listed, blog, self.config.feeds)
            ids = store.posts.newest_ids(found.id, until=end_of(day) if day else None)
            counted = None
            if found.id:
                with embeddings.loading():
                    counted = self._count(store, listed, self._moment(store, listed, day))
            return details_of(found, read_posts(store, found, ids), unwanted, counted)

    def add(self, *entries: str) -> dict[str, bool]:
        """Append to a text list. For each entry, masked: whether the list lacked it."""
        added = editing.add_entries(self.config.feeds, entries)
        return {source.shown: is_new for source, is_new in reversed(added)}

    def remove(self, *entries: str) -> list[str]:
        """Take blogs, named as for `show`, off a text list. Their posts stay in the store."""
        with open_for_reading(self.config.store) as store:
            listed = self._blogs(store)
        found = [find(listed, entry, self.config.feeds).source for entry in entries]
        editing.remove_entries(self.config.feeds, {source.key for source in found})
        return list(dict.fromkeys(source.shown for source in found))

    def export(self, path: str | os.PathLike[str]) -> export.Exported:
        """Write the list as OPML, with the groups as folders."""
        with open_for_reading(self.config.store) as store:
            listed = self._blogs(store)
            recorded = store.history.grouping(self._history(store, listed).id)
        return export.export_list(Path(path), self.config, listed, recorded)

    def backup(self, path: str | os.PathLike[str]) -> None:
        """Write a whole copy of the store: at any time, after a crash or during a run."""
        export.refuse_unsafe_target(Path(path), self.config)
        if not self.config.store.exists():
            raise PipelineError(f"there is no store at {self.config.store} to back up")
        if Path(path).exists():
            with open_for_reading(Path(path)):  # Only an earlier backup is replaced.
                pass
        with open_for_reading(self.config.store) as store, replacing(Path(path), 0o600) as draft:
            store.copy_to(draft)

    def is_new_notice(self, text: str) -> bool:
        """True the first time for each text, so that cron need not mail a thing twice."""
        with self.locked() as store, store.transaction():
            return store.feeds.is_new_notice(text)

    def _blogs(self, store: Store) -> list[Blog]:
        return listed_blogs(self.feed_list().sources, store)

    def _moment(self, store: Store, listed: list[Blog], as_of: date | None) -> Moment:
        return moment_of(store, self._history(store, listed).id, int(self._clock()), as_of)

    def _count(self, store: Store, listed: list[Blog], moment: Moment) -> Counted:
        from pipeline.blogs.sample import count_words

        read = [blog for blog in listed if blog.id and not blog.duplicate_of]
        if not read:
            raise PipelineError(
                f"{self.config.store} has no posts from the feeds in {self.config.feeds}; "
                "run `blog-pipeline fetch` first"
            )
        return count_words(store, read, self.config, self._unwanted(), moment, self._progress)

    def _history(self, store: Store, listed: list[Blog]) -> ListHistory:
        return find_history(store.history, self.feed_list().key, {blog.id for blog in listed} - {0})

    def _unwanted(self) -> frozenset[str]:
        path = self.config.stop_words or self.config.feeds.with_name("stopwords.txt")
        if not self.config.stop_words and not path.exists():
            return frozenset()
        from pipeline.text import stopwords

        return stopwords.with_plurals(
            stopwords.parse_list(read_text(path, "stop-word file", MEGABYTE))
        )

    def _stop_words_name(self) -> str:
        """Empty for the file that the project uses anyway."""
        usual = self._usual_stop_words or self.config.feeds.with_name("stopwords.txt")
        path = self.config.stop_words or usual
        return (
            ""
            if path.resolve() == usual.resolve()
            else os.path.relpath(path, self.config.feeds.parent)
        )

    @contextmanager
    def _reporting(
        self, as_of: date | str | None, novelty: Novelty | None = None
    ) -> Iterator[Reporter]:
        from pipeline.run import Reporter
        from pipeline.text import embeddings

        day = _as_day(as_of)
        with self.locked() as store:
            listed = self._blogs(store)
            moment = self._moment(store, listed, day)
            moment = replace(moment, novelty=novelty or moment.novelty)
            with embeddings.loading():
                counted = self._count(store, listed, moment)
            yield Reporter(
                store, self.config, listed, counted, self._history(store, listed), moment
            )


def _as_day(day: date | str | None) -> date | None:
    try:
        return date.fromisoformat(day) if isinstance(day, str) else day
    except ValueError as error:
        raise PipelineError(f"'{day}' is not a date; write it as YYYY-MM-DD") from error
