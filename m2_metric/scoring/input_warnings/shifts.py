"""Notice a line that is missing from the predictions, or added to them."""

from ...engine.base.jit import Array
from .scored import Scored

_RUNS_EXAMINED = 12
_RUN_LENGTH = 10
_SHIFTS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5)


def shift_in(scored: Scored, unlike: Array) -> str | None:
    """Look for a run of predictions that are unlike their own sources but like nearby ones."""
    in_run = unlike[:-1] & unlike[1:]
    in_run[1:] &= ~unlike[:-2]
    for first in in_run.nonzero()[0][:_RUNS_EXAMINED].tolist():
        rows = first + unlike[first : first + _RUN_LENGTH].nonzero()[0]
        # A slip of a few lines that mends itself is the system's own error.
        enough = max(2, min(_RUN_LENGTH, len(unlike) - first) // 2 + 1)
        if len(rows) < enough:
            continue
        shifts = [_shift_of(scored, row) for row in rows.tolist()]
        if shift := next((shift for shift in shifts if shift and shifts.count(shift) >= enough), 0):
            return (
                f"the predictions look shifted against the gold from line {first + 1} on: "
                f"they match the sources {abs(shift)} {'later' if shift > 0 else 'earlier'}. "
                "Is a line missing or added?"
            )
    return None


def _shift_of(scored: Scored, row: int) -> int:
    tokens = set(scored.hypotheses[row].split())
    for shift in _SHIFTS:
        if 0 <= row + shift < len(scored.hypotheses):
            source = set(scored.source(row + shift).split())
            if 2 * len(tokens & source) > len(tokens | source):
                return shift
    return 0
