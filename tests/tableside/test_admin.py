import pytest
from django.urls import reverse

from campaigns.models import Campaign, Entry, Seat
from tests.cast import newest, soup, words


def filled(client, url):
    """What a browser would send for the page's form as it stands."""
    values = {}
    for field in soup(client.get(url).text).select("#content-main form :is(input, select)[name]"):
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
