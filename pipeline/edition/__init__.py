"""An edition is a period of posts and stories: built from the store, published and delivered."""
