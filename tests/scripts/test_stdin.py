"""A script reads its maze from stdin if FILE is -, or if stdin is a redirected file."""

import io
import os
import subprocess
import sys

import pytest

import common
import maze_step
from helpers import DEFAULT_MAZE_NOTICE, ROOT, SCRIPTS, run_python, run_script, start_process

pytestmark = pytest.mark.skipif(os.name != "posix", reason="start_process needs signals")
COMMANDS = [
    *([script] for script in SCRIPTS),
    ["maze_dfs.py", "--step"],
    ["maze_optimal.py", "--bfs", "--step"],
]


def run_script_with_stdin_file(file, *arguments):
    """Return the exit status, stdout and stderr of a script whose stdin is file."""
    with open(file, "rb") as stream, start_process(*arguments, stdin=stream) as process:
        stdout, stderr = process.communicate(timeout=60)
    return process.returncode, stdout, stderr


@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_script_solves_redirected_file_without_stepping(arguments):
    expected = run_script(*arguments, "mazes/no_path.txt").stdout
    assert run_script_with_stdin_file(ROOT / "mazes/no_path.txt", *arguments) == (1, expected, "")


@pytest.mark.parametrize("script", SCRIPTS)
def test_script_reads_pipe_if_file_is_dash(script):
    result = run_python(script, "-", "--wall", "▓", stdin_text="\ufeffS.\r\n.▓\r\n.E\r\n")
    assert (result.stdout, result.stderr) == (run_script(script, "mazes/tiny.txt").stdout, "")


@pytest.mark.parametrize("content", [b"S.#\n#?E\n", b"PK\x03\x04\xff"])
def test_script_reports_same_error_for_stdin_as_for_file(content, tmp_path):
    (tmp_path / "maze.txt").write_bytes(content)
    expected = run_script("maze_dfs.py", "maze.txt", cwd=tmp_path).stderr
    result = run_script_with_stdin_file(tmp_path / "maze.txt", "maze_dfs.py")
    assert result == (2, "", expected.replace("maze.txt", "stdin"))


def test_script_rejects_infinite_stdin():
    assert "20,000,000 characters" in run_script_with_stdin_file("/dev/zero", "maze_dfs.py", "-")[2]


def test_script_ignores_open_pipe_without_file():
    with start_process("maze_optimal.py", stdin=subprocess.PIPE) as process:
        assert (process.wait(60), process.stderr.read()) == (0, DEFAULT_MAZE_NOTICE)


def test_script_ignores_empty_redirected_file(tmp_path):
    (tmp_path / "empty.txt").touch()
    result = run_script_with_stdin_file(tmp_path / "empty.txt", "maze_optimal.py")
    assert result == (0, "Optimal moves: 20\n", DEFAULT_MAZE_NOTICE)


@pytest.mark.parametrize(
    ("command", "stdin_text"),
    [
        ('while read order; do "$0" maze_dfs.py --order $order; done', "rdlu\ndrlu\nuldr\n"),
        ('PYTHON="$0" sh', '"$PYTHON" maze_dfs.py\n' * 3),
    ],
    ids=["loop", "script"],
)
def test_script_does_not_consume_input_of_shell(command, stdin_text, tmp_path):
    (tmp_path / "input").write_text(stdin_text)
    with open(tmp_path / "input") as stream:
        arguments = ["sh", "-c", command, sys.executable]
        result = subprocess.run(arguments, stdin=stream, cwd=ROOT, capture_output=True, text=True)
    assert (result.stdout.count("Path: "), result.stderr) == (3, DEFAULT_MAZE_NOTICE * 3)


def test_dash_reads_replaced_stdin():
    assert run_script("maze_optimal.py", "-", stdin_text="S.E\n").stdout == "Optimal moves: 2\n"


def test_dash_reads_rest_of_stdin_and_leaves_it_open(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("S..E\nS.E\n"))
    input()
    assert common.load("-") == [["1", " ", "2"]]
    assert not sys.stdin.closed


@pytest.mark.parametrize(("arguments", "expected_status"), [(["-"], 2), ([], 0)])
def test_agent_handles_missing_stdin(arguments, expected_status, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setattr(sys, "argv", ["maze_step.py", *arguments])
    assert maze_step.main() == expected_status


def test_agent_reads_redirected_commands_if_file_is_named(tmp_path):
    (tmp_path / "keys.txt").write_text("q\n")
    result = run_script_with_stdin_file(
        tmp_path / "keys.txt", "maze_step.py", ROOT / "mazes/tiny.txt"
    )
    assert result[:2] == (0, "1 \n x\n 2\n")


def test_editor_reads_redirected_commands(tmp_path):
    (tmp_path / "commands.txt").write_text("new 1 3\nsolve\n")
    exit_status, stdout, _ = run_script_with_stdin_file(
        tmp_path / "commands.txt", "maze_dfs.py", "--edit"
    )
    assert (exit_status, stdout.splitlines()[-1]) == (0, "Path: 2 moves")
