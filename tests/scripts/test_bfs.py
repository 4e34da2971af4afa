"""Breadth-first search returns a shortest path, and --bfs shows how its frontier spreads."""

import pytest

import maze_optimal
from check_solver import (
    find_positions,
    generate_random_mazes,
    get_adjacent_positions,
    measure_distance,
)
from helpers import REFERENCE_CASES, make_blank_grid, run_script, write_maze


def measure_distances(rows):
    """Return the distance from the start of each reachable position in rows."""
    [start], passable = find_positions(rows, "1"), find_positions(rows, " 2")
    distances = {target: measure_distance(start, target, passable) for target in passable}
    return {start: 0} | {target: distance for target, distance in distances.items() if distance}


def test_bfs_breaks_ties_from_finish_in_order_up_left_right_down():
    for grid in generate_random_mazes(200, 7):
        distances = measure_distances(grid)
        expected = list(find_positions(grid, "2") & distances.keys())
        while expected and (distance := distances[expected[0]]):
            neighbours = get_adjacent_positions(expected[0])
            expected.insert(0, min(neighbours, key=lambda other: distances.get(other, distance)))
        assert maze_optimal.breadth_first_search(grid) == expected


@pytest.mark.parametrize("case", REFERENCE_CASES)
def test_bfs_option_traces_each_depth_and_counts_visited_squares(case, tmp_path):
    rows, move_count = case["rows"], case["optimal"]["moves"]
    distances = measure_distances(rows)
    result = run_script(
        "maze_optimal.py", write_maze(tmp_path, rows), "--bfs", "--trace", "--stats"
    )
    *frames, summary = result.stdout.split("\n\n")
    assert len(frames) - 1 == (move_count or max(distances.values()))
    for depth, frame in enumerate(frames):
        header, *lines = frame.split("\n")
        visited = find_positions(lines, ".")
        expected = {target for target in distances if distances[target] <= depth}
        expected &= find_positions(rows, " ")
        assert header == f"Depth {depth}"
        assert visited <= expected if depth == move_count else visited == expected
    last_line = f"Optimal moves: {move_count}" if move_count else "Maze cannot be solved."
    assert summary == f"Squares visited: {len(visited) + (2 if move_count else 1)}\n{last_line}\n"
    assert result.returncode == (0 if move_count else 1)


def test_bfs_option_prints_no_call_limit_notice(tmp_path):
    result = run_script("maze_optimal.py", write_maze(tmp_path, make_blank_grid(25, 25)), "--bfs")
    assert (result.stdout, result.stderr) == ("Optimal moves: 48\n", "")


@pytest.mark.parametrize("options", [[], ["--trace"]])
def test_bfs_option_draws_path_and_lists_moves(options):
    result = run_script("maze_optimal.py", "mazes/tiny.txt", "--bfs", "--path", *options)
    assert result.stdout.split("\n\n")[-1] == "1 \n.x\n.2\ndown 2, right 1\nOptimal moves: 3\n"


def test_bfs_option_conflicts_with_exhaustive_option():
    result = run_script("maze_optimal.py", "--bfs", "--exhaustive")
    assert (result.returncode, result.stdout) == (2, "")
    assert "not allowed with" in result.stderr
