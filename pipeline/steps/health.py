"""How each feed is doing, in plain words."""

from typing import NamedTuple

from pipeline.feeds import addresses, schedule
from pipeline.steps.workspace import ListedBlog, Workspace
from pipeline.store import Tally
from pipeline.text import counted, day_of, shorten, timestamp


class Health(NamedTuple):
    blog: ListedBlog
    state: str
    tally: Tally
    problems: list[str]


def _check_up(workspace: Workspace) -> list[Health]:
    pauses = workspace.store.pauses()
    found = []
    for blog in workspace.blogs():
        feed, address = blog.feed, blog.feed.moved_to or blog.source.address
        tally = workspace.store.tally(feed.key)
        state = schedule.state(feed, tally.newest, workspace.now)
        problems = [feed.error] if feed.error else []
        if state == "gone":
            problems.append("it is gone for good, so take it off the list")
        elif state == "quiet":
            problems.append("it has had no post for half a year")
        if address and (until := pauses.get(addresses.server(address), 0)) > workspace.now:
            problems.append(f"its server asked us to wait until {_minute(until)}")
        if feed.undecodable:
            problems.append("some of its bytes could not be decoded, so a few words may be garbled")
        found.append(Health(blog, state, tally, problems))
    return sorted(found, key=lambda h: (schedule.STATES.index(h.state), not h.problems))


def _minute(moment: int) -> str:
    return f"{timestamp(moment)[:16].replace('T', ' ')} UTC"


def needing_attention(workspace: Workspace) -> list[dict[str, str]]:
    """For the report, which names blogs and never addresses."""
    return [
        {"blog": health.blog.label, "state": health.state, "problem": "; ".join(health.problems)}
        for health in _check_up(workspace)
        if health.problems
    ]


def print_status(workspace: Workspace) -> None:
    console, feeds = workspace.console, _check_up(workspace)
    for problem in workspace.feed_list.skipped:
        console.warn(problem)
    if workspace.settings.json:
        console.answer_json([_record(health) for health in feeds])
        return
    for (source, feed, _), state, tally, problems in feeds:
        facts = [
            *([shorten(feed.title, 60)] if feed.title else []),
            counted(tally.posts, "post")
            + (f", newest {day_of(tally.newest)}" if tally.newest else ""),
            f"last success {_minute(feed.last_success) if feed.last_success else 'never'}",
        ]
        console.answer(f"{state:8}{source.written}\n{'':8}{'; '.join(facts)}")
        for problem in problems:
            console.answer(f"{'':8}! {problem}")
    states = [health.state for health in feeds]
    tallies = ", ".join(f"{states.count(state):,} {state}" for state in dict.fromkeys(states))
    console.answer(f"{counted(len(feeds), 'feed')}: {tallies}.")


def _record(health: Health) -> dict[str, object]:
    source, feed, _ = health.blog
    return {
        "source": source.written,
        "title": feed.title,
        "state": health.state,
        "error": feed.error,
        "posts": health.tally.posts,
        "last_success": feed.last_success and timestamp(feed.last_success),
        "newest_post": health.tally.newest and timestamp(health.tally.newest),
        "undecodable": bool(feed.undecodable),
    }
