"""Reading and writing model files, in the format that their extension names."""

import gc
import re
from pathlib import Path

from bnwidgets.formats import storage
from bnwidgets.formats.registry import INSTEAD, NATIVE, find_format, format_for
from bnwidgets.formats.storage import Encoded
from bnwidgets.model.arguments import FilePath
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError, NetworkError, warn
from bnwidgets.model.following import Following
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.paths import as_path


def read(path: FilePath) -> Document:
    """The contents of a model file.

    >>> path = "asia.bn.json.gz"
    >>> write(bn.examples.asia(), path)
    >>> len(read(path).model)
    8
    """
    file = as_path(path)
    return parse(storage.read_bytes(file), file.name)


def parse(data: bytes, filename: str) -> Document:
    """The contents of a model file that is already in memory, such as an upload.

    >>> text = b"variable A { type discrete [2] {on, off}; } probability (A) { table 0.2, 0.8; }"
    >>> parse(text, "switch.bif").model["A"].cpt
    array([0.2, 0.8])
    """
    reader = format_for(filename).module("reader")
    # Reading makes many objects and no garbage, which the collector would search again and again.
    collecting = gc.isenabled()
    gc.disable()
    try:
        document: Document = reader.parse(storage.unpacked(data, filename), filename)
    finally:
        if collecting:
            gc.enable()
    return document


def write(model_or_document: Model | Document, path: FilePath, *, overwrite: bool = False) -> None:
    """Save to a file. If anything goes wrong, a file already there stays as it was.

    A bare network takes over what still fits of the evidence, queries and drafts in a native
    file, and of any file's scenarios and steps. Any other file that holds more than would be
    written is refused. `overwrite=True` replaces the file whatever it holds.

    >>> write(bn.examples.asia(), "asia.bn.json")
    """
    file, document, dropped = as_path(path), model_or_document, ""
    written = encoded(document, file.name)
    # Running a cell again saves the same bytes, which lose nothing and need not be parsed.
    if not overwrite and file.is_file() and storage.read_bytes(file) != written.data:
        held = check_replaceable(file, findings=bool(getattr(document, "evidence", None)))
        has_work = held and (is_native(file) or held.scenarios or held.model.dag.is_temporal)
        if held and has_work and isinstance(document, Model):
            following = Following(held.model, document)
            written, dropped = encoded(following.document(held), file.name), following.notice
    storage.write_bytes(file, written.data)
    for note in filter(None, (dropped, *written.notes)):
        warn(note)


def check_replaceable(
    file: Path, by: Document | None = None, findings: bool = False
) -> Document | None:
    """Refuse a file that saving would leave with less. Returns the document in it, if any.

    With `by`, a file is also refused for each kind of work that `by` has none of.
    """
    held, lost = held_and_lost(file, findings)
    if held and by and not lost:
        parts = ("evidence", "interventions", "queries", "scenarios", "draft_rows", "joint")
        missing = (part for part in parts if getattr(held, part) and not getattr(by, part))
        later = ["its observations"] if held.later and not by.later else []
        lost = listing([*(f"its {part.replace('_', ' ')}" for part in missing), *later])
    if lost:
        raise FormatError(
            f"Saving over {file.name} would lose {lost}. "
            "Save under another name, or pass overwrite=True."
        )
    return held


def held_and_lost(file: Path, findings: bool = False) -> tuple[Document | None, str]:
    """The document in a file that is to be replaced, and a phrase for what saving would lose.

    `findings` says that there is evidence to save, which may take the place of the file's.
    """
    format_ = format_for(file.name, writing=True)
    if not file.is_file():
        return None, ""
    data = storage.read_bytes(file)
    holds_nothing = False
    try:
        data = storage.unpacked(data, file.name)
        holds_nothing = not re.search(rb"[{<0-9]", data)  # So it is no damaged model.
        held = parse(data, file.name)
    except NetworkError as error:
        if holds_nothing:
            return None, ""
        return None, f"contents that cannot be read here ({str(error).removesuffix('.')})"
    if format_ is NATIVE:
        return held, ""
    extras = format_.module("writer").unwritten(data, file.name)
    loses_findings = bool(held.evidence) and not (findings and format_.findings)
    return held, listing(
        dict.fromkeys([*extras, *(["its findings"] if loses_findings else [])]), 12
    )


def serialise(document: Model | Document, filename: str) -> bytes:
    """The bytes that `write` would put in a file of this name.

    >>> b'"version": 2' in serialise(Document(bn.examples.asia()), "asia.bn.json")
    True
    """
    written = encoded(document, filename)
    for note in written.notes:
        warn(note)
    return written.data


def encoded(document: Model | Document, filename: str) -> Encoded:
    """The file of this name, in UTF-8, with notes on what its format could not hold.

    >>> encoded(bn.examples.asia(), "asia.bn.json").notes
    ()
    """
    format_ = format_for(filename, writing=True)
    whole = Document(document) if isinstance(document, Model) else document
    if whole.model.dag.is_temporal and not format_.time:
        raise FormatError(f"{format_.title} cannot hold a network over time. {INSTEAD}")
    written: Encoded = format_.module("writer").encode(whole)
    if filename.lower().endswith(".gz"):
        return Encoded(storage.packed(written.data), written.notes)
    return written


def check_writable(filename: str) -> None:
    """Refuse a name whose extension is not that of a format that can be written.

    >>> check_writable("asia.xdsl")
    """
    format_for(filename, writing=True)


def is_native(filename: FilePath) -> bool:
    """Whether a file of this name is in our own format, with positions made for our cards.

    >>> is_native("Asia.BN.JSON.gz"), is_native("asia.bif")
    (True, False)
    """
    return find_format(Path(filename).name) is NATIVE
