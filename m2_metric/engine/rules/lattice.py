"""Rule 1: the steps that lie on an optimal alignment of either edit-distance table."""

from typing import NamedTuple

from ..base.jit import NONE, Array, compiled, unsigned
from ..base.workspace import Lattice, OutOfCapacityError, Workspace

# A cell's byte holds the steps that leave it, with one bit for each table that uses the step.
INSERT = 0b000011
DELETE = 0b001100
DIAGONAL = 0b110000
KEEP = 0b1000000  # the diagonal step joins equal tokens
VERTEX = 0b10000000
ONLY_KEEP = VERTEX | DIAGONAL | KEEP

_FAR = 1 << 29
_CUTS_TRIED = 4


class Window(NamedTuple):
    """The part of a lattice between two cells through which every path runs."""

    start: int
    end: int


@compiled
def step_multiplicity(steps: int, step: int) -> int:
    return 2 if steps & step == step else 1


@compiled
def column_of(lattice: Lattice, cell: int) -> int:
    return cell - lattice.rows[lattice.cells[cell].row].offset


@compiled
def head_of(lattice: Lattice, tail: int, step: int) -> int:
    if step == INSERT:
        return tail + 1
    under = lattice.rows[lattice.cells[tail].row + 1].offset + column_of(lattice, tail)
    return under + (step == DIAGONAL)


@compiled
def vertex_at(lattice: Lattice, row: int, column: int) -> int:
    """The cell at this place, or NONE if the lattice has no vertex there."""
    bounds = lattice.rows[row]
    if bounds.first <= column <= bounds.last and lattice.steps[bounds.offset + column]:
        return bounds.offset + column
    return NONE


@compiled
def is_forced_keep(lattice: Lattice, row: int) -> bool:
    """Whether every path leaves this row by one and the same keep."""
    bounds = lattice.rows[row]
    return bounds.first == bounds.last and lattice.steps[bounds.offset + bounds.last] == ONLY_KEEP


@compiled
def changed_part(lattice: Lattice, fits: Array) -> Window:
    """The lattice without the keeps at either end that no edit and no fit can include."""
    rows, first, last = lattice.rows, 0, lattice.last_row
    while first < last and is_forced_keep(lattice, first):
        first += 1
    while (
        first < last and rows[last].first == rows[last].last and is_forced_keep(lattice, last - 1)
    ):
        last -= 1
    first, last = max(0, first - lattice.max_keeps), min(lattice.last_row, last + lattice.max_keeps)
    for index in range(len(fits)):
        first = min(first, lattice.cells[fits[index].tail].row)
        last = max(last, lattice.cells[fits[index].head].row)
    return Window(rows[first].offset + rows[first].first, rows[last].offset + rows[last].last)


@compiled
def build_lattice(source: Array, hypothesis: Array, workspace: Workspace) -> tuple[int, int, int]:
    """Fill the rows, steps and cells.

    Return the last cell, the number of vertices and the number of tokens in common.
    """
    rows, steps, last_row = workspace.rows, workspace.steps, len(source)
    table, capacity = workspace.table, workspace.capacity[0]
    prefix = forced_keeps(source[::1], hypothesis[::1])  # strided, to share one compilation
    source, hypothesis = source[prefix:], hypothesis[prefix:]
    suffix = forced_keeps(source[::-1], hypothesis[::-1])
    n, m = len(source) - suffix, len(hypothesis) - suffix

    # An alignment that strays `slack` diagonals pays 2 * slack for it, so a band is enough.
    slack = 2 + abs(m - n)
    while True:
        low, width = min(0, m - n) - slack, min(m + 1, abs(m - n) + 2 * slack + 1)
        if (n + 1) * width + prefix + suffix > len(table):
            capacity.table = (n + 1) * width + prefix + suffix
            raise OutOfCapacityError
        distance = _fill_tables(source[:n], hypothesis[:m], low, width, workspace.distances, table)
        needed = (distance - abs(m - n)) // 2
        if needed <= slack or width == m + 1:
            break
        slack = min(8 * slack, needed)

    rows[0].first = rows[0].last = rows[0].offset = 0
    _add_keeps(rows, steps, 0, 0, 0, prefix)
    end, vertices = _keep_optimal_steps(n, m, low, width, table, prefix, rows, steps)
    _add_keeps(rows, steps, end, prefix + n, prefix + m, suffix)
    end += suffix
    if end >= len(workspace.cells):
        # A later lack of fits would have the lattice built a third time.
        capacity.cells, capacity.fits = end + end // 8 + 1, max(capacity.fits, end // 4)
        raise OutOfCapacityError
    for row in range(last_row + 1):
        for column in range(rows[row].first, rows[row].last + 1):
            blank = workspace.cells[rows[row].offset + column]
            blank.row, blank.fit, blank.idle_before = row, NONE, NONE
    return end, prefix + vertices + suffix, last_row - (n - m + distance) // 2


@compiled
def forced_keeps(source: Array, hypothesis: Array) -> int:
    """The length of a common prefix that every optimal alignment keeps in place.

    A prefix can slide only if its last token comes again, so it is cut back until that is not so.
    """
    length = 0
    while length < min(len(source), len(hypothesis)) and source[length] == hypothesis[length]:
        length += 1
    for last in range(length - 1, max(0, length - _CUTS_TRIED) - 1, -1):
        repeats = 0
        for index in range(last + 1, len(source)):
            repeats += source[index] == source[last]
        for index in range(last + 1, len(hypothesis)):
            repeats += hypothesis[index] == source[last]
        if repeats == 0:
            return last + 1
    return 0


@compiled
def _add_keeps(rows: Array, steps: Array, cell: int, row: int, column: int, count: int) -> None:
    steps[cell + count] = VERTEX
    for ahead in range(count):
        steps[cell + ahead] = ONLY_KEEP
        below = rows[row + ahead + 1]
        below.first = below.last = column + ahead + 1
        below.offset = cell - column


@compiled
def _band_start(row: int, low: int, width: int, m: int) -> int:
    return max(0, min(row + low, m + 1 - width))


@compiled
def _fill_tables(
    source: Array, hypothesis: Array, low: int, width: int, below: Array, table: Array
) -> int:
    """Record each cell's best steps towards the end. Return the second table's distance."""
    n, m = len(source), len(hypothesis)
    first = _band_start(n, low, width, m)
    for column in range(m + 2):
        below[column].distance1 = m - column if first <= column <= m else _FAR
        below[column].distance2 = below[column].distance1
    for place in range(width):
        table[n * width + place] = INSERT if first + place < m else 0

    for row in range(n - 1, -1, -1):
        first = _band_start(row, low, width, m)
        token = source[row]
        right1 = right2 = _FAR
        diagonal1, diagonal2 = below[first + width].distance1, below[first + width].distance2
        below[first + width].distance1 = below[first + width].distance2 = _FAR
        for place in range(width - 1, -1, -1):
            column = unsigned(first + place)
            differ = first + place == m or hypothesis[column] != token
            down1, down2 = below[column].distance1, below[column].distance2
            right1, steps1 = _best_steps(right1 + 1, down1 + 1, diagonal1 + differ)
            right2, steps2 = _best_steps(right2 + 1, down2 + 1, diagonal2 + 2 * differ)
            table[unsigned(row * width + place)] = steps1 | steps2 << 1 | KEEP * (not differ)
            below[column].distance1, below[column].distance2 = right1, right2
            diagonal1, diagonal2 = down1, down2
    return below[0].distance2


@compiled
def _best_steps(insert: int, delete: int, diagonal: int) -> tuple[int, int]:
    best = min(delete, diagonal, insert)
    return best, (insert == best) | (delete == best) << 2 | (diagonal == best) << 4


@compiled
def _keep_optimal_steps(
    n: int, m: int, low: int, width: int, table: Array, prefix: int, rows: Array, steps: Array
) -> tuple[int, int]:
    """Follow the best steps from (0, 0), packing the cells that they reach row by row."""
    cell, vertices = prefix, 0
    above_first, above_last, above_offset = 0, -1, 0
    for row in range(n + 1):
        table_offset = row * width - _band_start(row, low, width, m)
        first = last = NONE
        from_left = INSERT if row == 0 else 0
        from_diagonal = 0
        column = above_first
        while column <= above_last or from_left or from_diagonal:
            above = steps[above_offset + column] if column <= above_last else 0
            tables = from_left | (above & DELETE) >> 2 | from_diagonal >> 4
            here = 0
            if tables:
                here = table[table_offset + column] & (tables * 0b010101 | KEEP) | VERTEX
                first, last = column if first == NONE else first, column
                vertices += 1
            if first != NONE:
                steps[cell + column - first] = here
            from_left, from_diagonal = here & INSERT, above & DIAGONAL
            column += 1
        above_first, above_last, above_offset = first, last, cell - first
        bounds = rows[prefix + row]
        bounds.first, bounds.last = prefix + first, prefix + last
        bounds.offset = above_offset - prefix
        cell += last - first + 1
    return cell - 1, vertices
