"""Every page and tray of a campaign, from the table of routes, so that none is left out."""

import inspect
import json
import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import django

django.setup()

from django.test import Client
from django.urls import URLPattern, URLResolver, get_resolver, reverse

from bench.pages import WHOLE
from campaigns.models import Campaign, Picture, Seat
from characters.models import Award, Nomination
from sessions.models import Call, GameSession, Handout, Note, Pool, Prep, Roll, Scene, Threat

# The same route, asked in ways that do other work.
QUERIES = {
    "journal": ("q=dusk", "q=rolled", "q=zebra", "shelf=person"),
    "prep-list": ("tray", "q=monster", "tray&q=monster"),
    "history": ("kind=xp", "kind=people", "session=3", "character={character}", "before=200"),
    "xp-history": ("from=0&to=1",),
    "names": ("q=note",),
    "castable": ("q=d",),
}
STREAMS = ("stream",)
# Pages that show something of a campaign, outside its own address.
ELSEWHERE = ("campaigns", "account", "delete-account", "display")


def routes(
    patterns: Sequence[URLPattern | URLResolver], keys: tuple[str, ...] = ()
) -> Iterator[tuple[str, tuple[str, ...]]]:
    for each in patterns:
        own = (*keys, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, own)
        elif each.name and each.name not in STREAMS:
            is_ours = "campaign_id" in own or each.name in ELSEWHERE
            if is_ours and _has_a_page(each.callback):
                yield each.name, own


def _values(campaign: Campaign, pcs: list[int]) -> dict[str, Any]:
    """Something for each part of an address. A route that needs more is named as not opened."""
    models = (Award, Call, Handout, Nomination, Note, Pool, Prep, Roll, Scene, Threat)
    newest = {
        each.label(): each.of(campaign).values_list("pk", flat=True).last() for each in models
    }
    ended = GameSession.of(campaign).filter(stage=GameSession.State.ENDED)
    return newest | {
        "campaign_id": campaign.pk,
        "token": campaign.display_token,
        "character": pcs[0],
        "toward": pcs[1],
        "seat": Seat.of(campaign).latest("pk").pk,
        "session": ended.latest("pk").pk,
        "picture": Picture.objects.filter(campaign=campaign).only("pk").latest("pk").pk,
        "model": Note.label(),
        "row": newest[Note.label()],
        "step": "path",
        "move": "bridge",
    }


def addresses(table: dict[str, Any]) -> dict[str, Any]:
    """What opens for the GM or a player, each with its path and cookie; and what doesn't."""
    campaign = Campaign.objects.get(pk=table["id"])
    clients = {cookie: signed_in(cookie) for cookie in table["cookies"][:2]}
    values = _values(campaign, table["characters"])
    opened, shut = {}, []
    for name, keys in routes(get_resolver().url_patterns):
        if not all(values.get(key) for key in keys):
            shut.append(name)
            continue
        path, statuses = reverse(name, kwargs={key: values[key] for key in keys}), set()
        for who, cookie in zip(("GM", "player"), table["cookies"], strict=False):
            # A download is slow, and the GM has them all.
            if name in WHOLE and who != "GM":
                continue
            status = 200 if name in WHOLE else clients[cookie].get(path).status_code
            statuses.add(status)
            for query in ("", *QUERIES.get(name, ())) if status == 200 else ():
                asked = f"?{query}" if query else ""
                opened[f"{name}{asked}, {who}"] = (path + asked.format(**values), cookie)
        if 200 not in statuses:
            shut.append(name)
    return {"opened": opened, "shut": shut}


def _has_a_page(view: Callable[..., Any]) -> bool:
    """A control without a tray takes only a POST."""
    given = inspect.getclosurevars(inspect.unwrap(view)).nonlocals
    return "action" not in given or bool(given["form"] and given["form"].template)


def signed_in(cookie: str) -> Client:
    client = Client(HTTP_HOST="localhost")
    client.cookies.load(cookie)
    return client


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # each refusal would be logged
    json.dump(addresses(json.loads(sys.argv[1])), sys.stdout)
