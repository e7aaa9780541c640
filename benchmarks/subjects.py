"""Subjects and trends on dealt posts, beside BERTopic's recipe, with one set left out at a time.

python -m benchmarks.subjects [--shared ../shared] [--seeds 11 12 13 14 15]
"""

import argparse
import csv
import runpy
import tempfile
import time
import warnings
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.cluster import HDBSCAN
from umap import UMAP

from benchmarks.common import print_table
from pipeline import open_project
from pipeline._util.time import start_of
from pipeline.subjects.recipe import USUAL
from pipeline.subjects.trends import Trends
from pipeline.subjects.update import Past, find_subjects

TUNING_SETS = ("blogs-2008", "blogs-recent", "forums")
OTHER_VALUES = {
    "words": (1, 2),
    "static": (0.3,),
    "neighbours": (15,),
    "cut": (0.15, 0.25),
    "least_share": (0.025,),
    "same_name": (0.75, 2),
    "rounds": (2,),
    "blog_prior": (0,),
    "best_names": (200,),
    "least_fit": (0.12,),
    "least_words": (0,),
}


class Dealt:
    """A list's posts in a store that stays open, with a function from constants to subjects."""

    def __init__(self, folder, feeds, model, stack):
        project = open_project(folder, feeds=feeds, model=model, store=f"{model}.sqlite")
        project.fetch()
        self.store = stack.enter_context(project.locked())
        self.sample = project._sample(self.store, project._blogs(self.store), None)
        period, blogs = self.sample.period, [blog.id for blog in self.sample.blogs]
        self.posts = self.store.posts.times(blogs, start_of(period.weeks[0]), period.end)
        self.links = {n: item.link for n, item in self.store.posts.items(self.posts).items()}
        first = {blog: time for blog in blogs if (time := self.store.posts.first_time(blog))}
        self.trends = Trends(self.posts.values(), first, start_of(period.weeks[0]), period.end)
        self.corpus = self.sample.read_corpus_of(self.posts)

    def ours(self, recipe):
        past = Past({}, {}, 1, may_add=True)
        filed = find_subjects(self.sample, self.posts, past, {}, lambda: self.corpus, recipe)[1]
        return {post: one.subject for post, one in filed.items() if one.subject}

    def bertopic(self):
        """Its defaults, on the same vectors."""
        places = [(blog, n) for blog in self.corpus.blogs for n in range(len(blog.posts))]
        vectors = self.sample.encodings.of_posts(self.corpus, places)
        reduced = UMAP(15, 5, "cosine", min_dist=0).fit_transform(vectors)
        labels = HDBSCAN(10, copy=True).fit_predict(reduced)
        return {b.posts[n].id: s for (b, n), s in zip(places, labels, strict=True) if s >= 0}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--seeds", type=int, nargs="+", default=range(11, 16))
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        quality(args, Path(scratch), stack)
        speed(args, Path(scratch), stack)


def quality(args, scratch, stack):
    mix = runpy.run_path(str(args.shared / "tools/mix"))["mix"]
    b_cubed = runpy.run_path(str(args.shared / "tools/score-subjects"))["b_cubed"]

    @cache
    def dealt(name, seed, model=None):
        folder = mix(args.shared / "data" / name, scratch / f"{name}-{seed}", seed)
        with (folder / "subjects.tsv").open(encoding="utf-8") as file:
            rows = {row["link"]: row for row in csv.DictReader(file, delimiter="\t")}
        return Dealt(folder, "feeds.txt", model, stack), rows

    def judged(name, find, model=None):
        """F1, whether the rise was found, and false rises."""
        scores = []
        for one, rows in (dealt(name, seed, model) for seed in args.seeds):
            found = find(one)
            known = {link: row["subject"] for link, row in rows.items()}
            members = ([n for n in found if found[n] == s] for s in set(found.values()))
            marked = (
                m for m in members if one.trends.of(map(one.posts.get, m)) in ("new", "rising")
            )
            right = [
                np.mean([rows[one.links[n]]["trend"] == "rising" for n in m]) > 0.5 for m in marked
            ]
            f1 = b_cubed({one.links[n]: subject for n, subject in found.items()}, known)["f1"]
            scores.append((f1, any(right), right.count(False)))
        return np.mean(scores, axis=0)

    @cache
    def ours(name, recipe, model=None):
        return judged(name, lambda one: one.ours(recipe), model)

    def chosen_on(names):
        best = USUAL
        for constant, values in OTHER_VALUES.items():
            recipes = (best, *(replace(best, **{constant: value}) for value in values))
            best = max(recipes, key=lambda recipe: sum(ours(name, recipe)[0] for name in names))
        return best

    rows = {
        f"`{name}`": [
            ours(name, chosen_on(set(TUNING_SETS) - {name}))[0],
            ours(name, USUAL)[0],
            ours(name, USUAL, "none")[0],
            judged(name, Dealt.bertopic)[0],
            *ours(name, USUAL)[1:],
        ]
        for name in (*TUNING_SETS, "english-french")
    }
    rows["**Mean of the first three**"] = np.mean(list(rows.values())[:3], axis=0)
    print_table(
        [
            "Set",
            "Set left out",
            "As shipped",
            "No encoder",
            "BERTopic",
            "Rise found",
            "False rises",
        ],
        [[name, *(f"{x:.2f}" for x in row)] for name, row in rows.items()],
    )


def speed(args, scratch, stack):
    """On a third of the news feeds, which have about 10,000 posts in the eight weeks."""
    files = sorted((args.shared.resolve() / "data/news-2023").glob("*.xml"))
    (scratch / "news.txt").write_text("\n".join(map(str, files[::3])))
    one, seconds = Dealt(scratch, "news.txt", None, stack), []
    for work in (lambda: one.ours(USUAL), one.bertopic):
        work()  # The vectors are made, and the peer is compiled.
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    print(
        f"\n{len(one.posts):,} posts: ours {seconds[0]:.2f} s, UMAP and HDBSCAN {seconds[1]:.2f} s"
    )


if __name__ == "__main__":
    main()
