"""A symbol option lists single characters. Any other value is rejected with its fix."""

import pytest

import common
from check_solver import generate_random_mazes, serialize_grid
from helpers import DIGIT_SYMBOLS, get_parse_error, parse_rows, run_script

SAVED_MAZE = "1  .\nxx .\n2  .\n"


@pytest.mark.parametrize(
    ("square_type", "value", "compact_value"),
    [
        ("wall", "+ - |", "+-|"),
        ("wall", "#,x", "#x"),
        ("wall", "#, x", "#x"),
        ("open", "0,5", "05"),
    ],
)
def test_option_error_shows_value_without_delimiters(square_type, value, compact_value):
    message = get_parse_error(SAVED_MAZE, **{square_type: value})
    assert message.startswith(f"--{square_type} {value!r} has a space or a comma")
    assert message.endswith(f"use the value {compact_value!r}")


@pytest.mark.parametrize(
    "value", ["0,1", "(0, 1)", "0 1", "0;1", "10", "11", "22", "C2", "centre", "top-right"]
)
@pytest.mark.parametrize("option", ["--start", "--finish"])
def test_endpoint_option_rejects_position(option, value):
    result = run_script("maze_optimal.py", "mazes/tiny.txt", option, value)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"mazes/tiny.txt: {option} {value!r} ")
    assert result.stderr.endswith("never a position; mark the square in the file\n")


def test_option_rejects_word():
    message = get_parse_error("S..#\n##.#\nE...\n", open="space")
    assert message.startswith("--open 'space' lists the symbol 'p', which is in no row")


def test_option_ignores_letters_in_caption():
    assert "in no row" in get_parse_error("Paths in space\n\nS.#\n#.E\n", open="space")


@pytest.mark.parametrize("value", ["-1", "-10", "-1.0"])
def test_option_rejects_negative_number(value):
    message = get_parse_error(f"0 {value} 0\n0 0 0\n", wall=value, open="0")
    assert message.startswith(f"--wall {value!r} is a negative number")
    assert message.endswith(f"replace {value} in the file")


def test_option_rejects_symbol_with_two_types():
    message = get_parse_error("S0E", finish="10", **DIGIT_SYMBOLS)
    assert message.startswith("--finish '10' shares the symbol '1' with --wall '1'; ")
    assert "never a position" in message


@pytest.mark.parametrize("symbol", ["👍🏽", "🇫🇷", "e\u0301", "🧑\u200d🚀", "#\ufe0f\u20e3"])
def test_option_rejects_grapheme_of_several_characters(symbol):
    assert "Unicode characters" in get_parse_error(f"S{symbol}\n{symbol}E\n", wall=symbol)


@pytest.mark.parametrize("option_value", ["⬛", "⬛\ufe0f"])
@pytest.mark.parametrize("wall", ["⬛", "⬛\ufe0f"])
def test_parse_ignores_variation_selector(wall, option_value):
    assert parse_rows(f"S {wall}\n{wall} E\n", wall=option_value) == ["1 x", "x 2"]


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("S.,\n#.E\n", {"wall": "#,"}),
        ("S.+\n .E\n", {"wall": "+-| "}),
        ("0,0,1\n3,0,0\n", {"wall": "13", "open": "0"}),
        ("S.w\nw.E\n", {"wall": "wW"}),
        ("S.#\n#.E\n", {"wall": "#w"}),
        ("S.#\n#.E\n", {"wall": "xX#"}),
        ("S.#\n#.E\n", {"wall": "xXwW#1", "start": "S"}),
        ("S.#\n#.E\n", {"finish": "EG"}),
        ("S3#\n#4E\n", {"open": "0123456789"}),
    ],
)
def test_option_accepts_list_of_symbols(text, symbols):
    assert parse_rows(text, **symbols) == ["1 x", "x 2"]


@pytest.mark.parametrize("value", [".", "._", " ."])
@pytest.mark.parametrize("title", ["", "Maze 4\n\n"])
def test_open_dot_option_keeps_terminators(title, value):
    for grid in generate_random_mazes(300, 6):
        text = title + serialize_grid(grid)
        if not all(line[:2] == [" ", " "] for line in grid):  # below a title, that is padding
            assert common.parse(text, open=value) == common.parse(text), text


def test_open_dot_option_keeps_shortest_distance():
    result = run_script("maze_optimal.py", "--open", ".", "mazes/x.txt")
    assert result.stdout == "Optimal moves: 104\n"


def test_open_dot_option_accepts_dots_and_spaces():
    assert parse_rows("S. #\n# .E\n", open=".") == ["1  x", "x  2"]
    assert parse_rows("1. x\nx .2\n", open=".") == ["1  x", "x  2"]


def test_open_option_with_space_disables_space_delimiter():
    assert parse_rows("S.#\n# E\n", open=". ") == ["1 x", "x 2"]


def test_open_dot_option_keeps_last_column_beside_inner_dots():
    assert parse_rows("1. .\nx x \nx.2.\n", open=".") == ["1   ", "x x ", "x 2 "]


def test_open_dot_option_rejects_saved_maze_with_drawn_path():
    assert "terminators or squares" in get_parse_error("1.x.\n .2.\n", open=".")
    assert parse_rows("1.x\n .2\n", open=".") == ["1 x", "  2"]
    assert parse_rows("1.x_\n .2_\n", open="._") == ["1 x ", "  2 "]


def test_open_option_accepts_every_default_wall_symbol():
    assert parse_rows("Maze\nS  E\n", open="x#*+%@█") == ["1  2"]


def test_open_dot_option_reads_last_dots_as_squares_with_letter_endpoints():
    assert parse_rows("S.#.\n .E.\n", open=".") == ["1 x ", "  2 "]
