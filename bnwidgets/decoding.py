"""Bytes to text, for model files and data files alike."""

import io

_ASCII_LOOKALIKES = ("utf-7", "hz")
"""Encodings that would turn plain names such as `+AGE-` into other characters."""
_BLOCK = 2**16


def encoding_of(data: bytes) -> str | None:
    """The likeliest of the encodings in use today; None if the bytes are no text."""
    import chardet

    # Plain ASCII tells nothing, so in a long file the sample starts where that ends.
    blocks = range(0, len(data), _BLOCK)
    start = next((at for at in blocks if not data[at : at + _BLOCK].isascii()), 0)
    return chardet.detect(
        data[start : start + 4 * _BLOCK],
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=3 * _BLOCK,
        exclude_encodings=_ASCII_LOOKALIKES,
    )["encoding"]


def text_in(data: bytes) -> str | None:
    r"""The text in a file of unknown encoding, with any line end as a newline; None if it is none.

    >>> text_in("Météo\r\n".encode("utf-16"))
    'Météo\n'
    """
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(data) or "utf-8").read()
    except (UnicodeError, LookupError):
        return None
