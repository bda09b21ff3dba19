"""Remakes the manual's pictures in a real JupyterLab: all of them, or those that are named."""

import argparse
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from docs.scenes import SCENES, SETUP
from tests.browser.lab import Lab, jupyter, launch_chromium

PICTURES = Path(__file__).with_name("pictures")


def save(shown, path):
    """Write what a locator or a page shows as a palette PNG."""
    picture = Image.open(io.BytesIO(shown.screenshot(animations="disabled"))).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m docs.screenshot", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(SCENES))
    names = parser.parse_args().names or list(SCENES)
    if unknown := [name for name in names if name not in SCENES]:
        parser.error(f"there is no picture {unknown[0]!r}; choose from {', '.join(SCENES)}")
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder, browser = Path(temporary), launch_chromium(playwright)
        with jupyter(folder) as url:
            size = {"width": 1240, "height": 1000}
            context = browser.new_context(viewport=size, device_scale_factor=1.5)
            lab = Lab(context.new_page(), url, folder)
            lab.run(SETUP)
            for name in names:
                shown = SCENES[name](lab)
                lab.page.mouse.move(0, 0)
                lab.settle()
                save(shown, path := PICTURES / f"{name}.png")
                print(f"{path.name}: {path.stat().st_size // 1000} kB", flush=True)
                for other in context.pages[1:]:
                    other.close()
            browser.close()


if __name__ == "__main__":
    main()
