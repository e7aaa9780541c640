"""`hcluster`, for people with a table in hand."""
