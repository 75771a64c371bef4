"""Datasets: the built-in ones, readers of users' tables, and their preparation for the engine."""

from .annotation import Annotation
from .dataset import Dataset
from .loading import load

__all__ = ["Annotation", "Dataset", "load"]
