"""How well the groups match known topics, over many subsets of the labelled sets.

python -m benchmarks.groups [--shared ../shared] [--subsets 30] [--seed 0]
"""

import argparse
import csv
import random
import re
import runpy
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.common import print_table
from pipeline import hcluster
from pipeline.cluster.methods import Method
from pipeline.feeds.parse import parse
from pipeline.groups.trees import cluster_rows
from pipeline.store.records import Post
from pipeline.text.corpus import read_corpus
from pipeline.text.matrix import count_matrix
from pipeline.text.meaning import meanings_of_posts
from pipeline.text.tokenize import split_post

SETS = ("blogs-2008", "blogs-recent", "forums", "english-french")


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


def corpus_of(blogs):
    return read_corpus(
        [Post(0, e.title, "", 0, words=f"{e.title_words}\n{e.text_words}") for e in blog]
        for blog in blogs
    )


def ours(blogs):
    corpus = corpus_of(blogs)
    table = count_matrix(corpus, [str(n) for n in range(len(blogs))])
    meanings = meanings_of_posts(corpus, [np.ones(len(blog), bool) for blog in blogs], table)
    result = cluster_rows(table, Method(), "blog", meanings)
    return result.placed, result.tree.merges, [group.members for group in result.tree.groups]


def texts(blogs):
    return [" ".join(f"{entry.title} {entry.text}" for entry in blog) for blog in blogs]


def textbook(blogs):
    """Raw counts of the words that 10% to 50% of the blogs repeat, with midpoint linkage."""
    counts = [Counter(re.findall("[a-z]+", text.lower())) for text in texts(blogs)]
    users = Counter(word for count in counts for word in count if count[word] > 1)
    words = [word for word in users if 0.1 < users[word] / len(blogs) < 0.5]
    rows = np.array([[count[word] for word in words] for count in counts])
    placed = np.flatnonzero(rows.std(axis=1) > 0)
    return placed, hcluster(rows[placed], "pearson", "midpoint").merges, None


def scikit_learn(blogs):
    """At its best: full text, stop words and logarithmic counts; cosine, average linkage."""
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)
    rows = vectorizer.fit_transform(texts(blogs)).toarray()
    placed = np.flatnonzero(rows.any(axis=1))
    return placed, linkage(rows[placed], "average", "cosine"), None


def judge(scorer, method, subset):
    """As the shared scorer does: a blog that is left out is a branch of its own at the top."""
    placed, merges, groups = method([blog for _, blog in subset])
    absent = sorted(set(range(len(subset))) - set(placed))
    topics = [subset[row][0] for row in [*placed, *absent]]
    pairs = [(int(a), int(b)) for a, b, *_ in merges]
    whole = [tuple(n if n < len(placed) else n + len(absent) for n in pair) for pair in pairs]
    for leaf in range(len(placed), len(topics)):
        whole.append((len(topics) + len(whole) - 1, leaf))
    true_cut = scorer["cut"](pairs, len(placed), len(set(topics)))
    scores = [scorer["purity"](whole, topics), scorer["adjusted_rand"](true_cut, topics)]
    return [*scores, scorer["adjusted_rand"](groups, topics)] if groups else scores


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--subsets", type=int, default=30, help="of each family")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    scorer = runpy.run_path(str(args.shared / "tools/score"))
    sets = [load(args.shared / "data" / name) for name in SETS]

    def scores(subsets):
        methods = (ours, scikit_learn, textbook)
        table = [[x for m in methods for x in judge(scorer, m, subset)] for subset in subsets]
        return [mean(column) for column in zip(*table, strict=True)]

    whole = {
        f"All of `{name}`": scores([[(t, blog) for t, blogs in topics.items() for blog in blogs]])
        for name, topics in zip(SETS, sets, strict=True)
    }
    drawn = {
        name: scores(
            family(random.Random(f"{args.seed} {name} {n}"), sets[n % 2], sets[1 - n % 2])
            for n in range(args.subsets)
        )
        for name, family in FAMILIES.items()
    }
    drawn |= {
        name: scores(
            family(random.Random(f"{args.seed} {name} {n}"), sets[place])
            for n in range(args.subsets)
        )
        for name, (family, place) in OWN_FAMILIES.items()
    }
    rows = {
        **whole,
        "**Mean of the first two**": np.mean(list(whole.values())[:2], axis=0),
        **drawn,
    }
    rows["**All subsets**"] = np.mean(list(drawn.values()), axis=0)
    print_table(
        ["Input", "Purity", "`ari_true`", "`ari_auto`", "scikit-learn", "Textbook"],
        [
            [
                name,
                *(f"{x:.3f}" for x in r[:3]),
                f"{r[3]:.2f} / {r[4]:.2f}",
                f"{r[5]:.2f} / {r[6]:.2f}",
            ]
            for name, r in rows.items()
        ],
    )


if __name__ == "__main__":
    main()
