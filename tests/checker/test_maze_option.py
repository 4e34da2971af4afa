"""--maze checks a solver on a teacher's own mazes, in the saved format only."""

import sys
from itertools import product

import pytest

import check_solver
import common
from helpers import BASE_CASES, ROOT, make_blank_grid, patch_source, run_python, write_maze

ONLY_MOVES_RIGHT = f"""{BASE_CASES}\
    subpath = visit(grid, row, col + 1, visited)
    return subpath and [(row, col)] + subpath
"""


@pytest.fixture
def run_checker(tmp_path):
    """Return a function that runs the checker beside mine.py, a solver that only moves right."""
    source = patch_source("tests/starter.py", ("    return []\n", ONLY_MOVES_RIGHT))
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    return lambda *arguments: run_python(ROOT / "tests/check_solver.py", *arguments, cwd=tmp_path)


def test_maze_option_replaces_built_in_mazes_and_may_be_repeated(run_checker, tmp_path):
    write_maze(tmp_path, ["1 2"], "a.txt")
    write_maze(tmp_path, ["2 1"], "b.txt")
    assert run_checker("--maze", "a.txt", "mine.py").stdout == "PASS mine.py\n"
    result = run_checker("--maze", "a.txt", "mine.py", "--maze", "b.txt")
    assert (result.returncode, result.stdout.splitlines()[2]) == (1, "2 1.")


def test_maze_option_reproduces_printed_failure(run_checker, tmp_path):
    expected = run_checker("mine.py").stdout
    (tmp_path / "maze.txt").write_text(expected.split("\n", 2)[2])
    assert run_checker("mine.py", "--maze", "maze.txt").stdout == expected


def test_checker_allows_four_calls_per_square(run_checker, tmp_path):
    write_maze(tmp_path, make_blank_grid(1, 3000))
    (tmp_path / "deep.py").write_text(
        "def recurse(depth): return depth and recurse(depth - 1)\n"
        "def search(grid): return recurse(4 * 3000) or [(0, col) for col in range(3000)]"
    )
    assert run_checker("deep.py", "--maze", "maze.txt").stdout == "PASS deep.py\n"


def test_maze_option_allows_path_deeper_than_default_recursion_limit(run_checker, tmp_path):
    write_maze(tmp_path, make_blank_grid(1, 3000))
    assert run_checker("mine.py", "--maze", "maze.txt").stdout == "PASS mine.py\n"


@pytest.mark.parametrize("text", ["1 .\nx2.", "\ufeff1 .\r\nx2.\r\n", "\n1 . \nx2.\n\n"])
def test_load_maze_accepts_saved_format_from_any_editor(text, tmp_path):
    (tmp_path / "maze.txt").write_bytes(text.encode())
    assert check_solver.load_maze(str(tmp_path / "maze.txt")) == [["1", " "], ["x", "2"]]


@pytest.mark.parametrize(
    "rows",
    [
        ["1 2"],
        ["12 "],
        ["1", "2"],
        ["1x", "2 "],
        ["1 2", "   "],
        [" ", "1", "2", " "],
        [" 1", " 2"],
    ],
)
def test_load_maze_reads_every_file_that_handout_reads(rows, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mazes.convert", None)  # as in a handout
    file = tmp_path / "maze.txt"
    prefixes, suffixes = ["", "\n\n", "\ufeff"], ["", ".", "\n", ".\n", "\n\n", ".\n\n"]
    for prefix, suffix, newline in product(prefixes, suffixes, ["\n", "\r\n", "\r"]):
        file.write_text(prefix + ".\n".join(rows) + suffix, encoding="utf-8", newline=newline)
        assert check_solver.load_maze(str(file)) == common.load(file) == list(map(list, rows))


@pytest.mark.parametrize(
    "content",
    [b"", b"S.\n#E\n", b"1x\nx2\n", b"1 .\n2.\n", b"1..\nx2.\n", b"11.\nx2.\n", b"PK\xff"],
)
def test_maze_option_rejects_other_format_with_conversion_hint(content, run_checker, tmp_path):
    (tmp_path / "maze.txt").write_bytes(content)
    result = run_checker("mine.py", "--maze", "maze.txt")
    assert (result.returncode, result.stdout) == (2, "")
    assert "'maze.txt' is not in the saved format" in result.stderr
    assert "--edit" in result.stderr


def test_maze_option_rejects_missing_or_oversized_file(run_checker, tmp_path):
    assert "cannot read 'maze.txt'" in run_checker("mine.py", "--maze", "maze.txt").stderr
    write_maze(tmp_path, make_blank_grid(400, 400))
    assert "100,000 characters" in run_checker("mine.py", "--maze", "maze.txt").stderr


def test_checker_points_to_maze_option_for_file_that_is_not_python(run_checker, tmp_path):
    write_maze(tmp_path, ["1 2"])
    assert run_checker("maze.txt").stdout.endswith("write --maze maze.txt\n")
