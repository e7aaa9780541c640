"""Visit the feeds that are due, and store what they give."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, replace

from pipeline._util.progress import Progress
from pipeline.feeds import schedule
from pipeline.feeds.hosts import Hosts
from pipeline.feeds.save import Saver
from pipeline.feeds.visit import Visitor
from pipeline.feeds.workers import Parsers
from pipeline.store.connection import Store
from pipeline.store.records import Feed, Outcome, Source

_FEW = 3  # Feeds, which may well need no parsing.


@dataclass(frozen=True)
class Failure:
    source: str  # As in the list, with any password or token masked.
    error: str
    is_new: bool  # False if an earlier fetch met it too.


@dataclass(frozen=True)
class FetchResult:
    read: int
    new_posts: int
    not_due: int
    waiting: int  # Not asked, because their server had asked for a pause.
    failures: tuple[Failure, ...]
    all_failed: bool
    outage: bool  # No server answered, so the fault is probably with this machine's network.
    notices: tuple[str, ...] = ()
    created_store: bool = False


def fetch_feeds(
    store: Store, listed: list[Source], now: int, timeout: float, force: bool, progress: Progress
) -> FetchResult:
    stored = store.feeds.all()
    feeds = [(source, stored.get(source.key) or Feed(source.key)) for source in listed]
    due = [(s, feed) for s, feed in feeds if s.path or force or schedule.is_due(feed, now)]
    outcomes, new_posts = _visit(store, listed, due, now, timeout, progress)

    attempts = [outcome for outcome in outcomes if not outcome.after.postponed]
    working = {source.key for source, feed in feeds if source.address and not feed.failures}
    outage = _is_outage(attempts, working)
    stored = store.feeds.all()
    with store.transaction():
        for outcome in attempts:
            if outcome.unreachable:
                spared = replace(outcome.before, error=outcome.after.error)
                feed = spared if outage else outcome.after
                stored[feed.key] = replace(feed, blog=stored.get(feed.key, feed).blog)
                store.feeds.save(stored[feed.key])
    failures = _failures(attempts, outage)
    return FetchResult(
        read=len(attempts) - len(failures),
        new_posts=new_posts,
        not_due=len(listed) - len(due),
        waiting=len(outcomes) - len(attempts),
        failures=failures,
        all_failed=bool(attempts) and all(s.key in stored and stored[s.key].error for s in listed),
        outage=outage,
    )


def _visit(
    store: Store,
    listed: list[Source],
    due: list[tuple[Source, Feed]],
    now: int,
    timeout: float,
    progress: Progress,
) -> tuple[list[Outcome], int]:
    saved_pauses = store.feeds.pauses()
    hosts = Hosts(saved_pauses)
    outcomes, new_posts = [], 0
    with closing(Parsers(timeout)) as parsers, ExitStack() as stack:
        if is_long := sum(bool(source.address) for source, _ in due) > _FEW:
            parsers.start(spared=1)  # This process needs a core until its requests are out.
        # Loading numpy sets environment variables, which may crash a thread that is reading one.
        import numpy  # noqa: F401

        visits = stack.enter_context(Visitor(hosts, parsers, timeout, now).visiting(due))
        if is_long:
            parsers.start()
        saver = Saver(store, listed, now)
        for outcome in progress(visits, len(due), "Fetching"):
            if hosts.pauses != saved_pauses:
                with store.transaction():
                    store.feeds.save_pauses(saved_pauses := dict(hosts.pauses))
            if not outcome.unreachable:
                new_posts += saver.save(outcome.source, outcome.after, outcome.items)
            outcomes.append(replace(outcome, items=None))
    return outcomes, new_posts


def _is_outage(attempts: list[Outcome], working: set[str]) -> bool:
    """No server answered, and that includes every one that had been working."""
    remote = [outcome for outcome in attempts if outcome.source.address]
    asked = {outcome.source.key for outcome in remote}
    return bool(working) and working <= asked and all(outcome.unreachable for outcome in remote)


def _failures(attempts: list[Outcome], outage: bool) -> tuple[Failure, ...]:
    failures = []
    for outcome in sorted(attempts, key=lambda outcome: outcome.source.written):
        before, after = outcome.before, outcome.after
        if after.error:
            was_known = before.error if outage and outcome.unreachable else before.failures
            is_new = not was_known or after.gone > before.gone
            failures.append(Failure(outcome.source.shown, after.error, is_new))
    return tuple(failures)
