"""Breadth-first search returns a shortest path, and --bfs shows its frontier and its queue."""

import re

import pytest

import maze_optimal
from check_solver import (
    find_positions,
    generate_random_mazes,
    get_adjacent_positions,
    measure_distance,
)
from helpers import (
    POP_FROM_BACK,
    QUEUE_LEGEND,
    REFERENCE_CASES,
    STEP_HINT,
    make_blank_grid,
    run_script,
    write_maze,
)


def measure_distances(rows):
    """Return the distance from the start of each reachable position in rows."""
    [start], passable = find_positions(rows, "1"), find_positions(rows, " 2")
    distances = {target: measure_distance(start, target, passable) for target in passable}
    return {start: 0} | {target: distance for target, distance in distances.items() if distance}


def test_bfs_breaks_ties_from_finish_in_order_up_left_right_down():
    for grid in generate_random_mazes(200, 7):
        distances = measure_distances(grid)
        expected = list(find_positions(grid, "2") & distances.keys())
        while expected and (distance := distances[expected[0]]):
            neighbours = get_adjacent_positions(expected[0])
            expected.insert(0, min(neighbours, key=lambda other: distances.get(other, distance)))
        assert maze_optimal.breadth_first_search(grid) == expected


@pytest.mark.parametrize("case", REFERENCE_CASES)
def test_bfs_option_traces_each_depth_and_counts_visited_squares(case, tmp_path):
    rows, move_count = case["rows"], case["optimal"]["moves"]
    distances = measure_distances(rows)
    result = run_script(
        "maze_optimal.py", write_maze(tmp_path, rows), "--bfs", "--trace", "--stats"
    )
    *frames, summary = result.stdout.split("\n\n")
    assert len(frames) - 1 == (move_count or max(distances.values()))
    for depth, frame in enumerate(frames):
        header, *lines = frame.split("\n")
        visited, frontier = find_positions(lines, ".?"), find_positions(lines, "?")
        expected = {target for target in distances if distances[target] <= depth}
        expected &= find_positions(rows, " ")
        assert header == f"Depth {depth}"
        assert visited <= expected if depth == move_count else visited == expected
        assert frontier == {target for target in visited if distances[target] == depth}
    last_line = f"Optimal moves: {move_count}" if move_count else "Maze cannot be solved."
    assert summary == f"Squares visited: {len(visited) + (2 if move_count else 1)}\n{last_line}\n"
    assert result.returncode == (0 if move_count else 1)


def test_bfs_option_prints_no_call_limit_notice(tmp_path):
    result = run_script("maze_optimal.py", write_maze(tmp_path, make_blank_grid(25, 25)), "--bfs")
    assert (result.stdout, result.stderr) == ("Optimal moves: 48\n", "")


@pytest.mark.parametrize("options", [[], ["--trace"]])
def test_bfs_option_draws_path_and_lists_moves(options):
    result = run_script("maze_optimal.py", "mazes/tiny.txt", "--bfs", "--path", *options)
    assert result.stdout.split("\n\n")[-1] == "1 \n.x\n.2\ndown 2, right 1\nOptimal moves: 3\n"


def test_bfs_option_conflicts_with_exhaustive_option():
    result = run_script("maze_optimal.py", "--bfs", "--exhaustive")
    assert (result.returncode, result.stdout) == (2, "")
    assert "not allowed with" in result.stderr


def generate_reference_states(rows, index):
    """Yield the queue and the expanded positions before each dequeue at index, and at the end."""
    queue, expanded = list(find_positions(rows, "1")), set()
    unvisited, [finish] = find_positions(rows, " 2"), find_positions(rows, "2")
    while True:
        yield queue.copy(), expanded.copy()
        if not queue or finish in queue:
            return
        position = queue.pop(index)
        expanded.add(position)
        queue += [target for target in get_adjacent_positions(position) if target in unvisited]
        unvisited -= set(queue)


def parse_positions(text):
    return [(int(row), int(col)) for row, col in re.findall(r"\((\d+), (\d+)\)", text)]


@pytest.mark.parametrize(("patches", "index"), [([], 0), ([POP_FROM_BACK], -1)])
def test_step_option_draws_each_dequeue_and_last_state(patches, index, tmp_path):
    elided_count = 0
    for rows in *generate_random_mazes(40, 7), make_blank_grid(14, 14):
        arguments = "maze_optimal.py", write_maze(tmp_path, rows), "--bfs"
        output = run_script(*arguments, "--step", patches=patches).stdout
        *frames, summary = output.split("\n\n")
        assert summary == run_script(*arguments, patches=patches).stdout
        states = generate_reference_states(rows, index)
        for frame, (queue, expanded) in zip(frames, states, strict=True):
            *lines, queue_line = frame.split("\n")
            dequeued = [] if frame is frames[-1] else [queue[index]]
            open_positions = find_positions(rows, " ")
            assert find_positions(lines, "@") == set(dequeued)
            assert find_positions(lines, "?") == set(queue) & open_positions - set(dequeued)
            assert find_positions(lines, ".") == expanded & open_positions
            assert queue_line.startswith("Queue") and len(queue_line) <= 79
            assert parse_positions("".join(re.findall(r"\[dequeue .*]", queue_line))) == dequeued
            if "..." in queue_line:
                front, back = map(parse_positions, queue_line.split("..."))
                assert (front, back) == (queue[: len(front)], queue[-len(back) :])
                assert 0 < len(front) == len(back) < len(queue) / 2
                elided_count += 1
            else:
                assert parse_positions(queue_line) == queue
        assert queue_line.endswith("finish reached" if "Optimal" in summary else "empty")
    assert elided_count


@pytest.mark.parametrize(("stdin_text", "frame_count"), [("q\n", 1), ("\nq\n", 2), ("r\nq\n", 5)])
def test_step_option_obeys_keys(stdin_text, frame_count):
    result = run_script(
        "maze_optimal.py", "mazes/tiny.txt", "--bfs", "--step", stdin_text=stdin_text
    )
    assert (result.returncode, result.stderr) == (0, STEP_HINT + QUEUE_LEGEND)
    assert result.stdout.count("Queue") == frame_count


@pytest.mark.parametrize("options", [[], ["--exhaustive"]])
def test_step_option_requires_bfs_option(options):
    result = run_script("maze_optimal.py", "--step", *options)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.endswith("needs --bfs\n")


@pytest.mark.parametrize(("patches", "depths"), [([], "0112233"), ([POP_FROM_BACK], "0123")])
def test_step_option_shows_depth_of_each_dequeued_square(patches, depths, tmp_path):
    file = write_maze(tmp_path, ["1    ", " xxxx", "  2  "])
    output = run_script("maze_optimal.py", file, "--bfs", "--step", patches=patches).stdout
    assert "".join(re.findall(r"depth (\d)", output)) == depths
