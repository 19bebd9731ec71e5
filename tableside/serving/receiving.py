"""Taking in a request's whole body, so that a phone on a bad line holds no thread."""

import asyncio
import logging

from django.utils.translation import gettext as _

from tableside.porting.files import MAX_UNPACKED, MB
from tableside.serving.messages import Message, Receive, TurnedAway, header
from tableside.serving.spools import DiskFull, NoRoom, Spool

log = logging.getLogger(__name__)

MAX_UPLOAD = MAX_UNPACKED + MB
SILENCE_SECONDS, WHOLE_SECONDS = 60, 3600


def declared_size(scope: Message) -> int:
    return int(header(scope, b"content-length") or 0)


async def receive_body(scope: Message, receive: Receive, body: Spool) -> bool:
    """False if the sender went away."""
    _check_size(declared_size(scope))
    try:
        async with asyncio.timeout(WHOLE_SECONDS):
            return await _spool(receive, body)
    except TimeoutError:
        problem = _("That stopped arriving, and wasn’t saved. Check your connection and try again.")
        raise TurnedAway(408, problem, hang_up=True) from None
    except DiskFull:
        log.error("An upload was refused, as the data folder’s disk is full.")
        raise TurnedAway(503, disk_is_full()) from None
    except NoRoom:
        problem = _("That wasn’t saved: too many large files are on their way. Try again shortly.")
        raise TurnedAway(503, problem) from None


def disk_is_full() -> str:
    return _("That wasn’t saved: the server can’t write to its disk, which may be full.")


async def _spool(receive: Receive, body: Spool) -> bool:
    more = True
    while more:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            return False
        chunk, more = message.get("body", b""), message.get("more_body", False)
        _check_size(body.size + len(chunk))  # a chunked body doesn't say its length
        if body.fits_in_memory(chunk):
            body.append(chunk)
        else:
            await asyncio.to_thread(body.append, chunk)
    body.file.seek(0)
    return True


def _check_size(size: int) -> None:
    if size > MAX_UPLOAD:
        raise TurnedAway(413, _("An upload can be at most 200 MB."), hang_up=True)
