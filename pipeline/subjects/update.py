"""Bring a list's subjects up to date with its posts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from functools import cache, partial
from heapq import nlargest
from itertools import count

import numpy as np

from pipeline._util.arrays import Ints
from pipeline._util.time import start_of
from pipeline.blogs.sample import Sample
from pipeline.store.past import Filing, StoredSubject
from pipeline.subjects import detect, following, labels
from pipeline.subjects.features import PostRows, post_rows
from pipeline.subjects.recipe import USUAL, Recipe
from pipeline.text.corpus import Corpus

FEWEST_POSTS, SAMPLED_POSTS = 1000, 2000
BATCH = 8000
OWN_FIT = 0.3  # Of a post to the user's description,
MENTIONED_FIT = 0.12  # or so much, if it holds one of its parts word for word.
RELATED_POSTS = 3
RELATED = (0.28, 0.38)  # The similarity of posts that are really close, among few and among many.
_NEWEST_RELATED = 1500

Described = Mapping[str, tuple[str, set[int]]]  # By name, a description and its mentions.


@dataclass(frozen=True)
class Past:
    subjects: dict[int, StoredSubject]
    filed: dict[int, Filing]  # By post.
    next_id: int
    may_add: bool  # Only a day's first run looks for new subjects.


def update_subjects(sample: Sample, past: int | None, list_id: int, described: Described) -> None:
    """Carry on those of the list `past`, if any, and store them under `list_id`."""
    store, period = sample.store, sample.period
    posts = store.posts.times((b.id for b in sample.blogs), start_of(period.weeks[0]), period.end)
    posts = with_older_posts(posts, sample)
    filed, next_id = store.subjects.filed(past, posts), store.history.next_id(past, "subject")
    before = Past(store.subjects.live(past), filed, next_id, may_add=not period.so_far)
    subjects, now = find_subjects(
        sample, posts, before, described, partial(sample.read_corpus_of, posts)
    )
    if list_id == past:
        now = {post: filing for post, filing in now.items() if filing != filed.get(post)}
    with store.transaction():
        store.subjects.save(list_id, subjects, now)
        store.history.use_ids(list_id, "subject", [subject.id for subject in subjects])


def with_older_posts(
    posts: Mapping[int, tuple[int, int]], sample: Sample
) -> dict[int, tuple[int, int]]:
    """Eight weeks of a slow list are too few to learn its subjects from."""
    pairs = zip(sample.blogs, sample.corpus.blogs, strict=True)
    every = ((p.date, p.id, blog.id) for blog, own in pairs for p in own.posts if p.id not in posts)
    older = nlargest(FEWEST_POSTS - len(posts), every) if posts else []
    return {**posts, **{post: (blog, date) for date, post, blog in older}}


def find_subjects(
    sample: Sample,
    posts: Mapping[int, tuple[int, int]],
    past: Past,
    described: Described,
    read_all: Callable[[], Corpus],
    recipe: Recipe = USUAL,
) -> tuple[list[StoredSubject], dict[int, Filing]]:
    """`posts` has each one's blog and time."""
    filed = {post: past.filed[post] for post in posts if post in past.filed}
    if not posts or not sample.table.columns:
        return [], {}
    before = {s.name: s.description for s in past.subjects.values() if s.description is not None}
    is_redescribed = before != {name: text for name, (text, _) in described.items()}
    unfiled = set(posts) if is_redescribed else posts.keys() - filed.keys()
    if not unfiled and not past.may_add:
        return list(past.subjects.values()), filed
    at_hand = {post.id for blog in sample.corpus.blogs for post in blog.posts} & posts.keys()
    sampled, every = _sample(at_hand, posts), cache(read_all)
    if not sampled | unfiled:
        return [], {}
    texts = [f"{name}: {text}" for name, (text, _) in described.items()]

    def batches(ids: Set[int]) -> Iterator[PostRows]:
        """The newest first, each with the sample, so that memory does not grow with the posts."""
        corpus = sample.corpus if ids <= at_hand else every()
        ranked = sorted(ids - sampled, key=lambda post: (posts[post][1], post), reverse=True)
        for start in range(0, max(len(ranked), 1), BATCH):
            wanted = sampled.union(ranked[start : start + BATCH])
            yield post_rows(corpus, wanted, sample.embeddings, sample.encodings, texts, recipe)

    now = replace(past, filed=filed)
    for number, rows in enumerate(batches(unfiled)):
        now = _with_posts(now, rows, sampled, described, recipe, are_newest=not number)
    own = {n for n, subject in now.subjects.items() if subject.description is not None}
    born, result = now.subjects.keys() - past.subjects.keys() - own, now.filed
    if born and (unseen := result.keys() - unfiled - sampled):
        for rows in batches(unseen):
            ids = [post.id for post in rows.posts]
            given = np.array([result[post].subject for post in ids], dtype=np.intp)
            for post, near in zip(
                ids, detect.nearest(rows, given, recipe)[0].tolist(), strict=True
            ):
                if near in born and post in unseen and result[post].subject not in own:
                    result[post] = result[post]._replace(subject=near, fit=0)
    return list(now.subjects.values()), result


def _with_posts(
    past: Past,
    rows: PostRows,
    sampled: set[int],
    described: Described,
    recipe: Recipe,
    are_newest: bool,
) -> Past:
    filed = past.filed
    ids, fresh_ids = np.array([post.id for post in rows.posts]), count(past.next_id)

    id_of = {s.name: s.id for s in past.subjects.values() if s.description is not None}
    own = {id_of.get(name) or next(fresh_ids): name for name in described}
    subject = _users_own(rows, list(own), [mentions for _, mentions in described.values()])
    rest, found = np.flatnonzero(subject == 0), past.subjects.keys() - id_of.values()
    earlier = np.array([filed[n].subject if n in filed else 0 for n in ids[rest].tolist()], np.intp)
    subject[rest] = following.carried_on(
        rows.take(rest),
        np.where(np.isin(earlier, list(found)), earlier, 0),
        np.isin(ids[rest], list(sampled)),
        past.may_add,
        fresh_ids,
        recipe,
    )

    numbers, members = detect.members_of(subject)
    fit = (members * rows.with_centres(members / np.maximum(members.sum(axis=0), 1))).sum(axis=1)
    related = _related(rows, np.flatnonzero(~np.isin(ids, list(filed)))) if are_newest else {}
    heirs = _heirs(filed, dict(zip(ids.tolist(), subject.tolist(), strict=True)))
    heirs |= {number: number for number in own}
    result = {
        post: one
        if (heir := heirs.get(one.subject, 0)) == one.subject
        else one._replace(subject=heir)
        for post, one in filed.items()
    }
    for row, post in enumerate(ids.tolist()):
        old = filed.get(post) or Filing(0, 0, related.get(row, ()), rows.telling_words(row))
        result[post] = old._replace(subject=int(subject[row]), fit=round(float(fit[row]), 2))

    phrases = [  # Those of the newest posts stand.
        labels.phrases_of(rows, column, fit)
        if are_newest or n not in past.subjects or not past.subjects[n].phrases
        else list(past.subjects[n].phrases)
        for n, column in zip(numbers.tolist(), members.T, strict=True)
    ]
    old_names = [past.subjects[n].name if n in past.subjects else "" for n in numbers.tolist()]
    given = [own.get(n, "") for n in numbers.tolist()]
    named = labels.names_of(rows, members, phrases, given, old_names) if given else []
    cosines = detect.centre_cosines(rows, members).astype(np.float64).round(4).tolist()
    subjects = {n: StoredSubject(n, name, (), described[name][0], {}) for n, name in own.items()}
    for place, n in enumerate(numbers.tolist()):
        similar = dict(zip(numbers.tolist(), cosines[place], strict=True))
        description = described[own[n]][0] if n in own else None
        subjects[n] = StoredSubject(n, named[place], tuple(phrases[place]), description, similar)
    return Past(subjects, result, next(fresh_ids), may_add=False)


def _sample(ids: set[int], posts: Mapping[int, tuple[int, int]]) -> set[int]:
    """From each blog in turn, by a hash, so that it changes slowly and no busy feed fills it."""
    turns: Counter[int] = Counter()
    ranked = []
    for key, post in sorted((posts[post][1] * 0x9E3779B1 % 2**32, post) for post in ids):
        turns[posts[post][0]] += 1
        ranked.append((turns[posts[post][0]], key, post))
    return {post for *_, post in sorted(ranked)[:SAMPLED_POSTS]}


def _users_own(rows: PostRows, numbers: list[int], mentions: list[set[int]]) -> Ints:
    if not numbers:
        return np.zeros(len(rows.posts), dtype=np.intp)
    holds = np.array([[post.id in found for found in mentions] for post in rows.posts])
    fits = rows.fits[:, -len(numbers) :] + holds * (OWN_FIT - MENTIONED_FIT)
    # In other languages the vectors say little, so the words decide.
    fits = np.where(rows.is_english[:, None], fits, holds)
    return np.where(fits.max(axis=1) >= OWN_FIT, np.array(numbers)[fits.argmax(axis=1)], 0)


def _heirs(filed: Mapping[int, Filing], now: Mapping[int, int]) -> dict[int, int]:
    """For the posts that were not looked at: where most of their subject's other posts are."""
    moves: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for post in filed.keys() & now.keys():
        moves[filed[post].subject][now[post]] += 1
    living = set(now.values())
    return {old: old if old in living else to.most_common(1)[0][0] for old, to in moves.items()}


def _related(rows: PostRows, unfiled: Ints) -> dict[int, tuple[int, ...]]:
    """By row, for the newest: the closest earlier posts of other blogs."""
    dates = np.array([post.date for post in rows.posts])
    wanted = unfiled[np.argsort(-dates[unfiled], kind="stable")[:_NEWEST_RELATED]]
    found, least = {}, np.interp(len(dates), (FEWEST_POSTS, SAMPLED_POSTS), RELATED)
    for block in np.array_split(wanted, len(wanted) // 300 + 1):
        similarity = rows.take(block).similarity(rows)
        similarity *= (rows.blog != rows.blog[block, None]) & (dates <= dates[block, None])
        for row, values in zip(block.tolist(), similarity, strict=True):
            close = np.flatnonzero(values >= least)
            best = close[np.argsort(-values[close], kind="stable")[:RELATED_POSTS]]
            found[row] = tuple(rows.posts[other].id for other in best.tolist())
    return found
