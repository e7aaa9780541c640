"""Stored posts, fit to analyse and to publish: with their words, and with no secret in them."""

from collections.abc import Sequence

from pipeline.blogs.listed import Blog
from pipeline.store.connection import Store
from pipeline.store.records import Post
from pipeline.text import tokenize

OPENING = 120  # Characters of text, enough to stand in for a title.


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
