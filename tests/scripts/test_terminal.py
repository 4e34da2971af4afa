"""Behaviour on a real terminal: hints, echoed input, confirmation prompts and Ctrl-D."""

import os
import select
import signal
import time

import pytest

from helpers import ENVIRONMENT, ROOT, SCRIPTS, STEP_HINT, start_process

pty = pytest.importorskip("pty")


class PseudoTerminal:
    def __init__(self, *arguments):
        self.master_fd, slave_fd = pty.openpty()
        self.process = start_process(*arguments, stdin=slave_fd, stdout=slave_fd, stderr=slave_fd)
        os.close(slave_fd)
        self.output = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master_fd)

    def send_keys(self, keys, until):
        """Write keys to the terminal, then read until the new output contains the text until."""
        os.write(self.master_fd, keys.encode())
        new_output = ""
        while until not in new_output:
            assert select.select([self.master_fd], [], [], 60)[0], self.output + new_output
            new_output += os.read(self.master_fd, 4096).decode().replace("\r", "")
        self.output += new_output


def test_agent_prints_hint_once_and_one_frame_per_enter():
    with PseudoTerminal("maze_step.py", ROOT / "mazes/tiny.txt") as terminal:
        terminal.send_keys("", until="2\n")
        terminal.send_keys("\n", until="2\n")
        terminal.send_keys("\x04", until="moves\n")
    frames = ["1 \n x\n 2\n\n", "1.\n x\n 2\n", "1.\n.x\n 2\n", "1.\n.x\n.2\n"]
    assert terminal.output == STEP_HINT + "\n".join(frames) + "DONE: 3 moves\n"


def test_editor_repeats_prompt_until_answered():
    with PseudoTerminal("maze_dfs.py", "--edit") as terminal:
        terminal.send_keys("wall 1 1\nq\n", until="(y/n) ")
        terminal.send_keys("save\n", until="y or n.\nDiscard unsaved changes? (y/n) ")
        terminal.send_keys("Y\n", until="Y")
        assert terminal.process.wait(60) == 0


def test_editor_confirms_discard_on_ctrl_d_and_ctrl_c():
    with PseudoTerminal("maze_dfs.py", "--edit") as terminal:
        terminal.send_keys("", until="maze> ")
        terminal.send_keys("wall 1 1\n", until="maze> ")
        terminal.send_keys("\x04", until="(y/n) ")
        terminal.send_keys("n\n", until="maze> ")
        time.sleep(0.3)  # readline misses a signal that comes just as it shows the prompt
        terminal.process.send_signal(signal.SIGINT)
        terminal.send_keys("", until="(y/n) ")
        terminal.send_keys("y\n", until="y")
        assert terminal.process.wait(60) == 130
    assert "\x1b" not in terminal.output


@pytest.mark.parametrize("script", [*SCRIPTS, "tests/check_solver.py"])
def test_help_has_no_colour(script, monkeypatch):
    monkeypatch.setitem(ENVIRONMENT, "PYTHON_COLORS", "1")
    with PseudoTerminal(script, "--help") as terminal:
        terminal.send_keys("", until="show this help")
    assert "\x1b" not in terminal.output
