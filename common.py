"""Shared code: the grid, parsing a maze and running a script.

The algorithms use part 1. To prepare for them, search calls check_grid and allow_deep_recursion.
A grid is a list of rows of squares. A position is (row, col), from (0, 0) at the top left.
"""

import errno
import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
lazy import argparse  # this file needs Python 3.15 or newer

# ---- Part 1: the grid ----
type Grid = list[list[str]]
type Depths = list[list[int]]  # each square's move count from the start, in one search
type Position = tuple[int, int]
type Path = list[Position]  # a path has one more position than it has moves

WALL = "x"
OPEN = " "
START = "1"
FINISH = "2"
VISITED_MARK = "."
UNVISITED = -1  # in Depths, where the start has depth 0
DIRECTION_NAMES = {(-1, 0): "up", (0, -1): "left", (0, 1): "right", (1, 0): "down"}


def get_neighbours(grid: Grid, row: int, col: int) -> list[Position]:
    """Return the positions adjacent to (row, col) that are not walls: up, left, right, down."""
    neighbours = []
    if row > 0 and grid[row - 1][col] != WALL:
        neighbours.append((row - 1, col))
    if col > 0 and grid[row][col - 1] != WALL:
        neighbours.append((row, col - 1))
    if col + 1 < len(grid[row]) and grid[row][col + 1] != WALL:
        neighbours.append((row, col + 1))
    if row + 1 < len(grid) and grid[row + 1][col] != WALL:
        neighbours.append((row + 1, col))
    return neighbours


def get_direction_name(source: Position, target: Position) -> str:
    """Return the direction of the move from source to target, such as "up"."""
    return DIRECTION_NAMES.get((target[0] - source[0], target[1] - source[1]), "diagonal")


def find_square(grid: Grid, square: str) -> Position:
    """Return the first position in grid that holds square, such as START or FINISH."""
    for row, line in enumerate(grid):
        if square in line:
            return row, line.index(square)
    raise ValueError(f"grid has no square {square!r}")


def make_depths(grid: Grid) -> Depths:
    """Return the depths with which a search of grid begins: only the start is visited."""
    depths = [[UNVISITED] * len(line) for line in grid]
    row, col = find_square(grid, START)
    depths[row][col] = 0
    return depths


def reconstruct_path(grid: Grid, depths: Depths) -> Path:
    """Return the path found by following decreasing depths, or [] if the finish is unvisited."""
    row, col = find_square(grid, FINISH)
    if depths[row][col] == UNVISITED:
        return []
    path = [(row, col)]
    for expected_depth in reversed(range(depths[row][col])):
        for row, col in get_neighbours(grid, *path[-1]):
            if depths[row][col] == expected_depth:
                path.append((row, col))
                break
    return path[::-1]


def marked(grid: Grid, positions: Iterable[Position], mark: str = VISITED_MARK) -> Grid:
    """Return a copy of grid with mark at each of positions, except the start and the finish."""
    grid = [list(line) for line in grid]
    for row, col in positions:
        if grid[row][col] not in (START, FINISH):
            grid[row][col] = mark
    return grid


def draw(grid: Grid) -> str:
    """Return grid as text, with one line for each row."""
    return "\n".join(map("".join, grid))


def draw_columns(grid: Grid) -> str:
    """Return grid as text in right-aligned columns, for squares that hold numbers."""
    width = max(2, *(max(map(len, line)) for line in grid))
    return "\n".join(" ".join([square.rjust(width) for square in line]) for line in grid)


# ---- Part 2: parsing a maze ----


class InputError(Exception):
    """Invalid input. The arguments are "error; hint", then any line number and column number."""

    def __str__(self) -> str:
        message, *location = self.args
        parts = [f"{name} {number}" for name, number in zip(("line", "column"), location)]
        return f"At {', '.join(parts)}: {message}" if location else str(message)


def check_size(size: int, limit: int = 5_000_000, unit: str = "squares") -> None:
    """Raise InputError if size exceeds limit, before the maze can exhaust the memory."""
    if size > limit:
        raise InputError(f"the limit is {limit:,} {unit}, got {size:,} or more; use a smaller maze")


def is_maze(rows: list[str]) -> bool:
    """Return whether rows have equal length, only valid squares, one start and one finish."""
    text = "".join(rows)
    if text.count(START) != 1 or text.count(FINISH) != 1 or len(set(map(len, rows))) != 1:
        return False
    return text.count(WALL) + text.count(OPEN) == len(text) - 2


def check_grid(grid: Grid) -> None:
    """Raise InputError if grid is invalid, such as unparsed text, which a search would misread."""
    with suppress(TypeError):  # raised if the squares are numbers, for example
        rows = ["".join(line) for line in grid]
        has_single_characters = list(map(len, rows)) == list(map(len, grid))
        if has_single_characters and is_maze(rows) and not isinstance(grid, str):
            return
    expected = "equal-length rows of 'x' and ' ' with one '1' and one '2'"
    raise InputError(f"grid must be {expected}, got {grid!r:.60}; use common.parse")


def parse(text: str, wall: str = "", open: str = "", start: str = "", finish: str = "") -> Grid:
    """Return the grid in text. wall, open, start and finish list any custom symbols."""
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")
    rows = text.strip("\n").removesuffix(".").split(".\n")  # a dot terminates each row
    # Text pasted from code is often indented. Parsed as squares, the indent would add open columns
    # on the left, so leading spaces are squares only if the text is exactly in the saved format.
    has_leading_spaces = all(row.startswith("  ") for row in rows)
    may_be_indented = has_leading_spaces and text != ".\n".join(rows) + ".\n"
    if any([wall, open, start, finish]) or may_be_indented or not is_maze(rows):
        try:
            from mazes.convert import convert_text
        except ModuleNotFoundError:
            hint = "copy mazes/ here, or use equal rows of x, 1, 2 and spaces, each ending in a dot"
            raise InputError(f"this notation needs the package mazes/convert; {hint}") from None
        rows = convert_text(text, {"wall": wall, "open": open, "start": start, "finish": finish})
    check_size(len(rows) * len(rows[0]))
    return [list(row) for row in rows]


def load(file: str | os.PathLike[str], **symbols: str) -> Grid:
    """Return the grid in file, or in stdin for "-". symbols are the keyword arguments of parse."""
    max_length = 20_000_000
    if file == "-" and (sys.stdin is None or sys.stdin.closed):
        raise InputError("stdin is closed; pass the name of a maze file")
    try:
        with nullcontext(sys.stdin) if file == "-" else open(file, encoding="utf-8") as stream:
            text = stream.read(max_length + 1)
        text.encode()  # fails on invalid bytes, which sys.stdin lets through
    except OSError as error:
        raise InputError(f"{error.strerror}; pass the name of a readable maze file") from None
    except UnicodeError:
        raise InputError('not UTF-8; save text as UTF-8, a spreadsheet as "CSV UTF-8"') from None
    check_size(len(text), max_length, "characters")
    return parse(text, **symbols)


# ---- Part 3: running a script ----
SYMBOL_OPTION_EXAMPLES = {"wall": '"+-|"', "open": "0", "start": "P", "finish": "Q"}
MAX_LINE_WIDTH = 79  # of the call stack or the queue, below a frame
NO_PATH_MESSAGE = "Maze cannot be solved."
DEFAULT_MAZE = """\
   xxx1.
 x x   .
 x2x  x.
 xxx   .
 x   x .
   x xx.
"""


@contextmanager
def allow_deep_recursion(grid: Grid) -> Iterator[None]:
    """Temporarily allow one more call per square of grid, and disable garbage collection."""
    previous_limit = sys.getrecursionlimit()
    gc_was_enabled = gc.isenabled()
    sys.setrecursionlimit(previous_limit + len(grid) * len(grid[0]))
    gc.disable()  # a search creates no reference cycles, so garbage collection only costs time
    try:
        yield
    finally:
        sys.setrecursionlimit(previous_limit)
        if gc_was_enabled:
            gc.enable()


def print_stderr(message: str, end: str = "\n") -> None:
    """Print message to stderr, so that stdout holds only results."""
    print(message, end=end, file=sys.stderr, flush=True)


class FrameStepper:
    """Prints frames, and waits for Enter after each until the command r or the end of input."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.is_first_frame = True
        self.is_stepping = options.file != "-"  # if stdin held the maze, it holds no commands
        if self.is_stepping:
            print_stderr("Enter moves, r runs to the end, q quits.")

    def show_frame(self, frame: str) -> None:
        """Print frame, separated from the previous one, then read and execute one command."""
        print(frame if self.is_first_frame else "\n" + frame, flush=self.is_stepping)
        self.is_first_frame = False
        if not self.is_stepping:
            return
        try:
            command = input().strip().lower()
        except EOFError, UnicodeError, RuntimeError:  # RuntimeError if there is no stdin
            command = "r"
        if command == "q":
            sys.exit(0)
        self.is_stepping = command != "r"


def make_parser(description: str | None) -> argparse.ArgumentParser:
    """Return a parser that has description as its help, and the options of every script."""
    # A fixed width avoids measuring the terminal, which would slow startup.
    formatter_class = partial(argparse.RawDescriptionHelpFormatter, width=80)
    parser = argparse.ArgumentParser(
        description=description,
        epilog="Exit status: 0 solved, 1 no path, 2 bad input or usage, 0 after quitting.",
        formatter_class=formatter_class,
        color=False,
    )
    file_help = "a maze file, as in mazes/x.txt, or - for stdin (default: the built-in maze)"
    parser.add_argument("file", nargs="?", metavar="FILE", help=file_help)
    for name, example in SYMBOL_OPTION_EXAMPLES.items():
        option_help = f"characters that are {name} squares in FILE, as in --{name}={example}"
        parser.add_argument(f"--{name}", default="", metavar="CHARS", help=option_help)
    return parser


def is_stdin_unread_file() -> bool:
    """Return whether stdin is a non-empty file at offset 0. Any other may be a shell's input."""
    with suppress(AttributeError, OSError, ValueError):  # stdin may be None, or not a real file
        # A pipe has no size or offset. It is never read, since an IDE's would hang.
        return os.fstat(sys.stdin.fileno()).st_size > 0 and sys.stdin.tell() == 0
    return False


def load_selected_maze(options: argparse.Namespace) -> Grid:
    """Return the grid in options.file, or the default maze. Set file to - if stdin is the maze."""
    symbols = {name: getattr(options, name) for name in SYMBOL_OPTION_EXAMPLES}
    if options.file is None and is_stdin_unread_file():
        options.file = "-"
    if options.file is not None:
        return load(options.file, **symbols)
    print_stderr("Using the built-in maze. To solve another, pass its file name, or - for stdin.")
    return parse(DEFAULT_MAZE, **symbols)


def run_script(
    entry_point: Callable[[argparse.Namespace], int], options: argparse.Namespace
) -> int:
    """Call entry_point(options) and return the exit status. Only a bug causes a traceback."""
    try:
        exit_status = entry_point(options)
        print(end="", flush=True)  # detects a closed pipe
        return exit_status
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        message, *location = error.args
        source_name = "stdin" if options.file == "-" else options.file or "built-in maze"
        print_stderr(":".join([source_name, *map(str, location)]) + f": {message}")
    except MemoryError:
        print_stderr("Out of memory; use a smaller maze.")
    except OSError as error:
        if error.filename:  # the error is about a file, not about stdout
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python's final flush would fail again
        if error.errno in (errno.EPIPE, errno.EINVAL):  # a closed pipe; EINVAL on Windows
            return 141
        print_stderr(f"Cannot write the output: {error.strerror}")
    return 2
