"""One blog's posts, words and nearest blogs."""

from collections import Counter
from dataclasses import dataclass

from pipeline.blogs.listed import Blog
from pipeline.store.records import Post
from pipeline.text import stopwords, tokenize


@dataclass(frozen=True)
class Neighbour:
    blog: str
    distance: float
    words: tuple[str, ...]  # Those that the two share most.


@dataclass(frozen=True)
class BlogDetails:
    label: str
    posts: tuple[Post, ...]  # Newest first.
    words: dict[str, int]  # Commonest first.
    nearest: tuple[Neighbour, ...]
    unread_because: str | None
    subjects: dict[str, int]  # How many of its posts are on each, the most first.


def details_of(
    blog: Blog,
    posts: list[Post],
    unwanted: frozenset[str],
    nearest: list[Neighbour],
    subjects: dict[int, str],
) -> BlogDetails:
    uses = Counter(word for post in posts for word in post.words.split() if tokenize.is_word(word))
    wanted = uses.keys() - stopwords.stop_words_in(uses) - unwanted
    words = {word: uses[word] for word in sorted(wanted, key=lambda word: (-uses[word], word))}
    unread = None if blog.id else blog.feed.error or "run `blog-pipeline fetch`"
    return BlogDetails(
        blog.label,
        tuple(posts),
        words,
        tuple(nearest),
        unread,
        dict(Counter(subjects.values()).most_common()),
    )
