"""The depth-first search makes the lesson's calls, and can trace them."""

import re
from argparse import Namespace
from itertools import count, cycle, permutations

import pytest

import maze_dfs
import maze_optimal
from check_solver import find_positions, generate_random_mazes
from helpers import (
    REFERENCE_CASES,
    STEP_HINT,
    STEPS,
    is_valid_path,
    make_blank_grid,
    run_script,
    write_maze,
)


@pytest.mark.parametrize("case", [case for case in REFERENCE_CASES if "dfs" in case])
def test_dfs_matches_reference_calls(case, tmp_path):
    expected = case["dfs"]
    move_count = len(find_positions(expected["rows"], ".")) + 1
    last_line = f"Path: {move_count} moves" if expected["solved"] else "Maze cannot be solved."
    result = run_script("maze_dfs.py", write_maze(tmp_path, case["rows"]), "--stats")
    assert result.stdout.splitlines() == [
        *expected["rows"],
        f"Calls: {expected['calls']}",
        last_line,
    ]
    assert result.returncode == (0 if expected["solved"] else 1)


def find_path_iteratively(grid, order):
    """Return the path and the set of visited positions, using an explicit stack."""
    passable, visited, stack = find_positions(grid, " 12"), set(), [list(find_positions(grid, "1"))]
    while stack:
        path = stack.pop()
        row, col = path[-1]
        if (row, col) in passable - visited:
            visited.add((row, col))
            if grid[row][col] == "2":
                return path, visited
            stack += [
                [*path, (row + STEPS[direction][0], col + STEPS[direction][1])]
                for direction in reversed(order)
            ]
    return [], visited


def test_dfs_matches_iterative_search_in_any_order():
    for grid, order in zip(
        generate_random_mazes(240, 8), cycle(map("".join, permutations("rdlu")))
    ):
        path, visited = find_path_iteratively(grid, order)
        tracer = maze_dfs.CallTracer(Namespace(trace=False, step=False, dead_ends=True))
        assert maze_dfs.search(grid, order) == tracer.trace_search(grid, order) == path
        assert find_positions(tracer.display_grid, "o") == (visited - set(path)) & find_positions(
            grid, " "
        )


def test_dfs_and_bfs_agree_on_solvability_with_valid_paths():
    for grid in generate_random_mazes(400, 10):
        paths = maze_optimal.breadth_first_search(grid), maze_dfs.search(grid)
        assert not any(paths) or all(path and is_valid_path(grid, path) for path in paths)


def test_dead_ends_option_never_marks_start(tmp_path):
    result = run_script("maze_dfs.py", write_maze(tmp_path, ["1 x2", " xx "]), "--dead-ends")
    assert result.stdout == "1ox2\noxx \nMaze cannot be solved.\n"


@pytest.mark.parametrize("order", ["", "rdl", "rrdl", "rdlur", "nsew"])
def test_order_option_requires_each_direction_once(order):
    result = run_script("maze_dfs.py", "--order", order)
    assert (result.returncode, result.stdout) == (2, "")
    assert "once each" in result.stderr


def test_order_option_accepts_upper_case():
    result = run_script("maze_dfs.py", "mazes/tiny.txt", "--order", "DRlu", "--stats")
    assert "Calls: 5\n" in result.stdout


def test_trace_has_one_line_per_call_before_normal_output():
    baseline = run_script("maze_dfs.py", "mazes/x.txt", "--stats").stdout
    traced_output = run_script("maze_dfs.py", "mazes/x.txt", "--stats", "--trace").stdout
    assert traced_output.endswith(baseline)
    calls = [
        line for line in traced_output.removesuffix(baseline).splitlines() if "back at" not in line
    ]
    assert f"Calls: {len(calls)}\n" in baseline


def test_trace_lines_stay_short_at_any_depth(tmp_path):
    lines = run_script(
        "maze_dfs.py", write_maze(tmp_path, make_blank_grid(5000, 1)), "--trace"
    ).stdout.splitlines()
    assert max(map(len, lines)) < 80
    assert "[depth 4999] down (4999, 0): finish" in map(str.strip, lines)


def test_dfs_finds_path_of_million_squares(tmp_path):
    result = run_script(
        "maze_dfs.py", write_maze(tmp_path, make_blank_grid(1, 1_000_000)), "--stats"
    )
    assert result.stdout == "1" + "." * 999_998 + "2\nCalls: 1000000\nPath: 999999 moves\n"


TINY_STEPS = [  # the grid, the trace line and the call stack
    ("@ \n x\n 2", "start (0, 0): searching on", "(depth 0): (0, 0)"),
    ("1@\n x\n 2", "  right (0, 1): searching on", "(depth 1): (0, 0) > (0, 1)"),
    ("1@\n x\n 2", "  back at (0, 1): dead end", "(depth 1): (0, 0) > (0, 1)"),
    ("1o\n@x\n 2", "  down (1, 0): searching on", "(depth 1): (0, 0) > (1, 0)"),
    ("1o\n.x\n@2", "    down (2, 0): searching on", "(depth 2): (0, 0) > (1, 0) > (2, 0)"),
    ("1o\n.x\n.@", "      right (2, 1): finish", "(depth 3): (0, 0) > (1, 0) > (2, 0) > (2, 1)"),
    ("1o\n.x\n@2", "    back at (2, 0): on the path", "(depth 2): (0, 0) > (1, 0) > (2, 0)"),
    ("1o\n@x\n*2", "  back at (1, 0): on the path", "(depth 1): (0, 0) > (1, 0)"),
    ("@o\n*x\n*2", "back at (0, 0): on the path", "(depth 0): (0, 0)"),
]
TINY_FRAMES = [f"{grid}\n{event}\nCall stack {stack}\n" for grid, event, stack in TINY_STEPS]


@pytest.mark.parametrize("stdin_text", ["", "\n" * 9, "\nr\nq\n"])
def test_step_option_draws_each_call_and_return_before_normal_output(stdin_text):
    result = run_script("maze_dfs.py", "mazes/tiny.txt", "--step", stdin_text=stdin_text)
    assert result.stdout == "\n".join([*TINY_FRAMES, "1 \n.x\n.2\nPath: 3 moves\n"])
    assert (result.returncode, result.stderr) == (0, STEP_HINT)


@pytest.mark.parametrize("enter_count", [0, 2, 4])
def test_step_option_advances_one_frame_per_enter_and_quits_on_q(enter_count):
    result = run_script(
        "maze_dfs.py", "mazes/tiny.txt", "--step", stdin_text="\n" * enter_count + "q\n"
    )
    assert (result.returncode, result.stdout) == (0, "\n".join(TINY_FRAMES[: enter_count + 1]))


@pytest.mark.parametrize("maze", ["no_path.txt", "two_paths.txt"])
@pytest.mark.parametrize("order", ["rdlu", "uldr"])
def test_step_option_frames_match_trace(maze, order):
    arguments = "maze_dfs.py", f"mazes/{maze}", "--order", order, "--trace"
    trace, marks = [], {}
    frames = run_script(*arguments, "--step").stdout.split("\n\n")[:-1]
    for frame in frames:
        drawing, lines = frame.splitlines()[:5], frame.splitlines()[5:]
        assert lines.pop(1).startswith("Call stack")
        trace += lines
        current_position = tuple(map(int, re.findall(r"\d+", lines[0])[-2:]))
        assert find_positions(drawing, "@") == {current_position}
        for event, mark in ("searching on", "."), ("dead end", "o"), ("on the path", "*"):
            expected = {position for position in marks if marks[position] == event}
            assert find_positions(drawing, mark) == expected - find_positions(drawing, "12@")
        marks[current_position] = lines[0].split(": ")[1]
    assert trace == run_script(*arguments).stdout.splitlines()[:-6]
    assert len(frames) == sum(line.endswith(("on", "end", "path", "finish")) for line in trace)


@pytest.mark.parametrize("is_stepped", [False, True])
@pytest.mark.parametrize("successful_count", [100, 101, 102, 103, 250, 450])
def test_tracer_stops_printing_after_write_error(successful_count, is_stepped, monkeypatch):
    call_counter = count()

    def print_until_pipe_closes(*args, **kwargs):
        if next(call_counter) >= successful_count:
            raise BrokenPipeError

    options = Namespace(trace=True, step=is_stepped, dead_ends=False, file="-")
    with monkeypatch.context() as patcher, pytest.raises(BrokenPipeError):
        patcher.setattr("builtins.print", print_until_pipe_closes)
        maze_dfs.CallTracer(options).trace_search(make_blank_grid(200, 1), "rdlu")
    assert next(call_counter) <= successful_count + 2  # independent of the call stack's depth


@pytest.mark.parametrize("first_row", [0, 1000, 4_000_000])
def test_format_call_stack_elides_only_oldest_calls_that_do_not_fit(first_row):
    for depth in *range(30), 10_000:
        call_stack = [(first_row + offset, 0) for offset in range(depth + 1)]
        line = maze_dfs.format_call_stack(call_stack)
        prefix, _, labels_text = line.partition(": ")
        labels = labels_text.removeprefix("... > ").split(" > ")
        assert (prefix, len(line) <= 79) == (f"Call stack (depth {depth})", True)
        assert labels == list(map(str, call_stack[-len(labels) :]))
        assert ("..." in line) == (len(labels) < len(call_stack))
        assert "..." not in line or len(line) + len(f"{labels[0]} > ") > 79
