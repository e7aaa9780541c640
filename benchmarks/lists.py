"""Lists of blogs with known topics, drawn at random from the labelled sets."""

import csv
import random
import time
from collections import defaultdict
from itertools import count
from typing import NamedTuple

from pipeline.feeds.parse import parse
from pipeline.store.records import Post
from pipeline.text.corpus import read_corpus
from pipeline.text.tokenize import split_post

SETS = ("blogs-2008", "blogs-recent", "forums", "english-french")
_IDS = defaultdict(count(1).__next__)


class Entry(NamedTuple):
    title: str
    text: str
    title_words: str
    text_words: str


def load(folder):
    """Each topic's blogs, each a list of entries, newest first."""
    topics = defaultdict(list)
    with (folder / "topics.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            feed = parse((folder / row["source"]).read_bytes(), None, (), int(time.time()))
            items = sorted(feed.items, key=lambda item: -(item.date or 0))[:100]
            topics[row["topic"]].append(
                [Entry(i.title, i.text, *split_post(i.title, i.text).split("\n")) for i in items]
            )
    return dict(topics)


def draw(rng, topics, count, fewest, most):
    return [
        (topic, blog)
        for topic in rng.sample(sorted(topics), count)
        for blog in rng.sample(topics[topic], min(len(topics[topic]), rng.randint(fewest, most)))
    ]


def random_subset(rng, topics, _):
    posts = rng.choice([8, 10, 20, 100])
    chosen = draw(rng, topics, rng.randint(3, len(topics)), 4, 12)
    return [(topic, blog[:posts]) for topic, blog in chosen]


def pooled(rng, topics, other):
    both = {**other, **topics}  # A topic that both sets have is taken from one.
    return draw(rng, both, rng.randint(14, len(both)), 3, 4)


def titles_only(rng, topics, _):
    chosen = draw(rng, topics, rng.randint(5, len(topics)), 5, 16)
    return [(t, [e._replace(text="", text_words="") for e in blog]) for t, blog in chosen]


def five_posts(rng, topics, _):
    return [(t, blog[:5]) for t, blog in draw(rng, topics, rng.randint(5, len(topics)), 5, 16)]


def few_blogs(rng, topics, _):
    return draw(rng, topics, rng.randint(2, 3), 2, 4)


def with_loners(rng, topics, _):
    chosen = draw(rng, topics, rng.randint(6, len(topics)), 4, 8)
    lonely = rng.sample(sorted({topic for topic, _ in chosen}), 3)
    return [entry for entry in chosen if entry[0] not in lonely] + [
        (topic, rng.choice(topics[topic])) for topic in lonely
    ]


def one_large_topic(rng, topics, _):
    large = max(topics, key=lambda topic: len(topics[topic]) + rng.random())
    rest = {topic: blogs for topic, blogs in topics.items() if topic != large}
    return [(large, blog) for blog in topics[large]] + draw(rng, rest, rng.randint(1, 2), 2, 3)


FAMILIES = {
    "Random topics, blogs and posts": random_subset,
    "Pooled: 14 to 17 topics of 3 or 4": pooled,
    "Titles only": titles_only,
    "Five posts each": five_posts,
    "4 to 12 blogs": few_blogs,
    "Three one-blog topics": with_loners,
    "One large topic": one_large_topic,
}


def some_forums(rng, topics):
    return draw(rng, topics, rng.randint(5, len(topics) - 1), 4, 6)


def two_languages(rng, topics):
    return draw(rng, topics, rng.randint(3, len(topics)), 6, 12)


def few_foreign(rng, topics):
    every = [(topic, blog) for topic, blogs in topics.items() for blog in blogs]
    languages = [blog.language for blog in corpus_of(blog for _, blog in every).blogs]
    french = [entry for entry, language in zip(every, languages, strict=True) if language == "fr"]
    return [entry for entry in every if entry not in french] + rng.sample(french, rng.randint(2, 5))


# Each with the place in SETS of the set that it draws on.
OWN_FAMILIES = {
    "Some of `forums`": (some_forums, 2),
    "Some of `english-french`": (two_languages, 3),
    "English with 2 to 5 French": (few_foreign, 3),
}


def long_tail(rng, topics):
    ranked = sorted(topics, key=lambda topic: -len(topics[topic]) * rng.uniform(0.5, 1))
    sizes = (max(round(1.5 * len(topics[ranked[0]]) / rank), 1) for rank in count(1))
    return [
        (topic, blog)
        for topic, size in zip(ranked, sizes, strict=False)
        for blog in rng.sample(topics[topic], min(size, len(topics[topic])))
    ]


def one_and_tiny(rng, topics):
    large = max(topics, key=lambda topic: len(topics[topic]) * rng.uniform(0.3, 1))
    rest = {topic: blogs for topic, blogs in topics.items() if topic != large}
    return [(large, blog) for blog in topics[large]] + draw(rng, rest, rng.randint(3, 5), 1, 3)


# No constant is chosen on these. They draw on the first three sets in turn.
UNEVEN_FAMILIES = {
    "Uneven: sizes fall as 1 / rank": long_tail,
    "Uneven: one large, 3 to 5 tiny": one_and_tiny,
}


def corpus_of(blogs):
    return read_corpus(
        [Post(_IDS[e], e.title, "", 0, words=f"{e.title_words}\n{e.text_words}") for e in blog]
        for blog in blogs
    )


def labelled_lists(shared, subsets, seed):
    """Each with its family, the sets that it draws on, and its blogs with their topics."""
    sets = [load(shared / "data" / name) for name in SETS]
    for name, topics in zip(SETS, sets, strict=True):
        yield f"All of `{name}`", {name}, [(t, b) for t, blogs in topics.items() for b in blogs]
    for n in range(subsets):
        for name, family in FAMILIES.items():
            drawn = family(random.Random(f"{seed} {name} {n}"), sets[n % 2], sets[1 - n % 2])
            yield name, set(SETS[:2]) if family is pooled else {SETS[n % 2]}, drawn
        for name, (family, place) in OWN_FAMILIES.items():
            yield name, {SETS[place]}, family(random.Random(f"{seed} {name} {n}"), sets[place])
        for name, family in UNEVEN_FAMILIES.items():
            yield name, {SETS[n % 3]}, family(random.Random(f"{seed} {name} {n}"), sets[n % 3])
