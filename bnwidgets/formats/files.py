"""Choosing a format by a file's extension, and reading or writing with it."""

from dataclasses import dataclass
from importlib import import_module
from os import PathLike
from pathlib import Path

from bnwidgets.formats import native, storage
from bnwidgets.formats.storage import Encoded
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError, NetworkError, warn
from bnwidgets.model.following import Following
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing


@dataclass(frozen=True)
class _Format:
    extension: str
    module: str
    """The reader in `formats` and the writer in `formats.writing`, each imported on use."""
    writable: bool = True


_NATIVE = _Format(".bn.json", "native")
# By the last suffix alone, since a browser saves a second download as "net.bn (1).json".
_FORMATS = {
    Path(f"a{each.extension}").suffix: each
    for each in (
        _NATIVE,
        _Format(".bif", "bif"),
        _Format(".net", "hugin"),
        _Format(".xdsl", "xdsl"),
        _Format(".dne", "netica", writable=False),
        *(_Format(extension, "xmlbif") for extension in (".xml", ".xmlbif", ".bifxml", ".xbif")),
    )
}
EXTENSIONS = tuple(each.extension for each in _FORMATS.values())


def read(path: str | PathLike[str]) -> Document:
    """The contents of a model file.

    >>> path = getfixture("tmp_path") / "asia.bn.json.gz"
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
    format_ = _format_of(filename)
    if format_ is None:
        raise FormatError(
            f"The name {filename!r} does not end in an extension that bnwidgets reads. "
            f"Those are {listing(EXTENSIONS)}, each with or without .gz."
        )
    reader = import_module(f"bnwidgets.formats.{format_.module}")
    document: Document = reader.parse(storage.unpacked(data, filename), filename)
    return document


def write(
    model_or_document: Model | Document, path: str | PathLike[str], *, overwrite: bool = False
) -> None:
    """Save to a file. If anything goes wrong, a file already there stays as it was.

    A bare network takes over what still fits of the evidence, queries and drafts in a native
    file. Any other file that holds more than would be written is refused. `overwrite=True`
    replaces the file whatever it holds.

    >>> write(bn.examples.asia(), getfixture("tmp_path") / "asia.bn.json")
    """
    file, document, dropped = as_path(path), model_or_document, ""
    if not overwrite:
        held, lost = _contents(file)
        _refuse_loss(file, lost)
        if held and isinstance(document, Model) and is_native(file):
            following = Following(held.model, document)
            document, dropped = following.document(held), following.notice
    written = encoded(document, file.name)
    storage.write_bytes(file, written.data)
    for note in filter(None, (dropped, *written.notes)):
        warn(note)


def check_replaceable(file: Path, by: Document | None = None) -> None:
    """With `by`, a native file is also refused for each kind of work that `by` has none of."""
    held, lost = _contents(file)
    if held and by and is_native(file):
        parts = ("evidence", "interventions", "queries", "draft_rows", "joint")
        missing = (part for part in parts if getattr(held, part) and not getattr(by, part))
        lost = listing(f"its {part.replace('_', ' ')}" for part in missing)
    _refuse_loss(file, lost)


def _refuse_loss(file: Path, lost: str) -> None:
    if lost:
        raise FormatError(
            f"Saving over {file.name} would lose {lost}. "
            "Save under another name, or pass overwrite=True."
        )


def lost_by_replacing(file: Path) -> str:
    """What the file holds that bnwidgets cannot write to it, as part of a sentence."""
    return _contents(file)[1]


def _contents(file: Path) -> tuple[Document | None, str]:
    """What is read of a file that is to be replaced, and what else it holds."""
    format_ = _writable_format(file.name)
    if not file.is_file():
        return None, ""
    data = storage.read_bytes(file)
    try:
        data = storage.unpacked(data, file.name)
        if b"{" not in data and b"<" not in data:  # No format could hold a node without these.
            return None, ""
        held = parse(data, file.name)
    except NetworkError as error:
        return None, f"contents that cannot be read here ({str(error).removesuffix('.')})"
    if format_ is _NATIVE:
        return held, ""
    extras = getattr(import_module("bnwidgets.formats.extras"), format_.module)(data, file.name)
    return held, listing(dict.fromkeys([*extras, *["its findings"] * bool(held.evidence)]), 12)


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
    format_ = _writable_format(filename)
    if isinstance(document, Model):
        document = Document(document)
    if format_ is _NATIVE:
        written = Encoded(native.serialise(document))
    else:
        written = import_module(f"bnwidgets.formats.writing.{format_.module}").encode(document)
    if filename.lower().endswith(".gz"):
        return Encoded(storage.packed(written.data), written.notes)
    return written


def check_writable(filename: str) -> None:
    """Refuse a name whose extension is not that of a format that can be written.

    >>> check_writable("asia.xdsl")
    """
    _writable_format(filename)


def _writable_format(filename: str) -> _Format:
    format_ = _format_of(filename)
    if format_ is None or not format_.writable:
        known = listing(each.extension for each in _FORMATS.values() if each.writable)
        raise FormatError(
            f"The name {filename!r} does not end in an extension that bnwidgets writes. "
            f"Use {known.replace(' and ', ' or ')}, with or without .gz."
        )
    return format_


def is_native(filename: str | PathLike[str]) -> bool:
    """Whether a file of this name is in our own format, with positions made for our cards.

    >>> is_native("Asia.BN.JSON.gz"), is_native("asia.bif")
    (True, False)
    """
    return _format_of(Path(filename).name) is _NATIVE


def has_extension(filename: str) -> bool:
    """Whether the name ends as that of a model file does.

    >>> has_extension("car.xdsl.gz"), has_extension("car v1.2")
    (True, False)
    """
    return _format_of(filename) is not None


def _format_of(filename: str) -> _Format | None:
    _, dot, suffix = filename.lower().removesuffix(".gz").rpartition(".")
    return _FORMATS.get(dot + suffix)


def as_path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise NetworkError(f"Expected the path of a file, not a {type(path).__name__}.")
    text = Path(path)
    return text.expanduser() if text.parts[:1] == ("~",) else text
