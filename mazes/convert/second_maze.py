"""Reject a file whose captions or comments hold a second, different maze.

In `S.#/#.E/maze = ["SE", ".."]`, the table would be skipped as a caption. And above a table, each
line of `#####/#S E#/#####` would be skipped as a comment.
"""

import ast
import re
from collections.abc import Iterator
from itertools import chain, groupby

from common import InputError

from .geometry import find_border_gaps, has_border
from .legend import Legend
from .literals import MAX_SOURCE_LENGTH, get_literal_cells, parse_literal
from .rows import DIGITS, Row

COMMENT_START_PATTERN = re.compile(r"^\s*#|#\s|//")  # `# old`, but not `Maze #2`
SQUARE_BRACKET_TABLE = str.maketrans("(){}", "[][]")
TABLE_PATTERN = re.compile(r"\[(\s*+\[[^][]*+\]\s*+,?)++\s*+\]|\[[^][]*+\]")  # [[0], [1]], ["S."]

type NumberedMaze = tuple[int, list[str]]  # the first line number, and the rows


def check_single_maze(rows: list[Row], surrounding_text: list[str], legend: Legend) -> None:
    """Reject a maze in surrounding_text, unless it only repeats rows."""
    if not any(surrounding_text):
        return
    tables = find_one_line_tables(surrounding_text, legend)
    for line_number, lines in chain(tables, find_comment_grids(surrounding_text, legend)):
        native_rows = legend.translate_symbols([row.squares for row in rows])
        if legend.translate_symbols(lines) != native_rows:
            message = f"this maze differs from the one at line {rows[0].line_number}"
            raise InputError(f"{message}; keep one maze in each file", line_number)


def find_one_line_tables(lines: list[str], legend: Legend) -> Iterator[NumberedMaze]:
    """Yield each table of squares that is on one of lines, and is not in a comment."""
    for line_number, line in enumerate(lines):
        code = line[:MAX_SOURCE_LENGTH].translate(SQUARE_BRACKET_TABLE)
        prefix, bracket, _ = code.partition("[")
        if not bracket or COMMENT_START_PATTERN.search(prefix):
            continue
        for match in TABLE_PATTERN.finditer(code):
            if isinstance(table := parse_literal(match[0], 1), ast.List):
                cell_rows = [get_literal_cells(node) for node in table.elts]
                if is_table_of_squares(cell_rows, legend):
                    yield line_number, ["".join(cells) for cells in cell_rows]


def is_table_of_squares(cell_rows: list[list[str]], legend: Legend) -> bool:
    """Return whether cell_rows are equal rows of symbols or digits, and not a list of positions."""
    distinct_cells = set(chain.from_iterable(cell_rows))
    widths = set(map(len, cell_rows))
    are_positions = widths == {2} and distinct_cells <= set(DIGITS)
    has_only_squares = distinct_cells <= set(legend.known_chars + DIGITS)
    return len(widths) == 1 and has_only_squares and not are_positions


def find_comment_grids(lines: list[str], legend: Legend) -> Iterator[NumberedMaze]:
    """Yield each maze in lines whose left walls were mistaken for the # of a comment."""
    groups = groupby(range(len(lines)), key=lambda number: legend.is_square_text(lines[number]))
    for line_numbers in (list(group) for has_squares, group in groups if has_squares):
        rows = [lines[number].strip() for number in line_numbers]
        comment_count = sum(row.startswith("#") for row in rows)
        is_partly_comment = 0 < comment_count < len(rows)
        if is_partly_comment or (comment_count and is_bordered_maze(rows, legend)):
            yield line_numbers[0], rows


def is_bordered_maze(rows: list[str], legend: Legend) -> bool:
    """Return whether rows have a border with endpoints or two gaps, unlike a comment banner."""
    squares = "".join(rows)
    endpoint_count = sum(map(squares.count, legend.get_symbols("start", "finish")))
    if endpoint_count:
        return endpoint_count >= 2 and has_border(rows, legend)
    is_rectangular = len(set(map(len, rows))) == 1
    return is_rectangular and bool(find_border_gaps(legend.translate_symbols(rows)))
