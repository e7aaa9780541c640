"""Which posts are most worth reading, and why."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pipeline._util.text import counted
from pipeline._util.urls import canonical_page
from pipeline.blogs.posts import ShownPosts
from pipeline.store.connection import Store

CHARACTERS_A_MINUTE = 1300
ESSAY_MINUTES = 2
SELDOM = 4  # Posts in eight weeks.
_VERSION = re.compile(
    r"(?<![\w$£€.-])v?\d+\.\d+[\w.]*\W*$|\d+\.\d+\.\d+"
)  # As a release's title has.


class Worth(NamedTuple):
    score: float
    why: str  # Empty if nothing speaks for it.


def worth_of(store: Store, shown: ShownPosts, ids: Sequence[int], since: int) -> dict[int, Worth]:
    """A blog's posts are counted from `since` on, to tell whether it posts seldom."""
    facts, linking = store.posts.lengths_and_links(ids), defaultdict(set)
    for post, (_, links) in facts.items():
        for link in links.split():
            linking[canonical_page(link)].add(shown.blog_of[post].id)
    blogs = {shown.blog_of[post].id for post in ids}
    posts_of = Counter({blog: len(store.posts.newest_ids(blog, since=since)) for blog in blogs})

    def worth(post_id: int) -> Worth:
        post, blog = shown.posts[post_id], shown.blog_of[post_id]
        minutes, posts = facts[post_id][0] / CHARACTERS_A_MINUTE, max(posts_of[blog.id], 1)
        links = (
            len(linking.get(canonical_page(post.link), set()) - {blog.id})
            if linking and post.link
            else 0
        )
        is_release = bool(_VERSION.search(post.title))
        score = (
            min(minutes / ESSAY_MINUTES, 1)
            + min(minutes / 10, 1)
            + 1.5 / posts**0.5
            + 1.5 * min(links, 3)
        )
        essay = f"a long read, of {minutes:.0f} minutes" if minutes >= 5 else "an essay"
        reasons = {
            "a favourite of yours": blog.rules.favourite,
            f"{counted(links, 'other blog links', 'other blogs link')} to it": links,
            essay: minutes >= ESSAY_MINUTES and not is_release,
            "its blog posts seldom": posts <= SELDOM and not is_release,
        }
        why = "; ".join(reason for reason, holds in reasons.items() if holds)
        return Worth(score + 3 * blog.rules.favourite - 2 * is_release, why[:1].upper() + why[1:])

    return {post: worth(post) for post in ids}
