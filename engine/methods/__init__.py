"""A file for each method, the `table` of them, and the `configuration` of a run."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
from .table import MAX_POINTS_FOR_ALL_PAIRS, METHODS, OPTIONS, Method

if TYPE_CHECKING:
    from .configuration import check_fit, configure, highest_perplexity, searches, start
else:
    __getattr__ = lazy_names(
        __name__,
        ".configuration",
        "check_fit",
        "configure",
        "highest_perplexity",
        "searches",
        "start",
    )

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
