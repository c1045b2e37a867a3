"""The memory that the kernel works in, and the view of it that describes one sentence."""

from typing import Any, NamedTuple

import numpy as np

from .jit import Array

# One per source position. Cell (row, column) has the index `rows[row].offset + column`.
ROW = np.dtype(
    [
        ("offset", "i8"),
        ("retaxed_from", "i8"),  # keys of the insertion entries that rule 6 taxes a second time
        ("retaxed_to", "i8"),
        ("first", "i4"),  # the columns of the row's outermost vertices
        ("last", "i4"),
    ]
)
DISTANCES = np.dtype([("distance1", "i4"), ("distance2", "i4")])
OPEN_ROUTE = np.dtype([(name, "i8") for name in ("weight", "head", "count_signature", "keeps")])
# The lightest known route from the cell to the end: its weight and its first arc.
_CELL_FIELDS: Any = {
    "weight": ("i8", 0),
    "count_signature": ("i8", 8),  # in a small lattice
    "open_weight": ("i8", 8),  # in a large one, in the same bytes
    "head": ("i4", 16),
    "fit": ("i4", 20),  # the latest fitting arc that starts here
    "row": ("i4", 24),
    "kind": ("i2", 28),
    "idle_before": ("i2", 30),  # the parity of the idle run before its offers, once known
}
CELL = np.dtype(_CELL_FIELDS)
# The arc from the tail under study to the cell. Length 0 means that there is none.
REACH = np.dtype([("length", "i4"), ("keeps", "i2"), ("accepted", "u1"), ("inserts_first", "?")])
# An arc that fits one or more gold edits.
FIT = np.dtype(
    [
        ("count_signature", "i8"),
        ("tail", "i4"),
        ("head", "i4"),
        ("first_edit", "i4"),
        ("last_edit", "i4"),
        ("next", "i4"),  # another fit with the same tail
        ("length", "i4"),
        ("multiplicity", "u1"),
        ("kind", "u1"),
        ("rewarded", "?"),
    ]
)
# Arcs from one tail to neighbouring cells, each listed `copies` times, from the entry `rank` on.
SEGMENT = np.dtype([(name, "i8") for name in ("rank", "tail", "head", "copies")])
# An entry of the arc list. `via` is the vertex at which its offer was accepted.
ENTRY = np.dtype(
    [
        ("weight", "f8"),
        ("tail", "i4"),
        ("head", "i4"),
        ("via", "i4"),
        ("length", "i2"),
        ("multiplicity", "u1"),
        ("kind", "u1"),
    ]
)
# A cell's state while the arc list is sorted and swept.
LABEL = np.dtype([("distance", "f8"), ("entry", "i4"), ("slot", "i4")])
# The lengths of the arrays that grow. A kernel that runs out writes here what it needs.
CAPACITY = np.dtype([(name, "i8") for name in ("table", "cells", "fits", "entries", "labels")])


class OutOfCapacityError(Exception):
    """A kernel filled one of its arrays. The caller tries again with a larger one."""


class Lattice(NamedTuple):
    """Rule 1's steps for one sentence. Cells are numbered in sorted order from 0 to `end`."""

    rows: Array
    steps: Array
    cells: Array
    reach: Array
    heads: Array  # the cells that `reach` holds an arc for, ended by a 0
    last_row: int
    end: int
    max_keeps: int
    shifted_spans: bool  # rule 9
    replayable: bool  # small enough to be scored as the NUS scorer does it


class ArcList(NamedTuple):
    entries: Array  # by tail
    order: Array  # rule 3's list, as places in `entries`
    tight: Array  # the same for those that lie on a lightest route
    labels: Array


class Workspace(NamedTuple):
    capacity: Array
    rows: Array
    table: Array
    steps: Array
    cells: Array
    reach: Array
    heads: Array
    fits: Array
    segments: Array
    arc_list: ArcList
    # These have an element for each column, for passes that need only the row below.
    distances: Array
    open_routes: Array
    fewest_keeps: Array


def first_capacity(tokens: int, cells: int) -> Array:
    """Enough for nearly all sentences of this size, unless that would reserve much in vain."""
    table, few_cells = min(cells + tokens, 1 << 25), min(cells, 1 << 16)
    return np.array([(table, few_cells, few_cells + 1, 8 * few_cells, few_cells + 1)], CAPACITY)


def allocate(tokens: int, capacity: Array) -> Workspace:
    """Memory for sentences of fewer than `tokens` tokens."""
    table, cells, fits, entries, labels = capacity.item()
    return Workspace(
        capacity=capacity,
        rows=np.empty(tokens + 1, ROW),
        table=np.empty(table, np.uint8),
        steps=np.empty(table, np.uint8),
        cells=np.empty(cells, CELL),
        reach=np.zeros(cells, REACH),
        heads=np.zeros(cells, np.int32),
        fits=np.empty(fits, FIT),
        segments=np.empty(3 * tokens + 3, SEGMENT),
        arc_list=ArcList(
            entries=np.empty(entries, ENTRY),
            order=np.empty(entries, np.int32),
            tight=np.empty(entries, np.int32),
            labels=np.empty(labels, LABEL),
        ),
        distances=np.empty(tokens + 1, DISTANCES),
        open_routes=np.empty(tokens + 1, OPEN_ROUTE),
        fewest_keeps=np.empty(tokens + 1, np.int64),
    )
