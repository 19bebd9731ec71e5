"""How large a campaign file may be, and reading one a bounded part at a time."""

import zipfile
from collections.abc import Iterator
from typing import IO

from django.conf import settings

from rules.refusal import Refusal
from tableside.porting.files import MB

GB = 1024 * MB
BATCH, BATCH_BYTES = 200, 2 * MB
# One line is read whole. The longest, that of loading a content pack, holds all of the pack.
LINES_TO_THE_LIMIT = 8


def most_bytes() -> int:
    return int(settings.IMPORT_GB * GB)


def too_large() -> Refusal:
    return Refusal(
        "That campaign is too large for this server, whose limit is {most} GB unpacked."
        " An administrator can raise it with TABLESIDE_IMPORT_GB.",
        most=settings.IMPORT_GB,
    )


def check_size(members: list[zipfile.ZipInfo]) -> None:
    if sum(each.file_size for each in members) > most_bytes():
        raise too_large()


def read_whole(file: IO[bytes]) -> bytes:
    return _within_limit(file.read(_longest_line() + 1))


def batches_of_lines(file: IO[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    while line := _within_limit(file.readline(_longest_line() + 1)):
        batch.append(line)
        if (size := size + len(line)) >= BATCH_BYTES or len(batch) == BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _longest_line() -> int:
    return most_bytes() // LINES_TO_THE_LIMIT


def _within_limit(content: bytes) -> bytes:
    if len(content) > _longest_line():
        raise Refusal(
            "One record of that campaign is larger than this server’s limit of {most} MB."
            " An administrator can raise it with TABLESIDE_IMPORT_GB.",
            most=_longest_line() // MB,
        )
    return content
