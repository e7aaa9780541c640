"""Visit the feeds that are due, store what they give, and say how it went."""

from contextlib import closing
from dataclasses import replace
from importlib import import_module

from pipeline.analysis import stopwords
from pipeline.errors import AlreadyReportedError, PipelineError
from pipeline.feeds import identity, schedule
from pipeline.feeds.hosts import Hosts
from pipeline.feeds.visit import Outcome, Visitor
from pipeline.feeds.workers import Parsers
from pipeline.steps.workspace import Workspace
from pipeline.store import Change
from pipeline.text import counted


def fetch_feeds(workspace: Workspace) -> None:
    settings, console, store = workspace.settings, workspace.console, workspace.store
    for problem in workspace.feed_list.skipped:
        workspace.notice(problem)
    listed = [(source, store.feed(source.key)) for source in workspace.feed_list.sources]
    due = [
        (source, feed)
        for source, feed in listed
        if source.path or settings.force or schedule.is_due(feed, workspace.now)
    ]
    saved_pauses = store.pauses()
    hosts = Hosts(saved_pauses)
    outcomes, new_posts = [], 0
    with closing(Parsers(settings.timeout)) as parsers:
        if sum(feed.body_digest is None for _, feed in due) > 3:
            parsers.warm_up()
        visitor = Visitor(hosts, parsers, settings.timeout, workspace.now)
        visits = visitor.visit_all(due, meanwhile=_load_for_counting)
        for outcome in console.progress(visits, len(due), "Fetching"):
            if hosts.pauses != saved_pauses:
                store.save_pauses(saved_pauses := dict(hosts.pauses))
            if not outcome.paused and not outcome.unreachable:
                new_posts += _save(workspace, outcome)
            outcomes.append(replace(outcome, items=None))

    attempts = [outcome for outcome in outcomes if not outcome.paused]
    working = {source.key for source, feed in listed if source.address and not feed.failures}
    outage = _is_outage(attempts, working)
    for outcome in attempts:
        if outcome.unreachable:
            spared = replace(outcome.before, error=outcome.after.error)
            store.save(spared if outage else outcome.after, [], workspace.now)
    anything_new = _name_failures(workspace, attempts, outage)

    if attempts and all(store.feed(source.key).error for source, _ in listed):
        kind = PipelineError if anything_new else AlreadyReportedError
        hint = "; no server could be reached, so check this machine's network" if outage else ""
        raise kind(f"every feed in {settings.feeds} failed{hint}")
    failed = sum(outcome.after.error is not None for outcome in attempts)
    others = {
        "failed": failed,
        "not due yet": len(listed) - len(due),
        "waiting as their server asked": len(outcomes) - len(attempts),
    }
    rest = ", ".join(f"{number:,} {what}" for what, number in others.items() if number)
    read = counted(len(attempts) - failed, "feed")
    console.say(
        f"Read {read}{f' ({rest})' if rest else ''} and stored {counted(new_posts, 'new post')}."
    )


def _load_for_counting() -> None:
    """Every fetch ends by counting words, and loading for that costs nothing while we wait."""
    import_module("pipeline.steps.library")
    stopwords.languages_by_word()


def _save(workspace: Workspace, outcome: Outcome) -> int:
    """Returns the number of new posts."""
    items = identity.without_repeats(outcome.items or [])
    keys = [identity.keys_of(item) for item in items]
    stored = workspace.store.candidates(outcome.source.key, keys) if items else {}
    matched = identity.match(items, stored)
    changes = [
        Change(item, keys[place], matched.get(place))
        for place, item in enumerate(items)
        if place not in matched or identity.improves_on(item, stored[matched[place]])
    ]
    workspace.store.save(outcome.after, changes, workspace.now)
    return len(items) - len(matched)


def _is_outage(attempts: list[Outcome], working: set[str]) -> bool:
    """No server answered, and that includes every one that had been working."""
    remote = [outcome for outcome in attempts if outcome.source.address]
    asked = {outcome.source.key for outcome in remote}
    return bool(working) and working <= asked and all(outcome.unreachable for outcome in remote)


def _name_failures(workspace: Workspace, attempts: list[Outcome], outage: bool) -> bool:
    """Returns whether any failure is new."""
    anything_new = False
    for outcome in sorted(attempts, key=lambda outcome: outcome.source.written):
        before, after = outcome.before, outcome.after
        if after.error:
            was_known = before.error if outage and outcome.unreachable else before.failures
            is_new = not was_known or after.gone > before.gone
            workspace.console.warn(f"{outcome.source.written}: {after.error}", is_new)
            anything_new |= is_new
    return anything_new
