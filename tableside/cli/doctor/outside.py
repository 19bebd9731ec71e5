"""The checks that come in as a player's browser does, through any proxy or tunnel."""

import socket
import ssl
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from django.urls import reverse
from django.utils.crypto import get_random_string

from campaigns.web.access import is_only_here
from tableside.cli.doctor.finding import Finding
from tableside.live.handoff import PING, TRIAL_STREAM
from tableside.wrong_address import SETTING_HEADER

PATIENCE = 5  # seconds
FAILURES = (OSError, HTTPException, ValueError)


def check_address(address: str) -> Finding:
    """A page must open, and a form be let through."""
    token = get_random_string(32)
    form = {"Origin": _origin(address), "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    try:
        with _open(address + reverse("about")) as page:
            if (ends_at := _origin(page.url)) != _origin(address):
                return Finding(
                    f"{address} leads on to {ends_at}.",
                    "Set TABLESIDE_URL, or --url, to the address that players end up at.",
                )
            if page.status != 200 or "X-Request-ID" not in page.headers:
                return _turned_away(address, page)
        with _open(address + reverse("healthz"), b"", form) as answer:
            if answer.status != 405:  # what the view says, once every check has been passed
                return _turned_away(address, answer)
    except FAILURES as error:
        return _unreached(address, error.reason if isinstance(error, URLError) else error)
    if is_only_here(address):
        name = urlsplit(address).hostname
        return Finding(
            f"{address} answers, but only this computer knows itself as {name}. "
            "Other devices need its network address (`serve --lan`) or a public name."
        )
    return Finding(f"{address} answers.")


def check_links(address: str, public: str) -> Finding:
    """A server may have a second name, but the same name on another port is a slip."""
    seen = f"They start with {public}"
    if _origin(address) != _origin(public) and (
        urlsplit(address).hostname == urlsplit(public).hostname
    ):
        return Finding(
            f"{seen}, not {address}.",
            f"Start `tableside serve` with --url {address}, or set TABLESIDE_URL to that.",
        )
    return Finding(f"{seen}.")


def check_stream(address: str) -> Finding:
    try:
        with _open(address + TRIAL_STREAM, headers={"Accept": "text/event-stream"}) as stream:
            if stream.status == 200 and stream.read(len(PING)) == PING:
                return Finding("The stream arrives at once.")
            seen = f"Something else came in the stream’s place, with status {stream.status}."
    except TimeoutError:
        seen = f"The stream was held back for {PATIENCE} seconds."
    except FAILURES as error:
        seen = f"The stream was cut off: {error}"
    return Finding(
        seen,
        "Play goes on, more slowly, as pages poll. Have the proxy pass text/event-stream "
        "unbuffered and uncompressed (in nginx, `proxy_buffering off`), or use another tunnel.",
    )


def _open(
    url: str, body: bytes | None = None, headers: dict[str, str] | None = None
) -> HTTPResponse:
    """The answer, whatever its status."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    sent = {"Accept": "text/plain", "User-Agent": "Tableside doctor"} | (headers or {})
    try:
        return browser.open(Request(url, body, sent), timeout=PATIENCE)  # type: ignore[no-any-return]
    except HTTPError as answer:
        return answer  # type: ignore[return-value]


def _origin(url: str) -> str:
    parts = urlsplit(url.lower())
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


def _turned_away(address: str, answer: HTTPResponse) -> Finding:
    if SETTING_HEADER in answer.headers:
        advice = answer.read(2000).decode(errors="replace")
        return Finding(f"{address} reaches Tableside, which turns it away.", advice)
    if request_id := answer.headers.get("X-Request-ID"):
        return Finding(
            f"Tableside answers {address} with status {answer.status}.",
            f"Look for {request_id} in the server’s log.",
        )
    if answer.status == 400 and (parts := urlsplit(address)).scheme == "http":
        return Finding(
            f"{address} gets status 400, as when a proxy expects HTTPS on that port.",
            f"If it does, give {parts._replace(scheme='https').geturl()} to `tableside serve` as "
            "--url, or as TABLESIDE_URL. If not, point the proxy at Tableside’s port.",
        )
    return Finding(
        f"Something other than Tableside answers {address}, with status {answer.status}.",
        "Start `tableside serve`, and point the proxy or tunnel at the port that it listens on.",
    )


def _unreached(address: str, cause: object) -> Finding:
    if isinstance(cause, ssl.SSLError):
        remedy = (
            "The proxy needs a certificate for this name that this machine trusts. Caddy gets one "
            "once the name points here and ports 80 and 443 are open."
        )
    elif isinstance(cause, socket.gaierror):
        remedy = "Check the name and its DNS record. A tunnel may get a new name at each start."
    else:
        remedy = "Start `tableside serve` and any proxy or tunnel, and open the firewall to them."
    return Finding(f"{address} can’t be reached: {cause}", remedy)
