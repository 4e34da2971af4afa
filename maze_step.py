"""Explore a maze by flood fill, with an agent that makes one move per Enter.

For each move, scan the grid in row-major order: top to bottom, and each row
left to right. At the first visited square that has an unvisited neighbour,
visit that neighbour, trying up, left, right, down. Consecutive moves may
therefore be far apart.

Guarantee: it finds a path if one exists, but not always a shortest one.
Time: O(n^2) for n squares, since each of up to n moves needs a scan.
Space: O(n), for the depth of each square.

Try --numbers, and predict the next move.
"""

import sys
from argparse import Namespace
from collections.abc import Iterator

import common
from common import FINISH, START, UNVISITED, VISITED_MARK, Depths, Grid, Path, get_neighbours


def make_move(grid: Grid, depths: Depths, min_row: int, min_col: int) -> Path:
    """Visit one more square of grid, and record its depth in depths.

    Return the move as [source, target], or [] if no move is possible.
    The scan resumes at (min_row, min_col): no earlier square has a move.
    """
    for row in range(min_row, len(grid)):
        for col in range(min_col if row == min_row else 0, len(grid[row])):
            if depths[row][col] != UNVISITED:
                for new_row, new_col in get_neighbours(grid, row, col):
                    if depths[new_row][new_col] == UNVISITED:
                        depths[new_row][new_col] = depths[row][col] + 1
                        return [(row, col), (new_row, new_col)]
    return []  # every reachable square is visited


def generate_moves(grid: Grid, depths: Depths) -> Iterator[Path]:
    """Yield each move through grid before the finish, and update depths."""
    finish = common.find_square(grid, FINISH)
    min_row, min_col = common.find_square(grid, START)
    while move := make_move(grid, depths, min_row, min_col):
        if finish in move:
            return  # the move onto the finish is neither drawn nor counted
        yield move
        min_row, min_col = min(move)  # the earlier square, in row-major order


# The algorithm ends here. The rest takes one move per Enter, and draws.


def draw_depths(grid: Grid, depths: Depths) -> str:
    """Return grid as text, with depths counted from 1, and the finish as F."""
    labels = [
        [
            square if depth == UNVISITED else str(depth + 1)
            for square, depth in zip(line, row_depths)
        ]
        for line, row_depths in zip(grid, depths)
    ]
    row, col = common.find_square(grid, FINISH)
    labels[row][col] = "F"  # its usual symbol, 2, would look like a depth
    return common.draw_columns(labels)


def run_agent(options: Namespace) -> int:
    """Print the frames and the result that options select, and return the exit status."""
    grid = common.load_selected_maze(options)
    display_grid = [list(line) for line in grid]
    depths = common.make_depths(grid)

    def draw_frame() -> str:
        """Return the current state of the search as text."""
        return draw_depths(grid, depths) if options.numbers else common.draw(display_grid)

    stepper = None if options.final else common.FrameStepper(options)
    if stepper:
        stepper.show_frame(draw_frame())
    move_count = 0
    for move in generate_moves(grid, depths):
        row, col = move[-1]
        display_grid[row][col] = VISITED_MARK
        move_count += 1
        if stepper:
            stepper.show_frame(draw_frame())
    if options.final:
        print(draw_frame())

    path = common.reconstruct_path(grid, depths)
    print(f"{'DONE' if path else 'FAIL'}: {move_count} moves")
    if path and options.path:
        print(f"\n{common.draw(common.marked(grid, path))}\nPath: {len(path) - 1} moves")
    return 0 if path else 1


def main() -> int:
    """Parse the command line, run the agent and return the exit status."""
    parser = common.make_parser(__doc__)
    parser.add_argument("--final", action="store_true", help="draw only the last frame, at once")
    parser.add_argument(
        "--numbers", action="store_true", help="draw depths from 1; the finish is F"
    )
    parser.add_argument("--path", action="store_true", help="also draw the path, without dead ends")
    return common.run_script(run_agent, parser.parse_args())


if __name__ == "__main__":
    sys.exit(main())
