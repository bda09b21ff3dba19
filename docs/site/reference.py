"""Shows the package's names as users write them, and links each mention to the reference."""

import dataclasses
import inspect
import re

from docutils import nodes
from sphinx import addnodes
from sphinx.util.inspect import stringify_signature
from sphinx.util.nodes import make_refnode

OWNERS = {
    "bn": "bnwidgets",
    "net": "bnwidgets.Network",
    "Network": "bnwidgets.Network",
    "workspace": "bnwidgets.Workspace",
    "Workspace": "bnwidgets.Workspace",
}
"""What the manual writes before a dot."""
PUBLIC_MODULES = "bnwidgets.", "bnwidgets.examples.", "bnwidgets.formats."


def as_written(_app, what, name, thing, _options, signature, _result):
    """A signature with the aliases of the source, which autodoc would spell out."""
    if signature is None or what not in ("class", "function", "method"):
        return None
    if what == "class" and name.count(".") > 1 and name != "bnwidgets.formats.Document":
        return "", None  # Users are handed these, and never make them.
    found = inspect.signature(thing)
    parameters = [each for each in found.parameters.values() if each.name != "self"]
    if dataclasses.is_dataclass(thing) and "<factory>" in str(found):  # Its fields follow.
        return f"({', '.join(f'{each.name}=...' for each in parameters)})", None
    text = stringify_signature(found.replace(parameters=parameters), unqualified_typehints=True)
    arguments, _, result = text.partition(" -> ")
    owner = "NaiveBayes" if ".NaiveBayes." in name else "Network"
    return arguments, "" if result == "None" else result.replace("Self", owner)


def shorten(_app, tree):
    """Write modules as users do, and leave out what only a type checker needs."""
    for prefix in tree.findall(addnodes.desc_addname):
        text = prefix.astext()
        if text in PUBLIC_MODULES:
            prefix[:] = [nodes.Text(text.replace("bnwidgets", "bn"))]
        elif text.startswith("bnwidgets.") and text != "bnwidgets.publish.figures.":
            prefix[:] = []
    for annotation in tree.findall(addnodes.desc_annotation):
        text, arrays = re.subn(r"ndarray\[.*?\]\]", "ndarray", annotation.astext())
        if arrays:
            annotation[:] = [nodes.Text(text)]
    for paragraph in list(tree.findall(nodes.paragraph)):
        if paragraph.astext().startswith("alias of "):
            paragraph.parent.remove(paragraph)


def link(app, page, name, text):
    """`text` as a link to the object of this full name, if the reference has it."""
    entry = app.env.domains.python_domain.objects.get(name)
    return entry and make_refnode(app.builder, page, entry.docname, entry.node_id, text)


def link_type(app, env, reference, text):
    """Signatures name a type without its module."""
    if reference["refdomain"] != "py":
        return None
    ending = "." + reference["reftarget"].rpartition(".")[2]
    objects = env.domains.python_domain.objects
    names = {objects[name].objtype: name for name in objects if name.endswith(ending)}
    is_argument = isinstance(reference.parent.parent, addnodes.desc_parameter)
    for kind in ("data", "class") if is_argument else ("class", "data"):  # `Bins` is both.
        if kind in names:
            return link(app, reference["refdoc"], names[kind], text)
    return None


def link_mentions(app, tree, page):
    """Link code such as `bn.learn`, `net.query(...)`, `Canvas` or `with_edge`."""
    for code in list(tree.findall(nodes.literal)):
        found = re.fullmatch(r"(?:(\w+)\.)?([\w.]+)(\(.*\))?", code.astext())
        if not found or isinstance(code.parent, nodes.reference | nodes.title):
            continue
        owner, name, _ = found.groups()
        if owner is None and name[0].isupper():
            owner = "bn"
        elif owner is None and "_" in name:  # A plain word may be an argument.
            owner = "net"
        if linked := link(app, page, f"{OWNERS.get(owner)}.{name}", code.deepcopy()):
            code.replace_self(linked)


def setup(app):
    app.connect("autodoc-process-signature", as_written)
    app.connect("doctree-read", shorten)
    app.connect("missing-reference", link_type)
    app.connect("doctree-resolved", link_mentions)
