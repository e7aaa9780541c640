"""What the analysis found for each list: groups by day, stories and subjects, with lasting ids."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import msgspec

from pipeline.store.past import Filing, Grouping, Near, StoredGroup, StoredStory, StoredSubject

EXPERIMENT = 0  # In place of a list's id. Each experiment replaces what the last one found.


class Groups:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def latest(self, list_id: int | None, before: date = date.max) -> Grouping | None:
        """The list's groups of the last day before `before`."""
        query = "SELECT max(day) FROM groups WHERE list = ? AND day < ?"
        (day,) = self._db.execute(query, [list_id, str(before)]).fetchone()
        if day is None:
            return None
        blogs = self._db.execute(  # Through the feeds, since blogs may have been merged.
            "SELECT feeds.blog, group_id, doubted, pinned FROM group_blogs "
            "JOIN feeds ON feeds.id = group_blogs.blog WHERE list = ? AND day = ?",
            [list_id, day],
        ).fetchall()
        members = defaultdict(list)
        for blog, group in {blog: group for blog, group, *_ in blogs}.items():
            members[group].append(blog)
        query = "SELECT id, name FROM groups WHERE list = ? AND day = ?"
        groups = self._db.execute(query, [list_id, day]).fetchall()
        return Grouping(
            date.fromisoformat(day),
            tuple(StoredGroup(group, name, tuple(members[group])) for group, name in groups),
            {blog: date.fromisoformat(doubted) for blog, _, doubted, _ in blogs if doubted},
            frozenset(blog for blog, *_, pinned in blogs if pinned),
        )

    def save(self, list_id: int, grouping: Grouping) -> None:
        key = (list_id, str(grouping.day))
        blogs = {blog: str(day) for blog, day in grouping.doubted.items()}
        for table in ("groups", "group_blogs"):
            self._db.execute(f"DELETE FROM {table} WHERE list = ? AND day >= ?", key)
        self._db.executemany(
            "INSERT INTO groups VALUES (?, ?, ?, ?)",
            [(*key, group.id, group.name) for group in grouping.groups],
        )
        self._db.executemany(
            "INSERT INTO group_blogs VALUES (?, ?, ?, ?, ?, ?)",
            [
                (*key, b, g, blogs.get(b), b in grouping.pinned)
                for b, g in grouping.group_of.items()
            ],
        )

    def neighbours(self, list_id: int | None, blog: int) -> list[Near] | None:
        query = "SELECT nearest FROM neighbours WHERE list = ? AND blog = ?"
        row = self._db.execute(query, [list_id, blog]).fetchone()
        return msgspec.json.decode(row[0], type=list[Near]) if row else None

    def save_neighbours(self, list_id: int, nearest: Mapping[int, list[Near]]) -> None:
        self._db.execute("DELETE FROM neighbours WHERE list = ?", [list_id])
        rows = ((list_id, blog, json.dumps(own)) for blog, own in nearest.items())
        self._db.executemany("INSERT INTO neighbours VALUES (?, ?, ?)", rows)


class Stories:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of_posts(self, list_id: int | None, since: int) -> dict[int, int]:
        """The story that each post was last in, even if it has left it since."""
        query = "SELECT post, story FROM story_posts WHERE list = ? AND time >= ?"
        return dict(self._db.execute(query, [list_id, since]))

    def between(self, list_id: int | None, since: int, end: int) -> list[StoredStory]:
        """Each with its posts of that time."""
        rows = self._db.execute(
            "SELECT story, phrases, surprise, part_of, post, copy FROM story_posts "
            "JOIN stories ON stories.list = story_posts.list AND id = story "
            "WHERE story_posts.list = ? AND time BETWEEN ? AND ? AND place NOTNULL "
            "ORDER BY story, place",
            [list_id, since, end],
        )
        posts: defaultdict[tuple[int, str, float, int | None], tuple[list[int], list[int]]]
        posts = defaultdict(lambda: ([], []))
        for row in rows:
            posts[row[:4]][row[5]].append(row[4])
        return [
            StoredStory(story, tuple(own), tuple(copies), tuple(json.loads(words)), surprise, main)
            for (story, words, surprise, main), (own, copies) in posts.items()
        ]

    def save(
        self, list_id: int, stories: Sequence[StoredStory], times: Mapping[int, int], since: int
    ) -> None:
        """They take the place of those from `since` on. A story keeps its posts from before."""
        for table in ("stories", "story_posts"):
            self._db.execute(f"DELETE FROM {table} WHERE list = ?", [EXPERIMENT])
        query = "UPDATE story_posts SET place = NULL WHERE list = ? AND time >= ?"
        self._db.execute(query, [list_id, since])
        self._db.executemany(
            "INSERT OR REPLACE INTO stories VALUES (?, ?, ?, ?, ?)",
            [(list_id, s.id, json.dumps(s.phrases), s.surprise, s.part_of) for s in stories],
        )
        self._db.executemany(
            "INSERT OR REPLACE INTO story_posts VALUES (?, ?, ?, ?, ?, ?)",
            (
                (list_id, post, story.id, times[post], place, place >= len(story.posts))
                for story in stories
                for place, post in enumerate(story.posts + story.copies)
            ),
        )


class Subjects:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def live(self, list_id: int | None) -> dict[int, StoredSubject]:
        rows = self._db.execute(
            "SELECT json_array(id, name, json(phrases), description, json(similar)) "
            "FROM subjects WHERE list = ? AND live",
            [list_id],
        )
        return {s.id: s for s in (msgspec.json.decode(r[0], type=StoredSubject) for r in rows)}

    def filed(self, list_id: int | None, posts: Iterable[int]) -> dict[int, Filing]:
        rows = self._db.execute(
            "SELECT post, subject, fit, related, words FROM json_each(?) "
            "CROSS JOIN subject_posts ON list = ? AND post = value",
            [json.dumps(list(posts)), list_id],
        )
        return {r[0]: Filing(r[1], r[2], tuple(map(int, r[3].split())), r[4]) for r in rows}

    def names(self, list_id: int | None, posts: Iterable[int]) -> dict[int, str]:
        """Of each post that has a subject, however long ago."""
        query = (
            "SELECT post, name FROM json_each(:posts) "
            "CROSS JOIN subject_posts AS filed ON filed.list = :list AND post = value "
            "JOIN subjects ON subjects.list = :list AND subjects.id = subject"
        )
        return dict(self._db.execute(query, {"posts": json.dumps(list(posts)), "list": list_id}))

    def save(
        self, list_id: int, subjects: Sequence[StoredSubject], filed: Mapping[int, Filing]
    ) -> None:
        for table in ("subjects", "subject_posts"):
            self._db.execute(f"DELETE FROM {table} WHERE list = ?", [EXPERIMENT])
        self._db.execute("UPDATE subjects SET live = 0 WHERE list = ?", [list_id])
        self._db.executemany(
            "INSERT OR REPLACE INTO subjects VALUES (?, ?, ?, ?, ?, ?, 1)",
            [
                (list_id, s.id, s.name, json.dumps(s.phrases), s.description, json.dumps(s.similar))
                for s in subjects
            ],
        )
        self._db.executemany(
            "INSERT OR REPLACE INTO subject_posts VALUES (?, ?, ?, ?, ?, ?)",
            (
                (list_id, n, s, fit, " ".join(map(str, near)), words)
                for n, (s, fit, near, words) in filed.items()
            ),
        )
