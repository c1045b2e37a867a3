"""Lists of numbers of any lengths, held in two flat arrays."""

from typing import NamedTuple

import numpy as np

from .jit import Array, compiled


class Ragged(NamedTuple):
    """List i is `values[starts[i] : starts[i + 1]]`."""

    values: Array
    starts: Array


@compiled
def same(left: Array, left_start: int, right: Array, right_start: int, length: int) -> bool:
    for index in range(length):  # noqa: SIM110 - Numba has no generator expressions
        if left[left_start + index] != right[right_start + index]:
            return False
    return True


def starts_of(lengths: Array) -> Array:
    """Where lists of these lengths start when laid end to end, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, out=starts[1:])
    return starts


def lengths_of(starts: Array, indices: Array | slice = slice(None)) -> Array:
    lengths: Array = starts[1:][indices] - starts[:-1][indices]
    return lengths


def ranges(firsts: Array, lengths: Array) -> Array:
    """The ranges of these lengths from these numbers on, end to end."""
    starts = starts_of(lengths)
    places: Array = np.arange(starts[-1]) + (firsts - starts[:-1]).repeat(lengths)
    return places


def places_of(starts: Array, indices: Array) -> Array:
    """Where the values of these lists are."""
    return ranges(starts[indices], lengths_of(starts, indices))


def take(ragged: Ragged, indices: Array) -> Ragged:
    values, starts = ragged
    return Ragged(values[places_of(starts, indices)], starts_of(lengths_of(starts, indices)))
