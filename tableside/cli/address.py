"""Where the server is. `serve` leaves a note, since other commands don't get its options."""

from django.conf import settings

from tableside.data_folder import data_folder

NOTE = "address"
USUAL = "http://127.0.0.1:8000"


def note_address(address: str) -> None:
    (data_folder() / NOTE).write_text(address, "utf-8")


def served_address() -> str:
    note = data_folder() / NOTE
    return settings.SHARE_URL or (note.read_text("utf-8") if note.exists() else USUAL)
