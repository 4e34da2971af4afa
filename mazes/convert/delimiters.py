"""Remove the delimiters between squares, with any quotes and brackets.

`S,,#` and `[S . #]` are each three squares.
"""

import re

from .legend import Legend
from .long_cells import describe_long_cell
from .rows import SYNTAX_CHARS, Row, RowFormat

SPACE_RUN_PATTERN = re.compile(" +")  # each gap in: S  .  #


def detect_delimiter(lines: list[str], legend: Legend) -> str:
    """Return the delimiter that splits the first or last of lines into single characters, or ""."""
    # A space can be a delimiter only if another symbol marks the open squares.
    for delimiter in ",;\t " if legend.has_visible_symbol("".join(lines), "open") else ",;\t":
        for line in lines[0], lines[-1]:
            if delimiter in line.strip(" ") and delimiter not in legend.custom_types:
                is_uniform = (
                    delimiter != " " or len(set(SPACE_RUN_PATTERN.findall(line.strip()))) == 1
                )
                if is_uniform and set(map(len, split_cells(line, delimiter))) == {1}:
                    return delimiter
    return ""


def split_cells(line: str, delimiter: str) -> list[str]:
    """Return the cells of line between each delimiter: S, a space and # for `['S', '', '#'],`."""
    if line.lstrip().startswith(("[", "(", "{")):
        line = line.strip("[](){},;\t ")
    for ignored_char in "\t \"'".replace(delimiter, ""):
        line = line.replace(ignored_char, "")
    return [cell or " " for cell in line.split(None if delimiter == " " else delimiter)]


def parse_delimited_rows(
    lines: list[str], first_line_number: int, delimiter: str, legend: Legend
) -> list[Row]:
    """Return lines as rows numbered from first_line_number, without delimiter: `S,,#` is `S #`."""
    rows = []
    has_prior_error = "" in lines  # a later stage reports an empty line or an unknown character
    for line_number, line in enumerate(lines, first_line_number):
        cells = split_cells(line, delimiter) if line else []
        row = Row("".join(cells), RowFormat.DELIMITED, line_number, line)
        has_prior_error |= bool(row.squares.strip(legend.known_chars + SYNTAX_CHARS))
        if len(row.squares) > len(cells) and not has_prior_error:
            path_hint = ", or replace a drawn path with spaces" if delimiter == " " else ""
            hint = f"use one character per square, with {delimiter!r} between them{path_hint}"
            raise row.make_error(f"{describe_long_cell(cells)}; {hint}")
        rows.append(row)
    return rows
