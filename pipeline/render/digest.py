"""Choose what a digest says, and write it for a chat, a mail and a feed reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import TypeVar
from uuid import NAMESPACE_URL, uuid5

from pipeline._util.text import counted, shorten
from pipeline._util.time import instant
from pipeline.render.front import GroupSection, developments, front_of
from pipeline.render.templating import environment, short_date
from pipeline.types import Digest, Line, ListedPost, Report, Section, Story

T = TypeVar("T")

STORIES = 6
WITH_EXCERPT = 3
WATCHED_POSTS = 5
LINES = 14
FEWEST_OTHER_POSTS = 4


def digest_of(report: Report, site: str, now: int, last: Digest | None) -> Digest:
    news, summary, front = report.news, report.summary, front_of(report)
    assert news and summary and news.new_since
    stories = [item.story for item in front.fresh[:STORIES]]
    told = {(post.blog, post.title) for story in stories for post in story.posts}
    watched: dict[ListedPost, Line] = {}
    for term, post in _in_turn([[(w.term, post) for post in w.posts] for w in news.watched]):
        watched.setdefault(post, _post_line(post, term))
    shown = dict(islice(watched.items(), WATCHED_POSTS))
    told |= {(post.blog, post.title) for post in shown}
    room = max(LINES - len(stories) - len(shown), FEWEST_OTHER_POSTS)
    others = islice(_in_turn([_section_lines(section, told) for section in front.sections]), room)
    sections = (
        Section("Stories", tuple(_story_line(s, n < WITH_EXCERPT) for n, s in enumerate(stories))),
        Section("Words you watch", tuple(shown.values())),
        Section("Also new" if told else "New posts", tuple(sorted(others, key=lambda o: o.note))),
    )
    since = news.new_since.astimezone()
    blogs = counted(len({post.blog for post in news.new_posts}), "blog")
    posts = f"{counted(len(news.new_posts), 'new post')} from {blogs}"
    troubled = sum(feed.state != "quiet" for feed in summary.attention)
    rest = {
        ("more story on the page", "more stories on the page"): len(front.fresh) - len(stories),
        ("more post with a watched word", "more posts with watched words"): len(watched)
        - len(shown),
        ("post was muted", "posts were muted"): news.muted_posts,
        ("feed needs attention", "feeds need attention"): troubled,
    }
    digest = Digest(
        last.feed_id if last else uuid5(NAMESPACE_URL, f"{summary.run} {summary.title} {site}"),
        summary.date,
        instant(now),
        summary.title,
        site and site.removesuffix("index.html").rstrip("/") + "/",
        f"{posts if news.new_posts else 'No new posts'} since {short_date(since)}, {since:%H:%M}.",
        tuple(section for section in sections if section.lines),
        " ".join(f"{counted(number, *nouns)}." for nouns, number in rest.items() if number),
    )
    return last if last and last == replace(digest, made=last.made) else digest


def digest_text(digest: Digest, template: str, heading: bool = True) -> str:
    return environment().get_template(template).render(digest=digest, heading=heading)


def atom_feed(digests: Sequence[Digest]) -> str:
    return environment().get_template("digest.xml").render(digests=digests)


def _story_line(story: Story, with_excerpt: bool) -> Line:
    """A story that its reader has met is told by its newest post."""
    lead, blogs = story.posts[0], counted(story.blogs, "blog")
    post = lead if lead.new else next(iter(developments(story)), lead)
    new = sum(post.new and not post.copy for post in story.posts)
    note = f"{shorten(post.blog, 40)}, {blogs}"
    note += f", {counted(new, 'new post')}" if story.state == "continuing" else ""
    excerpt = story.excerpt if with_excerpt and post is lead else ""
    return Line(shorten(post.title, 140), post.link, note, excerpt)


def _post_line(post: ListedPost, under: str) -> Line:
    note = f"{shorten(under, 40)}: " * bool(under) + shorten(post.blog, 40)
    return Line(shorten(post.title, 140), post.link, note)


def _section_lines(section: GroupSection, told: set[tuple[str, str]]) -> list[Line]:
    """Blogs that post seldom come first: theirs are the posts that a reader would miss."""
    posts = _in_turn(sorted(section.posts.values(), key=len))
    name = section.group.name if section.group else ""
    return [_post_line(post, name) for post in posts if (post.blog, post.title) not in told]


def _in_turn(queues: Sequence[Sequence[T]]) -> Iterator[T]:
    return (one for one in chain.from_iterable(zip_longest(*queues)) if one is not None)
