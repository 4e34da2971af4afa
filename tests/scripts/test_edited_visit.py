"""However a student edits visit, the tracer reports what its calls really did."""

from argparse import Namespace

import pytest

import maze_dfs
from helpers import (
    NO_LOWER_BOUND_CHECK,
    NO_RETURN,
    NO_VISITED_MARK,
    NO_WALL_CHECK,
    make_blank_grid,
    patch_source,
    run_python,
    run_script,
)

TRACER_OPTIONS = "--step", "--trace", "--stats", "--dead-ends"
DEPTH_PARAMETER = "Flags, order: str)", "Flags, order: str, depth=0)"
CALL_ARGUMENTS = "col + col_step, visited, order)"
EQUIVALENT_PATCHES = {
    "a depth": [DEPTH_PARAMETER, (CALL_ARGUMENTS, "col + col_step, visited, order, depth + 1)")],
    "a keyword depth": [
        DEPTH_PARAMETER,
        (CALL_ARGUMENTS, "col + col_step, visited, order, depth=depth + 1)"),
    ],
    "keyword arguments": [(CALL_ARGUMENTS, "col + col_step, order=order, visited=visited)")],
}
CHECKS_BEFORE_CALL = (
    "= STEPS[direction]\n",
    """= STEPS[direction]
        neighbour = row + row_step, col + col_step
        if neighbour not in common.get_neighbours(grid, row, col):
            continue
        if visited[row + row_step][col + col_step]:
            continue
""",
)
CATCHES_INDEX_ERROR = [
    ("not (0 <= row < len(grid) and 0 <= col < len(grid[0]))", "row < 0 or col < 0"),
    (
        f"        path = visit(grid, row + row_step, {CALL_ARGUMENTS}\n",
        f"""        try:
            path = visit(grid, row + row_step, {CALL_ARGUMENTS}
        except IndexError:
            continue
""",
    ),
]
WRAP_AROUND = "    if not (0 <= row < len(grid) and", "    row %= len(grid)\n    if not (True and"


def get_trace_lines(patches, maze="mazes/tiny.txt"):
    result = run_script("maze_dfs.py", maze, "--trace", patches=patches)
    assert result.stderr == ""
    return [line.strip() for line in result.stdout.splitlines()]


@pytest.mark.parametrize("patch", [NO_LOWER_BOUND_CHECK, NO_RETURN, NO_WALL_CHECK, WRAP_AROUND])
def test_tracer_does_not_change_result(patch):
    untraced = run_script("maze_dfs.py", "mazes/tiny.txt", patches=[patch])
    traced = run_script("maze_dfs.py", "mazes/tiny.txt", *TRACER_OPTIONS, patches=[patch])
    assert traced.stdout.splitlines()[-1] == untraced.stdout.splitlines()[-1]


@pytest.mark.parametrize("name", EQUIVALENT_PATCHES)
def test_tracer_supports_other_parameters(name):
    result = run_script(
        "maze_dfs.py", "mazes/x.txt", *TRACER_OPTIONS, patches=EQUIVALENT_PATCHES[name]
    )
    assert result.stdout == run_script("maze_dfs.py", "mazes/x.txt", *TRACER_OPTIONS).stdout


def test_trace_shows_discarded_path_when_return_is_deleted():
    lines = get_trace_lines([NO_RETURN])
    assert lines.index("right (2, 1): finish") < lines.index("back at (2, 0): dead end")


def test_trace_enters_wall_without_wall_check():
    assert "down (1, 1): searching on" in get_trace_lines([NO_WALL_CHECK])
    assert not any(
        line.endswith("wall") for line in get_trace_lines([NO_WALL_CHECK], "mazes/two_paths.txt")
    )


def test_trace_shows_negative_index_without_lower_bound_check():
    assert "up (-1, 1): finish" in get_trace_lines([NO_LOWER_BOUND_CHECK])


@pytest.mark.parametrize("maze", ["mazes/tiny.txt", "mazes/x.txt", "mazes/no_path.txt"])
def test_tracer_finds_same_dead_ends_if_visit_checks_before_call(maze):
    result = run_script("maze_dfs.py", maze, "--dead-ends", patches=[CHECKS_BEFORE_CALL])
    assert "o" in result.stdout.rsplit("\n", 2)[0]
    assert result.stdout == run_script("maze_dfs.py", maze, "--dead-ends").stdout


@pytest.mark.parametrize("maze", ["mazes/tiny.txt", "mazes/no_path.txt"])
def test_tracer_reports_caught_exception_on_its_own_line(maze):
    output = run_script("maze_dfs.py", maze, *TRACER_OPTIONS, patches=CATCHES_INDEX_ERROR).stdout
    baseline = run_script("maze_dfs.py", maze, *TRACER_OPTIONS).stdout
    assert "raises IndexError" in output
    assert output.replace("raises IndexError", "out of bounds") == baseline


def test_tracer_reports_leaf_dead_end():
    assert get_trace_lines([CHECKS_BEFORE_CALL])[:2] == [
        "start (0, 0): searching on",
        "right (0, 1): dead end",
    ]


def test_tracer_reports_early_return_as_dead_end():
    assert get_trace_lines([("if visited[row][col]:", "if True:")])[0] == "start (0, 0): dead end"
    assert "right (0, 1): dead end" in get_trace_lines(
        [("if visited[row][col]:", "if row or col:")]
    )


@pytest.mark.parametrize("maze", ["mazes/tiny.txt", "mazes/x.txt"])
@pytest.mark.parametrize("options", [[], ["--trace"], ["--stats"], ["--step"]])
def test_dfs_raises_short_recursion_error_without_visited_mark(maze, options):
    source = patch_source("maze_dfs.py", NO_VISITED_MARK)
    result = run_python("-c", source, maze, *options, allow_traceback=True)
    assert result.stderr.splitlines()[-1].startswith("RecursionError")
    assert result.stderr.count("\n") < 40
    assert result.stdout.count("searching on") < 2000


def test_tracer_restores_visit_after_exception(monkeypatch):
    def raise_error(grid, row, col, visited, order):
        raise ZeroDivisionError

    monkeypatch.setattr(maze_dfs, "visit", raise_error)
    tracer = maze_dfs.CallTracer(Namespace(trace=False, step=False, dead_ends=True))
    with pytest.raises(ZeroDivisionError):
        tracer.trace_search(make_blank_grid(2, 2), "rdlu")
    assert maze_dfs.visit is raise_error
