"""The stories and the new posts, as a report lists them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from pipeline._util.time import day_of, instant
from pipeline.blogs.sample import Counted
from pipeline.cluster.tree import Tree
from pipeline.config import Config
from pipeline.store.past import Novelty
from pipeline.stories.features import Entry
from pipeline.stories.news import FoundStory, excerpt_of
from pipeline.types import ListedPost, News, Story, Watched

FEW_NEW_POSTS = 40  # Up to so many each have an excerpt.


def news_of(
    counted: Counted,
    found: Sequence[FoundStory],
    tree: Tree,
    novelty: Novelty,
    config: Config,
    now: int,
) -> News:
    group_of = {tree.labels[m]: g.id for g in tree.groups if len(g.members) > 1 for m in g.members}

    def listed(entry: Entry, copy: bool = False) -> ListedPost:
        blog, post = counted.blogs[entry.blog], entry.post
        return ListedPost(
            post.headline, post.link, blog.label, instant(post.date), novelty.is_new(post), copy
        )

    def is_shown(entry: Entry) -> bool:
        return entry.post.id not in counted.muted

    stories, hidden = [], set[int]()
    for story in found:
        shown = list(filter(is_shown, story.entries))
        if (
            not is_shown(story.entries[0])
            or 2 * len(shown) <= len(story.entries)
            or len({e.blog for e in shown}) < 2
        ):
            hidden.update(story.stored.posts)  # With the posts that tell it in other words.
            continue
        posts = (*map(listed, shown), *(listed(e, copy=True) for e in story.copies if is_shown(e)))
        stories.append(_story(story, posts, group_of))
    ids = {story.id for story in stories}
    stories = [story if story.part_of in ids else replace(story, part_of=None) for story in stories]

    entries = (Entry(n, post) for n, blog in enumerate(counted.corpus.blogs) for post in blog.posts)
    new = [entry for entry in entries if novelty.is_new(entry.post)]
    new.sort(key=lambda entry: (-entry.post.date, counted.blogs[entry.blog].label))
    hidden |= counted.muted.intersection([*counted.window, *(entry.post.id for entry in new)])
    mentioning = (
        Watched(term, tuple(listed(e) for e in new if term in counted.watched.get(e.post.id, ())))
        for term in dict.fromkeys(config.watch)
    )
    offered = [entry for entry in new if entry.post.id not in hidden]
    return News(
        counted.as_of or day_of(now),
        config.days,
        "rising" if _has_history(counted) else "widespread",
        tuple(stories),
        instant(novelty.after_time),
        tuple(map(listed, offered)),
        tuple(mentioning),
        len(found) - len(stories),
        len(hidden),
        counted.run,
        tuple(excerpt_of(counted.corpus, e) for e in offered if len(offered) <= FEW_NEW_POSTS),
    )


def _story(found: FoundStory, posts: tuple[ListedPost, ...], group_of: dict[str, int]) -> Story:
    counting = [post for post in posts if not post.copy]
    blogs = list(dict.fromkeys(post.blog for post in counting))
    groups = Counter(group_of[blog] for blog in blogs if blog in group_of)
    has_news = any(post.new for post in counting)
    was_a_story = found.was_told and not all(post.new for post in counting)
    return Story(
        tuple(found.phrases),
        len(blogs),
        posts,
        found.stored.id,
        posts[0].title,
        found.excerpt,
        "earlier" if not has_news else "continuing" if was_a_story else "new",
        date.fromisoformat(found.stored.first_seen),
        groups.most_common(1)[0][0] if groups else None,
        found.part_of,
    )


def _has_history(counted: Counted) -> bool:
    """Whether the blogs that posted in the window had, for the most part, posted before it."""
    inside = [[post.id in counted.window for post in blog.posts] for blog in counted.corpus.blogs]
    active = [posts for posts in inside if any(posts)]
    return 2 * sum(not all(posts) for posts in active) >= len(active)
