"""A double tap makes no twin, and a stale page loses nobody's change."""

import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.games import FREEDOM, GRIMWILD
from campaigns.models import Campaign, Role, Seat
from characters.models import Character
from sessions.models import Attendance, GameSession, Note
from tableside.models import Link, User
from tests.cast import HTMX, new_user, newest, soup, words
from tests.examples.example import Send
from tests.tableside.test_ways_in import PASSWORD, claim, device, invite


def answers(html):
    """What a page's first form sends if nothing in it is touched."""
    sent = {}
    for field in soup(html).select_one("form[method=post], #tray-form").select("input, select"):
        if field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        elif field["type"] in ("checkbox", "radio"):
            if not field.has_attr("checked"):
                continue
            value = field.get("value", "on")
        else:
            value = field.get("value", "")
        sent.setdefault(field["name"], []).append(value)
    return sent


def twin_of(client):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(client.cookies)
    return twin


def twice_at_once(client, url, data, **more):
    """Neither tap has the other's cookies. Returns each one's browser and answer."""
    start = threading.Barrier(2)

    def tap(browser):
        start.wait()
        try:
            return browser, browser.post(url, data, **more)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(tap, [twin_of(client), twin_of(client)]))


def start_a_campaign(cast, client):
    client.force_login(new_user("Host", may_start_campaigns=True))
    return reverse("new-campaign"), {"name": "Ours", "edition": FREEDOM.edition}


def set_a_password(cast, client):
    client.force_login(cast.ada.user)
    return reverse("account"), {"username": "ada", "password": PASSWORD}


# Each page, and how many users, seats and campaigns it adds.
PAGES = {
    "join": (lambda cast, _: (invite(cast), {"name": "Cleo"}), [1, 1, 0]),
    "come back": (lambda cast, _: (f"{invite(cast)}back/", {"seat": cast.ada.seat.pk}), [1, 0, 0]),
    "take my seat": (lambda cast, _: (claim(cast), {}), [1, 0, 0]),
    "add a device": (lambda cast, _: (device(cast), {}), [0, 0, 0]),
    "start a campaign": (start_a_campaign, [0, 1, 1]),
    "set a password": (set_a_password, [0, 0, 0]),
    "first run": (
        lambda *_: (
            reverse("first-run", args=[Link.issue()]),
            {"username": "root", "password": PASSWORD},
        ),
        [1, 0, 0],
    ),
}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_sent_twice_at_once_acts_once_and_lets_both_taps_in(
    transactional_db, plain, client, page
):
    set_up, added = PAGES[page]
    url, typed = set_up(plain, client)
    data = answers(client.get(url).text) | typed
    before = {model: model.objects.count() for model in (User, Seat, Campaign)}
    (one, first), (other, second) = twice_at_once(client, url, data)
    assert [model.objects.count() - was for model, was in before.items()] == added
    assert first.url == second.url
    assert [each.get(reverse("account")).status_code for each in (one, other)] == [200, 200]
    assert one.session.session_key == other.session.session_key


def test_a_second_tap_after_the_first_answer_gets_in_and_another_browser_doesnt(plain):
    phone, link = Client(enforce_csrf_checks=True), claim(plain)
    data = answers(phone.get(link).text)
    assert phone.post(link, data).url == phone.post(link, data).url
    assert Client(enforce_csrf_checks=True).post(link, data).status_code == 403


def test_a_tray_sent_twice_at_once_acts_once(transactional_db, plain):
    gm = plain.gm
    data = answers(gm.get("add-seat").text) | {"name": "Cleo"}
    headers = {**HTMX, "X-CSRFToken": gm.client.cookies["csrftoken"].value}
    taps = twice_at_once(gm.client, gm.url("add-seat"), data, headers=headers)
    assert [answer.status_code for _, answer in taps] == [204, 204]
    assert Seat.objects.filter(name="Cleo").count() == 1


def test_a_tray_opened_again_acts_again(plain):
    for _ in range(2):
        plain.gm.does("add-seat", **answers(plain.gm.get("add-seat").text) | {"name": "Cleo"})
    assert Seat.objects.filter(name="Cleo").count() == 2


def opened(person, route, *args):
    """Open a tray now. Returns how to save it later, with some fields changed."""
    shown = answers(person.get(route, *args).text)
    return lambda **changed: person.does(route, *args, **shown | changed)


def test_two_gms_each_change_one_setting(plain):
    mine, theirs = opened(plain.gm, "configure"), opened(plain.join("Kim", Role.GM), "configure")
    theirs(slow_pace="on", starting_level=2, flavour="high_fantasy")
    options = plain.campaign.shared.options
    mine(name="The Short Road")
    now = plain.campaign
    assert (now.name, now.slow_pace, now.starting_level) == ("The Short Road", True, 2)
    assert now.shared.options == options != GRIMWILD.shared().options


def test_a_stale_tray_can_still_untick(table):
    mine = opened(table.gm, "configure")
    opened(table.gm, "configure")(name="Renamed")
    mine(momentum_on=[])
    assert (table.campaign.name, table.campaign.momentum_on) == ("Renamed", False)


def test_settings_show_the_level_that_high_fantasy_starts_at_and_it_goes_with_the_flavour(plain):
    usual = answers(plain.gm.get("configure").text)["flavour"]
    opened(plain.gm, "configure")(flavour="high_fantasy")
    assert "starting level 3" in plain.gm.reads("settings")
    assert answers(plain.gm.get("configure").text)["starting_level"] == ["3"]
    opened(plain.gm, "configure")(flavour=usual)
    assert "starting level 1" in plain.gm.reads("settings")


def test_a_stale_session_tray_keeps_the_new_time_and_place(plain):
    when = {"on": "2030-05-01", "time": "19:00", "zone": "Europe/Berlin"}
    plain.gm.does("plan-session", name="One", place="Here", **when)
    mine, theirs = (opened(plain.gm, "change-session", newest(GameSession).pk) for _ in range(2))
    theirs(**when | {"time": "20:00"}, place="There")
    mine(**when, name="Two")
    session = newest(GameSession)
    assert (session.title, session.place) == ("Two", "There")
    assert session.at == datetime(2030, 5, 1, 18, tzinfo=UTC)


def test_a_stale_list_of_readers_shares_nothing_again(plain):
    ada, ben = plain.ada.seat.pk, plain.ben.seat.pk
    plain.gm.does("write-note", name="Plot", hidden=True)
    note = newest(Note).pk
    plain.gm.does("share-note", note, audience="chosen", seats=[ada])
    mine = opened(plain.gm, "share-note", note)
    plain.gm.does("share-note", note, audience="chosen", seats=[plain.join("Cleo").seat.pk])
    mine(seats=[ada, ben])
    assert sorted(newest(Note).readers) == [ben, newest(Seat).pk]


@pytest.mark.parametrize(
    ("route", "row", "change"),
    [
        ("change-role", lambda cast: [cast.ada.seat.pk], {"role": "spectator"}),
        ("rename-self", lambda cast: [], {"name": "Mo"}),
        ("set-status", lambda cast: [cast.ada.pc], {"status": "dead"}),
        ("hand-to", lambda cast: [cast.ada.pc], {"seat": ""}),
    ],
)
def test_saving_a_stale_tray_untouched_reverses_nothing(plain, route, row, change):
    stale = opened(plain.gm, route, *row(plain))
    opened(plain.gm, route, *row(plain))(**change)
    stale()
    [(name, value)] = change.items()
    assert answers(plain.gm.get(route, *row(plain)).text)[name] == [value]


def test_a_garbled_tray_is_refused(plain):
    assert "open it again" in plain.gm.is_refused("add-seat", name="Cleo", role="gm", opened="x")


def import_file(person, file, **more):
    send = Send(file=file, **more).confirmed(person, "import-character")
    return send.post(person.client, person.url("import-character"))


def test_an_import_replaces_its_twin_who_keeps_seat_and_ledger_and_it_can_be_undone(plain):
    ada = plain.ada
    ada.edits("notes", "In the file")
    file = ada.get("export-character", ada.pc).content
    ada.edits("notes", "Since")
    plain.gm.does("award-xp", characters=ada.pc, amount=3)
    preview = Send(file=file).post(ada.client, ada.url("import-character"))
    assert "Replace the sheet of Wren" in words(preview.text)
    import_file(plain.gm, file, replaces=ada.pc)
    assert Character.objects.count() == 2
    assert (ada.sheet.notes, ada.character.xp, ada.character.seat) == ("In the file", 3, ada.seat)
    plain.gm.does("undo", plain.campaign.seq)
    assert ada.sheet.notes == "Since"


def test_nobody_replaces_anothers_character(plain):
    file = plain.ada.get("export-character", plain.ada.pc).content
    assert import_file(plain.ben, file, replaces=plain.ada.pc).status_code == 403


def test_two_gms_each_mark_someone_absent(plain):
    other = plain.join("Noor", Role.GM)
    plain.gm.does("start-session", present=[plain.ada.pc, plain.ben.pc])
    session = newest(GameSession).pk
    stale = answers(other.get("attendance", session).text)
    plain.gm.does("attendance", session, present=plain.ben.pc)
    other.does("attendance", session, **stale | {"present": plain.ada.pc})
    assert not Attendance.objects.filter(present=True).exists()
