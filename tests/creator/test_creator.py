"""The creator generates solvable mazes and saves them atomically."""

import os
from itertools import product

import pytest

import common
import maze_dfs
import maze_optimal
from check_solver import generate_random_mazes, get_shortest_distance
from helpers import SMALL_MAZE, make_blank_grid
from mazes import creator


def test_serialize_grid_round_trips():
    for grid in [
        *generate_random_mazes(2000, 5),
        make_blank_grid(12, 1),
        make_blank_grid(1, 2),
        make_blank_grid(25, 25),
    ]:
        assert common.parse(creator.serialize_grid(grid)) == grid


@pytest.mark.parametrize("function_name", ["fsync", "replace"])
def test_save_failure_keeps_old_file_and_no_temporary_file(maze_file, function_name, monkeypatch):
    def raise_os_error(*_):
        raise OSError("disk full")

    monkeypatch.setattr(os, function_name, raise_os_error)
    with pytest.raises(OSError, match="disk full"):
        creator.save(make_blank_grid(2, 2), maze_file)
    assert (maze_file.read_text(), list(maze_file.parent.iterdir())) == (SMALL_MAZE, [maze_file])


def test_save_rejects_read_only_file(maze_file, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # no file mode would stop a superuser
    with pytest.raises(common.InputError, match="not a writable file"):
        creator.save(make_blank_grid(2, 2), maze_file)
    assert maze_file.read_text() == SMALL_MAZE


def test_save_rejects_marked_grid(maze_file):
    with pytest.raises(common.InputError):
        creator.save(common.marked(make_blank_grid(2, 2), [(0, 1)]), maze_file)
    assert maze_file.read_text() == SMALL_MAZE


def test_random_maze_has_requested_size_and_path():
    for seed, (row_count, col_count) in enumerate(product(range(3, 13), repeat=2)):
        grid = creator.random_maze(row_count, col_count, seed)
        assert [len(row) for row in grid] == [col_count] * row_count
        assert get_shortest_distance(grid)


def test_random_maze_is_stable_for_seed():
    assert (
        creator.serialize_grid(creator.random_maze(6, 10, 7))
        == "1x   x    .\n x x x xx .\n   x x xx .\nxxxx x xx .\nxxxx x xx .\n         2.\n"
    )


def test_random_maze_varies_by_seed_and_separates_dfs_from_bfs():
    grids = [creator.random_maze(15, 25, seed) for seed in range(30)]
    assert len(set(map(common.draw, grids))) == 30
    assert (
        sum(
            len(maze_dfs.search(grid)) > len(maze_optimal.breadth_first_search(grid))
            for grid in grids
        )
        > 15
    )


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize(
    ("umask", "expected_mode"), [(0o022, 0o644), (0o002, 0o664), (0o077, 0o600)]
)
def test_save_creates_file_with_mode_from_umask(umask, expected_mode, tmp_path):
    previous_umask = os.umask(umask)
    try:
        creator.save(make_blank_grid(2, 2), tmp_path / "new.txt")
    finally:
        os.umask(previous_umask)
    assert (tmp_path / "new.txt").stat().st_mode & 0o777 == expected_mode
