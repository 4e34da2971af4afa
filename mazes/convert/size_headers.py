"""Recognize a size header, the dimensions written above a maze, as in `3 2/S./#./.E`."""

import re

from common import InputError

from .legend import SQUARE_HINT, SYMBOL_OPTIONS_HINT, Legend
from .rows import MAX_QUOTED_LENGTH, SYNTAX_CHARS

NUMBER_LINE_PATTERN = re.compile(r"[\s(\[]*\d+([\s,;x]{1,3}\d+){0,5}[\s,;)\]]*")  # 9 9, or (0, 0)
SIZE_HEADER_PATTERN = re.compile(r"([1-9]\d{0,6})(?:[\s,;x]+([1-9]\d{0,6}))?")  # 5, 5 15, or 5x15
MAX_HEADER_LINES = 2
MIN_ROWS_BELOW_HEADER = 3  # a smaller number would be the native start or finish symbol


def skip_size_header(
    source_lines: list[str], leading_line_numbers: list[int], last_line_number: int, legend: Legend
) -> int:
    """Return the number of the first line below any size header. Reject an invalid header.

    leading_line_numbers and last_line_number index source_lines, and bound the candidate rows.
    """
    first_line_number = leading_line_numbers[0]
    for index, next_line_number in enumerate(leading_line_numbers[1:], 1):
        header_lines = [source_lines[number] for number in leading_line_numbers[:index]]
        header = " ".join(line.strip(SYNTAX_CHARS) for line in header_lines)
        lines_below = source_lines[next_line_number : last_line_number + 1]
        if is_size_header(header, lines_below, source_lines, legend):
            first_line_number = next_line_number
    first_line, last_line = source_lines[first_line_number], source_lines[last_line_number]
    if first_line_number < last_line_number and is_invalid_size_header(
        first_line, last_line, legend
    ):
        header = first_line.strip()[:MAX_QUOTED_LENGTH]
        message = f"{header!r} is probably a size header or a position; {SQUARE_HINT}"
        hint = f"mark any endpoints as S and E, then delete it, or {SYMBOL_OPTIONS_HINT}"
        raise InputError(f"{message}; {hint}", first_line_number)
    return first_line_number


def is_size_header(
    header: str, lines_below: list[str], source_lines: list[str], legend: Legend
) -> bool:
    """Return whether header is one or two numbers, of which one counts lines_below."""
    size_match = SIZE_HEADER_PATTERN.fullmatch(header)
    could_be_row = set(header) <= legend.type_by_char.keys() and len(header) == len(lines_below[0])
    if not size_match or could_be_row:
        return False
    nonempty_count = len(lines_below) - lines_below.count("")
    min_row_count = max(nonempty_count, MIN_ROWS_BELOW_HEADER)
    max_row_count = nonempty_count + sum(map(str.isspace, source_lines))  # those may be open rows
    sizes = [int(number) for number in size_match.groups() if number]
    return any(min_row_count <= size <= max_row_count for size in sizes)


def is_invalid_size_header(first_line: str, last_line: str, legend: Legend) -> bool:
    """Return whether first_line is numbers, such as `9 9`, and not a row such as last_line."""
    if not NUMBER_LINE_PATTERN.fullmatch(first_line):
        return False
    is_multidigit_size = SIZE_HEADER_PATTERN.fullmatch(first_line) and " " in first_line[2:]
    if is_multidigit_size and legend.has_visible_symbol(last_line, "open"):
        return True  # such as `10 10`, above a maze of 0 and 1
    endpoints = legend.get_symbols("start", "finish")
    has_duplicate_endpoint = any(first_line.count(endpoint) > 1 for endpoint in endpoints)
    is_invalid_row = has_duplicate_endpoint or not legend.is_square_text(first_line, SYNTAX_CHARS)
    are_digit_rows = sum(map(str.isdigit, first_line)) >= sum(map(str.isdigit, last_line)) > 1
    return is_invalid_row and not are_digit_rows
