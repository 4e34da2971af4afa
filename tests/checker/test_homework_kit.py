"""With only the starter and the checker, a student can locate the incorrect line."""

import shutil
from argparse import Namespace

import pytest

import check_solver
from check_solver import MAX_TRACE_LINES
from helpers import BASE_CASES, ROOT, patch_source, run_python

SOLUTION = f"""{BASE_CASES}\
    for row_step, col_step in (-1, 0), (0, 1), (1, 0), (0, -1):
        subpath = visit(grid, row + row_step, col + col_step, visited)
        if subpath:
            return [(row, col)] + subpath
    return []
"""
COMPLETED_STARTER = patch_source("tests/starter.py", ("    return []\n", SOLUTION))


MAZES = check_solver.make_mazes()


@pytest.fixture
def run_checker(tmp_path, monkeypatch, capsys):
    """Return a function that checks one solver with --trace and returns the output lines."""

    def run_checker(source, mazes=MAZES):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        check_solver.check_file("mine.py", mazes, Namespace(shortest=False, trace=True))
        return capsys.readouterr().out.rstrip("\n").split("\n")

    return run_checker


def get_trace_lines(lines):
    """Return the lines that follow the verdict and the maze."""
    return lines[lines.index("search()") :]


def test_kit_runs_alone_and_fails_unmodified_starter(tmp_path):
    shutil.copy(ROOT / "tests/check_solver.py", tmp_path)
    shutil.copy(ROOT / "tests/starter.py", tmp_path)
    (tmp_path / "mine.py").write_text(COMPLETED_STARTER, encoding="utf-8")
    result = run_python("-E", "-S", "check_solver.py", "--trace", "*.py", cwd=tmp_path)
    assert result.stdout.startswith(
        "PASS mine.py\nFAIL starter.py: search returns [], but there is"
    )
    assert result.stderr.splitlines()[1:] == ["1 passed, 1 failed."]


def test_starter_prints_output_in_its_comment():
    result = run_python("-S", "-c", COMPLETED_STARTER)
    assert f"# should be {result.stdout}" in COMPLETED_STARTER


def test_trace_ends_at_first_wrong_step(run_checker):
    assert run_checker(COMPLETED_STARTER.replace('== "2"', "== 2")) == [
        "FAIL mine.py: search returns [], but there is a path (moves: 1)",
        "The maze, with a dot ending each row:",
        "2.",
        "1.",
        "search()",
        "  visit(row=1, col=0)",
        "    visit(row=0, col=0)",
        "      visit(row=-1, col=0)",
        "The first wrong step: at line 30, (0, 0) is the finish, but visit recurses from it. "
        "Check the base cases.",
    ]


def test_trace_finds_late_wrong_step_and_fits_screen(run_checker):
    source = COMPLETED_STARTER.replace(
        "if subpath:", "if subpath and (len(subpath) < 14 or len(grid) < 7):"
    )
    lines = run_checker(source, MAZES[-30:-10])
    assert lines[9] == "... earlier lines are omitted"
    assert "though a recursive call returned a path" in lines[-1]
    assert len(lines) == 24


def test_trace_truncates_infinite_recursion_without_contract(run_checker):
    source = COMPLETED_STARTER.replace("visited[row][col] = True", "pass")
    lines = get_trace_lines(run_checker(source.replace("visited: Flags", "visited: Flags, *args")))
    assert len(lines) == MAX_TRACE_LINES + 1
    assert lines[-1].startswith("... truncated")


SOLVER_VARIANTS = {
    "a nested helper with a tuple": (
        """def search(grid):
    def visit_square(position, visited):
        return [(row, col) for row, col in sorted([position], key=lambda _: 0)]
    return visit_square((7, 8), set())""",
        [
            "search()",
            "  visit_square(position=(7, 8))",
            "  line 3 returns [(7, 8)]",
            "line 4 returns [(7, 8)]",
        ],
    ),
    "a queue": (
        """from collections import deque
def search(grid):
    queue, first_row, count = deque([(1, 0)]), grid[0], 0
    while queue:
        row, col = queue.popleft()
        first_row[0] = "."
        for step in 0, 1, 2:
            if step == 1: break
        break
    return []""",
        [
            "search()",
            "  line 3: count=0",
            "  line 3: queue=deque([(1, 0)])",
            "  line 5: row=1, col=0",
            "  line 5: queue=deque([])",
            "  line 7: step=0",
            "  line 7: step=1",
            "  line 8: break",
            "  line 9: break",
            "line 10 returns []",
        ],
    ),
    "collections that a helper mutates": (
        """def mark(visited, row):
    visited[row][0] = True
    return {row}
def search(grid):
    visited, parents = [[False]], {}
    frontier = mark(visited, 0)
    parents[0] = list(range(99))
    return []""",
        [
            "search()",
            "  line 5: visited=[[False]], parents={}",
            "  mark(row=0)",
            "    line 2: visited=[[True]]",
            "  line 3 returns {0}",
            "  line 6: frontier={0}",
            "  line 7: parents={0: [0, 1, 2, 3, 4, ..., 94, 95, 96, 97, 98]} (length 1)",
            "line 8 returns []",
        ],
    ),
    "swapped and aliased lists": (
        """def extend(items):
    items.append(3)
def search(grid):
    first, second = [1], [2]
    first, second = second, first
    first, second = second, first
    alias = first
    alias.pop()
    extend(second)
    return []""",
        [
            "search()",
            "  line 4: first=[1], second=[2]",
            "  line 5: first=[2], second=[1]",
            "  line 6: first=[1], second=[2]",
            "  line 7: alias=[1]",
            "  line 8: first=[], alias=[]",
            "  extend()",
            "    line 2: items=[2, 3]",
            "  line 2 returns None",
            "line 10 returns []",
        ],
    ),
    "comprehensions": (
        """def search(grid):
    path, queue = [0], [[1], [2]]
    lengths = [len(path) for path in queue]
    grid = [list(line) for line in grid]
    path = [
        path
        for path in queue
    ][0]
    return []""",
        [
            "search()",
            "  line 2: path=[0], queue=[[1], [2]]",
            "  line 3: lengths=[1, 1]",
            "  line 4: grid=[['2'], ['1']]",
            "  line 5: path=[1]",
            "line 9 returns []",
        ],
    ),
    "objects without a repr": (
        """class Frontier: pass
class Node: pass
def search(grid):
    frontier, node = Frontier(), Node(); frontier.queue = []
    node.row, node.parent = 1, node
    frontier.queue.append(node)
    return node""",
        [
            "search()",
            "  line 4: frontier.queue=[]",
            "  line 5: node.row=1",
            "  line 6: frontier.queue=[Node(row=1, parent=Node(...))]",
            "line 7 returns Node(row=1, parent=Node(...))",
        ],
    ),
    "a class": (
        """def search(grid):
    class Solver:
        def visit_square(self, row, name):
            pass
    return Solver().visit_square(3, "up")""",
        ["search()", "  visit_square(row=3)", "  line 4 returns None", "line 5 returns None"],
    ),
    "a generator": (
        """def get_steps():
    yield 0, 1
    return
def search(grid):
    return len([*get_steps()])""",
        [
            "search()",
            "  get_steps()",
            "  line 2 yields (0, 1)",
            "  line 3 returns None",
            "line 5 returns 1",
        ],
    ),
    "libraries and annotations": (
        """def search(grid):
    import dataclasses, statistics
    @dataclasses.dataclass
    class Square:
        row: int
    return statistics.mean([0] * 20_000)""",
        ["search()", "line 6 returns 0"],
    ),
    "prints": (
        """import sys; print("loading")
def search(grid):
    sys.stdout.reconfigure(encoding="utf-8")
    print("one\\nPASS\\x1b[2J", end="")
    return 0""",
        ["search()", "  prints: one", "  prints: PASS\\x1b[2J", "line 5 returns 0"],
    ),
    "an uncaught exception": (
        """def visit_square(row):
    return 1 / row
def search(grid):
    try:
        visit_square(0)
    finally:
        print(visit_square(1))""",
        ["search()", "  visit_square(row=0)", "  line 2 raises ZeroDivisionError"],
    ),
    "a caught exception": (
        """def visit_square(row):
    try:
        return 1 / row
    finally:
        row = 0
def search(grid):
    try:
        visit_square(0)
    except ZeroDivisionError:
        return 0""",
        ["search()", "  visit_square(row=0)", "line 10 returns 0"],
    ),
}


@pytest.mark.parametrize("variant", SOLVER_VARIANTS)
def test_trace_supports_any_solver_structure(variant, run_checker):
    source, trace = SOLVER_VARIANTS[variant]
    assert get_trace_lines(run_checker(source, MAZES[:1])) == trace


def test_trace_shows_failing_search_not_isolated_rerun(run_checker):
    source = COMPLETED_STARTER + "\noriginal_search, searches = search, []\n"
    source += "def search(grid):\n    searches.append(0)\n"
    source += "    return original_search(grid) if len(searches) < 3 else 3"
    lines = run_checker(source)
    assert "only after other mazes" in lines[0]
    assert lines[-1].endswith(" returns 3")


def test_trace_reports_no_wrong_step_if_failure_needs_earlier_mazes(run_checker):
    source = COMPLETED_STARTER.replace("visited[row][col] = True", "VISITED.add((row, col))")
    source = source.replace("visited[row][col]:", "(row, col) in VISITED:") + "VISITED = set()"
    lines = run_checker(source)
    assert "only after other mazes" in lines[0]
    assert not any("wrong step" in line for line in lines)


def test_trace_limits_lines_of_loop_solver(run_checker):
    source = (
        "def search(grid):\n    queue = []\n    while len(queue) < 99:\n        queue.append(0)"
    )
    lines = get_trace_lines(run_checker(source, MAZES[:1]))
    assert len(lines) == MAX_TRACE_LINES + 1
    assert lines[-1].startswith("... truncated")


@pytest.mark.parametrize(("count", "has_details"), [(20, True), (40, False)])
def test_trace_shows_numbers_only_if_all_lines_fit(count, has_details, run_checker):
    source = "def search(grid):\n    queue = []\n"
    source += f"    for index in range({count}):\n        queue.append((index, 0))"
    lines = get_trace_lines(run_checker(source, MAZES[:1]))
    assert ("  line 3: index=7" in lines) == has_details
    assert lines[-2] == f"  line 4: queue=[..., ({count - 1}, 0)] (length {count})"
    assert max(map(len, lines)) <= 79


def test_trace_matches_verdict_of_randomized_solver(run_checker):
    lines = run_checker("import random\ndef search(grid): return random.random()", MAZES[:1])
    assert f"search returns {lines[-1].split()[-1]}," in lines[0]


def test_trace_shows_wrong_step_below_tall_maze(run_checker):
    source = COMPLETED_STARTER.replace("if subpath:", "if 0 < len(subpath) < 20:")
    lines = run_checker(source, MAZES[-1:])
    assert lines[23] == "... earlier lines are omitted"
    assert len(lines) == 30
    assert any(not line.startswith(" ") for line in lines[24:-1])
    assert "though a recursive call returned a path" in lines[-1]
