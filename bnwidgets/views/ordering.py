"""A list that the user drags into another order."""

from collections.abc import Sequence

from bnwidgets.model.errors import NetworkError


def moved(order: Sequence[str], item: str, to: int) -> tuple[str, ...]:
    """The order with one item taken out and put back at position `to`."""
    if item not in order:
        raise NetworkError(f"{item!r} is no longer in the order.")
    rest, to = [name for name in order if name != item], max(int(to), 0)
    return (*rest[:to], item, *rest[to:])
