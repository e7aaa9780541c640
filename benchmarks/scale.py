"""The whole of `run` on generated input: many feeds, and a store with a year of posts.

python -m benchmarks.scale [--keep FOLDER]
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.common import measure, print_table
from pipeline._util.files import MEGABYTE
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
    return f"Second day, {posts:,} posts stored"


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="leave the input and the results here")
    keep = parser.parse_args().keep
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
        word = project.result("words")["labels"][0]
        asked = {
            command: measure([*PIPELINE, command, what], project.folder, watch=False).seconds
            for command, what in (("search", word), ("trend", word), ("show", "0.xml"))
        }
    print_table(["Work", "Feeds", "Time", "Memory", "Store", "Page"], rows)
    print("\nOn the last:", ", ".join(f"`{name}` {took:.2f} s" for name, took in asked.items()))


if __name__ == "__main__":
    main()
