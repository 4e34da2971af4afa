"""Every figure that the README quotes in its prose and its exercises is correct."""

import re
from contextlib import nullcontext
from functools import cache

import pytest

import check_solver
import common
import maze_dfs
import maze_optimal
from helpers import (
    NO_COPY,
    POP_FROM_BACK,
    ROOT,
    make_blank_grid,
    run_python,
    run_script,
    write_maze,
)

README = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())


def test_hand_trace_exercise_call_count_is_correct():
    call_count = re.search(r"there are (\d+) calls", README)[1]
    result = run_script("maze_dfs.py", "mazes/tiny.txt", "--order", "drlu", "--stats")
    assert f"Calls: {call_count}\n" in result.stdout


def test_moved_finish_exercise_wastes_over_40_moves():
    grid = common.load(ROOT / "mazes/long_way_round.txt")
    assert f"DFS wastes {len(maze_dfs.search(grid)) - len(maze_optimal.search(grid))} " in README
    assert "wastes over 40" in README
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


def count_paths(grid, row, col, visited, should_unmark):
    """Return the count that the backtracking exercise asks for, with or without unmarking."""
    is_in_bounds = 0 <= row < len(grid) and 0 <= col < len(grid[0])
    if not is_in_bounds or grid[row][col] == "x" or (row, col) in visited:
        return 0
    if grid[row][col] == "2":
        return 1
    visited.add((row, col))
    neighbours = (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)
    path_count = sum(
        count_paths(grid, *position, visited, should_unmark) for position in neighbours
    )
    if should_unmark:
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
    assert count_explore_calls(side) == call_count
    assert side != 4 or f"Side 4 has {call_count} and {side**2}" in README


def test_bfs_exercise_finds_longer_path_with_stack():
    arguments = "maze_optimal.py", "mazes/ring.txt", "--bfs", "--path"
    assert "now takes 6 moves, not 2" in README
    assert run_script(*arguments).stdout.endswith("Optimal moves: 2\n")
    result = run_script(*arguments, patches=[POP_FROM_BACK])
    assert result.stdout.endswith("down 2, right 2, up 2\nOptimal moves: 6\n")


BFS_TEMPLATE = """
import common
def search(grid):
    paths, visited = [[common.find_square(grid, "1")]], set()
    for path in paths:
        if grid[path[-1][0]][path[-1][1]] == "2":
            return path
        visited.add(path[-1])
        for position in common.get_neighbours(grid, *path[-1]):
            if position not in visited:
                MARK_ON_ENQUEUE
                paths.append(path + [position])
    return []
"""


@pytest.mark.parametrize(
    ("source", "is_linear"),
    [
        (BFS_TEMPLATE.replace("MARK_ON_ENQUEUE", "visited.add(position)"), True),
        (BFS_TEMPLATE.replace("MARK_ON_ENQUEUE", ""), False),
    ],
    ids=["marks on enqueue", "marks on dequeue"],
)
def test_blank_maze_separates_linear_from_exponential_bfs(source, is_linear, monkeypatch):
    get_neighbours, expansions = common.get_neighbours, iter(range(10_000))

    def count_expansion(*arguments):
        next(expansions)  # raises StopIteration past the limit
        return get_neighbours(*arguments)

    monkeypatch.setattr(common, "get_neighbours", count_expansion)
    grid, namespace = check_solver.load_maze(str(ROOT / "mazes/blank.txt")), {}
    exec(source, namespace)
    assert grid == make_blank_grid(20, 20)
    with nullcontext() if is_linear else pytest.raises(StopIteration):
        assert len(namespace["search"](grid)) == 39


@pytest.mark.parametrize("name", ["blank.txt", "x.txt"])
def test_readme_states_maze_size(name):
    grid = common.load(ROOT / "mazes" / name)
    assert f"`{name}` | {len(grid)}×{len(grid[0])}," in README


def test_readme_states_how_many_paths_brute_force_completes():
    grid, completed_paths = make_blank_grid(4, 4), []
    state = maze_optimal.SearchState(grid)
    state.update_best_path = completed_paths.append
    maze_optimal.search(grid, state)
    path_count = count_paths(grid, 0, 0, set(), True)
    assert f"blank 4×4 grid it completes {len(completed_paths)} of {path_count}." in README


def count_explore_calls(side):
    """Return the call count of explore on a blank grid, memoized on the reachable squares.

    A set of squares is a bit mask, with one unused bit after each row.
    """
    stride = side + 1
    squares = [1 << row * stride + col for row in range(side) for col in range(side)]

    @cache
    def count_calls(square, open_mask):
        call_count = 1
        for neighbour in square >> stride, square >> 1, square << 1, square << stride:
            if neighbour == squares[-1]:
                break
            if neighbour & open_mask:
                open_mask ^= neighbour
                mask, previous_mask = neighbour, 0
                while mask != previous_mask:
                    previous_mask = mask
                    mask |= (mask >> stride | mask >> 1 | mask << 1 | mask << stride) & open_mask
                call_count += count_calls(neighbour, mask & open_mask)
        return call_count

    return count_calls(squares[0], sum(squares[1:-1]))


def test_readme_states_call_count_and_call_limit():
    assert f"7×7 grid takes {count_explore_calls(7) // 10**6} million calls" in README
    assert f"{maze_optimal.MAX_SQUARES_COPIED // 10**6} million copied squares" in README


def test_direct_call_of_visit_exceeds_default_recursion_limit():
    assert "about 1,000 calls" in README and "directly on a 40×40 grid" in README
    source = """if True:
        import maze_dfs, sys
        grid = ["1" + " " * 39, "2" + " " * 39, *[" " * 40] * 38]
        print(sys.getrecursionlimit(), bool(maze_dfs.search(grid)))
        maze_dfs.visit(grid, 0, 0, [[False] * 40 for _ in grid], "rdlu")
    """
    result = run_python("-c", source, allow_traceback=True)
    assert result.stdout == "1000 True\n"
    assert result.stderr.splitlines()[-1].startswith("RecursionError")


def test_readme_states_agent_move_count_and_path_length():
    output = run_script("maze_step.py", "--final", "--path").stdout
    move_count, path_length = re.findall(r": (\d+) moves", output)
    assert f"The {move_count} moves include" in README
    assert f"a path of {path_length} moves" in README
