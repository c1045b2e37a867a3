"""The `m2scorer` and `m2-metric` commands."""
