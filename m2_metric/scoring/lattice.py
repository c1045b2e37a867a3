"""Rule 1: the steps that lie on an optimal alignment of either edit-distance table."""

from .jit import NONE, Array, OutOfRoomError, compiled
from .workspace import Lattice, Workspace

# A cell's byte holds the steps that leave it, with one bit for each table that uses the step.
INSERT = 0b000011
DELETE = 0b001100
DIAGONAL = 0b110000
KEEP = 0b1000000  # the diagonal step joins equal tokens
VERTEX = 0b10000000

_FAR = 1 << 29


@compiled
def step_multiplicity(steps: int, step: int) -> int:
    return 2 if steps & step == step else 1


@compiled
def column_of(lattice: Lattice, cell: int) -> int:
    return cell - lattice.rows[lattice.cells[cell].row].offset


@compiled
def vertex_at(lattice: Lattice, row: int, column: int) -> int:
    """The cell at this place, or NONE if the lattice has no vertex there."""
    bounds = lattice.rows[row]
    if bounds.first <= column <= bounds.last and lattice.steps[bounds.offset + column]:
        return bounds.offset + column
    return NONE


@compiled
def build_lattice(source: Array, hypothesis: Array, space: Workspace) -> tuple[int, int, int]:
    """Fill the rows, steps and cells.

    Return the last cell, the number of vertices and the number of tokens in common.
    """
    n, m = len(source), len(hypothesis)
    # An alignment that strays `slack` diagonals pays 2 * slack for it, so a band is enough.
    slack = 2 + abs(m - n)
    while True:
        low = min(0, m - n) - slack
        width = min(m + 1, abs(m - n) + 2 * slack + 1)
        distance = _fill_tables(source, hypothesis, low, width, space.columns, space.table)
        needed = (distance - abs(m - n)) // 2
        if needed <= slack or width == m + 1:
            break
        slack = min(8 * slack, needed)

    end, vertices = _keep_optimal_steps(n, m, low, width, space.table, space.rows, space.steps)
    if end + 1 >= len(space.cells):
        raise OutOfRoomError
    for row in range(n + 1):
        bounds = space.rows[row]
        for cell in range(bounds.offset + bounds.first, bounds.offset + bounds.last + 1):
            space.cells[cell].row = row
            space.cells[cell].fit = NONE
    return end, vertices, (n + m - distance) // 2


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
        for column in range(first + width - 1, first - 1, -1):
            equal = column < m and hypothesis[column] == token
            down1, down2 = below[column].distance1, below[column].distance2
            right1, steps1 = _best_steps(right1 + 1, down1 + 1, diagonal1 + (0 if equal else 1))
            right2, steps2 = _best_steps(right2 + 1, down2 + 1, diagonal2 + (0 if equal else 2))
            table[row * width + column - first] = steps1 | steps2 << 1 | (KEEP if equal else 0)
            below[column].distance1, below[column].distance2 = right1, right2
            diagonal1, diagonal2 = down1, down2
    return below[0].distance2


@compiled
def _best_steps(insert: int, delete: int, diagonal: int) -> tuple[int, int]:
    best = min(insert, min(delete, diagonal))  # noqa: PLW3301 - keeps `insert` off the slow chain
    return best, (insert == best) | (delete == best) << 2 | (diagonal == best) << 4


@compiled
def _keep_optimal_steps(
    n: int, m: int, low: int, width: int, table: Array, rows: Array, steps: Array
) -> tuple[int, int]:
    """Follow the best steps from (0, 0), packing the cells that they reach row by row."""
    cell = vertices = 0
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
        rows[row].first, rows[row].last, rows[row].offset = first, last, cell - first
        cell += last - first + 1
    return cell - 1, vertices
