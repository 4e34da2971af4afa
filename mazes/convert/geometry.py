"""Measure the shape of lines of squares, for several stages: their indent, spacing and border.

`  #####/  S   E/  #####` has an indent of 2 and a border. The border of `x x/x x/x x` has two gaps.
"""

from itertools import chain, islice, product
from math import dist

from common import OPEN, Position

from .legend import Legend

MIN_BORDERED_ROW_COUNT = 3
MIN_SHORT_BORDER_SQUARES = 5  # in the first and last rows together, if another row is wider


def get_common_indent(lines: list[str]) -> int:
    """Return the number of leading spaces that all non-blank lines share."""
    return min((len(line) - len(line.lstrip(" ")) for line in lines if line.strip(" ")), default=0)


def is_space_delimited(line: str) -> bool:
    """Return whether line has one space between each two symbols, as in `x x x x`."""
    return " " not in line[::2] and not line[1::2].strip(" ")


def has_border(lines: list[str], legend: Legend) -> bool:
    """Return whether the first and last of lines are a border of unbroken wall, as `##S##` is."""
    first_line, last_line = lines[0].lstrip(" "), lines[-1].lstrip(" ")
    max_width = max(len(line.strip(" ")) for line in lines)
    is_full_width = len(first_line) == len(last_line) == max_width
    is_aligned = len(lines[0]) - len(first_line) == len(lines[-1]) - len(last_line)
    is_short_border = is_aligned and len(first_line + last_line) >= MIN_SHORT_BORDER_SQUARES
    is_border_shape = len(lines) >= MIN_BORDERED_ROW_COUNT and (is_full_width or is_short_border)
    return is_border_shape and all(
        set(map(legend.type_by_char.get, set(line))) - {"start", "finish"} == {"wall"}
        for line in (first_line, last_line)
    )


def find_border_gaps(rows: list[str]) -> list[Position]:
    """Return the only two open squares in the border of rows, nearest the top left first, or []."""
    last_row, last_col = len(rows) - 1, len(rows[0]) - 1
    if last_row < 2 or last_col < 2:
        return []
    horizontal_edges = product((0, last_row), range(1, last_col))
    vertical_edges = product(range(1, last_row), (0, last_col))
    border_positions = chain(horizontal_edges, vertical_edges)
    gaps = list(islice(((row, col) for row, col in border_positions if rows[row][col] == OPEN), 3))
    corners = rows[0][0], rows[0][-1], rows[-1][0], rows[-1][-1]
    has_two_gaps = len(gaps) == 2 and dist(*gaps) > 1  # adjacent squares form one wide gap
    if not has_two_gaps or OPEN in corners:
        return []
    return sorted(gaps, key=lambda gap: (sum(gap), gap))
