"""Bytes to text, for model files and data files alike."""

import io

_ASCII_LOOKALIKES = ("utf-7", "hz")
"""Encodings that would turn plain names such as `+AGE-` into other characters."""


def encoding_of(data: bytes) -> str | None:
    """The likeliest of the encodings in use today; None if the bytes are no text."""
    import chardet

    return chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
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
