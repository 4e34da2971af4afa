"""Common notations are parsed exactly, or rejected if they are ambiguous."""

import json
import re

import pytest

from helpers import DIGIT_SYMBOLS, get_parse_error, parse_rows

BORDERED_MAZE, BORDERED_ROWS = "#####\n#S E#\n#####\n", ["xxxxx", "x1 2x", "xxxxx"]


@pytest.mark.parametrize(
    ("text", "line_number"),
    [
        ("```\nS#E\n.#.\n...```\n", 4),
        ("```\nS  ##  E\n   ##\n#```\n", 4),
        ("```...\nS#E\n```\n", 1),
        ("S  ##  E\n   ##\n##  <- gap\n", 3),
        ("S  ##  E\n   ##\n#←gap\n", 3),
        ("S  ##  E\n   ##\n##  the gap\n", 3),
        ("S  ##  E\n   ##\n# # gap\n", 3),
        ("S  ##  E\n   ##\n <- all open\n", 3),
        ("gap -> ##\n   ##\nS  ##  E\n", 1),
        ("[[S . E]\n\n [. . .]]  # the end\n", 3),
        ("door ####\n#SE#\n#  #\n####\n", 1),
        ("..key\nS###E\n.....\n#####\n", 1),
    ],
)
def test_parse_never_drops_annotated_edge_row(text, line_number):
    assert get_parse_error(text).startswith(f"At line {line_number}, ")


@pytest.mark.parametrize(
    "title", ["*** Maze 1 ***", "##### Maze #####", "+-- Level 1 --+", "#Big#", "S -> start"]
)
def test_parse_skips_banner_or_legend_adjacent_to_border(title):
    assert (
        parse_rows(f"{title}\n{BORDERED_MAZE}")
        == parse_rows(BORDERED_MAZE + title)
        == BORDERED_ROWS
    )


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        (",S,\n,#,#\n,E,\n", "empty cells before every row could"),
        ("S#  \n    ## #\n      # \n    # #E\n", "spaces before every row but the first"),
        ("S####\n  ##\n  #E\n", "spaces before every row but the first"),
        ("\n    1 x.\n    xxx.\n    2  .\n    ", "spaces before every row could"),
        ("\n    1 x.\n    xxx.\n    2  .\n", "spaces before every row could"),
        ("```\n  1 x.\n  xxx.\n  2  .\n```\n", "spaces before every row could"),
        ("Part two\n\n    1 x.\n    xxx.\n    2  .\n", "spaces before every row could"),
    ],
)
def test_parse_rejects_ambiguous_padding(text, expected_error):
    assert expected_error in get_parse_error(text)


def test_parse_crops_padding_beside_border():
    assert parse_rows("\n    xxx.\n    1x2.\n    xxx.\n    ") == ["xxx", "1x2", "xxx"]
    assert parse_rows(",#,#,#\n,S,#,E\n,#,#,#\n") == ["xxx", "1x2", "xxx"]


def test_parse_keeps_open_first_columns_in_saved_format():
    saved_text = "  1 x.\n  xxx.\n  2  .\n"
    assert (
        parse_rows(saved_text)
        == parse_rows(saved_text.replace("\n", "\r\n"))
        == ["  1 x", "  xxx", "  2  "]
    )
    assert parse_rows(saved_text, start="2", finish="1") == ["  2 x", "  xxx", "  1  "]


def test_parse_needs_underscores_only_at_open_spreadsheet_edges():
    assert parse_rows("S,,#,E\n#,,#,\n_,_,_,_\n") == ["1 x2", "x x ", "    "]
    assert parse_rows("_,S,\n_,#,#\n_,E,\n") == [" 1 ", " xx", " 2 "]


@pytest.mark.parametrize("text", ["#\n" * 200_001, "xx." * 200_001], ids=["lines", "terminators"])
def test_parse_limits_row_count_outside_saved_format(text):
    assert "the limit is 200,000" in get_parse_error(text)


TABLE = ["  S#", "  # ", "  E ", "    "]


@pytest.mark.parametrize(
    "text",
    [
        'maze = ["  S#", "  # ", "  E ", "    "]',
        "('  S#', '  # ', '  E ', '    ')\n",
        '# week 2\n#%%\nm = [\n  "  S#",  # the top\n\n  "  # ",\n  "  E ",\n  "    ",\n]\n',
        'Q1\n\n```python\nMAZE: list[str] = ["  S#", "  # ",\n    "  E ", "    "]\n```\n',
        '    maze = [\n        "  S#",\n        "  # ",\n        "  E ",\n        "    "\n    ]\n',
        str([list(row) for row in TABLE]),
        '[["","","S","#"],["","","#",""],["","","E",""],["","","",""]]',
        json.dumps([list(row.replace("#", "█")) for row in TABLE], indent=2),
    ],
)
def test_parse_reads_python_or_json_table_exactly(text):
    assert parse_rows(text) == ["  1x", "  x ", "  2 ", "    "]


@pytest.mark.parametrize(
    "text",
    [
        "[[0,0,0],[1,1,0]]",
        "maze = [[0, 0, 0],\n\n        [1, 1, 0]]  # two rows\n",
        "grid = ((0, 0, 0), (1, 1, 0))\n",
        "[0, 0, 0],\n[1, 1, 0]\n",
        "maze = np.array([\n    [0, 0, 0],\n    [1, 1, 0],\n])\n",
        'maze = """\n000\n110\n"""\n',
    ],
)
def test_parse_keeps_every_row_of_digit_table(text):
    assert parse_rows(text, **DIGIT_SYMBOLS) == ["1  ", "xx2"]


def test_parse_reads_quoted_dots_as_squares_and_flat_list_as_one_row():
    assert parse_rows('["1x.", "2x."]') == ["1x ", "2x "]
    assert parse_rows('["S", ".", "E"]') == ["1 2"]
    assert parse_rows('[["S"], ["."], ["E"]]') == ["1", " ", "2"]


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ('["S #", "#  ", "#E"]', "line 1, column 16: this row has width 2"),
        ('maze = [\n  "S #",\n  "#?E",\n]', "line 3, column 5: unknown character '?'; a maze"),
        ('maze = [\n  "S.."\n  "..."\n  "..E"\n]', "line 2, column 3: this row continues on"),
        ("[[1, 0], [0, 10]]", "line 1, column 10: the cell '10' is not one character"),
        ("maze = [[0, 1], [0, 0]]", "--wall 1 --open 0"),
        ('größe = ["S█ ", "█?E"]', "line 1, column 19: unknown character '?'"),
        ('maze = [\n"#" * 3,\n"S E",\n]', "plain values"),
        ('["S", "."],  # the top\n["#", "E"]  # the end\n', "copy the table alone"),
        (f"maze = {['S' + ' ' * 999, *[' ' * 1000] * 400, ' ' * 999 + 'E']}", "400,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_parse_rejects_invalid_table_with_cause(text, expected_error):
    assert expected_error in get_parse_error(text)


def test_parse_reads_oversized_table_line_by_line():
    assert (
        len(parse_rows("maze = [\n" + f"    {[0] * 400},\n" * 400 + "]\n", **DIGIT_SYMBOLS)) == 400
    )


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("# ###\n#   #\n### #\n", ["x1xxx", "x   x", "xxx2x"]),
        ("#.###\n#...#\n###.#\n", ["x1xxx", "x   x", "xxx2x"]),
        ("    # ### \n    #   #\n    ### #\n    ", ["x1xxx", "x   x", "xxx2x"]),
        (",#,,#,#,#\n,#,,,,#\n,#,#,#,,#\n", ["x1xxx", "x   x", "xxx2x"]),
        ('["# ###", "#   #", "### #"]', ["x1xxx", "x   x", "xxx2x"]),
        ("### #\n    #\n#####\n", ["xxx2x", "1   x", "xxxxx"]),
        ("#####\n  # #\n#\n#####\n", ["xxxxx", "1 x x", "x   2", "xxxxx"]),  # trimmed
        ("## ##\n#   #\n    #\n#####\n", ["xx1xx", "x   x", "2   x", "xxxxx"]),  # a tie
    ],
)
def test_parse_infers_endpoints_from_two_border_gaps(text, rows):
    assert parse_rows(text) == rows


@pytest.mark.parametrize(
    "text",
    [
        "# ###\n#   #\n#####\n",
        "# # #\n#   #\n### #\n",
        "#  ##\n#   #\n#####\n",
        "#### \n#   #\n# ###\n",
        "# ###\n#S  #\n### #\n",
        "#.#.#\n",
    ],
)
def test_parse_infers_no_endpoints_from_other_open_edges(text):
    assert ("mark it E" if "S" in text else "mark them S and E") in get_parse_error(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("S  .\nxxx.\nE  .\n", ["1  ", "xxx", "2  "]),
        ("S   .\n  x .\nE   .\n", ["1   ", "  x ", "2   "]),
        ("Maze 1\n#S .\n # .\n#E \n", ["x1 ", " x ", "x2 "]),
        ("xS.\nxx.\nxE.\n", ["x1 ", "xx ", "x2 "]),  # with no spaces, the dots are open
        ("  S#.\n  ##.\n  E#.\n", ["1x ", "xx ", "2x "]),
        ("# S .\n# # .\n# E .\n", ["x1 ", "xx ", "x2 "]),
        ("1\xa0x.\n\xa0\xa02.\n", ["1 x", "  2"]),
        ("\xa0\xa0#####\n\xa0\xa0#S\xa0E#\n\xa0\xa0#####\n", BORDERED_ROWS),
        ("1 x\n  x\nx 2\n", ["1 x", "  x", "x 2"]),
    ],
)
def test_parse_distinguishes_terminators_from_open_squares(text, rows):
    assert parse_rows(text) == rows


@pytest.mark.parametrize(
    "title", ["Q1", "Ex. 4", "10/3/2026", "7", "Week two\n4b)\n===", "3a\n\nQ1"]
)
def test_parse_skips_title_set_apart_by_empty_line(title):
    assert (
        parse_rows(f"{title}\n\n{BORDERED_MAZE}")
        == parse_rows(f"{BORDERED_MAZE}\n{title}\n")
        == BORDERED_ROWS
    )
    assert parse_rows(f"{title},,\n,,\nS,.,#\n#,.,E\n") == ["1 x", "x 2"]


@pytest.mark.parametrize(
    "text",
    ["xox.\n\n1 x.\n\nx 2.\n\nx x.\n", "WWWW\nW  W\nWWWW\n\nS E\n", "(1, 0)\n\n..\n..\n"],
    ids=["double spacing", "unknown walls", "a position"],
)
def test_parse_does_not_skip_candidate_row_as_title(text):
    assert get_parse_error(text).startswith("At line 1")


@pytest.mark.parametrize("header", ["9 9", "7", "5x9", "11 11", "9, 9\n", "0 0\n4 3"])
def test_parse_rejects_invalid_size_header(header):
    for maze in BORDERED_MAZE, "S..\n.#.\n..E\n":
        first_line = header.splitlines()[0]
        message = get_parse_error(f"{header}\n{maze}")
        assert message.startswith(f"At line 1: {first_line!r} is probably a size header")


def test_parse_distinguishes_size_header_from_digit_row():
    assert "size header" in get_parse_error("10 10\n000\n010\n000\n", **DIGIT_SYMBOLS)
    assert "size header" not in get_parse_error("1111\n1001\n1111\n")
    assert "size header" not in get_parse_error("0 3 0\n0 1 0\n", **DIGIT_SYMBOLS)


def test_parse_reports_empty_line_as_possible_open_row():
    assert "trimmed an open row, fill it with spaces" in get_parse_error("S#E\n\n## \n")
    assert parse_rows("S#E\n   \n## \n") == ["1x2", "   ", "xx "]


@pytest.mark.parametrize(
    "text", ["1..\n x.\n  2\n", "S#.\n  .\n# E\n", "#####\n#S.E#\n# # #\n#####"]
)
def test_parse_reports_dots_beside_spaces_as_drawn_path(text):
    assert "drawn path" in get_parse_error(text)
    assert "--open" not in get_parse_error(text)


@pytest.mark.parametrize("header", ["3 7 2 2", "3,7\n0,0\n2,0\n", "3 7\n0 0", "3 7 0 0 2 2"])
@pytest.mark.parametrize("delimiter", ["", " ", ","])
def test_parse_error_says_to_mark_endpoints_before_deleting_header(header, delimiter):
    rows = "\n".join(delimiter.join(row) for row in ["0000000", "0111110", "0100000"])
    message = get_parse_error(f"{header}\n{rows}\n", **DIGIT_SYMBOLS)
    assert re.search("mark (the|any) endpoints.* delete", message)


@pytest.mark.parametrize("symbols", [{}, DIGIT_SYMBOLS], ids=["default symbols", "digits"])
@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("0.0,1.0\n0.0,0.0\n", "0.0"),
        ("0.0 1.0\n0.0 0.0\n", "0.0"),
        ("0.0\t1.0\n0.0\t0.0\n", "0.0"),
        ("0.000e+00 1.000e+00\n0.000e+00 0.000e+00\n", "0.000e+00"),
        ("[[0. 1. 0.]\n [0. 0. 0.]]\n", "0."),
        ("[[0.0, 1.0], [0.0, 0.0]]", "0.0"),
        ("0,255,0\n0,0,255\n", "255"),
        ("0 -1 0\n0 0 -1\n", "-1"),
        ("FALSE,TRUE\nFALSE,FALSE\n", "FALSE"),
        ("[[false, true], [false, false]]", "false"),
        ("[[False, True], [False, False]]", "False"),
        (json.dumps({"maze": [[0, None], [0, 0]]}, indent=2), "null"),
    ],
)
def test_parse_error_quotes_long_cell(text, cell, symbols):
    assert f"the cell {cell!r} is not one character" in get_parse_error(text, **symbols)


def test_parse_reads_column_of_dots_as_open_squares():
    assert parse_rows(".\n.\n") == ["1", "2"]


@pytest.mark.parametrize("indent", ["\u2003", "\u3000\u3000", " \u202f"])
def test_parse_reads_table_after_non_ascii_indent(indent):
    assert parse_rows(f'{indent}["S.", "#E"]\n') == ["1 ", "x2"]
    column = len(indent) + 10
    assert get_parse_error(f'{indent}["S.", "#?"]').startswith(f"At line 1, column {column}: ")


def test_parse_reports_empty_cell_among_dots():
    assert "an empty cell is a space" in get_parse_error("S,,.,#\n#,,.,E\n")


def test_parse_reports_stray_comma_in_digit_row_as_unknown_character():
    message = get_parse_error("00000\n110,01\n00000\n", **DIGIT_SYMBOLS)
    assert message.startswith("At line 2, column 4: unknown character ','")


@pytest.mark.parametrize(
    ("text", "wall", "line_number", "square_number"),
    [
        ("0,1,0\n0,1,0\n0,0,0\n,,\n0,1,1\n0,1,1\n0,0,0\n", "1", 4, 1),
        ("0;1;\n0;0;\n;;\n0;1;\n0;0;\n", "1", 3, 1),
        ("01\n00\n  \n01\n00\n", "1", 3, 1),
        ("0,1,,0,1\n0,0,,0,0\n", "1", 1, 3),
        ("01 01\n00 00\n", "1", 1, 3),
        ("S,1,0\n0,,E\n", "1", 2, 2),
        ('["0 1", "0 0"]', "1", 1, 2),
        ("0 255 0\n0 255 0\n255 0 0\n", "255", 1, 2),
        ("0 255 255\n0 0 255\n255 0 0\n", "255", 1, 2),
    ],
)
def test_parse_rejects_blank_square_among_digits(text, wall, line_number, square_number):
    message = get_parse_error(text, wall=wall, open="0")
    assert message.startswith(f"At line {line_number}")
    assert f"square {square_number} of this row is blank" in message
    assert "a second maze, or a cell longer than one character" in message


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("S,,1\n1,,E\n", {"wall": "1"}),
        ("S,,1\n1,,E\n", DIGIT_SYMBOLS),
        ("S,3,#\n#,,E\n", {"open": "3"}),
        ("  001 \n  100 \n", DIGIT_SYMBOLS),
        (",0,0,1,\n,1,0,0,\n,,,,\n", DIGIT_SYMBOLS),
    ],
)
def test_parse_accepts_blanks_as_padding_or_with_one_digit_type(text, symbols):
    assert parse_rows(text, **symbols) == ["1 x", "x 2"]


def test_parse_accepts_open_digits_among_spaces():
    assert parse_rows("#####\n#S 3#\n#1 E#\n#####\n", open="13")[1:3] == ["x1  x", "x  2x"]


@pytest.mark.parametrize("title", ["\nMaze 2", "Second maze", "\n## Maze #2\n", '\n"Maze 2"'])
@pytest.mark.parametrize("delimiter", ["", ","])
def test_parse_error_for_word_between_rows_mentions_one_maze(title, delimiter):
    first_maze, second_maze = "S,.,#\n.,.,E\n", "S,#,.\n.,.,E\n"
    message = get_parse_error(f"{first_maze}{title}\n{second_maze}".replace(",", delimiter))
    assert "a file holds one maze" in message
    assert "--wall" not in message


@pytest.mark.parametrize(
    "text",
    [
        "start 0 0\ngoal 0 2\nwalls\n1 1\n2 1\n3 1\n",
        "1 1\n2 1\n1 2\n",
        "0 3\n10 4\n12 11\n",
        "row,col\n0,1\n1,1\n",
        'room,east,south\n"(0, 0)",1,0\n"(0, 1)",0,0\n',
        "room,door\nhall,kitchen\n",
        '[[{"wall":false},{"wall":true}]]\n',
        "S,0.0,1.0\n",
    ],
)
def test_parse_error_for_other_format_states_requirement_before_options(text):
    assert "one character per square" in get_parse_error(text).partition("--")[0]


def test_parse_error_for_unknown_character_is_short():
    assert len(get_parse_error("S?E")) < 190
