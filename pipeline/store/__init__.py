"""The SQLite file that keeps feeds, posts and history. All the SQL is here."""
