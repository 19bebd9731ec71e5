"""Whoever is absent, late or dead, and what one session leaves to the next."""

import pytest
from django.test import Client
from django.urls import reverse

from sessions.models import GameSession, Roll
from tests.cast import HTMX, newest, soup, words
from tests.checking import checked
from tests.examples.scenes import a_night
from tests.hands import Hand


def on_the_display(cast, part):
    page = soup(Client().get(reverse("display", args=[cast.display_token])).text)
    return words(page.select_one(part))


@pytest.fixture
def ada_is_away(plain):
    plain.gm.does("start-session", present=[plain.ben.pc])
    return plain


def test_a_latecomer_says_so_on_their_phone_and_earns_the_nights_xp(ada_is_away):
    Hand(ada_is_away.ada).tap("I’m here")
    assert "I’m here" not in Hand(ada_is_away.ada).buttons()
    ticked = ada_is_away.gm.sees("end-session").select("[name=present][checked]")
    ada_is_away.gm.does("end-session", present=[each["value"] for each in ticked])
    assert ada_is_away.ada.character.xp == 1


def test_the_gm_lets_a_latecomer_in_once(ada_is_away):
    gm, pc = ada_is_away.gm, ada_is_away.ada.pc
    assert "Wren has arrived" in words(gm.sees("gm-screen").select_one("#rail-away button.small"))
    gm.does("arrive", pc)
    assert "here already" in gm.is_refused("arrive", pc)


def test_nobody_arrives_between_sessions(plain):
    assert "No session is under way" in plain.ada.is_refused("arrive", plain.ada.pc)


def test_the_absent_are_neither_assisted_nor_on_the_display(ada_is_away):
    def shown():
        assists = "Assist Wren" in Hand(ada_is_away.ben).buttons()
        return assists, "Wren" in on_the_display(ada_is_away, ".players")

    assert shown() == (False, False)
    ada_is_away.gm.does("arrive", ada_is_away.ada.pc)
    assert shown() == (True, True)


def test_a_session_starts_without_the_last_ones_roll(plain):
    plain.gm.does("start-session")
    plain.ada.rolls(6, 2)
    plain.gm.does("end-session")
    assert "Perfect" in on_the_display(plain, "#latest")
    plain.gm.does("start-session")
    assert "Perfect" not in on_the_display(plain, "#latest") + words(Hand(plain.ada).play)


@pytest.mark.parametrize(("faces", "is_offered"), [((3, 1), True), ((5, 1), False)])
def test_only_a_grim_dropped_roll_offers_the_gm_a_death(plain, faces, is_offered):
    plain.ada.given(bloodied=True, dropped=True)
    Hand(plain.ada).tap("Make the dropped roll", *faces)
    assert ("Dead or retired…" in plain.gm.offers(newest(Roll))) is is_offered
    assert "Dead or retired…" not in plain.ada.offers(newest(Roll))


def test_the_page_of_ones_dead_character_leads_to_a_new_one(plain):
    plain.ada.given(bloodied=True, dropped=True)
    Hand(plain.ada).tap("Make the dropped roll", 3, 1)
    plain.gm.does("set-status", plain.ada.pc, status="dead")
    play = words(plain.ada.sees("character", plain.ada.pc).select_one("[data-pane=play]"))
    assert "Wren is dead" in play
    assert "New character" in play
    assert not [each for each in ("Defend", "Brawn", "4d Dying") if each in play]


def test_treat_offers_only_the_hurt_and_picks_their_harm(plain):
    assert "Nobody in the party has a harm" in words(Hand(plain.ada).tap("Treat").tray)
    plain.ben.given(rattled=True)
    hand = Hand(plain.ada).tap("Treat")
    assert [int(each["value"]) for each in hand.tray.select("[name=ally]")] == [plain.ben.pc]
    hand.tap("Roll Wits", 6, 1)
    assert not plain.ben.sheet.rattled


def test_a_critical_promises_no_pool_before_its_bonus_and_begs_no_reroll(table):
    table.ada.given(momentum=0, backgrounds=[{"name": "Clergy"}, {}])
    table.gm.does("add-pool", text="4d Gate")
    Hand(table.ada).tick("Gate").tap("Roll Brawn", 6, 6)
    offers = " ".join(table.ada.offers(newest(Roll)))
    assert "Keep the roll" in offers
    assert "Reroll" not in offers


def test_a_death_is_in_that_nights_draft_alone_and_costs_the_absent_no_credit(plain):
    cleo = plain.player("Cleo", "Tam")
    plain.gm.does("start-session", present=[plain.ada.pc, plain.ben.pc])
    plain.gm.does("set-status", plain.ada.pc, status="dead")
    plain.gm.does("end-session", present=[plain.ben.pc])
    assert newest(GameSession).write_up == "Wren died.\n\nOsk earned 1 XP."
    plain.gm.does("credit-session", newest(GameSession).pk, cleo.pc)
    assert cleo.character.xp == 1
    plain.play_session(cleo)
    assert "died" not in newest(GameSession).write_up


def test_a_newcomer_catches_up_with_xp_that_was_spent_too(ff):
    ff.gm.does("award-xp", characters=ff.ada.pc, amount=23)
    ff.ada.does("buy-level", ff.ada.pc)
    ff.gm.does("catch-up", ff.ben.pc)
    assert ff.ben.character.xp == 23
    assert "not behind" in ff.gm.is_refused("catch-up", ff.ada.pc)


def test_the_recap_promises_suspense_only_where_it_pays_it(plain, ce):
    for cast in (plain, ce):
        cast.play_session()
        cast.gm.does("start-session")
    assert ["1 suspense to you" in cast.gm.reads() for cast in (plain, ce)] == [True, False]


def test_a_write_up_says_when_its_xp_has_been_corrected_since(plain):
    plain.play_session()
    night, warning = newest(GameSession).pk, "tells the XP otherwise: Wren earned 1 XP."
    assert "otherwise" not in plain.gm.reads("session", night)
    plain.gm.does("attendance", night, present=[plain.ada.pc])
    assert warning in plain.gm.reads("session", night)
    assert "otherwise" not in plain.ada.reads("session", night)
    plain.gm.does("redraft", night)
    assert "otherwise" not in plain.gm.reads("session", night)


def test_a_scene_left_on_the_shelf_is_started_from_the_gms_screen(plain):
    plain.gm.does("write-scene", name="The inn")
    plain.gm.does("start-session")
    [button] = plain.gm.sees("improvise-scene").select("button[hx-post$='/start']")
    assert plain.gm.client.post(button["hx-post"], headers=HTMX).status_code == 204
    assert "The inn" in on_the_display(plain, "#backdrop")
    assert "from the shelf" not in plain.gm.reads("improvise-scene")


def test_ending_a_session_warns_that_an_open_roll_will_roll_its_pool(table):
    table.gm.does("start-session")
    table.gm.does("add-pool", text="4d Gate")
    assert "rolls its pool" not in table.gm.reads("end-session")
    Hand(table.ada).tick("Gate").tap("Roll Brawn", 5, 1)
    assert "a success rolls its pool" in table.gm.reads("end-session")


def test_history_offers_the_dead_with_a_session_that_they_came_to(plain):
    plain.play_session()
    plain.gm.does("set-status", plain.ada.pc, status="dead")
    plain.play_session(plain.ben)
    lists = [plain.gm.sees("history", session=n).select_one("[name=character]") for n in (1, 2)]
    assert ["Wren" in words(each) for each in lists] == [True, False]


def test_xp_that_cannot_be_taken_back_says_how_much_was_spent(ff):
    ff.gm.does("award-xp", characters=ff.ada.pc, amount=30)
    ff.ada.does("buy-level", ff.ada.pc)
    refusal = ff.gm.is_refused("award-xp", characters=ff.ada.pc, amount=-27)
    assert "Wren has only 10 XP, after spending 20" in refusal


def test_nobody_is_offered_support_for_the_dead(table):
    roll = table.ada.rolls(3, 2)
    assert "Support Wren" in " ".join(table.ben.offers(roll))
    with checked(table):
        table.gm.does("set-status", table.ada.pc, status="dead")
    assert table.ben.offers(roll) == []


def test_a_second_tab_is_told_that_its_session_has_started(plain):
    night = a_night(plain)
    plain.gm.does("start-session", planned=night)
    assert "under way already" in plain.gm.is_refused("start-session", planned=night)


def test_corrected_attendance_tells_whose_xp_moved(plain):
    plain.play_session(plain.ada)
    plain.gm.does("attendance", newest(GameSession).pk, present=[plain.ben.pc])
    assert "Present in Session 1: Osk. XP: Wren -1, Osk +1." in plain.ada.reads()


def test_the_recap_tells_two_like_criticals_once(plain):
    plain.gm.does("start-session")
    for _ in range(2):
        plain.ada.rolls(6, 6)
    plain.gm.does("end-session")
    plain.gm.does("start-session")
    assert plain.gm.reads("finish-recap").count("Wren rolled a critical") == 1


def test_an_earlier_night_drafted_afresh_knows_of_no_later_death(plain):
    plain.play_session()
    first = newest(GameSession)
    plain.gm.does("start-session")
    plain.gm.does("set-status", plain.ada.pc, status="dead")
    plain.gm.does("attendance", first.pk, present=[plain.ada.pc])
    plain.gm.does("redraft", first.pk)
    first.refresh_from_db()
    assert first.write_up == "Wren earned 1 XP."


def test_a_write_up_says_when_all_its_xp_has_been_taken_back(plain):
    plain.play_session()
    night = newest(GameSession).pk
    plain.gm.does("attendance", night, present=[])
    assert "otherwise: Nobody earned any." in plain.gm.reads("session", night)
