"""The homework checker passes correct solvers, and diagnoses incorrect ones."""

import os
import re
import sys
from itertools import permutations

import pytest

import check_solver
import common
import maze_optimal
from check_solver import get_shortest_distance
from helpers import (
    ENVIRONMENT,
    NO_COPY,
    NO_LOWER_BOUND_CHECK,
    NO_RETURN,
    NO_VISITED_MARK,
    NO_WALL_CHECK,
    ROOT,
    patch_source,
    run_python,
    start_process,
)

DFS_SOURCE, OPTIMAL_SOURCE = patch_source("maze_dfs.py"), patch_source("maze_optimal.py")
MAZES = check_solver.make_mazes()
VISIT_BODY = DFS_SOURCE[
    DFS_SOURCE.index("    if not (0 <= row") : DFS_SOURCE.index("\n\ndef search")
]
KEEPS_DEAD_ENDS = """
def search(grid):
    path = []
    def visit(r, c):
        is_in_bounds = 0 <= r < len(grid) and 0 <= c < len(grid[0])
        if is_in_bounds and grid[r][c] != "x" and (r, c) not in path:
            path.append((r, c))
            neighbours = (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)
            return grid[r][c] == "2" or any(visit(*position) for position in neighbours)
    [start] = [(r, row.index("1")) for r, row in enumerate(grid) if "1" in row]
    return path if visit(*start) else []
"""
MUTATES_GRID = """
import os, maze_dfs
def search(grid):
    print("debug output")
    os.write(2, b"debug output")
    path = maze_dfs.search(grid, "uldr")
    grid.clear()
    return [list(position) for position in path]
if __name__ == "__main__":
    input()
"""
KEEPS_GLOBAL_STATE = """
import maze_dfs
def search(grid, visited=[[False] * 5 for _ in range(5)]):
    return maze_dfs.visit(grid, *maze_dfs.common.find_square(grid, "1"), visited, "rdlu")[::-1]
"""
INSPECTS_ENVIRONMENT = """
import os, sys
from maze_dfs import search
sys.stdout.reconfigure(encoding="utf-8")
assert open("maze.txt").read() == "1 2.\\n"
assert sys.argv == ["mine.py"]
assert os.path.samefile(sys.path[0], ".") and os.path.samefile(__file__, "mine.py")
def annotated(row: int): pass
assert annotated.__annotations__ == {"row": int}
"""
DEFINES_DATACLASS = """
from __future__ import annotations
import dataclasses, maze_dfs
def search(grid):
    @dataclasses.dataclass
    class Square:
        row: int
    return maze_dfs.search(grid)
"""
SWAPS_ROW_AND_COL = """
import maze_dfs
def search(grid):
    return [(col, row) for row, col in maze_dfs.search(grid)]
"""
NEVER_RETURNS_EMPTY = """
import common, maze_dfs
def search(grid):
    return maze_dfs.search(grid) or [common.find_square(grid, "1")]
"""
BEST_FIRST = """
from common import find_square, get_neighbours
def search(grid):
    finish = find_square(grid, "2")
    def get_priority(path):
        row_distance = abs(path[-1][0] - finish[0])
        col_distance = abs(path[-1][1] - finish[1])
        return PRIORITY
    paths, visited = [[find_square(grid, "1")]], set()
    while paths:
        paths.sort(key=get_priority)
        path = paths.pop(0)
        if path[-1] == finish:
            return path
        if path[-1] not in visited:
            visited.add(path[-1])
            paths += [path + [position] for position in get_neighbours(grid, *path[-1])]
    return []
"""
NOTICE = check_solver.NOTICE + "\n"
INCORRECT_SOLVERS = {
    "negative": (
        patch_source("maze_dfs.py", NO_LOWER_BOUND_CHECK),
        r"move \d goes to .*-1.* out of bounds",
    ),
    "dead_ends": (KEEPS_DEAD_ENDS, r"move \d goes to .*, which is not adjacent to"),
    "no_mark": (
        patch_source("maze_dfs.py", NO_VISITED_MARK),
        r"line \d+ raises RecursionError.*visited\?$",
    ),
    "no_up": (patch_source("maze_dfs.py", ('ORDER = "rdlu"', 'ORDER = "rdl"')), "there is a path"),
    "walls": (patch_source("maze_dfs.py", NO_WALL_CHECK), r"move \d goes to .*, which is a wall"),
    "no_return": (patch_source("maze_dfs.py", NO_RETURN), "there is a path"),
    "backwards": (patch_source("maze_dfs.py", ("order)[::-1]", "order)")), "the path is backwards"),
    "no_start": (
        patch_source("maze_dfs.py", ("order)[::-1]", "order)[-2::-1]")),
        r"begins at .* at \(1, 0\)$",
    ),
    "global_state": (KEEPS_GLOBAL_STATE, "py: it fails only after other mazes"),
    "truncated": (
        patch_source("maze_dfs.py", ("order)[::-1]", "order)[:0:-1]")),
        "the path ends at",
    ),
    "no_body": (DFS_SOURCE.replace(VISIT_BODY, ""), "raises TypeError: .*subscriptable$"),
    "columns_first": (SWAPS_ROW_AND_COL, r"the path begins at .*; positions are \(row, col\)"),
    "never_empty": (NEVER_RETURNS_EMPTY, r"this maze has no path, so return \[\]"),
    "true": ("def search(grid): return True", "search returns True, expected a list"),
    "none": ("def search(grid): return [].append(1)", "returns None.*missing return.*append"),
    "strings": ("def search(grid): return ['up']", r"search returns \['up'\], expected a list"),
    "syntax": ("\ndef search(grid)", r"raises SyntaxError.*line 2"),
    "no_search": ("def solve(grid): return []", "no function search"),
    "reads_input": ("name = input('Name? ')", r"waits for input\(\)"),
    "exits": ("raise SystemExit(0)", "line 1 raises SystemExit"),
    "crashes": ("import os\ndef search(grid): os._exit(0)", "exited or crashed"),
    "escapes": ("raise ValueError('\\x1b[2J\\nPASS')", r"ValueError: \\x1b\[2J\\nPASS"),
}


def run_checker(directory, solvers, *arguments):
    for name, source in solvers.items():
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / f"{name}.py").write_text(source, encoding="utf-8")
    return run_python(ROOT / "tests/check_solver.py", *arguments, cwd=directory)


def find_first_error(source, shortest):
    """Return the diagnosis of the first incorrect result of the solver in source, or PASS."""
    namespace = {"__name__": "mine"}
    exec(source, namespace)
    errors = (
        check_solver.diagnose_result(grid, namespace["search"](grid), shortest) for grid in MAZES
    )
    return next(filter(None, errors), "PASS")


# These need the checker's subprocess. The others are checked in this process, which is faster.
BATCH_SOLVERS = ["no_up", "no_mark", "no_body", "global_state"]
BATCH_SOLVERS += ["syntax", "no_search", "reads_input", "exits", "crashes", "escapes"]


@pytest.mark.parametrize("name", [name for name in INCORRECT_SOLVERS if name not in BATCH_SOLVERS])
def test_diagnosis_names_error_in_result(name):
    source, message = INCORRECT_SOLVERS[name]
    assert re.search(message, find_first_error(source, shortest=False))


@pytest.fixture(scope="module")
def batch_result(tmp_path_factory):
    solvers = {name: INCORRECT_SOLVERS[name][0] for name in BATCH_SOLVERS} | {
        "zz_correct": DFS_SOURCE
    }
    return run_checker(tmp_path_factory.mktemp("class"), solvers, "*.py")


@pytest.mark.parametrize("name", BATCH_SOLVERS)
def test_checker_prints_one_verdict_per_incorrect_solver(name, batch_result):
    [verdict] = [line for line in batch_result.stdout.splitlines() if f" {name}.py:" in line]
    assert verdict.startswith("FAIL")
    assert re.search(INCORRECT_SOLVERS[name][1], verdict)


def test_checker_continues_after_failing_file(batch_result):
    assert (batch_result.returncode, batch_result.stdout.splitlines()[-1]) == (
        1,
        "PASS zz_correct.py",
    )
    hint = "Add --trace to see the calls that led to a failure.\n"
    assert batch_result.stderr == f"{NOTICE}{hint}1 passed, {len(BATCH_SOLVERS)} failed.\n"


def test_checker_prints_smallest_failing_maze_in_saved_format(batch_result):
    maze = re.search(
        r"no_up.py.*\nThe maze, with a dot ending each row:\n((?:.*\.\n)+)\n", batch_result.stdout
    )[1]
    assert common.parse(maze) == [["2"], ["1"]]


def test_checker_passes_any_valid_path_and_hides_solver_output(tmp_path):
    solvers = {"a": DFS_SOURCE, "b": OPTIMAL_SOURCE, "c[1]": MUTATES_GRID}
    result = run_checker(tmp_path, solvers, "a.py", "b.py", "c[1].py")
    assert (result.returncode, result.stdout) == (0, "PASS a.py\nPASS b.py\nPASS c[1].py\n")
    assert "debug output" not in result.stderr


def test_load_solver_runs_file_in_its_own_directory(tmp_path):
    solvers = {"environment/mine": INSPECTS_ENVIRONMENT, "dataclass/mine": DEFINES_DATACLASS}
    solvers["lazy/mine"] = "lazy from maze_dfs import search"
    for name in "helpers", "solver", "queue", "random", "check_solver":
        solvers |= {f"{name}/{name}": DFS_SOURCE, f"{name}/mine": f"from {name} import search"}
    (tmp_path / "environment").mkdir()
    (tmp_path / "environment/maze.txt").write_text("1 2.\n")
    verdicts = run_checker(tmp_path, solvers, "*/mine.py").stdout.splitlines()
    assert [verdict for verdict in verdicts if not verdict.startswith("PASS")] == []
    assert len(verdicts) == 8


def test_shortest_option_requires_fewest_moves(tmp_path):
    no_copy = patch_source("maze_optimal.py", NO_COPY)
    result = run_checker(
        tmp_path, {"a": OPTIMAL_SOURCE, "b": DFS_SOURCE, "c": no_copy}, "--shortest", "?.py"
    )
    assert re.match(
        r"PASS a.py\nFAIL b.py: the path takes \d moves, but the shortest takes \d", result.stdout
    )
    assert "FAIL c.py: the path takes" in result.stdout


@pytest.mark.parametrize(
    ("priority", "verdict"),
    [
        ("len(path) + row_distance + col_distance", "PASS"),
        ("row_distance + col_distance", "the shortest takes"),
        ("row_distance**2 + col_distance**2", "the shortest takes"),
        ("len(path) + row_distance**2 + col_distance**2", "the shortest takes"),
        ("len(path) + 2 * (row_distance + col_distance)", "the shortest takes"),
    ],
)
def test_shortest_option_fails_greedy_search_and_inadmissible_heuristic(priority, verdict):
    assert re.search(
        verdict, find_first_error(BEST_FIRST.replace("PRIORITY", priority), shortest=True)
    )


def test_diagnosis_rejects_repeated_position():
    message = check_solver.diagnose_result(["1 2"], [(0, 0), (0, 1), (0, 0), (0, 1), (0, 2)], False)
    assert message == "move 2 goes to (0, 0), which is already on the path"


def test_diagnosis_accepts_any_integer_type():
    class CustomInteger(float):  # not an int, like NumPy's
        __index__ = float.__int__

    assert (
        check_solver.diagnose_result(
            ["12"], [(CustomInteger(0), CustomInteger(0)), [0, CustomInteger(1)]], True
        )
        == ""
    )
    assert "expected a list of" in check_solver.diagnose_result(["12"], [(0, 0), (0, 1.0)], True)


def test_diagnosis_hints_at_row_col_only_if_swap_fixes_path():
    grid = ["x1", "2 "]
    assert "(row, col)" not in check_solver.diagnose_result(grid, [(1, 0)], False)
    assert "(row, col)" not in check_solver.diagnose_result(
        ["1x", " 2"], [(0, 0), (0, 1), (1, 1)], False
    )
    assert "(row, col)" in check_solver.diagnose_result(["21"], [(1, 0), (0, 0)], False)


def test_shortest_option_rejects_smallest_detour():
    grid, detour = ["12", "  "], [(0, 0), (1, 0), (1, 1), (0, 1)]
    assert check_solver.diagnose_result(grid, detour, False) == ""
    assert (
        check_solver.diagnose_result(grid, detour, True)
        == f"the path takes 3 moves, but the shortest takes 1; search returns {detour}. "
        + check_solver.DETOUR_HINT
    )


def test_checker_fails_pattern_without_matches(tmp_path):
    result = run_checker(tmp_path, {}, "*.py")
    assert (result.returncode, result.stdout) == (1, "FAIL *.py: there is no such file\n")


def test_checker_reports_directory_argument(tmp_path):
    assert run_checker(tmp_path, {}, ".").stdout.startswith("FAIL .: it is a directory; ")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may not limit memory")
def test_checker_reports_memory_error_for_one_file_only(tmp_path):
    solvers = {"a": "def search(grid):\n    bytes(2 << 30)", "b": DFS_SOURCE}
    lines = run_checker(tmp_path, solvers, "?.py").stdout.splitlines()
    assert lines[0].startswith("FAIL a.py: line 2 runs out of memory; ")
    assert lines[-1] == "PASS b.py"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may not limit memory")
def test_checker_reports_deep_recursion_as_out_of_memory(tmp_path):
    (tmp_path / "deep.py").write_text(
        "import sys\nsys.setrecursionlimit(10**9)\nallocation = bytes(980 << 20)\n"
        "def search(grid):\n    return search(grid)"
    )
    failure = check_solver.find_first_failure(str(tmp_path / "deep.py"), [["12"]], False)
    assert "runs out of memory" in failure.message


@pytest.mark.parametrize("stdout", ["io.StringIO()", "None"], ids=["a notebook", "pythonw"])
def test_checker_runs_without_real_stdout(stdout):
    result = run_python(
        "-c",
        f"""if True:
        import io, sys
        sys.stdout = sys.stderr = {stdout}
        sys.argv[1:] = ["maze_dfs.py"]
        del __spec__  # as on a notebook's second %run
        __file__ = "tests/check_solver.py"
        exec(open(__file__, encoding="utf-8").read())
    """,
    )
    assert result.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="start_process needs signals")
def test_checker_exits_silently_on_closed_pipe():
    with start_process("tests/check_solver.py", ROOT / "maze_dfs.py") as process:
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, NOTICE)


BLOCKED_SOLVER = """\
import queue
def search(grid):
    frontier = queue.Queue()
    while frontier:
        frontier.get()
"""
INFINITE_LOOP = "def search(grid):\n    while grid: pass"


@pytest.mark.parametrize(
    ("source", "expected_text"),
    [
        (INFINITE_LOOP, "search took over 1 s, and line 2 was running"),
        (BLOCKED_SOLVER, "search took over 1 s, and line 5 was running"),
        ("import time\ntime.sleep(99)", "loading took over 1 s, and line 2 was running"),
        ("def search(grid): sum(range(10**15))", "search took over 1 s"),
    ],
    ids=["infinite loop", "blocking call", "loading", "loop in C"],
)
def test_timeout_names_causes_and_running_line(source, expected_text, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(source)
    monkeypatch.setattr(check_solver, "TIMEOUT_SECONDS", 1)
    failure = check_solver.find_first_failure(str(tmp_path / "mine.py"), [["12"]], False)
    causes = "an infinite loop, a call that blocks, or exponential time"
    assert failure.message == f"timeout: {expected_text}; look for {causes}"


@pytest.mark.parametrize(
    ("source", "line_number"), [(INFINITE_LOOP, 2), (BLOCKED_SOLVER, 5)], ids=["loop", "blocked"]
)
def test_trace_is_sent_if_search_never_returns(source, line_number, tmp_path):
    (tmp_path / "mine.py").write_text(source)
    lines = check_solver.receive_trace(str(tmp_path / "mine.py"), [["12"]])
    assert (lines[0], lines[-1]) == ("search()", f"... truncated; line {line_number} was running")


def test_notice_and_help_state_limit_on_speed():
    for text in NOTICE, " ".join(check_solver.__doc__.split()):
        assert "the only limit on speed" in text
        assert "only the built-in mazes are small enough for brute force" in text.lower()


def test_make_mazes_varies_distance_and_stays_within_call_limit():
    assert len(MAZES) > 300
    assert set(map(get_shortest_distance, MAZES)) >= {None, *range(1, 10)}
    for rows in MAZES:
        state = maze_optimal.SearchState(rows)
        maze_optimal.search(rows, state)
        assert state.is_complete


DEPTH_FIRST = """
from common import find_square, get_neighbours
def search(grid):
    visited = set()
    def visit(row, col, depth):
        if grid[row][col] == "2":
            return [(row, col)]
        visited.add(get_key(row, col))
        neighbours = get_neighbours(grid, row, col)
        for position in [other for other in neighbours if get_key(*other) not in visited]:
            if subpath := visit(*position, depth + 1):
                return [(row, col), *subpath]
        return []
    return visit(*find_square(grid, "1"), 0)
def get_key(row, col):
    return row, col
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "if subpath := visit(*position, depth + 1):",
            "if depth < 50 and (subpath := visit(*position, depth + 1)):",
        ),
        ("return row, col", "return row * 10 + col"),
        ("return row, col", "return col * 10 + row"),
        ("return row, col", "return min(row, 15), col"),
        ("not in visited]", "not in visited][:3]"),
        ("not in visited]", "not in visited][-3:]"),
    ],
)
def test_make_mazes_fails_solver_with_size_or_neighbour_limit(old, new):
    assert "there is a path" in find_first_error(DEPTH_FIRST.replace(old, new), shortest=False)


def test_make_mazes_passes_solver_without_limits():
    assert find_first_error(DEPTH_FIRST, shortest=False) == "PASS"


def search_without_relaxation(grid, steps, get_tie_breaker):
    """Return the path of an A* search that never lowers the cost of a queued square."""
    start, finish = common.find_square(grid, "1"), common.find_square(grid, "2")
    queue, paths = [start], {start: [start]}

    def get_priority(position):
        estimate = abs(position[0] - finish[0]) + abs(position[1] - finish[1])
        return len(paths[position]) + estimate, get_tie_breaker(queue, position, estimate)

    while queue and (position := min(queue, key=get_priority)) != finish:
        queue.remove(position)
        for row_step, col_step in steps:
            target = position[0] + row_step, position[1] + col_step
            if target in common.get_neighbours(grid, *position) and target not in paths:
                paths[target] = [*paths[position], target]
                queue.append(target)
    return paths.get(finish, [])


TIE_BREAKERS = {
    "oldest": lambda queue, position, estimate: 0,
    "newest": lambda queue, position, estimate: -queue.index(position),
    "position": lambda queue, position, estimate: position,
    "estimate": lambda queue, position, estimate: estimate,
}


@pytest.mark.parametrize("name", TIE_BREAKERS)
def test_shortest_option_fails_a_star_without_relaxation(name):
    mazes = [grid for grid in MAZES if 15 <= check_solver.count_squares(grid) <= 18]
    for steps in permutations(common.DIRECTION_NAMES):
        paths = (search_without_relaxation(grid, steps, TIE_BREAKERS[name]) for grid in mazes)
        errors = map(check_solver.diagnose_result, mazes, paths, [True] * len(mazes))
        assert "the shortest takes" in next(filter(None, errors), "PASS"), steps


@pytest.mark.parametrize("hash_seed", [None, "", "random", "7"])
def test_subprocess_has_fixed_hash_seed_and_restores_environment(hash_seed, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    if hash_seed is not None:
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
    file, environment = tmp_path / "mine.py", dict(os.environ)
    file.write_text("def search(grid): return hash('up')")
    failure = check_solver.find_first_failure(str(file), [["12"]], False)
    traced_hash = check_solver.receive_trace(str(file), [["12"]])[-1].split()[-1]
    assert failure.message.startswith(f"search returns {traced_hash},")
    assert os.environ == environment


def test_checker_limits_openblas_to_one_thread(tmp_path, monkeypatch):
    monkeypatch.delitem(ENVIRONMENT, "OPENBLAS_NUM_THREADS", raising=False)
    source = (
        "import os\nassert os.environ['OPENBLAS_NUM_THREADS'] == '1'\nfrom maze_dfs import search"
    )
    assert run_checker(tmp_path, {"mine": source}, "mine.py").stdout == "PASS mine.py\n"
