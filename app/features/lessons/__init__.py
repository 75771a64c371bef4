"""The lessons.

- `course/` holds the built-in lessons, a folder each.
- `kit/` is what a lesson's `figures.py` imports. It is public.
- `reader/` reads and typesets a lesson's files, and locates any mistake in them.
- `library.py` finds the lessons, in the course and in a teacher's folder.
- `page/` lays out the index and each lesson, and `routes.py` answers their figures.
"""
