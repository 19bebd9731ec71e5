"""Where the server is. `serve` leaves a note, since other commands don't get its options."""

from django.conf import settings

from tableside.data_folder import data_folder

NOTE = "address"
USUAL = "http://127.0.0.1:8000"


def note_address(address: str) -> None:
    """The second line is its --url, if it had one."""
    (data_folder() / NOTE).write_text(f"{address}\n{settings.PUBLIC_URL}", "utf-8")


def _noted() -> tuple[str, str]:
    note = data_folder() / NOTE
    address, _, url = (note.read_text("utf-8") if note.exists() else USUAL).partition("\n")
    return address, url


def served_address() -> str:
    return settings.SHARE_URL or _noted()[0]


def public_address() -> str:
    """What every link starts with. Without one, a link follows the page that it is on."""
    return settings.PUBLIC_URL or _noted()[1]
