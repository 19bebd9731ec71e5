"""Taking in a request's whole body, so that a phone on a bad line holds no thread."""

import asyncio
import logging

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.refusals import disk_is_full, sentence
from tableside.porting.campaign import sizes
from tableside.porting.files import MAX_UNPACKED, MB
from tableside.serving.messages import Message, Receive, TurnedAway, header
from tableside.serving.spools import DiskFull, NoRoom, Spool

log = logging.getLogger(__name__)

MAX_UPLOAD = MAX_UNPACKED + MB
SILENCE_SECONDS = 60
WHOLE_SECONDS = 3600  # for each MAX_UPLOAD, so that a trickle can't keep its room for ever


def declared_size(scope: Message) -> int:
    return int(header(scope, b"content-length") or 0)


async def receive_body(scope: Message, receive: Receive, body: Spool) -> bool:
    """False if the sender went away."""
    check_size(scope, declared_size(scope))
    try:
        async with asyncio.timeout(WHOLE_SECONDS * max(1, declared_size(scope) / MAX_UPLOAD)):
            return await _spool(scope, receive, body)
    except TimeoutError:
        problem = _("That stopped arriving, and wasn’t saved. Check your connection and try again.")
        raise TurnedAway(408, problem, hang_up=True) from None
    except DiskFull:
        log.error("An upload was refused, as the data folder’s disk is full.")
        raise TurnedAway(503, disk_is_full()) from None
    except NoRoom:
        problem = _("That wasn’t saved: too many large files are on their way. Try again shortly.")
        raise TurnedAway(503, problem) from None


async def _spool(scope: Message, receive: Receive, body: Spool) -> bool:
    more = True
    while more:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            return False
        chunk, more = message.get("body", b""), message.get("more_body", False)
        check_size(scope, body.size + len(chunk))  # a chunked body doesn't say its length
        if body.fits_in_memory(chunk):
            body.append(chunk)
        else:
            await asyncio.to_thread(body.append, chunk)
    body.file.seek(0)
    return True


def check_size(scope: Message, size: int) -> None:
    if size <= MAX_UPLOAD:
        return
    if scope["path"] != reverse("import-campaign"):
        raise TurnedAway(413, _("An upload can be at most 200 MB."), hang_up=True)
    if size > sizes.most_bytes() + MB:
        raise TurnedAway(413, sentence(sizes.too_large()), hang_up=True)
