"""Distinguish code from captions and grids by pattern, since it may be incomplete or not Python.

A logical line is a line and the lines after it, until its brackets and triple quotes close. So
`Week two/maze = [/"S.",/"#E"]/n = 2` is three logical lines, and the last two are code blocks.
"""

import re
from collections.abc import Iterator

from .legend import LEGEND_ENTRY_PATTERN, Legend

MAX_PREFIX_LENGTH = 200  # enough characters to classify a line, which may have millions
BRACKET_PAIRS = ("[", "]"), ("(", ")"), ("{", "}")
TRIPLE_QUOTES = '"""', "'''"
DECLARATION_SUFFIXES = "[", "(", "{", "=", "[]", "[,]"  # as in: int[][] maze = {
COMMENT_PATTERN = re.compile("(#|//).*")  # // 1 = wall
STRING_PATTERN = re.compile(r"[\"'\n]([^\"'\n]+)")  # `S.#` in `"S.#"`, or in triple quotes
DIGIT_ROW_PATTERN = re.compile("[01], *[01], *[01]")  # 0, 1, 0 is too long for a position
CODE_PATTERN = re.compile(
    r"""
      [^=]*[\w\]]\ *[-+*:]?=(?!=)      # end = 2
    | ([a-z]+\ )*[\w.]+[\[(]           # def solve(
    | (class|for|if|while)\ .*[:(]     # for row in maze:
    | [\[({]\s*([\[({"']|$)            # [[0, 1],
    | \w?("{3}|'{3})                   # a docstring
    """,
    re.VERBOSE,
)
CALL_PATTERN = re.compile(r"\w(?<!array)\(")  # `p(` in `flip([`
SINGLE_ROW_PATTERN = re.compile(  # opening brackets, cells, closing brackets, a comment: {0, 1, 0},
    r"[\s\[({]*+[^][(){}=:]*+[\s\])},;]*+" + f"({COMMENT_PATTERN.pattern})?"
)


def find_code_blocks(text: str, legend: Legend) -> dict[int, str]:
    """Return the code blocks in text by line number. Beside a plain grid, they are captions."""
    if not any(char in text for char in "=([{\"'"):
        return {}
    grid_lines, block_by_line = {}, {}
    for line_number, lines in split_logical_lines(text.split("\n")):
        prefix = lines[0].strip()[:MAX_PREFIX_LENGTH]
        if len(lines) == 1 and legend.is_square_text(prefix, ",;\t \"'"):
            grid_lines[line_number] = lines[0]
        elif any(map(is_code, lines)):
            block_by_line[line_number] = "\n".join(lines)
    if any(contains_squares(block, legend) for block in block_by_line.values()):
        # Beside a maze in code, a line such as `# S.#` is a comment.
        grid_lines = {
            line_number: line
            for line_number, line in grid_lines.items()
            if not COMMENT_PATTERN.match(line.lstrip())
        }
    return {} if is_plain_grid(grid_lines, legend) else block_by_line


def split_logical_lines(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line number and the physical lines of each logical line in lines."""
    start_index, quote_count, depths = 0, 0, [0, 0, 0]
    for end_index, line in enumerate(lines, 1):
        if quote_count % 2 or not line.lstrip().startswith("#"):
            quote_count += sum(map(line.count, TRIPLE_QUOTES))
            for bracket_index, (opener, closer) in enumerate(BRACKET_PAIRS):
                depths[bracket_index] += line.count(opener) - line.count(closer)
        is_closed = max(depths) <= 0 and quote_count % 2 == 0
        if is_closed or end_index == len(lines):
            yield start_index + 1, lines[start_index:end_index]
            start_index, depths = end_index, [0, 0, 0]


def is_code(line: str) -> bool:
    """Return whether line is code that may affect a maze: `n = 2`, not `S = start` or an import."""
    prefix = COMMENT_PATTERN.sub("", line.strip()[:MAX_PREFIX_LENGTH])
    return bool(CODE_PATTERN.match(LEGEND_ENTRY_PATTERN.sub("", prefix)))


def contains_squares(block: str, legend: Legend) -> bool:
    """Return whether the code in block contains a row of squares, as `maze = ["S.#"]` does."""
    if "[" not in block and "\n" not in block:
        return False  # too small for a maze, as in: wall = "#"
    strings = (match[1] for match in STRING_PATTERN.finditer(block))
    return bool(DIGIT_ROW_PATTERN.search(block)) or any(map(legend.is_square_text, strings))


def is_plain_grid(grid_lines: dict[int, str], legend: Legend) -> bool:
    """Return whether grid_lines has two adjacent lines or both endpoints, unlike a lone `...`."""
    squares = "".join(grid_lines.values())
    has_endpoints = legend.has_visible_symbol(squares, "start") and legend.has_visible_symbol(
        squares, "finish"
    )
    return has_endpoints or any(line_number + 1 in grid_lines for line_number in grid_lines)


def is_standalone_table(code: str) -> bool:
    """Return whether code is only a table of one row per line: `int[][] m = {/{0, 1},/{0, 0}};`."""
    first_line, *other_lines = code.split("\n")
    declaration = COMMENT_PATTERN.sub("", first_line).rstrip()
    is_declaration = declaration.endswith(DECLARATION_SUFFIXES) and not CALL_PATTERN.search(
        declaration
    )
    row_lines = other_lines if is_declaration else [first_line, *other_lines]
    is_balanced = all(code.count(opener) == code.count(closer) for opener, closer in BRACKET_PAIRS)
    return is_balanced and all(map(SINGLE_ROW_PATTERN.fullmatch, row_lines))
