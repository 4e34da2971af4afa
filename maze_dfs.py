"""Find a path through a maze by recursive depth-first search (DFS).

To search from a square, search from its neighbours: right, down, left, up. If
one of them leads to the finish, this square is on the path too. If none does,
backtrack: return to the caller, which tries its next neighbour.

Guarantee: it finds a path if one exists, but not always a shortest one.
Time: O(n) for n squares, since no square is searched twice.
Space: O(n), for the visited flags and the call stack.

Try --step on mazes/tiny.txt to see the call stack grow and shrink.
"""

import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable

import common
from common import FINISH, OPEN, START, WALL, Grid, Path, Position

# Flags holds True or False for each square.
type Flags = list[list[bool]]  # this file needs Python 3.15 or newer
STEPS = {"r": (0, 1), "d": (1, 0), "l": (0, -1), "u": (-1, 0)}  # (row, col)
ORDER = "rdlu"  # right, down, left, up


def visit(grid: Grid, row: int, col: int, visited: Flags, order: str) -> Path:
    """Return a path from the finish back to (row, col), or [] if none."""
    if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
        return []  # base case: out of bounds
    if grid[row][col] == WALL:
        return []  # base case: a wall
    if visited[row][col]:
        return []  # base case: already visited
    if grid[row][col] == FINISH:
        return [(row, col)]  # base case: the finish
    visited[row][col] = True
    for direction in order:  # the recursive case
        row_step, col_step = STEPS[direction]
        path = visit(grid, row + row_step, col + col_step, visited, order)
        if path:
            path.append((row, col))  # so this square is on the path too
            return path
    return []  # a dead end: backtrack


def search(grid: Grid, order: str = ORDER) -> Path:
    """Return the first path through grid that is found with the directions in order, or []."""
    common.check_grid(grid)
    row, col = common.find_square(grid, START)
    visited = [[False] * len(line) for line in grid]
    with common.allow_deep_recursion(grid):
        return visit(grid, row, col, visited, order)[::-1]  # reversed, to begin at the start


# The algorithm ends here. The rest traces its calls through a wrapper, and prints.

EVENT_MARKS = {"searching on": ".", "dead end": "o", "on the path": "*", "finish": "*"}
MAX_INDENT_DEPTH = 16  # a deeper call shows its recursion depth as a number


class CallTracer:
    """Counts the calls of visit and reports what each one did, even if its body is edited."""

    def __init__(self, options: Namespace) -> None:
        self.prints_calls = options.trace
        self.stepper = common.FrameStepper(options) if options.step else None
        self.is_count_only = not (options.trace or options.step or options.dead_ends)
        self.display_grid: Grid = []  # the maze, with one of EVENT_MARKS on each visited square
        self.call_count = 0
        self.call_stack: list[Position] = []  # the outermost call first, the current call last
        self.is_leaf_call = False  # True until the current call makes a recursive call

    def trace_search(self, grid: Grid, order: str) -> Path:
        """Return search(grid, order), with the name visit bound to a wrapper meanwhile.

        visit calls itself by that name, so every recursive call passes through the wrapper.
        """
        global visit
        original_visit: Callable[..., Path] = visit

        def visit_wrapper(grid: Grid, row: int, col: int, *args: object, **kwargs: object) -> Path:
            """Call original_visit, report the call and its outcome, and return its result."""
            self.call_count += 1
            if self.is_count_only:
                return original_visit(grid, row, col, *args, **kwargs)
            self.handle_call(row, col)
            try:
                result = original_visit(grid, row, col, *args, **kwargs)
            except Exception as error:  # an edited visit may catch it and continue
                self.handle_exception(error)
                raise
            self.handle_return(result)
            return result

        self.display_grid = [list(line) for line in grid]
        visit = visit_wrapper
        try:
            with common.allow_deep_recursion(grid):  # the wrapper doubles the call stack's depth
                return search(grid, order)
        except RecursionError as error:  # its traceback would list every call and every wrapper
            raise error.with_traceback(None) from None
        finally:
            visit = original_visit

    def handle_call(self, row: int, col: int) -> None:
        """Push (row, col). Its caller is now known to be in the recursive case."""
        if self.is_leaf_call:
            self.record_event("searching on")  # for the caller, which is still top of the stack
        self.call_stack.append((row, col))
        self.is_leaf_call = True

    def handle_return(self, path: Path) -> None:
        """Report that the current call returns path, and pop it."""
        if path:
            self.record_event("finish" if self.is_leaf_call else "on the path")
        else:
            base_case = self.get_base_case() if self.is_leaf_call else ""
            if not base_case:  # no neighbour led to the finish
                self.record_event("dead end")
            elif self.prints_calls:
                print(self.format_event(base_case))
        self.call_stack.pop()
        self.is_leaf_call = False

    def handle_exception(self, error: Exception) -> None:
        """Pop the call that error ends, and report error if that call has no trace line yet."""
        try:
            if self.is_leaf_call and self.prints_calls:
                print(self.format_event(f"raises {type(error).__name__}"))
        finally:  # if print fails, no caller may retry it: chaining the errors is quadratic
            self.call_stack.pop()
            self.is_leaf_call = False

    def get_base_case(self) -> str:
        """Return "out of bounds", "wall" or "visited" for the current call's square, or ""."""
        row, col = self.call_stack[-1]
        if not (0 <= row < len(self.display_grid) and 0 <= col < len(self.display_grid[0])):
            return "out of bounds"
        is_root_call = len(self.call_stack) == 1  # any later call to the start finds it visited
        if is_root_call or self.display_grid[row][col] in (OPEN, FINISH):
            return ""
        return "wall" if self.display_grid[row][col] == WALL else "visited"

    def record_event(self, event: str) -> None:
        """Print event as a frame or a trace line, if enabled, and mark the current square."""
        row, col = self.call_stack[-1]
        row %= len(self.display_grid)  # an edited visit may wrap around the edges
        col %= len(self.display_grid[0])
        square = self.display_grid[row][col]
        if self.stepper:
            self.display_grid[row][col] = "@"
            grid_text = common.draw(self.display_grid)
            lines = grid_text, self.format_event(event), format_call_stack(self.call_stack)
            self.stepper.show_frame("\n".join(lines))
        elif self.prints_calls:
            print(self.format_event(event))
        self.display_grid[row][col] = square if square in (START, FINISH) else EVENT_MARKS[event]

    def format_event(self, event: str) -> str:
        """Return the trace line that reports event for the current call."""
        position = self.call_stack[-1]
        depth = len(self.call_stack) - 1
        if depth <= MAX_INDENT_DEPTH:
            indent = "  " * depth
        else:
            indent = "  " * MAX_INDENT_DEPTH + f"[depth {depth}] "
        direction = common.get_direction_name(self.call_stack[-2], position) if depth else "start"
        return f"{indent}{direction if self.is_leaf_call else 'back at'} {position}: {event}"


def format_call_stack(call_stack: list[Position]) -> str:
    """Return call_stack as one line, outermost call first, eliding the oldest that do not fit."""
    prefix = f"Call stack (depth {len(call_stack) - 1}): "
    max_label_count = common.MAX_LINE_WIDTH // len("(0, 0)")  # a bound keeps the time constant
    labels = [str(position) for position in call_stack[-max_label_count:]]
    line = prefix + " > ".join(labels)
    while len(line) > common.MAX_LINE_WIDTH and len(labels) > 1:
        del labels[0]
        line = prefix + " > ".join(["...", *labels])
    return line


def solve_maze(grid: Grid, options: Namespace, draw: Callable[[Grid], str] = common.draw) -> int:
    """Search grid, print what options select using draw, and return the exit status."""
    tracer = CallTracer(options)
    is_traced = options.step or options.trace or options.stats or options.dead_ends
    path = tracer.trace_search(grid, options.order) if is_traced else search(grid, options.order)
    display_grid = common.marked(tracer.display_grid if options.dead_ends else grid, path)
    print(f"\n{draw(display_grid)}" if options.step else draw(display_grid))
    if options.stats:
        print(f"Calls: {tracer.call_count}")
    print(f"Path: {len(path) - 1} moves" if path else common.NO_PATH_MESSAGE)
    return 0 if path else 1


def solve_or_edit_maze(options: Namespace) -> int:
    """Solve or edit the maze that options select, and return the exit status."""
    if not options.edit:
        return solve_maze(common.load_selected_maze(options), options)
    try:
        from mazes.editor import draw_with_indices, run_editor
    except ModuleNotFoundError:
        common.print_stderr("--edit needs mazes/editor.py; copy the mazes directory here.")
        return 2
    return run_editor(options, lambda grid: solve_maze(grid, options, draw_with_indices))


def parse_order(text: str) -> str:
    """Return text in lower case, if it holds each key of STEPS exactly once."""
    if sorted(text.lower()) != sorted(STEPS):
        letters = "".join(STEPS)
        raise ArgumentTypeError(f"expected the letters of {letters} once each, got {text!r}")
    return text.lower()


def main() -> int:
    """Parse the command line, solve or edit the maze and return the exit status."""
    parser = common.make_parser(__doc__)
    step_help = "on Enter, draw the next recursive case, its return, or the finish"
    parser.add_argument("--step", action="store_true", help=step_help)
    parser.add_argument("--trace", action="store_true", help="print a line for every call")
    parser.add_argument("--dead-ends", action="store_true", help="mark backtracked squares with o")
    parser.add_argument("--stats", action="store_true", help="count the calls")
    order_help = f"the initials of the directions to try, as in --order=drlu (default: {ORDER})"
    parser.add_argument("--order", type=parse_order, default=ORDER, help=order_help)
    parser.add_argument("--edit", action="store_true", help="open FILE in the maze editor")
    return common.run_script(solve_or_edit_maze, parser.parse_args())


if __name__ == "__main__":
    sys.exit(main())
