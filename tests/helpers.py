"""Test helpers that run and patch the scripts, parse text and build mazes."""

import io
import json
import os
import signal
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
lazy from unittest.mock import patch

lazy import pytest  # the benchmark needs no pytest, and its memory would count as a script's

from check_solver import diagnose_path, serialize_grid
lazy import common  # the benchmark runs without the project root on sys.path

ROOT = Path(__file__).parent.parent
SCRIPTS = ["maze_step.py", "maze_optimal.py", "maze_dfs.py"]
STEPS = {"u": (-1, 0), "l": (0, -1), "r": (0, 1), "d": (1, 0)}
# Output is buffered, as it is for most users.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
DEFAULT_MAZE_NOTICE = (
    "Using the built-in maze. To solve another, pass its file name, or - for stdin.\n"
)
STEP_HINT = "Enter moves, r runs to the end, q quits.\n"
QUEUE_LEGEND = """\
@ is being expanded, ? is in the queue, . is already expanded.
Expanding a square adds its unvisited neighbours at the back, one move deeper.
"""
SMALL_MAZE = "1  .\n   .\n  2.\n"
DIGIT_SYMBOLS = {"wall": "1", "open": "0"}


def load_cases(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text(encoding="utf-8"))


# The output of the articles' own C# programs. The first case is the article's maze.
REFERENCE_CASES = load_cases("reference")

# Correct base cases for visit in the starter.
BASE_CASES = """\
    if row < 0 or col < 0 or row >= len(grid) or col >= len(grid[0]):
        return []
    if grid[row][col] == "x" or visited[row][col]:
        return []
    if grid[row][col] == "2":
        return [(row, col)]
    visited[row][col] = True
"""

# Patches that reproduce students' bugs, each as (old, new).
NO_WALL_CHECK = ("if grid[row][col] == WALL:", "if False:")
NO_LOWER_BOUND_CHECK = ("0 <= row < len(grid) and 0 <= col <", "row < len(grid) and col <")
NO_VISITED_MARK = ("visited[row][col] = True", "")
NO_COPY = ("grid = [list(line) for line in grid]", "")
POP_FROM_BACK = ("queue.popleft()", "queue.pop()")
NO_RETURN = ("            return path\n", "")


def patch_source(script, *patches):
    """Return the source of script, with each (old, new) in patches applied once."""
    source = (ROOT / script).read_text(encoding="utf-8")
    for old, new in patches:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def run_script(script, *arguments, stdin_text="", cwd=ROOT, patches=()):
    """Run script as __main__ in this process, which is faster than a subprocess."""
    code = compile(patch_source(script, *patches), script, "exec")
    argv = [script, *map(str, arguments)]
    stdin, stdout, stderr = io.StringIO(stdin_text), io.StringIO(), io.StringIO()
    with (
        patch.multiple(sys, argv=argv, stdin=stdin, stdout=stdout, stderr=stderr),
        chdir(cwd),
        pytest.raises(SystemExit) as exc_info,
    ):
        exec(code, {"__name__": "__main__"})
    exit_status = exc_info.value.code
    return subprocess.CompletedProcess(argv, exit_status, stdout.getvalue(), stderr.getvalue())


def run_python(*arguments, stdin_text="", cwd=ROOT, allow_traceback=False):
    """Run Python with arguments in a subprocess, and return its CompletedProcess."""
    result = subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin_text,
        cwd=cwd,
        env=ENVIRONMENT,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",  # lets stdin_text hold bytes that are not UTF-8
        timeout=120,
    )
    assert allow_traceback or "Traceback" not in result.stderr
    return result


def build_command(script, *arguments):
    return [sys.executable, str(ROOT / script), *map(str, arguments)]


def start_process(
    *arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
):
    """Start a script and return its Popen. SIGINT works even if pytest is a background job."""
    return subprocess.Popen(
        build_command(*arguments),
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        env=ENVIRONMENT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def parse_rows(text, **symbols):
    """Return the grid that common.parse returns for text, as one string for each row."""
    return ["".join(row) for row in common.parse(text, **symbols)]


def get_parse_error(text, **symbols):
    """Return the message of the InputError that common.parse must raise for text."""
    with pytest.raises(common.InputError) as exc_info:
        common.parse(text, **symbols)
    return str(exc_info.value)


def write_maze(directory, rows, name="maze.txt"):
    """Write rows to a file in directory, in the saved format, and return the file's path."""
    file = directory / name
    file.write_text(serialize_grid(rows))
    return file


def draw_path(rows, path_positions):
    """Return rows as text, with a dot on each open square in path_positions."""
    return "\n".join(
        "".join(
            "." if square == " " and (row, col) in path_positions else square
            for col, square in enumerate(line)
        )
        for row, line in enumerate(rows)
    )


def make_blank_grid(row_count, col_count):
    rows = [[" "] * col_count for _ in range(row_count)]
    rows[0][0], rows[-1][-1] = "1", "2"
    return rows


def is_valid_path(rows, path):
    return not diagnose_path(rows, path)
