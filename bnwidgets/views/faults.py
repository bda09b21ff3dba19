"""Reporting a fault in one view, so that the others can go on."""

import traceback
import warnings


def fault_text(error: Exception) -> str:
    return f"Something went wrong ({type(error).__name__}: {error})."


def report_fault(error: Exception) -> str:
    """Give Python the traceback as a warning, and return a line for the widget."""
    details = "".join(traceback.format_exception(error))
    warnings.warn(f"A view could not be drawn.\n{details}", RuntimeWarning, stacklevel=2)
    return fault_text(error)
