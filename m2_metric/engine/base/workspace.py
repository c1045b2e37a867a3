"""The memory that the kernel works in, and the views of it that describe one sentence."""

from typing import NamedTuple

import numpy as np

from .jit import Array

# One per source position. Cell (row, column) has the index `rows[row].offset + column`.
ROW = np.dtype(
    [
        ("first", "i4"),  # the columns of the row's outermost vertices
        ("last", "i4"),
        ("offset", "i8"),
        ("retaxed_from", "i8"),  # keys of the insertion entries that rule 6 taxes a second time
        ("retaxed_to", "i8"),
    ]
)
# One per hypothesis position, for the passes that need only the row below.
COLUMN = np.dtype(
    [
        ("distance1", "i4"),
        ("distance2", "i4"),
        ("weight", "i8"),
        ("head", "i8"),
        ("tally", "i8"),
        ("keeps", "i8"),
    ]
)
# The lightest known route from the cell to the end: its weight and its first arc.
CELL = np.dtype(
    [
        ("weight", "i8"),
        ("tally", "i8"),
        ("head", "i4"),
        ("fit", "i4"),  # the latest fitting arc that starts here
        ("row", "i4"),
        ("kind", "u1"),
        ("idle_before", "i1"),  # the parity of the idle run before this cell's offers, once known
    ]
)
# The arc from the tail under study to the cell. Length 0 means that there is none.
REACH = np.dtype([("length", "i4"), ("keeps", "i2"), ("accepted", "u1"), ("inserts_first", "?")])
# An arc, and a gold edit that it fits.
FIT = np.dtype(
    [
        ("tally", "i8"),
        ("tail", "i4"),
        ("head", "i4"),
        ("edit", "i4"),
        ("next", "i4"),  # another fit with the same tail
        ("length", "i4"),
        ("multiplicity", "u1"),
        ("kind", "u1"),
        ("rewarded", "?"),
    ]
)
# Arcs from one tail to `heads` neighbouring cells, each listed `copies` times.
SEGMENT = np.dtype([("tail", "i4"), ("head", "i4"), ("heads", "i4"), ("copies", "i4")])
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
# What the first bound says about a cell, kept while bounds are raised.
PROSPECT = np.dtype([("first_bound", "i8"), ("contends", "?")])

LANES = 64  # tails whose arcs grow side by side


class Lattice(NamedTuple):
    """Rule 1's steps for one sentence. Cells are numbered in sorted order from 0 to `end`."""

    rows: Array
    steps: Array
    cells: Array
    reach: Array
    heads: Array  # the cells that `reach` holds an arc for, ended by a 0
    start: int  # 0, except in a narrowed lattice
    last_row: int
    end: int
    max_keeps: int
    shifted_spans: bool  # rule 9
    replayable: bool  # small enough for ties to go as in the NUS scorer


class Workspace(NamedTuple):
    rows: Array
    columns: Array
    table: Array
    steps: Array
    cells: Array
    reach: Array
    heads: Array
    fits: Array
    segments: Array
    labels: Array
    entries: Array
    spare_entries: Array
    prospects: Array
    lane_tails: Array
    lane_floors: Array
    lane_weights: Array
    lane_arcs: Array


def allocate(tokens: int, table_cells: int, room: int) -> Workspace:
    """Memory for sentences of up to `tokens` tokens, with up to `room` cells, fits or arcs.

    Most of it is never touched, and so costs nothing.
    """
    cells = min(table_cells, room) + 1
    return Workspace(
        rows=np.empty(tokens + 2, ROW),
        columns=np.empty(tokens + 2, COLUMN),
        table=np.empty(table_cells, np.uint8),
        steps=np.empty(table_cells + 1, np.uint8),
        cells=np.empty(cells, CELL),
        reach=np.zeros(cells, REACH),
        heads=np.zeros(cells, np.int32),
        fits=np.empty(room, FIT),
        segments=np.empty(3 * tokens + 3, SEGMENT),
        labels=np.empty(cells, LABEL),
        entries=np.empty(room, ENTRY),
        spare_entries=np.empty(room, ENTRY),
        prospects=np.empty(cells, PROSPECT),
        lane_tails=np.empty(LANES, np.int64),
        lane_floors=np.empty(LANES, np.int64),
        lane_weights=np.empty((LANES + 1, LANES), np.int32),
        lane_arcs=np.empty((2, tokens + 1, LANES), np.int32),
    )
