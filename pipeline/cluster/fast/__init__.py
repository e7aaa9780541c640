"""Linkages that are quicker than SciPy's on large tables."""
