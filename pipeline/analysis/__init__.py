"""From posts to a matrix, and from a tree to groups and topics. Pure functions only."""
