"""The daily commands beside an earlier release, and every command at two sizes.

python -m benchmarks.commands [--shared ../shared] [--released PYTHON]

PYTHON is the interpreter of an environment in which the earlier release is installed.
"""

import argparse
import re
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.common import alternating, back_to_yesterday, measure, print_table
from benchmarks.fetch import blogs_of_2008, serving, trusted_authority
from benchmarks.scale import many_feeds
from tests.support.folder import PIPELINE, Folder

REPEATS = 5
API = "import pipeline; project = pipeline.open_project(); project.publish(project.report())"


YESTERDAY = """
import pipeline, time
project = pipeline.open_project(clock=lambda: time.time() - 86400)
project.fetch()
project.morning()
"""
FIRST_POST = re.compile(rb"<(item|entry)[ >].*?</\1>", re.DOTALL)


def compared(name, pythons, folders, arguments, before=lambda folder: None):
    commands = [[python, "-m", "pipeline", *arguments, "--quiet"] for python in pythons]
    ours, theirs = alternating(commands, folders, REPEATS, before)
    return [name, f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.2f}×"]


def stored(pythons, scratch, write_feeds):
    """A folder for each side, as it was left yesterday."""
    folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in pythons]
    for python, folder in zip(pythons, folders, strict=True):
        write_feeds(folder)
        measure([python, "-c", YESTERDAY], folder, False)
        shutil.copytree(folder / "data", folder / "yesterday")
    return folders


def with_another_title(folder):
    """So that nothing of the last analysis is reused."""
    (folder / "pipeline.toml").write_text(f'title = "{time.time()}"')


def usual_morning(pythons, data, scratch):
    """One blog in four has a new post, and the others answer that nothing has changed."""
    whole = blogs_of_2008(data)
    bodies = [body if n % 4 else FIRST_POST.sub(b"", body, 1) for n, body in enumerate(whole)]
    addresses = serving(bodies, trusted_authority(scratch))
    folders = stored(pythons, scratch, lambda folder: Folder(folder).follow(*addresses))
    bodies[:] = whole
    name = "`run` on `blogs-2008` over HTTPS, a day later, with 20 new posts"
    return compared(name, pythons, folders, ["run"], back_to_yesterday)


def beside_release(python, data, scratch):
    pythons, news = (sys.executable, python), data / "news-2023"

    def less_the_last_day(folder):
        for path in news.iterdir():
            lines = path.read_bytes().splitlines(keepends=True)
            kept = (line for line in lines if b"<pubDate>Thu, 16 Mar 2023" not in line)
            (folder / path.name).write_bytes(b"".join(kept))

    yield usual_morning(pythons, data, scratch)
    folders = stored(pythons, scratch, less_the_last_day)
    for side, folder in zip(pythons, folders, strict=True):
        shutil.copytree(news, folder, dirs_exist_ok=True)
        measure([side, "-m", "pipeline", "fetch", "--quiet"], folder, False)
        shutil.copytree(folder / "data", folder / "yesterday", dirs_exist_ok=True)
    yield compared(
        "`run` on `news-2023`, with a day's posts new", pythons, folders, ["run"], back_to_yesterday
    )
    for command in "run", "cluster":
        yield compared(f"`{command}` on `news-2023` again", pythons, folders, [command])
    for command in "run", "cluster":
        name = f"`{command}` on `news-2023` again, after a setting has changed"
        yield compared(name, pythons, folders, [command], with_another_title)
    folders = stored(
        pythons, scratch, partial(shutil.copytree, data / "blogs-2008", dirs_exist_ok=True)
    )
    yield compared(
        "`run` on `blogs-2008`, a day later", pythons, folders, ["run"], back_to_yesterday
    )
    for feeds in 80, 800:
        folders = stored(pythons, scratch, lambda folder, n=feeds: many_feeds(Folder(folder), n))
        yield compared(f"`show`, {feeds} feeds", pythons, folders, ["show", "0.xml"])


def every_command(feeds, scratch):
    project = Folder(scratch / str(feeds))
    many_feeds(project, feeds)

    def seconds(*arguments):
        return measure([*PIPELINE, *arguments, "--quiet"], project.folder, watch=False).seconds

    times = {"`fetch`, first": seconds("fetch"), "`run`, first": seconds("run")}
    word = project.result("words")["labels"][0]
    for line in (
        "run", "fetch", "cluster", "cluster --rotate", "cluster --rotate --around WORD",
        "cluster --matrix output/blogdata.txt", "render", "status", "show 0.xml", "search WORD",
        "trend WORD",
        "backup copy.sqlite", "remove 0.xml", "add 0.xml",
    ):  # fmt: skip
        times[f"`{line}`"] = seconds(*line.replace("WORD", word).split())
    in_python = measure([sys.executable, "-c", API], project.folder, watch=False)
    return times | {"`report` and `publish` in Python": in_python.seconds}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--released", metavar="PYTHON")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if given.released:
            rows = beside_release(given.released, given.shared.resolve() / "data", Path(folder))
            print_table(["Posts already stored", "Ours", "Released", "Faster by"], rows)
            print()
        usual, large = (every_command(feeds, Path(folder)) for feeds in (80, 800))
    rows = [[name, f"{usual[name]:.2f} s", f"{large[name]:.2f} s"] for name in usual]
    print_table(["Command", "80 feeds", "800 feeds"], rows)


if __name__ == "__main__":
    main()
