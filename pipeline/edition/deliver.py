"""Who is due a digest today, and from which post on."""

import hashlib
import os
import re
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from uuid import UUID

from pipeline._util.time import DAY, day_of, instant
from pipeline.blogs.listed import Blog, counting
from pipeline.blogs.period import Period, last_weekly_day, week_of
from pipeline.config import Config
from pipeline.edition.lists import ListHistory
from pipeline.store.connection import Store
from pipeline.store.past import Cursor, Edition, Mark
from pipeline.types import Digest, Report

VARIABLE = "BLOG_PIPELINE_NOTIFY"
_WEEKLY = "week "


@dataclass(frozen=True)
class Delivery:
    to: str  # Says which address, without giving it away.
    error: str | None
    is_final: bool = False  # It may have arrived all the same, so it is not sent again today.


def addresses_of(config: Config, weekly: bool | None = None) -> dict[str, str]:
    """Those for the week's digest, the day's, or either. Each has a name that is safe to print."""
    daily = [*config.notify, *os.environ.get(VARIABLE, "").split()]
    named: dict[str, str] = {}
    for is_weekly, given in (False, daily), (True, config.notify_weekly):
        addresses = dict.fromkeys(filter(None, map(str.strip, given)))
        for number, address in enumerate(addresses if weekly in (None, is_weekly) else (), 1):
            scheme = re.match(r"([a-z0-9]{1,15})://", address)
            name = f"notify{'_weekly' * is_weekly} address {number}"
            named.setdefault(address, name + (f" ({scheme[1]})" if scheme else ""))
    return named


def deliver(
    store: Store, history: ListHistory, listed: list[Blog], period: Period, report: Report
) -> list[Delivery]:
    """Each address gets what is new since its own last digest, so nothing falls between two."""
    editions, config, list_id = store.history.editions(history.id, 2), history.config, history.id
    if not list_id or not editions or editions[0].day != report.digests[0].day or not report.week:
        return []
    edition, week, marks = editions[0], week_of(store, period), store.history.marks(list_id)
    due = last_weekly_day(edition.day, config.weekly_day)
    daily = _keys(store, history, marks, Mark(edition.since), weekly=False)
    first = Mark(week.cursor)
    if due < edition.day:  # A new address waits for the weekly day, as if it had had the last one.
        then = period.now - (edition.day - due).days * DAY
        first = Mark(Cursor(store.posts.last_id(seen_before=then), then, by_date=True), due)
    weekly = _keys(store, history, marks, first, weekly=True)
    # If the last day had no run from the hour on, then today may well have none either.
    is_held = _is_early(edition, config) and not any(_is_early(e, config) for e in editions[1:])

    @cache
    def digest_since(cursor: Cursor, is_weekly: bool) -> Digest:
        assert report.week
        own, usual = (week, report.week.digest) if is_weekly else (period, report.digests[0])
        if cursor == own.cursor:
            return usual
        return _catching_up(store, history, listed, replace(own, cursor=cursor), report, usual)

    def save() -> None:
        """Tomorrow's page starts where tomorrow's digest will, so that the two agree."""
        own = [marks[key] for key in daily.values()]
        told = [m.cursor for m in own if m.sent == edition.day and (m.accepted or not m.failed)]
        resume = min(told, default=edition.since if is_held and own else edition.reached)
        with store.transaction():
            store.history.save_marks(list_id, marks)
            store.history.save_resume(list_id, edition.day, resume)

    save()
    done = []
    for is_weekly, keys, day in (
        () if is_held else ((False, daily, edition.day), (True, weekly, due))
    ):
        for address, key in keys.items():
            mark = marks[key]
            is_retry = mark.sent is not None and day <= mark.sent <= edition.day
            if cursor := mark.owed if is_retry else mark.cursor:
                from pipeline.edition.notify import send

                sent = send(digest_since(cursor, is_weekly), address, mark.accepted * is_retry)
                reached = mark.cursor if is_retry else edition.reached
                if not sent.error:
                    marks[key] = Mark(reached, day)
                elif sent.is_unknown:
                    marks[key] = Mark(mark.cursor, day, failed=True)
                elif sent.accepted:
                    marks[key] = Mark(reached, day, True, sent.accepted, owed=cursor)
                else:
                    marks[key] = mark._replace(failed=True)
                save()
                name = addresses_of(config, is_weekly)[address]
                done.append(Delivery(name, sent.error, sent.is_unknown))
    return done


def _is_early(edition: Edition, config: Config) -> bool:
    last_run = datetime.fromtimestamp(edition.reached.after_time)
    return last_run.hour < config.notify_hour and last_run.date() <= edition.day


def _keys(
    store: Store, history: ListHistory, marks: dict[str, Mark], first: Mark, weekly: bool
) -> dict[str, str]:
    """The key of each address that this list sends to. A new one is added to `marks`."""
    addresses, prefix = addresses_of(history.config, weekly), _WEEKLY * weekly
    keys = {address: prefix + hashlib.sha256(address.encode()).hexdigest() for address in addresses}
    for other in [] if history.is_usual_list else history.others:
        taken = store.history.marks(other.id).keys() - marks.keys()
        keys = {address: key for address, key in keys.items() if key not in taken}
    if new := set(keys.values()) - marks.keys():
        # A new address may be an old one with its password put right, so it is owed what that was.
        gone = [key for key in marks.keys() - keys.values() if key.startswith(_WEEKLY) == weekly]
        given_up = [marks.pop(key) for key in gone if marks[key].failed]
        owed = min([first, *(Mark(m.cursor) for m in given_up)], key=lambda m: m.cursor.after_time)
        marks |= dict.fromkeys(new, owed)
    return keys


def _catching_up(
    store: Store,
    history: ListHistory,
    listed: list[Blog],
    period: Period,
    report: Report,
    usual: Digest,
) -> Digest:
    from pipeline.blogs.posts import ShownPosts
    from pipeline.blogs.search import match_settings
    from pipeline.edition.build import build_news
    from pipeline.render.digest import digest_of

    blogs, config = counting(listed), history.config
    shown, matches = ShownPosts(store, blogs, period.cursor), match_settings(store, blogs, config)
    news = build_news(store, history.id or 0, shown, blogs, period, matches)
    digest = digest_of(replace(report, news=news), config.site, period.now, usual, period.is_week)
    return replace(digest, page=usual.page or "archive/index.html")


def try_out(config: Config, latest: Digest | None, now: int) -> list[Delivery]:
    from pipeline.edition.notify import send

    empty = Digest(UUID(int=0), day_of(now), instant(now), "", "", "This address works.", (), "")
    digest = replace(latest or empty, title=f"Trial: {config.title}")
    return [
        Delivery(name, send(digest, address).error)
        for address, name in addresses_of(config).items()
    ]
