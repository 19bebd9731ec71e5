"""Discord's side: which addresses are its webhooks, one request, and what its answer means."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple
from urllib.parse import parse_qs

import httpx

from rules.refusal import Refusal

TIMEOUT = 10  # seconds
LONGEST_WAIT = 24 * 3600
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, FORUM_NEEDS_THREAD = 10003, 10008, 220001

_ID = "[0-9]{1,20}"
_START = r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks"
_WEBHOOK = re.compile(rf"{_START}/({_ID}/[A-Za-z0-9_-]{{1,200}})/?(?:\?(\S*))?")
# These come before any of the request has left.
_UNSENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


class Address(NamedTuple):
    url: str
    thread_id: str


def read_address(typed: str) -> Address:
    """Only its id and token are kept, so no other host can be reached. No refusal quotes it."""
    found = _WEBHOOK.fullmatch(typed.strip())
    if not found and re.match(_START, typed.strip()):
        raise Refusal(
            "That address is incomplete, or has something extra: after webhooks/ come a number, "
            "a slash and a long token. Use Copy Webhook URL in the channel’s Integrations."
        )
    if not found:
        raise Refusal(
            "That isn’t a Discord webhook’s address, which starts with "
            "https://discord.com/api/webhooks/. Use Copy Webhook URL in the channel’s Integrations."
        )
    thread_id = parse_qs(found[2] or "").get("thread_id", [""])[0]
    if thread_id and not re.fullmatch(_ID, thread_id):
        raise Refusal("The thread_id in that address must be the thread’s number.")
    return Address(f"https://discord.com/api/webhooks/{found[1]}", thread_id)


@dataclass(frozen=True)
class Request:
    address: Address = field(repr=False)
    text: str
    message_id: str = ""  # of the message to edit
    thread_name: str = ""  # of the forum post to start


class Outcome(Enum):
    SAVED = auto()
    LIMITED = auto()
    NOT_SAVED = auto()  # for certain, so it is safe to send again
    UNKNOWN = auto()
    NEEDS_THREAD = auto()
    NO_THREAD = auto()
    DELETED = auto()  # the message, by someone in Discord
    REFUSED = auto()
    GONE = auto()  # the webhook


class Answer(NamedTuple):
    outcome: Outcome
    wait: float = 0  # seconds until the next request
    is_global: bool = False  # the wait is for every webhook
    message_id: str = ""
    channel_id: str = ""


def send(client: httpx.Client, request: Request) -> Answer:
    url, thread_id = request.address
    query = {"thread_id": thread_id} if thread_id else {}
    body = {"embeds": [{"description": request.text}], "allowed_mentions": {"parse": []}}
    try:
        if request.message_id:
            response = client.patch(f"{url}/messages/{request.message_id}", params=query, json=body)
        else:
            thread = {"thread_name": request.thread_name} if request.thread_name else {}
            response = client.post(url, params={**query, "wait": "true"}, json={**body, **thread})
    except _UNSENT:
        return Answer(Outcome.NOT_SAVED)
    except httpx.RequestError:
        return Answer(Outcome.UNKNOWN)
    return _read(response)


def _read(response: httpx.Response) -> Answer:
    said, headers = _json(response), response.headers
    outcome = _outcome(response.status_code, said)
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if is_spent else 0
    if outcome is Outcome.LIMITED:
        wait = max(wait, _seconds(headers.get("Retry-After") or said.get("retry_after")))
    ids = (str(said.get(key, ""))[:20] for key in ("id", "channel_id"))
    return Answer(outcome, wait, "X-RateLimit-Global" in headers, *ids)


def _outcome(status: int, said: dict[str, Any]) -> Outcome:
    if status < 300:
        return Outcome.SAVED if re.fullmatch(_ID, str(said.get("id"))) else Outcome.UNKNOWN
    if status == 404 and said.get("code") == UNKNOWN_MESSAGE:
        return Outcome.DELETED
    if status in (401, 404):
        return Outcome.GONE
    if status == 429:
        return Outcome.LIMITED
    if status >= 500:
        # Behind any other failure, such as a gateway's timeout, the message may have been saved.
        return Outcome.NOT_SAVED if status == 503 else Outcome.UNKNOWN
    by_code = {FORUM_NEEDS_THREAD: Outcome.NEEDS_THREAD, UNKNOWN_CHANNEL: Outcome.NO_THREAD}
    return by_code.get(said.get("code", 0), Outcome.REFUSED)


def _json(response: httpx.Response) -> dict[str, Any]:
    """A proxy in front of Discord answers in HTML."""
    try:
        said = response.json()
    except ValueError:
        return {}
    return said if isinstance(said, dict) else {}


def _seconds(said: object) -> float:
    is_number = re.fullmatch(r"[0-9]+(\.[0-9]+)?", str(said))
    return min(float(str(said)), LONGEST_WAIT) if is_number else 0
