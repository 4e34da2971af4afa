"""Parse the one table or string literal in a Python or JSON file, and reject any other code.

`Week two/maze = ["S.", "#E"]` is a title and a table. With `print(maze)` below, it is a program.
The file is never executed, so the effect of a program on its table is unknown.
"""

import ast
import re
import warnings
from contextlib import suppress

from common import InputError

from .code_detection import TRIPLE_QUOTES, find_code_blocks, is_standalone_table
from .legend import Legend
from .long_cells import LONG_CELL_HINT, describe_long_cell
from .rows import Row, RowFormat

JSON_CONSTANTS = "true", "false", "null"
MAX_SOURCE_LENGTH = 400_000  # characters; ast may need 1 kB of memory for each
TABLE_HINT = f"copy the table alone, as plain values in under {MAX_SOURCE_LENGTH:,} characters"
TABLE_START_PATTERN = re.compile(r"\s*(\w[^=]*=\s*)?[\[(]\s*([\[(\"'#]|$)")  # maze = [[
ROW_COMMENT_PATTERN = re.compile(r"(?:^|[\s,\]])#.*")  # `# top` in `"S.#",  # top`


def find_literal(text: str, legend: Legend) -> ast.expr | None:
    """Return the table or string that is the maze in text, or None to parse it line by line."""
    block_by_line = find_code_blocks(text, legend)
    if not block_by_line:
        return None
    first_line_number, *other_line_numbers = block_by_line
    literal = parse_literal(block_by_line[first_line_number], first_line_number)
    if literal and not other_line_numbers:
        return literal
    if is_standalone_table("\n".join(block_by_line.values())):
        return None
    if sum(map(len, block_by_line.values())) > MAX_SOURCE_LENGTH:
        message = f"more than {MAX_SOURCE_LENGTH:,} characters of Python or JSON"
        raise InputError(f"{message}; keep the table alone, one row per line, with no quotes")
    message = "this is not just one complete table or string, and the file is never run"
    line_number = other_line_numbers[0] if literal else first_line_number
    hint = "copy the table alone, with S and E marked and one character per square"
    raise InputError(f"{message}; {hint}", line_number)


def parse_literal(source: str, first_line_number: int) -> ast.expr | None:
    """Return the table or string that is all of source, or None. It begins at first_line_number."""
    unquoted_parts = re.split("|".join(TRIPLE_QUOTES), source)[::2]
    if sum(map(len, unquoted_parts)) > MAX_SOURCE_LENGTH:
        return None
    # Preserve line and column numbers for errors. Python accepts form feeds in place of an indent.
    code = source.lstrip()
    indent_byte_count = len(source.removesuffix(code).encode())
    padded_source = "\n" * (first_line_number - 1) + "\f" * indent_byte_count + code
    with (
        suppress(SyntaxError, ValueError, MemoryError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        match ast.parse(padded_source).body:
            case [ast.Assign(value=value) | ast.AnnAssign(value=value) | ast.Expr(value)]:
                return unwrap_literal(value, has_triple_quotes=len(unquoted_parts) == 2)
    return None


def unwrap_literal(value: ast.expr | None, has_triple_quotes: bool) -> ast.expr | None:
    """Return the table or string in value, or None if the rest of value could change a square."""
    match value:
        case ast.List() | ast.Tuple() if is_table(value):
            return value
        case ast.Constant(str()) if has_triple_quotes:
            return value
        case ast.Call(ast.Attribute(_, "array") | ast.Name("array"), [table, *_]):
            return unwrap_literal(table, has_triple_quotes=False)
        case ast.Call(ast.Attribute(string, method), [] | [ast.Constant("\n")]):
            if method in ("strip", "split", "splitlines"):
                return unwrap_literal(string, has_triple_quotes)
        case ast.Dict(_, values):
            scalar_types = ast.Constant, ast.Name, ast.UnaryOp  # "Maze 1", false, -1
            compound_values = [item for item in values if not isinstance(item, scalar_types)]
            if len(compound_values) == 1 and is_table(compound_values[0]):
                return compound_values[0]
    return None


def is_table(node: ast.AST) -> bool:
    """Return whether node is a list of rows, and not one row such as `["S", "#"]` or `[0, 1],`."""
    if not isinstance(node, (ast.List, ast.Tuple)):
        return False
    cells = [row for row in node.elts if isinstance(row, ast.Constant) and len(str(row.value)) < 2]
    is_single_row = len(cells) > len(node.elts) / 2 or not node.elts
    lacks_brackets = isinstance(node, ast.Tuple) and len(node.elts) == 1
    return all(map(get_literal_cells, node.elts)) and not is_single_row and not lacks_brackets


def get_literal_cells(node: ast.expr) -> list[str]:
    """Return the cells of node if it is a row, such as `"S #"` or `(0, -1)`, and otherwise []."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return list(node.value)
    cells = []
    for item in node.elts if isinstance(node, (ast.List, ast.Tuple)) else []:
        if isinstance(item, ast.Constant):
            cells.append(str(item.value) or " ")
        elif isinstance(item, ast.UnaryOp) and isinstance(item.operand, ast.Constant):
            cells.append(ast.unparse(item))
        elif isinstance(item, ast.Name) and item.id in JSON_CONSTANTS:
            cells.append(item.id)
        else:
            return []
    return cells


def parse_table_rows(table: ast.List | ast.Tuple, source_lines: list[str]) -> list[Row]:
    """Return the rows of table, such as `["S #", "# E"]`, with their locations in source_lines."""
    rows = []
    for node in table.elts:
        cells = get_literal_cells(node)
        source_line = source_lines[node.lineno]
        row = Row("".join(cells), RowFormat.EXACT, node.lineno, source_line, node.col_offset)
        if isinstance(node, ast.Constant) and node.end_lineno != node.lineno:
            raise row.make_error("this row continues on the next line; put a comma after each row")
        if len(row.squares) > len(cells):
            raise row.make_error(f"{describe_long_cell(cells)}; {LONG_CELL_HINT}")
        rows.append(row)
    return rows


def get_surrounding_text(table: ast.List | ast.Tuple, source_lines: list[str]) -> list[str]:
    """Return source_lines without table, but with its variable name and its comments."""
    first_index, last_index = table.lineno, table.end_lineno or 0
    table_lines = source_lines[first_index:last_index]
    comments = ["".join(ROW_COMMENT_PATTERN.findall(line)) for line in table_lines]
    lines = [*source_lines[:first_index], *comments, "", *source_lines[last_index + 1 :]]
    # The offsets of ast count bytes, not characters.
    lines[first_index] += source_lines[first_index].encode()[: table.col_offset].decode()
    lines[last_index] += source_lines[last_index].encode()[table.end_col_offset :].decode()
    return lines


def get_string_text(string: ast.Constant) -> str:
    """Return the value of string, below enough empty lines to preserve its line numbers."""
    text = str(string.value)
    first_line_number = (string.end_lineno or 0) - text.count("\n")
    has_quotes_on_own_line = text.startswith("\n") or first_line_number > string.lineno
    if has_quotes_on_own_line and text.rstrip(" ").endswith("\n"):
        text = text.rstrip(" ")  # those spaces only indent the closing quotes
    return "\n" * (first_line_number - 1) + text
