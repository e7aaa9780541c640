"""Who is due a digest today, and from which post on."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from uuid import UUID

from pipeline._util.time import day_of, instant
from pipeline.config import Config
from pipeline.store.connection import Store
from pipeline.store.past import Edition, Mark, Novelty
from pipeline.types import Digest

VARIABLE = "BLOG_PIPELINE_NOTIFY"


@dataclass(frozen=True)
class Delivery:
    to: str  # Says which address, without giving it away.
    error: str | None


def addresses_of(config: Config) -> dict[str, str]:
    """Each with a name that is safe to print."""
    given = [*config.notify, *os.environ.get(VARIABLE, "").split()]
    named = {}
    for number, address in enumerate(dict.fromkeys(filter(None, map(str.strip, given))), 1):
        scheme = re.match(r"([a-z0-9]{1,15})://", address)
        named[address] = f"notify address {number}" + (f" ({scheme[1]})" if scheme else "")
    return named


def deliver(
    store: Store,
    config: Config,
    list_id: int,
    edition: Edition,
    digest_since: Callable[[Novelty], Digest],
) -> Iterator[Delivery]:
    """Each address gets what is new since its own last digest, so nothing falls between two."""
    named, now = addresses_of(config), edition.reached.after_time
    keys = {address: hashlib.sha256(address.encode()).hexdigest() for address in named}
    marks = store.history.marks(list_id)
    given_up = [key for key in marks.keys() - keys.values() if marks[key].failed]
    # A new address may be an old one with its password put right, so it is owed what that was.
    owed = [edition.novelty, *(marks[key].novelty for key in given_up)]
    with store.transaction():
        for key in set(keys.values()) - marks.keys():
            marks[key] = Mark(min(owed, key=lambda novelty: novelty.after_time))
            store.history.save_mark(list_id, key, marks[key])
            store.history.drop_marks(list_id, given_up)
    if datetime.fromtimestamp(now).hour < config.notify_hour:
        return
    digest_since = cache(digest_since)
    for address, key in keys.items():
        if marks[key].sent != edition.day:
            from pipeline.edition.notify import send

            error = send(digest_since(marks[key].novelty), address)
            mark = marks[key]._replace(failed=True) if error else Mark(edition.reached, edition.day)
            with store.transaction():
                store.history.save_mark(list_id, key, mark)
            yield Delivery(named[address], error)


def try_out(config: Config, latest: Digest | None, now: int) -> list[Delivery]:
    from pipeline.edition.notify import send

    empty = Digest(UUID(int=0), day_of(now), instant(now), "", "", "This address works.", (), "")
    digest = replace(latest or empty, title=f"Trial: {config.title}")
    return [Delivery(name, send(digest, address)) for address, name in addresses_of(config).items()]
