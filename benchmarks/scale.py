"""The whole of `run` on generated input: many feeds, and a store with a year of posts.

python -m benchmarks.scale [--keep FOLDER] [--released PYTHON]
"""

import argparse
import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.common import alternating, back_to_yesterday, measure, print_table
from pipeline._util.files import MEGABYTE
from pipeline._util.progress import unseen
from pipeline.text.encoder import find_encoder
from tests.support.folder import PIPELINE, Folder
from tests.support.samples import item, rss

ALPHABETS = ["abcdefghilmnoprstu", "aeiklmnoprstuyäö", "абвгдеиклмнопрст", "αβγδεικλμνοπρστ",
             "aąbcdeęiklłmnorsz", "ابتجدرسعفقلمنهوي"]  # fmt: skip
LANGUAGES = 24
SUBJECTS = 40
RUN = [*PIPELINE, "run", "--quiet"]


class Writer:
    """Invented languages and subjects, whose sizes and words follow Zipf's law."""

    def __init__(self):
        self.rng = np.random.default_rng(0)
        self.vocabularies = [
            self._vocabulary(ALPHABETS[n % len(ALPHABETS)]) for n in range(LANGUAGES)
        ]

    def _vocabulary(self, alphabet):
        letters = self.rng.choice(list(alphabet), (60_000, 9))
        lengths = self.rng.integers(4, 10, len(letters))
        return np.array(["".join(word[:n]) for word, n in zip(letters, lengths, strict=True)])

    def ranks(self, most, size=None):
        return (
            (most ** self.rng.random(size) - 1).astype(int)
            if size
            else int(most ** self.rng.random() - 1)
        )

    def items(self, name, language, subject, days, words):
        for day in days:
            ranks = self.ranks(40_000, words)
            ranks[::3] = 40_000 + 500 * subject + self.ranks(500, len(ranks[::3]))
            text = self.vocabularies[language][ranks].tolist()
            link = f"https://{name}.example/{day}"
            yield item(" ".join(text[:6]), f"<p>{' '.join(text[6:])}</p>", day, link=link)


def many_feeds(project, count):
    writer = Writer()
    for n in range(count):
        style = writer.ranks(LANGUAGES + 1), writer.ranks(SUBJECTS + 1)
        project.write(
            f"{n}.xml", rss(f"Blog {n}", *writer.items(f"b{n}", *style, range(0, 40, 2), 280))
        )
    project.follow(*(f"{n}.xml" for n in range(count)))
    return f"First run, {count:,} feeds"


def a_year_later(project, posts):
    """The store holds the year; the feeds hold their latest posts, one of them new."""
    writer, feeds, each = Writer(), 80, posts // 80
    project.follow(*(f"{n}.xml" for n in range(feeds)))
    latest = {}
    for n in range(feeds):
        items = list(writer.items(f"b{n}", 0, n % 10, (np.arange(each + 1) / 10.3).tolist(), 120))
        project.write(f"{n}.xml", rss(f"Blog {n}", *items[1:]))
        latest[f"{n}.xml"] = rss(f"Blog {n}", *items[:20])
    project.run("fetch")
    project.open(clock=lambda: time.time() - 86_400).morning()
    project.follow_files(latest)
    shutil.copytree(project.folder / "data", project.folder / "yesterday")
    return f"Second day, {posts:,} posts stored"


def second_days(folders):
    """The median of five alternating runs for each, since one run is too noisy for a ratio."""

    def before(folder):
        back_to_yesterday(folder)
        os.sync()

    return alternating([RUN] * len(folders), folders, 5, before)


def a_busy_week(project, posts):
    writer, feeds = Writer(), 200
    for n in range(feeds):
        days = (6.9 * writer.rng.random(posts // feeds)).tolist()
        project.write(
            f"{n}.xml", rss(f"Blog {n}", *writer.items(f"b{n}", 0, n % SUBJECTS, days, 60))
        )
    project.follow(*(f"{n}.xml" for n in range(feeds)))
    project.run("fetch")
    return f"First run, {posts:,} posts in the window"


def fill_vectors(store):
    """The encoder skips invented languages. Random vectors take the same room and time."""
    model = find_encoder(None, unseen, may_download=True).name
    with closing(sqlite3.connect(store)) as db, db:
        db.execute(
            "INSERT OR IGNORE INTO vectors SELECT id, ?, randomblob(384) FROM posts", [model]
        )
    return store.stat().st_size / MEGABYTE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="leave the input and the results here")
    parser.add_argument("--released", metavar="PYTHON", help="to time beside it on 3,000 feeds")
    keep, released = (given := parser.parse_args()).keep, given.released
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        jobs = [
            (many_feeds, 300),
            (many_feeds, 3000),
            (a_busy_week, 50_000),
            (a_year_later, 52_000),
            (a_year_later, 300_000),
        ]
        for prepare, size in jobs:
            project = Folder((keep or Path(folder)) / str(size))
            name = prepare(project, size)
            read = sum(path.stat().st_size for path in project.folder.glob("*.xml")) / MEGABYTE
            cost = measure(RUN, project.folder)
            rows.append(
                [
                    name,
                    f"{read:.0f} MB",
                    f"{cost.seconds:.1f} s",
                    f"{cost.megabytes:,.0f} MB",
                    f"{(project.folder / 'data/posts.sqlite').stat().st_size / MEGABYTE:,.0f} MB",
                    f"{(project.output / 'index.html').stat().st_size / MEGABYTE:.1f} MB",
                ]
            )
            if released and size == 3000:
                flags = ["--quiet", "--store", "released.sqlite", "--output", "released"]
                cost = measure([released, "-m", "pipeline", "run", *flags], project.folder)
                rows.append(
                    [
                        "The same, released",
                        "",
                        f"{cost.seconds:.1f} s",
                        f"{cost.megabytes:,.0f} MB",
                        "",
                        "",
                    ]
                )
        weeks, year = second_days([project.folder.with_name(str(size)) for _, size in jobs[-2:]])
        with_vectors = fill_vectors(project.folder / "data/posts.sqlite")
        word = project.result("words")["labels"][0]
        asked = {
            line: median(
                measure([*PIPELINE, *line.split(), what], project.folder, False).seconds
                for _ in range(5)
            )
            for line, what in (
                ("search", word),
                ("search --similar", "ships"),
                ("trend", word),
                ("show", "0.xml"),
            )
        }
    print_table(["Work", "Feeds", "Time", "Memory", "Store", "Page"], rows)
    print(f"\nThe two second days again, as medians: {weeks:.1f} s and {year:.1f} s.")
    print("On the last:", ", ".join(f"`{name}` {took:.2f} s" for name, took in asked.items()))
    print(f"With a vector for every post, its store has {with_vectors:,.0f} MB.")


if __name__ == "__main__":
    main()
