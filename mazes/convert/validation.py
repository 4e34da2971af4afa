"""Reject rows that do not form one grid, with the location of the first error."""

import re
from collections import Counter

from .captions import has_word
from .legend import SQUARE_HINT, SYMBOL_OPTIONS_HINT, Legend
from .literals import TABLE_HINT, TABLE_START_PATTERN
from .long_cells import check_no_long_values
from .rows import DIGITS, SYNTAX_CHARS, Row, RowFormat


def check_characters(rows: list[Row], legend: Legend) -> None:
    """Reject the first character in rows that is not in legend, such as the ? in `#S?E#`."""
    known_text_pattern = re.compile(f"[{re.escape(legend.known_chars)}]*")  # matches `#S E#`
    for row in rows:
        if not known_text_pattern.fullmatch(row.squares):
            reject_unknown_character(row, row in (rows[0], rows[-1]), legend)


def reject_unknown_character(row: Row, is_outer_row: bool, legend: Legend) -> None:
    """Raise the InputError for the first character of row that is not in legend."""
    check_no_long_values(row.source_line, row.line_number)
    unknown_char = row.squares.lstrip(legend.known_chars)[0]
    is_plain_text = row.row_format is not RowFormat.EXACT
    resembles_table = unknown_char in SYNTAX_CHARS or TABLE_START_PATTERN.match(row.source_line)
    has_plain_word = is_plain_text and has_word(row.source_line, legend)
    if has_plain_word and not is_outer_row:
        hint = "a file holds one maze, with no word between its rows"
    elif is_plain_text and resembles_table:
        hint = f"write one row per line, plain or with commas, or {TABLE_HINT}"
    elif has_plain_word:
        hint = "set a title apart with an empty line"
    else:
        hint = f"correct it, or {SYMBOL_OPTIONS_HINT}"
    raise row.make_error(f"unknown character {unknown_char!r}; {SQUARE_HINT}; {hint}", unknown_char)


def check_widths(rows: list[Row]) -> None:
    """Reject the first of rows whose width differs from the most common width."""
    [(width, _)] = Counter(len(row.squares) for row in rows).most_common(1)
    for row in rows:
        if len(row.squares) != width:
            message = f"this row has width {len(row.squares)}, but others have width {width}"
            hint = "if this line is not a row, mark any endpoints that it specifies, then delete it"
            raise row.make_error(f"{message}; make the widths equal; {hint}")


def check_square_types(rows: list[Row], legend: Legend) -> None:
    """Reject rows with a second start or finish, or two symbols for one type, as in `#S#/xEx`."""
    first_char_by_type: dict[str, str] = {}
    for row in rows:
        for char in sorted(set(row.squares), key=row.squares.index):
            square_type = legend.type_by_char[char]
            if square_type in ("start", "finish"):
                is_already_found = square_type in first_char_by_type
                if is_already_found or row.squares.count(char) > 1:
                    hint = f"{SQUARE_HINT}; keep one {square_type}, or {SYMBOL_OPTIONS_HINT}"
                    message = f"a second {square_type}, {char!r}; {hint}"
                    raise row.make_error(message, char, use_second_match=not is_already_found)
            elif char in legend.custom_types:
                continue  # an option may list several wall or open symbols
            first_char = first_char_by_type.setdefault(square_type, char)
            if first_char.lower() != char.lower():
                check_second_symbol(row, first_char, char, square_type)


def check_second_symbol(row: Row, first_char: str, char: str, square_type: str) -> None:
    """Reject char in row, since first_char already stands for square_type."""
    chars = {first_char, char}
    is_delimited = row.row_format is RowFormat.DELIMITED
    if is_delimited and chars == {" ", "_"}:
        return  # in a spreadsheet, _ is a placeholder for an empty cell
    check_no_long_values(row.source_line, row.line_number)
    if chars != {" ", "."}:
        hint = f"use one, or {SYMBOL_OPTIONS_HINT}"
    elif is_delimited:
        hint = "an empty cell is a space, so fill it in or delete its column"
    else:
        hint = "replace a drawn path with spaces, or end every row with one dot"
    message = f"two symbols for {square_type} squares, {first_char!r} and {char!r}"
    raise row.make_error(f"{message}; {hint}", char)


def check_digit_table(rows: list[Row], legend: Legend) -> None:
    """Reject a blank square in rows if digits mark both walls and open squares, as in `0,,1`."""
    squares = "".join(row.squares for row in rows)
    digit_types = {legend.type_by_char[digit] for digit in DIGITS if digit in squares}
    if not {"wall", "open"} <= digit_types:
        return
    for row in rows:
        if " " in row.squares:
            message = f"square {row.squares.index(' ') + 1} of this row is blank, among digits"
            causes = "the likely cause is a second maze, or a cell longer than one character"
            hint = "keep one maze in each file, with one digit per square"
            raise row.make_error(f"{message}; {causes}; {hint}")
