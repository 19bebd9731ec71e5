"""Every route, against every kind of visitor. A route that is missing here fails the suite."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaigns.games import FREEDOM, GRIMWILD
from campaigns.models import Campaign, Role, Seat
from characters.models import Award, Character, Portrait
from rules.freedom.sheet import Feature
from rules.grimwild.sheet import Arc, Bond
from rules.grimwild.trackers import Arcana
from sessions.models import Call, GameSession, Note, Pool, Prep, Roll, Threat
from tableside.models import Link
from tests.cast import HTMX, Cast, new_user, newest

GM = {"gm"}
OWNER = {"owner", *GM}
PLAYERS = {"fellow", *OWNER}
SEATED = {"spectator", *PLAYERS}
ADMIN = {"administrator"}
SIGNED_IN = {"outsider", *ADMIN, *SEATED}
ANYONE = {"anonymous", "display", *SIGNED_IN}

BOTH_GAMES = {
    "home table character roster people journal journal-markdown history dice ledger ledger-csv": SEATED,
    "session note reference print portrait xp-history stream leave rename-self": SEATED,
    "free-dice write-note new-character claim-character import-character": PLAYERS,
    "edit add remove undo keep dismiss-call support spend-momentum": OWNER,
    "build reach-step finish-character set-portrait delete-character export-character": OWNER,
    "gm-screen settings configure archive reopen delete-campaign export-campaign import-xp": GM,
    "add-seat change-role remove-seat hand-over offer-seat withdraw-seat": GM,
    "reset-invite close-invite reset-display close-display hide reveal scrap hand-to set-status": GM,
    "award-xp withdraw-xp correct-xp catch-up credit-session attendance": GM,
    "plan-session change-session cancel-session start-session end-session record-session": GM,
}
GAMES = {
    GRIMWILD: {
        "prep-list prep": SEATED,
        "surprise-me close-group-arc group-montage carouse": PLAYERS,
        "choose-path buy-stats raise-stat take-talent homebrew drop-talent add-tracker refill": OWNER,
        "gain-arcana use-up use-with-momentum push take-spark tangle spend-story set-bond": OWNER,
        "more less close-arc give-buff mark harm damage vex answer-vex spend-token share-moment": OWNER,
        "roll-stat roll roll-tray assist roll-tracker ward-off take-offer reroll use-late": OWNER,
        "settle-pool start-quarrel answer-quarrel join-quarrel roll-quarrel narrate call-off": OWNER,
        "call-roll bank-suspense answer-damage answer-pool story-roll finish-recap moves make-move": GM,
        "end-scene rest downtime roll-factions add-pool pool roll-pool use-move fail-state": GM,
        "fail-timer ritual prepare bring-in roll-tables import-pack": GM,
    },
    FREEDOM: {
        "check-ability check check-tray reroll-check pick-option deal-damage activity": OWNER,
        "hurt take-stress place-stress add-condition pay use-feature short-rest": OWNER,
        "buy-level spend-xp has-acted has-not-acted": OWNER,
        "shed-stress call-check add-threat threat threat-check threat-pays use-ability": GM,
        "set-scene close-scene next-phase long-rest begin-downtime end-downtime": GM,
    },
}
SITE = {
    "healthz about join claim display display-stream demo-link": ANYONE,
    "account_login account_signup account_inactive account_reset_password": ANYONE,
    "account_reset_password_done account_reset_password_from_key account_reset_password_from_key_done": ANYONE,
    "account_email_verification_sent account_confirm_email": ANYONE,
    "campaigns account delete-account account_email account_change_password account_set_password": SIGNED_IN,
    "account_logout account_confirm_login_code account_confirm_reauthentication_code": SIGNED_IN,
    "new-campaign import-campaign open-demo": ADMIN,
    "restore-campaign": GM,
    # There is an administrator already, and nobody here has a password or an email to confirm with.
    "first-run account_reauthenticate account_request_reauthentication_code": set(),
}


def by_route(table):
    return {name: allowed for names, allowed in table.items() for name in names.split()}


def routes(patterns=None, prefix="", keys=()):
    for each in patterns or get_resolver().url_patterns:
        own = (*keys, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes(
                each.url_patterns, f"{each.namespace}:" if each.namespace else prefix, own
            )
        elif each.name:
            yield prefix + each.name, own


ROUTES = dict(routes())


def test_every_route_is_in_the_table():
    listed = [name for table in (BOTH_GAMES, *GAMES.values(), SITE) for name in by_route(table)]
    assert sorted(listed) == sorted(name for name in ROUTES if not name.startswith("admin:"))


def visitors(cast):
    cast.gm.does("reset-display")
    clients = {name: Client() for name in ("anonymous", "display", "outsider", "administrator")}
    clients["display"].get(reverse("display", args=[cast.campaign.display_token]))
    clients["outsider"].force_login(new_user("Outsider"))
    clients["administrator"].force_login(new_user("Admin", is_staff=True, is_superuser=True))
    seated = {
        "gm": cast.gm,
        "owner": cast.ada,
        "fellow": cast.ben,
        "spectator": cast.join("Sam", Role.SPECTATOR),
    }
    return clients | {name: person.client for name, person in seated.items()}


def shared_things(cast):
    """Something for every route to name, each belonging to the owner."""
    gm, ada = cast.gm, cast.ada
    cast.play_session()
    gm.does("write-note", name="A note")
    gm.does("call-roll" if cast.campaign.game is GRIMWILD else "call-check", ada.pc, stat="wits")
    ada.given(bonds=[{"id": "x"}])
    usual = {
        "campaign_id": cast.campaign.pk,
        **dict.fromkeys(("character", "row"), ada.pc),
        **{
            "model": "character",
            "step": ada.character.sheets.first_step,
            "number": 1,
            "seat": ada.seat.pk,
        },
        "seq": ada.edits("notes", "Mine"),
        "portrait": Portrait.objects.create(campaign=cast.campaign, image=b"").pk,
        **{
            key: newest(model).pk
            for key, model in {
                "session": GameSession,
                "note": Note,
                "award": Award,
                "call": Call,
            }.items()
        },
    }
    special = {
        name: {"model": "note", "row": usual["note"]} for name in ("hide", "reveal", "scrap")
    }
    special |= {"edit": {"path": "notes"}, "add": {"path": "bonds"}, "remove": {"path": "bonds/x"}}
    return usual, special


def grimwild_things(cast):
    gm, ada = cast.gm, cast.ada
    usual, special = shared_things(cast)
    ada.given(
        "bulwark", "blessed", arcs=[Arc(id="x")], arcana=[Arcana(id="x")], bonds=[Bond(id="x")]
    )
    gm.does("add-pool", text="4d | Troll")
    gm.does("prepare", kind="monster", name="Ogre")
    gm.does("reveal", "prep", newest(Prep).pk)
    ada.does("start-quarrel", ada.pc, rival=cast.player("Cleo", "Tam").pc, stakes="The map")
    special |= {"more": {"path": "story"}, "less": {"path": "story"}}
    special["call-off"] = {"roll": newest(Roll).pk}
    special |= {
        "choose-path": {"path": "bard"},
        "make-move": {"move": "bridge"},
        "answer-quarrel": {"answer": "agree"},
    }
    tracker = "talents/bulwark/trackers/bulwark"
    usual |= {
        "roll": ada.rolls(4, 4).pk,
        "pool": newest(Pool).pk,
        "prep": newest(Prep).pk,
        "toward": cast.ben.pc,
    }
    usual |= {
        "stat": "wits",
        "harm": "bloodied",
        "response": "fight",
        "talent": "bulwark",
        "key": "tension",
    }
    usual |= {"holder": "talents/bulwark", "place": tracker, "at": tracker}
    return usual | dict.fromkeys(("arc", "item", "treasure", "move", "state"), "x"), special


def freedom_things(cast):
    usual, special = shared_things(cast)
    cast.ada.given(features=[Feature(id="x")])
    cast.gm.does("add-threat", name="Golem")
    cast.gm.does("set-scene", type="action", characters=cast.ada.pc)
    cast.ada.does("check-ability", cast.ada.pc, "fight", rolls=[9])
    usual |= {
        "roll": newest(Roll).pk,
        "threat": newest(Threat).pk,
        "participant": cast.campaign.shared.scene.participants[0].id,
    }
    return usual | {"ability": "fight", "resource": "mana", "feature": "x", "key": "story"}, special


def attempt(client, url):
    """Whether a GET or a POST gets in, and whether either changed anything. Both are rolled back."""
    with transaction.atomic():
        before = list(Campaign.objects.order_by("pk").values_list("seq"))
        responses = [client.get(url, {"once": 1}, headers=HTMX), client.post(url, headers=HTMX)]
        changed = before != list(Campaign.objects.order_by("pk").values_list("seq"))
        transaction.set_rollback(True)
    turned_away = [
        each.status_code in (401, 403, 404, 405) or "/login/" in each.get("Location", "")
        for each in responses
    ]
    return not all(turned_away), changed


@pytest.mark.parametrize(
    ("game", "things"),
    [(GRIMWILD, grimwild_things), (FREEDOM, freedom_things)],
    ids=["grimwild", "freedom"],
)
def test_a_campaigns_routes(db, game, things):
    cast, other = Cast(game, momentum_on=True), Cast(game, momentum_on=True)
    clients, (usual, special) = visitors(cast), things(cast)
    wrong = []
    for name, allowed in by_route(BOTH_GAMES | GAMES[game]).items():
        values = usual | special.get(name, {})
        kwargs = {key: values[key] for key in ROUTES[name]}
        for who, client in clients.items():
            got_in, changed = attempt(client, reverse(name, kwargs=kwargs))
            if got_in != (who in allowed) or (changed and not got_in):
                wrong.append((name, who))
        # Another campaign's GM, naming our rows under their own campaign.
        ids = {key for key in kwargs if isinstance(kwargs[key], int)} - {
            "campaign_id",
            "seq",
            "number",
        }
        theirs = reverse(name, kwargs=kwargs | {"campaign_id": other.campaign.pk})
        if ids and any(attempt(other.gm.client, theirs)):
            wrong.append((name, "ids from another campaign"))
    assert not wrong, str(wrong)


def test_the_sites_routes(table):
    clients, campaign = visitors(table), table.campaign
    table.gm.does("add-seat", name="Later", role="player")
    tokens = {
        "join": campaign.invite_token,
        "claim": newest(Seat).claim_token,
        "demo-link": Link.issue(table.ben.seat),
        "first-run": Link.issue(),
    }
    wrong = []
    for name, allowed in by_route(SITE).items():
        values = {
            "token": tokens.get(name, campaign.display_token),
            "campaign_id": campaign.pk,
            "key": "k",
            "uidb36": "1",
        }
        table.given(deleted_at=campaign.created_at if name == "restore-campaign" else None)
        for who, client in clients.items():
            # Signing in or out replaces the cookie, which the rollback doesn't bring back.
            visitor = Client()
            visitor.cookies.load({key: cookie.value for key, cookie in client.cookies.items()})
            if attempt(visitor, reverse(name, kwargs={key: values[key] for key in ROUTES[name]}))[
                0
            ] != (who in allowed):
                wrong.append((name, who))
    assert not wrong, str(wrong)


def test_the_admin_panel_is_for_administrators_alone(table):
    clients = visitors(table)
    del clients["administrator"]
    values = {
        "object_id": Character.objects.first().pk,
        "id": 1,
        "content_type_id": 1,
        "app_label": "campaigns",
    }
    for name, keys in ROUTES.items():
        if re.match("admin:(?!login|logout)", name):
            url = reverse(name, kwargs={key: values[key] for key in keys})
            assert [who for who, client in clients.items() if any(attempt(client, url))] == []
