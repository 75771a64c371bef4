"""A file for each method, the `table` of them, and the `configuration` of a run."""

from .configuration import check_fit, configure, highest_perplexity, searches, start
from .table import MAX_POINTS_FOR_ALL_PAIRS, METHODS, OPTIONS, Method

__all__ = [
    "MAX_POINTS_FOR_ALL_PAIRS",
    "METHODS",
    "OPTIONS",
    "Method",
    "check_fit",
    "configure",
    "highest_perplexity",
    "searches",
    "start",
]
