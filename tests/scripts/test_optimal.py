"""Brute force makes the article's calls, and the result is exact past its call limit too."""

import re

import pytest

import common
import maze_optimal
from check_solver import find_positions, generate_random_mazes, get_shortest_distance
from helpers import (
    DEFAULT_MAZE_NOTICE,
    REFERENCE_CASES,
    is_valid_path,
    make_blank_grid,
    patch_source,
    run_python,
    run_script,
    write_maze,
)


def run_brute_force(grid):
    state = maze_optimal.SearchState(grid)
    maze_optimal.explore(grid, [common.find_square(grid, "1")], state)
    return state


def parse_best_lengths(output):
    return [int(move_count) for move_count in re.findall(r"Best so far: (\d+) moves", output)]


def test_optimal_prints_only_article_result():
    result = run_script("maze_optimal.py")
    assert (result.returncode, result.stdout, result.stderr) == (
        0,
        "Optimal moves: 20\n",
        DEFAULT_MAZE_NOTICE,
    )


@pytest.mark.parametrize("case", REFERENCE_CASES)
def test_brute_force_matches_reference_calls(case, tmp_path):
    expected, square_count = case["optimal"], len("".join(case["rows"]))
    result = run_script("maze_optimal.py", write_maze(tmp_path, case["rows"]), "--stats", "--trace")
    assert parse_best_lengths(result.stdout) == expected["improvements"]
    assert result.stdout.splitlines()[-3:] == [
        f"Calls: {expected['calls']}",
        f"Squares copied: {expected['calls'] * square_count}",
        f"Optimal moves: {expected['moves']}" if expected["moves"] else "Maze cannot be solved.",
    ]
    assert result.returncode == (0 if expected["moves"] else 1)


def test_explore_does_not_mutate_callers_grid():
    grid = make_blank_grid(3, 3)
    run_brute_force(grid)
    assert grid == make_blank_grid(3, 3)


def test_brute_force_and_bfs_find_shortest_path():
    for grid in generate_random_mazes(300, 5):
        for path in run_brute_force(grid).best_path, maze_optimal.breadth_first_search(grid):
            assert (len(path) - 1 if path else None) == get_shortest_distance(grid)
            assert not path or is_valid_path(grid, path)


def test_search_respects_call_limit_and_prints_nothing(capsys):
    grid = make_blank_grid(25, 25)
    path = maze_optimal.search(grid)
    assert (len(path), is_valid_path(grid, path)) == (49, True)
    assert capsys.readouterr() == ("", "")


def test_call_limit_is_reported_once_and_result_is_exact(tmp_path):
    result = run_script("maze_optimal.py", write_maze(tmp_path, make_blank_grid(25, 25)), "--stats")
    assert result.stdout == "Calls: 8000 (stopped)\nSquares copied: 5000000\nOptimal moves: 48\n"
    assert result.stderr.count("\n") == 1
    assert "--exhaustive" in result.stderr


def test_call_limit_fallback_reports_no_path(tmp_path):
    grid = make_blank_grid(25, 25)
    grid[-1][-2] = grid[-2][-1] = "x"
    result = run_script("maze_optimal.py", write_maze(tmp_path, grid), "--path")
    assert (result.returncode, result.stdout) == (1, "Maze cannot be solved.\n")


def test_call_limit_fallback_ends_trace_with_optimal_path(tmp_path):
    result = run_script(
        "maze_optimal.py", write_maze(tmp_path, make_blank_grid(9, 9)), "--trace", "--path"
    )
    lengths = parse_best_lengths(result.stdout)
    assert lengths == sorted(set(lengths), reverse=True)
    assert lengths[-1] == 16
    *drawings, summary = result.stdout.split("\n\n")
    assert len(find_positions(drawings[-1].splitlines(), ".")) == 15
    assert len(summary.splitlines()) == 2  # the moves and the result, but no second drawing


def test_path_option_lists_moves():
    result = run_script("maze_optimal.py", "mazes/tiny.txt", "--path")
    assert result.stdout == "1 \n.x\n.2\ndown 2, right 1\nOptimal moves: 3\n"


def test_exhaustive_option_removes_call_limit_and_reports_progress(tmp_path):
    grid = [["x"] * 101 for _ in range(101)]
    for row, line in enumerate(make_blank_grid(5, 5)):
        grid[row][:5] = line
    result = run_script("maze_optimal.py", write_maze(tmp_path, grid), "--exhaustive", "--stats")
    assert result.stdout == f"Calls: 9503\nSquares copied: {9503 * 101 * 101}\nOptimal moves: 8\n"
    progress = [line.partition(". Best so far: ")[0] for line in result.stderr.splitlines()]
    assert progress == [
        f"Progress: {call_count:,} calls" for call_count in (490, 980, 1960, 3920, 7840)
    ]


def test_optimal_prints_no_result_after_ctrl_c(monkeypatch):
    def raise_interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(common, "get_neighbours", raise_interrupt)
    result = run_script("maze_optimal.py", "mazes/tiny.txt")
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "")


def test_exhaustive_option_rejects_large_maze(tmp_path):
    result = run_script(
        "maze_optimal.py", write_maze(tmp_path, make_blank_grid(101, 102)), "--exhaustive"
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "101x101" in result.stderr


def test_brute_force_solves_maze_deeper_than_default_recursion_limit(tmp_path):
    result = run_script("maze_optimal.py", write_maze(tmp_path, make_blank_grid(1, 2000)))
    assert (result.stdout, result.stderr) == ("Optimal moves: 1999\n", "")


def test_fallback_does_not_hide_infinite_recursion():
    source = patch_source("maze_optimal.py", ("grid[new_row][new_col] = common.VISITED_MARK", ""))
    result = run_python("-c", source, allow_traceback=True)
    assert (result.stdout, result.stderr.splitlines()[-1][:14]) == ("", "RecursionError")
