"""Find stored posts by their words."""

import re

import regex

from pipeline._util import privacy
from pipeline._util.text import one_line, shorten
from pipeline._util.time import instant
from pipeline.blogs.listed import Blog
from pipeline.errors import PipelineError
from pipeline.store.connection import Store
from pipeline.text import stopwords
from pipeline.types import ListedPost

MOST_TERMS = 40
_TERM = re.compile(r'["“”„]([^"“”„]*)["“”„]|(\S+)')
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
)


def search_posts(store: Store, listed: list[Blog], text: str) -> list[ListedPost]:
    """Every word must be there, in any order unless some stand in quotation marks."""
    typed = [phrase or word for phrase, word in _TERM.findall(one_line(text).lower())]
    typed = [term for term in typed if re.search(r"[^\W_]", term)]
    if not 0 < len(typed) <= MOST_TERMS:
        raise PipelineError(f"give from 1 to {MOST_TERMS} words to search for")
    # The index cannot see inside a script with no spaces, nor tell C++ from C.
    terms = [_spellings(term) for term in typed if not _UNSPACED.search(term)]
    literals = [term for term in typed if _UNSPACED.search(term) or re.search(r"\w[+#]+$", term)]
    blogs = _unlisted(store) | {blog.id: (blog.label, blog.secrets) for blog in listed}
    found = []
    for hit in store.index.find(terms, literals):
        label, secrets = blogs[hit.blog]
        title = secrets.mask(hit.title) or shorten(one_line(secrets.mask(hit.opening)), 100)
        found.append(ListedPost(title, secrets.masked_link(hit.link), label, instant(hit.date)))
    return found


def _spellings(term: str) -> list[str]:
    """With and without a plural's ending, and an apostrophe, at which the index ends a word."""
    word = re.sub("['’ʼ]", "", term)
    singulars = (one for one in stopwords.singulars_of(word) if len(one) > 2)
    forms = {term, word, *singulars, *stopwords.with_plurals(frozenset([word]))}
    if len(word) > 3 and word.isalpha():
        forms |= {f"{word[0]} {word[1:]}"} if word[0] in "odl" else set()
        forms |= {f"{word[:-1]} {word[-1]}"} if word[-1] in "st" else set()
    return sorted(forms)


def _unlisted(store: Store) -> dict[int, tuple[str, privacy.Secrets]]:
    titles: dict[int, str] = {}
    secrets: dict[int, set[str]] = {}
    for feed in store.feeds.all().values():
        if feed.blog:
            titles[feed.blog] = feed.title or titles.get(feed.blog, "A blog that is not listed")
            addresses = (a for a in (feed.key, feed.moved_to, feed.served_from) if a and "://" in a)
            secrets.setdefault(feed.blog, set()).update(*map(privacy.secrets_in, addresses))
    masks = {blog: privacy.Secrets(found) for blog, found in secrets.items()}
    return {blog: (masks[blog].mask(title), masks[blog]) for blog, title in titles.items()}
