"""Convert a maze from another notation to the native one, or reject it if it is ambiguous.

The native symbols are x, space, 1 and 2. In the examples throughout this package, / stands for a
newline. So `Maze 1/S,.,#/#,.,E` is a file of three lines, and its native rows are `1 x/x 2`.
"""

from common import check_size

from .endpoints import infer_endpoints
from .extraction import extract_rows
from .legend import Legend, normalize_unicode
from .padding import normalize_padding
from .rows import MAX_LINE_COUNT
from .second_maze import check_single_maze
from .symbol_options import check_option_values, check_options_match_rows
from .terminators import strip_terminators
from .validation import check_characters, check_digit_table, check_square_types, check_widths


def convert_text(text: str, symbols: dict[str, str]) -> list[str]:
    """Return the native rows of the maze in text. symbols maps square types to custom symbols."""
    check_size(text.count("\n"), MAX_LINE_COUNT, "lines")  # before they can exhaust the memory
    text = normalize_unicode(text)
    symbols = {square_type: normalize_unicode(value) for square_type, value in symbols.items()}
    check_option_values(symbols)
    legend = Legend(symbols)
    rows, surrounding_text = extract_rows(text, legend)  # removes captions, code and delimiters
    check_options_match_rows(symbols, rows)
    check_single_maze(rows, surrounding_text, legend)
    check_characters(rows, legend)
    rows = strip_terminators(rows, legend)
    rows = normalize_padding(rows, legend)
    check_widths(rows)
    check_square_types(rows, legend)
    check_digit_table(rows, legend)
    native_rows = legend.translate_symbols([row.squares for row in rows])
    return infer_endpoints(native_rows, legend, surrounding_text)
