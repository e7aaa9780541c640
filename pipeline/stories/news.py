"""From a corpus to the stories of its window, with their leads and their lasting ids."""

from collections.abc import Mapping, Sequence

import numpy as np

from pipeline.blogs.sample import Sample
from pipeline.cluster.tracking import lasting_ids
from pipeline.store.past import StoredStory
from pipeline.stories.detect import cluster_posts, main_stories
from pipeline.stories.features import build_window
from pipeline.stories.telling import tell
from pipeline.stories.tuning import Tuning
from pipeline.text.corpus import Corpus

_TUNING = Tuning()


def update_stories(sample: Sample, past: int | None, list_id: int) -> None:
    """Carry on the stories of the list `past`, if any, and store them under `list_id`."""
    store, start, end = sample.store, sample.period.start, sample.period.end
    stories = find_stories(
        sample.corpus,
        sample.window,
        store.stories.between(past, start, end),
        store.stories.of_posts(past, start),
        store.history.next_id(past, "story"),
    )
    with store.transaction():
        store.stories.save(list_id, stories, sample.window, start)
        store.history.use_ids(list_id, "story", [story.id for story in stories])


def find_stories(
    corpus: Corpus,
    times: Mapping[int, int],
    last: Sequence[StoredStory],
    story_of: Mapping[int, int],
    next_id: int,
    tuning: Tuning = _TUNING,
) -> list[StoredStory]:
    """`last` are the stories of the last run, and `story_of` has the posts that left them too."""
    if sum(any(post.id in times for post in blog.posts) for blog in corpus.blogs) < 2:
        return []
    window = build_window(corpus, times, tuning)
    ids = np.array([entry.post.id for entry in window.entries], dtype=np.intp)
    held = {post: story.id for story in last for post in story.posts}
    earlier = np.array([held.get(post, 0) for post in ids.tolist()], dtype=np.intp)
    stories = cluster_posts(window, earlier, tuning)
    stories.sort(key=lambda rows: (-len(set(window.blog[rows])), -len(rows), -rows[-1]))
    lasting = lasting_ids([ids[rows].tolist() for rows in stories], [held, story_of], next_id)
    found = []
    for place, main in enumerate(main_stories(window, stories, tuning)):
        rows, phrases, surprise = tell(window, stories[place])
        copies = tuple(copy.post.id for row in rows for copy in window.copies.get(row, []))
        posts, part_of = tuple(ids[rows].tolist()), None if main == place else lasting[main]
        found.append(StoredStory(lasting[place], posts, copies, tuple(phrases), surprise, part_of))
    return found
