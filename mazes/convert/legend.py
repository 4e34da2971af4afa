"""The legend, which maps each symbol to its square type: wall, open, start or finish.

By default `S` is the start, a space is open and `#` is a wall. The symbol options change that.
"""

import re

# The first symbol of each square type is the native one.
DEFAULT_SYMBOLS = {"wall": "x#*+%@█", "open": " ._", "start": "1sa", "finish": "2efgb"}
LEGEND_ENTRY_PATTERN = re.compile(  # matches `0 = open`, but not `2,0 = exit` or `m = list(m)`
    r"(?<!\d\W)(?<!\d\W\W)\b\w *= *[A-Za-z]{3,}\b(?![.(\[])"
)
SQUARE_HINT = "a maze has one character per square"
SYMBOL_OPTIONS_HINT = (
    "pass --wall, --open, --start or --finish, as in --wall 1 --open 0 or --wall 0 --open 1"
)


class Legend:
    """The square type of each symbol. Custom open symbols extend the defaults; others replace."""

    def __init__(self, symbols: dict[str, str]) -> None:
        custom_types = {char: name for name, chars in symbols.items() for char in chars}
        other_case_types = {char.swapcase()[0]: custom_types[char] for char in custom_types}
        self.custom_types = other_case_types | custom_types
        default_types = {
            char: square_type
            for square_type, chars in DEFAULT_SYMBOLS.items()
            if square_type == "open" or not symbols[square_type]
            for char in chars + chars.upper()
        }
        self.type_by_char = default_types | self.custom_types
        self.known_chars = "".join(self.type_by_char)

    def get_symbols(self, *square_types: str) -> str:
        """Return every symbol whose type is one of square_types."""
        return "".join(char for char in self.known_chars if self.type_by_char[char] in square_types)

    def is_square_text(self, text: str, ignored_chars: str = " ") -> bool:
        """Return whether text, apart from ignored_chars, is one or more symbols."""
        return text.strip(ignored_chars) != "" and not text.strip(self.known_chars + ignored_chars)

    def has_visible_symbol(self, text: str, *square_types: str) -> bool:
        """Return whether text has a symbol of one of square_types, other than a space."""
        return any(char in text for char in self.get_symbols(*square_types) if char != " ")

    def translate_symbols(self, lines: list[str]) -> list[str]:
        """Return lines with each symbol replaced by the native symbol of its type."""
        table = {
            ord(char): DEFAULT_SYMBOLS[square_type][0]
            for char, square_type in self.type_by_char.items()
        }
        return "\n".join(lines).translate(table).split("\n")


def normalize_unicode(text: str) -> str:
    """Return text with U+00A0 as a space, and without the emoji variation selector U+FE0F."""
    return text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{VARIATION SELECTOR-16}", "")
