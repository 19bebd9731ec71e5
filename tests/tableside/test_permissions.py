"""Every route, against every kind of visitor. A route that is missing here fails the suite.

A route that acts is listed by its example in `tests/examples`, which says who may send it.
"""

import re

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.games import FREEDOM, GRIMWILD
from campaigns.models import Campaign, Picture, Seat
from tableside.models import DeviceCode, Link
from tests.cast import HTMX, Cast, new_user, newest, words
from tests.checking import rolled_back, stored
from tests.examples import EXAMPLES
from tests.examples.example import GM, OWNER, SEATED
from tests.routes import ROUTES, freedom_things, grimwild_things

ADMIN = {"administrator"}
SIGNED_IN = {"outsider", *ADMIN, *SEATED}
ANYONE = {"anonymous", "display", *SIGNED_IN}

PAGES = {
    "home table character roster people journal journal-markdown history dice ledger ledger-csv": SEATED,
    "session note reference print portrait picture handouts xp-history stream": SEATED,
    "names mentions counted": SEATED,
    "calendar calendar-file chronicle": SEATED,
    "prep-list prep": SEATED,
    "build export-character": OWNER,
    "gm-screen scenes scene castable settings export-campaign": GM,
}
GAMES_PAGES = {
    GRIMWILD: {"moves pool": GM, "edition": SEATED},
    FREEDOM: {"threat": GM},
}
SITE = {
    "healthz about join claim display display-stream display-picture demo-link": ANYONE,
    "calendar-feed": ANYONE,
    "come-back device": ANYONE,
    "add-device sign-out-device": SIGNED_IN,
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


def test_every_route_has_an_example_or_is_in_a_table():
    listed = [name for table in (PAGES, *GAMES_PAGES.values(), SITE) for name in by_route(table)]
    listed += {example.route for examples in EXAMPLES.values() for example in examples}
    assert sorted(listed) == sorted(name for name in ROUTES if not name.startswith("admin:"))


def visitors(cast):
    clients = {name: Client() for name in ("anonymous", "display", "outsider", "administrator")}
    clients["display"].get(reverse("display", args=[cast.display_token]))
    clients["outsider"].force_login(new_user("Outsider"))
    clients["administrator"].force_login(new_user("Admin", is_staff=True, is_superuser=True))
    seated = {"gm": cast.gm, "owner": cast.ada, "fellow": cast.ben, "spectator": cast.spectator}
    return clients | {name: person.client for name, person in seated.items()}


@pytest.fixture(scope="module")
def clients(_module_casts):
    return {game: visitors(cast) for game, cast in _module_casts.items()}


@pytest.fixture(scope="module")
def rivals(_module_casts):
    """The GM of another campaign of each game."""
    return {game: Cast(game, momentum_on=True).gm for game in _module_casts}


def is_turned_away(response):
    signs_in = "/login/" in response.get("Location", "")
    return signs_in or response.status_code in (401, 403, 404, 405)


def names_a_row(route, args):
    ids = {key for key, arg in zip(ROUTES[route][1:], args, strict=True) if isinstance(arg, int)}
    return bool(ids - {"seq", "number"})


CASES = [(game, example) for game, examples in EXAMPLES.items() for example in examples]


@pytest.mark.parametrize(
    ("game", "example"), CASES, ids=[f"{game.edition}-{example.name}" for game, example in CASES]
)
def test_an_action_works_for_those_allowed_and_changes_nothing_for_anyone_else(
    casts, clients, rivals, game, example
):
    cast, rival = casts[game], rivals[game]
    send = example.set_up(cast)
    url, before = send.url(example.route, cast.campaign), stored(cast.campaign)
    seq = cast.campaign.seq
    for who, client in clients[game].items():
        tray = send.get(client, url)
        if who in example.allowed:
            assert tray.status_code in (200, 405), who
            with rolled_back():
                response = send.post(client, url)
                assert response.status_code in (200, 204), (who, words(response.text))
                assert cast.campaign.entries.filter(seq__gt=seq).exists() == example.acts, who
        else:
            assert is_turned_away(tray), who
            assert is_turned_away(send.post(client, url)), who
    # Another campaign's GM, naming our rows under their own campaign.
    theirs = send.url(example.route, rival.campaign)
    responses = [send.get(rival.client, theirs), send.post(rival.client, theirs)]
    if names_a_row(example.route, send.args):
        assert all(map(is_turned_away, responses))
    assert stored(cast.campaign) == before


def attempt(client, url):
    """Whether a GET or a POST gets in, and whether either changed anything. Both are rolled back."""
    with rolled_back():
        before = list(Campaign.objects.order_by("pk").values_list("seq"))
        responses = [client.get(url, {"once": 1}, headers=HTMX), client.post(url, headers=HTMX)]
        changed = before != list(Campaign.objects.order_by("pk").values_list("seq"))
    return not all(map(is_turned_away, responses)), changed


@pytest.mark.parametrize(
    ("game", "things"),
    [(GRIMWILD, grimwild_things), (FREEDOM, freedom_things)],
    ids=["grimwild", "freedom"],
)
def test_a_page_opens_for_those_allowed_and_changes_nothing(casts, clients, rivals, game, things):
    values, _ = things(casts[game])
    for name, allowed in by_route(PAGES | GAMES_PAGES[game]).items():
        campaign, *args = (values[key] for key in ROUTES[name])
        url = reverse(name, args=[campaign, *args])
        for who, client in clients[game].items():
            assert attempt(client, url) == (who in allowed, False), (name, who)
            if who in allowed:
                assert client.get(url, {"once": 1}, follow=True).status_code == 200, (name, who)
        if names_a_row(name, args):
            assert not any(attempt(rivals[game].client, rivals[game].url(name, *args))), name


def test_a_route_of_the_site_lets_in_only_those_allowed(table):
    clients, campaign = visitors(table), table.campaign
    table.gm.does("add-seat", name="Later", role="player")
    table.ada.does("reset-calendar")
    tokens = {
        "calendar-feed": table.ada.seat.calendar_token,
        "join": campaign.invite_token,
        "come-back": campaign.invite_token,
        "device": DeviceCode.issue(table.ben.user.pk, table.ben.client.session.session_key),
        "claim": newest(Seat).claim_token,
        "demo-link": Link.issue(table.ben.seat),
        "first-run": Link.issue(),
    }
    portrait = Picture.objects.create(campaign=campaign, image=b"RIFF")
    wrong = []
    for name, allowed in by_route(SITE).items():
        values = {
            "token": tokens.get(name, campaign.display_token),
            "campaign_id": campaign.pk,
            "key": "k",
            "uidb36": "1",
            "picture": portrait.pk,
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
        "object_id": table.ada.pc,
        "id": 1,
        "content_type_id": 1,
        "app_label": "campaigns",
    }
    for name, keys in ROUTES.items():
        if re.match("admin:(?!login|logout)", name):
            url = reverse(name, kwargs={key: values[key] for key in keys})
            assert [who for who, client in clients.items() if any(attempt(client, url))] == []
