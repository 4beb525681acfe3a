"""Batches of one fixed shape with little padding: each lane holds several sentences end to end."""

from collections.abc import Iterable, Iterator


def fill_lanes(
    lengths: list[int], order: Iterable[int], lanes: int, steps: int, most: int
) -> Iterator[list[tuple[int, int, int]]]:
    """Batches of at most `most` (row, lane, first step), each row going into the emptiest lane."""
    free, placed = [steps] * lanes, list[tuple[int, int, int]]()
    for row in order:
        lane = free.index(max(free))
        if lengths[row] > free[lane] or len(placed) == most:
            yield placed
            free, placed, lane = [steps] * lanes, [], 0
        placed.append((row, lane, steps - free[lane]))
        free[lane] -= lengths[row]
    if placed:
        yield placed
