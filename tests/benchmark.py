"""Time each script from the command line: python tests/benchmark.py [SIDE ...]

Each cell is the median seconds of three runs, then the peak memory in MB. A * marks
a result from breadth-first search, after brute force reached its call limit.
Needs Linux or macOS, for os.wait4.
"""

import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from helpers import ENVIRONMENT, build_command, make_blank_grid, write_maze

NO_LIMIT = float("inf")
SOLVE_INPUT, RANDOM_INPUT, STEP_INPUT = "solve\n", "random {side} {side} 1\n", "\n" * 100 + "q\n"
INPUT_LABELS = {SOLVE_INPUT: ", solve", RANDOM_INPUT: ", random", STEP_INPUT: ", 100 Enters"}
BENCHMARKS = [  # the command, its stdin, and the largest side to measure
    ("maze_optimal.py", "", NO_LIMIT),
    ("maze_optimal.py --path --stats", "", NO_LIMIT),
    ("maze_optimal.py --trace", "", NO_LIMIT),
    ("maze_optimal.py --bfs", "", NO_LIMIT),
    ("maze_optimal.py --bfs --path --stats", "", NO_LIMIT),
    ("maze_optimal.py --bfs --trace", "", 101),  # it draws the whole grid for every depth
    ("maze_optimal.py --bfs --step", STEP_INPUT, NO_LIMIT),
    ("maze_dfs.py", "", NO_LIMIT),
    ("maze_dfs.py --dead-ends --stats", "", NO_LIMIT),
    ("maze_dfs.py --order uldr", "", NO_LIMIT),
    ("maze_dfs.py --trace", "", NO_LIMIT),
    ("maze_dfs.py --edit", SOLVE_INPUT, NO_LIMIT),
    ("maze_dfs.py --edit", RANDOM_INPUT, NO_LIMIT),
    ("maze_dfs.py --step", STEP_INPUT, NO_LIMIT),
    ("maze_step.py --final", "", 251),
    ("maze_step.py --final --numbers --path", "", 251),
    ("maze_step.py", STEP_INPUT, 251),
    ("maze_step.py --numbers", STEP_INPUT, 251),
]


def make_perfect_maze(side):
    """Return a maze with exactly one path, carved by randomized depth-first search."""
    rng = random.Random(side)
    rows = [["x"] * side for _ in range(side)]
    rows[0][0], stack = " ", [(0, 0)]
    while stack:
        row, col = stack.pop()
        neighbours = [(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)]
        for new_row, new_col in rng.sample(neighbours, 4):
            if 0 <= new_row < side and 0 <= new_col < side and rows[new_row][new_col] == "x":
                rows[new_row][new_col] = rows[(row + new_row) // 2][(col + new_col) // 2] = " "
                stack += [(row, col), (new_row, new_col)]
                break
    return rows


def make_cyclic_maze(side):
    rng = random.Random(side)
    return [
        [" " if rng.random() < 0.1 else square for square in row] for row in make_perfect_maze(side)
    ]


def make_serpentine_maze(side):
    """Return a maze whose one corridor covers half of the squares."""
    rows = make_blank_grid(side, side)
    for row in range(1, side, 2):
        rows[row] = ["x"] * side
        rows[row][-1 if row % 4 == 1 else 0] = " "
    return rows


def make_unsolvable_maze(side):
    rows = make_blank_grid(side, side)
    rows[-1][-2] = rows[-2][-1] = "x"
    return rows


GENERATORS = {
    "perfect": make_perfect_maze,
    "cyclic": make_cyclic_maze,
    "blank": lambda side: make_blank_grid(side, side),
    "serpentine": make_serpentine_maze,
    "unsolvable": make_unsolvable_maze,
}


def write_mazes(directory, side):
    for maze_type, generate in GENERATORS.items():
        rows = generate(side)
        rows[0][0], rows[-1][-1] = "1", "2"
        write_maze(directory, rows, maze_type)


def measure_command(arguments, stdin_text):
    """Run arguments three times, and return the median seconds and peak MB as a table cell."""
    durations, pipe = [], subprocess.PIPE
    for _ in range(3):
        start_time = time.perf_counter()
        with subprocess.Popen(
            arguments, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe, env=ENVIRONMENT
        ) as process:
            process.stdin.write(stdin_text.encode())
            process.stdin.close()
            stderr_text = process.stderr.read().decode()
            _, wait_status, usage = os.wait4(process.pid, 0)
        durations.append(time.perf_counter() - start_time)
        if os.waitstatus_to_exitcode(wait_status) not in (0, 1) or "Traceback" in stderr_text:
            sys.exit(f"{arguments} failed: {stderr_text}")
    megabytes = usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    marker = "*" if "call limit" in stderr_text else " "
    return f"{statistics.median(durations):7.2f}{marker}{megabytes:4}"


def main():
    sides = [int(argument) | 1 for argument in sys.argv[1:]]  # a side must be odd
    for side in sides or [25, 251, 1001]:
        print(
            f"\n{side}x{side}".ljust(41) + "".join(maze_type.rjust(12) for maze_type in GENERATORS)
        )
        with tempfile.TemporaryDirectory() as directory:
            # Use a subprocess, since a child process inherits this one's peak memory.
            writer = multiprocessing.Process(target=write_mazes, args=(Path(directory), side))
            writer.start()
            writer.join()
            files = [Path(directory, maze_type) for maze_type in GENERATORS]
            for command_line, input_template, max_side in BENCHMARKS:
                if side <= max_side:
                    stdin_text = input_template.format(side=side)
                    cells = [
                        measure_command(build_command(*command_line.split(), file), stdin_text)
                        for file in files
                    ]
                    label = command_line + INPUT_LABELS.get(input_template, "")
                    print(label.ljust(40) + "".join(cells), flush=True)


if __name__ == "__main__":
    main()
