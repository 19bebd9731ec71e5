"""HTML that was drawn lately, kept by everything that went into it.

A key holds the content itself rather than a version, so nothing has to be invalidated and no
worker can serve something stale.
"""

from collections import OrderedDict
from collections.abc import Callable
from hashlib import blake2b
from threading import Lock

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation import get_language

MAX_CHARACTERS = 6_000_000


class _Drawings:
    def __init__(self) -> None:
        self._kept: OrderedDict[bytes, SafeString] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def __call__(self, inputs: object, draw: Callable[[], SafeString]) -> SafeString:
        """`inputs` must show, in its repr, all that `draw` depends on."""
        key = blake2b(repr((inputs, get_language())).encode(), digest_size=20).digest()
        with self._lock:
            if key in self._kept and not settings.DEBUG:
                self._kept.move_to_end(key)
                return self._kept[key]
        html = draw()
        with self._lock:
            self._size += len(html) - len(self._kept.get(key, ""))
            self._kept[key] = html
            while self._size > MAX_CHARACTERS:
                self._size -= len(self._kept.popitem(last=False)[1])
        return html


drawn = _Drawings()
