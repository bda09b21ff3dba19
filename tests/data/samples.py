"""Small files made on the spot."""

import io

import numpy as np
import openpyxl

import bnwidgets as bn
from bnwidgets.data import Upload

ROWS = ["Sky,Año,Play", *["sun,1.5,yes", "rain,2,no", "sun,,no"] * 2]
CLEAN = "\n".join(ROWS) + "\n"


def file(content, name="t.csv"):
    return Upload(name, content.encode() if isinstance(content, str) else content)


def read(content, **options):
    return bn.read_data(file(content), **options)


def column(*cells, name="X"):
    """A file with these cells beside a column of letters."""
    return f"{name};Y\n" + "".join(f"{cell};{'ab'[i % 2]}\n" for i, cell in enumerate(cells))


def clinic(rows=60, *, ages=False):
    """The lines of a table of text, with a last column of ages on request."""
    rng = np.random.default_rng(0)
    cells = [rng.choice(states, rows) for states in (["yes", "no"], ["ill", "well"], ["yes", "no"])]
    cells += [rng.integers(18, 90, rows).astype(str)] * ages
    return ["Smoker;Disease;Cough" + ";Age" * ages, *map(";".join, zip(*cells, strict=True))]


def workbook(**sheets):
    """Each sheet is a list of rows, or a dict by cell."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for part in cells:
            if isinstance(part, dict):
                for place, value in part.items():
                    sheet[place] = value
            else:
                sheet.append(part)
    book.save(buffer := io.BytesIO())
    return Upload("t.xlsx", buffer.getvalue())
