"""Stories beside scikit-learn at its best single threshold, by the shared scorer.

python -m benchmarks.stories [--shared ../shared]
"""

import argparse
import hashlib
import json
import runpy
import tempfile
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.common import print_table
from pipeline import open_project
from pipeline.feeds.lists import read_list
from pipeline.feeds.parse import parse
from pipeline.stories.news import find_stories
from pipeline.stories.tuning import Tuning
from tests.support.folder import Folder
from tests.support.samples import rss
from tests.support.stories import NAMES, STORY, tell, uneventful

SETS = {"stories-allsides": 100, "stories-titles": 100, "blogs-2008": 7}  # With their days.
THRESHOLDS = np.arange(0.6, 0.99, 0.02)


OTHER_VALUES = {
    "text_weight": 0.25,
    "rarity_power": 1,
    "vector_share": 0,
    "fade_days": 4,
    "subject_similarity": 0,
    "full_text_terms": 1,
    "cut": 0.23,
    "chance_spreads": 0,
    "small_story_spreads": 0,
    "join": 0.32,
    "join_rounds": 1,
    "large_piece": 1,
    "shared_terms": 1,
    "supported_share": 1.1,
}


def finder(feeds, days):
    """A function from constants to stories, and the links of the window's posts."""
    with tempfile.TemporaryDirectory() as scratch:
        project = open_project(scratch, feeds=feeds.resolve(), days=days)
        project.fetch()
        with project.locked() as store:
            sample = project._sample(store, project._blogs(store), None)
            corpus, window = sample.corpus, sample.window
    posts = {
        post.id: {"blog": str(place), "link": post.link}
        for place, blog in enumerate(corpus.blogs)
        for post in blog.posts
    }

    def stories(tuning):
        found = find_stories(corpus, window, [], {}, 1, tuning)
        return [{"posts": [posts[n] for n in story.posts + story.copies]} for story in found]

    return stories, [posts[n]["link"] for n in window]


def blog_labels(links):
    """As a stories.tsv. Each post that is in no story is one of its own, so joining it costs."""
    lines = Path(__file__).with_name("blog_stories.tsv").read_text("utf-8").splitlines()
    events = (line.split("\t") for line in lines if not line.startswith("#"))
    event_of = {key: event for event, keys in events for key in keys.split()}
    keys = {link: hashlib.sha256(link.encode()).hexdigest()[:8] for link in links}
    return "link\tstory\n" + "".join(f"{n}\t{event_of.get(k, k)}\n" for n, k in keys.items())


def invented():
    """Blogs that draw on the same few words, with one story. It counts the wrong posts."""
    feeds = uneventful()
    tell(feeds, NAMES[:8], STORY)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch))
        folder.follow_files({f"{name}.xml": rss(name, *items) for name, items in feeds.items()})
        stories = finder(folder.folder / "feeds.txt", 7)[0]
    return lambda tuning: sum(
        "/news/" not in post["link"] for story in stories(tuning) for post in story["posts"]
    )


def scikit_learn(folder, links):
    """The stories at each threshold: TF-IDF of title and text, cosine, average linkage."""
    posts = [
        (source.written, item)
        for source in read_list(folder / "feeds.txt").sources
        for item in parse(source.path.read_bytes(), None, (), int(time.time())).items
        if item.link in links
    ]
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    rows = vectorizer.fit_transform(f"{item.title} {item.text}" for _, item in posts)
    distances = 1 - (rows @ rows.T).toarray()
    for threshold in THRESHOLDS:
        model = AgglomerativeClustering(
            None, metric="precomputed", linkage="average", distance_threshold=threshold
        )
        clusters = {}
        for label, (blog, item) in zip(model.fit_predict(distances), posts, strict=True):
            clusters.setdefault(label, []).append({"blog": blog, "link": item.link})
        yield [{"posts": own} for own in clusters.values() if len({p["blog"] for p in own}) > 1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    shared = parser.parse_args().shared
    scorer = runpy.run_path(str(shared / "tools/score-stories"))["score"]

    ours, links, labels = {}, {}, {}
    for name, days in SETS.items():
        ours[name], links[name] = finder(shared / "data" / name / "feeds.txt", days)
        given = shared / "data" / name / "stories.tsv"
        labels[name] = given.read_text("utf-8") if given.exists() else blog_labels(links[name])

    def score(name, stories):
        with tempfile.TemporaryDirectory() as scratch:
            found, known = Path(scratch, "topics.json"), Path(scratch, "stories.tsv")
            found.write_text(json.dumps({"topics": stories}))
            known.write_text(labels[name], "utf-8")
            return scorer(found, known)

    @cache
    def own(name, tuning):
        return score(name, ours[name](tuning))

    def chosen_on(names):
        best = Tuning()
        for constant, value in OTHER_VALUES.items():
            both = (best, replace(best, **{constant: value}))
            best = max(
                both, key=lambda t: sum(own(n, t)["f1"] - own(n, t)["false"] / 100 for n in names)
            )
        return best

    peer = {
        n: [score(n, found) for found in scikit_learn(shared / "data" / n, set(links[n]))]
        for n in SETS
    }
    best = max(range(len(THRESHOLDS)), key=lambda k: sum(peer[name][k]["f1"] for name in SETS))
    rows = []
    for name in SETS:
        results = {
            "As shipped": own(name, Tuning()),
            "Constants chosen on the other sets": own(name, chosen_on(SETS.keys() - {name})),
            f"scikit-learn at {THRESHOLDS[best]:.2f}": peer[name][best],
        }
        for method, found in results.items():
            figures = (f"{found[key]:.3f}" for key in ("precision", "recall", "f1"))
            rows.append([f"`{name}`", method, *figures, str(found["false"])])
    print_table(["Set", "Method", "Precision", "Recall", "F1", "False stories"], rows)

    def effects(tuning):
        found = (f"{own(n, tuning)['f1']:.3f}, {own(n, tuning)['false']} false" for n in SETS)
        return [*found, str(wrong_posts(tuning))]

    wrong_posts = invented()
    rows = [[f"`{n}` = {v}", *effects(Tuning(**{n: v}))] for n, v in OTHER_VALUES.items()]
    print()
    header = ["Change", *(f"`{name}`" for name in SETS), "Invented: wrong posts"]
    print_table(header, [["None", *effects(Tuning())], *rows])


if __name__ == "__main__":
    main()
