"""Exact agglomerative clustering of the rows of any matrix."""
