"""The stories and the new posts of any period, read from the store."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace

from pipeline._util.time import instant, start_of
from pipeline._util.urls import canonical_page
from pipeline.blogs.listed import Blog
from pipeline.blogs.period import Period
from pipeline.blogs.posts import ShownPosts
from pipeline.blogs.search import Matches
from pipeline.edition.rank import importance
from pipeline.edition.worth import worth_of
from pipeline.store.connection import Store
from pipeline.store.past import StoredStory
from pipeline.store.records import Post
from pipeline.types import ListedPost, News, Pick, Story, Watched

FEW_NEW_POSTS = 40  # Up to so many each have an excerpt, and twice as many in a week.
PICKS = 6
_SAME_OPENING = 100  # Characters.


def build_news(
    store: Store,
    list_id: int,
    shown: ShownPosts,
    blogs: list[Blog],
    period: Period,
    matches: Matches,
) -> News:
    stored, cursor = store.stories.between(list_id, period.start, period.end), period.cursor
    recent = (
        store.posts.newest_ids(b.id, since=cursor.after_time, until=period.until) for b in blogs
    )
    candidates = set(store.posts.ids_after(cursor.after_post)).union(*recent)
    shown.load(candidates.union(*(story.posts + story.copies for story in stored)))
    listed = shown.listed

    stories, hidden, muted_stories = [], set(matches.muted), 0
    for story in stored:
        own = [post for post in story.posts if post in shown.posts and post not in matches.filtered]
        kept = [post for post in own if post not in matches.muted]
        is_shared = len({shown.blog_of[post].id for post in kept}) > 1
        if is_shared and kept[0] == own[0] and 2 * len(kept) > len(own):
            copies = (n for n in story.copies if n in shown.posts and n not in matches.muted)
            # It is told by its best new post, since its reader may have met the others.
            lead = next((post for post in kept if cursor.is_new(shown.posts[post])), kept[0])
            kept.sort(key=lambda post: post != lead)
            posts = (*map(listed, kept), *(listed(post, copy=True) for post in copies))
            stories.append(_story(story, posts, shown.excerpt(kept[0])))
        elif kept != own:
            hidden.update(story.posts, story.copies)  # With those that tell it in other words.
            muted_stories += 1

    articles = _articles((p for p in shown.posts.values() if cursor.is_new(p)), shown)
    unmuted = [posts for posts in articles if matches.muted.isdisjoint(posts)]
    watched = (
        Watched(entry, tuple(listed(posts[0]) for posts in unmuted if not found.isdisjoint(posts)))
        for entry, found in matches.watched.items()
    )
    offered = [posts[0] for posts in articles if hidden.isdisjoint(posts)]
    worth = worth_of(store, shown, offered, start_of(period.weeks[0]))
    order = sorted(offered, key=lambda post: -worth[post].score)
    best = {shown.blog_of[n].id: n for n in reversed(order) if worth[n].why and period.is_week}
    picks = sorted(best.values(), key=order.index)[:PICKS]
    in_window = {
        blog.label: len(store.posts.newest_ids(blog.id, since=period.start, until=period.until))
        for blog in blogs
    }
    active = [blog for blog in blogs if in_window[blog.label]]
    had_posted = sum(
        bool(store.posts.newest_ids(b.id, until=period.start, limit=1)) for b in active
    )
    return News(
        period.as_of or period.day,
        period.days,
        "rising" if 2 * had_posted >= len(active) else "widespread",
        _ranked(stories, {story.id: story.surprise for story in stored}, in_window),
        instant(cursor.after_time),
        tuple(map(listed, offered)),
        tuple(watched),
        muted_stories,
        len(articles) - len(offered),
        new_excerpts=tuple(map(shown.excerpt, offered))
        if len(offered) <= FEW_NEW_POSTS * (1 + period.is_week)
        else (),
        favourites=matches.favourites,
        reading_order=tuple(order),
        picks=tuple(Pick(listed(n), worth[n].why, shown.excerpt(n)) for n in picks),
    )


def with_groups(news: News, group_of: dict[str, int]) -> News:
    """Each story belongs to the group that most of its blogs are in."""

    def placed(story: Story) -> Story:
        blogs = dict.fromkeys(post.blog for post in story.posts if not post.copy)
        groups = Counter(group_of[blog] for blog in blogs if blog in group_of)
        return replace(story, group=groups.most_common(1)[0][0] if groups else None)

    return replace(news, topics=tuple(map(placed, news.topics)))


def _story(stored: StoredStory, posts: tuple[ListedPost, ...], excerpt: str) -> Story:
    own = [post for post in posts if not post.copy]
    first = min(own, key=lambda post: post.date)
    was_a_story = len({post.blog for post in own if not post.new}) > 1
    return Story(
        stored.phrases,
        len({post.blog for post in own}),
        posts,
        stored.id,
        posts[0].title,
        excerpt,
        "earlier" if not any(p.new for p in own) else "continuing" if was_a_story else "new",
        first.date.astimezone().date(),
        part_of=stored.part_of,
        first=first,
    )


def _ranked(
    stories: list[Story], surprise: dict[int, float], posts_of: dict[str, int]
) -> tuple[Story, ...]:
    ids, dates = {s.id for s in stories}, (post.date for s in stories for post in s.posts)
    latest = max(dates, default=instant(0))
    whole = (s if s.part_of in ids else replace(s, part_of=None) for s in stories)
    return tuple(
        sorted(
            whole,
            key=lambda s: (s.state == "earlier", -importance(s, surprise[s.id], posts_of, latest)),
        )
    )


def _articles(posts: Iterable[Post], shown: ShownPosts) -> list[list[int]]:
    """Newest first, the posts that are one article, in several feeds or under several links."""
    posts = sorted(posts, key=lambda post: (-post.date, shown.blog_of[post.id].label, -post.id))
    openings = shown.openings(post.id for post in posts)
    keys = {post.id: _article_keys(post, openings[post.id]) for post in posts}
    # What one blog gives to two posts, such as a series' title and page, tells no article.
    entries = {
        (shown.blog_of[post.id].id, key, _identity(post, openings[post.id]))
        for post in posts
        for key in keys[post.id]
    }
    uses = Counter(entry[:2] for entry in entries)
    articles: list[list[int]] = []
    place_of: dict[Hashable, int] = {}
    for post in keys:
        telling = [key for key in keys[post] if uses[shown.blog_of[post].id, key] == 1]
        place = min((place_of[key] for key in telling if key in place_of), default=len(articles))
        place_of |= dict.fromkeys(telling, place)
        if place == len(articles):
            articles.append([])
        articles[place].append(post)
    return articles


def _identity(post: Post, opening: str) -> Hashable:
    """The same for one post that a feed gives twice, with another query or fragment in its link."""
    path = canonical_page(post.link).partition("?")[0]
    return (post.date, path, opening[:_SAME_OPENING]) if post.dated and opening else post.id


def _article_keys(post: Post, opening: str) -> list[Hashable]:
    marks = (canonical_page(post.link), opening[:_SAME_OPENING])
    return [(post.headline.casefold(), mark) for mark in marks if mark]
