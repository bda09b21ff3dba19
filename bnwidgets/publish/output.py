"""Where a report or a deck may be written."""

from pathlib import Path

from bnwidgets.formats.storage import write_bytes
from bnwidgets.model.errors import FormatError


def check_output(
    target: Path, what: str, signature: str, force: bool, flag: str = "--force"
) -> None:
    """Unless forced, a file is replaced only if its signature shows that it is `what` too."""
    if target.suffix.lower() not in (".html", ".htm"):
        raise FormatError(f"Cannot write {what} to {target.name}. Use a name that ends in .html.")
    if target.is_file() and not force:
        with target.open("rb") as old:
            if signature.encode() not in old.read(512):
                raise FormatError(
                    f"{target} exists and is not {what}. Choose another name, "
                    f"or add {flag} to replace it."
                )


def write_html(target: Path, text: str) -> None:
    write_bytes(target, text.encode("utf-8", "xmlcharrefreplace"))
