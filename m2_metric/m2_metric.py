"""The script that `evaluate.load` looks for in this folder."""

from m2_metric.metric import M2

__all__ = ["M2"]
