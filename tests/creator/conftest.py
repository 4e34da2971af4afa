"""The fixture that the creator's and the editor's tests share."""

import pytest

from helpers import SMALL_MAZE


@pytest.fixture
def maze_file(tmp_path):
    (tmp_path / "maze.txt").write_text(SMALL_MAZE)
    return tmp_path / "maze.txt"
