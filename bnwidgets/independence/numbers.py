"""Independence by its definition, on a table of joint probabilities."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from bnwidgets.model.arrays import Bools, Floats

T = TypeVar("T", bound=np.generic)

TOLERANCE = 1e-10
"""Relative to each probability, so that rare events are held to the same standard."""


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Conditioning: NaN where the condition has probability 0."""
    shape = np.broadcast_shapes(top.shape, bottom.shape)
    quotient: Floats = np.divide(top, bottom, out=np.full(shape, np.nan), where=bottom > 0)
    return quotient


def marginal(joint: NDArray[T], axes: Sequence[int], add: np.ufunc = np.add) -> NDArray[T]:
    """The joint of these axes alone, in this order."""
    summed = add.reduce(joint, axis=tuple(axis for axis in range(joint.ndim) if axis not in axes))
    return np.asarray(summed).transpose([sorted(axes).index(axis) for axis in axes])


@dataclass(frozen=True, eq=False)
class Sides:
    """Both sides of each form of the definition. Every table has the axes Z, Y, X."""

    joint: Floats
    add: ClassVar[np.ufunc] = np.add
    zero: ClassVar[float] = 0

    @classmethod
    def of(cls, joint: Floats, x: Sequence[int], y: Sequence[int], z: Sequence[int]) -> "Sides":
        """From a joint, and which of its axes make up X, Y and Z."""
        shape = [math.prod(joint.shape[axis] for axis in group) for group in (z, y, x)]
        return cls(marginal(joint, [*z, *y, *x], cls.add).reshape(shape))

    @cached_property
    def xy_given_z(self) -> Floats:
        return ratio(self.joint, self.joint.sum(axis=(1, 2), keepdims=True))

    @cached_property
    def x_given_z(self) -> Floats:
        return np.broadcast_to(self.xy_given_z.sum(axis=1, keepdims=True), self.joint.shape)

    @cached_property
    def product(self) -> Floats:
        """P(X | Z) P(Y | Z)."""
        product: Floats = self.x_given_z * self.xy_given_z.sum(axis=2, keepdims=True)
        return product

    @cached_property
    def x_given_yz(self) -> Floats:
        return ratio(self.joint, self.joint.sum(axis=2, keepdims=True))

    @cached_property
    def differs(self) -> Bools:
        """Where learning Y changes the probability of X. Impossible conditions say nothing."""
        before, after = self.x_given_z, self.x_given_yz
        return np.abs(after - before) > TOLERANCE * np.maximum(after, before)

    @property
    def independent(self) -> bool:
        return not self.differs.any()


class LogSides(Sides):
    """The same from a joint in logarithms, for cells that are too small for a float."""

    add = np.logaddexp
    zero = -math.inf

    @cached_property
    def xy_given_z(self) -> Floats:
        return np.exp(_given(self.joint, (1, 2)))

    @cached_property
    def x_given_yz(self) -> Floats:
        return np.exp(_given(self.joint, (2,)))

    @cached_property
    def differs(self) -> Bools:
        before = _given(np.logaddexp.reduce(self.joint, axis=1, keepdims=True), (2,))
        with np.errstate(invalid="ignore"):
            differs: Bools = np.abs(_given(self.joint, (2,)) - before) > TOLERANCE
        return differs


def _given(logs: Floats, axes: tuple[int, ...]) -> Floats:
    """A table in logarithms, normalised over these axes."""
    with np.errstate(invalid="ignore"):
        quotient: Floats = logs - np.logaddexp.reduce(logs, axis=axes, keepdims=True)
    return quotient


def independent_blocks(joint: Floats) -> list[list[int]]:
    """The finest split of the axes such that the joint is the product of the blocks' tables."""
    blocks: list[list[int]] = []
    for axis in range(joint.ndim):
        apart, joined = [], [axis]
        for block in blocks:
            rest = [other for other in range(axis + 1) if other not in block]
            if Sides.of(joint, block, rest, []).independent:
                apart.append(block)
            else:
                joined += block
        blocks = [*apart, sorted(joined)]
    return sorted(blocks)
