"""How a worker's process behaves, from its start to its end."""

import gc
import multiprocessing
import signal
import sys
import threading

# A tap lets go of the interpreter at each query, and must wait this long to have it back from a
# busy thread. A roll does so dozens of times, which is too often for Python's own 5 ms.
SWITCH_SECONDS = 0.0005
# A roll makes thousands of short-lived objects. At Python's own 700, looking for cycles among
# them takes a seventh of its time.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def begin() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(SWITCH_SECONDS)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: multiprocessing.process.BaseProcess) -> None:
    """A parent that is killed can't stop its workers, which would go on holding the port."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)
