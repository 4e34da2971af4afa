"""Check maze solvers on small mazes: python check_solver.py mine.py

Each file defines search(grid), as starter.py does. It returns the (row, col)
positions from start to finish, or [] if there is no path. Any valid path
passes. The timeout, 10 s per maze, is the only limit on speed. Only the
built-in mazes are small enough for brute force.

The files run on your computer, with your permissions. The checker needs no
other project file.
Exit status: 0 if every file passes, 1 if not, 2 for bad usage.
"""

import argparse
import ast
import dis
import errno
import gc
import inspect
import io
import multiprocessing
import operator
import os
import random
import re
import sys
import threading
import traceback
from argparse import Namespace
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby, pairwise, product
from multiprocessing.connection import Connection
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, TextIO
lazy import glob  # this file needs Python 3.15 or newer

type Grid = list[list[str]]  # rows of "x" (wall), " " (open), "1" (start) and "2" (finish)
type Position = tuple[int, int]  # (row, col)

TIMEOUT_SECONDS = 10  # for each maze
MAX_MEMORY_BYTES = 1 << 30
MAX_FRAMES_PER_SQUARE = 4  # by which the recursion limit is raised
MAX_MAZE_LENGTH = 100_000  # characters, for --maze
NONE_HINT = "None usually means a missing return, or returning append(), insert() or reverse()."
DETOUR_HINT = (
    "Check the order in which squares are expanded: fewest moves from the start first, "
    "or for A*, with an estimate that never exceeds the moves that remain."
)
TIMEOUT_HINT = "look for an infinite loop, a call that blocks, or exponential time"
NOTICE = (
    "This runs the files on your computer. The timeout is the only limit on speed, "
    "and only the built-in mazes are small enough for brute force."
)


# ---- Part 1: validating a result ----


def diagnose_result(grid: Grid, path: Any, require_shortest: bool) -> str:
    """Return why path is incorrect for grid, or "". If require_shortest, a detour is an error."""
    if not is_path(path):
        expected = "a list of (row, col) positions or []"
        message = f"search returns {format_value(path)}, expected {expected}"
        return f"{message}. {NONE_HINT}" if path is None else message
    distance = get_shortest_distance(grid)
    if not path:
        return f"search returns [], but there is a path (moves: {distance})" if distance else ""
    if path_error := diagnose_path(grid, normalize_path(path)):
        return path_error if distance else f"{path_error}; this maze has no path, so return []"
    if require_shortest and len(path) - 1 != distance:
        message = f"the path takes {len(path) - 1} moves, but the shortest takes {distance}"
        return f"{message}; search returns {normalize_path(path)}. {DETOUR_HINT}"
    return ""


def is_path(value: object) -> bool:
    """Return whether value is a list of positions, valid or not."""
    return isinstance(value, (list, tuple)) and all(map(is_position, value))


def is_position(value: object) -> bool:
    """Return whether value is a pair of integers."""
    return isinstance(value, (list, tuple)) and len(value) == 2 and all(map(is_integer, value))


def is_integer(value: Any) -> bool:
    """Return whether value can index a list, as NumPy's integers can without being ints."""
    try:
        operator.index(value)
    except Exception:  # a solver's own __index__ may raise anything
        return False
    return True


def normalize_path(path: Any) -> list[Position]:
    """Return path as a list of tuples of built-in ints."""
    return [(operator.index(row), operator.index(col)) for row, col in path]


def diagnose_path(grid: Grid, path: list[Position], start: Position | None = None) -> str:
    """Return why path does not lead through grid from start to the finish, or ""."""
    start = start or find_square(grid, "1")
    finish = find_square(grid, "2")
    if (path[0], path[-1]) == (finish, start) and start != finish:
        return "the path is backwards: it goes from the finish to the start"
    if path[0] != start:
        transposed_path = [(col, row) for row, col in path]
        has_correct_start = transposed_path[0] == start
        is_transposed = has_correct_start and not diagnose_path(grid, transposed_path, start)
        hint = "; positions are (row, col)" if is_transposed else ""
        return f"the path begins at {path[0]}, but should start at {start}{hint}"
    earlier_positions = set()
    for move_number, (previous, (row, col)) in enumerate(pairwise(path), 1):
        earlier_positions.add(previous)
        prefix = f"move {move_number} goes to {(row, col)}, which is"
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
            return f"{prefix} out of bounds"
        if grid[row][col] == "x":
            return f"{prefix} a wall"
        if (row, col) in earlier_positions:
            return f"{prefix} already on the path"
        if (row, col) not in get_adjacent_positions(previous):
            return f"{prefix} not adjacent to {previous}"
    return "" if path[-1] == finish else f"the path ends at {path[-1]}, but the finish is {finish}"


def get_shortest_distance(grid: Grid) -> int | None:
    """Return the number of moves in a shortest path through grid, or None if there is none."""
    start, finish = find_square(grid, "1"), find_square(grid, "2")
    return measure_distance(start, finish, find_positions(grid, " 2"))


def measure_distance(start: Position, finish: Position, unvisited: set[Position]) -> int | None:
    """Return the number of moves from start to finish through unvisited, by BFS, or None."""
    unvisited = unvisited.copy()  # the caller may need its set again
    frontier = {start}
    distance = 0
    while frontier and finish not in frontier:
        frontier = {
            neighbour for previous in frontier for neighbour in get_adjacent_positions(previous)
        } & unvisited
        unvisited -= frontier
        distance += 1
    return distance if frontier else None


def count_squares(grid: Grid) -> int:
    """Return the number of squares in grid."""
    return len(grid) * len(grid[0])


def find_square(grid: Grid, symbol: str) -> Position:
    """Return the first position in grid that holds symbol."""
    return next((row, line.index(symbol)) for row, line in enumerate(grid) if symbol in line)


def find_positions(grid: Grid, symbols: str) -> set[Position]:
    """Return the positions in grid that hold any of symbols."""
    return {
        (row, col)
        for row, line in enumerate(grid)
        for col, square in enumerate(line)
        if square in symbols
    }


def get_adjacent_positions(position: Position) -> list[Position]:
    """Return the four positions adjacent to position, in bounds or not."""
    row, col = position
    return [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]


# ---- Part 2: generating and loading mazes ----


# In some orientation, each of the start's four neighbours is the only way to the finish.
CROSS_MAZE = ["xx2xx", "xx xx", "  1  ", "xx xx", "xx xx"]
# However it breaks ties, A* must lower the cost of a queued square in one of these.
RELAXATION_MAZES = ["x  xx", "   x2", "1    "], ["x     ", " 1x x ", "x   x2"]


def make_mazes() -> list[Grid]:
    """Return the built-in mazes, smallest first, so that a failure is easy to trace by hand."""
    mazes_by_distance: dict[int | None, list[Grid]] = {}
    for grid in generate_random_mazes(5000, 5):  # small enough for brute force
        mazes_by_distance.setdefault(get_shortest_distance(grid), []).append(grid)
    mazes = list(generate_random_mazes(100, 2))
    for group in mazes_by_distance.values():
        mazes += group[:40]  # otherwise short paths would dominate
    for rows in CROSS_MAZE, *RELAXATION_MAZES:
        mazes += generate_orientations(rows)
    mazes += [generate_corridor_maze(7, 9, 4, seed) for seed in range(300)]
    for row_count, col_count in (15, 21), (21, 15):  # with no cycles, brute force stays fast
        mazes += [generate_corridor_maze(row_count, col_count, 0, seed) for seed in range(5)]
    return sorted({serialize_grid(grid): grid for grid in mazes}.values(), key=count_squares)


def generate_orientations(rows: list[str]) -> Iterator[Grid]:
    """Yield the four rotations of rows, and their mirror images."""
    grid = [list(line) for line in rows]
    for _ in range(4):
        grid = [list(column) for column in zip(*reversed(grid))]
        yield from (grid, grid[::-1])


def generate_random_mazes(maze_count: int, max_side: int) -> Iterator[Grid]:
    """Yield maze_count mazes with sides up to max_side, and random walls and endpoints."""
    rng = random.Random(maze_count)
    for _ in range(maze_count):
        row_count, col_count = rng.sample([rng.randint(1, max_side), rng.randint(2, max_side)], 2)
        density = rng.choice([0.1, 0.25, 0.4])
        symbols = ["x" if rng.random() < density else " " for _ in range(row_count * col_count - 2)]
        symbols = rng.sample([*symbols, "1", "2"], row_count * col_count)
        yield [symbols[row * col_count : (row + 1) * col_count] for row in range(row_count)]


def generate_corridor_maze(row_count: int, col_count: int, cycle_count: int, seed: int) -> Grid:
    """Return a corner-to-corner maze with odd sides. Its cycles can mislead a greedy search."""
    rng = random.Random(seed)
    grid = [["x"] * col_count for _ in range(row_count)]
    nodes = list(product(range(0, row_count, 2), range(0, col_count, 2)))

    def carve_passages(row: int, col: int) -> None:
        """Carve a spanning tree from (row, col), by randomized depth-first search."""
        grid[row][col] = " "
        for row_step, col_step in rng.sample(get_adjacent_positions((0, 0)), 4):
            node = row + 2 * row_step, col + 2 * col_step  # a wall separates adjacent nodes
            if node in nodes and grid[node[0]][node[1]] == "x":
                grid[row + row_step][col + col_step] = " "
                carve_passages(*node)

    carve_passages(*rng.choice(nodes))
    inner_walls = [(row, col) for row, col in sorted(find_positions(grid, "x")) if (row + col) % 2]
    for row, col in rng.sample(inner_walls, cycle_count):
        grid[row][col] = " "
    row, col = rng.choice([0, row_count - 1]), rng.choice([0, col_count - 1])
    grid[row][col] = "1"
    grid[-1 - row][-1 - col] = "2"
    return grid


def serialize_grid(grid: Grid) -> str:
    """Return grid as text in the saved format, where a dot terminates each row."""
    return "".join("".join(line) + ".\n" for line in grid)


def load_maze(file: str) -> Grid:
    """Return the grid in file, which must be in the saved format. This parses --maze."""
    try:
        with open(file, encoding="utf-8-sig", errors="replace") as stream:
            text = stream.read(MAX_MAZE_LENGTH + 1)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {file!r}: {error.strerror}") from None
    if len(text) > MAX_MAZE_LENGTH:
        message = f"{file!r} has more than {MAX_MAZE_LENGTH:,} characters"
        raise argparse.ArgumentTypeError(f"{message}; use a smaller maze")
    lines = text.strip("\n").split("\n")
    if len(lines[-1]) == len(lines[0].partition(".")[0]):
        lines[-1] += "."  # the last row needs no terminator
    lines = [line.rstrip() for line in lines if line.strip()]
    grid = [list(line.removesuffix(".")) for line in lines]
    endpoints = sorted(square for line in grid for square in line if square not in "x ")
    has_terminators = all(line.endswith(".") for line in lines)
    if not has_terminators or endpoints != ["1", "2"] or len(set(map(len, grid))) != 1:
        expected = "equal rows of x and spaces with one 1 and one 2, each ending in a dot"
        hint = "to convert it, open it with maze_dfs.py --edit, and type: save NEW_FILE"
        raise argparse.ArgumentTypeError(f"{file!r} is not in the saved format, {expected}; {hint}")
    return grid


# ---- Part 3: running a solver, in a subprocess ----


def send_diagnoses(
    connection: Connection, file: Path, mazes: list[Grid], require_shortest: bool
) -> None:
    """Send on connection an error or "" for loading file, and then for each of mazes."""
    prepare_process(mazes)
    threading.Thread(target=send_running_line, args=(connection, file), daemon=True).start()
    try:
        with limit_memory():
            search: Any = getattr(load_solver(file), "search", None)  # resolves a lazy import
            connection.send("" if callable(search) else "it has no function search(grid)")
            for grid in mazes:
                path = search(prepare_search(grid))
                connection.send(diagnose_result(grid, path, require_shortest))
    except BaseException as error:  # sys.exit too
        connection.send(format_error(error, file))


def send_running_line(connection: Connection, file: Path) -> None:
    """Wait for a request on connection, then send the line of file that the solver is running."""
    connection.recv()
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    connection.send(find_location(traceback.walk_stack(frame), file))


def send_trace(connection: Connection, file: Path, mazes: list[Grid]) -> None:
    """Run the solver in file on mazes, and send on connection the trace of the last search."""
    output_stream = prepare_process(mazes)
    *earlier_mazes, last_maze = mazes
    with limit_memory():
        solver = load_solver(file)
        for grid in earlier_mazes:
            solver.search(prepare_search(grid))
        # If earlier searches caused the failure, no call in this one need be wrong.
        visit_code = None if earlier_mazes else get_starter_visit(solver, file)
        tracer = Tracer(file, prepare_search(last_maze), visit_code, connection.send)
        tracer.trace_search(solver.search, output_stream)


def prepare_process(mazes: list[Grid]) -> TextIO:
    """Configure this subprocess to solve mazes, and return the stream that discards its output."""
    null_file = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.stdout = sys.stderr = null_file
    for file_descriptor in 1, 2:  # for output that bypasses sys.stdout and sys.stderr
        os.dup2(null_file.fileno(), file_descriptor)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would reserve 40 MB per CPU
    extra_frame_count = MAX_FRAMES_PER_SQUARE * max(map(count_squares, mazes))
    sys.setrecursionlimit(sys.getrecursionlimit() + extra_frame_count)
    return null_file


def prepare_search(grid: Grid) -> Grid:
    """Return a copy of grid for a solver to mutate, and seed random so that a rerun is the same."""
    random.seed(serialize_grid(grid))
    return [list(line) for line in grid]


def load_solver(file: Path) -> ModuleType:
    """Execute file in its own directory, but not as __main__, and return it as a module."""
    project_root = Path(__file__).resolve().parent.parent
    if (project_root / "common.py").exists():  # lets a copy of a script import common
        sys.path.append(str(project_root))
    os.chdir(file.parent)
    sys.path[0] = str(file.parent)
    sys.argv = [file.name]
    for sibling_file in file.parent.glob("*.py"):
        sys.modules.pop(sibling_file.stem, None)  # or an imported module would shadow it
    module = ModuleType("__solver__")
    sys.modules["__solver__"] = module  # where a dataclass looks for it
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def limit_memory() -> Iterator[None]:
    """Limit the data segment where possible, and restore it on exit so that errors can be sent.

    A limit on address space would stop the C stack from growing, and crash Python.
    """
    with ExitStack() as exit_stack:
        with suppress(ImportError, ValueError):  # Windows has no such limit; macOS may reject it
            import resource

            previous_limits = resource.getrlimit(resource.RLIMIT_DATA)
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, previous_limits[1]))
            exit_stack.callback(resource.setrlimit, resource.RLIMIT_DATA, previous_limits)
        yield


def find_location(stack: Iterable[tuple[FrameType, int]], file: Path) -> str:
    """Return the first line of file in stack, as in "line 7", or "" if there is none."""
    line_numbers = (number for frame, number in stack if frame.f_code.co_filename == str(file))
    return next((f"line {number}" for number in line_numbers if number), "")


def format_error(error: BaseException, file: Path) -> str:
    """Return a message for error, with the innermost line of file in its traceback."""
    if isinstance(error, EOFError):
        return "it waits for input(); keep that under if __name__ == '__main__'"
    location = find_location([*traceback.walk_tb(error.__traceback__)][::-1], file) or "it"
    if isinstance(error, RecursionError):
        return f"{location} raises RecursionError; are squares marked as visited?"
    if isinstance(error, MemoryError):
        return f"{location} runs out of memory; does a collection grow without limit?"
    return f"{location} raises {type(error).__name__}: {error!s:.200}".removesuffix(": ")


# ---- Part 4: finding the first wrong step, in a copy of the starter ----

STARTER_SEARCH_SOURCE = """\
visited = [[False] * len(line) for line in grid]
for row, line in enumerate(grid):
    if '1' in line:
        return visit(grid, row, line.index('1'), visited)
raise ValueError('the grid has no start')"""


def get_starter_visit(solver: ModuleType, file: Path) -> CodeType | None:
    """Return the code of solver.visit if file keeps the starter's search and signature, or None."""
    with suppress(AttributeError):
        visit_code: CodeType = solver.visit.__code__
        if inspect.getargs(visit_code) == (["grid", "row", "col", "visited"], None, None):
            for node in ast.parse(file.read_bytes()).body:
                is_active_definition = node.lineno == solver.search.__code__.co_firstlineno
                if is_active_definition and isinstance(node, ast.FunctionDef):
                    body = node.body[1:] if ast.get_docstring(node) else node.body
                    source = "\n".join(map(ast.unparse, body))
                    return visit_code if source == STARTER_SEARCH_SOURCE else None
    return None


@dataclass
class Call:
    """A call of visit that has not yet returned."""

    position: Position
    is_first_visit: bool  # the square is passable, and no earlier call had this position
    visited_on_entry: set[Position]  # the positions marked in visited when the call began
    has_recursed: bool = False
    has_child_path: bool = False


class ContractChecker:
    """Checks visit against its docstring. Each diagnosis describes a violation, or is ""."""

    def __init__(self, grid: Grid, visit_code: CodeType | None) -> None:
        self.grid = [list(line) for line in grid]  # the solver may mutate its own
        self.visit_code = visit_code  # None disables the checks
        self.finish = find_square(grid, "2")
        self.walls = find_positions(grid, "x")
        self.passable = find_positions(grid, " 12")
        self.called_positions: set[Position] = set()
        self.call_stack: list[Call] = []  # the current call is last

    def handle_call(self, row: Any, col: Any, visited: Any) -> str:
        """Push a call with row, col and visited, and return any violation by its caller."""
        if not is_position((row, col)):
            self.visit_code = None  # the position is unknown, so stop checking
            self.call_stack.clear()
            return ""
        [position] = normalize_path([(row, col)])
        violation = ""
        if self.call_stack:
            self.call_stack[-1].has_recursed = True
            violation = self.diagnose_recursion(position)
        is_first_visit = position in self.passable and position not in self.called_positions
        visited_on_entry = get_visited_positions(visited) if is_first_visit else set()
        self.call_stack.append(Call(position, is_first_visit, visited_on_entry))
        self.called_positions.add(position)
        return violation

    def handle_return(self, value: Any) -> str:
        """Pop the current call, and return any violation in its return value."""
        call = self.call_stack.pop()
        violation = self.diagnose_return_value(call, value)
        if not violation and value and self.call_stack:
            self.call_stack[-1].has_child_path = True
            self.called_positions.add(self.finish)  # so a later call may return [] for it
        return f"{violation} {NONE_HINT}" if value is None else violation

    def handle_exception(self) -> None:
        """Pop the call that an exception ended, which is valid if a caller catches it."""
        self.call_stack.pop()

    def diagnose_exception(self, error_name: str) -> str:
        """Return the violation to report if error_name, which was just raised, is never caught."""
        if not self.call_stack:
            return ""
        return self.diagnose_base_case(self.call_stack[-1], f"visit raises {error_name}")

    def diagnose_recursion(self, target: Position) -> str:
        """Return why the current call should not make a recursive call for target, or ""."""
        *callers, call = self.call_stack
        if any(caller.position == call.position for caller in callers):
            message = f"{call.position} is already on the call stack, but visit recurses from it"
            return f"{message} again. Check how you mark and test visited."
        if violation := self.diagnose_base_case(call, "visit recurses from it"):
            return violation
        if target not in get_adjacent_positions(call.position):
            message = f"on {call.position}, visit recurses to {target}, which is not adjacent"
            return f"{message}. Check the steps: each moves one square up, down, left or right."
        return ""

    def diagnose_base_case(self, call: Call, action: str) -> str:
        """Return action as a violation if the square of call is a base case, or ""."""
        if call.position == self.finish:
            square_description = "the finish"
        elif call.position in self.passable:
            return ""
        else:
            square_description = "a wall" if call.position in self.walls else "out of bounds"
        return f"{call.position} is {square_description}, but {action}. Check the base cases."

    def diagnose_base_result(self, call: Call, value: Any) -> str:
        """Return value as a violation if the square of call is a base case, or ""."""
        expected = [self.finish] if call.position == self.finish else []
        action = f"visit returns {format_value(value)} instead of {expected}"
        return self.diagnose_base_case(call, action)

    def diagnose_return_value(self, call: Call, value: Any) -> str:
        """Return why call should not return value, or ""."""
        if not is_path(value):
            reason = "a path is a list of (row, col) positions"
        elif not value:
            violation = self.diagnose_empty_result(call)
            if violation and call.position in call.visited_on_entry:
                violation += " The square was marked in visited before this call."
            return violation
        else:
            reason = diagnose_path(self.grid, normalize_path(value), call.position)
            if not reason and call.position in self.passable:
                return ""
        if violation := self.diagnose_base_result(call, value):
            return violation
        prefix = f"on {call.position}, visit returns {format_value(value)}"
        return f"{prefix}, but {reason}. Check how the result is built."

    def diagnose_empty_result(self, call: Call) -> str:
        """Return why call should not return [], or "". It may skip visited_on_entry."""
        prefix = f"on {call.position}, visit returns []"
        loop_hint = "Check the loop over neighbours."
        if call.has_child_path:
            return f"{prefix}, though a recursive call returned a path. {loop_hint}"
        if not call.is_first_visit:
            return ""
        if call.position == self.finish:
            return self.diagnose_base_result(call, [])
        neighbour = self.find_neighbour_with_path(call)
        if not neighbour:
            return ""
        reason = f"though {neighbour} leads to the finish"
        if call.has_recursed:
            return f"{prefix}, {reason} and was not visited. {loop_hint}"
        hint = "Look for a condition that rejects too many squares, or a missing direction."
        return f"{prefix} without a recursive call, {reason}. {hint}"

    def find_neighbour_with_path(self, call: Call) -> Position | None:
        """Return a neighbour of call that reaches the finish through unvisited squares, or None."""
        unvisited = self.passable - self.called_positions - call.visited_on_entry
        for neighbour in sorted(unvisited.intersection(get_adjacent_positions(call.position))):
            if measure_distance(neighbour, self.finish, unvisited) is not None:
                return neighbour
        return None


def get_visited_positions(visited: Any) -> set[Position]:
    """Return the positions that are not False in visited, which may have any type."""
    positions = set()
    for row, line in enumerate(visited if isinstance(visited, list) else []):
        if isinstance(line, list):
            positions |= {(row, col) for col, flag in enumerate(line) if flag is not False}
    return positions


# ---- Part 5: formatting a solver's values ----

MAX_VALUE_WIDTH = 64  # with its indent and line number, a trace line then has about 79 columns
# The opening brackets, the items and the closing brackets of: deque([1, 2])
COLLECTION_PATTERN = re.compile(r"(deque\(\[|\w*[\[({]|)(.*?)(\]\)|[\])}]|)\Z", re.DOTALL)


def make_repr(value: object, outer_types: tuple[type, ...] = ()) -> str:
    """Return repr(value), with each object that lacks a __repr__ as in Node(row=0, col=1)."""
    with suppress(Exception):  # a solver's own __repr__ may raise anything
        if type(value).__repr__ is not object.__repr__:
            text = repr(value)
            for item in gc.get_referents(value) if " object at 0x" in text else []:
                text = text.replace(repr(item), make_repr(item, outer_types))
            return text
        if type(value) not in outer_types:  # or a node would include all its ancestors
            outer_types += (type(value),)
            fields = [f"{name}={make_repr(item, outer_types)}" for name, item in get_fields(value)]
            return f"{type(value).__name__}({', '.join(fields)})"
    return f"{type(value).__name__}(...)"


def get_fields(value: object) -> list[tuple[str, object]]:
    """Return the name and value of each field of value, if its class lacks a __repr__."""
    state = object.__getstate__(value) if type(value).__repr__ is object.__repr__ else None
    field_dicts: Any = state if isinstance(state, tuple) else [state]  # a tuple includes __slots__
    return [field for fields in field_dicts if fields for field in fields.items()]


def format_value(value: object) -> str:
    """Return value as text of at most MAX_VALUE_WIDTH characters."""
    return elide_middle(make_repr(value))


def elide_middle(text: str, width: int = MAX_VALUE_WIDTH) -> str:
    """Return text, with ... in place of its middle if it is longer than width."""
    if len(text) <= width:
        return text
    end_length = max(width // 2 - 4, 12)
    separator = r", (?!-?\d+\))"  # a comma that is not inside a position such as (0, 1)
    ends = re.fullmatch(f"(.{{,{end_length}}}){separator}.*?{separator}(.{{,{end_length}}})", text)
    return f"{ends[1]}, ..., {ends[2]}" if ends else f"{text[:end_length]}...{text[-end_length:]}"


def format_change(name: str, text: str, previous_text: str) -> str:
    """Return name=text for a collection, or only its change from previous_text.

    Only the change is shown if text is too long, or if one entry of a dict was replaced.
    """
    opener, items, closer = split_items(text)
    _, previous_items, _ = split_items(previous_text)
    start, stop, previous_stop = find_changed_slices(items, previous_items)
    is_one_replacement = stop == previous_stop == start + 1
    if is_one_replacement and opener == "{" and ": " in previous_items[start]:  # in a dict
        suffix = f" (replaces {elide_middle(previous_items[start], MAX_VALUE_WIDTH // 3)})"
    elif len(name) + len(text) < MAX_VALUE_WIDTH:
        return f"{name}={text}"
    elif is_one_replacement and opener == "[":  # as in visited[2][3]=True
        return format_change(f"{name}[{start}]", items[start], previous_items[start])
    else:
        suffix = f" (length {len(items)})"
    new_indices = find_new_indices(items, range(start, stop), previous_items[start:previous_stop])
    shown_indices = new_indices or {start - 1, start}  # or the items on each side of a removal
    body = elide_items(items, shown_indices, MAX_VALUE_WIDTH - len(name + suffix))
    return f"{name}={opener}{body}{closer}{suffix}"


def find_new_indices(items: list[str], indices: range, previous_items: list[str]) -> set[int]:
    """Return those of indices whose item is not matched by one of previous_items, in any order."""
    previous_counts = Counter(previous_items)  # a set or a heap may reorder its items
    new_indices = set()
    for index in indices:
        previous_counts[items[index]] -= 1
        if previous_counts[items[index]] < 0:
            new_indices.add(index)
    return new_indices


def elide_items(items: list[str], shown_indices: set[int], width: int) -> str:
    """Return the items at shown_indices, shortened to width, with ... for each run of others."""
    start, stop = max(min(shown_indices), 0), min(max(shown_indices) + 1, len(items))
    parts = []
    for is_shown, indices in groupby(range(start, stop), lambda index: index in shown_indices):
        parts += [items[index] for index in indices] if is_shown else ["..."]
    prefix = "..., " if start > 0 else ""
    suffix = ", ..." if stop < len(items) else ""
    return prefix + elide_middle(", ".join(parts), width) + suffix


def find_changed_slices(items: list[str], previous_items: list[str]) -> tuple[int, int, int]:
    """Return the index at which the lists first differ, and where the difference stops in each."""
    start, stop, previous_stop = 0, len(items), len(previous_items)
    while start < min(stop, previous_stop) and items[start] == previous_items[start]:
        start += 1
    while start < min(stop, previous_stop) and items[stop - 1] == previous_items[previous_stop - 1]:
        stop, previous_stop = stop - 1, previous_stop - 1
    return start, stop, previous_stop


def split_items(text: str) -> tuple[str, list[str], str]:
    """Return the opening brackets, the outermost items and the closing brackets of text."""
    [(opener, body, closer), *_] = COLLECTION_PATTERN.findall(text)
    items: list[str] = []
    depth = 0
    for part in body.split(", "):
        items.append(f"{items.pop()}, {part}" if depth > 0 else part)
        depth += sum(map(part.count, "([{")) - sum(map(part.count, ")]}"))
    return opener, items, closer


# ---- Part 6: tracing a solver ----

MAX_TRACE_LINES = 60
MAX_CONTEXT_LINES = 20  # of maze and trace, so that they fit on a screen with a violation
MIN_CONTEXT_TRACE_LINES = 5  # however tall the maze is
MAX_TRACE_SECONDS = 2  # an infinite loop may add no trace line


class LineReporter:
    """Describes what a line of a solver did: its effects on collections, and any break.

    The numbers and positions that it changed are details, which a long trace omits.
    """

    def __init__(self, file: Path, grid: Grid) -> None:
        self.ignored_objects = {id(value): value for value in (grid, *grid)}
        self.bindings: dict[tuple[FrameType, str], object] = {}  # the last value of each name
        self.text_by_id: dict[int, str] = {}  # the last repr of each of those values
        self.loop_lines_by_break: dict[int, range] = {}
        self.comprehension_lines: list[range] = []
        for node in ast.walk(ast.parse(file.read_bytes())):  # an inner loop comes after its outer
            if isinstance(node, (ast.For, ast.While)):
                breaks = [item.lineno for item in ast.walk(node) if isinstance(item, ast.Break)]
                self.loop_lines_by_break |= dict.fromkeys(breaks, get_line_numbers(node))
            elif isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp)):
                self.comprehension_lines.append(get_line_numbers(node))

    def describe_line(
        self, frame: FrameType, line_number: int, next_line_number: int
    ) -> tuple[list[str], list[str]]:
        """Return the effects and details of line_number in frame, before next_line_number ran."""
        # Until a comprehension ends, its variables are in f_locals, and hide any of the same name.
        for lines in self.comprehension_lines:
            if line_number in lines and next_line_number in lines:
                return [], []
        effects, details = self.update_snapshots(frame)
        loop_lines = self.loop_lines_by_break.get(line_number)
        if loop_lines and next_line_number not in loop_lines:  # `if wall: break` may not break
            effects.append("break")
        return effects, details

    def update_snapshots(self, frame: FrameType) -> tuple[list[str], list[str]]:
        """Return the changes in frame to collections, and those to numbers and positions."""
        variables = dict(frame.f_locals)
        for name, value in frame.f_locals.items():
            variables |= {f"{name}.{field}": item for field, item in get_fields(value)}
        effects, details = [], []
        new_texts = {}  # stored last, so that every alias of a mutated collection is reported
        for name, value in variables.items():
            previous_value = self.bindings.get((frame, name))
            previous_text = self.text_by_id.get(id(previous_value), "")
            self.bindings[frame, name] = value
            if isinstance(value, (list, deque, set, dict)):
                if id(value) in self.ignored_objects:
                    continue
                text = new_texts[id(value)] = make_repr(value)
                if value is not previous_value or text != previous_text:
                    effects.append(format_change(name, text, previous_text))
            elif is_number_or_position(value):
                text = new_texts[id(value)] = format_value(value)
                if text != previous_text:
                    details.append(f"{name}={text}")
        self.text_by_id |= new_texts
        return effects, details


def get_line_numbers(node: ast.stmt | ast.expr) -> range:
    """Return the numbers of the lines that node spans."""
    return range(node.lineno, (node.end_lineno or 0) + 1)


class Tracer:
    """Traces one search, using the function names and line numbers of the solver's file."""

    def __init__(
        self,
        file: Path,
        grid: Grid,
        visit_code: CodeType | None,
        send_lines: Callable[[list[str]], object],
    ) -> None:
        self.file = str(file)
        self.grid = grid
        self.send_lines = send_lines  # the parent process reads only the first trace
        self.contract_checker = ContractChecker(grid, visit_code)
        self.line_reporter = None if visit_code else LineReporter(file, grid)
        self.captured_output = io.StringIO()  # the solver's output since the last trace line
        self.trace_lines: list[str] = []
        self.detailed_lines: list[str] = []  # also has numbers and positions; shown if it fits
        self.depth = 0
        self.line_number = 0  # of the line in file that is running
        self.last_error: BaseException | None = None
        self.trace_if_uncaught: list[str] = []  # ends where last_error was raised

    def trace_search(self, search: Callable[[Grid], object], output_stream: TextIO) -> None:
        """Call search on the grid, and send its trace, including its writes to output_stream."""
        vars(output_stream)["write"] = self.captured_output.write  # sys.stdout stays a real file
        timer = threading.Timer(MAX_TRACE_SECONDS, self.handle_timeout)
        timer.start()
        sys.settrace(self.dispatch_event)
        try:
            search(self.grid)
        except BaseException as error:
            if error is self.last_error:
                self.send_lines(self.trace_if_uncaught)
        sys.settrace(None)
        timer.cancel()
        self.send_lines(self.format_trace())

    def dispatch_event(self, frame: FrameType, event: str, value: Any) -> Any:
        """Handle event in frame. sys.settrace calls this for each call, line and return."""
        if not self.is_traced(frame):
            return None  # frame then sends no more events
        violation = self.record_event(frame, event, value)
        # A violation may come after the line limit, so the contract is checked until the timer.
        if violation or (self.line_reporter and len(self.trace_lines) > MAX_TRACE_LINES):
            sys.settrace(None)
            self.send_lines(self.format_trace(violation))  # search may never return
        return self.dispatch_event

    def is_traced(self, frame: FrameType) -> bool:
        """Return whether frame runs a named function of the file, not a lambda or a class body."""
        code = frame.f_code
        is_function = bool(code.co_flags & inspect.CO_OPTIMIZED)
        is_named = code.co_name.isidentifier() and code.co_name != "__annotate__"
        return code.co_filename == self.file and is_function and is_named

    def record_event(self, frame: FrameType, event: str, value: Any) -> str:
        """Append the trace lines for event in frame, and return any violation, with its line."""
        self.flush_output()
        match event:
            case "call":
                return self.handle_call(frame)
            case "return":
                return self.handle_return(frame, value)
            case "line":
                self.report_line(frame, frame.f_lineno)
            case "exception" if value[1] is not self.last_error:  # so it was raised here
                self.handle_exception(frame, value[1])
        self.line_number = frame.f_lineno
        return ""

    def handle_call(self, frame: FrameType) -> str:
        """Record that frame begins or resumes, and return any violation by its caller."""
        if frame.f_trace is None:  # otherwise a generator resumes
            self.append_line(format_call(frame))
        self.depth += 1
        caller_line_number = self.line_number
        self.line_number = frame.f_lineno
        if self.line_reporter:
            self.line_reporter.update_snapshots(frame)  # the arguments are not changes
        if frame.f_code is not self.contract_checker.visit_code:
            return ""
        arguments = [frame.f_locals.get(name) for name in ("row", "col", "visited")]
        return add_line_number(self.contract_checker.handle_call(*arguments), caller_line_number)

    def handle_return(self, frame: FrameType, value: Any) -> str:
        """Record that frame returns or yields value, or unwinds, and return any violation."""
        # A call that an exception ends seems to return None, so inspect its last opcode.
        has_returned = dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")
        self.report_line(frame, next_line_number=0)
        self.depth -= 1
        if has_returned or value is not None:
            verb = "returns" if has_returned else "yields"
            self.append_line(f"line {frame.f_lineno} {verb} {format_value(value)}")
        callers = traceback.walk_stack(frame.f_back)
        self.line_number = next((number for caller, number in callers if self.is_traced(caller)), 0)
        if frame.f_code is not self.contract_checker.visit_code:
            return ""
        if not has_returned:
            self.contract_checker.handle_exception()
            return ""
        return add_line_number(self.contract_checker.handle_return(value), frame.f_lineno)

    def handle_exception(self, frame: FrameType, error: BaseException) -> None:
        """Prepare the trace to send if error, which frame has just raised, is never caught."""
        error_name = type(error).__name__
        exception_line = "  " * (self.depth - 1) + f"line {frame.f_lineno} raises {error_name}"
        violation = self.contract_checker.diagnose_exception(error_name)
        violation = add_line_number(violation, frame.f_lineno)
        self.last_error = error
        self.trace_if_uncaught = self.format_trace(violation, exception_line)

    def report_line(self, frame: FrameType, next_line_number: int) -> None:
        """Append the effects of the line that frame ran before next_line_number, if enabled."""
        if not self.line_reporter:
            return
        effects, details = self.line_reporter.describe_line(
            frame, self.line_number, next_line_number
        )
        for texts, is_detail in (details, True), (effects, False):
            joined_text = ", ".join(texts)
            for text in [joined_text] if 0 < len(joined_text) <= MAX_VALUE_WIDTH else texts:
                self.append_line(f"line {self.line_number}: {text}", is_detail)

    def append_line(self, text: str, is_detail: bool = False) -> None:
        """Append text to the trace, indented to the depth of the call stack."""
        self.detailed_lines.append("  " * self.depth + text)
        if not is_detail:
            self.trace_lines.append(self.detailed_lines[-1])

    def flush_output(self) -> None:
        """Move the captured output into the trace."""
        for text in self.captured_output.getvalue().splitlines():
            self.append_line(f"prints: {text:.200}")
        self.captured_output.seek(0)
        self.captured_output.truncate()

    def format_trace(self, violation: str = "", *last_lines: str) -> list[str]:
        """Return the trace with last_lines: its end if there is a violation, or else its start."""
        do_details_fit = len(self.detailed_lines) < MAX_TRACE_LINES
        lines = [*(self.detailed_lines if do_details_fit else self.trace_lines), *last_lines]
        if violation:
            max_line_count = max(MAX_CONTEXT_LINES - len(self.grid), MIN_CONTEXT_TRACE_LINES)
            if len(lines) > max_line_count + 1:
                lines = lines[-max_line_count:]
                indent = min(len(line) - len(line.lstrip()) for line in lines)
                lines = ["... earlier lines are omitted", *(line[indent:] for line in lines)]
            return [*lines, f"The first wrong step: {violation}"]
        if len(lines) > MAX_TRACE_LINES:
            return [*lines[:MAX_TRACE_LINES], f"... truncated after {MAX_TRACE_LINES} lines"]
        return lines

    def handle_timeout(self) -> None:
        """Send the trace so far. A timer calls this, since a blocked call sends no trace event."""
        last_line = f"... truncated; line {self.line_number} was running"
        self.send_lines(self.format_trace("", last_line))


def add_line_number(violation: str, line_number: int) -> str:
    """Return violation with line_number as its prefix, or "" if violation is ""."""
    return f"at line {line_number}, {violation}" if violation else ""


def is_number_or_position(value: object) -> bool:
    """Return whether value is an integer, a float or a pair of integers."""
    return is_integer(value) or isinstance(value, float) or is_position(value)


def format_call(frame: FrameType) -> str:
    """Return the call in frame with only its numbers and positions: visit(row=0, col=1)."""
    names, varargs, _, values = inspect.getargvalues(frame)
    arguments = []
    for name in *names, varargs or "":
        value = values.get(name)
        if is_number_or_position(value):
            arguments.append(f"{name}={format_value(value)}")
    return f"{frame.f_code.co_name}({', '.join(arguments)})"


# ---- Part 7: reporting verdicts ----


class Failure(NamedTuple):
    """Why a solver failed."""

    message: str
    mazes: list[Grid]  # those that it ran on, with the failing one last; [] if it did not load


@contextmanager
def run_subprocess(target: Callable[..., None], file: str, *args: object) -> Iterator[Connection]:
    """Call target(connection, file, *args) in a subprocess, and yield the other end."""
    context = multiprocessing.get_context("spawn")  # the same on every system
    connection, child_connection = context.Pipe()
    args = child_connection, Path(file).resolve(), *args
    process = context.Process(target=target, args=args, daemon=True)
    previous_seed = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "0"  # so that a set of strings has the same order in every run
    try:
        process.start()
    finally:
        del os.environ["PYTHONHASHSEED"]
        if previous_seed is not None:
            os.environ["PYTHONHASHSEED"] = previous_seed
    child_connection.close()
    try:
        yield connection
    finally:
        process.kill()


def find_first_failure(file: str, mazes: list[Grid], require_shortest: bool) -> Failure | None:
    """Run the solver in file on mazes, and return its first Failure, or None."""
    with run_subprocess(send_diagnoses, file, mazes, require_shortest) as connection:
        for maze_count in range(len(mazes) + 1):  # the first diagnosis is for loading the file
            if message := receive_diagnosis(connection, "search" if maze_count else "loading"):
                return Failure(message, mazes[:maze_count])
    return None


def receive_diagnosis(connection: Connection, task_name: str) -> str:
    """Return the diagnosis of task_name from connection, or the reason that none arrives."""
    try:
        if connection.poll(TIMEOUT_SECONDS):
            return str(connection.recv())
        connection.send("request")  # for send_running_line, which cannot run during some C calls
        location = connection.recv() if connection.poll(1) else ""
    except EOFError, OSError:
        return "its process exited or crashed"
    running_text = f", and {location} was running" if location.startswith("line") else ""
    return f"timeout: {task_name} took over {TIMEOUT_SECONDS} s{running_text}; {TIMEOUT_HINT}"


def isolate_failure(file: str, failure: Failure, require_shortest: bool) -> Failure:
    """Return the Failure of file on the last maze of failure alone, or explain that it has none."""
    if len(failure.mazes) < 2:
        return failure
    hint = "it fails only after other mazes; does search keep state between calls?"
    isolated_failure = find_first_failure(file, failure.mazes[-1:], require_shortest)
    return isolated_failure or Failure(f"{hint} Here, {failure.message}", failure.mazes)


def receive_trace(file: str, mazes: list[Grid]) -> list[str]:
    """Return the trace of the solver in file on the last of mazes, or [] if it sends none."""
    with run_subprocess(send_trace, file, mazes) as connection, suppress(EOFError, OSError):
        return list(connection.recv()) if connection.poll(TIMEOUT_SECONDS) else []
    return []


def diagnose_file_name(file: str) -> str:
    """Return why file cannot be a solver, or ""."""
    if os.path.isdir(file):
        return f"it is a directory; to check its files, write {os.path.join(file, '*.py')}"
    if not os.path.isfile(file):
        return "there is no such file"
    if not file.lower().endswith(".py"):
        return f"a solver's name ends in .py; if this is a maze, write --maze {file}"
    return ""


def print_escaped_line(line: str) -> None:
    """Print line with control characters escaped, since it may hold a solver's text."""
    line = "".join(char if char.isprintable() else repr(char)[1:-1] for char in line)
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def expand_patterns(names: list[str]) -> list[str]:
    """Return the files that names match. A Windows shell does not expand *.py itself."""
    files = []
    for name in names:
        files += [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]
    solvers = [file for file in files if os.path.realpath(file) != os.path.realpath(__file__)]
    return solvers or files  # *.py may match the checker too


def check_file(file: str, mazes: list[Grid], options: Namespace) -> Failure | None:
    """Print the verdict on file for mazes, and return its Failure, or None."""
    if message := diagnose_file_name(file):
        failure = Failure(message, [])
    elif first_failure := find_first_failure(file, mazes, options.shortest):
        failure = isolate_failure(file, first_failure, options.shortest)
    else:
        print_escaped_line(f"PASS {file}")
        return None
    print_escaped_line(f"FAIL {file}: {failure.message}")
    if failure.mazes:
        print_escaped_line("The maze, with a dot ending each row:")
        trace_lines = receive_trace(file, failure.mazes) if options.trace else []
        for line in *serialize_grid(failure.mazes[-1]).splitlines(), *trace_lines, "":
            print_escaped_line(line)
    return failure


def main() -> int:
    """Parse the command line, check each file and return the exit status."""
    formatter_class = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=formatter_class, color=False
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a solver, as in mine.py or *.py")
    parser.add_argument("--shortest", action="store_true", help="require the fewest moves")
    parser.add_argument("--trace", action="store_true", help="trace the search that fails")
    maze_help = "use this saved maze, not the built-in ones, as in --maze x.txt; may be repeated"
    parser.add_argument("--maze", action="append", type=load_maze, metavar="FILE", help=maze_help)
    options = parser.parse_args()
    print(NOTICE, file=sys.stderr)
    try:
        mazes = options.maze or make_mazes()
        failures = [check_file(file, mazes, options) for file in expand_patterns(options.files)]
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # a closed pipe; EINVAL on Windows
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python's final flush would fail again
        return 141
    if not options.trace and any(failure and failure.mazes for failure in failures):
        print("Add --trace to see the calls that led to a failure.", file=sys.stderr)
    if len(failures) > 1:
        pass_count = failures.count(None)
        print(f"{pass_count} passed, {len(failures) - pass_count} failed.", file=sys.stderr)
    return 1 if any(failures) else 0


if __name__ == "__main__":
    globals().setdefault("__spec__", None)  # multiprocessing needs it; Jupyter's %run may drop it
    sys.exit(main())
