"""Generate blank and random mazes, and save a maze to a file."""

import os
import pathlib
import random
import shutil
from itertools import product

import common
from common import FINISH, OPEN, START, WALL, Grid, InputError

STEPS = (-1, 0), (0, -1), (0, 1), (1, 0)  # reordering these would change the maze of every seed
CYCLE_PROBABILITY = 0.25  # of removing a wall that remains between two nodes


def carve_passages(grid: Grid, row: int, col: int, rng: random.Random) -> None:
    """Carve a spanning tree into grid from (row, col), by DFS with directions shuffled by rng.

    The tree's nodes are the squares with an even row and column. Its edges lie between them.
    """
    grid[row][col] = OPEN
    # Of the methods of rng, only random() is guaranteed to be the same in every Python version.
    for row_step, col_step in sorted(STEPS, key=lambda _: rng.random()):
        new_row, new_col = row + 2 * row_step, col + 2 * col_step
        is_in_bounds = 0 <= new_row < len(grid) and 0 <= new_col < len(grid[0])
        if is_in_bounds and grid[new_row][new_col] == WALL:
            grid[row + row_step][col + col_step] = OPEN
            carve_passages(grid, new_row, new_col, rng)


def stretch_maze_to_edges(grid: Grid) -> None:
    """Move the last nodes of grid to its edge, if its row count or column count is even.

    With an even count, the last row or column has no nodes. Delete it, and repeat the one before
    the last nodes, which lengthens their passages. For example, rows a b c d become a b b c.
    """
    if len(grid) % 2 == 0:
        grid.pop()
        grid.insert(-1, grid[-2].copy())
    for line in grid:
        if len(line) % 2 == 0:
            line.pop()
            line.insert(-1, line[-2])


def random_maze(row_count: int, col_count: int, seed: int) -> Grid:
    """Return a solvable maze of row_count by col_count squares, which seed determines."""
    if row_count < 3 or col_count < 3:
        message = f"a random maze needs at least 3 rows and 3 columns, got {row_count}x{col_count}"
        raise InputError(f"{message}; use a larger size")
    common.check_size(row_count * col_count)
    rng = random.Random(seed)
    grid = [[WALL] * col_count for _ in range(row_count)]
    with common.allow_deep_recursion(grid):
        carve_passages(grid, 0, 0, rng)
    for row, col in product(range(row_count), range(col_count)):
        if (row + col) % 2 and rng.random() < CYCLE_PROBABILITY:  # removing walls creates cycles
            grid[row][col] = OPEN
    stretch_maze_to_edges(grid)
    grid[0][0] = START
    grid[-1][-1] = FINISH
    return grid


def make_blank_grid(row_count: int, col_count: int) -> Grid:
    """Return a grid of row_count by col_count open squares, with endpoints in opposite corners."""
    common.check_size(row_count * col_count)
    if row_count * col_count < 2:
        message = f"a grid needs at least 2 squares, got {row_count}x{col_count}"
        raise InputError(f"{message}; use a larger size")
    grid = [[OPEN] * col_count for _ in range(row_count)]
    grid[0][0] = START
    grid[-1][-1] = FINISH
    return grid


def serialize_grid(grid: Grid) -> str:
    """Return grid as text in the saved format, where a dot terminates each row."""
    return common.draw(grid).replace("\n", ".\n") + ".\n"


def save(grid: Grid, file: str | pathlib.Path) -> None:
    """Write grid to file atomically, through a temporary file, so that a failure loses nothing."""
    common.check_grid(grid)
    common.check_size(len(grid) * len(grid[0]))  # a larger maze could not be loaded again
    text = serialize_grid(grid)
    target_path = pathlib.Path(os.path.realpath(file))
    if target_path.exists() and not (target_path.is_file() and os.access(target_path, os.W_OK)):
        raise InputError(f"{str(file)!r} is not a writable file; use another name")
    # The tempfile module would create it with mode 0600, which other users cannot read.
    temp_path = target_path.with_name(f"temp-{os.urandom(8).hex()}")
    try:
        with open(temp_path, "x", encoding="utf-8") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        if target_path.exists():
            shutil.copymode(target_path, temp_path)
        os.replace(temp_path, target_path)
    finally:
        temp_path.unlink(missing_ok=True)
