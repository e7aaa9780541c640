"""From posts to stories, ranked and followed from day to day."""
