"""Determine which spaces are open squares, and which are padding.

In `  S.#/  #.E` the open squares are dots, so the spaces are cropped. In `1/ x2` a text editor has
trimmed two open squares, so they are restored. `  1 x/  x 2` is ambiguous, so it is rejected.
"""

from .geometry import find_border_gaps, get_common_indent, has_border, is_space_delimited
from .legend import Legend
from .rows import Row, RowFormat

MIN_PADDING_INDENT = 2  # one leading space is a column, as in the article's maze
MIN_DELIMITED_BORDER_WIDTH = 7  # x x x x
# With symbols in only every second or third column, a narrower maze is likely to be a coincidence.
MIN_WIDTH_BY_STRIDE = {2: 5, 3: 7}


def normalize_padding(rows: list[Row], legend: Legend) -> list[Row]:
    """Return rows with padding cropped, and with trimmed trailing spaces restored."""
    row_format = rows[0].row_format
    lines = [row.squares for row in rows]
    is_terminated = row_format is RowFormat.TERMINATED
    if row_format is RowFormat.EXACT:
        return rows
    if is_terminated and get_common_indent(lines) < MIN_PADDING_INDENT:
        return rows
    if "" in lines and not is_terminated:
        hint = "if an editor trimmed an open row, fill it with spaces or _; if not, delete it"
        hint += ", and keep one maze in each file"
        raise rows[lines.index("")].make_error(f"empty line inside the maze; {hint}")
    if cropped_rows := crop_rows(rows, legend):
        return cropped_rows
    has_walls = legend.has_visible_symbol("".join(lines), "wall")
    if ambiguity := describe_ambiguous_spaces(lines, row_format, has_walls):
        terminator_hint = " and delete the dots" if is_terminated else ""
        hint = f"delete them, or write every open square as _{terminator_hint}"
        raise rows[0].make_error(f"the {ambiguity} could be squares or padding; {hint}")
    if row_format is RowFormat.DELIMITED:
        return rows
    width = max(len(line.rstrip(" ")) for line in lines)
    padded_lines = [line[:width].ljust(width if line.strip() else 0) for line in lines]
    return list(map(Row.replace_squares, rows, padded_lines))


def crop_rows(rows: list[Row], legend: Legend) -> list[Row]:
    """Return rows without padding if a border or visible open squares delimit them, or []."""
    row_format = rows[0].row_format
    is_terminated = row_format is RowFormat.TERMINATED
    lines = [row.squares for row in rows]
    left_index = get_common_indent(lines)
    right_index = max(len(line if is_terminated else line.rstrip(" ")) for line in lines)
    nonblank_indices = [index for index, line in enumerate(lines) if line.strip(" ")]
    nonblank_rows = (
        rows[nonblank_indices[0] : nonblank_indices[-1] + 1] if nonblank_indices else rows
    )
    stripped_text = "".join(line.strip(" ") for line in lines)
    if not legend.has_visible_symbol(stripped_text, "start", "finish", "open"):
        width = right_index - left_index
        padded_lines = [row.squares[left_index:right_index].ljust(width) for row in nonblank_rows]
        if find_border_gaps(padded_lines):  # a gap in the right border may have been trimmed
            return list(map(Row.replace_squares, nonblank_rows, padded_lines))
    has_visible_open = legend.has_visible_symbol(stripped_text, "open") and " " not in stripped_text
    # A spreadsheet's blank rows are not part of a border.
    border_rows = nonblank_rows if row_format is RowFormat.DELIMITED else rows
    if has_visible_open or has_border([row.squares[:right_index] for row in border_rows], legend):
        return [row.replace_squares(row.squares[left_index:right_index]) for row in nonblank_rows]
    return []


def describe_ambiguous_spaces(lines: list[str], row_format: RowFormat, has_walls: bool) -> str:
    """Return a description of the spaces in lines that may be padding, or "" if there are none."""
    is_delimited = row_format is RowFormat.DELIMITED
    blank_name = "empty cells" if is_delimited else "spaces"
    if get_common_indent(lines) >= (1 if is_delimited else MIN_PADDING_INDENT):
        return f"{blank_name} before every row"
    if all(line.endswith(" ") for line in lines):
        return f"{blank_name} after every row"
    if is_delimited:
        return "" if lines[0].strip() and lines[-1].strip() else "blank first or last rows"
    has_unequal_widths = len(set(map(len, lines))) > 1
    if has_unequal_widths and get_common_indent(lines[1:]) >= MIN_PADDING_INDENT:
        return "spaces before every row but the first"  # a paste often omits the first indent
    if has_delimited_border(lines) or (has_walls and has_strided_columns(lines)):
        return "spaces between the columns"
    return ""


def has_delimited_border(lines: list[str]) -> bool:
    """Return whether the first and last of lines are both space-delimited, as `x x x x` is."""
    return all(
        len(line) >= MIN_DELIMITED_BORDER_WIDTH and is_space_delimited(line)
        for line in (lines[0].strip(), lines[-1].strip())
    )


def has_strided_columns(lines: list[str]) -> bool:
    """Return whether lines have symbols in only every second or third column: `1   x/x x 2`."""
    indent = get_common_indent(lines)
    width = max(len(line[indent:].rstrip()) for line in lines)
    for stride, min_width in MIN_WIDTH_BY_STRIDE.items():
        is_strided = all(
            line[indent::stride].replace(" ", "") == line.replace(" ", "") for line in lines
        )
        if is_strided and width >= min_width:
            return True
    return False
