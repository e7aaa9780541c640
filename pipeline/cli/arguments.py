"""The commands and their flags."""

import argparse
import math
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NoReturn

from pipeline.cluster.methods import LINKAGES, METRICS, WEIGHTINGS, check_method
from pipeline.config import MAX_TIMEOUT, local_path
from pipeline.feeds.lists import quoted
from pipeline.version import VERSION

_EXAMPLES = """examples:
  blog-pipeline demo
  blog-pipeline add https://blog.example/feed.xml
  blog-pipeline run --feeds subscriptions.opml
  blog-pipeline cluster --rotate --by post
  blog-pipeline cluster --matrix points.csv --metric sqeuclidean --groups 2

Settings that you would always type go in pipeline.toml. `python -m pipeline` is the same command.
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse repeats what it does not know, which may be an address with a password."""
        super().error(re.sub(r"\w+://.*", lambda found: quoted(found[0]), message))


class _Once(argparse.Action):
    """A second value would silently take the first one's place."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: str | None = None) -> None:
        if getattr(namespace, self.dest) not in (None, value):
            parser.error(f"{flag} is given twice, but takes one value")
        setattr(namespace, self.dest, value)


def _count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,5}", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 999999")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0 < float(text) <= MAX_TIMEOUT:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a number of seconds, above 0 and up to a day"
        )
    return float(text)


def _height(text: str) -> float:
    with suppress(ValueError):
        if (
            0
            <= (height := float(text.replace(",", ".") if re.fullmatch(r"0,\d+", text) else text))
            < math.inf
        ):
            return height
    raise argparse.ArgumentTypeError(f"'{text}' is not a height: a number from 0 up, as 0.5")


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
    def path(given: str) -> Path:
        try:
            return local_path(given, "it")
        except ValueError as error:
            raise argparse.ArgumentTypeError(error) from None

    return {"type": path, "metavar": metavar, "help": text}


def _switch(text: str) -> dict[str, Any]:
    return {"action": "store_true", "help": text}


def _choice(choices: Sequence[str], text: str) -> dict[str, Any]:
    return {"type": str.lower, "choices": choices, "help": text}


ARGUMENTS: dict[str, dict[str, Any]] = {
    "source": {"metavar": "SOURCE", "help": "an entry of the list, or part of a blog's title"},
    "sources": {"metavar": "SOURCE", "nargs": "+", "help": "entries of the list, or titles"},
    "addresses": {"metavar": "ADDRESS", "nargs": "+", "help": "feeds, or pages that advertise one"},
    "text": {"metavar": "QUERY", "nargs": "+", "help": 'words, "a phrase", a OR b, and -word'},
    "queries": {"metavar": "QUERY", "nargs": "+", "help": "one series each; quote several words"},
    "file": _path("FILE", "where to write it"),
    "--feeds": _path("FILE", "the feed list: text or OPML (feeds.txt)"),
    "--store": _path("FILE", "where the posts are kept (data/posts.sqlite)"),
    "--output": _path("DIR", "where the results go (output)"),
    "--quiet": _switch("print only what newly needs attention"),
    "--stop-words": _path("FILE", "more words to ignore (stopwords.txt beside the list)"),
    "--timeout": {"type": _seconds, "metavar": "SECONDS", "help": "for one whole download (30)"},
    "--force": _switch("ask feeds that are not due, unless their server said to wait"),
    "--metric": _choice(METRICS, "how distance is measured (pearson)"),
    "--linkage": _choice(LINKAGES, "how branches are compared (average)"),
    "--weighting": _choice(WEIGHTINGS, "(for Pearson: meaning for a list, tfidf for word counts)"),
    "--groups": {"type": _count, "metavar": "K", "help": "exactly K groups (chosen from the tree)"},
    "--height": {
        "type": _height,
        "metavar": "H",
        "help": "cut the tree there, in place of --groups",
    },
    "--words": {
        "type": _count,
        "metavar": "N",
        "help": "words in the word tree (200; all of a table)",
    },
    "--by": _choice(("blog", "post"), "compare words blog by blog, or post by post (blog)"),
    "--as-of": {
        "type": _day,
        "metavar": "DATE",
        "help": "use only posts up to the end of that day",
    },
    "--days": {"type": _count, "metavar": "N", "help": "the window for stories (7)"},
    "--rotate": _switch("cluster the words, or a table's columns"),
    "--around": {"metavar": "WORD", "help": "with --rotate, only the 40 words nearest to this one"},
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
    "--format": _choice(("png", "svg", "jpeg"), "(png and svg)"),
    "--blog": {"metavar": "SOURCE", "help": "only this blog's posts"},
    "--since": {"type": _day, "metavar": "DATE", "help": "only posts from that day on"},
    "--until": {"type": _day, "metavar": "DATE", "help": "only posts up to the end of that day"},
    "--similar": _switch("find posts by meaning: QUERY is any text, or a stored post's link"),
    "--json": _switch("print JSON"),
}
_EVERYWHERE = "--feeds --store --output --quiet"
_FETCHING = "--timeout --force"
_CLUSTERING = (
    "--stop-words --metric --linkage --weighting --groups --height --words --by --as-of --days"
)
COMMANDS = {
    "run": ("Fetch, cluster and write the morning report.", f"{_FETCHING} {_CLUSTERING}"),
    "demo": ("Run on the bundled sample feeds, offline, into output/demo.", _CLUSTERING),
    "add": ("Add feeds to a text list.", "addresses"),
    "remove": ("Take feeds off a text list. Their posts are kept.", "sources"),
    "fetch": ("Store new posts and write the word-count matrix.", f"{_FETCHING} --stop-words"),
    "cluster": (
        "Draw the tree of the blogs, of their words, or of any table.",
        f"{_CLUSTERING} --rotate --around --matrix --header --row-names",
    ),
    "render": ("Draw the saved trees and the report again, without clustering.", "--format"),
    "status": ("List each feed's health, troubled feeds first.", "--json"),
    "show": (
        "Print one feed's posts, words and nearest blogs.",
        "source --json --stop-words --as-of",
    ),
    "search": (
        "List the stored posts that match a query, newest first.",
        "text --similar --blog --since --until --json",
    ),
    "trend": ("Draw how many posts match each query, week by week.", "queries --json"),
    "notify": ("Send a trial digest to each notify address.", ""),
    "export": ("Write the list as OPML with the groups as folders, or every post as CSV.", "file"),
    "backup": ("Write a whole copy of the store, even during a run.", "file"),
}


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    """Every flag is there, and is None or False unless it was given."""
    parser = _Parser(
        "blog-pipeline",
        description="Find out which of your blogs belong together and what they are talking about.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"blog-pipeline {VERSION}")
    parser.set_defaults(**{flag.lstrip("-").replace("-", "_"): None for flag in ARGUMENTS})
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (purpose, flags) in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=purpose, description=purpose)
        for flag in f"{flags} {_EVERYWHERE}".split():
            subparser.add_argument(flag, **{"action": _Once, **ARGUMENTS[flag]})
    typed = list(sys.argv[1:] if arguments is None else arguments)
    if typed[:1] in (["search"], ["trend"]):  # With a space in it, -word is not taken for a flag.
        typed = [f" {part}" if re.match(r"-(?!-|h$)", part) else part for part in typed]
    given = parser.parse_args(typed)
    try:
        _check_combination(given)
    except ValueError as error:
        subparsers.choices[given.command].error(str(error))
    return given


def _check_combination(given: argparse.Namespace) -> None:
    if given.metric or not given.matrix:  # A table may turn out to hold distances.
        check_method(given.metric or "pearson", given.linkage or "average", given.weighting)
    if given.metric == "precomputed" and not given.matrix:
        raise ValueError("--metric precomputed needs a --matrix of distances")
    if (
        given.command == "cluster"
        and not given.rotate
        and (given.words or given.by == "post" or given.around)
    ):
        raise ValueError("--words, --by and --around shape the word tree, so they need --rotate")
    if given.groups and given.height is not None:
        raise ValueError("--groups and --height each choose the groups; give one of them")
    if given.since and given.until and given.since > given.until:
        raise ValueError("--since is after --until")
    if given.words == 1:
        raise ValueError("a tree needs at least two words (--words)")
    if given.matrix and (given.as_of or given.by == "post" or given.stop_words):
        raise ValueError(
            "a --matrix has no posts, so --as-of, --by post and --stop-words do not apply"
        )
    if not given.matrix and (given.header, given.row_names) != (None, None):
        raise ValueError("--header and --row-names describe a --matrix")
