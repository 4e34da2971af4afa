"""Report a cell that is longer than one character, such as `0.0`, `-1` or `true`.

In `0.0,1.0` no delimiter is detected, so a later stage would report the comma as the error.
"""

import re

from common import InputError

from .rows import MAX_QUOTED_LENGTH, SYNTAX_CHARS

LONG_CELL_HINT = "write each square as one character, such as 0 or 1"
TOKEN_PATTERN = re.compile(f"[^{re.escape(SYNTAX_CHARS)}]+")  # each 0.0 in: [0.0, 0.0]
VALUE_PATTERN = re.compile(r"-?\d+(\.\d*)?(e[-+]\d+)?|true|false|null", re.IGNORECASE)  # -1.5


def describe_long_cell(cells: list[str]) -> str:
    """Return an error message that quotes the first of cells with several characters."""
    long_cell = next(cell for cell in cells if len(cell) > 1)
    return f"the cell {long_cell[:MAX_QUOTED_LENGTH]!r} is not one character"


def check_no_long_values(line: str, line_number: int) -> None:
    """Reject line, at line_number, if it is numbers or Booleans and one has several characters.

    Call this only for a line that is already invalid: `1.  2.` can be a valid row.
    """
    tokens = TOKEN_PATTERN.findall(line)
    if len(tokens) < 2 or not all(map(VALUE_PATTERN.fullmatch, tokens)):
        return
    is_csv = "," in line and len(tokens) > 2
    if not is_csv:  # in `11 11`, or `110,01` with a stray comma, each digit may be a square
        tokens = [token for token in tokens if not token.isdecimal()]
    if any(len(token) > 1 for token in tokens):
        raise InputError(f"{describe_long_cell(tokens)}; {LONG_CELL_HINT}", line_number)
