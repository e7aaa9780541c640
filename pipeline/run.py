"""A run from top to bottom: from the stored posts to a report, and into the list's history."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from pipeline._util.time import day_of
from pipeline.blogs import health
from pipeline.blogs.listed import Blog
from pipeline.blogs.reuse import Reuse
from pipeline.blogs.sample import Sample
from pipeline.blogs.search import Matches, match_settings
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import LeftOut, Tree
from pipeline.edition import day
from pipeline.edition.lists import ListHistory
from pipeline.errors import PipelineError
from pipeline.groups import changes, detect
from pipeline.groups.pins import pinned_blogs
from pipeline.groups.trees import TooFewRowsError
from pipeline.groups.words import rows_of_groups, word_tree
from pipeline.store.clusters import EXPERIMENT
from pipeline.store.connection import Store
from pipeline.types import Report, Summary

_USUAL_METHODS = (Method(), Method(weighting="meaning"))


@dataclass(frozen=True)
class Run:
    store: Store
    listed: list[Blog]
    history: ListHistory
    sample: Sample
    method: Method

    def morning(self, words: int | None, by: str, publish: Callable[[Report], object]) -> Report:
        """Ids are stored before any file shows them, and the edition only once it is published."""
        sample, history = self.sample, self.history
        is_too_early = sample.period.is_replay and not any(b.posts for b in sample.corpus.blogs)
        report = self.groups(needs_tree=is_too_early)
        found = self._once("posts", partial(self._analyse_posts, report, words, by), words, by)
        sample.free_memory()
        report = replace(report, word_tree=found.word_tree)
        report = day.with_posts(report, sample, self._list_id, self._matches, history.config)
        report = _noting(report, *found.notices, *self._matches.faults, self._why_no_encoder())
        is_recorded = self._list_id != EXPERIMENT
        if is_recorded and (reason := history.why_no_archive()):
            report = _noting(report, reason)
        elif is_recorded:
            report = day.with_digests(report, sample, self._list_id, history.config)
        publish(report)
        if is_recorded:
            day.record(report, sample, self._list_id, history)
        return report

    def groups(self, needs_tree: bool = True) -> Report:
        period, (past, faults) = self.sample.period, self._past(self.method)
        try:
            report = self._once("groups", partial(self._find_groups, past))
        except ValueError as error:
            if needs_tree or not isinstance(error, TooFewRowsError):
                raise self._no_tree(error) from error
            notice = f"There are no trees: {error}."
            report = Report(self._summary(), counts=self.sample.table, notices=(notice,))
        statuses = health.check_up(
            self.store, self.listed, min(period.until or period.now, period.now)
        )
        assert report.summary
        summary = replace(report.summary, attention=health.needing_attention(statuses))
        notices = (*faults, self.history.why_an_experiment(period), *report.notices)
        return _noting(
            replace(report, summary=summary, notices=()), *notices, self._why_no_encoder()
        )

    def words(
        self, method: Method, limit: int | None, by: str, around: str | None, blogs: Tree | None
    ) -> Tree:
        try:
            groups = rows_of_groups(blogs, self.sample) if blogs else []
            if not blogs and not around and self.sample.embeddings_for(method):
                with suppress(ValueError):  # So that each group has its words in the tree.
                    groups = detect.bare_groups(self.sample, self._past(Method())[0])
            return word_tree(self.sample, method, limit, by, around, groups)
        except ValueError as error:
            raise self._no_tree(error) from error

    def _find_groups(self, past: detect.Past) -> Report:
        found = detect.blog_tree(self.sample, self.method, past, self._matches.muted)
        if self._list_id != EXPERIMENT:
            with self.store.transaction():
                self.store.groups.save(self._list_id, found.grouping)
                self.store.groups.save_neighbours(self._list_id, found.neighbours)
                self.store.history.use_ids(
                    self._list_id, "group", [g.id for g in found.tree.groups]
                )
        unread = (b.label for b in self.listed if not b.id and not b.duplicate_of)
        left_out = (*found.tree.left_out, *(LeftOut(b, "it has not been read yet") for b in unread))
        labels = {blog.id: blog.label for blog in self.sample.blogs}
        summary = replace(
            self._summary(),
            blogs=len(found.tree.labels),
            changes=changes.changes(past.steady, found.grouping, labels) if past.steady else None,
            refiled=found.refiled,
        )
        tree = replace(found.tree, left_out=left_out)
        return Report(summary, blog_tree=tree, counts=self.sample.table)

    def _analyse_posts(self, groups: Report, words: int | None, by: str) -> Report:
        """The tree of words is returned. The stories and subjects go to the store."""
        from pipeline.stories.news import update_stories
        from pipeline.subjects.update import update_subjects

        report = Report()
        if groups.blog_tree:
            try:
                uncut = replace(self.method, groups=None, height=None)
                report = Report(word_tree=self.words(uncut, words, by, None, groups.blog_tree))
            except PipelineError as error:  # The report is worth having without it.
                report = _noting(report, f"There is no word tree: {error}")
        past = None if self.sample.period.is_replay else self.history.id
        update_stories(self.sample, past, self._list_id)
        update_subjects(self.sample, past, self._list_id, self._matches.described)
        return report

    def _once(self, step: str, work: Callable[[], Report], *options: object) -> Report:
        """What `work` gave last time, if nothing has changed since."""
        if self._is_experiment(self.method):
            return work()
        return self._reuse.result(step, work, self.method, *options)

    @cached_property
    def _reuse(self) -> Reuse:
        own = self.history
        return Reuse(self.sample, self.listed, own.config, own.id, lambda: self._list_id)

    def _why_no_encoder(self) -> str | None:
        """Only the first time."""
        with self.store.transaction():
            reason = self.sample.encodings.why_none
            is_new = reason and self.store.feeds.is_new_notice(reason)
        return f"Going on without the sentence encoder: {reason}." if is_new else None

    def _is_experiment(self, method: Method) -> bool:
        period = self.sample.period
        is_usual = method in _USUAL_METHODS and not period.is_replay
        return not is_usual or bool(self.history.why_an_experiment(period))

    @cached_property
    def _list_id(self) -> int:
        with self.store.transaction():
            return (
                EXPERIMENT if self._is_experiment(self.method) else self.history.claim(self.store)
            )

    @cached_property
    def _matches(self) -> Matches:
        return match_settings(self.store, self.sample.blogs, self.history.config)

    def _past(self, method: Method) -> tuple[detect.Past, tuple[str, ...]]:
        """With what is wrong with the user's own groups."""
        list_id, today = self.history.id, self.sample.period.day
        pinned, faults = pinned_blogs(self.listed, self.history.config)
        latest, day_before = (
            self.store.groups.latest(list_id),
            self.store.groups.latest(list_id, today),
        )
        past = detect.Past(
            today,
            [grouping for grouping in (latest, day_before) if grouping],
            None if self._is_experiment(method) else day_before,
            pinned if method in _USUAL_METHODS else {},
            self.store.history.next_id(list_id, "group"),
        )
        return past, faults

    def _summary(self) -> Summary:
        sample, period = self.sample, self.sample.period
        posts = (post for blog in sample.corpus.blogs for post in blog.posts)
        newest = max((post.date for post in posts if not post.has_unknown_age), default=None)
        return Summary(
            date=period.as_of if period.as_of and period.is_replay else period.day,
            blogs=len(sample.blogs),
            posts=sum(int(posts.sum()) for posts in sample.usual),
            newest_post=day_of(newest) if newest else None,
            replay=period.is_replay,
            experiment=self._is_experiment(self.method),
            changes=None,
            attention=(),
            title=self.history.config.title,
            listed=len(self.listed),
            run=sample.run,
        )

    def _no_tree(self, error: ValueError) -> PipelineError:
        as_of = f" as of {self.sample.period.as_of}" if self.sample.period.is_replay else ""
        return PipelineError(f"cannot cluster {self.history.config.feeds}{as_of}: {error}")


def _noting(report: Report, *notices: str | None) -> Report:
    return replace(report, notices=(*report.notices, *filter(None, notices)))
