"""The pages of the course."""

from .pages import index_page, lesson_page

__all__ = ["index_page", "lesson_page"]
