import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.models import Campaign, Entry, Role, Seat
from sessions.models import GameSession
from tableside import backups
from tableside.accounts.forms import Credentials
from tableside.models import Site, User
from tests.cast import newest, soup, words

SEAT = "-1"  # what Django calls the rows of seats


def filled(client, url):
    """What a browser would send for the page's form as it stands."""
    return held_by(client.get(url))


def held_by(response):
    values = {}
    for field in soup(response.text).select("#content-main form :is(input, select)[name]"):
        if field.name == "select":
            values[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
        elif field["type"] not in ("checkbox", "submit") or field.has_attr("checked"):
            values[field["name"]] = field.get("value", "on" * (field["type"] == "checkbox"))
    return values


def change_page(cast):
    return reverse("admin:campaigns_campaign_change", args=[cast.campaign.pk])


def test_a_change_goes_through_actions_and_shows_live(admin_client, plain):
    before = plain.campaign.seq
    changes = {"momentum_on": "on", "flavour": "grimdark", "invite": "off"}
    form = filled(admin_client, change_page(plain))
    prefix = next(key for key in form if key.endswith("-TOTAL_FORMS")).removesuffix("-TOTAL_FORMS")
    changes |= {
        f"{prefix}-0-role": "player",
        f"{prefix}-1-role": "gm",
        f"{prefix}-2-DELETE": "on",
        f"{prefix}-3-name": "Cleo",
    }
    assert admin_client.post(change_page(plain), form | changes).status_code == 302
    campaign = plain.campaign
    assert (campaign.momentum_on, campaign.shared.options.flavour, campaign.invite_token) == (
        True,
        "grimdark",
        "",
    )
    assert list(Seat.of(campaign).values_list("name", "role")) == [
        ("Morgan", "player"),
        ("Ada", "gm"),
        ("Cleo", "player"),
    ]
    assert plain.ada.news(before)["stale"]
    assert "Administrator admin changed the campaign’s settings" in plain.ada.reads("history")


def test_a_campaign_keeps_a_gm(admin_client, plain):
    form = filled(admin_client, change_page(plain))
    role = next(key for key in form if key.endswith("-0-role"))
    assert "needs a GM" in admin_client.post(change_page(plain), form | {role: "player"}).text


def test_a_setup_is_copied_without_its_history(admin_client, table):
    table.configure(slow_pace=True, flavour="cozy_fantasy")
    admin_client.post(
        reverse("admin:campaigns_campaign_changelist"),
        {"action": "copy_setup", "_selected_action": table.campaign.pk},
    )
    copy = newest(Campaign)
    assert (copy.name, copy.slow_pace, copy.shared.options.flavour, Seat.of(copy).count()) == (
        "The Long Road (copy)",
        True,
        "cozy_fantasy",
        3,
    )


def test_an_account_can_be_given_a_password(admin_client, plain):
    new = {
        "password1": "a fresh long one",
        "password2": "a fresh long one",
        "usable_password": "true",
    }
    admin_client.post(reverse("admin:auth_user_password_change", args=[plain.ben.user.pk]), new)
    assert plain.ben.client.login(username=plain.ben.user.username, password=new["password1"])


def test_an_account_can_be_disabled(admin_client, plain):
    admin_client.post(
        reverse("admin:tableside_user_changelist"),
        {"action": "disable", "_selected_action": plain.ada.user.pk},
    )
    assert plain.ada.post("free-dice").status_code == 401


@pytest.mark.parametrize("model", ["characters_character", "campaigns_entry"])
def test_sheets_and_the_log_are_read_only(admin_client, plain, model):
    page = reverse(
        f"admin:{model}_change", args=[plain.ada.pc if "character" in model else newest(Entry).pk]
    )
    assert (
        admin_client.get(page).status_code,
        admin_client.post(page, {"name": "X"}).status_code,
    ) == (200, 403)


@pytest.mark.parametrize(
    "model", ["campaigns_campaign", "characters_character", "campaigns_entry", "tableside_user"]
)
def test_each_list_can_be_searched(admin_client, plain, model):
    found = [
        words(admin_client.get(reverse(f"admin:{model}_changelist"), {"q": query}).text)
        for query in ("Long", "Nothing")
    ]
    assert ["0 results" in page for page in found] == [False, True]


ADD = reverse("admin:campaigns_campaign_add")


def set_up(client, **typed):
    form = filled(client, ADD) | {"name": "Club Night", f"{SEAT}-0-name": "Morgan"}
    return client.post(ADD, form | typed, follow=True)


def seats(campaign):
    return list(Seat.of(campaign).values_list("name", "role", "user"))


def person_page(user):
    return reverse("admin:tableside_user_change", args=[user.pk])


def test_players_are_named_one_to_a_line_with_or_without_accounts(admin_client):
    ben, cleo = (User.objects.create_user(name, password="x") for name in ("ben", "cleo"))
    set_up(admin_client, players=" ben \r\n\r\n@Ben\r\nCleo  B @cleo\r\n")
    assert seats(newest(Campaign)) == [
        ("Morgan", "gm", None),
        ("ben", "player", None),
        ("ben", "player", ben.pk),
        ("Cleo B", "player", cleo.pk),
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"players": "Ada\n@nobody"}, "No account is called nobody"),
        ({"players": "Ada\nAda"}, "Ada is here twice"),
        ({"players": "A" * 121}, "it has 121 characters, and the limit is 120"),
        ({"players": "\n".join(map(str, range(100)))}, "That is 100 players"),
        ({"name": "N" * 121}, "“Name” is too long: it has 121 characters, and the limit is 120."),
        ({f"{SEAT}-0-name": ""}, "A campaign needs a GM"),
        ({f"{SEAT}-0-user": "me", "players": "@admin"}, "Morgan has a seat here already"),
    ],
)
def test_a_refused_setup_says_why_and_keeps_what_was_typed(admin_client, admin_user, typed, said):
    typed = {name: admin_user.pk if text == "me" else text for name, text in typed.items()}
    page = soup(set_up(admin_client, **typed).text)
    assert said in words(page)
    assert page.select_one("#id_name")["value"] == typed.get("name", "Club Night")
    assert page.textarea.text.strip() == typed.get("players", "")
    assert not Campaign.objects.exists()


def test_a_setup_ends_on_a_sheet_whose_codes_seat_people(admin_client):
    page = soup(set_up(admin_client, players="Ada").text)
    assert newest(Campaign).invite_token in page.select_one("a[href*='/join/']")["href"]
    assert len(page.select(".qr")) == 3
    Client().post(page.select(".slips .link")[1].text)
    assert [user is not None for *_, user in seats(newest(Campaign))] == [False, True]


def test_a_setup_that_is_sent_twice_makes_one_campaign(admin_client):
    form = filled(admin_client, ADD) | {"name": "Club Night", f"{SEAT}-0-name": "Morgan"}
    first, second = (admin_client.post(ADD, form) for _ in range(2))
    assert (Campaign.objects.count(), first.url) == (1, second.url)


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Tokyo", "Asia/Tokyo"), ("Nowhere", "")])
def test_a_new_campaign_takes_its_creators_zone(admin_client, sent, kept):
    set_up(admin_client, browsers_zone=sent)
    assert newest(Campaign).time_zone == kept


def test_a_campaign_shows_only_its_games_options_each_with_a_line(admin_client, ff):
    rows = soup(admin_client.get(change_page(ff)).text).select(".form-row:has([data-editions])")
    names = {row.select_one("[data-editions]")["name"] for row in rows}
    assert "natural_one_fails" in names
    assert not names & {"flavour", "slow_pace", "momentum_on"}
    assert all(words(row.select_one(".help")) for row in rows)


def test_a_form_without_what_the_page_held_is_compared_with_what_is_stored(admin_client, table):
    form = filled(admin_client, change_page(table))
    form = {key: value for key, value in form.items() if not key.startswith(("initial-", "page_"))}
    del form["momentum_on"]
    admin_client.post(change_page(table), form)
    assert not table.campaign.momentum_on


@pytest.mark.parametrize("fails_first", [False, True])
def test_a_stale_page_saves_only_what_was_changed_on_it(admin_client, plain, fails_first):
    host = Actor.operator("Someone else", plain.campaign.pk)
    people.change_role(host, plain.ada.seat.pk, Role.GM)
    people.add_seat(host, "Cleo")
    form = filled(admin_client, change_page(plain))
    people.remove_seat(host, plain.ben.seat.pk)
    people.change_role(host, plain.ada.seat.pk, Role.PLAYER)
    Client().post(reverse("claim", args=[newest(Seat).claim_token]))
    plain.configure(slow_pace=True, flavour="grimdark")
    before = seats(plain.campaign)
    if fails_first:
        form = held_by(admin_client.post(change_page(plain), form | {"name": ""}))
    assert admin_client.post(change_page(plain), form | {"name": "Renamed"}).status_code == 302
    campaign = plain.campaign
    assert seats(campaign) == before
    assert (campaign.name, campaign.slow_pace) == ("Renamed", True)
    assert campaign.shared.options.flavour == "grimdark"


def test_renaming_a_seat_on_a_stale_page_leaves_it_with_whoever_claimed_it(admin_client, plain):
    people.add_seat(Actor.operator("Someone else", plain.campaign.pk), "Cleo")
    form = filled(admin_client, change_page(plain))
    Client().post(reverse("claim", args=[newest(Seat).claim_token]))
    admin_client.post(change_page(plain), form | {f"{SEAT}-3-name": "Clio"})
    assert seats(plain.campaign)[3] == ("Clio", "player", newest(User).pk)


def test_a_change_to_someone_who_has_left_is_refused(admin_client, plain):
    form = filled(admin_client, change_page(plain))
    plain.ben.does("leave")
    response = admin_client.post(change_page(plain), form | {f"{SEAT}-2-role": "gm"})
    assert "Ben has left since this page was opened" in words(response.text)


def test_a_stale_page_of_a_person_leaves_them_disabled(admin_client, plain):
    user = plain.ada.user
    form = filled(admin_client, person_page(user))
    User.objects.filter(pk=user.pk).update(is_active=False)
    admin_client.post(person_page(user), form | {"first_name": "Adah"})
    user.refresh_from_db()
    assert (user.first_name, user.is_active) == ("Adah", False)


def test_a_stale_page_of_sign_up_rules_leaves_the_other_rule(admin_client):
    page = admin_client.get(reverse("admin:tableside_site_changelist")).url
    form = filled(admin_client, page)
    Site.objects.update(sign_up="anyone")
    admin_client.post(page, form | {"starters": "accounts"})
    assert list(Site.objects.values_list("sign_up", "starters")) == [("anyone", "accounts")]


@pytest.mark.parametrize("box", ["is_superuser", "is_active"])
def test_the_only_administrator_cannot_step_down(admin_client, admin_user, box):
    form = filled(admin_client, person_page(admin_user))
    del form[box]
    assert "the only administrator" in admin_client.post(person_page(admin_user), form).text


def test_the_only_administrator_keeps_a_password(admin_client, admin_user):
    page = reverse("admin:auth_user_password_change", args=[admin_user.pk])
    form = {"usable_password": "false", "unset-password": "1"}
    assert "the only administrator" in admin_client.post(page, form).text


def test_one_box_makes_an_administrator_who_can_then_unmake_the_first(
    admin_client, admin_user, plain
):
    page, ada = person_page(plain.ada.user), plain.ada.client
    admin_client.post(page, filled(admin_client, page) | {"is_superuser": "on"})
    form = filled(ada, person_page(admin_user))
    del form["is_superuser"]
    ada.post(person_page(admin_user), form)
    assert admin_client.get(reverse("admin:index")).status_code == 302


def bulk(client, model, action, *rows):
    form = {"action": action, "_selected_action": [row.pk for row in rows]}
    response = client.post(reverse(f"admin:{model}_changelist"), form, follow=True)
    return words(soup(response.text).select_one(".messagelist"))


@pytest.mark.parametrize(
    "steps",
    [
        {"copy_setup": "Copied the setup of: The Long Road."},
        {"reopen": "It isn’t archived.", "archive": "Archived: The Long Road."},
        {"archive": "Archived", "reopen": "Reopened: The Long Road."},
        {"bring_back": "It isn’t deleted.", "delete_for_now": "Deleted: The Long Road."},
        {"delete_for_now": "for 30 days", "bring_back": "Brought back: The Long Road."},
    ],
)
def test_a_bulk_action_on_campaigns_says_what_it_did(admin_client, plain, steps):
    for action, said in steps.items():
        assert said in bulk(admin_client, "campaigns_campaign", action, plain.campaign)


def test_a_bulk_action_on_people_says_whom_it_left_and_why(admin_client, admin_user):
    cleo = User.objects.create_user("cleo", password="x")
    said = [
        bulk(admin_client, "tableside_user", action, admin_user, cleo)
        for action in ("disable", "enable", "disable", "delete_accounts")
    ]
    assert (
        said[0] == "Admin was left as it was. You can’t disable your own account. Disabled: cleo."
    )
    assert said[1].endswith("It is enabled already. Enabled: cleo.")
    assert said[3].endswith("Disable it first. Deleted: cleo.")


def test_the_first_page_names_each_table_and_its_games(admin_client, plain):
    for fields in ({"number": 1, "stage": "ended", "on": "2020-03-06"}, {"on": "2099-01-02"}):
        GameSession.objects.create(campaign=plain.campaign, **fields)
    assert "GM Morgan Players Ada, Ben Last game Fri 6 Mar 2020 Next game Fri 2 Jan 2099" in words(
        admin_client.get(reverse("admin:index")).text
    )


@pytest.mark.parametrize(
    ("address", "warned"), [("http://127.0.0.1:8000", True), ("http://192.168.1.4:8000", False)]
)
def test_the_first_page_warns_of_an_address_that_phones_cannot_reach(
    admin_client, settings, address, warned
):
    settings.SHARE_URL = address
    page = words(admin_client.get(reverse("admin:index")).text)
    assert (address in page, "--lan" in page) == (True, warned)


@pytest.mark.skipif(
    connection.vendor != "sqlite", reason="Django’s tests forbid the alias that a backup opens"
)
def test_a_downloaded_backup_is_whole_and_counts_as_the_last(
    transactional_db, admin_client, plain, tmp_path, monkeypatch
):
    monkeypatch.setenv("TABLESIDE_DATA", str(tmp_path))
    assert "None has been made yet" in admin_client.get(reverse("admin:index")).text
    (file := tmp_path / "got").write_bytes(admin_client.post(reverse("admin:backup")).getvalue())
    assert backups.migrations_in(file)
    with closing(sqlite3.connect(file)) as backup:
        names = backup.execute("SELECT name FROM campaigns_campaign").fetchall()
    assert names == [("The Long Road",)]
    assert "The last was made on" in admin_client.get(reverse("admin:index")).text


def test_staff_who_are_not_administrators_get_no_backup_mail_or_link(client, admin_user):
    client.force_login(User.objects.create_user("clerk", is_staff=True))
    pages = [reverse("admin:backup"), reverse("admin:test-mail")]
    pages.append(reverse("admin:tableside_user_reset_link", args=[admin_user.pk]))
    assert [client.post(page).status_code for page in pages] == [403, 403, 403]


@pytest.mark.parametrize(
    "address", ["campaigns/campaign/?edition__exact=%00", "tableside/user/%00/change/"]
)
def test_a_nul_in_an_address_is_a_bad_request(admin_client, address):
    assert admin_client.get(f"/admin/{address}").status_code == 400


def test_a_username_that_grows_when_normalised_is_refused(admin_client, plain):
    name, password = "\ufdfa" * 20, "a long password"
    added = admin_client.post(
        reverse("admin:tableside_user_add"),
        {"username": name, "password1": password, "password2": password},
    )
    assert "“Username” is too long: it has 360 characters" in words(added.text)
    errors = Credentials({"username": name, "password": password}).errors
    assert "“Username” is too long: it has 360 characters" in errors["username"][0]


def test_deleting_a_campaign_counts_one_session_as_one(plain):
    plain.play_session()
    assert "3 people here, with 2 characters, 1 session, the" in plain.gm.reads("delete-campaign")
