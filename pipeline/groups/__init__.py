"""From a matrix to a tree with named groups that last from day to day."""
