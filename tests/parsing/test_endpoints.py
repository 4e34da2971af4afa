"""Unmarked endpoints are inferred only if the text around the maze has no position hint."""

import json

import pytest

from helpers import DIGIT_SYMBOLS, get_parse_error, parse_rows, run_script

ROWS = ["0000", "1110", "0000"]
CORNER_TO_CORNER = ["1   ", "xxx ", "   2"]
TABLE = "[\n    [0, 0, 0, 0],\n    [1, 1, 1, 0],{}\n    [0, 0, 0, 0],\n]"
CAPTION_TEMPLATES = [  # a file with a placeholder for a caption, and the placeholder's line number
    ("{}\n\n0000\n1110\n0000\n", 1),
    ("0,0,0,0\n1,1,1,0\n0,0,0,0\n\n{}\n", 5),
    ("# {}\nmaze = " + TABLE.format(""), 1),
    ("maze = " + TABLE.format("  # {}"), 3),
    ("maze = " + TABLE.format("") + "  # {}", 5),
    ('maze = """0000\n1110\n0000"""  # {}', 3),
]


@pytest.mark.parametrize(
    "caption",
    [
        "Go from 0,0 to 2,0",
        "Go from 0,0 to 2,3",
        "Counting from one, stop at (3, 1)",
        "Walk over to 2 0",
        "Stop where y is 2 and x is 0",
        "Maze of 3x4; stop at 1;0",
        "0,2 = exit",
        "Cheese at x=1 and y=0",
        "START 0 0",
        "The exit is in the lower left",
        "It finishes on the last row",
        "Head for the southwest",
        "endRow 2",
    ],
)
@pytest.mark.parametrize(("text", "line_number"), CAPTION_TEMPLATES)
def test_parse_rejects_position_hint_unless_endpoints_are_marked(text, line_number, caption):
    message = get_parse_error(text.format(caption), **DIGIT_SYMBOLS)
    assert message.startswith(f"At line {line_number}: the endpoints are not marked")
    assert message.endswith("mark them S and E, or keep the table alone")
    assert parse_rows(f"{caption}\n\nS.#\n#.E\n") == ["1 x", "x 2"]


@pytest.mark.parametrize(
    "caption",
    [
        "Maze 1 (3 rows, 4 columns)",
        "Maze 1, 4 by 3",
        "Maze 2, 10x10 cells",
        "Week 2, 10/3/2026",
        "Drawn 2026-10-03",
        "January 2, 2027",
        "Due 3rd October 2026",
        "Exercise 3.1",
        "Legend: 0 = open, 1 = wall",
        "0 is open and 1 a wall",
        "S = start, E = end",
    ],
)
@pytest.mark.parametrize("text", [text for text, _ in CAPTION_TEMPLATES])
def test_parse_ignores_size_date_and_legend_captions(text, caption):
    assert parse_rows(text.format(caption), **DIGIT_SYMBOLS) == CORNER_TO_CORNER


@pytest.mark.parametrize("indent", [None, 2])
def test_parse_finds_position_hints_in_json_keys(indent):
    def make_json(**keys):
        return json.dumps({"maze": [list(map(int, row)) for row in ROWS], **keys}, indent=indent)

    assert parse_rows(make_json(id=7, rows=3, cols=4), **DIGIT_SYMBOLS) == CORNER_TO_CORNER
    assert "and two numbers here" in get_parse_error(
        make_json(mouse_x=1, mouse_y=0), **DIGIT_SYMBOLS
    )
    assert "and the word 'goal' here" in get_parse_error(make_json(goal="a3"), **DIGIT_SYMBOLS)


def test_parse_rejects_position_hint_beside_border_gaps():
    assert "the word 'bottom'" in get_parse_error("From the bottom up\n\n# ###\n#   #\n### #\n")


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (
            "..#\n...\n",
            "No endpoints are marked, so the start is (0, 0) and the finish is (1, 2).\n",
        ),
        (
            "# #\n# #\n# #\n",
            "No endpoints are marked, so the start is (0, 1) and the finish is (2, 1).\n",
        ),
        ("S.#\n..E\n", ""),
    ],
)
def test_parse_reports_inferred_endpoints_on_stderr(text, notice, tmp_path):
    (tmp_path / "maze.txt").write_text(text)
    result = run_script("maze_optimal.py", tmp_path / "maze.txt")
    assert (result.returncode, result.stdout.count("\n"), result.stderr) == (0, 1, notice)
