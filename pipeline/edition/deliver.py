"""Who is due a digest today, and from which post on."""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from uuid import UUID

from pipeline._util.time import day_of, instant
from pipeline.blogs.listed import Blog, counting
from pipeline.blogs.period import Period
from pipeline.config import Config
from pipeline.edition.lists import ListHistory
from pipeline.store.connection import Store
from pipeline.store.past import Cursor, Edition, Mark
from pipeline.types import Digest, Report

VARIABLE = "BLOG_PIPELINE_NOTIFY"


@dataclass(frozen=True)
class Delivery:
    to: str  # Says which address, without giving it away.
    error: str | None
    is_final: bool = False  # It may have arrived all the same, so it is not sent again today.


def addresses_of(config: Config) -> dict[str, str]:
    """Each with a name that is safe to print."""
    given = [*config.notify, *os.environ.get(VARIABLE, "").split()]
    named = {}
    for number, address in enumerate(dict.fromkeys(filter(None, map(str.strip, given))), 1):
        scheme = re.match(r"([a-z0-9]{1,15})://", address)
        named[address] = f"notify address {number}" + (f" ({scheme[1]})" if scheme else "")
    return named


def deliver(
    store: Store, history: ListHistory, listed: list[Blog], period: Period, report: Report
) -> list[Delivery]:
    """Each address gets what is new since its own last digest, so nothing falls between two."""
    editions, config, list_id = store.history.editions(history.id, 2), history.config, history.id
    if not list_id or not editions or editions[0].day != report.digests[0].day:
        return []
    edition, named = editions[0], addresses_of(config)
    marks, keys = _marks(store, history, edition, named)

    @cache
    def digest_since(cursor: Cursor) -> Digest:
        if cursor == edition.since:
            return report.digests[0]
        return _catching_up(store, history, listed, replace(period, cursor=cursor), report)

    def save() -> None:
        """Tomorrow's page starts where tomorrow's digest will, so that the two agree."""
        own = [marks[key] for key in keys.values()]
        told = [m.cursor for m in own if m.sent == edition.day and (m.accepted or not m.failed)]
        resume = min(told, default=edition.since if is_held else edition.reached)
        with store.transaction():
            store.history.save_marks(list_id, marks)
            store.history.save_resume(list_id, edition.day, resume)

    # If the last day had no run from the hour on, then today may well have none either.
    is_held = _is_early(edition, config) and not any(_is_early(e, config) for e in editions[1:])
    save()
    done = []
    for address, key in {} if is_held else keys.items():
        mark = marks[key]
        is_retry = mark.sent == edition.day
        if cursor := mark.owed if is_retry else mark.cursor:
            from pipeline.edition.notify import send

            sent = send(digest_since(cursor), address, mark.accepted if is_retry else ())
            reached = mark.cursor if is_retry else edition.reached
            if not sent.error:
                marks[key] = Mark(reached, edition.day)
            elif sent.is_unknown:
                marks[key] = Mark(mark.cursor, edition.day, failed=True)
            elif sent.accepted:
                marks[key] = Mark(reached, edition.day, True, sent.accepted, owed=cursor)
            else:
                marks[key] = mark._replace(failed=True)
            save()
            done.append(Delivery(named[address], sent.error, sent.is_unknown))
    return done


def _is_early(edition: Edition, config: Config) -> bool:
    last_run = datetime.fromtimestamp(edition.reached.after_time)
    return last_run.hour < config.notify_hour and last_run.date() <= edition.day


def _marks(
    store: Store, history: ListHistory, edition: Edition, addresses: Iterable[str]
) -> tuple[dict[str, Mark], dict[str, str]]:
    """The list's marks, and the key of each address that it sends to."""
    marks = store.history.marks(history.id or 0)
    keys = {address: hashlib.sha256(address.encode()).hexdigest() for address in addresses}
    for other in [] if history.is_usual_list else history.others:
        taken = store.history.marks(other.id).keys() - marks.keys()
        keys = {address: key for address, key in keys.items() if key not in taken}
    if new := set(keys.values()) - marks.keys():
        # A new address may be an old one with its password put right, so it is owed what that was.
        given_up = [marks.pop(key) for key in marks.keys() - keys.values() if marks[key].failed]
        owed = min([edition.since, *(m.cursor for m in given_up)], key=lambda c: c.after_time)
        marks |= dict.fromkeys(new, Mark(owed))
    return marks, keys


def _catching_up(
    store: Store, history: ListHistory, listed: list[Blog], period: Period, report: Report
) -> Digest:
    from pipeline.blogs.posts import ShownPosts
    from pipeline.blogs.search import match_settings
    from pipeline.edition.build import build_news
    from pipeline.render.digest import digest_of

    blogs, config = counting(listed), history.config
    shown, matches = ShownPosts(store, blogs, period.cursor), match_settings(store, blogs, config)
    news = build_news(store, history.id or 0, shown, blogs, period, matches)
    digest = digest_of(replace(report, news=news), config.site, period.now, report.digests[0])
    return replace(digest, catches_up=True)


def try_out(config: Config, latest: Digest | None, now: int) -> list[Delivery]:
    from pipeline.edition.notify import send

    empty = Digest(UUID(int=0), day_of(now), instant(now), "", "", "This address works.", (), "")
    digest = replace(latest or empty, title=f"Trial: {config.title}")
    return [
        Delivery(name, send(digest, address).error)
        for address, name in addresses_of(config).items()
    ]
