"""Behaviour that all three scripts share: help, pipes and Ctrl-C."""

import os
import signal
import sys

import pytest

from helpers import (
    DEFAULT_MAZE_NOTICE,
    QUEUE_LEGEND,
    ROOT,
    SCRIPTS,
    STEP_HINT,
    make_blank_grid,
    run_python,
    run_script,
    start_process,
    write_maze,
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")
COMB_MAZE = ["1" + " " * 99, *[" x" * 50] * 98, "x" * 99 + "2"]  # produces long output
OUT_OF_MEMORY = "Out of memory; use a smaller maze.\n"
VERBOSE_COMMANDS = [
    ["maze_step.py"],
    ["maze_dfs.py", "--trace"],
    ["maze_dfs.py", "--step"],
    ["maze_optimal.py", "--bfs", "--step"],
]


def remove_hints(stderr):
    return stderr.removeprefix(STEP_HINT).removeprefix(QUEUE_LEGEND)


@pytest.mark.parametrize("script", SCRIPTS)
def test_help_lists_options_and_exit_statuses(script):
    result = run_script(script, "--help")
    assert result.returncode == 0
    assert "--wall" in result.stdout
    assert "0 solved, 1 no path, 2 bad input" in result.stdout


@pytest.mark.parametrize("script", SCRIPTS)
def test_script_reports_use_of_default_maze(script):
    assert run_script(script, stdin_text="1x2.\n").stderr.count(DEFAULT_MAZE_NOTICE) == 1
    assert DEFAULT_MAZE_NOTICE not in run_script(script, "mazes/article.txt").stderr


@pytest.mark.parametrize(
    "file", ["common.py", "maze_dfs.py", "tests/starter.py", "tests/check_solver.py"]
)
def test_source_names_required_python_on_first_new_syntax_line(file):
    lines = (ROOT / file).read_text(encoding="utf-8").splitlines()
    assert "Python 3.15" in next(line for line in lines if line.startswith(("lazy ", "type ")))


@posix_only
@pytest.mark.parametrize("arguments", VERBOSE_COMMANDS)
def test_script_exits_silently_on_closed_pipe(arguments, tmp_path):
    with start_process(*arguments, write_maze(tmp_path, COMB_MAZE)) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (remove_hints(process.stderr.read()), process.wait()) == ("", 141)


@posix_only
def test_script_exits_silently_if_pipe_closes_before_output():
    reader, writer = os.pipe()
    os.close(reader)
    with start_process("maze_dfs.py", ROOT / "mazes/tiny.txt", stdout=writer) as process:
        os.close(writer)
        assert (process.stderr.read(), process.wait()) == ("", 141)


@posix_only
@pytest.mark.parametrize("arguments", VERBOSE_COMMANDS)
def test_script_exits_silently_on_ctrl_c(arguments, tmp_path):
    with start_process(*arguments, write_maze(tmp_path, COMB_MAZE)) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (remove_hints(process.communicate()[1]), process.returncode) == ("", 130)


@posix_only
def test_exhaustive_search_reports_unproven_after_ctrl_c():
    with start_process(
        "maze_optimal.py", ROOT / "mazes/explosion.txt", "--exhaustive", "--trace"
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    assert process.returncode == 130
    assert all(line.startswith("Progress: ") for line in errors.splitlines())
    assert output.endswith(" moves (unproven)\n")
    assert "Optimal" not in output


def run_with_exception(error, **options):
    """Run, in a subprocess, a script whose entry point raises the expression error."""
    source = f"import common, errno\ndef raise_error(_): raise {error}\n"
    source += "exit(common.run_script(raise_error, None))"
    return run_python("-c", source, **options)


def test_script_exits_silently_on_closed_windows_pipe():
    result = run_with_exception("OSError(errno.EINVAL, 'Invalid argument')")
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize(
    ("error", "message"),
    [
        ("MemoryError", OUT_OF_MEMORY),
        ("OSError(errno.ENOSPC, 'No space left')", "Cannot write the output: No space left\n"),
    ],
)
def test_script_reports_memory_or_disk_exhaustion_in_one_line(error, message):
    result = run_with_exception(error)
    assert (result.returncode, result.stderr) == (2, message)


def test_script_propagates_unrelated_file_error():
    result = run_with_exception("open('no such file')", allow_traceback=True)
    assert "FileNotFoundError" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_dfs_reports_out_of_memory_in_one_line(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (150 << 20, 150 << 20))"
    file = str(write_maze(tmp_path, make_blank_grid(1, 2_000_000)))
    result = run_python(
        "-c", f"import maze_dfs, sys; {limit}; sys.argv[1:] = [{file!r}]; exit(maze_dfs.main())"
    )
    assert (result.returncode, result.stdout, result.stderr) == (2, "", OUT_OF_MEMORY)
