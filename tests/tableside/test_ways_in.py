"""Each way into a campaign: what it opens, what ends it, and the way back for the locked out."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.games import FREEDOM
from campaigns.live.updates import Watcher
from campaigns.models import Role, Seat
from tableside.live.sign_ins import signed_out
from tableside.models import DeviceCode, User
from tests.cast import HTMX, Cast, soup, words

PASSWORD = "correct horse staple"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"


def opens(client, cast):
    return client.get(cast.gm.url("home")).status_code == 200


def set_password(person):
    person.client.post(reverse("account"), {"username": "chosen", "password": PASSWORD})


def invite(cast):
    return reverse("join", args=[cast.campaign.invite_token])


def claim(cast):
    cast.gm.does("offer-seat", cast.ada.seat.pk)
    return reverse("claim", args=[cast.ada.seat.claim_token])


def device(cast):
    link = soup(cast.ada.client.post(reverse("add-device")).text).select_one("#link-device")
    return link["value"].removeprefix("http://testserver")


def display(cast):
    return reverse("display", args=[cast.display_token])


def calendar(cast):
    cast.ada.does("reset-calendar")
    return reverse("calendar-feed", args=[cast.ada.seat.calendar_token])


def reset_elsewhere(cast, link):
    user = User.objects.get(pk=cast.ada.user.pk)
    user.set_password(PASSWORD)
    user.save()


ENDINGS = {
    "a new invite": lambda cast, link: cast.gm.does("reset-invite"),
    "turning it off": lambda cast, link: cast.gm.does("close-invite"),
    "turning it off when archived": lambda cast, link: [
        cast.gm.does(route) for route in ("archive", "close-invite")
    ],
    "deleting the campaign": lambda cast, link: cast.gm.does("delete-campaign"),
    "using it": lambda cast, link: Client().post(link),
    "a new link": lambda cast, link: claim(cast),
    "withdrawing it": lambda cast, link: cast.gm.does("withdraw-seat", cast.ada.seat.pk),
    "removal": lambda cast, link: cast.gm.does("remove-seat", cast.ada.seat.pk),
    "setting a password": lambda cast, link: set_password(cast.ada),
    "a reset password": reset_elsewhere,
    "a new code": lambda cast, link: device(cast),
    "ten minutes": lambda cast, link: DeviceCode.objects.update(
        made_at=F("made_at") - timedelta(minutes=10)
    ),
    "signing out": lambda cast, link: cast.ada.client.post(reverse("account_logout")),
    "a new display": lambda cast, link: cast.gm.does("reset-display"),
    "revoking it": lambda cast, link: cast.gm.does("close-display"),
    "a new address": lambda cast, link: calendar(cast),
    "the seat moving": lambda cast, link: Client().post(claim(cast)),
}
ENDED_BY = {
    invite: "a new invite, turning it off, turning it off when archived, deleting the campaign",
    claim: "using it, a new link, withdrawing it, removal, setting a password, "
    "deleting the campaign",
    device: "using it, a new code, ten minutes, signing out, a reset password",
    display: "a new display, revoking it, deleting the campaign",
    calendar: "a new address, removal, the seat moving, deleting the campaign",
}


@pytest.mark.parametrize(
    ("way", "ending"), [(way, each) for way, all_ in ENDED_BY.items() for each in all_.split(", ")]
)
def test_a_way_in_survives_a_look_and_ends(plain, way, ending):
    link = way(plain)
    assert [Client().get(link).status_code for _ in range(2)] == [200, 200]
    ENDINGS[ending](plain, link)
    response = Client().get(link)
    assert (response.status_code, "This link no longer works" in response.text) == (404, True)


@pytest.mark.parametrize(
    ("way", "here", "there"),
    [
        (invite, True, False),
        (claim, True, False),
        (device, True, True),
        (display, False, False),
        (calendar, False, False),
    ],
)
def test_a_way_in_opens_nothing_else(plain, way, here, there):
    theirs, strangers = Cast(FREEDOM), Cast(FREEDOM)
    plain.ada.client.post(invite(theirs), {"name": "Ada L"})
    link, phone = way(plain), Client()
    for route in ("join", "come-back", "claim", "device", "display", "calendar-feed", "demo-link"):
        other = reverse(route, args=[link.split("/")[2]])
        assert other.startswith(link) or phone.get(other).status_code == 404
    phone.get(link)
    phone.post(link, {"name": "Cleo"})
    assert [opens(phone, cast) for cast in (plain, theirs, strangers)] == [here, there, False]
    assert phone.get(plain.gm.url("gm-screen")).status_code in (302, 403)


@pytest.fixture
def phone(plain):
    """Ada's second device."""
    added = Client(headers={"User-Agent": IPHONE})
    added.post(device(plain))
    return added


def test_both_devices_stay_signed_in_even_after_a_first_password(plain, phone):
    set_password(plain.ada)
    assert (opens(phone, plain), opens(plain.ada.client, plain)) == (True, True)


def test_signing_a_device_out_ends_it_and_its_stream_alone(plain, phone):
    ada = plain.ada
    page = soup(ada.client.get(reverse("account")).text)
    [button] = page.select("button[name=device]")
    assert "iPhone, Safari" in words(button.parent)
    keys = [client.session.session_key for client in (phone, ada.client)]
    tabs = [Watcher(1, "", 0, user_id=ada.user.pk, key=k, password=ada.user.password) for k in keys]
    plain.ben.client.post(reverse("sign-out-device"), {"device": button["value"]})
    assert signed_out(tabs) == set()
    ada.client.post(reverse("sign-out-device"), {"device": button["value"]})
    assert signed_out(tabs) == {keys[0]}
    assert (opens(phone, plain), opens(ada.client, plain)) == (False, True)


def test_the_account_page_says_who_someone_is_and_how_they_sign_in(plain):
    assert "You are a guest" in plain.ada.client.get(reverse("account")).text
    set_password(plain.ada)
    page = words(plain.ada.client.get(reverse("account")).text)
    assert "Player in The Long Road, as Ada" in page
    assert "the username chosen" in page


def test_a_guest_is_warned_before_signing_out(plain):
    assert "this is your only device" in plain.ada.client.get(reverse("account_logout")).text


def test_a_guest_who_is_the_only_gm_is_asked_for_a_password(plain):
    page = soup(plain.gm.client.get(reverse("account_logout")).text)
    assert ("only GM of The Long Road" in words(page), page.select("main button")) == (True, [])
    assert "only GM" in plain.gm.reads("home")
    set_password(plain.gm)
    assert "only GM" not in plain.gm.reads("home")


def ask(cast, seat):
    """From a new browser. Returns it, the page that it waits on, and who it is."""
    client, link = Client(), reverse("come-back", args=[cast.campaign.invite_token])
    waiting = client.post(link, {"seat": seat.pk}).url
    return client, waiting, int(client.session["_auth_user_id"])


def test_the_sign_in_page_tells_a_guest_the_way_back(db):
    page = soup(Client().get(reverse("account_login")).text)
    assert page.select("[type=password]")
    assert "“I have played here before”" in words(page)


def test_joining_under_a_name_that_is_seated_asks_first(plain):
    assert "I am Ada" in words(Client().post(invite(plain), {"name": " ada"}).text)
    assert Seat.objects.count() == 3
    Client().post(invite(plain), {"name": "Ada", "namesake": "on"})
    assert Seat.objects.count() == 4


def test_the_gm_hears_at_once_who_asks_and_players_dont(plain):
    before = plain.campaign.seq
    client, waiting, _ = ask(plain, plain.ada.seat)
    number = plain.ada.seat.asking_number
    assert number in client.get(waiting).text
    assert plain.gm.news(before, "gm")["stale"]
    for route in ("gm-screen", "people", "home", "ledger"):
        assert f"they are Ada. Their screen shows {number}" in plain.gm.reads(route)
    assert plain.gm.reads("home").count("Someone says they are Ada") == 1
    for route in ("table", "people", "home", "history"):
        assert "Someone" not in plain.ben.reads(route)
    assert not opens(client, plain)


def test_a_forgotten_password_costs_one_tap_and_opens_no_other_campaign(plain):
    elsewhere, seat = Cast(FREEDOM), plain.ada.seat
    plain.ada.client.post(invite(elsewhere), {"name": "Ada L"})
    set_password(plain.ada)
    client, waiting, asker = ask(plain, seat)
    plain.gm.does("let-in", seat.pk, asker)
    assert "Wren" in client.get(waiting, follow=True).text
    assert (opens(client, elsewhere), opens(plain.ada.client, elsewhere)) == (False, True)
    assert not opens(plain.ada.client, plain)


def test_someone_who_is_turned_away_is_told(plain):
    client, waiting, asker = ask(plain, plain.ada.seat)
    plain.gm.does("turn-away", plain.ada.seat.pk, asker)
    assert "weren’t let in" in client.get(waiting).text
    assert not opens(client, plain)


@pytest.mark.parametrize(
    "since",
    [
        lambda cast: ask(cast, cast.ada.seat),
        lambda cast: cast.gm.does("reset-invite"),
        lambda cast: Seat.objects.update(asked_at=timezone.now() - timedelta(days=1)),
    ],
    ids=["another asker", "a new invite", "a day"],
)
def test_a_stale_prompt_lets_nobody_in(plain, since):
    _, _, asker = ask(plain, plain.ada.seat)
    since(plain)
    assert "no longer asking" in plain.gm.is_refused("let-in", plain.ada.seat.pk, asker)


def test_a_gm_is_let_back_in_by_another_and_never_gives_their_own_seat_away(plain):
    kim, seat = plain.join("Kim", Role.GM), plain.gm.seat
    client, _, asker = ask(plain, seat)
    assert "your own seat" in plain.gm.is_refused("let-in", seat.pk, asker)
    kim.does("let-in", seat.pk, asker)
    assert client.get(kim.url("gm-screen")).status_code == 200


def test_another_site_on_this_host_signs_nobody_out(plain):
    plain.ada.client.cookies["sessionid"] = "a" * 32
    assert opens(plain.ada.client, plain)


def test_a_sign_in_under_the_old_cookie_moves_to_the_new_one(plain, client):
    client.cookies["sessionid"] = key = plain.ada.client.session.session_key
    assert opens(client, plain)
    assert client.cookies[settings.SESSION_COOKIE_NAME].value == key


def test_someone_removed_is_told_so(plain):
    plain.gm.does("remove-seat", plain.ada.seat.pk)
    assert "ask a GM for the invite link" in plain.ada.get("table").text
    assert "no longer have a seat" in plain.ada.is_refused("free-dice", notation="d6")


def test_only_its_own_people_learn_that_a_campaign_was_deleted(plain):
    stranger = Cast(FREEDOM).gm.client
    plain.gm.does("delete-campaign")
    assert "its GM can bring it back" in plain.ada.get("table").text
    assert "you can bring it back" in plain.gm.get("table").text
    for headers in ({}, HTMX):
        assert "deleted" not in stranger.get(plain.gm.url("table"), headers=headers).text


def test_someone_who_may_not_start_campaigns_is_told_whom_to_ask(plain):
    page = plain.ada.client.get(reverse("new-campaign")).text
    assert ("Ask an administrator to let you start" in page, "Your seat" in page) == (True, False)
