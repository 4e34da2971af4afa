"""Homework: fill in visit, so that search finds a path through a maze.

A grid is a list of rows. Each square is "x" (a wall), " " (open), "1" (the
start) or "2" (the finish). A position is (row, col), from (0, 0) at the top
left. A move goes one square up, down, left or right, and never into a wall.

To check your solver, and trace its calls on a maze where it fails:
    python check_solver.py --trace starter.py
To require a shortest path, as for breadth-first search (BFS):
    python check_solver.py --trace --shortest starter.py
"""

type Grid = list[list[str]]  # this file needs Python 3.15 or newer
type Flags = list[list[bool]]  # True or False for each square
type Path = list[tuple[int, int]]


def visit(grid: Grid, row: int, col: int, visited: Flags) -> Path:
    """Return a path from (row, col) to the finish, including both, or [] if there is none."""
    # Base cases: when can you return without a recursive call?
    # Recursive case: how do you extend a neighbour's path to begin at (row, col)?
    return []


def search(grid: Grid) -> Path:
    """Return a path through grid from the start to the finish, or []. Keep this for DFS."""
    visited = [[False] * len(line) for line in grid]
    for row, line in enumerate(grid):
        if "1" in line:
            return visit(grid, row, line.index("1"), visited)
    raise ValueError("the grid has no start")


if __name__ == "__main__":
    print(search([list("1 "), list("x2")]))  # should be [(0, 0), (0, 1), (1, 1)]
