"""CPU time of every public call, panel and command, at the usual size and at ten times it.

Look for a time that a user would wait for, or that grows far more than tenfold.
"""

import argparse
import re
import resource
import signal
import tempfile
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import bnwidgets as bn
from benchmarks.sweep import calls, commands, kinds, screens
from benchmarks.sweep.cases import SHAPES, Case, Job, Jobs
from benchmarks.timing import print_header, print_row

TOPICS: Mapping[str, Callable[[Case], Jobs]] = {
    topic.__name__: topic
    for topic in (
        *(calls.edits, calls.queries, calls.reasoning, calls.learning, calls.numeric, calls.gates),
        *(calls.files, calls.publishing, screens.pages, screens.data_pages, screens.widgets),
        *(kinds.diagnosis, kinds.decisions, kinds.over_time, commands.commands),
    )
}
ON_A_PAGE = re.compile(" page|^explore$")


class _OutOfTime(BaseException):
    """Not an `Exception`, so that no job can catch it."""


def _stop(deadline: float, *_: object) -> None:
    if _cpu_seconds() > deadline:
        raise _OutOfTime


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def displayed(job: Job) -> None:
    """Run a job, and make each form of its result that a notebook asks for."""
    result = job()
    for form in ("__repr__", "_repr_html_", "_repr_svg_"):
        # Each edit would otherwise be timed with the drawing that `export` is timed on.
        if hasattr(result, form) and not isinstance(result, bn.Network):
            getattr(result, form)()


def timed(job: Job, patience: float) -> str:
    """The milliseconds of one run. The first job to need a plan or a library pays for it."""
    start, outcome = _cpu_seconds(), ""
    # A timer on CPU time would make the kernel count that time in coarse ticks.
    signal.signal(signal.SIGALRM, partial(_stop, start + patience))
    signal.setitimer(signal.ITIMER_REAL, patience, 0.5)
    try:
        displayed(job)
    except bn.TooLargeError:
        outcome = " refused"
    except bn.NetworkError as error:
        outcome = f" failed: {' '.join(str(error).split())[:60]}"
    except _OutOfTime:
        outcome = " stopped"
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return f"{1000 * (_cpu_seconds() - start):,.0f}{outcome}"


def _table(cases: Mapping[str, Case], topics: Sequence[str], options: argparse.Namespace) -> None:
    print_header(["Work", *cases])
    for topic in topics:
        columns = [TOPICS[topic](case) for case in cases.values()]
        for work in columns[0]:
            # A page's gestures follow on from each other, so they are all made.
            if (wanted := re.search(options.only, work)) or ON_A_PAGE.search(work):
                times = [timed(jobs[work], options.patience) for jobs in columns]
                if wanted:
                    print_row(work, *times)


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks sweep", description=__doc__)
    add = parser.add_argument
    add("files", nargs="*", type=Path, help="ordinary networks to run on, in place of the shapes")
    add("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    add("--topics", nargs="+", choices=TOPICS, help="default: those that suit each shape")
    add("--only", default="", metavar="PATTERN", help="of the rows to show")
    add("--scales", nargs="+", type=float, default=[1, 10], help="times the usual size")
    add("--patience", type=float, default=10, help="seconds before a job is stopped")
    options = parser.parse_args(arguments)
    warnings.simplefilter("ignore", bn.NetworkWarning)
    with tempfile.TemporaryDirectory() as top:

        def folder() -> Path:
            return Path(tempfile.mkdtemp(dir=top))

        if options.files:
            cases = {file.name: Case(bn.load(file), folder()) for file in options.files}
            _table(cases, options.topics or SHAPES["band"].topics.split(), options)
            return
        for name in options.shapes:
            shape = SHAPES[name]
            print(f"\nMilliseconds on {name}.\n")
            cases = {
                f"{shape.size * scale:,.0f} {shape.unit}": shape.case(scale, folder())
                for scale in options.scales
            }
            _table(cases, options.topics or shape.topics.split(), options)
