"""Threads that can send to the browser."""

import threading
from collections.abc import Callable
from contextvars import copy_context


def start_thread(work: Callable[[], None]) -> bool:
    """Run `work` beside the kernel. False where there are no threads, as in JupyterLite."""
    # Binder's ipykernel 7.0 sends nothing from a thread that lacks our context.
    thread = threading.Thread(target=copy_context().run, args=[work], name="bnwidgets", daemon=True)
    try:
        thread.start()
    except RuntimeError:
        return False
    return True
