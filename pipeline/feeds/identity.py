"""Decide which items of a feed are posts that are already stored.

No field can be trusted alone: feeds reuse guids, share links and rewrite titles. In doubt an
item is a new post, because a double costs less than a loss.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from difflib import SequenceMatcher

from pipeline.links import canonical_link
from pipeline.models import Item, ItemKeys

_TELLING_TEXT_LENGTH = 80  # Shorter texts, such as "Read more", recur by chance.
_COMPARED_WORDS = 300


def keys_of(item: Item) -> ItemKeys:
    return ItemKeys(
        _hash(canonical_link(item.guid)) if item.guid else None,
        _hash(canonical_link(item.link)) if item.link else None,
        _hash(
            item.text if len(item.text) >= _TELLING_TEXT_LENGTH else f"{item.title}\n{item.text}"
        ),
    )


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def without_repeats(items: list[Item]) -> list[Item]:
    first: dict[Hashable, Item] = {}
    for item in items:
        name = canonical_link(item.link or item.guid)
        first.setdefault((item.title, item.text, name, item.date), item)
    return list(first.values())


def match(items: list[Item], stored: Mapping[int, Item]) -> dict[int, int]:
    """The id of the stored post for each position in `items` that has one."""
    matched = _match_unchanged(items, stored)
    if len(matched) < len(items) and len(matched) < len(stored):
        _match_edited(items, stored, matched)
    return matched


def _signatures(item: Item) -> list[Hashable | None]:
    """What an unchanged post may still share with its stored self, strongest first."""
    guid, link = canonical_link(item.guid), canonical_link(item.link)
    return [(guid, link, item.date), guid or None, (link, item.date), item.date, link or None]


def _match_unchanged(items: list[Item], stored: Mapping[int, Item]) -> dict[int, int]:
    matched: dict[int, int] = {}
    free = {post_id: _signatures(post) for post_id, post in stored.items()}
    waiting = {position: _signatures(item) for position, item in enumerate(items)}
    strengths = len(next(iter(waiting.values()), []))
    # In the last round the words alone decide, unless the dates say that it was posted again.
    for strength in [*range(strengths), None]:
        index = defaultdict(list)
        for post_id, signatures in free.items():
            post = stored[post_id]
            index[post.title, post.text, strength is None or signatures[strength]].append(post_id)
        for position, signatures in list(waiting.items()):
            item = items[position]
            signature = strength is None or signatures[strength]
            candidates = index.get((item.title, item.text, signature))
            has_words = bool(item.title or item.text)
            if signature is None or not candidates:
                continue
            if strength is None and (not has_words or _dates_differ(item, stored[candidates[-1]])):
                continue
            matched[position] = candidates.pop()
            del free[matched[position]], waiting[position]
    return matched


def _names(item: Item) -> Iterator[tuple[str, Hashable]]:
    link = canonical_link(item.link)
    if item.guid:
        yield "guid", canonical_link(item.guid)
    if "/" in link or "?" in link:  # A home page names no post.
        yield "link", link
    if len(item.text) >= _TELLING_TEXT_LENGTH and item.date:
        yield "text", (item.text, item.date)
    if item.title and item.date:
        yield "title", (item.title, item.date, link)


def _match_edited(items: list[Item], stored: Mapping[int, Item], matched: dict[int, int]) -> None:
    uses = Counter(name for item in items for name in _names(item))
    owners = defaultdict(list)
    for post_id, post in stored.items():
        for name in _names(post):
            owners[name].append(post_id)
    taken = set(matched.values())
    for position, item in enumerate(items):
        if position in matched:
            continue
        # A name counts only while one item and one stored post bear it.
        named = [owners[name][0] for name in _names(item) if uses[name] == len(owners[name]) == 1]
        for post_id in named:
            if post_id not in taken and _is_edit(item, stored[post_id]):
                matched[position] = post_id
                taken.add(post_id)
                break


def _is_edit(item: Item, post: Item) -> bool:
    same_date = item.date is not None and item.date == post.date
    same_link = canonical_link(item.link) == canonical_link(post.link)
    same_place = same_link and not _dates_differ(item, post)
    if item.title == post.title:
        if item.title:
            return same_place or same_date or _alike(item.text, post.text)
        return _alike(item.text, post.text)
    if item.text == post.text:
        if item.text:
            telling = len(item.text) >= _TELLING_TEXT_LENGTH
            return (
                same_place
                or (telling and (same_link or same_date))
                or (same_date and _close(item.title, post.title))
            )
        return same_place and _close(item.title, post.title)
    telling = len(post.text) >= _TELLING_TEXT_LENGTH
    return same_place and telling and _alike(item.text, post.text, share=0.8)


def _dates_differ(item: Item, post: Item) -> bool:
    return item.date is not None and post.date is not None and item.date != post.date


def _alike(new: str, old: str, share: float = 0.7) -> bool:
    """Whether most of the old text is still there, in order."""
    new_words, old_words = (
        text.split(None, _COMPARED_WORDS)[:_COMPARED_WORDS] for text in (new, old)
    )
    blocks = SequenceMatcher(None, new_words, old_words, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) >= share * len(old_words)


def _close(new_title: str, old_title: str) -> bool:
    return SequenceMatcher(None, new_title, old_title).ratio() >= 0.7


def improves_on(item: Item, post: Item) -> bool:
    """Whether an item should replace the stored post that it is."""
    if item.cut_off or (post.text and not item.text):
        return False
    return item[:4] != post[:4] or (post.date is None and item.date is not None)
