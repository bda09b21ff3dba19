"""Bytes on disk: bounded reading, gzip, decoding, and writing that cannot leave half a file."""

import gzip
import math
import os
import secrets
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bnwidgets.decoding import bounded, gunzipped, text_in
from bnwidgets.model.errors import FormatError, TooLargeError
from bnwidgets.model.limits import limits
from bnwidgets.model.model import Model


@dataclass(frozen=True)
class Encoded:
    """The bytes of a file, and what the user should know was renamed or left out of them."""

    data: bytes
    """The file."""
    notes: tuple[str, ...] = ()
    """A sentence on each thing that was renamed or left out."""


class MissingFileError(FormatError, FileNotFoundError):
    """There is no file at that path."""


def check_file_size(size: int, what: str) -> None:
    """Refuse a model file that has reached `size` bytes, if that is past the limit."""
    if size > limits.file_bytes:
        raise TooLargeError(
            f"{what} takes at least {size:,} bytes uncompressed, and the limit for a model file "
            f"is {limits.file_bytes:,}. Raise bn.limits.file_bytes if there is memory for it."
        )


def check_labelled_size(model: Model, what: str) -> None:
    """Refuse a network whose labelled rows would pass the limit even at their shortest."""
    numbers = sum(cpt.size for cpt in model.numbers)
    tables = (node.cpt for node in model.members if not node.gate)
    labels = sum(math.prod(cpt.shape[:-1]) * (cpt.ndim - 1) for cpt in tables)
    check_file_size(numbers * len("0.0, ") + labels * len('"a", '), what)


def read_bytes(path: Path) -> bytes:
    """All of a file, as it is on disk."""
    try:
        check_file_size(path.stat().st_size, path.name)
        with path.open("rb") as stream:
            return bounded(stream, partial(check_file_size, what=path.name))
    except FileNotFoundError:
        raise MissingFileError(f"There is no file {path.absolute()}. Check the path.") from None
    except OSError as error:
        raise FormatError(f"Cannot read {path}: {error.strerror}.") from error


def unpacked(data: bytes, filename: str) -> bytes:
    """The data with any gzip taken off, within the limit for a model file."""
    try:
        return gunzipped(data, partial(check_file_size, what=filename))
    except gzip.BadGzipFile as error:
        raise FormatError(
            f"{filename} is a damaged gzip file ({error}). Copy or download it again."
        ) from None


def packed(data: bytes) -> bytes:
    """The data gzipped, with no time stamp, so that equal networks give equal files."""
    return gzip.compress(data, compresslevel=6, mtime=0)


def decoded(data: bytes, filename: str) -> str:
    if (text := text_in(data)) is None:
        raise FormatError(f"{filename} is not readable as text. Save it as UTF-8.")
    return text


def write_bytes(path: Path, data: bytes) -> None:
    """Write beside the file, then swap the two in one step."""
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise FormatError(
            f"Cannot save to {path}: it is read-only or not a file. Use another name."
        )
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except FileNotFoundError:
        raise MissingFileError(f"There is no folder {target.parent}. Create it first.") from None
    except OSError as error:
        raise FormatError(f"Cannot save to {path}: {error.strerror}.") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()
