"""`open_project`. docs/python.md is its manual.

Each method loads only the stages that it needs, so that a light command starts quickly.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from pipeline._util.files import MEGABYTE, read_text, replacing
from pipeline._util.progress import Progress, unseen
from pipeline._util.time import day_of, end_of
from pipeline.blogs import health
from pipeline.blogs.listed import Blog, counting, find, listed_blogs
from pipeline.blogs.period import Period, period_of
from pipeline.blogs.rules import with_rules
from pipeline.cluster.methods import Method
from pipeline.config import FILE_NAME, Config, read_config, with_settings
from pipeline.edition import deliver, export
from pipeline.edition.lists import ListHistory, find_history
from pipeline.errors import PipelineError
from pipeline.feeds import editing
from pipeline.feeds.lists import FeedList, read_list
from pipeline.store.connection import Store, open_for_reading, open_for_writing
from pipeline.types import FoundPost, PostRecord, Report, Trend

if TYPE_CHECKING:
    from pipeline.blogs.sample import Sample
    from pipeline.edition.publish import Published
    from pipeline.feeds.update import FetchResult
    from pipeline.groups.details import BlogDetails
    from pipeline.questions.posts import Asked
    from pipeline.run import Run

_USUAL = Method()
_MOST_UNINDEXED = 10_000  # Posts. A search has to index them for itself, every time.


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
    return Project(config, usual, progress, clock or (lambda: time.time()))


class Project:
    """A feed list, its store and its output folder. It holds nothing open between calls."""

    def __init__(
        self,
        config: Config,
        usual: Config,
        progress: Progress,
        clock: Callable[[], float],
    ) -> None:
        self.config = config
        self._usual = usual
        self._progress = progress
        self._clock = clock
        self._held: Store | None = None
        self._held_list: FeedList | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        return None

    @contextmanager
    def locked(self, create: bool = False, *, is_search: bool = False) -> Iterator[Store]:
        """Keep other runs out for several calls. Each call that writes does so for itself."""
        if self._held:
            yield self._held
            return
        # Bad input is refused before a store is made for it.
        listed, _ = self.feed_list(), self._unwanted()
        with open_for_writing(self.config.store, create=create, is_search=is_search) as store:
            self._held, self._held_list = store, listed
            try:
                yield store
            finally:
                self._held = self._held_list = None

    def feed_list(self) -> FeedList:
        return self._held_list or read_list(self.config.feeds)

    def fetch(self, force: bool = False) -> FetchResult:
        """Store the new posts of the feeds that are due. A feed's failure is data, not an error."""
        from pipeline.feeds.update import fetch_feeds

        with self.locked(create=True) as store:
            listed, now = self.feed_list(), int(self._clock())
            sources = (
                [b.source for b in self._blogs(store)] if self.config.blogs else listed.sources
            )
            timeout = self.config.timeout
            result = fetch_feeds(store, sources, now, timeout, force, self._progress)
            blogs, faults = with_rules(listed_blogs(listed.sources, store), self.config)
            if teasers := [blog.feed for blog in counting(blogs) if blog.rules.full_text]:
                from pipeline.feeds.articles import fetch_articles

                fetch_articles(store, teasers, timeout, self._progress)
            if store.index.unindexed() > _MOST_UNINDEXED:
                from pipeline.blogs.search import update_index

                update_index(store, counting(blogs))
            repeats = (
                f"{blog.source.shown} is the same feed as {blog.duplicate_of}, so it counts once."
                for blog in blogs
                if blog.duplicate_of
            )
            notices = (*listed.skipped, *repeats, *faults)
            return replace(result, notices=notices, created_store=store.is_new)

    def count(self) -> Report:
        """The word counts alone, or nothing if no feed has been read."""
        with self.locked() as store:
            listed = self._blogs(store)
            is_read = any(blog.id for blog in listed)
            return Report(counts=self._sample(store, listed, None).table if is_read else None)

    def cluster(self, method: Method = _USUAL, *, as_of: date | str | None = None) -> Report:
        """The groups of blogs alone."""
        with self._running(method, as_of) as run:
            return run.groups()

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
        with self._running(method, as_of) as run:
            tree = run.words(method, words, by, around, None)
            return Report(word_tree=tree, counts=run.sample.table)

    def report(
        self,
        method: Method = _USUAL,
        *,
        as_of: date | str | None = None,
        words: int | None = None,
        by: Literal["blog", "post"] = "blog",
    ) -> Report:
        """The whole morning. Unless it is a replay or an experiment, it enters the history."""
        with self._running(method, as_of) as run:
            return run.morning(words, by, publish=lambda report: None)

    def morning(
        self,
        method: Method = _USUAL,
        *,
        as_of: date | str | None = None,
        words: int | None = None,
        by: Literal["blog", "post"] = "blog",
    ) -> tuple[Report, Published]:
        """`report` and `publish` in one. The day enters the history once its files are written."""
        from pipeline.edition.publish import publish_report

        done: list[Published] = []
        with self._running(method, as_of) as run:
            report = run.morning(
                words, by, lambda r: done.append(publish_report(r, self.config.output))
            )
        return report, done[0]

    def publish(self, report: Report) -> Published:
        """Write the files for the parts that a report has."""
        from pipeline.edition.publish import publish_report

        try:
            return publish_report(report, self.config.output)
        except PipelineError:
            if report.digests:  # Its posts were never shown, so the next day starts where it did.
                with self.locked() as store, store.transaction():
                    list_id = self._history(store, self._blogs(store)).id or 0
                    for edition in store.history.editions(list_id, 1, report.digests[0].day):
                        store.history.save_resume(list_id, edition.day, edition.since)
            raise

    def notify(self, report: Report) -> list[deliver.Delivery]:
        """Send a morning's digest to each address that is due one. A failure is data."""
        if not report.digests or not deliver.addresses_of(self.config):
            return []
        with self.locked() as store:
            listed = self._blogs(store)
            period = self._period(store, listed, None)
            return deliver.deliver(store, self._history(store, listed), listed, period, report)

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

    def search(
        self,
        text: str,
        *,
        blog: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> list[FoundPost]:
        """Every stored post that matches a query, newest first."""
        return self.search_newest(text, None, blog=blog, since=since, until=until)[0]

    def search_newest(
        self, text: str, most: int | None, **limits: Any
    ) -> tuple[list[FoundPost], int]:
        """Only so many of those, and how many there are."""
        with self._asking(**limits) as asked:
            ids = asked.ids(text)
            return asked.found(ids[:most], text), len(ids)

    def similar(
        self,
        text: str,
        *,
        blog: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> list[FoundPost]:
        """The stored posts that are nearest in meaning to some words or to a post's link."""
        from pipeline.blogs.vectors import Encodings
        from pipeline.questions.similar import similar_posts

        with ExitStack() as stack:
            with suppress(PipelineError):  # If it may not write, the stored vectors must do.
                stack.enter_context(self.locked(is_search=True))
            asked = stack.enter_context(self._asking(blog, since, until))
            encodings = Encodings(asked.store, self.config.model, self._progress)
            return asked.found(similar_posts(asked, encodings, text))

    def posts(
        self,
        query: str | None = None,
        blog: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> list[PostRecord]:
        """Stored posts with their text, newest first."""
        with self._asking(blog, since, until) as asked:
            return list(asked.records(asked.ids(query)))

    def trend(self, *queries: str) -> Trend:
        """How many posts and blogs match each query, week by week."""
        from pipeline.questions.trend import trend_of

        with self._asking() as asked:
            return trend_of(asked, queries, day_of(int(self._clock())))

    def status(self) -> list[health.FeedStatus]:
        """Each feed's health, the most troubled first."""
        with open_for_reading(self.config.store) as store:
            return health.check_up(store, self._blogs(store), int(self._clock()))

    def show(self, blog: str, *, as_of: date | str | None = None) -> BlogDetails:
        """`blog` is an entry of the list, a title, or enough of either."""
        from pipeline.blogs.posts import read_posts
        from pipeline.groups.details import Neighbour, details_of

        day, unwanted = _as_day(as_of), self._unwanted()
        with open_for_reading(self.config.store) as store:
            listed = self._blogs(store)
            found = find(listed, blog, self.config.feeds)
            ids = store.posts.newest_ids(found.id, until=end_of(day) if day else None)
            list_id, labels = (
                self._history(store, listed).id,
                {b.id: b.label for b in counting(listed)},
            )
            is_usual = day is None and self.config.stop_words == self._usual.stop_words
            near = store.groups.neighbours(list_id, found.id) if is_usual else None
            if near is None and found.id:  # The last clustering cannot say.
                from pipeline.groups.detect import nearest_to

                near = nearest_to(found.id, self._sample(store, listed, day))
            nearest = [
                Neighbour(labels[n], far, words) for n, far, words in near or () if n in labels
            ]
            posts, subjects = read_posts(store, found, ids), store.subjects.names(list_id, ids)
            return details_of(found, posts, unwanted, nearest, subjects)

    def add(self, *entries: str) -> dict[str, bool]:
        """Append to a text list. For each entry, masked: whether the list lacked it."""
        added = editing.add_entries(self.config.feeds, entries)
        return {source.shown: is_new for source, is_new in reversed(added)}

    def remove(self, *entries: str) -> list[str]:
        """Take blogs, named as for `show`, off a text list. Their posts stay in the store."""
        with open_for_reading(self.config.store) as store:
            listed = listed_blogs(self.feed_list().sources, store)
        found = [
            find(listed, entry, self.config.feeds, whole_words=True).source for entry in entries
        ]
        editing.remove_entries(self.config.feeds, {source.key for source in found})
        return list(dict.fromkeys(source.shown for source in found))

    def export(self, path: str | os.PathLike[str]) -> export.Exported:
        """Write the list as OPML, with the groups as folders; or to a .csv, every stored post."""
        if Path(path).suffix.lower() == ".csv":
            from pipeline.render.sheets import write_posts

            export.refuse_unsafe_target(Path(path), self.config)
            with self._asking() as asked, replacing(Path(path), 0o600) as draft:
                return export.Exported(0, 0, (), write_posts(draft, asked.records(asked.ids())))
        with open_for_reading(self.config.store) as store:
            listed = self._blogs(store)
            recorded = store.groups.latest(self._history(store, listed).id)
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
        return with_rules(listed_blogs(self.feed_list().sources, store), self.config)[0]

    def _period(self, store: Store, listed: list[Blog], as_of: date | None) -> Period:
        list_id, now = self._history(store, listed).id, int(self._clock())
        return period_of(store, list_id, counting(listed), now, self.config.days, as_of)

    def _sample(self, store: Store, listed: list[Blog], as_of: date | None) -> Sample:
        from pipeline.blogs.sample import Sample
        from pipeline.blogs.vectors import Encodings

        if not counting(listed):
            raise PipelineError(
                f"{self.config.store} has no posts from the feeds in {self.config.feeds}; "
                "run `blog-pipeline fetch` first"
            )
        period = self._period(store, listed, as_of)
        encodings = Encodings(store, self.config.model, self._progress)
        return Sample(store, counting(listed), self._unwanted(), period, encodings, self._progress)

    def _history(self, store: Store, listed: list[Blog]) -> ListHistory:
        return find_history(store, self.config, self._usual, {b.id for b in listed} - {0})

    def _unwanted(self) -> frozenset[str]:
        path = self.config.stop_words or self.config.feeds.with_name("stopwords.txt")
        if not self.config.stop_words and not path.exists():
            return frozenset()
        from pipeline.text import stopwords

        return stopwords.with_plurals(
            stopwords.parse_list(read_text(path, "stop-word file", MEGABYTE))
        )

    @contextmanager
    def _asking(
        self,
        blog: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Iterator[Asked]:
        from pipeline.questions.posts import Asked

        if not self.config.store.exists():
            raise PipelineError(
                f"there is no store at {self.config.store}; run `blog-pipeline fetch` first"
            )
        with (
            nullcontext(self._held) if self._held else open_for_reading(self.config.store) as store
        ):
            listed = self._blogs(store)
            one = None if blog is None else find(listed, blog, self.config.feeds)
            yield Asked(
                store, listed, self._history(store, listed).id, one, _as_day(since), _as_day(until)
            )

    @contextmanager
    def _running(self, method: Method, as_of: date | str | None) -> Iterator[Run]:
        from pipeline.run import Run

        day = _as_day(as_of)
        with self.locked() as store:
            listed = self._blogs(store)
            sample = self._sample(store, listed, day)
            yield Run(store, listed, self._history(store, listed), sample, method)


def _as_day(day: date | str | None) -> date | None:
    if isinstance(day, datetime):
        return day.date()
    try:
        return date.fromisoformat(day) if isinstance(day, str) else day
    except ValueError as error:
        raise PipelineError(f"'{day}' is not a date; write it as YYYY-MM-DD") from error
