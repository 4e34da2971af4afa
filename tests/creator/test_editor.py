"""The editor edits, solves and saves, and loses no data."""

import io
import os
import re
import sys

import pytest

import common
import maze_dfs
from helpers import ROOT, SMALL_MAZE, make_blank_grid, run_python, run_script
from mazes import creator, editor

EDITED_MAZE = "1  .\n x .\n  2.\n"  # after wall 1 1
DISCARD_PROMPT, REPLACE_PROMPT = "Discard unsaved changes", "Replace the contents"


def run_editor(maze_file, *lines, options=()):
    stdin_text = "".join(line + "\n" for line in lines)
    return run_script(
        "maze_dfs.py",
        "--edit",
        maze_file.name,
        *options,
        stdin_text=stdin_text,
        cwd=maze_file.parent,
    )


def test_editor_draws_indexed_grid_at_start_and_after_change(maze_file):
    grid_before = ["    0  1  2", " 0  1      ", " 1         ", " 2        2"]
    grid_after = ["    0  1  2", " 0  1      ", " 1     x   ", " 2        2"]
    assert run_editor(maze_file, "wall 1 1").stdout.splitlines() == grid_before + grid_after


@pytest.mark.parametrize(("row_count", "header_count"), [(20, 1), (21, 2)])
def test_editor_repeats_column_indices_below_tall_grid(row_count, header_count):
    lines = editor.draw_with_indices(make_blank_grid(row_count, 3)).splitlines()
    assert lines[:1] + lines[row_count + 1 :] == ["    0  1  2"] * header_count


def test_editor_opens_blank_grid_for_missing_file(tmp_path):
    result = run_editor(tmp_path / "new.txt", "save", "quit")
    assert (result.returncode, "?" in result.stderr) == (0, False)
    assert common.load(tmp_path / "new.txt") == make_blank_grid(25, 25)


def test_save_command_requires_name_without_file(tmp_path):
    stdin_text = "new 3 3\nsave\nsave my maze.txt\nwall 1 1\nsave\ny\n"
    result = run_script("maze_dfs.py", "--edit", stdin_text=stdin_text, cwd=tmp_path)
    assert result.stderr.count("type save FILE") == 1
    assert (tmp_path / "my maze.txt").read_text() == EDITED_MAZE


def test_wall_and_open_commands_fill_rectangles_except_endpoints(maze_file):
    run_editor(maze_file, "wall 2 2 0 0", "open (0, 1) (2, 1)", "open (1, 0)", "save")
    assert maze_file.read_text() == "1 x.\n  x.\nx 2.\n"


def test_solve_command_uses_order_and_reset_keeps_walls(maze_file):
    lines = run_editor(
        maze_file, "wall 1 1", "solve", "reset", options=["--order", "drlu"]
    ).stdout.split("\n")
    assert lines[9:13] == [" 0  1      ", " 1  .  x   ", " 2  .  .  2", "Path: 4 moves"]
    assert lines[13:17] == lines[4:8]


def test_solve_command_is_repeatable_and_saves_no_marks(maze_file):
    lines = run_editor(maze_file, "solve", "solve", "save").stdout.splitlines()
    assert lines[4:9] == lines[9:]
    assert maze_file.read_text() == SMALL_MAZE


def test_solve_command_reports_no_path(maze_file):
    assert run_editor(maze_file, "wall 1 0 1 2", "solve").stdout.endswith(
        "\nMaze cannot be solved.\n"
    )


def test_help_command_lists_every_command(maze_file):
    first_words = {line.split()[0] for line in run_editor(maze_file, "help").stdout.splitlines()}
    assert first_words >= {"wall", "open", "start", "finish", "solve", "reset"}
    assert first_words >= {"new", "random", "save", "help", "quit"}


INVALID_COMMANDS = [
    "wal 1 1",
    "wall",
    "wall 1",
    "wall 1 1 1",
    "wall a b",
    "wall -1 0",
    "wall ² 1",
    "!ls",
]
INVALID_COMMANDS += ["wall 3 0", "wall 1 1 1 3", "wall 0 0", "open 2 2", "wall 1 " + "9" * 5000]
INVALID_COMMANDS += [
    "new",
    "new 1 1",
    "new 0 5",
    "new 3000 3000",
    "save .",
    "save no/such",
    "save a\0b",
]
INVALID_COMMANDS += [
    "save.txt",
    "save as",
    "save to",
    "save no/",
    "solve it",
    "reset 1",
    "quit now",
    "q 1",
    "start 2 2",
]
INVALID_COMMANDS += [
    "finish 0 0",
    "start 3 0",
    "finish 1",
    "random 2 5",
    "random 5",
    "random 3000 3000",
]


@pytest.mark.parametrize(
    "invalid_command", INVALID_COMMANDS, ids=lambda invalid_command: ascii(invalid_command[:20])
)
def test_editor_rejects_invalid_command_without_changes(maze_file, invalid_command):
    baseline = run_editor(maze_file, "wall 1 1", "save")
    maze_file.write_text(SMALL_MAZE)
    result = run_editor(maze_file, "wall 1 1", invalid_command, "save", "y")
    assert (result.stdout, maze_file.read_text()) == (baseline.stdout, EDITED_MAZE)
    assert result.stderr.count("\n") == baseline.stderr.count("\n") + 1
    assert os.listdir(maze_file.parent) == [maze_file.name]
    assert (baseline.returncode, result.returncode) == (0, 2)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("save as mine.txt", "mine.txt"),
        ('SAVE AS  "my maze.txt"', "my maze.txt"),
        ("save to m.txt", "m.txt"),
        ("SAVE TO today.txt", "today.txt"),
        ("save to.txt", "to.txt"),
        ("save ash.txt", "ash.txt"),
        ("save as.txt", "as.txt"),
        ('save "as is.txt"', "as is.txt"),
    ],
)
def test_save_command_accepts_as_or_to_prefix(maze_file, command, name):
    assert run_editor(maze_file, command).stderr.endswith(f"Saved '{name}'\n")
    assert maze_file.with_name(name).read_text() == SMALL_MAZE


def pipe_commands(maze_file, commands):
    """Run the editor in a subprocess, with the bytes of commands on a real pipe."""
    stdin_text = commands.decode("utf-8", "surrogateescape")
    arguments = ROOT / "maze_dfs.py", "--edit", maze_file
    return run_python(*arguments, stdin_text=stdin_text, cwd=maze_file.parent)


def test_editor_reads_piped_utf8_with_byte_order_mark(maze_file):
    result = pipe_commands(maze_file, "wall 1 1\r\nsave 迷路.txt\r\n".encode("utf-8-sig"))
    assert (result.returncode, maze_file.with_name("迷路.txt").read_text()) == (0, EDITED_MAZE)


def test_editor_rejects_only_the_line_that_is_not_utf8(maze_file):
    result = pipe_commands(maze_file, b"wall 1 1\nsave caf\xe9.txt\nsave\ny\n")
    assert (result.returncode, maze_file.read_text()) == (2, EDITED_MAZE)
    assert os.listdir(maze_file.parent) == [maze_file.name]


def test_editor_ignores_empty_line(maze_file):
    assert run_editor(maze_file, "solve", "", "").stdout.count("Path:") == 1


@pytest.mark.parametrize("answer", [["y"], ["n"], [""], []])
def test_save_command_confirms_replacing_other_file(maze_file, answer):
    other_file = maze_file.with_name("other.txt")
    other_file.write_text("homework")
    assert REPLACE_PROMPT in run_editor(maze_file, "save other.txt", *answer).stderr
    assert other_file.read_text() == (SMALL_MAZE if answer == ["y"] else "homework")


@pytest.mark.parametrize(
    "text",
    [
        "Week two\n" + SMALL_MAZE,
        SMALL_MAZE + "by hand\n",
        "S#\n E\n",
        "1..\nxx.\nxx2\n",
        " x\n  \n",
    ],
)
def test_save_command_confirms_dropping_title_or_notation(maze_file, text):
    maze_file.write_text(text)
    assert REPLACE_PROMPT in run_editor(maze_file, "save").stderr
    assert maze_file.read_text() == text


def test_save_command_confirms_replacing_opened_maze_with_new_grid(maze_file):
    assert REPLACE_PROMPT in run_editor(maze_file, "new 2 2", "save").stderr
    assert maze_file.read_text() == SMALL_MAZE


@pytest.mark.parametrize("text", [SMALL_MAZE, SMALL_MAZE.replace("\n", "\r\n")])
def test_save_command_replaces_opened_file_without_prompt(maze_file, text):
    maze_file.write_bytes(text.encode())
    result = run_editor(
        maze_file, "wall 0 1", "save", "open 0 1", "wall 1 1", "save ./maze.txt", "quit"
    )
    assert ("?" in result.stderr, maze_file.read_text()) == (False, EDITED_MAZE)


@pytest.mark.parametrize("command", ["quit", "Q", "new 2 2", "random 3 3"])
def test_editor_keeps_unsaved_changes_unless_confirmed(maze_file, command):
    assert DISCARD_PROMPT in run_editor(maze_file, "wall 1 1", command, "n", "save").stderr
    assert maze_file.read_text() == EDITED_MAZE


def test_editor_discards_changes_when_confirmed(maze_file):
    result = run_editor(maze_file, "wall 1 1", "quit", "yes", "save")
    assert (result.returncode, maze_file.read_text()) == (0, SMALL_MAZE)


def test_editor_does_not_prompt_without_changes(maze_file):
    result = run_editor(maze_file, "solve", "new 4 4", "new 5 5", "quit")
    assert (result.returncode, "?" in result.stderr) == (0, False)


def test_editor_reports_unsaved_changes_at_end_of_input(maze_file):
    result = run_editor(maze_file, "wall 1 1", "quit")
    assert (result.returncode, maze_file.read_text()) == (2, SMALL_MAZE)
    assert "not saved" in result.stderr.splitlines()[-1]


@pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")
def test_save_command_keeps_symlink_and_mode(maze_file):
    link = maze_file.with_name("link.txt")
    link.symlink_to(maze_file)
    maze_file.chmod(0o640)
    run_editor(link, "wall 1 1", "save")
    assert link.is_symlink()
    assert (maze_file.read_text(), maze_file.stat().st_mode & 0o777) == (EDITED_MAZE, 0o640)


def test_editor_keeps_changes_after_memory_error(maze_file, monkeypatch, capsys):
    def raise_memory_error(grid):
        raise MemoryError

    monkeypatch.setattr(sys, "stdin", io.StringIO("wall 1 1\nsolve\nsave\ny\n"))
    assert (
        editor.MazeEditor(
            common.load(maze_file), str(maze_file), raise_memory_error
        ).run_command_loop()
        == 2
    )
    assert "Out of memory" in capsys.readouterr().err
    assert maze_file.read_text() == EDITED_MAZE


def test_editor_rejects_file_that_is_not_a_maze(maze_file):
    maze_file.write_text("Meeting notes\n")
    result = run_editor(maze_file, "save", "y")
    assert (result.returncode, result.stdout, maze_file.read_text()) == (2, "", "Meeting notes\n")


def test_endpoint_commands_move_endpoint_and_open_old_square(maze_file):
    run_editor(maze_file, "WALL 1 1", "Start 1 1", "start 1 1", "finish 0 0", "SAVE Moved.txt", "q")
    assert maze_file.with_name("Moved.txt").read_text() == "2  .\n 1 .\n   .\n"


@pytest.mark.parametrize(
    "lines",
    [
        ["wall 0 1", "new 3 3", "wall 1 0", "save"],
        ["wall 0 1", "new 3 3", "wall 1 0", "save other.txt", "y"],
        ["new 2 2", "save", "wall 0 1", "quit", "y"],
    ],
)
def test_editor_never_takes_piped_command_as_answer(maze_file, lines):
    assert run_editor(maze_file, *lines).returncode == 2
    assert (maze_file.read_text(), os.listdir(maze_file.parent)) == (SMALL_MAZE, [maze_file.name])


def test_editor_keeps_changes_after_invalid_answer_without_terminal(maze_file):
    run_editor(maze_file, "wall 1 1", "quit", "save", "n", "save", "y")
    assert maze_file.read_text() == EDITED_MAZE


@pytest.mark.parametrize("last_commands", [[], ["quit"]])
def test_editor_exits_with_2_after_failed_piped_save(maze_file, last_commands):
    assert run_editor(maze_file, "save no/such", *last_commands).returncode == 2


@pytest.mark.parametrize("name", ["copy.txt", "nodir/../copy.txt"])
def test_save_command_confirms_replacing_copy_of_opened_file(maze_file, name):
    maze_file.with_name("copy.txt").write_text(SMALL_MAZE)
    assert REPLACE_PROMPT in run_editor(maze_file, "wall 1 1", f"save {name}").stderr
    assert maze_file.with_name("copy.txt").read_text() == SMALL_MAZE


def test_editor_keeps_changes_after_quitting_stepped_search(maze_file):
    result = run_editor(maze_file, "wall 1 1", "solve", "", "q", "save", options=["--step"])
    assert (result.stdout.count("searching on"), maze_file.read_text()) == (2, EDITED_MAZE)


def test_random_command_generates_large_maze(maze_file):
    assert run_editor(maze_file, "random 300 301 1", "save", "y").returncode == 0
    assert maze_dfs.search(common.load(maze_file))
    assert len(common.load(maze_file)) == 300


def test_random_command_reports_generated_seed(maze_file):
    seed = re.search(r"seed was (\d+)", run_editor(maze_file, "random 8 9", "save", "y").stderr)[1]
    assert common.load(maze_file) == creator.random_maze(8, 9, int(seed))
    run_editor(maze_file, "random 5 4 12", "save", "y")
    assert common.load(maze_file) == creator.random_maze(5, 4, 12)


@pytest.mark.parametrize(
    "commands",
    [
        ["wall 1 1", "save nodir/copy.txt"],
        ["new 1 1", "wall 1 1"],
        ["random 2 2", "wall 1 1"],
        ["wall 1 1", "new 3 3", "wall 0 1", "n"],
    ],
)
def test_save_command_confirms_replacing_file_after_failed_piped_command(maze_file, commands):
    result = run_editor(maze_file, *commands, "save")
    assert f"An earlier command failed. {REPLACE_PROMPT}" in result.stderr
    assert (result.returncode, maze_file.read_text()) == (2, SMALL_MAZE)


def test_save_command_still_confirms_after_later_successful_save(maze_file):
    result = run_editor(maze_file, "wal 1 1", "save copy.txt", "wall 1 1", "save")
    assert result.stderr.count(REPLACE_PROMPT) == 1
    assert maze_file.with_name("copy.txt").read_text() == SMALL_MAZE


@pytest.mark.parametrize("content", [b"", b"\n", b"\xef\xbb\xbf\r\n"])
@pytest.mark.parametrize(("commands", "side"), [([], 25), (["new 3 3"], 3)])
def test_editor_opens_blank_grid_for_empty_file(maze_file, content, commands, side):
    maze_file.write_bytes(content)
    result = run_editor(maze_file, *commands, "save")
    assert (result.returncode, common.load(maze_file)) == (0, make_blank_grid(side, side))


def test_editor_rejects_stdin_as_file(tmp_path):
    result = run_script("maze_dfs.py", "--edit", "-", stdin_text="save\n", cwd=tmp_path)
    assert (result.returncode, os.listdir(tmp_path)) == (2, [])
    assert "FILE cannot be -" in result.stderr
