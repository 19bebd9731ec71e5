"""`tableside serve`: get everything ready, print the links, and run uvicorn."""

import errno
import os
import socket
import threading
from contextlib import suppress

import segno
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from uvicorn.supervisors import Multiprocess

from rules.refusal import Refusal
from tableside.cli.address import note_address
from tableside.cli.start import database_in_reach, start_django

EVERYWHERE = ("0.0.0.0", "::")


def serve(
    host: str | None, port: int, lan: bool, demo: bool, workers: int, url: str | None = None
) -> None:
    if url:
        os.environ["TABLESIDE_URL"] = url
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    if workers < 1:
        raise Refusal("--workers needs to be 1 or more.")
    if workers > 1 and not os.environ.get("DATABASE_URL"):
        raise Refusal(
            "SQLite takes one writer at a time and can’t wake other workers, so it runs with one. "
            "Set DATABASE_URL to a PostgreSQL database to run more."
        )
    listener = _listen(host, port)
    address = _announce_to_settings(host, listener.getsockname()[1])
    start_django()
    from sessions.discord.sender import Sender
    from tableside import upkeep

    with database_in_reach(), upkeep.in_use():
        upkeep.migrate()
        call_command("collectstatic", interactive=False, verbosity=0)
        address = settings.PUBLIC_URL or address
        note_address(address)
        _print_links(address, lan=lan, demo=demo)
        connection.close()
        if workers > 1:
            connection.close_pool()  # type: ignore[attr-defined]
        threading.Thread(target=upkeep.keep_up, daemon=True).start()
        threading.Thread(target=Sender().run, daemon=True).start()
        _run(listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a second server fails before it touches anything."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                "Port {port} is in use. Stop what uses it, or choose another with --port.",
                port=port,
            ) from None
        raise Refusal(
            "Can’t listen on {host}:{port}: {problem}", host=host, port=port, problem=error
        ) from None
    # Connections inherit this. Without it, a short reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce_to_settings(host: str, port: int) -> str:
    """Let Django answer to the address that is served, and return that address."""
    reached_at = _lan_address(host) if host in EVERYWHERE else host
    name = f"[{reached_at}]" if ":" in reached_at else reached_at
    address = f"http://{name}:{port}"
    # On a home network a machine has many names, and none of them is a secret.
    hosts = "*" if host in EVERYWHERE and not os.environ.get("TABLESIDE_URL") else name
    os.environ["TABLESIDE_HOSTS"] = ",".join(
        filter(None, [os.environ.get("TABLESIDE_HOSTS"), hosts])
    )
    if host in EVERYWHERE:
        os.environ.setdefault("TABLESIDE_LAN_URL", address)
        return os.environ["TABLESIDE_LAN_URL"].strip().rstrip("/") or address
    return address


def _lan_address(everywhere: str) -> str:
    """This machine's address, of the family that is listened on."""
    family, outside, loopback = (
        (socket.AF_INET6, "2001:db8::1", "::1")
        if everywhere == "::"
        else (socket.AF_INET, "192.0.2.1", "127.0.0.1")
    )
    # Connecting a UDP socket sends nothing: it only asks which interface leads out.
    with socket.socket(family, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect((outside, 9))
        return str(probe.getsockname()[0])
    return loopback


def _print_links(address: str, *, lan: bool, demo: bool) -> None:
    from campaigns.models import Role, Seat
    from tableside.demo import ensure_demo
    from tableside.models import Link, User

    Link.objects.all().delete()
    lines = [f"Tableside is at {address}/"]
    if not User.objects.filter(is_superuser=True).exists():
        lines.append(
            f"Create the administrator: {address}{reverse('first-run', args=[Link.issue()])}"
        )
    if demo:
        for seat in Seat.of(ensure_demo()[0]).filter(user__username__startswith="demo-"):
            who = "GM" if seat.role == Role.GM else f"Player {seat.name}"
            lines.append(f"{who}: {address}{reverse('demo-link', args=[Link.issue(seat)])}")
    if lan:
        with suppress(UnicodeEncodeError):
            segno.make(f"{address}/", micro=False).terminal(compact=True)
    print("\n".join(lines), flush=True)


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "tableside.asgi:application",
        workers=workers,
        # psycopg can't LISTEN on the loop that Windows has by default.
        loop="asyncio:SelectorEventLoop" if connection.vendor == "postgresql" else "auto",
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,  # addresses hold the tokens of links
        server_header=False,
        forwarded_allow_ips=os.environ.get("TABLESIDE_PROXY", "127.0.0.1,::1"),
        timeout_keep_alive=75,
        timeout_graceful_shutdown=0.5,  # type: ignore[arg-type]
    )
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            server.run([listener])
