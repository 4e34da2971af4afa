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

    def send_keys(self, keys, expected_text):
        """Write keys to the terminal, then read until the new output contains expected_text."""
        os.write(self.master_fd, keys.encode())
        new_output = ""
        while expected_text not in new_output:
            assert select.select([self.master_fd], [], [], 60)[0], self.output + new_output
            new_output += os.read(self.master_fd, 4096).decode().replace("\r", "")
        self.output += new_output


def test_agent_prints_hint_once_and_one_frame_per_enter():
    with PseudoTerminal("maze_step.py", ROOT / "mazes/tiny.txt") as terminal:
        terminal.send_keys("", expected_text="2\n")
        terminal.send_keys("\n", expected_text="2\n")
        terminal.send_keys("\x04", expected_text="moves\n")
    frames = ["1 \n x\n 2\n\n", "1.\n x\n 2\n", "1.\n.x\n 2\n", "1.\n.x\n.2\n"]
    assert terminal.output == STEP_HINT + "\n".join(frames) + "DONE: 3 moves\n"


def test_editor_repeats_prompt_until_answered():
    with PseudoTerminal("maze_dfs.py", "--edit") as terminal:
        terminal.send_keys("wall 1 1\nq\n", expected_text="(y/n) ")
        terminal.send_keys("save\n", expected_text="y or n.\nDiscard unsaved changes? (y/n) ")
        terminal.send_keys("Y\n", expected_text="Y")
        assert terminal.process.wait(60) == 0


def test_editor_confirms_discard_on_ctrl_d_and_ctrl_c():
    with PseudoTerminal("maze_dfs.py", "--edit") as terminal:
        terminal.send_keys("", expected_text="maze> ")
        terminal.send_keys("wall 1 1\n", expected_text="maze> ")
        terminal.send_keys("\x04", expected_text="(y/n) ")
        terminal.send_keys("n\n", expected_text="maze> ")
        time.sleep(0.3)  # readline misses a signal that comes just as it shows the prompt
        terminal.process.send_signal(signal.SIGINT)
        terminal.send_keys("", expected_text="(y/n) ")
        terminal.send_keys("y\n", expected_text="y")
        assert terminal.process.wait(60) == 130
    assert "\x1b" not in terminal.output


@pytest.mark.parametrize("script", [*SCRIPTS, "tests/check_solver.py"])
def test_help_has_no_colour(script, monkeypatch):
    monkeypatch.setitem(ENVIRONMENT, "PYTHON_COLORS", "1")
    with PseudoTerminal(script, "--help") as terminal:
        terminal.send_keys("", expected_text="show this help")
    assert "\x1b" not in terminal.output
