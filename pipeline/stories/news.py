"""From a corpus to the window's stories, told, ranked and given their lasting ids."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pipeline._util.time import DAY, day_of
from pipeline.store.past import StoredStory
from pipeline.stories import rank
from pipeline.stories.detect import find_stories
from pipeline.stories.features import Entry, build_window
from pipeline.stories.telling import tell
from pipeline.stories.tuning import Tuning
from pipeline.text.excerpts import excerpt

if TYPE_CHECKING:
    from pipeline.store.past import Edition, Novelty
    from pipeline.text.corpus import Corpus

_TUNING = Tuning()


@dataclass(frozen=True)
class FoundStory:
    stored: StoredStory
    entries: list[Entry]  # The lead first.
    copies: list[Entry]
    phrases: list[str]
    excerpt: str
    part_of: int | None
    was_told: bool  # It was a story before its new posts came.


def window_stories(
    corpus: Corpus,
    times: Mapping[int, int],
    novelty: Novelty,
    editions: Sequence[Edition],
    tuning: Tuning = _TUNING,
) -> tuple[list[FoundStory], int]:
    """The stories in order, and the next free id. `editions` are the last ones, newest first."""
    next_id = max((edition.next_id for edition in editions), default=1)
    if (
        len({n for n, blog in enumerate(corpus.blogs) for post in blog.posts if post.id in times})
        < 2
    ):
        return [], next_id
    window = build_window(corpus, times, tuning)
    last_story = {
        p: story.id for edition in editions[:1] for story in edition.stories for p in story.posts
    }
    earlier = np.array(
        [last_story.get(entry.post.id, 0) for entry in window.entries], dtype=np.intp
    )
    is_new = np.array([novelty.is_new(entry.post) for entry in window.entries], dtype=bool)
    stories = find_stories(window, earlier, tuning)
    tellings = [tell(window, rows, is_new) for rows in stories]
    now = max(times.values()) / DAY
    scores = [
        rank.importance(window, rows, is_new, t.unusual, now)
        for rows, t in zip(stories, tellings, strict=True)
    ]

    def by_rank(story: int) -> tuple[bool, float, int]:
        return not is_new[stories[story]].any(), -scores[story], -stories[story][-1]

    order = sorted(range(len(stories)), key=by_rank)
    mains = rank.main_stories(window, [stories[story] for story in order], tuning)
    main_of = {order[place]: order[main] for place, main in enumerate(mains) if main != place}
    for piece in main_of:
        scores[piece] *= rank.PIECE_SHARE
    order.sort(key=by_rank)

    entries = [[window.entries[row] for row in telling.rows] for telling in tellings]
    copies = [[copy for row in t.rows for copy in window.copies.get(row, [])] for t in tellings]
    posts = [
        [entry.post.id for entry in own + more] for own, more in zip(entries, copies, strict=True)
    ]
    heirs = rank.inherited(posts, [edition.stories for edition in editions])
    stored = {}
    # Ids rise, so those below this one were in the report that the reader last had.
    first_new_id = next((edition.next_id for edition in editions if edition.reached == novelty), 0)
    for story in order:
        first = str(day_of(min(entry.post.date for entry in entries[story])))
        old = heirs.get(story) or StoredStory(next_id, first, ())
        next_id += story not in heirs
        stored[story] = StoredStory(old.id, min(old.first_seen, first), tuple(posts[story]))
    found = [
        FoundStory(
            stored[story],
            entries[story],
            copies[story],
            tellings[story].phrases,
            excerpt_of(corpus, entries[story][0]),
            stored[main_of[story]].id if story in main_of else None,
            stored[story].id < first_new_id
            if first_new_id
            else len({e.blog for e in entries[story] if not novelty.is_new(e.post)}) > 1,
        )
        for story in order
    ]
    return found, next_id


def excerpt_of(corpus: Corpus, lead: Entry) -> str:
    blog = corpus.blogs[lead.blog]
    start, end = np.searchsorted(blog.post, blog.posts.index(lead.post) + np.arange(2))
    own_words = {corpus.words[word] for word in blog.word[start:end].tolist()}
    return excerpt(lead.post.title, lead.post.text, own_words)
