"""The schema, as numbered steps. A new store takes them all; an older one, those that it lacks.

A step that has been released never changes. docs/architecture.md says how to add one.
"""

import sqlite3

APPLICATION_ID = int.from_bytes(b"blgp")

_FORMAT_1 = f"""
CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    moved_to TEXT,
    moved_from_public INTEGER NOT NULL,
    etag TEXT,
    last_modified TEXT,
    body_digest TEXT,
    last_attempt INTEGER,
    first_success INTEGER,
    last_success INTEGER,
    last_unconditional INTEGER,
    failures INTEGER NOT NULL,
    error TEXT,
    gone INTEGER NOT NULL,
    undecodable INTEGER NOT NULL
);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    feed INTEGER NOT NULL REFERENCES feeds,
    date INTEGER NOT NULL,       -- the feed's, or when the post was first seen
    dated INTEGER NOT NULL,      -- whether the feed gave the date
    archive INTEGER NOT NULL,    -- whether it came with the feed's first posts
    guid_key INTEGER,
    link_key INTEGER,
    content_key INTEGER NOT NULL,
    guid TEXT NOT NULL,
    link TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX posts_by_date ON posts (feed, date, dated);
CREATE INDEX posts_by_guid ON posts (feed, guid_key);
CREATE INDEX posts_by_link ON posts (feed, link_key);
CREATE INDEX posts_by_content ON posts (feed, content_key);
CREATE TABLE post_words (        -- a cache, valid while `rules` is the current word rules
    post INTEGER PRIMARY KEY REFERENCES posts,
    rules TEXT NOT NULL,
    words TEXT NOT NULL
);
CREATE TABLE pauses (server TEXT PRIMARY KEY, until INTEGER NOT NULL);
CREATE TABLE notices (text TEXT PRIMARY KEY);
CREATE TABLE snapshots (
    list TEXT NOT NULL,
    day TEXT NOT NULL,
    next_id INTEGER NOT NULL,
    groups TEXT NOT NULL,
    PRIMARY KEY (list, day)
);
PRAGMA application_id = {APPLICATION_ID};
"""

_FORMAT_2 = """
-- A blog's id is that of the first feed row that served it. Several rows may serve one blog.
ALTER TABLE feeds ADD blog INTEGER REFERENCES feeds;
ALTER TABLE feeds ADD site TEXT NOT NULL DEFAULT '';
ALTER TABLE feeds ADD discovered INTEGER NOT NULL DEFAULT 0;
ALTER TABLE feeds ADD served_from TEXT;
ALTER TABLE feeds ADD fingerprint TEXT;
ALTER TABLE feeds ADD postponed INTEGER NOT NULL DEFAULT 0;
UPDATE feeds SET blog = id, discovered = moved_to IS NOT NULL WHERE last_success IS NOT NULL;

ALTER TABLE posts RENAME feed TO blog;
ALTER TABLE posts RENAME archive TO backlog;
ALTER TABLE posts ADD seen INTEGER;  -- when it was stored, unknown for those of format 1
ALTER TABLE posts ADD links TEXT;    -- the pages that it links to, null until it is read again
CREATE INDEX posts_by_seen ON posts (seen) WHERE NOT backlog;

CREATE TABLE lists (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    stop_words TEXT                  -- the file that its history is recorded with, if known
);
INSERT INTO lists (path) SELECT DISTINCT list FROM snapshots ORDER BY list;
CREATE TABLE groupings (
    list INTEGER NOT NULL REFERENCES lists,
    day TEXT NOT NULL,
    next_id INTEGER NOT NULL,
    groups TEXT NOT NULL,            -- JSON: [[id, name, [blog, ...]], ...]
    doubts TEXT NOT NULL,            -- JSON: [{blog: day}, {group: day}]
    PRIMARY KEY (list, day)
);
INSERT INTO groupings
SELECT lists.id, day, next_id, (
    SELECT json_group_array(json_array(
        json_extract(one.value, '$[0]'),
        json_extract(one.value, '$[1]'),
        json((SELECT json_group_array(feeds.id) FROM json_each(one.value, '$[2]') AS member
              JOIN feeds ON feeds.key = member.value))
    )) FROM json_each(groups) AS one
), '[{}, {}]' FROM snapshots JOIN lists ON path = list;
DROP TABLE snapshots;
CREATE TABLE editions (              -- a list's report as it last stood on each day
    list INTEGER NOT NULL REFERENCES lists,
    day TEXT NOT NULL,
    content TEXT NOT NULL,           -- JSON: what was new, each story's id and posts, the digest
    PRIMARY KEY (list, day)
);
CREATE TABLE deliveries (
    list INTEGER NOT NULL REFERENCES lists,
    address TEXT NOT NULL,           -- its SHA-256, since it holds a password
    mark TEXT NOT NULL,              -- JSON: what it has not been told, and when it last was
    PRIMARY KEY (list, address)
);

CREATE VIRTUAL TABLE post_index USING fts5(
    title, text, content=posts, content_rowid=id, columnsize=0,
    tokenize='unicode61 remove_diacritics 2'
);
CREATE TABLE indexed (last_post INTEGER NOT NULL);  -- later posts are not in the index yet
INSERT INTO indexed VALUES (0);
CREATE TRIGGER post_edited AFTER UPDATE OF title, text ON posts
WHEN old.id <= (SELECT last_post FROM indexed) BEGIN
    INSERT INTO post_index (post_index, rowid, title, text)
    VALUES ('delete', old.id, old.title, old.text);
    INSERT INTO post_index (rowid, title, text) VALUES (new.id, new.title, new.text);
END;
CREATE TRIGGER post_dropped AFTER DELETE ON posts
WHEN old.id <= (SELECT last_post FROM indexed) BEGIN
    INSERT INTO post_index (post_index, rowid, title, text)
    VALUES ('delete', old.id, old.title, old.text);
END;
"""

INDEX = """
CREATE TABLE indexed (entry INTEGER PRIMARY KEY AUTOINCREMENT, post INTEGER UNIQUE, rules TEXT);
CREATE VIRTUAL TABLE post_index USING fts5(
    tokens, content='', columnsize=0, tokenize="ascii tokenchars '+#&.'"
);
INSERT INTO post_index (post_index, rank) VALUES ('automerge', 16)  -- fewer merges while it fills
"""

_FORMAT_3 = f"""
ALTER TABLE posts ADD opening TEXT;  -- its first paragraphs of prose, null if that is its text
UPDATE feeds SET body_digest = NULL; -- so that the next reading finds them
ALTER TABLE feeds ADD is_public INTEGER NOT NULL DEFAULT 1;
CREATE TABLE articles (              -- the page of a teaser; null texts if it could not be had
    post INTEGER PRIMARY KEY, article TEXT, article_opening TEXT
);

DROP TRIGGER post_edited;
DROP TRIGGER post_dropped;
DROP TABLE post_index;
DROP TABLE indexed;
{INDEX};
CREATE TABLE vectors (post INTEGER PRIMARY KEY, model TEXT NOT NULL, vector BLOB NOT NULL);
CREATE TABLE text_vectors (text TEXT PRIMARY KEY, model TEXT NOT NULL, vector BLOB NOT NULL);
CREATE TRIGGER post_edited AFTER UPDATE OF title, text ON posts
WHEN (old.title, old.text) IS NOT (new.title, new.text) BEGIN
    DELETE FROM post_words WHERE post = old.id;
    DELETE FROM indexed WHERE post = old.id;
    DELETE FROM vectors WHERE post = old.id;
END;
CREATE TABLE indexed_blogs (blog INTEGER PRIMARY KEY, rules TEXT);  -- with no post left to index
CREATE TRIGGER post_added AFTER INSERT ON posts BEGIN
    DELETE FROM indexed_blogs WHERE blog = new.blog;
END;
CREATE TRIGGER post_moved AFTER UPDATE OF blog ON posts BEGIN
    DELETE FROM indexed_blogs WHERE blog = new.blog;
END;
CREATE TRIGGER entry_dropped AFTER DELETE ON indexed BEGIN
    DELETE FROM indexed_blogs WHERE blog = (SELECT blog FROM posts WHERE id = old.post);
END;
CREATE TRIGGER post_dropped AFTER DELETE ON posts BEGIN
    DELETE FROM articles WHERE post = old.id;
    DELETE FROM indexed WHERE post = old.id;
    DELETE FROM vectors WHERE post = old.id;
END;

ALTER TABLE lists ADD days INTEGER;  -- the --days of its history, 0 for none, null if unknown
ALTER TABLE lists ADD output TEXT;   -- the folder of its archive, '' for none, null if unknown
CREATE TABLE next_ids (
    list INTEGER NOT NULL, kind TEXT NOT NULL, id INTEGER NOT NULL, PRIMARY KEY (list, kind)
);
INSERT INTO next_ids SELECT list, 'group', max(next_id) FROM groupings GROUP BY list;
INSERT INTO next_ids
SELECT list, 'story', max(json_extract(content, '$.next_id')) FROM editions GROUP BY list;

CREATE TABLE groups (
    list INTEGER NOT NULL REFERENCES lists,
    day TEXT NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (list, day, id)
) WITHOUT ROWID;
CREATE TABLE group_blogs (
    list INTEGER NOT NULL REFERENCES lists,
    day TEXT NOT NULL,
    blog INTEGER NOT NULL,
    group_id INTEGER NOT NULL,
    doubted TEXT,                    -- the last day on which it fitted there, if not this
    pinned INTEGER NOT NULL,
    PRIMARY KEY (list, day, group_id, blog)
) WITHOUT ROWID;
INSERT INTO groups
SELECT list, day, json_extract(value, '$[0]'), json_extract(value, '$[1]')
FROM groupings, json_each(groupings.groups);
INSERT OR IGNORE INTO group_blogs
SELECT list, day, member.value, json_extract(one.value, '$[0]'),
    json_extract(doubts, '$[0]."' || member.value || '"'), 0
FROM groupings, json_each(groupings.groups) AS one, json_each(one.value, '$[2]') AS member;
DROP TABLE groupings;
CREATE TABLE neighbours (            -- each blog's nearest at the last clustering, as JSON
    list INTEGER NOT NULL, blog INTEGER NOT NULL, nearest TEXT NOT NULL, PRIMARY KEY (list, blog)
);

CREATE TABLE stories (               -- list 0 holds those of the latest experiment
    list INTEGER NOT NULL,
    id INTEGER NOT NULL,
    phrases TEXT NOT NULL,           -- JSON
    surprise REAL NOT NULL,
    part_of INTEGER,
    PRIMARY KEY (list, id)
) WITHOUT ROWID;
CREATE TABLE story_posts (
    list INTEGER NOT NULL,
    post INTEGER NOT NULL,
    story INTEGER NOT NULL,
    time INTEGER NOT NULL,           -- at which the post counts
    place INTEGER,                   -- 0 for the lead, null once it has left the story
    copy INTEGER NOT NULL,
    PRIMARY KEY (list, post)
) WITHOUT ROWID;
CREATE INDEX story_posts_by_time ON story_posts (list, time);
INSERT OR REPLACE INTO story_posts
SELECT list, posts.id, json_extract(one.value, '$[0]'), date, member.key, 0
FROM editions, json_each(content, '$.stories') AS one, json_each(one.value, '$[2]') AS member
JOIN posts ON posts.id = member.value ORDER BY day;
INSERT INTO stories SELECT DISTINCT list, story, '[]', 1, NULL FROM story_posts;

CREATE TABLE subjects (              -- one that has ended stays, as the name for its old posts
    list INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    phrases TEXT NOT NULL,           -- JSON
    description TEXT,
    similar TEXT NOT NULL,           -- JSON
    live INTEGER NOT NULL,
    PRIMARY KEY (list, id)
) WITHOUT ROWID;
CREATE TABLE subject_posts (
    list INTEGER NOT NULL,
    post INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    fit REAL NOT NULL,
    related TEXT NOT NULL,           -- ids, with spaces between them
    words TEXT NOT NULL,
    PRIMARY KEY (list, post)
) WITHOUT ROWID;

CREATE TABLE results (               -- derived: see results.py
    list INTEGER, step TEXT, basis TEXT, encoder TEXT, content BLOB, PRIMARY KEY (list, step)
);
CREATE TRIGGER stale_on_insert AFTER INSERT ON posts WHEN EXISTS (SELECT 1 FROM results)
BEGIN DELETE FROM results; END;
CREATE TRIGGER stale_on_update AFTER UPDATE ON posts BEGIN DELETE FROM results; END;
CREATE TRIGGER stale_on_delete AFTER DELETE ON posts BEGIN DELETE FROM results; END;
CREATE TRIGGER stale_on_article AFTER INSERT ON articles BEGIN DELETE FROM results; END;

ALTER TABLE editions RENAME TO old_editions;
CREATE TABLE editions (              -- what was last published on each day; cursors are JSON
    list INTEGER NOT NULL REFERENCES lists,
    day TEXT NOT NULL,
    ends INTEGER NOT NULL,           -- no other day begins before this, in any time zone
    since TEXT NOT NULL,
    reached TEXT NOT NULL,
    resume TEXT NOT NULL,            -- where the next day's starts
    digest TEXT,                     -- JSON
    PRIMARY KEY (list, day)
);
INSERT INTO editions
SELECT list, day, strftime('%s', day, '+1 day', 'utc'), json_extract(content, '$.novelty'),
    json_extract(content, '$.reached'),
    coalesce((
        SELECT json_extract(mark, '$[0]') FROM deliveries
        WHERE deliveries.list = old_editions.list AND json_extract(mark, '$[1]') = day
    ), json_extract(content, '$.reached')),
    json_extract(content, '$.digest')
FROM old_editions;
DROP TABLE old_editions;
"""

STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
FORMAT = len(STEPS)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Each step is one transaction with its number, so a kill leaves a whole format."""
    for number, step in enumerate(STEPS[version:], version + 1):
        try:
            db.executescript(f"BEGIN IMMEDIATE; {step} PRAGMA user_version = {number}; COMMIT;")
        finally:
            db.rollback()
