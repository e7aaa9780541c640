"""The daily commands beside an earlier release, and every command at two sizes.

python -m benchmarks.commands [--shared ../shared] [--released PYTHON]

PYTHON is the interpreter of an environment in which the earlier release is installed.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.common import measure, print_table
from benchmarks.scale import many_feeds
from tests.support.folder import PIPELINE, Folder

REPEATS = 5
API = "import pipeline; project = pipeline.open_project(); project.publish(project.report())"


def beside_release(python, data, scratch):
    for command, name in ("run", "news-2023"), ("cluster", "news-2023"):
        flags, sides = ["--quiet", "--feeds", data / name / "feeds.txt"], []
        for side, program in enumerate((PIPELINE, [python, "-m", "pipeline"])):
            (folder := scratch / f"{name}{side}").mkdir(exist_ok=True)
            measure([*program, "run", *flags], folder)
            sides.append(([*program, command, *flags], folder))
        rounds = [[measure(*side, watch=False).seconds for side in sides] for _ in range(REPEATS)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        yield [
            f"`{command}` on `{name}`",
            f"{ours:.2f} s",
            f"{theirs:.2f} s",
            f"{theirs / ours:.2f}×",
        ]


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
