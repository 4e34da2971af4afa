"""Students copy the code, import it, break it and run it in notebooks."""

import gc
import inspect
import os
import shutil
import sys

import pytest

import common
import maze_dfs
import maze_optimal
import maze_step
from helpers import ROOT, SCRIPTS, make_blank_grid, run_python, run_script
from mazes import creator

SEARCHES = [maze_dfs.search, maze_optimal.search, maze_optimal.breadth_first_search]


def run_handout(directory, script, *arguments):
    for file in script, "common.py":
        shutil.copy(ROOT / file, directory)
    return run_python("-E", "-S", script, *arguments, cwd=directory)  # ignores an installed copy


@pytest.mark.parametrize("script", SCRIPTS)
def test_handout_solves_default_and_saved_mazes(script, tmp_path):
    saved_text = (ROOT / "mazes/tiny.txt").read_text()
    (tmp_path / "saved.txt").write_bytes(saved_text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert run_handout(tmp_path, script).stdout == run_script(script).stdout
    assert (
        run_handout(tmp_path, script, "saved.txt").stdout
        == run_script(script, "mazes/tiny.txt").stdout
    )


def test_handout_steps_through_bfs(tmp_path):
    arguments = "maze_optimal.py", "--bfs", "--step"
    assert run_handout(tmp_path, *arguments).stdout == run_script(*arguments).stdout != ""


@pytest.mark.parametrize("argument", ["other.txt", "--edit"])
@pytest.mark.parametrize("has_directory", [False, True])
def test_handout_reports_missing_mazes_directory_in_one_line(argument, has_directory, tmp_path):
    (tmp_path / "other.txt").write_text("S.#\n#.E\n")
    if has_directory:
        (tmp_path / "mazes").mkdir()
    result = run_handout(tmp_path, "maze_dfs.py", argument)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "mazes/" in result.stderr


@pytest.mark.parametrize("search", SEARCHES)
def test_search_returns_positions_or_empty_list(search):
    assert search(common.load(ROOT / "mazes/tiny.txt")) == [(0, 0), (1, 0), (2, 0), (2, 1)]
    assert search(common.parse("01\n10", wall="1", open="0")) == []


@pytest.mark.parametrize("search", SEARCHES)
def test_search_accepts_list_of_strings(search):
    assert search(["1x", " 2"]) == [(0, 0), (1, 0), (1, 1)]


INVALID_GRIDS = [[], [[]], None, "1 2", "1 \n 2", [list("1#2")], [list("1.2")], [[1, 0, 2]], [" 2"]]
INVALID_GRIDS += [
    ["1 "],
    ["112"],
    ["122"],
    ["1  ", " 2"],
    [["1", "", "2"]],
    [["1", "xx", "2"]],
    [1, 2],
]


@pytest.mark.parametrize("grid", INVALID_GRIDS, ids=repr)
def test_search_and_save_reject_invalid_grid(grid, tmp_path):
    for function in *SEARCHES, lambda grid: creator.save(grid, tmp_path / "maze.txt"):
        with pytest.raises(common.InputError, match=r"use common\.parse"):
            function(grid)
    assert not os.listdir(tmp_path)


def test_find_square_names_missing_square():
    with pytest.raises(ValueError, match="grid has no square '1'"):
        common.find_square([[".", "2"]], common.START)


def test_input_error_formats_location():
    with pytest.raises(common.InputError, match=r"^At line 2, column 3: unknown character '\?'; "):
        common.parse("####\nS ?E\n####")


def test_load_rejects_misspelt_keyword():
    with pytest.raises(TypeError):
        common.load(ROOT / "mazes/tiny.txt", walls="#")


@pytest.mark.parametrize("script", [maze_step, maze_optimal, maze_dfs])
@pytest.mark.parametrize("gc_enabled", [True, False])
def test_script_restores_interpreter_state(script, gc_enabled, monkeypatch):
    def get_interpreter_state():
        return sys.getrecursionlimit(), gc.isenabled(), dict(os.environ), sys.stdin

    monkeypatch.setattr(sys, "argv", ["script"])
    monkeypatch.setattr("builtins.input", lambda: "r")
    gc.enable() if gc_enabled else gc.disable()
    before = get_interpreter_state()
    exit_status, after = script.main(), get_interpreter_state()
    gc.enable()
    assert (exit_status, after) == (0, before)


def test_search_increases_recursion_limit():
    assert len(maze_dfs.search(make_blank_grid(1, 100_000))) == 100_000


@pytest.mark.parametrize(
    ("script", "options"),
    [(maze_step, []), (maze_dfs, ["--step"]), (maze_optimal, ["--bfs", "--step"])],
)
def test_stepper_reads_through_builtin_input(script, options, monkeypatch, capsys):
    commands = iter(["", "", "q"])
    monkeypatch.setattr(sys, "argv", ["script", *options])
    monkeypatch.setattr("builtins.input", lambda: next(commands))
    with pytest.raises(SystemExit) as exc_info:
        script.main()
    assert exc_info.value.code == 0
    assert capsys.readouterr().out.count(" x2x") == 3


@pytest.mark.parametrize(
    "function",
    [
        maze_step.make_move,
        maze_step.generate_moves,
        maze_optimal.explore,
        maze_optimal.compute_bfs_depths,
        maze_dfs.visit,
    ],
)
def test_algorithm_has_at_most_20_lines_of_79_columns(function):
    lines = inspect.getsource(function).splitlines()
    assert len(lines) <= 20
    assert max(map(len, lines)) <= 79
