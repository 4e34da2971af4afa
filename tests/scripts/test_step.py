"""The agent makes the article's moves, one for each Enter."""

from argparse import Namespace

import pytest

import common
import maze_step
from check_solver import (
    find_positions,
    generate_random_mazes,
    get_adjacent_positions,
    get_shortest_distance,
)
from helpers import (
    DEFAULT_MAZE_NOTICE,
    REFERENCE_CASES,
    STEP_HINT,
    draw_path,
    is_valid_path,
    run_script,
    write_maze,
)


def build_expected_frames(case):
    visited = [tuple(square) for square in case["step"]["squares"]]
    return [draw_path(case["rows"], visited[:move_count]) for move_count in range(len(visited) + 1)]


ARTICLE_FRAMES = build_expected_frames(REFERENCE_CASES[0])
FULL_OUTPUT = "\n\n".join(ARTICLE_FRAMES) + "\nDONE: 24 moves\n"


def test_agent_draws_25_article_frames():
    result = run_script("maze_step.py")
    assert len(ARTICLE_FRAMES) == 25
    assert (result.returncode, result.stdout, result.stderr) == (
        0,
        FULL_OUTPUT,
        DEFAULT_MAZE_NOTICE + STEP_HINT,
    )


@pytest.mark.parametrize("enter_count", [0, 1, 2, 24])
def test_agent_moves_once_per_enter_and_quits_on_q(enter_count):
    result = run_script("maze_step.py", stdin_text="\n" * enter_count + "q\n")
    assert (result.returncode, result.stdout) == (
        0,
        "\n\n".join(ARTICLE_FRAMES[: enter_count + 1]) + "\n",
    )


def test_agent_runs_to_end_on_r():
    assert run_script("maze_step.py", stdin_text="\n R \nq\n").stdout == FULL_OUTPUT


def test_final_option_reads_no_input():
    result = run_script("maze_step.py", "--final", stdin_text="q\n")
    assert (result.stdout, result.stderr) == (
        ARTICLE_FRAMES[-1] + "\nDONE: 24 moves\n",
        DEFAULT_MAZE_NOTICE,
    )


@pytest.mark.parametrize("case", REFERENCE_CASES)
def test_agent_matches_reference_frames(case, tmp_path):
    result = run_script("maze_step.py", write_maze(tmp_path, case["rows"]))
    assert (
        result.stdout == "\n\n".join(build_expected_frames(case)) + f"\n{case['step']['result']}\n"
    )
    assert result.returncode == (0 if case["optimal"]["moves"] else 1)


def run_reference_agent(grid):
    depths = dict.fromkeys(find_positions(grid, "1"), 0)
    unvisited = find_positions(grid, " 2")
    while not depths.keys() & find_positions(grid, "2"):
        moves = [
            (source, target)
            for source in sorted(depths)
            for target in get_adjacent_positions(source)
            if target in unvisited
        ]
        if not moves:
            break
        source, target = moves[0]
        depths[target] = depths[source] + 1
        unvisited.remove(target)
    return depths


def test_make_move_matches_full_scan(monkeypatch, capsys):
    make_move, recorded_moves = maze_step.make_move, []

    def record_move(grid, depths, min_row, min_col):
        move = make_move(grid, depths, min_row, min_col)
        recorded_moves.extend(((row, col), depths[row][col]) for row, col in move[1:])
        return move

    monkeypatch.setattr(maze_step, "make_move", record_move)
    for grid in generate_random_mazes(300, 8):
        recorded_moves.clear()
        monkeypatch.setattr(common, "load_selected_maze", lambda _, grid=grid: grid)
        exit_status = maze_step.run_agent(Namespace(final=True, numbers=False, path=True))
        assert recorded_moves == list(run_reference_agent(grid).items())[1:]
        assert exit_status == (0 if get_shortest_distance(grid) else 1)
        if exit_status == 0:
            drawing = capsys.readouterr().out.split("\n\n")[-1].splitlines()[:-1]
            assert len(find_positions(drawing, ".")) == recorded_moves[-1][1] - 1
            assert get_shortest_distance(
                [row.replace(" ", "x").replace(".", " ") for row in drawing]
            )


def test_agent_does_not_count_move_onto_finish(tmp_path):
    assert (
        run_script("maze_step.py", write_maze(tmp_path, ["1  2"]), "--final").stdout
        == "1..2\nDONE: 2 moves\n"
    )


def test_numbers_option_aligns_columns(tmp_path):
    maze = write_maze(tmp_path, ["1     ", "xxxxx ", "2     "])
    assert run_script("maze_step.py", maze, "--final", "--numbers").stdout.splitlines() == [
        " 1  2  3  4  5  6",
        " x  x  x  x  x  7",
        " F 12 11 10  9  8",
        "DONE: 11 moves",
    ]


def test_path_option_omits_dead_ends():
    result = run_script("maze_step.py", "mazes/tiny.txt", "--final", "--path")
    assert result.stdout == "1.\n.x\n.2\nDONE: 3 moves\n\n1 \n.x\n.2\nPath: 3 moves\n"


def test_path_option_prints_nothing_after_failure():
    result = run_script("maze_step.py", "mazes/no_path.txt", "--final", "--path")
    assert result.stdout.endswith("\nFAIL: 10 moves\n")


def test_reconstruct_path_returns_valid_path_if_one_exists():
    for grid in generate_random_mazes(400, 10):
        depths = common.make_depths(grid)
        list(maze_step.generate_moves(grid, depths))
        path = common.reconstruct_path(grid, depths)
        assert is_valid_path(grid, path) if get_shortest_distance(grid) else path == []
