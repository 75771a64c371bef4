"""The page at which a student joins a room."""

from collections.abc import Mapping

from ...ui.page import Page


def join_page(code: str, query: Mapping[str, str]) -> Page:
    raise NotImplementedError
