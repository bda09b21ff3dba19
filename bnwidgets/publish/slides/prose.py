"""Markdown as HTML, with its TeX untouched, and pictures as data URIs."""

import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from bnwidgets.formats.storage import read_bytes
from bnwidgets.model.errors import FormatError

_NEWER_KINDS = {".webp": "image/webp"}
_PLACEHOLDER = re.compile(r"@@\d+@@")
_CODE_OR_TEX = re.compile(
    r"""(?P<code> (?P<fence>```++|~~~++) .*? (?P=fence)
                | (?P<ticks>`++) (?:(?!\n\s*\n).)+? (?P=ticks) )
    | \\\\?\$ | @@\d+@@
    | \$\$ .+? \$\$
    | \$ (?: \\. | \{[^{}]*\} | (?!\n\s*\n)[^$] )++ \$
    | \\begin\{(?P<name>[^{}]+)\} .*? \\end\{(?P=name)\}
    | \\\\\[ .*? \\\\\] | \\\\\( .*? \\\\\)
    """,
    re.DOTALL | re.VERBOSE,
)


def markdown_html(source: str) -> str:
    """As in JupyterLab, TeX is set aside first, so that its `|`, `*` and `_` are not Markdown."""
    aside: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        tex = match[0]
        if match["code"]:
            return tex
        if tex.startswith("\\\\"):  # Markdown doubles the backslash of \$, \( and \[.
            tex = tex[1:] if tex.endswith("$") else tex[1:-3] + tex[-2:]
        if source[: match.start()].rpartition("\n")[2].lstrip().startswith(">"):
            tex = re.sub(r"\n *>", "\n", tex)
        aside.append(html.escape(tex))
        return f"@@{len(aside) - 1}@@"

    renderer = _Renderer(escape=False, exclude_anchor_links=True)
    markup = MarkdownWithMath(renderer).render(_CODE_OR_TEX.sub(set_aside, source))
    restored = {f"@@{at}@@": tex for at, tex in enumerate(aside)}
    return _PLACEHOLDER.sub(lambda match: restored.get(match[0], match[0]), markup)


def picture_uri(source: str, folder: Path, attachments: Mapping[str, Mapping[str, str]]) -> str:
    """A picture that a cell names, as a data URI."""
    name = unquote(source)
    if name.startswith("attachment:"):
        bundle = attachments.get(name.removeprefix("attachment:"))
        if not bundle:
            raise FormatError(f"There is no {name} in the cell. Paste the picture in again.")
        kind, data = next(iter(bundle.items()))
        return f"data:{kind};base64,{data}"
    path = folder / name.partition("?")[0]
    guess = mimetypes.guess_type(path.name)[0] or _NEWER_KINDS.get(path.suffix.lower(), "")
    if not guess.startswith(("image/", "video/", "audio/")):
        raise FormatError(f"{name} is not a picture. Use PNG, JPEG, GIF, WebP or SVG.")
    return data_uri(guess, read_bytes(path))


def data_uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


class _Renderer(IPythonRenderer):
    def _embed_image_or_attachment(self, src: str) -> str:
        return src  # Pictures go in later, together with those in raw HTML and outputs.
