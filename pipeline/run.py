"""Build a report from the store, and record it in the list's history."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from pipeline._util.time import day_of
from pipeline.blogs import health
from pipeline.blogs.listed import Blog, find
from pipeline.blogs.moment import Moment
from pipeline.blogs.sample import Counted
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import LeftOut, Tree
from pipeline.config import FILE_NAME, Config
from pipeline.edition.aside import aside
from pipeline.edition.lists import ListHistory
from pipeline.errors import PipelineError
from pipeline.groups import changes, detect
from pipeline.groups.words import word_tree
from pipeline.store.connection import Store
from pipeline.store.history import EDITIONS_KEPT
from pipeline.store.past import Edition, Grouping, Novelty
from pipeline.text import embeddings
from pipeline.types import Digest, Report, Summary

if TYPE_CHECKING:
    from pipeline.stories.news import FoundStory

_WORTH_A_CORE = range(1000, 40_000)  # Posts. With more, both at once would take too much memory.
_USUAL_METHODS = (Method(), Method(weighting="meaning"))


@dataclass(frozen=True)
class Reporter:
    """One list's counted posts at one moment, from which each part of a report is made."""

    store: Store
    config: Config
    listed: list[Blog]
    counted: Counted
    past: ListHistory
    moment: Moment

    def words(
        self,
        method: Method,
        words: int | None,
        by: str,
        around: str | None,
        blogs: Tree | None = None,
    ) -> Tree:
        try:
            if blogs is None and not around and method.weighting in (None, "meaning"):
                past = self._past(self._pinned()[0], is_steady=not self.moment.replayed)
                with suppress(ValueError):  # So that each group has its words in the tree.
                    blogs = detect.bare_tree(self.counted, Method(), past).tree
            return word_tree(self.counted, method, words, by, around, blogs)
        except ValueError as error:
            raise self._no_tree(error) from error

    def groups(self, method: Method, stop_words: str) -> Report:
        report, found = self._groups(method, self._is_experiment(method, stop_words))
        self._record(report, stop_words, found)
        return report

    def everything(
        self,
        method: Method,
        stop_words: str,
        words: int | None,
        by: str,
        on_trees: Callable[[Report], None],
    ) -> Report:
        """`on_trees` is told when the trees are ready, which is usually before the stories."""
        posts = sum(len(blog.posts) for blog in self.counted.corpus.blogs)
        with aside(
            self._story_finder(), posts in _WORTH_A_CORE and not embeddings.have_been_used()
        ) as stories:
            report, found = self._groups(method, self._is_experiment(method, stop_words))
            try:
                uncut = replace(method, groups=None, height=None)
                report = replace(
                    report, word_tree=self.words(uncut, words, by, None, report.blog_tree)
                )
            except PipelineError as error:  # The report is worth having without it.
                report = replace(
                    report, notices=(*report.notices, f"There is no word tree: {error}")
                )
            on_trees(report)
            report, edition = self._with_news(report, *stories())
        if report.summary and not report.summary.experiment:
            report = self._with_digests(report)
            self._record(report, stop_words, found, replace(edition, digest=report.digests[0]))
        return report

    def digest(self) -> Digest:
        """That of this moment's new posts. Nothing is recorded."""
        report = self._groups(Method(), is_experiment=False)[0]
        return self._with_digests(self._with_news(report, *self._story_finder()())[0]).digests[0]

    def _with_digests(self, report: Report) -> Report:
        from pipeline.render.digest import digest_of

        kept = [one.digest for one in self.store.history.editions(self.past.id) if one.digest]
        digest = digest_of(report, self.config.site, self.moment.now, kept[0] if kept else None)
        earlier = [one for one in kept if one.day < digest.day][: EDITIONS_KEPT - 1]
        return replace(report, digests=(digest, *earlier))

    def _story_finder(self) -> Callable[[], tuple[list[FoundStory], int]]:
        from pipeline.stories.news import window_stories

        editions = [] if self.moment.replayed else self.store.history.editions(self.past.id, 2)
        counted = self.counted
        return partial(
            window_stories, counted.corpus, counted.window, self.moment.novelty, editions
        )

    def _with_news(
        self, report: Report, found: list[FoundStory], next_id: int
    ) -> tuple[Report, Edition]:
        from pipeline.edition.build import news_of

        assert report.blog_tree
        now, novelty = self.moment.now, self.moment.novelty
        reached = Novelty(self.store.posts.last_id(), now)
        edition = Edition(day_of(now), novelty, reached, next_id, tuple(s.stored for s in found))
        news = news_of(self.counted, found, report.blog_tree, novelty, self.config, now)
        return replace(report, news=news), edition

    def _is_experiment(self, method: Method, stop_words: str) -> bool:
        """Other stop words are one, unless the list's history is kept with those."""
        if self.moment.replayed or method not in _USUAL_METHODS:
            return True
        if not stop_words or self.past.found is None:
            return False
        if self.past.found.stop_words is None:  # Format 1 did not note them; its page shows use.
            return not (self.config.output / "index.html").exists()
        return stop_words != self.past.found.stop_words

    def _record(
        self, report: Report, stop_words: str, found: Grouping, edition: Edition | None = None
    ) -> None:
        """Before any file shows an id, so that a crash cannot let another group take it."""
        if report.summary and not report.summary.experiment:
            with self.store.transaction():
                list_id = self.past.claim(self.store.history, stop_words)
                self.store.history.save_grouping(list_id, found)
                if edition:
                    self.store.history.save_edition(list_id, edition)
                    self.store.index.catch_up()

    def _past(self, pinned: dict[int, str], is_steady: bool) -> detect.Past:
        today, stored = day_of(self.moment.now), self.store.history
        latest, day_before = stored.grouping(self.past.id), stored.grouping(self.past.id, today)
        earlier = [found for found in (latest, day_before) if found]
        return detect.Past(today, earlier, day_before if is_steady else None, pinned)

    def _groups(self, method: Method, is_experiment: bool) -> tuple[Report, Grouping]:
        pinned, notices = self._pinned() if method in _USUAL_METHODS else ({}, ())
        past = self._past(pinned, is_steady=not is_experiment)
        try:
            groups = detect.blog_tree(self.counted, method, past)
        except ValueError as error:
            raise self._no_tree(error) from error
        unread = (blog.label for blog in self.listed if not blog.id and not blog.duplicate_of)
        left_out = (
            *groups.tree.left_out,
            *(LeftOut(label, "it has not been read yet") for label in unread),
        )
        tree, found = replace(groups.tree, left_out=left_out), groups.grouping
        labels = {blog.id: blog.label for blog in self.counted.blogs}
        posts = (post for blog in self.counted.corpus.blogs for post in blog.posts)
        newest = max((post.date for post in posts if not post.has_unknown_age), default=None)
        silent_at = min(self.moment.until or self.moment.now, self.moment.now)
        summary = Summary(
            date=self.moment.replayed or past.today,
            blogs=len(tree.labels),
            posts=sum(int(posts.sum()) for posts in self.counted.usual),
            newest_post=day_of(newest) if newest else None,
            replay=self.moment.replayed is not None,
            experiment=is_experiment,
            changes=changes.changes(past.steady, found, labels) if past.steady else None,
            attention=health.needing_attention(health.check_up(self.store, self.listed, silent_at)),
            title=self.config.title,
            refiled=groups.refiled,
            run=self.counted.run,
        )
        return Report(summary, blog_tree=tree, counts=self.counted.table, notices=notices), found

    def _pinned(self) -> tuple[dict[int, str], tuple[str, ...]]:
        """The user's groups by blog, and what is wrong with them. A fault does not stop the run."""
        pinned: dict[int, str] = {}
        faults = []
        counting = {blog.label: blog.id for blog in self.counted.blogs}
        for name, entries in self.config.groups.items():
            for entry in entries:
                try:
                    blog = find(self.listed, entry, self.config.feeds)
                except PipelineError as error:
                    faults.append(f"{FILE_NAME}, group '{name}': {error}")
                    continue
                if blog.label in counting and pinned.setdefault(counting[blog.label], name) != name:
                    faults.append(f"{FILE_NAME} has {blog.label} in two groups; the first holds.")
        return pinned, tuple(faults)

    def _no_tree(self, error: ValueError) -> PipelineError:
        as_of = f" as of {self.moment.replayed}" if self.moment.replayed else ""
        return PipelineError(f"cannot cluster {self.config.feeds}{as_of}: {error}")
