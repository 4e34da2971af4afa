"""Determine which lines of plain text are the grid, and which are captions around it.

In `Maze 1/3 2/S./#./.E/The end`, the first two lines and the last are captions. A line that may
be a row is kept, so that a later stage rejects it and no row is silently lost.

The tests apply in this order of precedence:
1. find_grid_block: if empty lines set one block of rows apart, the other blocks are captions.
2. find_grid_bounds: the grid spans the lines that have no word, less any size header.
3. GridLayout.may_be_row: a line adjacent to that span is added if it may be a row.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby, islice
lazy from typing import NoReturn

from common import InputError, check_size

from .delimiters import detect_delimiter, parse_delimited_rows, split_cells
from .geometry import has_border
from .legend import SQUARE_HINT, SYMBOL_OPTIONS_HINT, Legend
from .literals import TABLE_HINT, TABLE_START_PATTERN
from .long_cells import check_no_long_values
from .rows import SYNTAX_CHARS, Row, RowFormat
from .size_headers import MAX_HEADER_LINES, NUMBER_LINE_PATTERN, skip_size_header
from .terminators import has_row_terminators

WORD_PATTERN = re.compile(r"[^\W\d_]{3,}")  # Maze
TRIPLE_CHAR_PATTERN = re.compile(r"(.)\1\1")  # ooo
BRACKETED_PATTERN = re.compile(r"[\[({][^\[({\])}]*[\])}]")  # [0, 1, 0]
ANNOTATION_PATTERN = re.compile(r"<-|<=|←|->|→|```|\"\"\"|'''")  # `<-` in `#.E <- end`

type LinePredicate = Callable[[str], bool]


def parse_text_rows(text: str, legend: Legend) -> list[Row]:
    """Return the rows in text, without the captions around them or delimiters within them."""
    source_lines = ["", *text.split("\n"), ""]  # indexed by line number, between two sentinels
    first_line_number, last_line_number = find_grid_bounds(source_lines, legend)
    layout = GridLayout(source_lines[first_line_number : last_line_number + 1], legend)
    if layout.delimiter and BRACKETED_PATTERN.search(source_lines[first_line_number]):
        # A list continues across empty lines, so its rows need not be adjacent.
        for line_number in (
            *range(first_line_number),
            *range(last_line_number + 1, len(source_lines)),
        ):
            if layout.has_bracketed_row(source_lines[line_number]):
                first_line_number = min(first_line_number, line_number)
                last_line_number = max(last_line_number, line_number)
    while layout.may_be_row(source_lines[first_line_number - 1]):
        first_line_number -= 1
    while layout.may_be_row(source_lines[last_line_number + 1]):
        last_line_number += 1
    lines = source_lines[first_line_number : last_line_number + 1]
    if layout.delimiter:
        return parse_delimited_rows(lines, first_line_number, layout.delimiter, legend)
    return make_plain_rows(lines, first_line_number, legend)


def find_grid_bounds(source_lines: list[str], legend: Legend) -> tuple[int, int]:
    """Return the first and last line numbers of the grid in source_lines, without captions."""
    is_grid_line = make_grid_line_predicate(legend)
    block = find_grid_block(source_lines, legend, is_grid_line)
    grid_line_numbers = (number for number in block if is_grid_line(source_lines[number]))
    leading_line_numbers = list(islice(grid_line_numbers, MAX_HEADER_LINES + 1))
    if not leading_line_numbers:
        reject_text_without_grid(source_lines)
    last_line_number = next(
        number for number in reversed(block) if is_grid_line(source_lines[number])
    )
    first_line_number = skip_size_header(
        source_lines, leading_line_numbers, last_line_number, legend
    )
    check_not_empty_comment(source_lines, first_line_number, first_line_number - 1)
    check_not_empty_comment(source_lines, last_line_number, last_line_number + 1)
    return first_line_number, last_line_number


def make_grid_line_predicate(legend: Legend) -> LinePredicate:
    """Return a cached predicate for the lines that can only be rows under legend."""
    rule_chars = " " + "".join(set(SYNTAX_CHARS + "=-~") - legend.type_by_char.keys())

    @cache
    def is_grid_line(line: str) -> bool:
        """Return whether line has no word, and is not blank or a rule such as `=====`."""
        return bool(line.strip(rule_chars)) and not has_word(line, legend)

    return is_grid_line


def reject_text_without_grid(source_lines: list[str]) -> NoReturn:
    """Raise the InputError that explains why source_lines contain no grid line."""
    for line_number, line in enumerate(source_lines):
        check_no_long_values(line, line_number)
    has_table = any(map(TABLE_START_PATTERN.match, source_lines))
    hint = TABLE_HINT if has_table else SYMBOL_OPTIONS_HINT
    raise InputError(f"no maze found, only words or blanks; {SQUARE_HINT}; draw one, or {hint}")


def check_not_empty_comment(
    source_lines: list[str], line_number: int, outer_line_number: int
) -> None:
    """Reject a lone # at line_number, if the line at outer_line_number is a comment."""
    if source_lines[line_number] in ("#", "# ") and source_lines[outer_line_number].startswith("#"):
        message = "this # could be a row or a comment; delete it, or complete the row"
        raise InputError(message, line_number)


def find_grid_block(
    source_lines: list[str], legend: Legend, is_grid_line: LinePredicate
) -> list[int]:
    """Return the line numbers of the one block that has rows, as in `Q1//S.E`, or else all."""

    def is_candidate_row(line_number: int) -> bool:
        """Return whether line_number holds symbols, or numbers that may be a position."""
        line = source_lines[line_number]
        number_match = NUMBER_LINE_PATTERN.fullmatch(line)
        return legend.is_square_text(line, SYNTAX_CHARS) or bool(number_match and number_match[1])

    line_numbers = range(len(source_lines))
    groups = groupby(line_numbers, key=lambda number: source_lines[number].strip(",;\t") != "")
    blocks = [list(block) for has_text, block in groups if has_text]
    grid_blocks = [block for block in blocks if any(map(is_candidate_row, block))]
    if len(grid_blocks) == 1:
        [grid_block] = grid_blocks
        caption_blocks = [block for block in blocks if block is not grid_block]
        row_counts = (
            sum(is_grid_line(source_lines[number]) for number in block) for block in caption_blocks
        )
        # A taller caption might be the real maze, in unknown symbols.
        if all(row_count <= len(grid_block) for row_count in row_counts):
            return grid_block
    return list(line_numbers)


def has_word(line: str, legend: Legend) -> bool:
    """Return whether line has a word, as `Maze 1` does. `xox` and `ooo` are mistyped squares."""
    for letters in WORD_PATTERN.findall(line):
        square_types = [legend.type_by_char.get(letter) for letter in letters]
        has_few_walls = square_types.count("wall") < len(square_types) / 2
        if None in square_types and has_few_walls and not TRIPLE_CHAR_PATTERN.search(letters):
            return True
    return "```" in line  # a code fence counts as a word


class GridLayout:
    """The format of the lines that are certainly rows, which classifies the adjacent lines."""

    def __init__(self, lines: list[str], legend: Legend) -> None:
        self.legend = legend
        self.has_terminators = has_row_terminators(lines, legend)
        self.delimiter = "" if self.has_terminators else detect_delimiter(lines, legend)
        longest_line = max(lines, key=lambda line: len(line.rstrip()))
        self.width = len(self.split_squares(longest_line.rstrip(" ")))
        check_size((len(lines) - lines.count("")) * self.width)
        rows = [line.rstrip().removesuffix(".") for line in lines]
        self.is_bordered = len(set(map(len, rows))) == 1 and has_border(rows, legend)
        has_explicit_width = (
            self.delimiter or self.is_bordered or legend.has_visible_symbol("".join(lines), "open")
        )
        self.may_be_trimmed = not has_explicit_width

    def split_squares(self, line: str) -> Sequence[str]:
        """Return the squares of line, without delimiters or terminators."""
        if self.delimiter:
            return split_cells(line, self.delimiter)
        return line.replace(".", "") if self.has_terminators else line

    def may_be_row(self, line: str) -> bool:
        """Return whether line, which is adjacent to the grid, may hold a row.

        The first test that applies decides: an annotated row takes precedence over a banner, and
        a banner over a row that shares its line with words.
        """
        if not has_word(line, self.legend):
            return self.is_open_row(line)
        if self.may_be_trimmed and is_annotated_row(line, self.legend):
            return True
        if self.is_bordered and is_banner(line, self.legend):
            return False
        return self.has_row_and_text(line) or self.has_word_squares(line)

    def is_open_row(self, line: str) -> bool:
        """Return whether line has the grid's width, and only spaces or empty cells."""
        return line != "" and list(self.split_squares(line)) == [" "] * self.width

    def has_row_and_text(self, line: str) -> bool:
        """Return whether line contains a complete row, as `door #.E` does."""
        row_pattern = f"[{re.escape(SYNTAX_CHARS + self.legend.known_chars)}]+"
        for substring in set(re.findall(row_pattern, line)):
            is_full_width = len(self.split_squares(substring)) >= self.width
            if is_full_width and (
                line.startswith(substring) or self.has_visible_squares(substring)
            ):
                return True
        return False

    def has_word_squares(self, line: str) -> bool:
        """Return whether line has the grid's width and words as squares: `#key#`, `Start,,`."""
        if len(self.split_squares(line)) != self.width:
            return False
        has_start_label = self.delimiter != "" and "start" in self.split_squares(line.lower())
        stripped_line = line.lstrip("#") if self.is_bordered else line.removeprefix("#")
        return has_start_label or self.has_visible_squares(WORD_PATTERN.sub("?", stripped_line))

    def has_bracketed_row(self, line: str) -> bool:
        """Return whether line contains a row in brackets, as `maze = [[0 1 0]` does."""
        groups = BRACKETED_PATTERN.findall(line)
        return any(len(self.split_squares(group)) == self.width for group in groups)

    def has_visible_squares(self, text: str) -> bool:
        """Return whether a square of text is a wall or open symbol, other than a space."""
        visible_symbols = set(self.legend.get_symbols("wall", "open")) - {" "}
        return not visible_symbols.isdisjoint(self.split_squares(text))


def is_banner(line: str, legend: Legend) -> bool:
    """Return whether line begins and ends with one non-open character, as in `### Maze ###`."""
    line = line.strip()
    return line[0] == line[-1] and line[0] not in legend.get_symbols("open")


def is_annotated_row(line: str, legend: Legend) -> bool:
    """Return whether line is a row and a comment, as in `## <- gap`, but not `## Maze`."""
    first_part, *other_parts = ANNOTATION_PATTERN.split(line.rstrip())
    if other_parts and any(map(legend.is_square_text, (first_part, other_parts[-1]))):
        return True
    wall = f"(?:{'|'.join(map(re.escape, legend.get_symbols('wall')))})"
    row_prefix_pattern = f" *(<-|←|{wall}+  |{wall}+ {wall})"  # `# #` in `# # gap`
    return bool(re.match(row_prefix_pattern, line))


def make_plain_rows(lines: list[str], first_line_number: int, legend: Legend) -> list[Row]:
    """Return lines as rows numbered from first_line_number, with tabs at their ends expanded."""
    indent = "\t" if all(line.startswith("\t") for line in lines) else ""
    rows = []
    for line_number, line in enumerate(lines, first_line_number):
        has_inner_tab = "\t" in line.lstrip(indent).rstrip("\t ") and "\t" not in legend.known_chars
        squares = line if has_inner_tab else line.expandtabs()  # an inner tab is rejected later
        rows.append(Row(squares, RowFormat.PLAIN, line_number, line))
    return rows
