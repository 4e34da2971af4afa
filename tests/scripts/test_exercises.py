"""Every figure that the README's exercises quote is correct."""

import re

import pytest

import common
from helpers import NO_COPY, ROOT, make_blank_grid, run_script, write_maze

README = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())


def test_hand_trace_exercise_call_count_is_correct():
    call_count = re.search(r"there are (\d+) calls", README)[1]
    result = run_script("maze_dfs.py", "mazes/tiny.txt", "--order", "drlu", "--stats")
    assert f"Calls: {call_count}\n" in result.stdout


def test_moved_finish_exercise_wastes_over_40_moves():
    result = run_script("maze_dfs.py", "--edit", stdin_text="new 7 7\nfinish 1 0\nsolve\n")
    assert result.stdout.endswith("Path: 43 moves\n")


def test_diagonal_exercise_crosses_wall():
    diagonals = '"u": (-1, 0), "a": (1, 1), "b": (1, -1), "c": (-1, -1), "e": (-1, 1)}'
    patches = [('"u": (-1, 0)}', diagonals), ('ORDER = "rdlu"', 'ORDER = "rdluabce"')]
    result = run_script("maze_dfs.py", "mazes/no_path.txt", "--trace", patches=patches)
    assert result.returncode == 0
    assert re.search(r"diagonal \(\d, 3\): searching on", result.stdout)


def test_order_exercise_finds_other_path():
    baseline = run_script("maze_dfs.py", "mazes/two_paths.txt").stdout
    reordered = run_script("maze_dfs.py", "mazes/two_paths.txt", "--order", "drlu").stdout
    assert baseline != reordered
    assert baseline.splitlines()[-1] == reordered.splitlines()[-1] == "Path: 12 moves"


def test_shared_state_exercise_marks_only_the_longer_path():
    arguments = "maze_optimal.py", "mazes/shortcut.txt", "--path"
    assert "It finds 4 moves, not 2" in README
    assert run_script(*arguments).stdout.endswith("Optimal moves: 2\n")
    expected = "1.\n..\n2x\nright 1, down 1, left 1, down 1\nOptimal moves: 4\n"
    assert run_script(*arguments, patches=[NO_COPY]).stdout == expected


def count_paths(grid, row, col, visited, unmarks):
    """Return the count that the backtracking exercise asks for, unmarking squares if unmarks."""
    is_in_bounds = 0 <= row < len(grid) and 0 <= col < len(grid[0])
    if not is_in_bounds or grid[row][col] == "x" or (row, col) in visited:
        return 0
    if grid[row][col] == "2":
        return 1
    visited.add((row, col))
    neighbours = (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)
    path_count = sum(count_paths(grid, *position, visited, unmarks) for position in neighbours)
    if unmarks:
        visited.remove((row, col))
    return path_count


def test_backtracking_exercise_counts_paths():
    grid = common.load(ROOT / "mazes/article.txt")
    start = common.find_square(grid, "1")
    assert f"there are {count_paths(grid, *start, set(), True)} paths" in README
    assert f"only {count_paths(grid, *start, set(), False)} without unmarking" in README


@pytest.mark.parametrize(("side", "call_count"), [(3, 25), (4, 334), (5, 9503), (6, 603_305)])
def test_complexity_exercise_contrasts_exponential_and_linear_growth(side, call_count, tmp_path):
    arguments = "maze_optimal.py", write_maze(tmp_path, make_blank_grid(side, side)), "--stats"
    assert run_script(*arguments, "--exhaustive").stdout.startswith(f"Calls: {call_count}\n")
    assert run_script(*arguments, "--bfs").stdout.startswith(f"Squares visited: {side**2}\n")
    assert side != 4 or f"Side 4 has {call_count} and {side**2}" in README


def test_bfs_exercise_finds_longer_path_with_stack():
    arguments = "maze_optimal.py", "mazes/ring.txt", "--bfs", "--path"
    assert "now takes 6 moves, not 2" in README
    assert run_script(*arguments).stdout.endswith("Optimal moves: 2\n")
    result = run_script(*arguments, patches=[("popleft", "pop")])
    assert result.stdout.endswith("down 2, right 2, up 2\nOptimal moves: 6\n")
