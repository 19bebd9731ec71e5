"""A program that turns a workbook's bytes into JSON: the name and the cells of each sheet.

It runs apart from the server. Calamine lays a sheet out whole, so one stray cell in a far corner
asks for more memory than there is, and that ends the process.
"""

import json
import sys
from datetime import datetime
from io import BytesIO

from python_calamine import CalamineError, CalamineSheet, SheetVisibleEnum, load_workbook

MAX_MEMORY = 512 * 1024 * 1024
UNREADABLE = 3


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value.date() if isinstance(value, datetime) else value)


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (_bottom, right) in sheet.merged_cell_ranges or ():
        if top < len(rows) and (span := rows[top][left : right + 1]):
            rows[top][left : right + 1] = span[:1] * len(span)
    return rows


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        book = load_workbook(BytesIO(sys.stdin.buffer.read()))
        shown = [
            each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible
        ]
        print(json.dumps({name: _rows(book.get_sheet_by_name(name)) for name in shown}))
    except CalamineError as error:
        print(error, file=sys.stderr)
        sys.exit(UNREADABLE)


if __name__ == "__main__":
    main()
