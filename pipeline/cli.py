"""The command line. It loads no numeric or network library until a command needs one."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from pipeline import __version__, commands
from pipeline.clustering.methods import LINKAGES, METRICS, check_method
from pipeline.console import Console
from pipeline.errors import AlreadyReportedError, PipelineError
from pipeline.settings import PICTURE_FORMATS, Settings

_EXAMPLES = """examples:
  python -m pipeline demo
  python -m pipeline run --feeds subscriptions.opml
  python -m pipeline cluster --rotate --by post
  python -m pipeline cluster --matrix points.csv --metric sqeuclidean --groups 2
"""


def _count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,5}", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 999999")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0 < float(text) <= 86_400:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a number of seconds, above 0 and up to a day"
        )
    return float(text)


def _day(text: str) -> date:
    found = re.fullmatch(
        r"(19[7-9]\d|2\d{3})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))", text.strip()
    )
    if found:
        with suppress(ValueError):
            return date(*(int(part) for part in found.groups() if part))
    raise argparse.ArgumentTypeError(f"'{text}' is not a date; write it as YYYY-MM-DD")


def _yes_or_no(text: str) -> bool:
    if text.lower() not in ("yes", "no"):
        raise argparse.ArgumentTypeError("say yes or no")
    return text.lower() == "yes"


def _path(metavar: str, text: str) -> dict[str, Any]:
    return {"type": Path, "metavar": metavar, "help": text}


def _switch(text: str) -> dict[str, Any]:
    return {"action": "store_true", "help": text}


def _choice(choices: Sequence[str], text: str) -> dict[str, Any]:
    return {"type": str.lower, "choices": choices, "help": text}


ARGUMENTS: dict[str, dict[str, Any]] = {
    "source": {"metavar": "SOURCE", "help": "the feed, as written in the list"},
    "file": _path("FILE.opml", "where to write the list"),
    "--feeds": _path("FILE", "the feed list: text or OPML (feeds.txt)"),
    "--store": _path("FILE", "where the posts are kept (data/posts.sqlite)"),
    "--output": _path("DIR", "where the results go (output)"),
    "--quiet": _switch("print only what newly needs attention"),
    "--stop-words": _path("FILE", "more words to ignore (stopwords.txt beside the list)"),
    "--timeout": {"type": _seconds, "metavar": "SECONDS", "help": "for one whole download (30)"},
    "--force": _switch("ask feeds that are not due, unless their server said to wait"),
    "--metric": _choice(METRICS, "how distance is measured (pearson)"),
    "--linkage": _choice(LINKAGES, "how branches are compared (average)"),
    "--weighting": _choice(("tfidf", "none"), "(tfidf for Pearson on word counts, else none)"),
    "--groups": {"type": _count, "metavar": "K", "help": "exactly K groups (chosen from the tree)"},
    "--words": {
        "type": _count,
        "metavar": "N",
        "help": "words in the word tree (200; all of a table)",
    },
    "--by": _choice(("blog", "post"), "compare words blog by blog, or post by post (blog)"),
    "--as-of": {"type": _day, "metavar": "DATE", "help": "use only posts up to that day, UTC"},
    "--days": {"type": _count, "metavar": "N", "help": "the window for topics (7)"},
    "--rotate": _switch("cluster the words, or a table's columns"),
    "--matrix": _path("FILE", "cluster this table, with no list or store"),
    "--header": {
        "type": _yes_or_no,
        "metavar": "yes|no",
        "help": "whether the table has one (guessed)",
    },
    "--row-names": {
        "type": _yes_or_no,
        "metavar": "yes|no",
        "help": "whether column 1 is names (guessed)",
    },
    "--format": _choice(PICTURE_FORMATS, "(png and svg)"),
    "--json": _switch("print JSON"),
}
_EVERYWHERE = "--feeds --store --output --quiet"
_FETCHING = "--timeout --force"
_CLUSTERING = "--stop-words --metric --linkage --weighting --groups --words --by --as-of --days"
COMMANDS = {
    "run": (commands.run, f"{_FETCHING} {_CLUSTERING}"),
    "demo": (commands.demo, _CLUSTERING),
    "fetch": (commands.fetch, f"{_FETCHING} --stop-words"),
    "cluster": (commands.cluster, f"{_CLUSTERING} --rotate --matrix --header --row-names"),
    "render": (commands.render, "--format"),
    "status": (commands.status, "--json"),
    "show": (commands.show, "source --json --stop-words --as-of"),
    "export": (commands.export, "file"),
}


def parse_arguments(arguments: Sequence[str] | None) -> tuple[str, Settings]:
    parser = argparse.ArgumentParser(
        "python -m pipeline",
        description="Find out which of your blogs belong together and what they are talking about.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"blog-pipeline {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (action, flags) in COMMANDS.items():
        subparser = subparsers.add_parser(
            name,
            help=action.__doc__,
            description=action.__doc__,
            argument_default=argparse.SUPPRESS,
        )
        for flag in f"{flags} {_EVERYWHERE}".split():
            subparser.add_argument(flag, **ARGUMENTS[flag])
    given = vars(parser.parse_args(arguments))
    command = given.pop("command")
    settings = Settings(**given)
    try:
        _check_combination(command, settings)
    except ValueError as error:
        subparsers.choices[command].error(str(error))
    return command, settings


def _check_combination(command: str, settings: Settings) -> None:
    check_method(settings.metric, settings.linkage)
    if command == "cluster" and not settings.rotate and (settings.words or settings.by == "post"):
        raise ValueError("--words and --by shape the word tree, so they need --rotate")
    if settings.words == 1:
        raise ValueError("a tree needs at least two words (--words)")
    if settings.matrix and (settings.as_of or settings.by == "post" or settings.stop_words):
        raise ValueError(
            "a --matrix has no posts, so --as-of, --by post and --stop-words do not apply"
        )
    if not settings.matrix and (settings.header, settings.row_names) != (None, None):
        raise ValueError("--header and --row-names describe a --matrix")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Cron's locale may be ASCII.
    command, settings = parse_arguments(arguments)
    console = Console(settings.quiet)
    try:
        COMMANDS[command][0](settings, console)
        sys.stdout.flush()
    except BrokenPipeError:  # As in `status | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (PipelineError, OSError) as error:
        console.warn(f"error: {error}", new=not isinstance(error, AlreadyReportedError))
    except MemoryError:
        console.warn("error: this machine ran out of memory; try fewer feeds, rows or words")
    except KeyboardInterrupt:
        console.warn("Stopped. What was fetched is kept, and the next run carries on.")
        return 130
    else:
        return 0
    return 1
