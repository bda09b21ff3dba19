"""One picture of a snapshot."""

from dataclasses import dataclass

from bnwidgets.views.pictures import svg_uri

_MOST_ALT = 1500


@dataclass(frozen=True)
class Image:
    uri: str
    alt: str
    width: int

    @classmethod
    def of(cls, svg: str, words: str, width: float) -> "Image":
        alt = words if len(words) <= _MOST_ALT else words[:_MOST_ALT] + "…"
        return cls(svg_uri(svg), alt, round(width))
