"""Questions of the store: search, similar posts, trends and every post as a record."""
