"""However a maze is written, it round-trips or is rejected; it never parses as another maze."""

import random

import common
from check_solver import find_positions, generate_random_mazes
from helpers import DIGIT_SYMBOLS

AMBIGUITY_MESSAGES = ("could be squares or padding", "set a title apart", "could be a row")
SYMBOL_ARGUMENTS = [
    {},
    {},
    {},
    {"wall": "1", "open": "0"},
    {"finish": "."},
    {"wall": " "},
    {"open": "ß'\t"},
]


def add_border(grid):
    border_row = ["x"] * (len(grid[0]) + 2)
    return [border_row, *(["x", *row, "x"] for row in grid), border_row]


def apply_random_notation(grid, rng):
    """Return the lines of a file for grid, in a notation chosen by rng."""
    wall, open_symbol = rng.choice("xxxX#*+%@█"), rng.choice("  ._")
    endpoint_symbols = rng.choice(["12", "12", "SE", "SF", "SG", "AB", "se", "ab"])
    table = str.maketrans("x 12", wall + open_symbol + endpoint_symbols)
    lines = ["".join(row).translate(table) for row in grid]
    is_native = wall in "xX" and endpoint_symbols == "12"
    if is_native and open_symbol == " " and rng.random() < 0.5:
        return [rng.choice([".", ".\n", ".  \n", ".\n\n"]).join(lines) + "."]
    if is_native and sum(line.find(".") == len(line) - 1 for line in lines) >= len(lines) // 2:
        return apply_random_notation(grid, rng)  # these dots look like row terminators
    if open_symbol != " " and rng.random() < 0.4:
        delimiter = rng.choice([" ", ",", ";", "\t", ", "])
        lines = [delimiter.join(line) for line in lines]
    if set(grid[0] + grid[-1]) == {"x"}:
        indent = " " * rng.randrange(4)
        return [indent + line + " " * rng.randrange(3) for line in lines]
    if all(line.strip() for line in lines) and any(line[-1] != " " for line in lines):
        return rng.choice([lines, [line.rstrip() for line in lines]])
    return lines


def apply_random_layout(grid, rng):
    row_count, col_count = len(grid), len(grid[0])
    lines = apply_random_notation(grid, rng)
    headers = ["", "", "\n\n", "Maze 1 (easy)\n\n", "# drawn for the second week\n"]
    if row_count >= 3 and len(lines) > 1:
        headers += [f"{row_count} {col_count}\n", f"{col_count}\n{row_count}\n"]
    footers = ["", "\n", "\n\n\n", "\nShortest route: see page 4\n"]
    return rng.choice(headers) + "\n".join(lines) + rng.choice(footers)


def generate_cases(case_count, rng):
    for grid in generate_random_mazes(case_count, 7):
        appears_bordered = all(
            set("".join(row).strip()) - {"1", "2"} == {"x"} for row in (grid[0], grid[-1])
        )
        if appears_bordered or len(grid) < 2 or len(grid[0]) < 3 or rng.random() < 0.2:
            grid = add_border(grid)
        if find_positions(grid, " "):
            yield grid, apply_random_layout(grid, rng)


def test_parse_round_trips_or_reports_ambiguity():
    rejected_count = 0
    for grid, text in generate_cases(6000, random.Random(1)):
        try:
            assert common.parse(text) == grid, text
        except common.InputError as error:
            assert any(reason in error.args[0] for reason in AMBIGUITY_MESSAGES), text
            rejected_count += 1
    assert rejected_count < 600


def test_parse_returns_valid_grid_or_one_line_error_after_mutation():
    rng = random.Random(2)
    for _, text in generate_cases(6000, rng):
        for _ in range(rng.randint(1, 4)):
            index = rng.randrange(len(text) + 1)
            inserted_text = rng.choice(
                ["", *" \n\t.,;[]'x#12SE_09?\0\x1b\xa0\x0cßİ٣", "word", "\n\n"]
            )
            text = text[:index] + inserted_text + text[index + rng.choice([0, 0, 1, 1, 5, 50]) :]
        symbols = rng.choice(SYMBOL_ARGUMENTS)
        try:
            grid = common.parse(text, **symbols)
        except common.InputError as error:
            assert error.args[0].isprintable() and "; " in error.args[0], text
        else:
            assert len(find_positions(grid, "1")) == len(find_positions(grid, "2")) == 1, text
            assert len(find_positions(grid, "x 12")) == len(grid) * len(grid[0]), text
            assert len(set(map(len, grid))) == 1, text


VALID_FILES = [
    "1 x.\nx 2.\n",
    "..\n..\n",
    "Maze 1\n\n#####\n#S E#\n#####\n",
    "# ###\n#   #\n### #\n",
    "3 2\nS,.\n#,.\n.,E\n",
    "0 0 0\n1 1 0\n",
    '["S.", "#E"]\n',
    'maze = [\n    ["S", "█"],  # top\n    [" ", "E"],\n]\n',
    '{"name": "é", "maze": [[0, 1], [0, 0]]}',
    'maze = """\nS.#\n#.E\n"""\n',
    'S.#\n#.E\n\nmaze = ["S.#", "#.E"]\n',
]
INSERTIONS = [
    *" \n\t.,#x10SE[]\"'\\",
    *"\xa0\x85\x0b\x0c\u2003\u2028\u202f\u3000\u200b\ufe0f\ufeff",
]


def test_parse_returns_grid_or_input_error_for_mutated_valid_file():
    rng = random.Random(3)
    grid_count = 0
    for _ in range(6000):
        text = rng.choice(VALID_FILES)
        for _ in range(rng.randint(1, 3)):
            index = rng.choice([0, rng.randrange(len(text) + 1)])
            text = text[:index] + rng.choice(["", *INSERTIONS]) + text[index + rng.randrange(3) :]
            if rng.random() < 0.1:
                text = text.replace(rng.choice(text or " "), rng.choice(["", *INSERTIONS]))
        try:
            grid = common.parse(text, **rng.choice([{}, {"open": "."}, DIGIT_SYMBOLS]))
        except common.InputError:
            continue
        assert common.is_maze(["".join(line) for line in grid]), text
        grid_count += 1
    assert grid_count > 100
