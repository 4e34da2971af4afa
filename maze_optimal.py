"""Find a shortest path through a maze, by brute force or breadth-first search.

Both are guaranteed to find a shortest path, if any path exists.

Brute force is exhaustive backtracking. Each call copies the grid, marks each
open neighbour on that copy, and recurses from it. When the call returns, its
copy is discarded, so the caller backtracks with only its own marks.
Time: exponential in n, the number of squares. Space: O(n^2), for the copies.

Breadth-first search (BFS) visits the squares in order of depth, using a
first-in, first-out (FIFO) queue. It runs with --bfs, or as a fallback once
brute force has copied 5 million squares. Time and space: O(n).

Try --trace to see the best path improve, and --bfs --step to see the queue.
"""

import sys
from argparse import Namespace
from collections import deque
from contextlib import suppress
from itertools import groupby, pairwise  # this file needs Python 3.15 or newer

import common
from common import FINISH, OPEN, START, UNVISITED, Depths, Grid, Path, Position, get_neighbours


def explore(grid: Grid, path: Path, state: SearchState) -> None:
    """Recurse on each extension of path in grid; update state.best_path."""
    state.count_call()  # raises CallLimitExceeded at the call limit
    grid = [list(line) for line in grid]  # copy: the caller's is not mutated
    row, col = path[-1]
    for new_row, new_col in get_neighbours(grid, row, col):
        if grid[new_row][new_col] == FINISH:  # the base case
            state.update_best_path(path + [(new_row, new_col)])
            return  # any other extension of path is longer
        if grid[new_row][new_col] == OPEN:  # the recursive case
            # Not unmarked: this call's later paths to the square are longer.
            grid[new_row][new_col] = common.VISITED_MARK
            explore(grid, path + [(new_row, new_col)], state)


def compute_bfs_depths(grid: Grid, queue: deque[Position]) -> Depths:
    """Search grid by BFS as far as the finish, and return the depths found.

    queue begins empty. It is FIFO, so squares leave it in order of depth. The
    first visit to any square, even the finish, is thus by a shortest path.
    """
    finish_row, finish_col = common.find_square(grid, FINISH)
    depths = common.make_depths(grid)  # 0 at the start, UNVISITED elsewhere
    queue.append(common.find_square(grid, START))  # queue holds the frontier
    while queue and depths[finish_row][finish_col] == UNVISITED:
        row, col = queue.popleft()  # dequeue the oldest square
        for new_row, new_col in get_neighbours(grid, row, col):
            if depths[new_row][new_col] == UNVISITED:
                # Mark it now, so that no square is enqueued twice.
                depths[new_row][new_col] = depths[row][col] + 1
                queue.append((new_row, new_col))  # enqueue
    return depths  # common.reconstruct_path follows them back from the finish


# The algorithms end here. The rest tracks the best path, limits the calls, and prints.

MAX_SQUARES_COPIED = 5_000_000
MAX_EXHAUSTIVE_SIDE = 101  # in a larger maze, the copies could exhaust the memory
FRONTIER_MARK = "?"
QUEUE_LEGEND = """\
@ is being expanded, ? is in the queue, . is already expanded.
Expanding a square adds its unvisited neighbours at the back, one move deeper."""


class CallLimitExceeded(Exception):
    """Raised to unwind every call of explore."""


class SearchState:
    """The state that all calls of explore share: the call count and the best path so far."""

    def __init__(self, grid: Grid, is_traced: bool = False, is_exhaustive: bool = False) -> None:
        self.grid = grid
        self.is_traced = is_traced
        self.is_exhaustive = is_exhaustive
        self.square_count = len(grid) * len(grid[0])
        self.call_count = 0
        self.call_limit = MAX_SQUARES_COPIED // self.square_count  # each call copies the grid
        self.best_path: Path = []
        self.is_complete = False  # True once brute force has run to its end

    def count_call(self) -> None:
        """Count a call. At call_limit, raise; or if is_exhaustive, report and double it."""
        if self.call_count == self.call_limit:
            if not self.is_exhaustive:
                raise CallLimitExceeded
            best_length_text = format_best_length(self.best_path)
            common.print_stderr(f"Progress: {self.call_count:,} calls. {best_length_text}")
            self.call_limit *= 2
        self.call_count += 1

    def update_best_path(self, path: Path) -> None:
        """Store path as best_path if it is the first path found, or is shorter."""
        is_improvement = not self.best_path or len(path) < len(self.best_path)
        if path and is_improvement:
            self.best_path = path
            if self.is_traced:
                print(common.draw(common.marked(self.grid, path)))
                print(format_best_length(path), end="\n\n", flush=True)


def search(grid: Grid, state: SearchState | None = None) -> Path:
    """Return a shortest path through grid, or []. Use BFS if state reaches its call limit."""
    common.check_grid(grid)
    state = state or SearchState(grid)
    with common.allow_deep_recursion(grid), suppress(CallLimitExceeded):
        explore(grid, [common.find_square(grid, START)], state)
        state.is_complete = True
    if not state.is_complete:
        state.update_best_path(breadth_first_search(grid))
    return state.best_path


def breadth_first_search(grid: Grid) -> Path:
    """Return a shortest path through grid, or [], found by BFS alone."""
    common.check_grid(grid)
    return common.reconstruct_path(grid, compute_bfs_depths(grid, deque()))


def format_best_length(path: Path) -> str:
    """Return the progress line for path, which is the best so far or []."""
    return f"Best so far: {len(path) - 1} moves" if path else "Best so far: none"


def print_path(grid: Grid, path: Path, is_already_drawn: bool = False) -> None:
    """Draw path on grid unless is_already_drawn, and list its moves, as in "down 1, left 2"."""
    if not is_already_drawn:
        print(common.draw(common.marked(grid, path)))
    directions = [common.get_direction_name(source, target) for source, target in pairwise(path)]
    print(", ".join(f"{name} {len(list(group))}" for name, group in groupby(directions)))


def print_result(path: Path) -> int:
    """Print the length of path, which is optimal or [], and return the exit status."""
    print(f"Optimal moves: {len(path) - 1}" if path else common.NO_PATH_MESSAGE)
    return 0 if path else 1


def print_path_and_stats(state: SearchState, options: Namespace) -> None:
    """Print the best path and the counts in state, if options select them."""
    if options.path and state.best_path:
        print_path(state.grid, state.best_path, is_already_drawn=options.trace)
    if options.stats:
        print(f"Calls: {state.call_count}" + ("" if state.is_complete else " (stopped)"))
        print(f"Squares copied: {state.call_count * state.square_count}")


def run_brute_force(options: Namespace) -> int:
    """Solve the maze in options by brute force, print the result and return the exit status."""
    grid = common.load_selected_maze(options)
    state = SearchState(grid, options.trace, options.exhaustive)
    if options.exhaustive and state.square_count > MAX_EXHAUSTIVE_SIDE**2:
        limit_text = f"the squares of a {MAX_EXHAUSTIVE_SIDE}x{MAX_EXHAUSTIVE_SIDE} maze"
        size_text = f"{len(grid)}x{len(grid[0])}"
        message = f"--exhaustive allows at most {limit_text}, got {size_text}"
        raise common.InputError(f"{message}; use --bfs")
    try:
        path = search(grid, state)
    except KeyboardInterrupt:
        if not options.exhaustive:  # only an exhaustive search is meant to end by Ctrl-C
            raise
        print_path_and_stats(state, options)
        print(f"{format_best_length(state.best_path)} (unproven)")
        return 130
    if not state.is_complete:
        common.print_stderr("Brute force reached its call limit, so BFS ran; see --exhaustive.")
    print_path_and_stats(state, options)
    return print_result(path)


def print_depth_frames(grid: Grid, depths: Depths) -> None:
    """Draw grid once for each depth in depths, with ? at that depth and dots at smaller ones."""
    positions_by_depth: dict[int, list[Position]] = {}
    for row, row_depths in enumerate(depths):
        for col, depth in enumerate(row_depths):
            if depth != UNVISITED:
                positions_by_depth.setdefault(depth, []).append((row, col))
    for depth in sorted(positions_by_depth):
        frontier = positions_by_depth[depth]
        print(f"Depth {depth}\n{common.draw(common.marked(grid, frontier, FRONTIER_MARK))}\n")
        grid = common.marked(grid, frontier)


class TracedQueue(deque[Position]):
    """The queue that --step passes to BFS. It draws a frame before a dequeue from either end."""

    def __init__(self, grid: Grid, options: Namespace) -> None:
        super().__init__()
        self.display_grid = grid  # the maze, with a dot on each expanded square
        self.depth_by_position: dict[Position, int] = {}
        self.current_depth = -1  # of the square being expanded, so that the start has depth 0
        self.stepper = common.FrameStepper(options)
        if self.stepper.is_stepping:
            common.print_stderr(QUEUE_LEGEND)

    def popleft(self) -> Position:
        """Remove and return the front position, which is the oldest."""
        return self.trace_dequeue(0)

    def pop(self) -> Position:  # type: ignore[override]
        """Remove and return the back position, which is the newest."""
        return self.trace_dequeue(-1)

    def trace_dequeue(self, index: int) -> Position:
        """Draw a frame with @ on the position at index, then remove and return that position."""
        for position in self:  # any new one was enqueued by the previous expansion
            self.depth_by_position.setdefault(position, self.current_depth + 1)
        row, col = self[index]
        self.current_depth = self.depth_by_position[row, col]
        frame_grid = common.marked(self.display_grid, self, FRONTIER_MARK)
        frame_grid[row][col] = "@"
        labels = [str(position) for position in self]
        labels[index] = f"[dequeue {labels[index]}, depth {self.current_depth}]"
        self.stepper.show_frame(f"{common.draw(frame_grid)}\n{format_queue(labels)}")
        self.display_grid = common.marked(self.display_grid, [(row, col)])
        del self[index]
        return row, col

    def show_last_frame(self, has_reached_finish: bool) -> None:
        """Draw the queue as the search left it."""
        frame_grid = common.marked(self.display_grid, self, FRONTIER_MARK)
        labels = [str(position) for position in self] or ["empty"]
        line = format_queue(labels, "; finish reached" if has_reached_finish else "")
        self.stepper.show_frame(f"{common.draw(frame_grid)}\n{line}")
        print()


def format_queue(labels: list[str], suffix: str = "") -> str:
    """Return labels and suffix as one line, eliding the middle labels that do not fit."""
    prefix = "Queue, front to back: "
    line = prefix + " ".join(labels) + suffix
    end_count = common.MAX_LINE_WIDTH // len("(0, 0)")  # the labels to keep at each end
    while len(line) > common.MAX_LINE_WIDTH and end_count > 0:
        line = prefix + " ".join([*labels[:end_count], "...", *labels[-end_count:]]) + suffix
        end_count -= 1
    return line


def run_bfs(options: Namespace) -> int:
    """Solve the maze in options by BFS, print the result and return the exit status."""
    grid = common.load_selected_maze(options)
    queue = TracedQueue(grid, options) if options.step else deque[Position]()
    depths = compute_bfs_depths(grid, queue)
    path = common.reconstruct_path(grid, depths)
    if isinstance(queue, TracedQueue):
        queue.show_last_frame(has_reached_finish=bool(path))
    if options.trace:
        print_depth_frames(grid, depths)
    if options.path and path:
        print_path(grid, path)
    if options.stats:
        visited_count = sum(len(row_depths) - row_depths.count(UNVISITED) for row_depths in depths)
        print(f"Squares visited: {visited_count}")
    return print_result(path)


def main() -> int:
    """Parse the command line, solve the maze and return the exit status."""
    parser = common.make_parser(__doc__)
    parser.add_argument("--path", action="store_true", help="draw the best path and list its moves")
    parser.add_argument("--step", action="store_true", help="draw each dequeue of --bfs, on Enter")
    parser.add_argument("--trace", action="store_true", help="draw each best path, or BFS depth")
    parser.add_argument("--stats", action="store_true", help="count the calls, or squares visited")
    algorithms = parser.add_mutually_exclusive_group()
    algorithms.add_argument("--exhaustive", action="store_true", help="remove the call limit")
    algorithms.add_argument("--bfs", action="store_true", help="use only breadth-first search")
    options = parser.parse_args()
    if options.step and not options.bfs:
        parser.error("--step shows the queue of BFS, so it needs --bfs")
    return common.run_script(run_bfs if options.bfs else run_brute_force, options)


if __name__ == "__main__":
    sys.exit(main())
