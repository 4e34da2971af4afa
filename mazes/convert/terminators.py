"""Remove row terminators, which are the dots that end the rows in the article's notation.

`1 x./x 2.` has three squares in each row. So has `S#./#E.`, whose dots are open squares.
"""

from common import check_size

from .geometry import get_common_indent, is_space_delimited
from .legend import Legend
from .rows import MAX_LINE_COUNT, Row, RowFormat


def strip_terminators(rows: list[Row], legend: Legend) -> list[Row]:
    """Return rows split at any terminators, tolerating a missing one: `1 x./x 2` is `1 x/x 2`."""
    if rows[0].row_format is not RowFormat.PLAIN:
        return rows
    # GridLayout.has_terminators can differ, since it is computed before tabs are expanded.
    if not has_row_terminators([row.squares for row in rows], legend):
        check_no_ambiguous_dots(rows, legend)
        return rows
    check_size(rows[0].squares.count("."), MAX_LINE_COUNT, "rows on one line")
    split_rows = []
    width = max(row.squares.find(".") for row in rows)
    for row in rows:
        *segments, remainder = row.squares.split(".")
        if remainder.strip() or len(remainder) == width:
            segments.append(remainder[:width] + remainder[width:].rstrip())
        split_rows += [row.replace_squares(squares, RowFormat.TERMINATED) for squares in segments]
    return split_rows


def check_no_ambiguous_dots(rows: list[Row], legend: Legend) -> None:
    """Reject rows that may be a saved maze with a drawn path, as in `1.x./ .2.` with --open ."""
    if legend.custom_types.get(".") != "open":
        return  # a later stage rejects the mixture of dots and spaces
    lines = [row.squares.rstrip() for row in rows]
    text = "".join(lines)
    resembles_saved_format = all(line.endswith(".") for line in lines) and " " in text
    if resembles_saved_format and uses_native_symbols(text, legend):
        message = "with --open '.', the dots that end the rows could be terminators or squares"
        raise rows[0].make_error(f"{message}; delete them, or write them as _ with --open '._'")


def has_row_terminators(lines: list[str], legend: Legend) -> bool:
    """Return whether the dots in lines are terminators, as in `1 x.x 2` and `S #./# E.`."""
    lines = [line.rstrip().lstrip("\t") for line in lines if line.strip()]
    text = "".join(lines)
    if legend.type_by_char["."] != "open" or "." not in text or not text.strip("."):
        return False
    if len(lines) == 1:
        return has_rows_on_one_line(text, legend)
    if " " in text and has_square_in_terminator_column(lines):
        return False
    terminator_count, extra_count, missing_count = count_terminators(lines)
    if extra_count and "." in legend.custom_types:
        return False  # with --open ., a dot inside a row is a square, not a typing error
    error_count = extra_count + missing_count
    if not error_count:
        return uses_native_symbols(text, legend) or (
            legend.is_square_text(text) and has_open_spaces(lines)
        )
    # If spaces are the open squares, then dots are not, so a few misplaced ones are typing errors.
    is_within_tolerance = error_count <= terminator_count and " " in text
    return is_within_tolerance and uses_native_symbols(text, legend)


def has_rows_on_one_line(line: str, legend: Legend) -> bool:
    """Return whether line is several rows, as `1 x.x 2` is. `1.2` and `1x..2` are one row each."""
    has_complete_rows = line.find(".") > 1 and ".." not in line
    return has_complete_rows and uses_native_symbols(line, legend)


def has_square_in_terminator_column(lines: list[str]) -> bool:
    """Return whether the last of lines has a square where its dot would be, as in `1 ./x 2`."""
    *previous_lines, last_line = lines
    return not last_line.endswith(".") and len(last_line) >= max(map(len, previous_lines))


def count_terminators(lines: list[str]) -> tuple[int, int, int]:
    """Return the counts of terminators, extra dots and missing terminators in lines."""
    previous_lines = lines[:-1]  # the last row needs no terminator
    terminator_count = sum(line.endswith(".") for line in previous_lines)
    extra_count = "".join(lines).removesuffix(".").count(".") - terminator_count
    missing_count = len(previous_lines) - terminator_count
    return terminator_count, extra_count, missing_count


def uses_native_symbols(text: str, legend: Legend) -> bool:
    """Return whether text has only native symbols, dots and the custom open symbols of legend."""
    custom_open_chars = [char for char, name in legend.custom_types.items() if name == "open"]
    return not text.strip("xX12 ." + "".join(custom_open_chars))


def has_open_spaces(lines: list[str]) -> bool:
    """Return whether some spaces in lines are squares, unlike the spaces in `  S # .`."""
    indent = get_common_indent(lines)
    rows = [line[indent:] for line in lines]
    return any(" " in row for row in rows) and not all(map(is_space_delimited, rows))
