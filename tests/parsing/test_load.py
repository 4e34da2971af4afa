"""A maze file is parsed correctly, or rejected with the cause."""

import os

import pytest

import common
from check_solver import get_shortest_distance
from helpers import ROOT, SCRIPTS, load_cases, run_script

VALID_CASES = [case for case in load_cases("inputs") if "rows" in case]
INVALID_CASES = [case for case in load_cases("inputs") if "mentions" in case]


def get_case_id(case):
    return case["name"]


def load_rows(directory, text, options=()):
    (directory / "maze.txt").write_bytes(text.encode())
    parser = common.make_parser("")
    grid = common.load_selected_maze(parser.parse_args([str(directory / "maze.txt"), *options]))
    return ["".join(row) for row in grid]


def get_load_error(directory, text, options=(), encoding="utf-8", script="maze_dfs.py"):
    (directory / "maze.txt").write_bytes(text.encode(encoding))
    result = run_script(script, "maze.txt", *options, cwd=directory)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    return result.stderr


@pytest.mark.parametrize("case", VALID_CASES, ids=get_case_id)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_load_accepts_valid_case(case, newline, tmp_path):
    text = case["text"].replace("\r\n", "\n").replace("\n", newline)
    assert load_rows(tmp_path, text, case["options"]) == case["rows"]


@pytest.mark.parametrize("case", INVALID_CASES, ids=get_case_id)
def test_load_rejects_invalid_case(case, tmp_path):
    message = get_load_error(tmp_path, case["text"], case["options"], case.get("encoding", "utf-8"))
    assert message.startswith("maze.txt:")
    assert case["mentions"], "without them, any error would pass"
    assert all(word.lower() in message.lower() for word in case["mentions"])


def test_article_file_equals_default_maze():
    text = (ROOT / "mazes" / "article.txt").read_text()
    assert common.parse(text) == common.parse(common.DEFAULT_MAZE)


def test_load_reads_saved_format_version_1(tmp_path):
    """Users have files like this one, so its text must never change."""
    saved_text = "1  x .\n     .\nxx 2 .\n     .\n"
    assert load_rows(tmp_path, saved_text) == ["1  x ", "     ", "xx 2 ", "     "]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_load_skips_spreadsheet_title_and_blank_rows(delimiter, tmp_path):
    text = "Week two,,\n,,\nS,.,#\n#,.,E\n,,\n,,\n".replace(",", delimiter)
    assert load_rows(tmp_path, text) == ["1 x", "x 2"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("  x\n1   2\n xx\n", ["  x  ", "1   2", " xx  "]),  # lone walls are no border
        ("   \n1 2\nxxx\n", ["   ", "1 2", "xxx"]),
        (" xxx\n   E\n x  \n  Sx\n", [" xxx", "   2", " x  ", "  1x"]),
        ("```text\nS.#\n#.E\n```\n", ["1 x", "x 2"]),
        ("Week two\n========\nS.#\n#.E\n", ["1 x", "x 2"]),
        ("Level 1\n#######\n#S   E#\n#######\n", ["xxxxxxx", "x1   2x", "xxxxxxx"]),
        ("4\n3\nS..#\n#...\n##.E\n", ["1  x", "x   ", "xx 2"]),
        ("3 4\nS# #\n #E \n    \n", ["1x x", " x2 ", "    "]),
        ("S,,x\nx,,x\nx,,E\n", ["1 x", "x x", "x 2"]),
        ("Maze 1,,\n,,\nx,S,x\nx,,x\nx,E,x\n,,\n", ["x1x", "x x", "x2x"]),
        ('"S";"";"#"\n"#";"";"E"\n', ["1 x", "x 2"]),
        ("maze = [\n    ['S', ' ', '#'],\n    ['#', 'E', ' ']\n]\n", ["1 x", "x2 "]),
        ("[[S . #]\n [# . E]]\n", ["1 x", "x 2"]),
        ("\t####\n\tS  E\t\n\t####\n", ["xxxx", "1  2", "xxxx"]),
        ("1 x.\nx x\nx 2.\n", ["1 x", "x x", "x 2"]),  # one terminator is missing
        ("Maze no. 1,,\n,,\nS,.,#\n#,.,E\n", ["1 x", "x 2"]),
        ("1.2", ["1 2"]),
        ("1 E", ["1 2"]),
    ],
)
def test_load_reads_valid_layout(text, rows, tmp_path):
    assert load_rows(tmp_path, text) == rows


# The file, the prefix of its error, the file after following the hint, and its shortest distance.
HINT_CASES = [
    ("    1  \n    xxx\n      2\n", "1: the spaces before", "1  \nxxx\n  2\n", None),
    ("#####\n#S#E#\n#  #\n#####\n", "3: this row", "#####\n#S#E#\n#   #\n#####\n", 4),
    ("####\n#S E#\n#####\n", "1: this row", "#####\n#S E#\n#####\n", 2),
    ("#####\n#S#E#\n \n#####\n", "3: this row", "#####\n#S#E#\n#####\n", None),
    ("xx1xx\n    x   x\n    xx2xx\n", "1: this row", "xx1xx\nx   x\nxx2xx\n", 2),
    ("1   x\nx   x\nx   2\n", "1: the spaces between", "1 _ x\nx _ x\nx _ 2\n", 4),
    ("1     x  x\nx        x\nx  x     2\n", "1: the spaces between", "1 xx.\nx  x.\nxx 2.\n", 5),
    ("1x2 \n    \n", "1: the spaces after", "1x2\n   \n", 4),
    ("S,x,E\n,,\n", "1: the blank first or last", "S,x,E\n_,_,_\n", 4),
    ("S,.,#\n#,..\n#,.,E\n", "2: the cell '..'", "S,.,#\n#,.,.\n#,.,E\n", 4),
    ("# My maze\n#\n#S#E#\n# # #\n#####\n", "2: this #", "# My maze\n#S#E#\n# # #\n#####\n", None),
    ("Q1\nS.E\n", "1:1: unknown character 'Q'", "Q1\n\nS.E\n", 2),
    ("## Maze\nS..#..E\n", "1:4: unknown character 'M'", "## Maze\n\nS..#..E\n", None),
    ("S#E\n... end\n", "2:6: unknown character 'n'", "S#E\n...\n", 4),
    ("..key\nS###E\n", "1:3: unknown character 'k'", ".....\nS###E\n", 6),
    ("maze = [['.', '.', '.'],\n['S', '#', 'E']", "1: this is not", ".,.,.\nS,#,E", 4),
    ("ooo\nS#E\n", "1:1: unknown character 'o'", "...\nS#E\n", 4),
    ("S.#\n#.\n#?E\n", "3:2: unknown character '?'", "S.#\n#..\n#.E\n", 4),
    ("S.S\n#..\n#.E\n", "1:3: a second start", "S..\n#..\n#.E\n", 4),
    ("S,.,;\n#,.,E\n", "1:5: unknown character ';'", "S,.,.\n#,.,E\n", 3),
    ("\t1x2.\n\txxx.\n", "1: the spaces before", "1x2.\nxxx.\n", None),
    ("1 x.\nx  x.\nx 2.\n", "2: this row has width 4", "1 x.\nx x.\nx 2.\n", 4),
    ("Sx x_x\nxx   E\n", "1:5: two symbols for open", "Sx x x\nxx   E\n", None),
    ("Start,,\n,x,\n,x,\nEnd,,\n", "1:2: unknown", "S,,x\n,x,\n,x,\nE,,\n", 3),
    ("# # # #\n#  S  #\n# # # #\n#  E  #\n# # # #", "1: the spaces between", "S#E", None),
    ('"S #",\n"# E",\n', "1:1: unknown character '\"'; a maze has", "S__#\n#__E", 4),
    ("S.E\n\nS..E\n#..#\n", "2: empty line", "S.E\n", 2),
]


@pytest.mark.parametrize(("text", "error_prefix", "fixed_text", "move_count"), HINT_CASES)
def test_load_error_names_first_cause_and_hint_fixes_it(
    text, error_prefix, fixed_text, move_count, tmp_path
):
    assert get_load_error(tmp_path, text).startswith(f"maze.txt:{error_prefix}")
    assert get_shortest_distance(load_rows(tmp_path, fixed_text)) == move_count


def test_load_keeps_dots_open_with_custom_endpoints(tmp_path):
    assert load_rows(tmp_path, "P.\nx.\nQ.\n", ["--start", "P", "--finish", "Q"]) == [
        "1 ",
        "x ",
        "2 ",
    ]


def test_load_reads_digits_with_hinted_options(tmp_path):
    assert "--wall 1 --open 0" in get_load_error(tmp_path, "0 1\n0 0\n")
    assert load_rows(tmp_path, "0 1\n0 0\n", ["--wall", "1", "--open", "0"]) == ["1x", " 2"]


@pytest.mark.parametrize("script", SCRIPTS)
def test_load_error_has_one_based_line_and_column(script, tmp_path):
    message = get_load_error(tmp_path, "Title\r\n\r\n  ####\r\n  S ?E\r\n  ####\r\n", script=script)
    assert message.startswith("maze.txt:4:5: unknown character '?'; ")


def test_load_error_escapes_control_character(tmp_path):
    assert r"'\x1b'" in get_load_error(tmp_path, "1\x1b 2\n")


def test_load_error_hints_at_swapped_digits(tmp_path):
    assert "--wall 0 --open 1" in get_load_error(
        tmp_path, "100\n111\n", ["--wall", "1", "--open", "0"]
    )
    assert load_rows(tmp_path, "100\n111\n", ["--wall", "0", "--open", "1"]) == ["1xx", "  2"]


@pytest.mark.parametrize("file", ["missing.txt", "mazes"])
def test_load_rejects_unreadable_file(file):
    result = run_script("maze_dfs.py", file)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{file}: ")


@pytest.mark.parametrize(
    ("row", "row_count", "last_row"),
    [("x" * 2300 + "\n", 2300, ""), (" " * 2300 + ".\n", 2300, ""), ("x\n", 3000, "1 2" * 1000)],
    ids=["walls", "open squares", "short rows padded"],
)
def test_load_rejects_over_five_million_squares(row, row_count, last_row, tmp_path):
    assert "5,000,000 squares" in get_load_error(tmp_path, row * row_count + last_row)


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs an infinite file")
def test_load_rejects_infinite_file():
    assert "20,000,000 characters" in run_script("maze_dfs.py", "/dev/zero").stderr


@pytest.mark.parametrize("text", ["PK\x03\x04\xff", "Gr\xf6\xdfe\nS,E\n"], ids=["xlsx", "csv"])
def test_load_error_names_csv_utf8_for_other_encoding(text, tmp_path):
    assert '"CSV UTF-8"' in get_load_error(tmp_path, text, encoding="latin-1")
