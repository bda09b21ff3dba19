"""Reading data files: `read_data` against `pandas.read_csv`, in time and in peak memory."""

import argparse
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import bnwidgets as bn
from benchmarks.timing import best_seconds, print_header, print_row

# Linux keeps a process's peak resident size, and writing 5 to clear_refs resets it.
_PEAK = """
import re, sys, pathlib, warnings, pandas as pd, bnwidgets as bn
warnings.simplefilter("ignore")
own = pathlib.Path("/proc/self")
size = lambda field: int(re.search(field + r":\\s*(\\d+)", (own / "status").read_text())[1])
read = eval(sys.argv[1])
read(sys.argv[3])
(own / "clear_refs").write_text("5")
before = size("VmRSS")
read(sys.argv[2])
print((size("VmHWM") - before) / 1024)
"""


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks tables", description=__doc__)
    parser.add_argument("--rows", type=int, default=500_000)
    rows = parser.parse_args(arguments).rows
    warnings.simplefilter("ignore", bn.NetworkWarning)
    print_header(["File", "MB", "Ours, s", "pandas, s", "Time", "CPU time", "Peak memory"])
    with tempfile.TemporaryDirectory() as folder:
        path, small = Path(folder, "table.csv"), Path(folder, "small.csv")
        for title, frame, line_end in _tables(rows):
            frame.to_csv(path, index=False, lineterminator=line_end)
            frame.head(50).to_csv(small, index=False)
            truths = dict.fromkeys(frame.filter(like="Has"), str)  # To us they are states.
            pd.testing.assert_frame_equal(bn.read_data(path), pd.read_csv(path, dtype=truths))
            (ours, our_cpu), (theirs, their_cpu) = _seconds(path)
            peaks = [_peak(reader, path, small) for reader in ("bn.read_data", "pd.read_csv")]
            ratios = ours / theirs, our_cpu / their_cpu, peaks[0] / peaks[1]
            times = f"{ours:.3f}", f"{theirs:.3f}", *(f"{ratio:.1f}×" for ratio in ratios)
            print_row(title, path.stat().st_size // 10**6, *times)
        _stray_cell(Path(folder, "stray.xlsx"))


def _tables(rows: int) -> Iterator[tuple[str, pd.DataFrame, str]]:
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(50, 20, (rows, 10)).round(4)).add_prefix("Size")
    whole = pd.DataFrame(rng.integers(1000, size=(rows, 10))).add_prefix("Count")
    text = pd.DataFrame(rng.choice(["low", "normal", "high"], (rows, 10))).add_prefix("Level")
    mixed = pd.concat([part.iloc[:, :3] for part in (numbers, whole, text)], axis=1)
    mixed = mixed.mask(rng.random(mixed.shape) < 0.05).replace("low", "très bas")
    yield "Decimals", numbers, "\n"
    yield "Whole numbers", whole, "\n"
    yield "Text", text, "\n"
    yield "Text, one column of names", text.assign(Name=[f"Case {n}" for n in range(rows)]), "\n"
    yield "Mixed, with blanks, accents and CRLF", mixed, "\r\n"
    yield (
        "TRUE and FALSE",
        pd.DataFrame(rng.choice(["TRUE", "FALSE"], (rows // 4, 40))).add_prefix("Has"),
        "\n",
    )
    for title, table in ("decimals", numbers), ("whole numbers", whole), ("text", text):
        wide = pd.DataFrame(table.to_numpy()[: rows // 200 * 200].reshape(-1, 2000))
        yield f"2,000 columns of {title}", wide.add_prefix("Item"), "\n"


def _seconds(path: Path) -> np.ndarray:
    """For each reader, the least time by the clock and in all threads. They take turns."""
    runs = np.empty((9, 2, 2))
    for run in runs:
        for times, read in zip(run, (bn.read_data, pd.read_csv), strict=True):
            start = np.array([time.perf_counter(), time.process_time()])
            read(path)
            times[:] = [time.perf_counter(), time.process_time()] - start
    return runs.min(axis=0)


def _peak(reader: str, path: Path, small: Path) -> float:
    """Megabytes, in a process of its own that has read a small file first."""
    command = [sys.executable, "-c", _PEAK, reader, str(path), str(small)]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def _stray_cell(path: Path) -> None:
    import openpyxl

    book = openpyxl.Workbook()
    for row in [["Rain", "Wet"], *[["yes", "yes"], ["no", "no"]] * 5]:
        book.active.append(row)
    book.active["Z1048576"] = "x"
    book.save(path)
    seconds = best_seconds(partial(bn.read_data, path), 3)
    print(f"\nA workbook with a stray cell at Z1048576: {seconds:.3f} s")
