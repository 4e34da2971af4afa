"""The trace shows a solver's values without addresses, and only the changed part of a long one."""

import random
from collections import deque
from dataclasses import dataclass
from itertools import product

import pytest

from check_solver import MAX_VALUE_WIDTH, diagnose_result, format_change, format_value

POSITIONS = [(9 - index // 5, index % 5) for index in range(20)]  # not in sorted order
PARENTS = dict(zip(POSITIONS[1:], POSITIONS))
FLAGS = [[False] * 12 for _ in range(3)]


class Node:
    def __init__(self, row, parent=None):
        self.row, self.parent = row, parent


class SlottedNode:
    __slots__ = "row", "unset"

    def __init__(self, row):
        self.row = row


class InvalidRepr:
    def __repr__(self):
        raise ValueError


@dataclass
class Entry:
    node: Node


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Node(1, Node(0)), "Node(row=1, parent=Node(...))"),
        (deque([(2, SlottedNode(1))]), "deque([(2, SlottedNode(row=1))])"),
        ({SlottedNode(0): [SlottedNode(1)]}, "{SlottedNode(row=0): [SlottedNode(row=1)]}"),
        (Entry(Node(1)), "Entry(node=Node(row=1, parent=None))"),
        (reversed([]), "list_reverseiterator()"),
        ([InvalidRepr()], "list(...)"),
        ({2: 0, 1: 0}, "{2: 0, 1: 0}"),
        (POSITIONS, "[(9, 0), (9, 1), (9, 2), ..., (6, 2), (6, 3), (6, 4)]"),
        (10**99, "1" + "0" * 27 + "..." + "0" * 28),
    ],
    ids=lambda value: type(value).__name__,
)
def test_format_value_shows_fields_and_both_ends(value, expected):
    assert format_value(value) == expected


def test_diagnosis_shows_fields_of_returned_object():
    assert "returns [SlottedNode(row=1)]," in diagnose_result(["12"], [SlottedNode(1)], False)


@pytest.mark.parametrize(
    ("previous_value", "value", "expected"),
    [
        (POSITIONS[:2], POSITIONS[:3], "v=[(9, 0), (9, 1), (9, 2)]"),
        (deque(POSITIONS[:-1]), deque(POSITIONS), "v=deque([..., (6, 4)]) (length 20)"),
        (deque(POSITIONS), deque(POSITIONS[1:]), "v=deque([(9, 1), ...]) (length 19)"),
        (POSITIONS, POSITIONS[:-1], "v=[..., (6, 3)] (length 19)"),
        ([0] * 30, [0] * 31, "v=[..., 0] (length 31)"),
        (PARENTS, PARENTS | {(0, 0): (6, 4)}, "v={..., (0, 0): (6, 4)} (length 20)"),
        (PARENTS, PARENTS | {(8, 0): None}, "v={..., (8, 0): None, ...} (replaces (8, 0): (9, 4))"),
        ({}, {0: 1}, "v={0: 1}"),
        ({0}, {1}, "v={1}"),
        ([0, 1] * 15, [1] + [0, 1] * 15, "v=[1, ...] (length 31)"),
        (FLAGS, [*FLAGS[:2], [index == 3 for index in range(12)]], "v[2][3]=True"),
    ],
)
def test_format_change_shows_changed_part(previous_value, value, expected):
    assert format_change("v", repr(value), repr(previous_value)) == expected


def test_format_change_shows_each_new_item_of_set_within_width():
    visited = set()
    for position in random.Random(0).sample([divmod(index, 15) for index in range(225)], 225):
        previous_text = repr(visited)
        visited.add(position)
        line = format_change("visited", repr(visited), previous_text)
        assert str(position) in line and len(line) <= MAX_VALUE_WIDTH


def test_format_change_fits_queue_of_long_paths():
    paths = [POSITIONS[:length] for length in range(1, 20)]
    for previous_paths, new_paths in (paths[:-1], paths), (paths[9:], paths[10:]), ([], paths):
        line = format_change("open_list", repr(new_paths), repr(previous_paths))
        assert line.startswith("open_list=[") and len(line) <= 79


def test_format_change_keeps_both_ends_of_long_new_item():
    node = "Node(row=0, col=3, parent=Node(...), cost=1, priority=4)"
    line = format_change("heap", f"[{node}, {node}]", f"[{node}]")
    assert line == "heap=[..., Node(row=0, col=3, ..., cost=1, priority=4)] (length 2)"


def test_format_change_handles_any_two_values():
    values = [
        [],
        [[]],
        ["..."],
        ["..."] * 30,
        ["(" * 99],
        POSITIONS,
        PARENTS,
        FLAGS,
        set(POSITIONS),
    ]
    for previous_value, value in product(values, repeat=2):
        assert format_change("v", repr(value), repr(previous_value)).startswith("v")
        assert format_change("v" * 70, repr(value), repr(previous_value)).startswith("v")
