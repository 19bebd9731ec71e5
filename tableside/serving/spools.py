"""Where a body waits on its way in or out: in memory while it is small, and then on disk."""

import logging
import os
import shutil
import threading
from collections import Counter
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from tableside.porting.campaign import sizes
from tableside.porting.files import MB
from tableside.serving.people import Person
from tableside.settings.environment import DATA_DIR

log = logging.getLogger(__name__)

IN_MEMORY = MB // 4
MOST_EACH, MOST_FOR_STRANGERS = sizes.most_bytes() + 250 * MB, 50 * MB
MOST = MOST_EACH + 750 * MB
LEFT_FREE = 50 * MB  # for the database, so that play goes on


class NoRoom(Exception):
    """Bodies already take all that they may."""


class DiskFull(NoRoom):
    pass


class Room:
    """The disk that one worker's spools take. All strangers count as one person."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()
        self._lock = threading.Lock()

    def take(self, person: Person, size: int) -> None:
        if shutil.disk_usage(DATA_DIR).free - size < LEFT_FREE:
            raise DiskFull
        share = MOST_EACH if person.user else MOST_FOR_STRANGERS
        with self._lock:
            if self._taken[person.user] + size > share or self._taken.total() + size > MOST:
                raise NoRoom
            self._taken[person.user] += size

    def give_back(self, person: Person, size: int) -> None:
        with self._lock:
            self._taken -= Counter({person.user: size})


class Spool:
    """Its file has no name, so a killed server leaves nothing behind.

    It is in the data folder, as the system's temporary folder is often memory.
    """

    def __init__(self, room: Room, person: Person) -> None:
        self.room, self.person, self.size, self._taken = room, person, 0, 0
        self.file = SpooledTemporaryFile(IN_MEMORY, dir=str(DATA_DIR))  # noqa: SIM115
        self._lock = threading.Lock()

    def fits_in_memory(self, chunk: bytes) -> bool:
        return self.size + len(chunk) <= IN_MEMORY

    def append(self, chunk: bytes) -> None:
        with self._lock:
            self.file.seek(0, os.SEEK_END)
            if not self.fits_in_memory(chunk):
                self.room.take(self.person, self.size + len(chunk) - self._taken)
                self._taken = self.size + len(chunk)
            try:
                self.file.write(chunk)
                self.file.flush()
            except OSError as error:
                log.error("The data folder can’t be written to: %s", error)
                raise DiskFull from error
            self.size += len(chunk)

    def read(self, at: int, size: int) -> bytes:
        with self._lock:
            self.file.seek(at)
            return self.file.read(size)

    def close(self) -> None:
        with self._lock:
            with suppress(OSError):  # closing tries again to write what didn't fit
                self.file.close()
            if self._taken:
                self.room.give_back(self.person, self._taken)
