"""Reading and writing model files against the peers, and how the time grows with a file's size.

Set BNWIDGETS_CORPUS to compare also on real networks, and on files that other tools saved.
"""

import argparse
import logging
import os
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import bnwidgets as bn
from benchmarks.timing import best_seconds, print_header, print_row
from bnwidgets import formats

PEERS = {
    ".bif": "BIFReader",
    ".xml": "XMLBIFReader",
    ".bifxml": "XMLBIFReader",
    ".net": "NETReader",
    ".xdsl": "XDSLReader",
}
XML = {".bifxml": "XMLBIF", ".xdsl": "XDSL"}
LARGE = 100_000
MEGABYTES = (0.5, 5, 50)


def read_with_pgmpy(path: Path) -> int:
    """The number of nodes that pgmpy finds."""
    from pgmpy import readwrite

    return len(getattr(readwrite, PEERS[path.suffix])(str(path)).get_model())


def write_with_pgmpy(model: object, path: Path) -> None:
    from pgmpy import readwrite

    getattr(readwrite, f"{XML[path.suffix]}Writer")(model).write(str(path))


def ladder(n_nodes: int, n_parents: int = 4, short: bool = False) -> bn.Network:
    """Each node has four states, and the nodes just before it as parents.

    Its numbers have two decimals if `short`, and otherwise all of a float's digits.
    """
    rng = np.random.default_rng(0)
    nodes = []
    for at in range(n_nodes):
        parents = [f"n{each}" for each in range(max(0, at - n_parents), at)]
        cpt = rng.dirichlet(np.ones(4), size=4 ** len(parents))
        cpt = rng.multinomial(100, cpt) / 100 if short else cpt
        nodes.append(bn.Node(f"n{at}", list("abcd"), parents, cpt))
    return bn.Network(nodes)


def written(network: bn.Network, extension: str) -> bytes:
    return formats.serialise(network, "ladder" + extension)


def model_files(folder: Path) -> Iterator[Path]:
    if corpus := os.environ.get("BNWIDGETS_CORPUS"):
        yield from sorted(p for p in Path(corpus).glob("models/*/*") if p.suffix in PEERS)
        return
    for extension in (".bif", ".xml", ".net", ".xdsl"):
        path = folder / f"ladder{extension}"
        path.write_bytes(written(ladder(40, 2), extension))
        yield path


def against_pgmpy() -> None:
    print_header(["File", "bnwidgets, ms", "pgmpy, ms", "Times faster"])
    ratios: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for path in model_files(Path(folder)):
            try:
                if read_with_pgmpy(path) != len(formats.read(path).model):
                    continue
                ours = best_seconds(partial(formats.read, path))
                theirs = best_seconds(
                    partial(read_with_pgmpy, path), 1 if path.suffix == ".bif" else 5
                )
            except Exception:  # pgmpy refuses files with errors of many kinds.
                continue
            ratios.setdefault(PEERS[path.suffix].removesuffix("Reader"), []).append(theirs / ours)
            print_row(path.name, f"{ours * 1e3:.2f}", f"{theirs * 1e3:.1f}", f"{theirs / ours:.1f}")
    for name, each in ratios.items():
        print_row(f"{name}, geometric mean", "", "", f"{geometric_mean(each):.1f}")


def networks() -> Iterator[tuple[str, bn.Network]]:
    for digits, short in ("short", True), ("17 digits", False):
        yield f"2,000 small tables, {digits}", ladder(2000, 1, short)
        yield f"3 large tables, {digits}", ladder(9, 6, short)
    if corpus := os.environ.get("BNWIDGETS_CORPUS"):
        for path in sorted(Path(corpus).glob("networks/*.bif.gz")):
            yield path.name.partition(".")[0], bn.load(path)


Race = tuple[str, str, Path, Callable[[], object], Callable[[], object]]
"""The job, its input, the file whose size counts, and our call and pgmpy's."""


def xml_races(folder: Path) -> Iterator[Race]:
    def reading(name: str, path: Path) -> Race:
        job = f"Read {PEERS[path.suffix].removesuffix('Reader')}"
        return job, name, path, partial(bn.load, path), partial(read_with_pgmpy, path)

    def save_anew(network: bn.Network, path: Path) -> None:
        path.unlink()
        network.save(path)

    for name, network in networks():
        model = network.to_pgmpy()
        for extension, title in XML.items():
            ours, theirs = folder / f"ours{extension}", folder / f"theirs{extension}"
            network.save(ours, overwrite=True)
            write_with_pgmpy(model, theirs)
            writers = partial(save_anew, network, ours), partial(write_with_pgmpy, model, theirs)
            yield f"Write {title}", name, ours, *writers
            yield reading(f"{name}, by bnwidgets", ours)
            yield reading(f"{name}, by pgmpy", theirs)
        network.to_pyagrum().saveBIFXML(str(theirs := folder / "theirs.bifxml"))
        yield reading(f"{name}, by pyAgrum", theirs)
    if corpus := os.environ.get("BNWIDGETS_CORPUS"):
        for path in sorted(Path(corpus).glob("*/*/*")):
            if path.suffix in (".xml", *XML):
                with suppress(Exception):  # pgmpy refuses some, and reads only part of others.
                    if read_with_pgmpy(path) == len(bn.load(path)):
                        yield reading(path.name, path)


def cpu_seconds(job: Callable[[], object]) -> float:
    """The best of up to five runs, as many as fit in a third of a second."""
    times = [best_seconds(job, 1, time.process_time)]
    while len(times) < 5 and sum(times) < 0.3:
        times.append(best_seconds(job, 1, time.process_time))
    return min(times)


def large_xml() -> None:
    """`bn.load` and `save` against pgmpy, in CPU time, on XMLBIF and XDSL files over 100 kB."""
    print_header(["Job", "File", "kB", "bnwidgets, ms", "pgmpy, ms", "Times faster"])
    ratios: dict[str, dict[str, float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for job, name, path, *calls in xml_races(Path(folder)):
            if (size := path.stat().st_size) > LARGE:
                ours, theirs = map(cpu_seconds, calls)
                ratios.setdefault(job, {})[name] = theirs / ours
                times = f"{ours * 1e3:.1f}", f"{theirs * 1e3:.1f}", f"{theirs / ours:.1f}"
                print_row(job, name, f"{size / 1e3:,.0f}", *times)
    print()
    print_header(["Job", "Files", "Twice as fast", "Geometric mean", "Lowest", "On"])
    for job, each in sorted(ratios.items()):
        lowest, mean = min(each, key=each.__getitem__), geometric_mean(each.values())
        twice = sum(ratio >= 2 for ratio in each.values())
        print_row(job, len(each), twice, f"{mean:.1f}", f"{each[lowest]:.1f}", lowest)


def against_pyagrum() -> None:
    """Neither peer reads DSC, so pyAgrum gets the same network in BIF, its nearest kin."""
    import pyagrum

    print_header(["Format", "Nodes", "bnwidgets, ms", "pyAgrum, ms", "Times faster"])
    with tempfile.TemporaryDirectory() as folder:
        for extension, kin in (".uai", ".uai"), (".dsc", ".bif"):
            for network in ladder(40, 2), ladder(400):
                own, other = Path(folder, "a" + extension), Path(folder, "b" + kin)
                own.write_bytes(written(network, extension))
                other.write_bytes(written(network, kin))
                ours = best_seconds(partial(formats.read, own))
                theirs = best_seconds(partial(pyagrum.loadBN, str(other)))
                times = f"{ours * 1e3:.1f}", f"{theirs * 1e3:.1f}", f"{theirs / ours:.1f}"
                print_row(extension, str(len(network)), *times)


def growth() -> None:
    print_header(["Format", *(f"ms per MB at {size} MB" for size in MEGABYTES)])
    for extension in (".bif", ".xml", ".net", ".xdsl", ".dne", ".dsc", ".uai"):
        per_node = len(written(ladder(50), extension)) / 46
        rates = []
        for size in MEGABYTES:
            data = written(ladder(4 + int(size * 1e6 / per_node)), extension)
            job = partial(formats.parse, data, "ladder" + extension)
            rates.append(f"{best_seconds(job, 3 if size < 10 else 1) * 1e9 / len(data):.0f}")
        print_row(extension, *rates)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks readers", description=__doc__)
    parts = {"xml": large_xml, "pgmpy": against_pgmpy, "pyagrum": against_pyagrum, "growth": growth}
    parser.add_argument("--only", choices=list(parts))
    only = parser.parse_args(arguments).only
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    for name in [only] if only else parts:
        parts[name]()
        print()
