"""From a file, or pasted text, to rows of cells."""

import csv
import json
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from rules.refusal import Refusal
from tableside.porting.xp.workbook import UNREADABLE

WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip, and the older Excel's container
WORKBOOK_SECONDS = 20
SEPARATORS = "\t;,|"
MAX_LINES = 100_000


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if 0 <= at < len(self.cells) else ""


def workbook_sheets(content: bytes) -> dict[str, list[Line]]:
    program = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    too_large = Refusal(
        "That workbook is too large to read, perhaps for a stray cell far from the others."
        " Copy the cells of XP, and paste them."
    )
    try:
        done = subprocess.run(program, input=content, capture_output=True, timeout=WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode and re.search(rb"(?i)memory|limit exceeded", done.stderr):
        raise too_large
    if done.returncode == UNREADABLE or b"PanicException" in done.stderr:
        raise Refusal(
            "That is no Excel or OpenDocument spreadsheet, or it is damaged or has a password."
            " Save it as CSV, or paste its cells."
        )
    done.check_returncode()
    sheets = json.loads(done.stdout)
    return {name: list(_filled(enumerate(rows, 1))) for name, rows in sheets.items()}


def text_lines(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from _filled((reader.line_num, row) for row in reader)
    except csv.Error:
        raise Refusal(
            "Line {line} has a cell that is too long. Is a quotation mark left open?",
            line=reader.line_num,
        ) from None


def _filled(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Line]:
    """Without the empty ones, and the rules and fences of a Markdown table."""
    count = 0
    for number, row in rows:
        cells = list(map(tidy, row))
        if all(re.fullmatch(r"|:?-{3,}:?|```\w*", cell) for cell in set(cells)):
            continue
        if (count := count + 1) > MAX_LINES:
            raise Refusal("That is more than the limit of {most} rows.", most=f"{MAX_LINES:,}")
        yield Line(number, cells)


@lru_cache(maxsize=256)
def tidy(cell: str) -> str:
    cell = re.sub("[\0\u200b\ufeff]", "", unicodedata.normalize("NFC", cell))
    return re.sub(r"[\t\n\r\xa0]", " ", cell).strip()
