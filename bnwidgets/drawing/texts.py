"""Text boxes: the size of their type, their lines, and their places beside the cards."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bnwidgets.drawing.cards import CARD_WIDTH, GAP_Y, as_cards, card_edges
from bnwidgets.drawing.text import width_of, wrapped
from bnwidgets.model.arrays import Floats
from bnwidgets.model.fields import TextBox
from bnwidgets.model.model import M, Model
from bnwidgets.model.node import Position

LEADING = 1.25
"""The height of a line, in ems."""
INSET = 2
_TYPE_SIZES = (32, 28, 24, 21, 18, 16, 14, 13)
_PLAIN_TYPE = 16
_NARROWEST, _WIDEST = 40, 420
_CLEARANCE = 10
_MOST_TILES = 12
_RIGHT, _LEFT, _DOWN, _UP = (0, 1), (0, -1), (1, 1), (1, -1)
"""An axis, and a way along it."""


class Block(NamedTuple):
    """A text box as it is drawn."""

    centre: Position
    size: Position
    type_size: int
    lines: list[str]

    @property
    def edges(self) -> tuple[float, float, float, float]:
        (x, y), (width, height) = self.centre, self.size
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2

    def baselines(self) -> list[tuple[Position, str]]:
        """Each line, with the point at which it starts. Together they fill the middle."""
        step = LEADING * self.type_size
        first = self.centre[1] - step * len(self.lines) / 2 + 0.97 * self.type_size
        left = self.edges[0] + INSET
        return [((left, first + step * at), line) for at, line in enumerate(self.lines) if line]


def text_blocks(model: Model, positions: Mapping[str, Position]) -> list[Block]:
    """The model's text boxes. Those with no position stand below everything else."""
    blocks = [_block(box) for box in model.texts]
    if loose := [at for at, box in enumerate(model.texts) if box.position is None]:
        taken = [b.edges for b, box in zip(blocks, model.texts, strict=True) if box.position]
        edges = np.vstack([card_edges(model, positions), *taken])
        left, top = (edges[:, 0].min(), edges[:, 3].max() + GAP_Y) if len(edges) else (0, 0)
        for at in loose:
            width, height = blocks[at].size
            centre = float(left + width / 2), float(top + height / 2)
            blocks[at], top = blocks[at]._replace(centre=centre), top + height + _CLEARANCE
    return blocks


def text_obstacles(
    model: Model, positions: Mapping[str, Position]
) -> list[tuple[float, float, float]]:
    """The text boxes as rows of cards, for arcs to go round. One that lies on a card is none."""
    found: list[tuple[float, float, float]] = []
    cards = card_edges(model, positions) if model.texts else np.empty((0, 4))
    for block in text_blocks(model, positions):
        width, height = block.size
        reach = np.array([max(width, CARD_WIDTH), height]) / 2
        on_cards = (cards[:, :2] < block.centre + reach) & (cards[:, 2:] > block.centre - reach)
        if not on_cards.all(axis=1).any() and width <= _MOST_TILES * CARD_WIDTH:
            found += as_cards(block.centre, (width, min(height, _written_height(block))))
    return found


def _written_height(block: Block) -> float:
    return LEADING * block.type_size * len(block.lines)


def placed_texts(model: Model, positions: Mapping[str, Position]) -> list[TextBox]:
    """The model's text boxes, each with the position at which it is drawn."""
    blocks = text_blocks(model, positions)
    return [replace(t, position=b.centre) for t, b in zip(model.texts, blocks, strict=True)]


def in_free_spot(model: Model, positions: Mapping[str, Position], box: TextBox) -> TextBox:
    """A new text box, moved aside if it would cover a card or another text."""
    others = [block.edges for block in text_blocks(model, positions)]
    edges = np.vstack([card_edges(model, positions), *others])
    return replace(box, position=_clear_of(edges, _block(box)).centre)


def texts_stretched(model: M, wider: float, taller: float) -> M:
    """The model with its text boxes stretched as its cards have been, and covering none."""

    def scaled(pair: Position | None) -> Position | None:
        return pair and (math.ceil(pair[0] * wider), math.ceil(pair[1] * taller))

    if not model.texts:
        return model
    texts, positions = list(model.texts), _own_positions(model)
    if len(model) and not positions:  # The cards have yet to be laid out, wherever the texts are.
        return model.described(texts=[replace(box, position=None) for box in texts])
    if (wider, taller) != (1, 1):
        texts = [replace(t, position=scaled(t.position), size=scaled(t.size)) for t in texts]
    cards = taken = card_edges(model, positions)
    # From the top down, each gives way to those above it, so that a list keeps its order.
    for _, at in sorted((box.position[1], at) for at, box in enumerate(texts) if box.position):
        block = _clear_of(taken, _clear_of(cards, _block(texts[at])), [_DOWN])
        texts[at], taken = (
            replace(texts[at], position=block.centre),
            np.vstack([taken, block.edges]),
        )
    return model if tuple(texts) == model.texts else model.described(texts=texts)


def texts_below(model: M) -> M:
    """For cards that are laid out afresh, among which the old places of texts mean nothing."""
    loose = model.described(texts=[replace(box, position=None) for box in model.texts])
    return model.described(texts=placed_texts(loose, _own_positions(model)))


def _own_positions(model: Model) -> dict[str, Position]:
    return {node.name: node.position for node in model.members if node.position}


def _block(box: TextBox) -> Block:
    return Block(box.position or (0, 0), *_typeset(box.text, box.size))


@lru_cache(maxsize=1024)
def _typeset(text: str, size: Position | None) -> tuple[Position, int, list[str]]:
    """The largest type that fits a chosen size. A box grows where even the smallest does not."""
    if size is None:
        lines = wrapped(text, _WIDEST, _PLAIN_TYPE)
        width = max(width_of(line, _PLAIN_TYPE) for line in lines) + 2 * INSET
        size = max(math.ceil(width), _NARROWEST), _height(lines, _PLAIN_TYPE)
        return size, _PLAIN_TYPE, lines
    # A word that would have to be broken widens its box instead.
    word = max((width_of(word, 1) for word in text.split()), default=0)
    width = max(size[0], math.ceil(min(word * _TYPE_SIZES[-1], _WIDEST)) + 2 * INSET, _NARROWEST)
    for type_size in _TYPE_SIZES:
        lines = wrapped(text, width - 2 * INSET, type_size)
        if word * type_size <= width - 2 * INSET and _height(lines, type_size) <= size[1]:
            break
    return (width, max(size[1], _height(lines, type_size))), type_size, lines


def _height(lines: list[str], type_size: int) -> int:
    return math.ceil(len(lines) * LEADING * type_size)


def _clear_of(
    edges: Floats, block: Block, ways: Sequence[tuple[int, int]] = (_RIGHT, _LEFT, _DOWN, _UP)
) -> Block:
    """The block after the shortest slide that takes it off these boxes, sideways for choice."""
    half = np.divide(block.size, 2)
    low, high = edges[:, :2] - half - block.centre, edges[:, 2:] + half - block.centre
    level = (low < 0) & (high > 0)
    if not level.all(axis=1).any():
        return block
    slides = []
    for axis, way in ways:
        spans = way * np.column_stack([low[:, axis], high[:, axis]])[level[:, 1 - axis]]
        reach = 0
        for start, end in sorted(np.sort(spans).tolist()):
            if start < reach < end + _CLEARANCE:
                reach = math.ceil(end + _CLEARANCE)
        slides.append((0, way * reach) if axis else (way * reach, 0))
    dx, dy = min(slides, key=lambda slide: abs(slide[0]) + 2 * abs(slide[1]))
    return block._replace(centre=(block.centre[0] + dx, block.centre[1] + dy))
