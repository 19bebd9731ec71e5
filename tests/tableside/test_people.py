"""Accounts, invites, roles, and putting a campaign away."""

from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.actions.campaign import purge_deleted
from campaigns.games import FREEDOM
from campaigns.live.updates import Watcher, updates
from campaigns.models import Campaign, Entry, Role, Seat
from tableside.models import Link, Site, User
from tests.cast import HTMX, Cast, Person, new_user, words

PASSWORD = "correct horse staple"


def invite(cast):
    return reverse("join", args=[cast.campaign.invite_token])


def test_the_first_run_link_makes_one_administrator(client, db):
    link = reverse("first-run", args=[Link.issue()])
    assert client.get(link).status_code == 200
    assert "too common" in client.post(link, {"username": "root", "password": "password"}).text
    assert (
        "Open the demo"
        in client.post(link, {"username": "root", "password": PASSWORD}, follow=True).text
    )
    assert User.objects.get().is_superuser
    assert Client().get(link).status_code == 404


def test_the_demo_is_made_once_however_often_it_is_opened(client, db):
    client.force_login(new_user("Root", is_staff=True, is_superuser=True))
    landed = client.post(reverse("open-demo"), follow=True)
    assert "Wren Ashdown" in landed.text
    client.post(reverse("open-demo"))
    assert Campaign.objects.count() == 3


def test_a_guest_joins_by_name_and_stays_for_months(client, plain):
    assert "Who will you play?" in client.post(invite(plain), {"name": "Cleo"}, follow=True).text
    assert client.session.get_expiry_age() > 180 * 24 * 3600


def test_a_guest_who_sets_a_password_can_sign_in_elsewhere(client, plain):
    client.post(invite(plain), {"name": "Cleo"})
    client.post(
        reverse("account"), {"username": "cleo", "password": PASSWORD, "email": "cleo@example.org"}
    )
    assert client.get(plain.gm.url("table")).status_code == 200
    phone = Client()
    phone.post(reverse("account_login"), {"login": "cleo", "password": PASSWORD})
    assert phone.get(plain.gm.url("table")).status_code == 200


def test_a_guest_who_gave_an_email_can_reset_their_password(client, plain):
    client.post(invite(plain), {"name": "Cleo"})
    client.post(
        reverse("account"), {"username": "cleo", "password": PASSWORD, "email": "cleo@example.org"}
    )
    Client().post(reverse("account_reset_password"), {"email": "cleo@example.org"})
    assert "/password/reset/key/" in mail.outbox[0].body


def test_a_recovery_link_survives_a_preview_works_once_and_opens_one_campaign(plain):
    elsewhere = Cast(FREEDOM)
    plain.ada.client.post(invite(elsewhere), {"name": "Ada"})
    seat = plain.ada.seat.pk
    plain.gm.does("offer-seat", seat)
    link, phone = reverse("claim", args=[Seat.objects.get(pk=seat).claim_token]), Client()
    assert Client().get(link).status_code == 200
    assert "Wren" in phone.post(link, follow=True).text
    for response in (
        Client().post(link),
        phone.get(elsewhere.gm.url("table")),
        plain.ada.get("table"),
    ):
        assert response.status_code == 404


def test_a_gm_cant_make_a_link_into_a_seat_that_has_a_password(plain):
    plain.ada.user.set_password(PASSWORD)
    plain.ada.user.save()
    assert "has a password" in plain.gm.is_refused("offer-seat", plain.ada.seat.pk)


def test_a_demoted_gm_is_refused(table):
    co_gm = table.join("Kim", Role.GM)
    table.given(tension=2)
    table.gm.does("change-role", co_gm.seat.pk, role="player")
    assert "isn’t yours" in co_gm.is_refused("less", "campaign", table.campaign.pk, "tension")
    assert "Only a GM" in co_gm.is_refused("award-xp", characters=table.ada.pc)


def test_removing_someone_ends_their_open_screens(plain):
    seat = plain.ada.seat
    tab = Watcher(seat.campaign_id, "table", 0, seat.pk, seat.role, seat.user_id)
    plain.gm.does("remove-seat", seat.pk)
    assert updates(seat.campaign_id, [tab])[0].ended


def test_the_rolls_of_someone_who_was_removed_stay(plain):
    plain.ada.does("free-dice", notation="d6")
    plain.gm.does("remove-seat", plain.ada.seat.pk)
    assert "Ada rolled d6" in plain.gm.reads()


def test_a_new_invite_link_ends_the_old_one(client, plain):
    old_link = invite(plain)
    plain.gm.does("reset-invite")
    assert client.get(old_link).status_code == 404


def test_someone_who_left_and_someone_who_died_earn_no_xp_and_leave_the_party(plain):
    ada, ben = plain.ada, plain.ben
    plain.gm.does("start-session")
    plain.gm.does("remove-seat", ada.seat.pk)
    plain.gm.does("set-status", ben.pc, status="dead")
    plain.gm.does("end-session", present=[ada.pc, ben.pc])
    assert (ada.character.xp, ben.character.xp) == (0, 0)
    assert not plain.gm.sees().select(".party-card")
    plain.gm.does("set-status", ben.pc, status="active")
    assert len(plain.gm.sees().select(".party-card")) == 1


def test_leaving_gives_up_only_ones_own_seat(plain):
    co_gm = plain.join("Kim", Role.GM)
    co_gm.does("leave")
    assert Seat.of(plain.campaign).count() == 3


def test_the_last_gm_leaves_only_after_handing_over(plain):
    gm = plain.gm
    assert "Hand it over first" in gm.is_refused("leave")
    gm.does("hand-over", plain.ada.seat.pk)
    gm.does("leave")
    assert plain.ada.seat.is_gm


def test_deleting_a_campaign_can_be_reversed(plain):
    gm = plain.gm
    assert "3 people here, with 2 characters" in gm.reads("delete-campaign")
    gm.does("delete-campaign")
    assert plain.ada.get("table").status_code == 404
    purge_deleted()
    gm.client.post(reverse("restore-campaign", args=[plain.campaign.pk]))
    assert plain.ada.get("table").status_code == 200


def test_a_deleted_campaign_is_erased_after_30_days(plain):
    plain.play_session()
    plain.ada.rolls(1, 1)
    plain.given(deleted_at=timezone.now() - timedelta(days=31))
    purge_deleted()
    assert not Seat.objects.exists()


def test_an_archived_campaign_can_be_read_but_not_played(plain):
    plain.gm.does("archive")
    assert "archived" in plain.ada.is_refused("roll-stat", plain.ada.pc, "wits")
    assert "Wren" in plain.ada.reads()


def test_a_deleted_account_leaves_a_neutral_name(plain):
    plain.gm.does("undo", plain.ada.does("free-dice", notation="d6"))
    plain.ada.client.post(reverse("delete-account"))
    history = plain.gm.reads("history")
    assert ("A former member rolled d6" in history, "Ada" in history) == (True, False)


def test_the_last_gm_cant_delete_their_account(plain):
    assert "last GM" in plain.gm.client.post(reverse("delete-account")).text


def test_an_expired_sign_in_leads_to_the_sign_in_page_and_back(plain):
    headers = {**HTMX, "HX-Current-URL": f"http://testserver{plain.ada.url('ledger')}"}
    response = Client().post(plain.ada.url("free-dice"), headers=headers)
    assert response["HX-Redirect"] == f"/accounts/login/?next={plain.ada.url('ledger')}"


def test_signing_up_and_starting_campaigns_are_by_invitation_until_opened(client, db):
    details = {"username": "new", "password1": PASSWORD}
    assert "By invitation" in client.post(reverse("account_signup"), details).text
    Site.objects.create(pk=1, sign_up="anyone")
    client.post(reverse("account_signup"), details)
    assert client.get(reverse("new-campaign")).status_code == 403
    Site.objects.update(starters="accounts")
    assert (
        "Invite your table"
        in client.post(
            reverse("new-campaign"), {"name": "Ours", "edition": FREEDOM.edition}, follow=True
        ).text
    )
    assert Campaign.objects.get().momentum_on


def test_guessing_one_password_doesnt_lock_out_the_table(db):
    target, neighbour = (
        new_user("Target", password=PASSWORD),
        new_user("Neighbour", password=PASSWORD),
    )
    for _ in range(6):
        response = Client().post(
            reverse("account_login"), {"login": target.username, "password": "guess"}
        )
    assert "Too many failed login attempts" in response.text
    assert (
        Client()
        .post(reverse("account_login"), {"login": neighbour.username, "password": PASSWORD})
        .status_code
        == 302
    )


def test_the_admin_panel_signs_in_through_the_same_page_as_everyone(db):
    target = new_user("Target", password=PASSWORD)
    assert (
        Client()
        .post(reverse("admin:login"), {"username": target.username, "password": PASSWORD})
        .url.startswith("/accounts/login/")
    )


def test_joining_is_limited_by_address(plain):
    statuses = [Client().post(invite(plain), {"name": f"Guest {n}"}).status_code for n in range(61)]
    assert statuses == [302] * 60 + [429]


def test_a_campaign_holds_100_seats(plain):
    Seat.objects.bulk_create(Seat(campaign=plain.campaign, name="Extra") for _ in range(97))
    assert "100 seats" in words(
        Client(REMOTE_ADDR="192.0.2.7").post(invite(plain), {"name": "Late"}).text
    )


def test_one_person_is_held_to_twenty_actions_a_second(plain, settings, monkeypatch):
    settings.ACTIONS_PER_SECOND, clock = 20, [1000.0]
    monkeypatch.setattr("limits.storage.memory.time", type("Clock", (), {"time": lambda: clock[0]}))
    statuses = [plain.ada.post("free-dice", notation="d6").status_code for _ in range(65)]
    assert 59 <= statuses.count(204) <= 60
    assert "20 actions a second" in plain.ada.is_refused("free-dice", notation="d6")
    plain.ben.does("free-dice", notation="d6")
    clock[0] += 3.1
    plain.ada.does("free-dice", notation="d6")


def test_a_retried_request_acts_once(plain):
    replies = [plain.ada.post("take-spark", plain.ada.pc, request_key="abc") for _ in range(2)]
    assert (plain.ada.sheet.spark, len({reply["Tableside-Seq"] for reply in replies})) == (1, 1)


def test_an_invite_that_no_phone_could_open_says_so(plain, settings):
    settings.SHARE_URL = "http://127.0.0.1:8000"
    assert "only on this computer" in plain.gm.reads("people")
    settings.SHARE_URL = "http://192.168.1.5:8000"
    assert "only on this computer" not in plain.gm.reads("people")


def test_a_post_without_the_csrf_token_is_refused(plain):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(plain.ada.user)
    assert strict.post(plain.ada.url("take-spark", plain.ada.pc)).status_code == 403


@pytest.mark.parametrize(
    "route", ["home", "table", "ledger", "journal", "history", "people", "roster", "dice"]
)
def test_markup_stays_text(plain, route):
    nasty = "<x-evil a='\"'>{who}{{ 7 }}"
    plain.configure(name=nasty)
    plain.ada.does("rename-self", name=nasty)
    for path in ("name", "notes", "traits/first", "features/0"):
        plain.ada.edits(path, nasty)
    plain.gm.does("add-pool", text=f"4d | {nasty}")
    plain.gm.does("write-note", name=nasty, text=nasty)
    plain.gm.does(
        "record-session",
        name=nasty,
        at="2030-01-01",
        present=plain.ada.pc,
        standout=True,
        reason=nasty,
    )
    plain.ada.rolls(1, 1, note=nasty)
    for person in (plain.ada, plain.gm):
        page = person.sees(route)
        assert (page.select("x-evil, [a]"), nasty in page.text) == ([], True)


def test_a_new_user_sees_nothing_of_others(plain):
    assert "Long Road" not in Person(plain.campaign, new_user("Nosy")).client.get("/").text


def test_a_deleted_account_leaves_no_name_in_what_it_started(client, db):
    client.force_login(user := new_user("Zebedee", is_superuser=True))
    new_user("Kim", is_superuser=True)
    client.post(reverse("new-campaign"), {"name": "Ours", "edition": FREEDOM.edition})
    Person(Campaign.objects.get(), user).does("delete-campaign")
    client.post(reverse("delete-account"))
    assert "Zebedee" not in str([*Entry.objects.values(), *Seat.objects.values()])
