"""Reject a symbol option whose value is a list, a number, a position or a word.

Each character of a value is one symbol. So `--wall "#,x"` would make every comma a wall, and
`--open space` would make S and E open.
"""

import re
lazy import unicodedata

from common import InputError

from .rows import Row

LIST_DELIMITERS = " ,"
MIN_WORD_LETTERS = 3  # distinct letters, ignoring case
NEGATIVE_NUMBER_PATTERN = re.compile(r"-\d+(\.\d+)?")  # -1


def check_option_values(symbols: dict[str, str]) -> None:
    """Reject a value in symbols, which is keyed by square type, that is invalid for any maze."""
    type_by_char: dict[str, str] = {}
    for square_type, value in symbols.items():
        if value:  # without options, unicodedata is never imported
            check_option_value(square_type, value)
        for char in value:
            other_type = type_by_char.setdefault(char, square_type)
            if other_type != square_type:
                reason = f"shares the symbol {char!r} with --{other_type} {symbols[other_type]!r}"
                hint = "a symbol is one character, with one square type"
                raise make_option_error(square_type, value, reason, hint)


def check_option_value(square_type: str, value: str) -> None:
    """Reject value, the option for square_type, unless it is a plain sequence of symbols."""
    compact_value = "".join(char for char in value if char not in LIST_DELIMITERS)
    if compact_value != value.strip(LIST_DELIMITERS):
        reason = "has a space or a comma between its symbols"
        hint = f"each character is a symbol, so use the value {compact_value!r}"
        raise make_option_error(square_type, value, reason, hint)
    if NEGATIVE_NUMBER_PATTERN.fullmatch(compact_value):
        hint = f"a symbol is one character, so replace {compact_value} in the file"
        raise make_option_error(square_type, value, "is a negative number", hint)
    for grapheme in map(str, unicodedata.iter_graphemes(value)):
        if len(grapheme) > 1:  # such as a flag emoji, which is displayed as one character
            reason = f"has {grapheme!r}, which is {len(grapheme)} Unicode characters"
            hint = "a symbol is one character, so replace it in the file"
            raise make_option_error(square_type, value, reason, hint)


def check_options_match_rows(symbols: dict[str, str], rows: list[Row]) -> None:
    """Reject a value in symbols that may be a word or a position, unless rows contain all of it."""
    for square_type, value in symbols.items():
        alphanumerics = "".join(filter(str.isalnum, value))
        may_be_word = len(set(filter(str.isalpha, value.lower()))) >= MIN_WORD_LETTERS
        has_coordinates = len(alphanumerics) > 1 and not alphanumerics.isalpha()  # C2, or 0;1
        may_be_position = square_type in ("start", "finish") and has_coordinates
        if not (may_be_word or may_be_position):
            continue  # so one value, such as xX#, can serve a directory of different mazes
        hint = "list only characters that the maze contains, not a word"
        squares = "".join(row.squares for row in rows)
        for char in alphanumerics:
            if char not in squares and char.swapcase() not in squares:
                reason = f"lists the symbol {char!r}, which is in no row"
                raise make_option_error(square_type, value, reason, hint)
        if value.isdecimal():  # such as --start 11
            raise make_option_error(square_type, value, "is a number", hint)


def make_option_error(square_type: str, value: str, reason: str, hint: str) -> InputError:
    """Return the error that rejects value, the option for square_type, with reason and hint."""
    if square_type in ("start", "finish"):  # a position is the usual error in these options
        hint = (
            "the option takes one-character symbols, never a position; mark the square in the file"
        )
    return InputError(f"--{square_type} {value!r} {reason}; {hint}")
