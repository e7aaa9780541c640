"""From a list of feeds to bytes to posts."""
