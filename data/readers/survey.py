"""Which of a file's first rows is the header, told by where the numbers are."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

import numpy as np

from .cells import Cell, as_label, as_text, is_blank, kind_of, number_in
from .frame import Record
from .headings import hint_in
from .limits import check_width
from .series import is_series_of_headings

COMMENT_MARKS = ("# ", "##", "// ", "```")
_MAX_HEADING_ROWS = 6
# Unlike the 2 of m2.
_NUMBER_ON_ITS_OWN = re.compile(r"(?:^|\s)[+-]?[.,]?\d")


class Survey:
    """The first rows of a file, each cell known as a number, a gap or a word."""

    def __init__(self, head: list[Record], source: Callable[[], Iterator[Record]]) -> None:
        self.rows = [record.cells for record in head]
        self.kinds = [list(map(kind_of, row)) for row in self.rows]
        places = [place for place, row in enumerate(self.rows) if not is_comment(row)]
        if self._starts_with_a_size():
            del places[0]
        self.places = places
        """The rows that are not comments."""
        with_numbers = [place for place in places if "number" in self.kinds[place]]
        self.body = with_numbers or places or [0]
        """The rows that show what the table is like."""
        widths = Counter[int]()
        for place in self.body:
            widths[len(self.rows[place])] += max(self.kinds[place].count("number"), 1)
        self.width, weight = widths.most_common(1)[0]
        if weight * 2 > widths.total():
            self.body = [place for place in self.body if len(self.rows[place]) == self.width]
        else:
            # A triangle of distances may be widest at its very end.
            self.width = max(len(record.cells) for record in source())
        check_width(self.width)
        lead = Counter[int]()
        for place in self.body:
            for column, kind in enumerate(self.kinds[place]):
                lead[column] += (kind == "number") - (kind == "word")
        self.number_columns = sorted(column for column in lead if lead[column] > 0)

    def header_of_words(self) -> int | None:
        """The fullest row of words above the first row of numbers."""
        if not self.number_columns:
            return None if self._recurs_below(self.body[0]) else self.body[0]
        above = range(next((p for p in self.body if self._is_data(p)), len(self.rows)))
        return max(filter(self._could_be_header, above), key=self._header_merit, default=None)

    def first_row(self) -> int:
        """Where a table with no header of words begins, below any titles."""
        for place in takewhile(lambda place: place < self.body[0], self.places):
            # The first row of a triangle is a lone name too, but the next is hardly longer.
            is_title = "word" in self.kinds[place] and self._filled(place) + 1 < self._filled(
                place + 1
            )
            if self._is_data(place) or not (is_title or "word" in self._under_numbers(place)):
                return place
        return self.body[0]

    def is_header_of_numbers(self, place: int) -> bool | None:
        """Whether a row names its columns by years, wavelengths or 0, 1, 2…; None if it might."""
        row, numbers = self.rows[place], self._numbers(place)
        if len(numbers) < 2 or not self._is_data(place):
            return False
        whole = (numbers % 1 == 0).all()
        has_corner = is_blank(row[0]) or len(row) == self.width - 1
        is_named = any(hint_in(cell) for cell in row if isinstance(cell, str))
        are_labels = (np.diff(numbers) > 0).all() or (whole and len(set(numbers)) == len(numbers))
        if are_labels and (is_named or (has_corner and self._has_row_names(place))):
            return True
        below = [self._numbers(later) for later in self.body if later > place][:20]
        return bool(below) and is_series_of_headings(numbers, below)

    def _is_row_of_words(self, place: int) -> bool:
        cells = [as_label(cell) for cell in self.rows[place] if not is_blank(cell)]
        if "word" not in self._under_numbers(place) and set(cells) != {"-"}:
            return False
        is_full = len(cells) * 2 > len(self.number_columns)
        return is_full and not any(map(_NUMBER_ON_ITS_OWN.search, cells))

    def heading_rows(self, first: int, is_header: bool) -> list[int]:
        """The run of rows from `first` that head the columns or give their units.

        A row of whole numbers is one of them if words follow it, or if it tells apart columns that
        the rows above have not. `is_header` says that the first is known to be one.
        """
        window = range(first, min(first + _MAX_HEADING_ROWS, len(self.rows) - 1))
        last_words = max(filter(self._is_row_of_words, window), default=-1)
        run = [first] * is_header
        for place in window[is_header:]:
            is_labelled = self.kinds[place][0] == "word" and 0 in self.number_columns
            is_needed = not run or not self.tells_columns_apart(run)
            stands_out = is_labelled or place < last_words or (bool(run) and self._has_fractions())
            is_whole = self._is_data(place) and not (self._numbers(place) % 1).any()
            if not (self._is_row_of_words(place) or (is_whole and is_needed and stands_out)):
                break
            run.append(place)
        return run if is_header or len(run) > 1 else []

    def headers_above(self, place: int) -> list[int]:
        """The run of rows just above a header that could be headers too."""
        return sorted(takewhile(self._could_be_header, reversed(range(place))))

    def tells_columns_apart(self, places: list[int]) -> bool:
        """Whether these rows give most columns a heading of its own. A stray repeat is allowed."""
        headings = [one for one in zip(*(self.rows[p] for p in places), strict=False) if any(one)]
        return (len(headings) - len(set(headings))) * 4 <= len(headings)

    def names_the_index(self, place: int) -> bool:
        """Under several rows of headings, pandas gives the index's name a line of its own."""
        return (
            place < len(self.rows) and self._filled(place) == 1 and self.kinds[place][0] == "word"
        )

    def shift(self, place: int) -> int:
        """NumPy writes its header behind a #, and R leaves out the heading above its row names."""
        row = self.rows[place]
        if as_label(row[0]) == "#" and len(row) > self.width:
            return -1
        return int(len(row) == self.width - 1 and self._has_row_names(place))

    def is_commented(self, place: int) -> bool:
        """Whether "# x" is NumPy's header, above numbers of one format, and not "# of visits"."""
        below = [cell for row in self.rows[place + 1 : place + 3] for cell in map(as_label, row)]
        formats = {re.sub(r"\d", "0", cell.partition(".")[2][:6]) for cell in below}
        is_plain = len(formats) == 1 and set(map(kind_of, below)) == {"number"}
        return is_plain and bool(re.fullmatch(r"# \S+", as_label(self.rows[place][0])))

    def _filled(self, place: int) -> int:
        return sum(not is_blank(cell) for cell in self.rows[place])

    def _has_fractions(self) -> bool:
        numbers = np.concatenate([self._numbers(place) for place in self.body[-5:]])
        return int(np.count_nonzero(numbers % 1)) * 2 > len(numbers)

    def _recurs_below(self, place: int) -> bool:
        """Whether most cells of a row are found again in their columns, as no headings are."""
        columns = list(
            zip(*(self.rows[later] for later in self.body if later >= place), strict=False)
        )
        return sum(cells[0] in cells[1:] for cells in columns) * 2 > len(columns)

    def _starts_with_a_size(self) -> bool:
        """PHYLIP's format first counts its named rows, and word2vec's their numbers too."""
        if len(self.rows) < 2 or self.kinds[1][0] != "word":
            return False
        width = len(self.rows[1]) - 1
        return self.kinds[0][0] == "number" and (
            len(self.rows[0]) == 1 or (width > 2 and self.rows[0][1:] == [str(width)])
        )

    def _has_row_names(self, header: int) -> bool:
        rows = [self.rows[place] for place in self.body if place > header]
        firsts = {as_label(row[0]) for row in rows}
        fractions = any((number_in(first, "point") or 0) % 1 > 0 for first in firsts)
        reaches_the_end = any(not is_blank(row[-1]) for row in rows)
        return len(firsts - {""}) == len(rows) and reaches_the_end and not fractions

    def _could_be_header(self, place: int) -> bool:
        row = self.rows[place]
        if is_comment(row) and self.width not in (len(row), len(row) - (row[0] == "#")):
            return False
        shift = len(row) == self.width - 1
        # Row numbers need no heading: R leaves it out, and pandas leaves it blank.
        unnamed = shift or (is_blank(row[0]) and 0 in self.number_columns)
        columns = [column for column in self.number_columns if column >= unnamed]
        if not columns:
            return len(row) == self.width and set(self.kinds[place][1:]) == {"word"}
        cells = [row[c - shift] for c in columns if c - shift < len(row)]
        named = [cell for cell in cells if not is_blank(cell) and kind_of(cell) != "number"]
        return "word" in map(kind_of, named) and len(named) * 2 > len(self.number_columns) - unnamed

    def _header_merit(self, place: int) -> tuple[bool, bool, int]:
        row = self.rows[place]
        filled = {cell for cell in row if not is_blank(cell)}
        return not is_comment(row), abs(len(row) - self.width) <= 1, len(filled)

    def _under_numbers(self, place: int) -> list[str]:
        kinds = self.kinds[place]
        return [kinds[column] for column in self.number_columns if column < len(kinds)]

    def _is_data(self, place: int) -> bool:
        return self._under_numbers(place).count("number") * 2 > len(self.number_columns)

    def _numbers(self, place: int) -> np.ndarray:
        read = (number_in(as_text(cell).replace(",", "."), "point") for cell in self.rows[place])
        return np.array([number for number in read if number is not None and abs(number) < 1e15])


def is_comment(cells: Sequence[Cell]) -> bool:
    first = cells[0] if cells else ""
    if not isinstance(first, str) or not first.startswith(("#", "/", "`")):
        return False
    is_bare = first == "#" or (kind_of(first) == "word" and all(map(is_blank, cells[1:])))
    return is_bare or first.startswith(COMMENT_MARKS)
