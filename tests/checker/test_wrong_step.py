"""The checker reports the first call that violates the contract of visit, and no correct call."""

import os
import re
import sys
from types import ModuleType

import pytest

from check_solver import (
    NONE_HINT,
    Tracer,
    diagnose_result,
    get_starter_visit,
    make_mazes,
)
from helpers import BASE_CASES, patch_source

MAZES = make_mazes()
LOOP = "    for r, c in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):\n"
RECURSIVE_CASE = """\
        subpath = visit(grid, r, c, visited)
        if subpath:
            return [(row, col)] + subpath
    return []
"""
BASIC_SOLVER = BASE_CASES + LOOP + RECURSIVE_CASE
CORRECT_SOLVERS = {
    "basic": BASIC_SOLVER,
    "unmarks on backtracking": BASIC_SOLVER.replace(
        "+ subpath\n", "+ subpath\n    visited[row][col] = False\n"
    ),
    "lists for positions": BASIC_SOLVER.replace("[(row, col)]", "[[row, col]]"),
    "marks the grid": BASIC_SOLVER.replace("visited[row][col] = True", "grid[row][col] = 'x'"),
    "catches IndexError": f"""\
    if row < 0 or col < 0 or grid[row][col] == "x" or visited[row][col]:
        return []
    if grid[row][col] == "2":
        return [(row, col)]
    visited[row][col] = True
{LOOP}\
        try:
            return [(row, col)] + (visit(grid, r, c, visited) or [][0])
        except IndexError:
            pass
    return []
""",
    "checks before calling": f"""\
    visited[row][col] = True
{LOOP}\
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and not visited[r][c]:
            if grid[r][c] == "2":
                return [(row, col), (r, c)]
            if grid[r][c] == " " and (subpath := visit(grid, r, c, visited)):
                return [(row, col)] + subpath
    return []
""",
    "marks all its neighbours first": f"""\
    if grid[row][col] == "2":
        return [(row, col)]
    visited[row][col], unvisited_neighbours = True, []
{LOOP}\
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
            if grid[r][c] != "x" and not visited[r][c]:
                visited[r][c] = True
                unvisited_neighbours.append((r, c))
    for r, c in unvisited_neighbours:
{RECURSIVE_CASE}""",
    "tries every neighbour": f"""\
    if not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or visited[row][col]:
        return []
    visited[row][col], best = True, []
    if grid[row][col] in "x2":
        return [(row, col)] if grid[row][col] == "2" else []
{LOOP}\
        best = visit(grid, r, c, visited) or best
    return best and [(row, col)] + best
""",
}


@pytest.fixture
def trace_solver(tmp_path):
    """Return a generator function that yields (error message, violation) for each maze."""

    def trace_solver(body, *patches, mazes=MAZES):
        file, solver = tmp_path / "mine.py", ModuleType("mine")
        source = patch_source("tests/starter.py", ("    return []\n", body), *patches)
        file.write_text(source, encoding="utf-8")
        exec(compile(source, file, "exec"), vars(solver))
        visit_code = get_starter_visit(solver, file)
        with open(os.devnull, "w") as null_file:
            for grid in mazes:
                try:
                    path = solver.search(list(map(list, grid)))
                except Exception as error:
                    path = error
                traces = []
                tracer = Tracer(file, list(map(list, grid)), visit_code, traces.append)
                tracer.trace_search(solver.search, null_file)
                violation = traces[0][-1].partition("first wrong step: ")[2]
                yield diagnose_result(grid, path, False), violation

    previous_trace = sys.gettrace()
    yield trace_solver
    sys.settrace(previous_trace)


def get_first_violation(results):
    """Return the violation on the first maze that fails."""
    return next(violation for error_message, violation in results if error_message)


@pytest.mark.parametrize("solver_name", CORRECT_SOLVERS)
def test_contract_checker_accepts_correct_solver(solver_name, trace_solver):
    assert set(trace_solver(CORRECT_SOLVERS[solver_name], mazes=MAZES[:340:4] + MAZES[-18:-8])) == {
        ("", "")
    }


@pytest.mark.parametrize("solver_name", CORRECT_SOLVERS)
def test_contract_checker_reports_only_injected_bug(solver_name, trace_solver):
    omits_left_step = CORRECT_SOLVERS[solver_name].replace(", (row, col - 1):", ":")
    violations = [
        violation
        for error_message, violation in trace_solver(omits_left_step, mazes=MAZES[:340:4])
        if error_message
    ]
    assert len(violations) > 10
    for violation in violations:
        position, neighbour = map(eval, re.findall(r"\(\d+, \d+\)", violation))
        assert neighbour == (position[0], position[1] - 1), violation


BASE_CASE_HINT, VISITED_HINT = "Check the base cases.", "Check how you mark and test visited."
CONDITION_HINT, LOOP_HINT = (
    "Look for a condition that rejects too many squares, or a missing direction.",
    "Check the loop over neighbours.",
)
STEPS_HINT = "Check the steps: each moves one square up, down, left or right."
RESULT_HINT = "Check how the result is built."


@pytest.mark.parametrize(
    ("old", "new", "expected_text", "hint"),
    [
        (
            "row < 0 or col < 0 or ",
            "",
            "(-1, 0) is out of bounds, but visit returns [(-1, 0)]",
            BASE_CASE_HINT,
        ),
        (
            "col >= len",
            "col > len",
            "is out of bounds, but visit raises IndexError",
            BASE_CASE_HINT,
        ),
        ('== "x"', '== "X"', "is a wall, but visit recurses", BASE_CASE_HINT),
        (
            "return [(row, col)]\n",
            "return True\n",
            "returns True instead of [(0, 0)]",
            BASE_CASE_HINT,
        ),
        (
            "return [(row, col)]\n",
            "return []\n",
            "is the finish, but visit returns []",
            BASE_CASE_HINT,
        ),
        ("[col] = True", "[col] == True", "is already on the call stack", VISITED_HINT),
        (
            '== "x"',
            '!= " "',
            "on (1, 0), visit returns [] without a recursive call",
            CONDITION_HINT,
        ),
        (
            "return [(row, col)] + subpath",
            "break",
            "though a recursive call returned a path",
            LOOP_HINT,
        ),
        ("(row, col + 1), ", "", "(0, 1) leads to the finish and was not visited", LOOP_HINT),
        ("[(row, col)] + subpath", "subpath + [(row, col)]", "the path is backwards", RESULT_HINT),
        (
            "[(row, col)] + subpath",
            "subpath",
            "begins at (0, 0), but should start at (1, 0)",
            RESULT_HINT,
        ),
        ("[(row, col)] + subpath", "[row, col] + subpath", "a path is a list of", RESULT_HINT),
        (
            "+ subpath\n    return []",
            "+ subpath",
            f"returns None, but a path is a list of (row, col) positions. {RESULT_HINT}",
            NONE_HINT,
        ),
        ("[(row, col)] + subpath", "subpath.insert(0, (row, col))", "returns None", NONE_HINT),
        (
            "(row - 1, col), ",
            "(row - 1, col + 1), ",
            "recurses to (0, 1), which is not adjacent",
            STEPS_HINT,
        ),
        (
            "(grid, r, c, visited)",
            "(grid, row, col, visited)",
            "to (1, 0), which is not",
            STEPS_HINT,
        ),
    ],
)
def test_contract_checker_names_part_of_visit(old, new, expected_text, hint, trace_solver):
    assert BASIC_SOLVER.count(old) == 1
    violation = get_first_violation(trace_solver(BASIC_SOLVER.replace(old, new)))
    assert expected_text in violation
    assert violation.endswith(hint)


def test_contract_checker_reports_premature_visited_mark(trace_solver):
    violation = get_first_violation(
        trace_solver(
            BASIC_SOLVER.replace("visited[row][col] = True", "visited[row - 1][col] = True")
        )
    )
    assert violation.endswith("The square was marked in visited before this call.")


SEARCH_DOCSTRING = (
    '"""Return a path through grid from the start to the finish, or []. Keep this for DFS."""'
)
OMITS_RIGHT_STEP = BASIC_SOLVER.replace("(row, col + 1), ", "")


@pytest.mark.parametrize(
    "patch",
    [
        ('line.index("1"), visited)', 'line.index("1"), visited) or []'),
        ("visited: Flags) -> Path:", "visited: Flags, path=None) -> Path:"),
        ("def visit(grid: Grid, row: int, col", "def visit(grid: Grid, col: int, row"),
        ('if __name__ == "__main__":', "def search(grid): return []\nif False:"),
    ],
)
def test_contract_checker_is_disabled_if_search_or_parameters_change(patch, trace_solver):
    assert get_first_violation(trace_solver(OMITS_RIGHT_STEP, patch)) == ""


@pytest.mark.parametrize(
    "patch",
    [
        ("type Grid =", "Grid ="),  # as in the starter of version 4.0
        (SEARCH_DOCSTRING, "# mine"),
    ],
)
def test_contract_checker_is_enabled_after_unrelated_changes(patch, trace_solver):
    assert get_first_violation(trace_solver(OMITS_RIGHT_STEP, patch)).endswith(LOOP_HINT)


def test_contract_checker_is_disabled_for_misordered_arguments(trace_solver):
    assert (
        get_first_violation(
            trace_solver(BASIC_SOLVER.replace("(grid, r, c, visited)", "(r, c, grid, visited)"))
        )
        == ""
    )


@pytest.mark.parametrize(
    ("old", "new", "expected_source"),
    [
        ('== "2"', "== 2", "subpath = visit(grid, r, c, visited)"),
        ("[(row, col)] + subpath", "subpath", "return subpath"),
        ("col >= len", "col > len", 'if grid[row][col] == "x" or visited[row][col]:'),
    ],
)
def test_contract_checker_names_running_line(old, new, expected_source, trace_solver, tmp_path):
    violation = get_first_violation(trace_solver(BASIC_SOLVER.replace(old, new)))
    line_number = int(re.match(r"at line (\d+), ", violation)[1])
    source_lines = (tmp_path / "mine.py").read_text().splitlines()
    assert source_lines[line_number - 1].strip() == expected_source
