"""The morning's order of importance, which the page and the digest share."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from pipeline.cluster.tree import Group
from pipeline.types import ListedPost, News, Report, Story

# Beyond these, which lists of thousands of feeds reach, the page sends its reader to topics.json.
MOST_STORY_POSTS = 8000
MOST_NEW_POSTS = 6000
_BUSY_MORNING = 150  # New posts.
_MOST_BARS = 14


@dataclass(frozen=True)
class Item:
    story: Story
    related: tuple[Story, ...]  # Other sides of the same event.


@dataclass(frozen=True)
class GroupSection:
    """A group's part of the page. With no group, it is that of the blogs that are in none."""

    group: Group | None
    blogs: tuple[str, ...]
    stories: tuple[Story, ...]
    posts: dict[str, list[ListedPost]]  # By blog: first those that no story has told.


@dataclass(frozen=True)
class Front:
    fresh: tuple[Item, ...]
    earlier: tuple[Item, ...]
    sections: tuple[GroupSection, ...]
    posts_shown: int  # For each blog, before the fold.
    unlisted_stories: int
    unlisted_posts: int


def front_of(report: Report) -> Front:
    new_posts = report.news.new_posts if report.news else ()
    totals = accumulate(len(story.posts) for story in report.stories)
    stories = [
        story
        for story, total in zip(report.stories, totals, strict=True)
        if total - len(story.posts) < MOST_STORY_POSTS
    ]
    told = {(post.blog, post.title) for story in stories for post in story.posts}
    by_blog = defaultdict(list)
    for post in sorted(new_posts, key=lambda post: (post.blog, post.title) in told):
        by_blog[post.blog].append(post)
    most = len(new_posts)
    while most > 1 and sum(min(len(posts), most) for posts in by_blog.values()) > MOST_NEW_POSTS:
        most //= 2
    listed = {blog: posts[:most] for blog, posts in by_blog.items()}
    return Front(
        _items([story for story in stories if story.state != "earlier"]),
        _items([story for story in stories if story.state == "earlier"]),
        _sections(report, stories, listed),
        2 if len(new_posts) > _BUSY_MORNING else 3,
        len(report.stories) - len(stories),
        len(new_posts) - sum(map(len, listed.values())),
    )


def _items(stories: list[Story]) -> tuple[Item, ...]:
    heads = {story.id for story in stories if story.part_of is None}
    related = defaultdict(list)
    for story in stories:
        related[story.part_of].append(story)
    return tuple(
        Item(story, tuple(related[story.id]) if story.id in heads else ())
        for story in stories
        if story.part_of not in heads
    )


def _sections(
    report: Report, stories: list[Story], posts: dict[str, list[ListedPost]]
) -> tuple[GroupSection, ...]:
    tree = report.blog_tree
    labels, groups = (tree.labels, tree.groups) if tree else ((), ())

    def section(group: Group | None, names: Iterable[str]) -> GroupSection:
        blogs = tuple(sorted(names, key=str.casefold))
        own = tuple(story for story in stories if group and story.group == group.id)
        return GroupSection(
            group, blogs, own, {blog: posts[blog] for blog in blogs if blog in posts}
        )

    sections = [section(g, (labels[m] for m in g.members)) for g in groups if len(g.members) > 1]
    # By size, so that a group is where its reader left it, unless it has nothing to say.
    sections.sort(key=lambda section: (not section.posts, -len(section.blogs), section.blogs))
    others = {*labels, *posts} - {blog for section in sections for blog in section.blogs}
    if others:
        alone = section(None, others)
        sections.insert(
            sum(bool(section.posts) for section in sections) if alone.posts else len(sections),
            alone,
        )
    return tuple(sections)


def day_of_post(post: ListedPost) -> date:
    return post.date.astimezone().date()


def posts_by_day(story: Story, news: News) -> list[tuple[int, bool]]:
    """Oldest first: how many, and whether any is new. A long window has several days to a bar."""
    step = -(-news.days // _MOST_BARS)
    bars = -(-news.days // step)
    ages = [
        (min(max((news.as_of - day_of_post(post)).days, 0) // step, bars - 1), post.new)
        for post in story.posts
        if not post.copy
    ]
    counts = Counter(age for age, _ in ages)
    return [(counts[age], (age, True) in ages) for age in reversed(range(bars))]


def developments(story: Story) -> list[ListedPost]:
    """Its new posts besides the lead, newest first, and one from each blog before any second."""
    posts = [post for post in story.posts[1:] if post.new and not post.copy]
    seen, turns = Counter([story.posts[0].blog]), []
    for post in sorted(posts, key=lambda post: post.date, reverse=True):
        turns.append((seen[post.blog], post))
        seen[post.blog] += 1
    return [post for _, post in sorted(turns, key=lambda turn: turn[0])]
