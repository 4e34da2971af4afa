"""The command loop that edits a maze at a prompt: python maze_dfs.py --edit."""

import os
import pathlib
import random
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from itertools import product

import common
from common import FINISH, OPEN, START, WALL, Grid, InputError, Position, print_stderr

from .creator import make_blank_grid, random_maze, save, serialize_grid

HELP_TEXT = """\
wall ROW COL             make one square a wall
wall ROW COL ROW COL     fill the line or rectangle between two squares
open ...                 like wall, but make the squares open
start ROW COL            move the start (1)
finish ROW COL           move the finish (2)
solve                    draw a path from the start to the finish
reset                    remove the path and keep the walls
new ROWS COLS            create a blank grid
random ROWS COLS [SEED]  generate a maze; the same SEED produces the same maze
save [FILE]              save the maze; to reopen it, run with --edit FILE
help                     print this list
quit                     exit the editor; q does too"""
SAVE_PREFIX_PATTERN = re.compile(r"^(as|to)(\s+|$)", re.IGNORECASE)  # `as ` in `save as mine.txt`
SQUARE_BY_COMMAND = {"wall": WALL, "open": OPEN, "start": START, "finish": FINISH}
DEFAULT_SIDE = 25
MAX_VISIBLE_ROWS = 20  # on a screen of 24 lines, with a header, a result and the prompt
MAX_INTEGER_DIGITS = 19
MAX_EMPTY_FILE_BYTES = 16  # a text editor may add a byte order mark and newlines


def run_editor(options: Namespace, solve_callback: Callable[[Grid], object]) -> int:
    """Edit options.file, or a blank grid if it is missing or empty, and return the exit status.

    The solve command calls solve_callback with the grid.
    """
    if options.file == "-":
        raise InputError("--edit reads its commands from stdin, so FILE cannot be -; name a file")
    if options.file and os.path.exists(options.file) and not is_empty_file(options.file):
        grid = common.load_selected_maze(options)
    else:
        grid = make_blank_grid(DEFAULT_SIDE, DEFAULT_SIDE)
    return MazeEditor(grid, options.file or "", solve_callback).run_command_loop()


def is_empty_file(file_name: str) -> bool:
    """Return whether file_name is a readable regular file that holds only whitespace."""
    file_path = pathlib.Path(file_name)
    with suppress(OSError):
        if file_path.is_file() and file_path.stat().st_size <= MAX_EMPTY_FILE_BYTES:
            return not file_path.read_text("utf-8-sig", "replace").strip()
    return False


def draw_with_indices(grid: Grid) -> str:
    """Return grid as text, with its row and column indices."""
    header = ["", *map(str, range(len(grid[0])))]
    lines = [header, *([str(row), *line] for row, line in enumerate(grid))]
    if len(grid) > MAX_VISIBLE_ROWS:  # the header may scroll off the screen
        lines.append(header)
    return common.draw_columns(lines)


def move_endpoint(grid: Grid, endpoint: str, row: int, col: int) -> Grid:
    """Return a copy of grid with endpoint, which is START or FINISH, moved to (row, col)."""
    grid = [[OPEN if square == endpoint else square for square in line] for line in grid]
    if grid[row][col] in (START, FINISH):
        raise InputError(f"{(row, col)} holds the other endpoint; choose a different position")
    grid[row][col] = endpoint
    return grid


def split_command(line: str) -> tuple[str, str]:
    """Return the first word of line in lower case, and the text of its arguments."""
    line = line.removeprefix("\N{BYTE ORDER MARK}")  # a file of commands may begin with one
    command, *arguments = line.strip().split(maxsplit=1) or [""]
    return command.lower(), "".join(arguments)


def parse_integers(argument_text: str, allowed_counts: list[int], usage: str) -> list[int]:
    """Return the integers in argument_text. Reject, with usage, a count not in allowed_counts."""
    tokens = re.sub("[(),]", " ", argument_text).split()  # accepts (1, 3), as a trace prints it
    are_integers = all(token.isdecimal() and len(token) <= MAX_INTEGER_DIGITS for token in tokens)
    if len(tokens) not in allowed_counts or not are_integers:
        hint = f"type {usage}, with integers from 0 up"
        raise InputError(f"invalid arguments {argument_text[:40]!r}; {hint}")
    return [int(token) for token in tokens]


class MazeEditor:
    """The editor's state and commands. An edit creates a new grid, and never mutates one."""

    def __init__(
        self, grid: Grid, file_name: str, solve_callback: Callable[[Grid], object]
    ) -> None:
        self.grid = grid
        self.baseline_grid = grid  # as last opened, created or saved
        self.file_name = file_name
        self.solve_callback = solve_callback
        # If the file still holds this text, save replaces it without confirmation.
        self.expected_file_text: str | None = serialize_grid(grid)
        self.is_piped = not sys.stdin.isatty()
        self.is_running = True
        self.exit_status = 0

    @property
    def has_failed_command(self) -> bool:
        """Return whether a piped command has failed."""
        return self.exit_status != 0

    def run_command_loop(self) -> int:
        """Read and execute commands until the user quits, and return the exit status."""
        with suppress(ImportError):
            import readline  # noqa: F401 (enables the arrow keys in input(), where available)
        self.update_grid(self.grid)
        print_stderr("Type help to list the commands.")
        while self.is_running:
            try:
                self.run_next_command()
            except EOFError:
                self.handle_end_of_input()
            except KeyboardInterrupt:
                self.handle_interrupt()
        return self.exit_status

    def run_next_command(self) -> None:
        """Read one line and execute it, or report why it failed."""
        try:
            line = input("" if self.is_piped else "maze> ")
            self.execute_command(*split_command(line))
        except (InputError, UnicodeError) as error:
            self.report_error(f"Nothing changed: {error}.")
        except MemoryError:
            self.report_error("Out of memory; the grid is unchanged, and you can still save it.")

    def handle_end_of_input(self) -> None:
        """Quit after Ctrl-D or the last piped command."""
        if self.is_piped:  # no input remains to confirm with
            if self.grid != self.baseline_grid:
                self.report_error("The input ended, and the changes were not saved.")
            self.is_running = False
        else:
            print_stderr("")  # Ctrl-D leaves the cursor after the prompt
            self.request_exit()

    def handle_interrupt(self) -> None:
        """Quit after Ctrl-C."""
        print_stderr("")  # Ctrl-C leaves the cursor after the prompt
        self.request_exit()
        if not self.is_running:
            self.exit_status = 130

    def request_exit(self) -> None:
        """End the command loop, unless the user keeps unsaved changes."""
        self.is_running = not self.confirm_discard()

    def report_error(self, message: str) -> None:
        """Print message. For piped commands, which may run unattended, also set exit_status."""
        print_stderr(message)
        if self.is_piped:
            self.exit_status = 2

    def execute_command(self, command: str, argument_text: str) -> None:
        """Execute command with argument_text, or raise InputError and change nothing."""
        match command:
            case "wall" | "open":
                coordinates = parse_integers(argument_text, [2, 4], f"{command} ROW COL [ROW COL]")
                self.fill_rectangle(coordinates, SQUARE_BY_COMMAND[command])
            case "start" | "finish":
                coordinates = parse_integers(argument_text, [2], f"{command} ROW COL")
                [(row, col)] = self.get_rectangle(coordinates)
                self.update_grid(move_endpoint(self.grid, SQUARE_BY_COMMAND[command], row, col))
            case "new":
                row_count, col_count = parse_integers(argument_text, [2], "new ROWS COLS")
                self.replace_grid(make_blank_grid(row_count, col_count))
            case "random":
                self.generate_maze(
                    *parse_integers(argument_text, [2, 3], "random ROWS COLS [SEED]")
                )
            case "save":
                file_name = SAVE_PREFIX_PATTERN.sub("", argument_text).strip("\"'")
                self.save_as(os.path.expanduser(file_name) if argument_text else self.file_name)
            case "solve" | "reset" | "quit" | "q" if argument_text:
                message = f"{command} takes no arguments, got {argument_text!r}"
                raise InputError(f"{message}; type it alone")
            case "solve":
                with suppress(SystemExit):  # with --step, q ends only the search
                    self.solve_callback(self.grid)
            case "reset":
                self.update_grid(self.grid)  # a path is drawn on a copy, so the grid never has one
            case "help":
                print(HELP_TEXT)
            case "quit" | "q":
                self.request_exit()
            case "":
                pass
            case _:
                raise InputError(f"unknown command {command!r}; type help")

    def update_grid(self, grid: Grid) -> None:
        """Make grid the current grid, and print it."""
        self.grid = grid
        print(draw_with_indices(grid))

    def get_rectangle(self, coordinates: list[int]) -> list[Position]:
        """Return the positions covered by coordinates, which is ROW COL or ROW COL ROW COL."""
        rows, cols = coordinates[::2], coordinates[1::2]
        last_row, last_col = len(self.grid) - 1, len(self.grid[0]) - 1
        if max(rows) > last_row or max(cols) > last_col:
            name, value = ("ROW", max(rows)) if max(rows) > last_row else ("COL", max(cols))
            hint = f"ROW must be 0 to {last_row}, and COL 0 to {last_col}"
            raise InputError(f"{name} {value} is out of bounds; {hint}")
        return list(product(range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)))

    def fill_rectangle(self, coordinates: list[int], square: str) -> None:
        """Set each position covered by coordinates to square, except the endpoints."""
        positions = self.get_rectangle(coordinates)
        if all(self.grid[row][col] in (START, FINISH) for row, col in positions):
            raise InputError(f"{positions[0]} is the start or the finish; move that first")
        self.update_grid(common.marked(self.grid, positions, square))

    def generate_maze(self, row_count: int, col_count: int, seed: int | None = None) -> None:
        """Replace the grid with a random maze. If seed is None, choose one and print it."""
        chosen_seed = random.SystemRandom().randrange(100_000) if seed is None else seed
        is_replaced = self.replace_grid(random_maze(row_count, col_count, chosen_seed))
        if is_replaced and seed is None:
            print_stderr(f"The seed was {chosen_seed}.")

    def replace_grid(self, grid: Grid) -> bool:
        """Switch to grid unless the user keeps unsaved changes, and return whether it happened."""
        is_confirmed = self.confirm_discard()
        if is_confirmed:
            self.baseline_grid = grid
            self.expected_file_text = None  # the file holds a different maze
            self.update_grid(grid)
        return is_confirmed

    def save_as(self, file_name: str) -> None:
        """Save the grid to file_name, after confirmation if that would overwrite other data."""
        if not os.path.basename(file_name) or not file_name.isprintable():
            raise InputError(f"save needs a file name, got {file_name!r}; type save FILE")
        question = f"Replace the contents of '{file_name}', including any title or notation?"
        if self.has_failed_command:
            question = f"An earlier command failed. {question}"
        try:
            if self.needs_confirmation(file_name) and not self.ask_confirmation(question):
                raise InputError(f"'{file_name}' was not saved")
            save(self.grid, file_name)
        except OSError as error:
            message = f"cannot save '{file_name}' ({error.strerror})"
            raise InputError(f"{message}; use another name") from None
        self.file_name = file_name
        self.baseline_grid = self.grid
        self.expected_file_text = serialize_grid(self.grid)
        print_stderr(f"Saved '{file_name}'")

    def needs_confirmation(self, file_name: str) -> bool:
        """Return whether saving to file_name could overwrite data that the user meant to keep."""
        target_path = pathlib.Path(os.path.realpath(file_name))
        if not target_path.is_file():
            return False
        is_current_file = target_path == pathlib.Path(os.path.realpath(self.file_name))
        # After a piped command fails, the later ones may be meant for another grid or file.
        if self.has_failed_command or not is_current_file:
            return True
        text = target_path.read_text("utf-8-sig", "replace")
        return text.strip() != "" and text != self.expected_file_text

    def confirm_discard(self) -> bool:
        """Return whether there are no unsaved changes, or the user agrees to discard them."""
        return self.grid == self.baseline_grid or self.ask_confirmation("Discard unsaved changes?")

    def ask_confirmation(self, question: str) -> bool:
        """Repeat question until it is answered, and return True for yes. End of input is no."""
        valid_answers = ["n", "no", "y", "yes"]
        prompt = f"{question} (y/n) "  # passed to input(), so that Backspace cannot erase it
        if self.is_piped:  # stdout holds only results
            print_stderr(prompt, end="")
            prompt = ""
        with suppress(EOFError, KeyboardInterrupt, UnicodeError):
            while (answer := input(prompt).strip().lower()) not in valid_answers:
                if self.is_piped:  # the input is out of sync: a later y may be for another prompt
                    valid_answers = ["n", "no"]
                hint = "type n to cancel" if self.is_piped else "type y or n"
                self.report_error(f"Invalid answer {answer!r}; {hint}.")
            return answer.startswith("y")
        print_stderr("")
        return False
