"""The list of formats, and finding one by a file's name."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from bnwidgets.model.errors import FormatError
from bnwidgets.model.names import listing


@dataclass(frozen=True)
class Format:
    """A kind of model file. docs/adding-a-format.md says what its package must hold."""

    package: str
    """Imported on use. A leading dot stands for `bnwidgets.formats`."""
    title: str
    extensions: tuple[str, ...]
    """In lower case. Downloads get the first."""
    writable: bool = True
    findings: bool = False
    """Whether another tool's format is written with the evidence."""
    time: bool = False
    """Whether it holds networks over time. Its writer may still refuse some."""
    passed_over: str = ""
    """The other tool's settings, which say nothing of the model and are read with no note."""

    def module(self, name: str) -> ModuleType:
        return import_module(f"{self.package}.{name}", "bnwidgets.formats")


_GENIE_SETTINGS = (
    "GeNIe's fonts, node sizes, bar charts, windows, sample counts and format of fault names "
    "are not kept. Deterministic nodes are written as tables."
)
NATIVE = Format(".native", "bnwidgets", (".bn.json",), time=True)
FORMATS = [
    NATIVE,
    Format(".bif", "BIF", (".bif",)),
    Format(".hugin", "Hugin", (".net",), time=True),
    Format(".oobn", "Hugin class", (".oobn",), time=True),
    Format(".xdsl", "GeNIe", (".xdsl",), time=True, passed_over=_GENIE_SETTINGS),
    Format(".dsc", "DSC", (".dsc",)),
    Format(".uai", "UAI", (".uai",)),
    Format(".netica", "Netica", (".dne", ".dnet"), findings=True, time=True),
    Format(".xmlbif", "XMLBIF", (".xml", ".xmlbif", ".bifxml", ".xbif")),
]
INSTEAD = "Use .bn.json or .xdsl, or unroll it first."
"""The advice for a network over time that a format cannot hold."""


def extensions(writing: bool = False) -> list[str]:
    """Every extension that is read, or every one that is written."""
    return [e for each in FORMATS if each.writable or not writing for e in each.extensions]


def suffixes() -> dict[str, Format]:
    """By the last suffix alone, since a browser saves a second download as "net.bn (1).json"."""
    return {e[e.rindex(".") :]: each for each in FORMATS for e in each.extensions}


def find_format(filename: str) -> Format | None:
    """The format that a name's extension stands for, if any.

    >>> find_format("car.xdsl.gz").title, find_format("car v1.2")
    ('GeNIe', None)
    """
    _, dot, suffix = filename.lower().removesuffix(".gz").rpartition(".")
    return suffixes().get(dot + suffix)


def format_for(filename: str, writing: bool = False) -> Format:
    """The format in which to read or write a file, or an error that lists the choices."""
    found = find_format(filename)
    if found and (found.writable or not writing):
        return found
    if filename.lower().removesuffix(".gz").endswith(".neta"):
        remedy = "Use .dne, which Netica opens" if writing else "In Netica, save it as .dne"
        raise FormatError(f"{filename} is Netica's binary format, which is not public. {remedy}.")
    known = listing(extensions(writing), most=len(extensions())).replace(" and ", " or ")
    raise FormatError(
        f"The name {filename!r} does not end in an extension that bnwidgets "
        f"{'writes' if writing else 'reads'} as a model. Use {known}, with or without .gz."
    )
