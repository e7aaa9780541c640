"""Decide which items of a feed are posts that are already stored.

No field can be trusted alone: feeds reuse guids, share links, rewrite titles and stamp every item
with the time of the request. docs/feeds.md states these rules for readers. In doubt an item is a
new post, because a double costs less than a loss.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from pipeline._util.urls import canonical_link
from pipeline.store.records import Item, ItemKeys, ParsedFeed

_TELLING_TEXT_LENGTH = 80  # Shorter texts, such as "Read more", recur by chance.
_COMPARED_LENGTH = 2000
_MOSTLY = 0.7
_TRIMMED_WORDS = 2  # An edit may drop so many. A text that is shorter still is a teaser.
_COMPARED_POSTS = 4  # Of the stored posts that share one mark, the newest.
_COUNTER = re.compile(r"#\d{1,4}$")
_SIGNING = re.compile(
    r"(?:exp(?:ir\w+)?|\w*sig(?:nature)?|hmac|token|x-(?:amz|goog)-[\w-]+|key-pair-id|policy)="
    r"|(?!\w*id=|p=)[\w-]+=(?:1[5-9]\d{8}(?:\d{3})?$|20\d\d-\d\d-\d\dT)",  # Any time.
    re.IGNORECASE,
)
_SIGNATURE = re.compile(r"(?:h|s|st|hash|md5|auth|key|nonce)=[^&]{8}", re.IGNORECASE)
_NUMBER = re.compile(r"\d[\d.,]*")


class _Marks(NamedTuple):
    """What may tell one post from another. None where the feed gives nothing."""

    guid: str | None
    link: str | None
    date: int | None
    content: tuple[str, str]


def _lasting(link: str) -> str:
    """Less an expiry and its signature, which a server may make anew for each request."""
    link = canonical_link(link)
    page, mark, query = link.partition("?")
    pairs = query.split("&")
    if not mark or not any(map(_SIGNING.match, pairs)):
        return link
    kept = (pair for pair in pairs if not _SIGNING.match(pair) and not _SIGNATURE.match(pair))
    return f"{page}?{'&'.join(kept)}".removesuffix("?")


def _marks(item: Item) -> _Marks:
    guid, link = _lasting(item.guid), _lasting(item.link)
    return _Marks(guid or None, link or None, item.date, (item.title, item.text))


def keys_of(item: Item) -> ItemKeys:
    return ItemKeys(
        _hash(_lasting(item.guid)) if item.guid else None,
        _hash(_lasting(item.link)) if item.link else None,
        _hash(
            item.text if len(item.text) >= _TELLING_TEXT_LENGTH else f"{item.title}\n{item.text}"
        ),
    )


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def fingerprint(feed: ParsedFeed) -> str:
    """Equal for two copies of one feed. Empty if there is too little to tell."""
    items = sorted(f"{item.title} {canonical_link(item.link)} {item.date}" for item in feed.items)
    return f"{_hash(' '.join([feed.title, *items])):x}" if items and feed.title else ""


def without_repeats(items: list[Item]) -> list[Item]:
    """A feed may list one post twice, as under two categories."""
    marks = [_marks(item) for item in items]
    contents = Counter(link for link, _ in {(one.link, one.content) for one in marks})
    first: dict[Hashable, Item] = {}
    for item, (guid, link, date, content) in zip(items, marks, strict=True):
        is_page_of_its_own = contents[link] == 1 and (date or item.text) and "/" in (link or "")
        first.setdefault((content, link, date, is_page_of_its_own or guid), item)
    return list(first.values())


def match(items: list[Item], stored: Mapping[int, Item]) -> dict[int, int]:
    """The id of the stored post for each position in `items` that has one."""
    if not stored:
        return {}
    new = [_marks(item) for item in items]
    old = {post_id: _marks(post) for post_id, post in stored.items()}
    uses: Counter[tuple[int, object]] = Counter(mark for marks in new for mark in enumerate(marks))
    matched: dict[int, int] = {}
    # Closest first, so that an item never takes the post that another item is.
    for fields, is_same in (
        (("guid", "link", "date", "content"), None),
        (("guid", "content"), _is_repeat),
        (("link", "content"), _is_repeat),
        (("date", "content"), _is_repeat),
        (("content",), _is_repeat),
        (("guid", "link", "date"), _is_edit),
        (("link", "date"), _is_edit),
        (("guid", "date"), _is_edit),
        (("date",), _is_edit),
        (("guid",), _is_edit),
        (("link",), _is_edit),
    ):
        if not old or len(matched) == len(new):
            break
        index = defaultdict(list)
        for post_id in sorted(old):
            index[tuple(getattr(old[post_id], field) for field in fields)].append(post_id)
        for position, marks in enumerate(new):
            key = tuple(getattr(marks, field) for field in fields)
            if position in matched or (is_same and None in key):
                continue
            for post_id in reversed(index[key][-_COMPARED_POSTS:]):
                if not is_same or is_same(_Comparison(marks, old[post_id], uses, len(new))):
                    matched[position] = post_id
                    index[key].remove(post_id)
                    del old[post_id]
                    break
    return matched


class _Comparison:
    """An item beside a stored post."""

    def __init__(self, new: _Marks, old: _Marks, uses: Counter[tuple[int, object]], items: int):
        self.new, self.old = new, old
        pairs = dict(zip(_Marks._fields[:3], zip(new, old, strict=True), strict=False))
        given = {field: a == b for field, (a, b) in pairs.items() if None not in (a, b)}
        is_bumped = _COUNTER.sub("", new.guid or "") == _COUNTER.sub("", old.guid or "")
        if "guid" in given and is_bumped and given.get("link") and given.get("date"):
            given["guid"] = True  # Some sites count a post's edits there.
        # A mark that several items of the feed bear names none of them.
        self.own = {
            _Marks._fields[place] for place, mark in enumerate(new) if uses[place, mark] == 1
        }
        self.same = {field for field, equal in given.items() if equal}
        self.different = {field for field, equal in given.items() if not equal}
        self.names = self.same & self.own - {"date"}
        self.has_neighbours = items > 1  # Only then has the feed shown that its marks tell apart.


def _is_repeat(c: _Comparison) -> bool:
    """The same title and text are the same post, unless more marks differ than agree."""
    if {"guid", "date"} <= c.different and not (c.has_neighbours and "link" in c.names):
        return False
    is_telling = c.has_neighbours or len(c.new.content[1]) >= _TELLING_TEXT_LENGTH
    agreeing = (
        len(c.names)
        + ("date" in c.same)
        + ("content" in c.own and is_telling and any(c.new.content))
    )
    if "link" in c.different and not c.same:
        paths = {(marks.link or "").partition("/")[2] for marks in (c.new, c.old)}
        return len(paths) == 1 and "date" not in c.different  # The site has moved.
    return agreeing >= len(c.different)


def _is_edit(c: _Comparison) -> bool:
    """The less the marks say, the more of the words must be left."""
    (title, text), (old_title, old_text) = c.new.content, c.old.content
    if c.new.content == c.old.content or {"guid", "date"} <= c.different:
        return False
    has_own_date = "date" in c.same & c.own
    if _is_firmly_named(c):
        is_same_title = _NUMBER.sub("#", title) == _NUMBER.sub("#", old_title) != ""
        by_title = _is_close(title, old_title) if "date" in c.same else is_same_title
        return (by_title and "date" not in c.different) or _keeps_most(c.new, c.old)
    is_pointed_at = (c.names and not c.different) or (has_own_date and "link" not in c.different)
    is_teaser = 2 * len(text) < len(old_text) or old_text in text or text in old_text
    if is_pointed_at and title == old_title != "" and is_teaser:
        return True
    if not (c.names or is_pointed_at or ("date" in c.same and not c.different)):
        return False
    is_titled_alike = title == old_title or _is_close(title, old_title)
    # Under a date of its own that is new, other numbers may be the news.
    return is_titled_alike and _keeps_all(
        c.new, c.old, has_own_date or bool(c.names and "date" not in c.own)
    )


def _is_firmly_named(c: _Comparison) -> bool:
    if not c.names or "guid" in c.different:
        return False
    if "date" in c.same:
        return "date" in c.own or "link" not in c.different
    if "date" in c.different:
        return c.has_neighbours and c.names == {"guid", "link"}
    return c.has_neighbours and not c.different


def _keeps_most(new: _Marks, old: _Marks) -> bool:
    """Whether most of the old words are still there, in order, counters aside."""
    is_telling = len(old.content[1]) >= _TELLING_TEXT_LENGTH
    texts = (" ".join(marks.content[is_telling:])[:_COMPARED_LENGTH] for marks in (new, old))
    new_words, old_words = (_NUMBER.sub("#", text).split() for text in texts)
    blocks = SequenceMatcher(None, new_words, old_words, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) >= _MOSTLY * max(len(old_words), 1)


def _keeps_all(new: _Marks, old: _Marks, counters_aside: bool) -> bool:
    """Whether words were only added or respelled."""
    texts = (" ".join(marks.content).lower() for marks in (new, old))
    new_words, old_words = (
        set(re.findall(r"\w+", _NUMBER.sub(" ", text) if counters_aside else text))
        for text in texts
    )
    added, lost = sorted(new_words - old_words)[:_COMPARED_LENGTH], old_words - new_words
    return all(word.isalpha() and get_close_matches(word, added, 1, 0.8) for word in lost)


def _is_close(new_title: str, old_title: str) -> bool:
    return bool(old_title) and SequenceMatcher(None, new_title, old_title).ratio() >= _MOSTLY


def updated(post: Item, item: Item) -> Item | None:
    """What a stored post becomes when `item` is that post. None if it stays as it is."""
    if item.cut_off:
        return None
    shrinks = item.text.count(" ") + _TRIMMED_WORDS < post.text.count(" ")
    if shrinks or 2 * len(item.text) < len(post.text):
        item = item._replace(text=post.text, links=post.links, opening=post.opening)
    item = item._replace(title=item.title or post.title, link=item.link or post.link)
    is_unchanged = item._replace(date=post.date) == post and (post.date or not item.date)
    return None if is_unchanged else item
