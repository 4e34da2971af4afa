"""Extract the rows from a file: a table, a triple-quoted string, the saved format or plain text.

`maze = ["  S#", "  #E"]` and `  1x./  x2./` both keep their open first columns, since every
character of a table or of the saved format is a square.
"""

import ast

from common import is_maze

from .captions import parse_text_rows
from .legend import Legend
from .literals import find_literal, get_string_text, get_surrounding_text, parse_table_rows
from .rows import Row, RowFormat


def extract_rows(text: str, legend: Legend) -> tuple[list[Row], list[str]]:
    """Return the rows in text, and the remaining text of each line, indexed by line number."""
    source_lines = ["", *text.split("\n")]
    match find_literal(text, legend):
        case ast.List() | ast.Tuple() as table:
            return parse_table_rows(table, source_lines), get_surrounding_text(table, source_lines)
        case ast.Constant() as string:
            rows = parse_text_rows(get_string_text(string), legend)
        case _:
            rows = parse_saved_rows(text, legend) or parse_text_rows(text, legend)
    row_text_by_line = {row.line_number: row.source_line for row in rows}
    surrounding_text = [
        line.replace(row_text_by_line.get(line_number, ""), "")
        for line_number, line in enumerate(source_lines)
    ]
    return rows, surrounding_text


def parse_saved_rows(text: str, legend: Legend) -> list[Row]:
    """Return the rows of text if it is exactly in the saved format, and otherwise []."""
    *lines, remainder = text.split(".\n")
    if remainder or legend.type_by_char["."] != "open" or not is_maze(lines):
        return []
    return [Row(line, RowFormat.EXACT, number, line) for number, line in enumerate(lines, 1)]
