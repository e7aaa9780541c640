"""The week's edition: its digest, and its name in the archive."""

from dataclasses import replace

from pipeline.blogs.period import Period, last_weekly_day
from pipeline.config import Config
from pipeline.render.digest import digest_of
from pipeline.store.connection import Store
from pipeline.types import News, Report, Week


def build_week(
    store: Store,
    list_id: int,
    news: News,
    period: Period,
    report: Report,
    config: Config,
) -> Week:
    due = last_weekly_day(period.day, config.weekly_day)
    days = [
        edition.day for edition in store.history.editions(list_id, 2) if edition.day < period.day
    ]
    is_first_since = due == period.day or bool(days and days[0] < due)
    name = f"{due:%G-W%V}" if is_first_since else ""
    digest = digest_of(replace(report, news=news), config.site, period.now, None, is_weekly=True)
    return Week(news, replace(digest, page=f"archive/{name}.html" if name else "week.html"), name)
