"""The row, which the stages of the conversion pass to one another.

If line 3 of a file is `S,,#`, its Row holds the squares `S #`. It also keeps that source line and
its number, so that an error can report the location.
"""

from enum import Enum, auto

from common import InputError

DIGITS = "0123456789"
MAX_LINE_COUNT = 200_000
MAX_QUOTED_LENGTH = 30  # of the text that an error message quotes from a file
SYNTAX_CHARS = ",;\t \"'[](){}"  # what spreadsheets and lists put around squares


class RowFormat(Enum):
    """How a row was written, which determines whether its spaces can be padding."""

    PLAIN = auto()  # spaces at either end may be padding, or may have been trimmed
    DELIMITED = auto()  # empty cells at either end may be padding
    TERMINATED = auto()  # a dot followed the row, so only leading spaces may be padding
    EXACT = auto()  # every character is a square


class Row:
    """A row of squares, with its format and its location in the source text."""

    def __init__(
        self,
        squares: str,
        row_format: RowFormat,
        line_number: int,
        source_line: str,
        byte_offset: int = 0,
    ) -> None:
        self.squares = squares
        self.row_format = row_format
        self.line_number = line_number
        self.source_line = source_line
        self.byte_offset = byte_offset  # within source_line, which may hold several rows

    def replace_squares(self, squares: str, row_format: RowFormat | None = None) -> Row:
        """Return a copy of this row with squares, and with row_format if it is given."""
        row_format = row_format or self.row_format
        return Row(squares, row_format, self.line_number, self.source_line, self.byte_offset)

    def make_error(
        self, message: str, char: str = "", use_second_match: bool = False
    ) -> InputError:
        """Return message as an InputError at char's first occurrence, or optionally its second."""
        char_offset = 0
        if self.byte_offset:
            char_offset = len(self.source_line.encode()[: self.byte_offset].decode())
        column = self.source_line.find(char, char_offset) + 1 if char or char_offset else 0
        if use_second_match:
            column = self.source_line.find(char, column) + 1
        return InputError(message, self.line_number, *([column] if column else []))
