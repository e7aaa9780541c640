"""From saved trees to pictures and the report."""
