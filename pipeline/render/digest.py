"""Choose what a digest says, and write it for a chat, a mail and a feed reader."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import NAMESPACE_URL, uuid5

from pipeline._util.text import counted, shorten
from pipeline._util.time import instant
from pipeline.render.front import Front, best_first, front_of, in_turn
from pipeline.render.templating import environment, short_date
from pipeline.text.excerpts import first_sentence
from pipeline.types import Digest, Line, ListedPost, News, Report, Section, Story

STORIES = 6
WITH_EXCERPT = 3
WATCHED_POSTS = 5
LINES = 14  # In a week's digest, twice as many.
FEWEST_OTHER_POSTS = 8
POSTS_OF_A_BLOG = 2  # Unless there is room for every post.


def digest_of(
    report: Report, site: str, now: int, last: Digest | None, is_weekly: bool = False
) -> Digest:
    news, summary, front = report.news, report.summary, front_of(report)
    assert news and summary and news.new_since
    stories = [item.story for item in front.fresh[:STORIES]]
    terms = {post: one.term for one in reversed(news.watched) for post in one.posts}
    watched = in_turn((p for p in best_first(news) if p in terms), terms.__getitem__)
    watched += terms.keys() - set(watched)
    picks = [pick for pick in news.picks if pick.post not in front.favourites]
    listed = [*front.favourites, *(pick.post for pick in picks), *watched[:WATCHED_POSTS]]
    room = max(LINES * (1 + is_weekly) - len(stories) - len(listed), FEWEST_OTHER_POSTS)
    told = {post.id for post in listed} | {post.id for story in stories for post in story.posts}
    others = _others(report, news, told, room)
    sections = (
        Section("Your favourites", tuple(_post_line(post, front) for post in front.favourites)),
        Section("Worth reading", tuple(_post_line(p.post, front, p.why, p.excerpt) for p in picks)),
        Section("Stories", tuple(_story_line(s, n < WITH_EXCERPT) for n, s in enumerate(stories))),
        Section(
            "Words you watch",
            tuple(_post_line(p, front, terms[p]) for p in watched[:WATCHED_POSTS]),
        ),
        *_by_subject(front, others, is_alone=not told),
    )
    since = news.new_since.astimezone()
    troubled = sum(feed.state != "quiet" for feed in summary.attention)
    rest = {
        ("more post is on the page", "more posts are on the page"): len(
            {p.id for p in news.new_posts} - told - others
        ),
        ("more story", "more stories"): len(front.fresh) - len(stories),
        ("more post with a watched word", "more posts with watched words"): len(
            watched[WATCHED_POSTS:]
        ),
        ("post was muted", "posts were muted"): news.muted_posts,
        ("feed needs attention", "feeds need attention"): troubled,
    }
    digest = Digest(
        last.feed_id if last else uuid5(NAMESPACE_URL, f"{summary.run} {summary.title} {site}"),
        summary.date,
        instant(now),
        summary.title,
        site and site.removesuffix("index.html").rstrip("/") + "/",
        f"{_tally(news.new_posts)} since {short_date(since)}, {since:%H:%M}.",
        tuple(section for section in sections if section.lines),
        " ".join(f"{counted(number, *nouns)}." for nouns, number in rest.items() if number),
        is_weekly=is_weekly,
    )
    return last if last and last == replace(digest, made=last.made) else digest


def digest_text(digest: Digest, template: str, heading: bool = True) -> str:
    return environment().get_template(template).render(digest=digest, heading=heading)


def atom_feed(digests: Sequence[Digest]) -> str:
    return environment().get_template("digest.xml").render(digests=digests)


def _tally(posts: Sequence[ListedPost]) -> str:
    blogs = counted(len({post.blog for post in posts}), "blog")
    return f"{counted(len(posts), 'new post')} from {blogs}" if posts else "No new posts"


def _others(report: Report, news: News, told: set[int], room: int) -> set[int]:
    """From each group of blogs in turn. Where there are more groups than room, each day goes on."""
    assert report.summary
    group_of = {blog: group.id for group in report.groups for blog in group.blogs}
    posts = in_turn((post for post in best_first(news) if post.id not in told), lambda p: p.blog)
    seen, kept = Counter[str](), []
    for post in posts:
        seen[post.blog] += 1
        if len(posts) <= room or seen[post.blog] <= POSTS_OF_A_BLOG:
            kept.append(post)
    groups = sorted({0, *group_of.values()})
    start = report.summary.date.toordinal() * room
    place = {group: (number - start) % len(groups) for number, group in enumerate(groups)}
    if len({group_of.get(post.blog, 0) for post in kept}) > room:
        kept.sort(key=lambda post: place[group_of.get(post.blog, 0)])
    return {post.id for post in in_turn(kept, lambda post: group_of.get(post.blog, 0))[:room]}


def _by_subject(front: Front, chosen: set[int], is_alone: bool) -> Iterator[Section]:
    for section in front.subjects:
        lines = tuple(_post_line(post, front) for post in section.new if post.id in chosen)
        if subject := section.subject:
            trend = f" ({subject.trend})" * (subject.trend in ("new", "rising"))
            yield Section(f"{subject.name}: {_tally(section.new)}{trend}", lines)
        else:
            is_all = is_alone and len(lines) == len(chosen)
            yield Section("New posts" if is_all else "Other new posts", lines)


def _story_line(story: Story, with_excerpt: bool) -> Line:
    lead, new = story.posts[0], sum(post.new and not post.copy for post in story.posts)
    note = f"{shorten(lead.blog, 40)}, {counted(story.blogs, 'blog')}"
    note += f", {counted(new, 'new post')}" if story.state == "continuing" else ""
    return Line(shorten(lead.title, 140), lead.link, note, story.excerpt * with_excerpt)


def _post_line(post: ListedPost, front: Front, why: str = "", excerpt: str = "") -> Line:
    note = f"{shorten(why, 90)}: " * bool(why) + shorten(post.blog, 40)
    opening = excerpt or first_sentence(front.excerpts.get(post.id, "")) * front.has_few_posts
    return Line(shorten(post.title, 140), post.link, note, opening)
