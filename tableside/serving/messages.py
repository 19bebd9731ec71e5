"""What ASGI passes about, and the refusals that are sent without asking Django's views."""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from tableside.turning_away import refusal_page

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class TurnedAway(Exception):
    """With `hang_up`, the rest of the request isn't waited for."""

    def __init__(self, status: int, sentence: str, *, hang_up: bool = False) -> None:
        super().__init__(sentence)
        self.status, self.sentence, self.hang_up = status, sentence, hang_up

    async def tell(self, scope: Message, send: Send) -> None:
        page = refusal_page(self.sentence, for_htmx=bool(header(scope, b"hx-request"))).encode()
        headers = [(b"content-type", b"text/html; charset=utf-8")]
        headers += [(b"connection", b"close")] * self.hang_up
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": page})


def header(scope: Message, name: bytes) -> str:
    return next((value.decode("latin1") for key, value in scope["headers"] if key == name), "")
