"""The manual's site, which `make docs` builds with Sphinx."""

import sys
from pathlib import Path

import bnwidgets

sys.path.insert(0, str(Path(__file__).parents[1]))

project, release = "bnwidgets", bnwidgets.__version__
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinxarg.ext",
    "docs.site.front_page",
    "docs.site.reference",
]
exclude_patterns = ["_site"]
myst_heading_anchors = 3
smartquotes = False  # They would turn --force into a dash.

default_role = "literal"  # Docstrings mark code as Markdown does.
autodoc_member_order = "bysource"
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = project
html_static_path = ["site/static"]
html_css_files = ["manual.css"]
html_copy_source = html_show_copyright = html_show_sphinx = False
html_domain_indices = False
html_show_search_summary = False  # Browsers let no page on a disk fetch another.
