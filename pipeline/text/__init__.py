"""From posts to words, and from words to the matrix."""
