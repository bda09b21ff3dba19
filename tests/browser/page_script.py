"""The scripts of an offline page, loaded on their own so that tests can call them."""

import os
import subprocess
from functools import cache
from pathlib import Path

import pytest

FRONTEND = Path(__file__).parents[2] / "frontend"
ENTRY = """
export * from "./src/offline/rows";
export { pasted } from "./src/offline/clipboard";
export { typedState } from "./src/offline/numeric";
export { eitherWay } from "./src/offline/orientation";
export { partsOf } from "./src/offline/parts";
export { nearlyMatches, typedFinding, wordsOf } from "./src/offline/search";
export { PageState } from "./src/offline/state";
export { probabilityText } from "./src/offline/wording";
export { momentsText, utilityText } from "./src/moments";
export { format } from "./src/grid/table";
export { percent } from "./src/percent";
"""


@cache
def _bundle():
    esbuild = FRONTEND / "node_modules" / ".bin" / "esbuild"
    if not esbuild.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No esbuild: run `make bundle`.")
    command = [esbuild, "--bundle", "--loader=ts", "--global-name=page"]
    return subprocess.check_output(command, input=ENTRY, cwd=FRONTEND, encoding="utf-8")


def run(browser_page, function, argument):
    """Call a JavaScript function, in which `page` holds what `ENTRY` exports."""
    return browser_page.evaluate(
        f"given => {{ {_bundle()}; return ({function})(given) }}", argument
    )
