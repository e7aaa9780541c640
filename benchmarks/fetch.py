"""A first fetch beside the `reader` library, and a fetch among bad servers. Loopback only.

python -m benchmarks.fetch [--shared ../shared]
"""

import argparse
import gzip
import sys
import tempfile
import time
import zlib
from functools import partial
from pathlib import Path
from statistics import median

import trustme
from requests.utils import DEFAULT_CA_BUNDLE_PATH

from benchmarks.common import ENVIRONMENT, measure, print_table
from pipeline.feeds.lists import read_list
from tests.support.folder import PIPELINE, Folder
from tests.support.server import OK, Server, certified, endless, redirect, reply

LATENCY = 0.25
REPEATS = 5
READER = """
import certifi, os
if bundle := os.environ.get("REQUESTS_CA_BUNDLE"):  # It does not read this itself.
    certifi.where = lambda: bundle
import reader
feeds = reader.make_reader("reader.sqlite")
for address in open("feeds.txt").read().split():
    feeds.add_feed(address)
feeds.update_feeds(workers=32)
assert all(feed.last_updated and not feed.last_exception for feed in feeds.get_feeds())
"""
FETCH = [*PIPELINE, "fetch", "--quiet"]


def serving(bodies, authority=None):
    """Each on a host of its own, over HTTPS if there is an authority. `bodies` may change later."""

    def answer(place, request):
        time.sleep(LATENCY)
        tag = f'"{zlib.crc32(bodies[place])}"'
        if request.headers["If-None-Match"] == tag:
            return reply(status=304)(request)
        return reply(bodies[place], Content_Type="application/xml", ETag=tag)(request)

    addresses = []
    for place in range(len(bodies)):
        host = f"127.0.1.{place + 1}"
        tls = authority and certified(authority, host)
        addresses.append(Server(host, tls).add("/feed", partial(answer, place)))
    return addresses


def trusted_authority(folder):
    """Commands trust it from now on, beside the usual ones, which take time to load."""
    authority, bundle = trustme.CA(), Path(folder, "authorities.pem")
    bundle.write_bytes(Path(DEFAULT_CA_BUNDLE_PATH).read_bytes() + authority.cert_pem.bytes())
    ENVIRONMENT["REQUESTS_CA_BUNDLE"] = str(bundle)
    return authority


def blogs_of_2008(data):
    return [source.path.read_bytes() for source in read_list(data / "blogs-2008/feeds.txt").sources]


def bad_addresses():
    servers = [Server(f"127.0.2.{n}") for n in range(1, 13)]
    rss = b"<rss><channel>%s</channel></rss>"
    answers = [
        lambda request: time.sleep(60),
        servers[1].drip(OK + b"X-Slow: "),
        servers[2].drip(OK + b"\r\n<rss>"),
        endless(OK + b"\r\n"),
        reply(gzip.compress(b" " * 500_000_000, 1), Content_Encoding="gzip"),
        reply(gzip.compress(rss)[:-12], Content_Encoding="gzip"),
        redirect("/feed"),
        reply(status=500),
        b'<!DOCTYPE rss [<!ENTITY e "%s">]>' % (b"a" * 50_000) + rss % (b"&e;" * 9000),
        rss % (b"<item><title>Ice</title></item>" * 900_000),
        b'{"version": "jsonfeed.org", "items": [' + b"{}," * 10_000_000 + b"{}]}",
        "<html>Parked</html>",
    ]
    return [server.add("/feed", answer) for server, answer in zip(servers, answers, strict=True)]


def from_scratch(command, addresses, feeds_with_posts=None, watch=False):
    with tempfile.TemporaryDirectory() as folder:
        project = Folder(Path(folder))
        project.follow(*addresses)
        cost = measure(command, folder, watch)
        if feeds_with_posts:
            assert sum(feed["posts"] > 0 for feed in project.status().values()) == feeds_with_posts
        return cost


def beside_reader(addresses, scheme):
    commands = [(FETCH, addresses, len(addresses)), ([sys.executable, "-c", READER], addresses)]
    memory = [from_scratch(*command, watch=True).megabytes for command in commands]
    rounds = [[from_scratch(*command).seconds for command in commands] for _ in range(REPEATS)]
    ours, theirs = zip(map(median, zip(*rounds, strict=True)), memory, strict=True)
    return {
        f"`reader`, 32 workers, {scheme}": theirs,
        f"`fetch`, matrix included, {scheme}: {theirs[0] / ours[0]:.2f} times as fast": ours,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    bodies = blogs_of_2008(parser.parse_args().shared / "data")
    rows = beside_reader(good := serving(bodies), "HTTP")
    with tempfile.TemporaryDirectory() as folder:
        rows |= beside_reader(serving(bodies, trusted_authority(folder)), "HTTPS")
    rows["`fetch --timeout 3`, with 12 bad servers as well"] = from_scratch(
        [*FETCH, "--timeout", 3], good + bad_addresses(), len(good), watch=True
    )
    print_table(
        [f"First fetch of {len(good)} feeds", "Time", "Memory"],
        [
            [name, f"{seconds:.1f} s", f"{memory:.0f} MB"]
            for name, (seconds, memory) in rows.items()
        ],
    )


if __name__ == "__main__":
    main()
