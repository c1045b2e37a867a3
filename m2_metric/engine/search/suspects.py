"""Choose the cells whose bounds are worth raising. The choice affects speed, never the result."""

from ..base.jit import NONE, Array, compiled
from ..base.workspace import LANES, Lattice, Workspace
from ..rules.fits import STEP, weight_through
from ..rules.lattice import DELETE, DIAGONAL, INSERT, KEEP, column_of, head_of, steps_at
from .floors import raise_floors


@compiled
def mark_contenders(lattice: Lattice, fits: Array, prospects: Array) -> None:
    """Note each cell's first bound, and whether a path through it is lightest but for taxes."""
    cells = lattice.cells
    for cell in range(lattice.end + 1):
        prospects[cell].first_bound, prospects[cell].contends = cells[cell].weight, cell == 0
    for tail in range(lattice.end):
        if not prospects[tail].contends:
            continue
        allowance = cells[tail].weight + STEP // 2
        for step in (INSERT, DELETE, DIAGONAL):
            if lattice.steps[tail] & step:
                head = head_of(lattice, tail, step)
                prospects[head].contends |= STEP + cells[head].weight < allowance
        index = cells[tail].fit
        while index != NONE:
            fit = fits[index]
            prospects[fit.head].contends |= weight_through(lattice, fit) < allowance
            index = fit.next


@compiled
def sweep_contenders(lattice: Lattice, space: Workspace, tail: int, budget: int) -> int:
    """Treat contenders backwards from `tail` until the budget is spent. Return where to go on."""
    lanes = 0
    while tail and budget > 0:
        tail -= 1
        space.lane_tails[lanes] = tail
        lanes += space.prospects[tail].contends
        if lanes == LANES or tail == 0:
            budget -= raise_floors(lattice, space, space.lane_tails[:lanes])
            lanes = 0
    return tail or lattice.end


@compiled
def treat_neighbours(lattice: Lattice, space: Workspace, around: int, head: int, count: int) -> int:
    """Treat up to `count` cells on either side of `around`, which failed to reach this head."""
    work = _treat_nearest(lattice, space, around, head, count, True)
    return work + _treat_nearest(lattice, space, around, head, count // 8, False)


@compiled
def _treat_nearest(
    lattice: Lattice, space: Workspace, around: int, head: int, count: int, likely_only: bool
) -> int:
    last, found = around, 0
    while last < head - 1 and found < count:
        last += 1
        found += _is_suspect(lattice, space, last, around, head, likely_only)
    lanes, left, work = 0, found + count, 0
    for tail in range(last, -1, -1):
        if left == 0:
            break
        if _is_suspect(lattice, space, tail, around, head, likely_only):
            space.lane_tails[lanes] = tail
            lanes, left = lanes + 1, left - 1
        if lanes == LANES or (lanes and (left == 0 or tail == 0)):
            work += raise_floors(lattice, space, space.lane_tails[:lanes])
            lanes = 0
    return work


@compiled
def _is_suspect(
    lattice: Lattice, space: Workspace, tail: int, around: int, head: int, likely_only: bool
) -> bool:
    if not space.prospects[tail].contends:
        return False
    row, column = lattice.cells[tail].row, column_of(lattice, tail)
    same_head = lattice.cells[tail].head == head
    if not likely_only:
        return same_head
    # Tied edits mostly start in the row where a gold edit ends, or just after a keep.
    if row == lattice.cells[around].row:
        return True
    after_keep = row > 0 and steps_at(lattice, row - 1, column - 1) & KEEP != 0
    return after_keep and (same_head or column == column_of(lattice, around))
