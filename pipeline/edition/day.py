"""A morning's edition: its posts, subjects, week and digests, all from the store."""

from dataclasses import replace

from pipeline._util.time import end_of
from pipeline.blogs.period import week_of
from pipeline.blogs.posts import ShownPosts
from pipeline.blogs.sample import Sample
from pipeline.blogs.search import Matches
from pipeline.config import Config
from pipeline.edition.build import build_news, with_groups
from pipeline.edition.lists import ListHistory
from pipeline.edition.subjects import build_subjects
from pipeline.edition.week import build_week
from pipeline.feeds.lists import path_key
from pipeline.render.digest import digest_of
from pipeline.store.past import Cursor, Edition
from pipeline.types import Report

DIGESTS_IN_THE_FEED = 30


def with_posts(
    report: Report, sample: Sample, list_id: int, matches: Matches, config: Config
) -> Report:
    store, blogs, period, run = sample.store, sample.blogs, sample.period, sample.run
    shown = ShownPosts(store, blogs, period.cursor)
    news = with_groups(build_news(store, list_id, shown, blogs, period, matches), report.group_of)
    subjects = build_subjects(store, list_id, shown, blogs, period, matches.muted)
    report = replace(report, news=replace(news, run=run), subject_weeks=replace(subjects, run=run))
    week = week_of(store, period)
    of_week = build_news(store, list_id, shown.since(week.cursor), blogs, week, matches)
    return replace(report, week=build_week(store, list_id, of_week, week, report, config))


def with_digests(report: Report, sample: Sample, list_id: int, config: Config) -> Report:
    period, history = sample.period, sample.store.history
    editions = history.editions(list_id, DIGESTS_IN_THE_FEED, until=period.day)
    kept = [edition.digest for edition in editions if edition.digest]
    digest = digest_of(report, config.site, period.now, kept[0] if kept else None)
    digests = (digest, *(one for one in kept if one.day < digest.day))[:DIGESTS_IN_THE_FEED]
    return replace(report, digests=digests, headlines=history.headlines(list_id))


def record(report: Report, sample: Sample, list_id: int, own: ListHistory) -> None:
    store, period = sample.store, sample.period
    reached = Cursor(store.posts.last_id(), period.now)
    ends = period.so_far.ends if period.so_far else end_of(period.day)
    digest = report.digests[0] if report.digests else None
    with store.transaction():
        edition = Edition(period.day, ends, period.cursor, reached, reached, digest)
        store.history.save_edition(list_id, edition)
        if not period.so_far:
            store.history.save_settings(list_id, own.stop_words, own.days)
        if digest:
            store.history.save_output(list_id, path_key(own.config.output))
