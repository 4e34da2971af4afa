"""A Python or JSON file is one table or one triple-quoted string. Other code is rejected."""

import json
import re
import textwrap

import pytest

from helpers import DIGIT_SYMBOLS, get_parse_error, parse_rows

TABLE = '[\n    "S.#",\n    "#..",\n    "E..",\n]'
STRING_LITERAL = '"""\nS.#\n#..\nE..\n"""'
ROWS = ["1 x", "x  ", "2  "]
DIGIT_TABLE = "[\n    [0, 0, 0],\n    [1, 1, 0],\n    [0, 0, 0],\n]"
BRACE_TABLE = DIGIT_TABLE.replace("[", "{").replace("]", "}")
CODE_ERROR = "the file is never run; copy the table alone, with S and E marked"
LAYOUTS = {
    "alone": lambda code: code,
    "fenced": lambda code: f"Week two (easy)\n\n```python\n{code}\n```\n[10 points]\n",
    "indented": lambda code: textwrap.indent(code, "    "),
    "commented": lambda code: f"#######\n# Maze\n#######\n#\n# n = f(2) :(\n{code}\n# 1.\n# 2.",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "code",
    [
        TABLE,
        f"maze: list[str] = {TABLE}",
        f"maze = {STRING_LITERAL}",
        f"MAZE = {STRING_LITERAL}.strip().splitlines()",
        f"maze = r{STRING_LITERAL}.strip('\\n').split('\\n')",
        f"import numpy as np\nfrom os import (\n    path,\n)\nmaze = np.array({TABLE}, dtype=str)",
        f'{{"name": "first", "solved": false, "level": -1, "maze": {TABLE}}}',
        json.dumps({"maze": list(map(list, ["S.#", "#..", "E.."]))}, indent=2),
        f"# S..#\n# .#..\n# ...E\nmaze = {TABLE}",
        f"#S.#\n##..\n#..E\nmaze = {STRING_LITERAL}",
        f'# maze = [\n#     "S.#",\n#     "#.E",\n# ]\nmaze = {TABLE}',
        f"Write solve(maze) for this one\nmaze = {TABLE}\n\nS = start, E = end",
        'maze = [  # 1) see maze[0]\n    "S.#",  # it\'s the top\n\n    "#..", "E.."]',
    ],
)
def test_parse_reads_single_table_or_string(code, layout):
    assert parse_rows(LAYOUTS[layout](code)) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        'maze = """S.#\n#..\nE..""".split()',
        'maze = """\\\nS.#\n#..\nE.."""',
        "maze = [\n    [S, _, X],\n    [X, _, _],\n    [E, _, _],\n]",
        f"maze = {TABLE}".replace("\n", "\r"),
    ],
)
def test_parse_reads_alternative_literal_syntax(text):
    assert parse_rows(text) == ROWS


@pytest.mark.parametrize("symbols", [{}, DIGIT_SYMBOLS], ids=["", "custom symbols"])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "code",
    [
        "def solve(maze):\n    ...",
        "def solve(row, col):\n    # TODO",
        "class Solver:\n    pass",
        "print(maze",
        "n = 3",
        'names = ["right", "down", "left", "up"]',
        "MOVES = [\n    (0, 1),\n    (0, -1),\n]",
        'hard = ["S..", "##E"]',
        'for col in range(3):\n    maze[1][col] = "#"',
        "maze[1][2] = WALL",
        'm = m + ["..."]',
        "maze.reverse()",
        "del maze[0]",
        'assert solve(["S.", "#E"])',
    ],
)
def test_parse_rejects_maze_beside_other_code(code, layout, symbols):
    for maze in TABLE, STRING_LITERAL, DIGIT_TABLE, '["S.#", "#.E"]':
        for program in f"maze = {maze}\n{code}", f"{code}\nmaze = {maze}":
            assert CODE_ERROR in get_parse_error(LAYOUTS[layout](program), **symbols)


@pytest.mark.parametrize("symbols", [{}, DIGIT_SYMBOLS], ids=["", "custom symbols"])
@pytest.mark.parametrize(
    "text",
    [
        f"def make():\n    return {TABLE}",
        f"print(solve({DIGIT_TABLE}))",
        f"maze = [list(row) for row in {TABLE}]",
        f"maze = {DIGIT_TABLE[:-1]}",
        f"maze = {DIGIT_TABLE} * 2",
        f"maze = {DIGIT_TABLE}[::-1]",
        f"maze = np.array({DIGIT_TABLE}).T",
        f"maze = np.pad({DIGIT_TABLE}, 1)",
        f"maze = {STRING_LITERAL}.replace('.', '#')",
        f"maze = {STRING_LITERAL}.strip('#')",
        f"maze = {STRING_LITERAL} + extra",
        f"maze = f{STRING_LITERAL}",
        f"maze = t{STRING_LITERAL}",
        f'{STRING_LITERAL}\nmaze = [list("S.."), list("..E")]',
        'maze = ["S#E"] + ["..."]',
        'maze = ("S#E"\n    "...")',
        'maze = ["#" * 3, "S E"]',
        'maze = ["S #", "# E"',
        'maze = """#\nS  #  E\n',
        "maze = [[. . .]\n\n        [S . E]]\n",
        "import sys\nmaze = load(sys.argv[1])",
        '# S  #\n#    E\nmaze = ["S# #", "   E"]\nprint(maze)',
        '{"grid": ["S..", "..E"], "walls": [[0, 1]]}',
        json.dumps({"level": {"maze": ["S.#", "#.E"]}}, indent=2),
        json.dumps([{"maze": ["S.#", "#.E"]}], indent=2),
        f"int[][] maze = {BRACE_TABLE};\nmaze[1][2] = 1;",
        f"int endRow = 2;\nint[][] maze = {BRACE_TABLE};",
        f"const maze = flip({DIGIT_TABLE});",
    ],
)
def test_parse_rejects_computed_maze(text, symbols):
    assert CODE_ERROR in get_parse_error(text, **symbols)


def test_parse_reports_line_of_other_code():
    assert get_parse_error(f"maze = {TABLE}\n\nprint(maze)\n").startswith("At line 7: this is not")
    assert get_parse_error(f"maze = {STRING_LITERAL}\nprint(maze)\n").startswith(
        "At line 6: this is not"
    )
    assert get_parse_error(f"import sys\nn = 3\nmaze = {TABLE}").startswith(
        "At line 2: this is not"
    )


def test_parse_never_executes_code(tmp_path):
    assert CODE_ERROR in get_parse_error(f'maze = ["S E"]\nopen({str(tmp_path / "ran")!r}, "w")\n')
    assert parse_rows(f"maze = np.array(['S E'], open({str(tmp_path / 'ran')!r}, 'w'))") == ["1 2"]
    assert list(tmp_path.iterdir()) == []


def test_parse_suppresses_invalid_escape_warning(recwarn):
    assert parse_rows('maze = ["S\\ E"]', wall="\\") == ["1x 2"]
    assert list(recwarn) == []


@pytest.mark.parametrize(
    "caption",
    [
        "Write solve(maze) for this one [10 points]",
        "path = [(1, 1), (1, 2)]",
        "path = [(10, 1), (10, 2)]",
        'moves = ["right", "down"]',
        'wall = "#"',
        "def solve(maze):\n    pass",
    ],
)
@pytest.mark.parametrize("grid_text", ["#####\n#S E#\n#####", "S.#\n#.E", "1 x.\nx 2."])
def test_parse_reads_plain_grid_beside_code_captions(grid_text, caption):
    assert parse_rows(f"{caption}\n\n{grid_text}\n") == parse_rows(grid_text)
    assert parse_rows(f"{grid_text}\n\n{caption}\n") == parse_rows(grid_text)


@pytest.mark.parametrize(
    "text",
    [
        f"// 1 = wall\nstatic int[][] maze = {BRACE_TABLE};",
        f"int[][] maze = new int[][] {BRACE_TABLE};",
        f"int[][] maze =\n{BRACE_TABLE};",
        f"int[,] maze = new int[,]\n{BRACE_TABLE};",
        f"int maze[3][3] = {BRACE_TABLE};",
        f"const maze = {DIGIT_TABLE};",
        "[[0 0 0]\n [1 1 0]\n [0 0 0]]",
    ],
)
def test_parse_reads_standalone_table_in_other_brackets(text):
    assert parse_rows(text, **DIGIT_SYMBOLS) == ["1  ", "xx ", "  2"]


def test_parse_reads_unmarked_grid_beside_code_caption():
    assert parse_rows("Level = easy\n\n..#\n#..\n") == ["1 x", "x 2"]


def test_parse_exempts_string_from_source_length_limit():
    rows = ["1" + "x" * 699, *[" " * 699 + "x"] * 698, "x" * 699 + "2"]
    assert parse_rows('maze = """\n' + "\n".join(rows) + '\n"""\n') == rows


def test_parse_distinguishes_closing_quote_indent_from_open_row():
    assert parse_rows('    maze = """\nS #E\n####\n    """') == ["1 x2", "xxxx"]
    assert parse_rows('maze = """S #E\n    """') == ["1 x2", "    "]


def test_parse_keeps_short_row_after_opening_quotes():
    assert get_parse_error('maze = """#\nS  #  E\n"""\n').startswith(
        "At line 1: the spaces between"
    )
    assert parse_rows('maze = """#\nS # #E\n"""\n') == ["x     ", "1 x x2"]


def test_parse_error_has_location_in_file():
    assert get_parse_error('Maze\nmaze = """\\\nS.#\n#?.\nE..\n"""').startswith(
        "At line 4, column 2: "
    )
    assert get_parse_error('Maze\n    maze = ["S.#", "#E"]').startswith("At line 2, column 20: ")


def test_parse_never_reads_one_row_as_whole_table():
    assert parse_rows("[['S' '#' 'E']\n ['.' '.' '.']]") == ["1x2", "   "]
    assert CODE_ERROR in get_parse_error("['S', '#', 'E'], ['#', '#', '#'],\n['.', '.', '.'],")


@pytest.mark.parametrize(
    "table",
    [
        'maze = [["S", "E"], [".", "."]]',
        'maze = ("SE", "..")',
        "maze = [[0, 0, 0], [1, 1, 0]]",
        'const maze = [["S", "E"], [".", "."]];',
        "char[][] maze = {{'S', 'E'}, {'.', '.'}};",
        '{"maze": ["SE", ".."]}',
        "maze = [[2, 0, 1], [0, 0, 3]]",
        'Maze #2: ["SE", ".."]',
    ],
)
@pytest.mark.parametrize(
    "grid_text",
    ["#####\n#S E#\n#####", "# ###\n#   #\n### #", "####\nS  #\n# E#\n####", "S.#\n#.E", "S.E"],
)
def test_parse_rejects_table_beside_different_grid(grid_text, table):
    for text in f"{grid_text}\n\n{table}\n", f"{table}\n\n{grid_text}\n":
        assert re.search("keep one maze|the table alone", get_parse_error(text, open="0")), text


def test_parse_rejects_bordered_grid_above_multiline_literal():
    for literal in TABLE, STRING_LITERAL:
        message = get_parse_error(f"#####\n#S E#\n#####\n\nmaze = {literal}\n")
        assert message.startswith("At line 1: this maze differs from the one at line 6")


@pytest.mark.parametrize("rows", [["#####", "#S E#", "#####"], ["S.#", "#.E"]])
def test_parse_accepts_table_beside_identical_grid(rows):
    grid_text = "\n".join(rows)
    for table in rows, [row.replace(" ", ".") for row in rows]:
        assert parse_rows(f"{grid_text}\n\nmaze = {table}\n") == parse_rows(grid_text)


@pytest.mark.parametrize(
    "comment",
    [
        '# maze = ["SE", ".."]',
        "# #####\n# #S E#\n# #####",
        "#####\n#   #\n#####",
        "#####\n# 1 #\n#####",
    ],
)
def test_parse_skips_commented_maze_and_banner(comment):
    assert parse_rows(f"{comment}\nmaze = {TABLE}\n") == ROWS
