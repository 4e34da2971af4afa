"""Infer a start and a finish that are not marked, or reject the maze if they are ambiguous.

`..#/#..` is `1 x/x 2`, corner to corner. `#.#/#.#/#.#` is `x1x/x x/x2x`, gap to gap.
Below a caption such as `Start at 2,0`, both are rejected, since captions are never interpreted.
"""

import re
from collections import Counter

from common import FINISH, OPEN, START, InputError, Position, print_stderr

from .geometry import find_border_gaps
from .legend import LEGEND_ENTRY_PATTERN, SYMBOL_OPTIONS_HINT, Legend

ENDPOINT_SYMBOLS = {"start": START, "finish": FINISH}
WORD_PATTERN = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")  # `end` and `Row` in `endRow`
POSITION_WORD_PATTERN = re.compile(  # exits, or southwest
    "(start|begin|finish|end|exit|enter|entrance|entry|goal|target|destination|corner)(s|es|ing)?"
    "|row|col|column|left|right|top|bottom|upper|lower|middle|centre|center"
    "|(north|south)?(east|west)|north|south"
)
WALL_WORD_PATTERN = re.compile("wall|block|obstacle", re.IGNORECASE)  # `wall` in `1 is a wall`
NUMBER_PATTERN = re.compile(r"\d+(?:\.\d+)*")  # 2, or the 3.1 in: Exercise 3.1
SIZE_OR_DATE_PATTERN = re.compile(
    r"""\b(
      \d+\ ?[x×]\ ?\d+                              # a size: 5x15
    | \d+[-/]\d+[-/]\d+                             # a date: 10/3/2026
    | \d\d?[a-z,]*\ ([a-z]+,?\ )?20\d\d             # a date: 3 October 2026
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def infer_endpoints(rows: list[str], legend: Legend, surrounding_text: list[str]) -> list[str]:
    """Return rows with both endpoints. If neither is marked, use two corners or two border gaps."""
    squares = "".join(rows)
    missing_types = [name for name, symbol in ENDPOINT_SYMBOLS.items() if symbol not in squares]
    if not missing_types:
        return rows
    endpoints = find_open_corners(rows) or find_border_gaps(rows)
    has_custom_endpoint = not set(missing_types).isdisjoint(legend.custom_types.values())
    if len(missing_types) == 1 or has_custom_endpoint or not endpoints:
        raise make_missing_endpoint_error(missing_types)
    check_no_position_hints(rows, surrounding_text)
    start, finish = endpoints
    print_stderr(f"No endpoints are marked, so the start is {start} and the finish is {finish}.")
    for (row, col), symbol in (start, START), (finish, FINISH):
        rows[row] = rows[row][:col] + symbol + rows[row][col + 1 :]
    return rows


def make_missing_endpoint_error(missing_types: list[str]) -> InputError:
    """Return the error for a maze that lacks the endpoints in missing_types."""
    match missing_types:
        case ["start"]:
            hint = "mark it S"
        case ["finish"]:
            hint = "mark it E"
        case _:
            hint = "mark them S and E, leave two one-square gaps in the border"
    return InputError(f"no {' or '.join(missing_types)}; {hint}, or {SYMBOL_OPTIONS_HINT}")


def check_no_position_hints(rows: list[str], surrounding_text: list[str]) -> None:
    """Reject the unmarked rows if a line of surrounding_text may specify their endpoints."""
    text_by_line = dict(enumerate(surrounding_text))
    if any(text.lstrip().startswith("{") for text in surrounding_text):
        text_by_line = {1: " ".join(surrounding_text)}  # a JSON object counts as one line
    for line_number, text in text_by_line.items():
        if position_hint := find_position_hint(text, len(rows), len(rows[0])):
            message = f"the endpoints are not marked, and {position_hint} here may specify them"
            raise InputError(f"{message}; mark them S and E, or keep the table alone", line_number)


def find_position_hint(text: str, row_count: int, col_count: int) -> str:
    """Return a description of a position word or two numbers in text, or "" if it has neither.

    A date, a legend and a size, such as row_count with col_count, are not position hints.
    """
    text = LEGEND_ENTRY_PATTERN.sub("", text)
    for word in WORD_PATTERN.findall(text):
        if POSITION_WORD_PATTERN.fullmatch(word.lower()):
            return f"the word {word!r}"
    numbers = Counter(NUMBER_PATTERN.findall(SIZE_OR_DATE_PATTERN.sub("", text)))
    size = Counter([str(row_count), str(col_count)])
    if size <= numbers:
        numbers -= size
    is_legend = numbers == Counter("01") and WALL_WORD_PATTERN.search(text)  # 0 is open, 1 a wall
    return "two numbers" if numbers.total() >= 2 and not is_legend else ""


def find_open_corners(rows: list[str]) -> list[Position]:
    """Return the top left and bottom right positions of rows if both are open, or []."""
    bottom_right = len(rows) - 1, len(rows[-1]) - 1
    are_open = rows[0][0] == rows[-1][-1] == OPEN
    return [(0, 0), bottom_right] if are_open and bottom_right != (0, 0) else []
