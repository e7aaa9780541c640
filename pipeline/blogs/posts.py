"""Stored posts, fit to analyse and to publish: with their words, and with no secret in them."""

from collections.abc import Iterable, Iterator, Sequence

from pipeline.blogs.listed import Blog
from pipeline.store.connection import Store
from pipeline.store.records import Post
from pipeline.text import tokenize
from pipeline.text.excerpts import Excerpts

OPENING = 120  # Characters of text, enough to stand in for a title.
_COMPARED_POSTS = 20  # What a blog repeats in its newest so many is no excerpt.


def read_posts(store: Store, blog: Blog, ids: Sequence[int], length: int = OPENING) -> list[Post]:
    """Each with the first `length` characters of its text."""
    secrets, rules = blog.secrets, tokenize.rules_version()
    # The cache holds the words of the text as it came, secrets and all.
    posts = store.posts.read(ids, "" if secrets else rules, length)
    split_again = []
    for place, post in enumerate(posts):
        if post.words:
            continue
        title, text = secrets.mask(post.title), secrets.mask(post.text)
        link, words = secrets.public_link(post.link), tokenize.split_post(title, text)
        posts[place] = post._replace(title=title, link=link, words=words, text=text[:length])
        split_again.append((post.id, words))
    if split_again and store.writable and not secrets:
        with store.transaction():
            store.posts.save_words(split_again, rules)
    return posts


class ShownPosts:
    """Some stored posts, by id, as an edition shows them. Those of other blogs are left out."""

    def __init__(self, store: Store, blogs: Sequence[Blog], ids: Iterable[int]) -> None:
        self._store, self._blogs = store, {blog.id: blog for blog in blogs}
        self._excerpts: dict[int, Excerpts] = {}
        self.posts: dict[int, Post] = {}
        self.blog_of: dict[int, Blog] = {}
        for blog, post in self._read(ids):
            self.posts[post.id], self.blog_of[post.id] = post, blog

    def _read(self, ids: Iterable[int]) -> Iterator[tuple[Blog, Post]]:
        for blog_id, post in self._store.posts.with_openings(ids):
            if blog := self._blogs.get(blog_id):
                mask, link = blog.secrets.mask, blog.secrets.public_link(post.link)
                text = "" if blog.is_private else mask(post.text)
                yield blog, post._replace(title=mask(post.title), link=link, text=text)

    def excerpt(self, post_id: int) -> str:
        blog, post = self.blog_of[post_id], self.posts[post_id]
        if post.text and blog.id not in self._excerpts:
            others = self._read(self._store.posts.newest_ids(blog.id, limit=_COMPARED_POSTS))
            self._excerpts[blog.id] = Excerpts(other.text for _, other in others)
        return post.text and self._excerpts[blog.id].of(post.title, post.text)
