"""A run from top to bottom: from the stored posts to a report, and into the list's history."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from pipeline._util.time import day_of, end_of, start_of
from pipeline.blogs import health
from pipeline.blogs.listed import Blog
from pipeline.blogs.period import week_of
from pipeline.blogs.posts import ShownPosts
from pipeline.blogs.reuse import Reuse
from pipeline.blogs.sample import Sample
from pipeline.blogs.search import Matches, match_settings
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import LeftOut, Tree
from pipeline.edition.build import build_news, with_groups
from pipeline.edition.lists import ListHistory
from pipeline.edition.subjects import build_subjects
from pipeline.edition.week import build_week
from pipeline.errors import PipelineError
from pipeline.feeds.lists import path_key
from pipeline.groups import changes, detect
from pipeline.groups.pins import pinned_blogs
from pipeline.groups.trees import TooFewRowsError
from pipeline.groups.words import rows_of_groups, word_tree
from pipeline.render.digest import digest_of
from pipeline.store.clusters import EXPERIMENT
from pipeline.store.connection import Store
from pipeline.store.past import Cursor, Edition
from pipeline.types import Report, Summary

DIGESTS_IN_THE_FEED = 30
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
        sample = self.sample
        is_too_early = sample.period.is_replay and not any(b.posts for b in sample.corpus.blogs)
        report = self.groups(needs_tree=is_too_early)
        rest = self._once("rest", partial(self._rest, report.blog_tree, words, by), words, by)
        report = self._with_posts(replace(report, word_tree=rest.word_tree))
        report = _noting(report, *rest.notices, *self._matches.faults, self._why_no_encoder())
        if self._list_id != EXPERIMENT:
            reason = self.history.why_no_archive()
            report = _noting(report, reason) if reason else self._with_digests(report)
        publish(report)
        if self._list_id != EXPERIMENT:
            self._record_edition(report)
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

    def _rest(self, blogs: Tree | None, words: int | None, by: str) -> Report:
        """The tree of words, which is returned, and the stories and subjects, which are stored."""
        report = Report()
        if blogs:
            try:
                uncut = replace(self.method, groups=None, height=None)
                report = Report(word_tree=self.words(uncut, words, by, None, blogs))
            except PipelineError as error:  # The report is worth having without it.
                report = _noting(report, f"There is no word tree: {error}")
        self._find_stories()
        self._find_subjects()
        return report

    def _find_stories(self) -> None:
        from pipeline.stories.news import find_stories

        store, period, times = self.store, self.sample.period, self.sample.window
        past = None if period.is_replay else self.history.id
        stories = find_stories(
            self.sample.corpus,
            times,
            store.stories.between(past, period.start, period.end),
            store.stories.of_posts(past, period.start),
            store.history.next_id(past, "story"),
        )
        with store.transaction():
            store.stories.save(self._list_id, stories, times, period.start)
            store.history.use_ids(self._list_id, "story", [story.id for story in stories])

    def _find_subjects(self) -> None:
        from pipeline.subjects.update import Past, update_subjects, with_older_posts

        store, sample, period = self.store, self.sample, self.sample.period
        list_id = None if period.is_replay else self.history.id
        posts = store.posts.times(
            (b.id for b in sample.blogs), start_of(period.weeks[0]), period.end
        )
        posts = with_older_posts(posts, sample)
        filed, next_id = (
            store.subjects.filed(list_id, posts),
            store.history.next_id(list_id, "subject"),
        )
        past = Past(store.subjects.live(list_id), filed, next_id, may_add=not period.so_far)
        read_all = partial(sample.read_corpus_of, posts)
        subjects, now = update_subjects(sample, posts, past, self._matches.described, read_all)
        if self._list_id == list_id:
            now = {post: filing for post, filing in now.items() if filing != filed.get(post)}
        with store.transaction():
            store.subjects.save(self._list_id, subjects, now)
            store.history.use_ids(self._list_id, "subject", [subject.id for subject in subjects])

    def _with_posts(self, report: Report) -> Report:
        """The day's posts, the eight weeks' subjects and the week's edition, all from the store."""
        store, list_id, blogs, run = self.store, self._list_id, self.sample.blogs, self.sample.run
        period, matches = self.sample.period, self._matches
        shown = ShownPosts(store, blogs, period.cursor)
        news = with_groups(
            build_news(store, list_id, shown, blogs, period, matches), report.group_of
        )
        subjects = build_subjects(store, list_id, shown, blogs, period, matches.muted)
        report = replace(
            report, news=replace(news, run=run), subject_weeks=replace(subjects, run=run)
        )
        week, config = week_of(store, period), self.history.config
        of_week = build_news(store, list_id, shown.since(week.cursor), blogs, week, matches)
        return replace(report, week=build_week(store, list_id, of_week, week, report, config))

    def _with_digests(self, report: Report) -> Report:
        period, history = self.sample.period, self.store.history
        editions = history.editions(self._list_id, DIGESTS_IN_THE_FEED, until=period.day)
        kept = [edition.digest for edition in editions if edition.digest]
        digest = digest_of(report, self.history.config.site, period.now, kept[0] if kept else None)
        digests = (digest, *(one for one in kept if one.day < digest.day))[:DIGESTS_IN_THE_FEED]
        return replace(report, digests=digests, headlines=history.headlines(self._list_id))

    def _record_edition(self, report: Report) -> None:
        period, own, stored = self.sample.period, self.history, self.store.history
        reached = Cursor(self.store.posts.last_id(), period.now)
        ends = period.so_far.ends if period.so_far else end_of(period.day)
        digest = report.digests[0] if report.digests else None
        with self.store.transaction():
            edition = Edition(period.day, ends, period.cursor, reached, reached, digest)
            stored.save_edition(self._list_id, edition)
            if not period.so_far:
                stored.save_settings(self._list_id, own.stop_words, own.days)
            if digest:
                stored.save_output(self._list_id, path_key(own.config.output))

    def _once(self, step: str, work: Callable[[], Report], *options: object) -> Report:
        if self._is_experiment(self.method):
            return work()
        own = self.history
        reuse = Reuse(self.sample, self.listed, own.config, own.id, lambda: self._list_id)
        return reuse.result(step, work, self.method, *options)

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
        list_id, day = self.history.id, self.sample.period.day
        pinned, faults = pinned_blogs(self.listed, self.history.config)
        latest, day_before = (
            self.store.groups.latest(list_id),
            self.store.groups.latest(list_id, day),
        )
        past = detect.Past(
            day,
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
