"""Subjects: posts about one field, over weeks, whichever blogs wrote them."""
