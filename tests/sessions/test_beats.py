"""A beat is one card, and its consequences stay on it."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from characters.models import Character
from sessions.models import Call, Pool, Roll
from tests.cast import newest, words
from tests.checking import Watch, checked
from tests.hands import Hand


def troll(cast, dice=8):
    cast.gm.does("add-pool", text=f"{dice}d | Troll")
    return newest(Pool).pk


def latest(person):
    return words(person.sees().find(id="latest"))


def cards(person):
    return person.sees().select("#feed > .roll")


def test_an_aimed_roll_and_its_pool_are_one_card_on_every_screen(plain):
    pool = troll(plain)
    with checked(plain):
        plain.ada.rolls(5, 2, 1, 1, 1, 2, 2, 3, 4, 5, pool=pool)
    display = plain.ada.client.get(reverse("display", args=[plain.display_token]))
    for shown in (latest(plain.ben), words(display.text), words(cards(plain.gm)[0])):
        assert ("Messy" in shown, "8d → 2d" in shown) == (True, True)
    assert len(cards(plain.gm)) == 1


def test_damage_a_ward_and_the_dropped_roll_join_the_card(plain):
    ada = plain.ada
    ada.given("bulwark", bloodied=True, talents__bulwark__trackers__bulwark__value=1)
    roll, hand = ada.rolls(2, 1, 3), Hand(ada)
    watch = Watch(plain)
    with watch.step():
        plain.gm.does("answer-damage", roll.pk, to=ada.pc, hit="bloodied")
    with watch.step():
        hand.tap("Roll Bulwark", 2)
    with watch.step():
        hand.tap("Make the dropped roll", 4, 1)
    [card] = cards(plain.ben)
    assert len(card.select(".part")) == 3


def test_bookkeeping_stays_in_history(plain):
    plain.ben.does("assist", plain.ben.pc, to=plain.ada.pc)
    assert "assists Wren" not in words(plain.gm.sees().find(id="feed"))
    assert "assists Wren" in plain.gm.reads("history")


def test_an_open_card_becomes_one_line_when_someone_else_rolls(table):
    table.ada.rolls(4, 1)
    table.ben.rolls(6, 1)
    shown = table.ada.sees().find(id="latest")
    assert "Osk rolled" in words(shown.select_one(".entry"))
    assert words(shown.select_one(".waiting summary")) == "Still open · Wren rolled Brawn"


def test_the_gms_move_stays_on_its_card_until_the_session_ends(plain):
    plain.gm.does("start-session")
    grim = plain.ada.rolls(2, 1)
    plain.ada.rolls(6, 1)
    assert plain.gm.offers(grim) == ["Deal damage…", "Roll a pool…", "Bank suspense"]
    assert not plain.ada.sees().select(".waiting")
    ended = plain.gm.does("end-session")
    assert plain.gm.offers(grim) == []
    plain.gm.does("undo", ended)
    plain.gm.does("bank-suspense", grim.pk)
    assert plain.campaign.suspense == 1


def test_one_move_can_be_two_marks_and_no_more(plain):
    roll, ada = plain.ada.rolls(2, 1), plain.ada
    plain.gm.does("answer-damage", roll.pk, to=ada.pc, hit="wits")
    assert "only a mark" in plain.gm.is_refused("answer-damage", roll.pk, to=ada.pc, hit="rattled")
    plain.gm.does("answer-damage", roll.pk, to=ada.pc, hit="agility")
    assert (ada.sheet.marks.wits, ada.sheet.marks.agility) == (True, True)
    assert plain.gm.offers(roll) == []


def test_a_disaster_takes_a_second_move_and_an_assister_their_share(plain):
    plain.ben.does("assist", plain.ben.pc, to=plain.ada.pc)
    roll = plain.ada.rolls(2, 1, 1, 8, difficulty=1)
    for person in (plain.ada, plain.ben):
        plain.gm.does("answer-damage", roll.pk, to=person.pc, hit="bloodied")
    plain.gm.does("bank-suspense", roll.pk)
    assert "answered already" in plain.gm.is_refused("bank-suspense", roll.pk)


def test_a_criticals_bonus_outlasts_the_next_roll_and_is_listed(plain):
    ada, pool = plain.ada, troll(plain, 4)
    critical = ada.rolls(6, 6, pool=pool)
    ada.rolls(1, 4, 4, 4, 2, 1, stat="wits")
    assert words(ada.sees().select_one(".waiting summary")).startswith("Pick its bonus")
    Hand(ada).tap("Greater effect")
    assert (newest(Pool).dice, ada.offers(critical), ada.sees().select(".waiting")) == (2, [], [])


def test_an_extra_attack_is_the_same_roll_again_on_the_same_card(table):
    ada, hand = table.ada, Hand(table.ada)
    ada.given("weapon-mastery")
    pool = troll(table)
    first = ada.rolls(6, 6, 1, attack=True, options="weapon-mastery.style", pool=pool)
    hand.tap("Extra Attack").tap("Roll it", *[4] * 8, 2, 1, 3)
    assert (len(newest(Roll).record.dice), newest(Roll).pool_id, len(cards(ada))) == (3, pool, 1)
    assert words(cards(ada)[0]).index("8d → 8d") < words(cards(ada)[0]).index(
        "made an Extra Attack"
    )
    assert "Greater effect" in ada.offers(first)


def test_an_extra_attack_rolls_its_power_pool_again(table):
    table.ada.given("channel-divinity")
    key = "channel-divinity.cast.first-minor-domain"
    table.ada.rolls(6, 6, 4, 1, stat="", attack=True, options=key)
    Hand(table.ada).tap("Extra Attack").tap("Roll it", 4, 4, 1)
    assert table.ada.sheet.talents[0].tracker("first-minor-domain").value == 2


def test_a_surge_leaves_the_criticals_bonus(plain):
    plain.ada.given("sorcery", stats__presence=3)
    roll = plain.ada.rolls(6, 6, 1, 1, options="sorcery.cast", difficulty=1)
    Hand(plain.ada).tap("Roll the surge", 4, 2)
    assert plain.ada.offers(roll) == ["Greater effect", "Secondary effect", "Setup"]


def test_greater_effect_leaves_no_secondary_effect_on_the_last_die(plain):
    roll = plain.ada.rolls(6, 6, pool=troll(plain, 2))
    plain.ada.does("take-offer", roll.pk, "bonus-greater", rolls=[4])
    assert plain.ada.offers(newest(Roll)) == ["Push to finish it…"]
    assert "die was dropped" in plain.ada.is_refused("settle-pool", newest(Roll).pk, "secondary")


def test_opening_a_tray_changes_nothing(table):
    roll = table.ada.rolls(2, 1)
    seq = table.campaign.seq
    for person in (table.gm, table.ada):
        person.sees("roll", table.ada.pc)
        person.post("roll-tray", table.ada.pc)
    assert (table.campaign.seq, "Reroll…" in table.ada.offers(roll)) == (seq, True)


def test_a_call_names_its_target_and_still_rolls_without_it(plain):
    pool = troll(plain)
    plain.gm.does("call-roll", plain.ada.pc, stat="wits", pool=pool)
    assert "aimed at Troll" in words(plain.ada.sees().find(id="calls"))
    plain.gm.does("scrap", "pool", pool)
    Hand(plain.ada).tap("Roll it", 5, 1)
    assert (newest(Roll).pool_id, Call.of(plain.campaign).count()) == (None, 0)


def test_each_die_keeps_its_source(table):
    roll = table.ada.rolls(faces="2 1")
    table.ada.does("reroll", roll.pk, index=1, aspect="traits/first", rolls=[6])
    assert "Entered by hand: 2 Rolled here: 6" in words(table.ben.card(roll))


def test_a_reward_that_waits_for_keep_is_announced(table):
    table.ada.given(momentum=2)
    offers = table.ada.offers(table.ada.rolls(6, 6))
    assert "Take Momentum" not in offers
    assert offers[-1].startswith("Keep the roll")
    assert "Momentum" in offers[-1]


def test_ticking_potent_costs_what_the_talent_says(plain):
    ada, ben = plain.ada, plain.ben
    ada.given("spellcraft")
    ada.rolls(options="spellcraft.cast", potent=True)
    uses = {tracker.id: tracker.value for tracker in ada.sheet.talents[0].trackers}
    assert (uses["spells"], uses["potent-spells"]) == (4, 1)
    ben.given("channel-divinity")
    ben.rolls(*[4] * 5, options="channel-divinity.cast.major-domain", potent=True)
    assert ben.sheet.talents[0].tracker("major-domain").value == 5


def test_treating_and_covering_need_someone(plain):
    plain.ada.given(bloodied=True)
    assert "whom you treat" in plain.ada.is_refused(
        "roll", plain.ada.pc, stat="wits", treats="bloodied"
    )
    assert "whom you cover" in plain.ada.is_refused("roll", plain.ada.pc, kind="cover")


def test_the_target_is_remembered_through_a_defense_until_it_is_finished(plain):
    hand = Hand(plain.ada)
    troll(plain, 2)
    hand.tick("Troll").tap("Roll Brawn", 4, 1, 1, 4)
    hand.tap("Defend").tap("Roll Agility", 6, 1)
    hand.tap("Roll Brawn", 4, 1, 1)
    hand.tap("Roll Brawn", 4, 1)
    assert (newest(Pool).dice, newest(Roll).pool_id) == (0, None)


def test_an_assist_is_taken_back_by_a_second_tap(plain):
    hand = Hand(plain.ben).tap("Assist Wren")
    assert len(plain.ada.sheet.setups) == 1
    hand.tap("Assist Wren")
    assert plain.ada.sheet.setups == []


def test_a_tray_of_a_voided_roll_says_so(table):
    roll = table.ada.rolls(2, 1)
    table.gm.does("undo", roll.seq)
    assert "voided" in table.ada.is_refused("reroll", roll.pk, index=0, aspect="traits/first")


def quarrel(cast):
    cleo = cast.player("Cleo", "Tam")
    cast.ada.does("start-quarrel", cast.ada.pc, rival=cast.ben.pc, stakes="The map")
    cast.ben.does("answer-quarrel", newest(Roll).pk, cast.ben.pc, "agree")
    return newest(Roll), cleo


def test_an_assist_joins_the_side_of_a_quarrel_and_cannot_call_it_off(plain):
    row, cleo = quarrel(plain)
    Hand(cleo).tap("Assist Osk")
    voices = newest(Roll).record.voices
    assert (voices[2].assists, plain.ben.sheet.setups) == (voices[1].id, [])
    assert "Only a GM" in cleo.is_refused("call-off", row.pk)


@pytest.mark.parametrize(("faces", "waits"), [((3, 1), False), ((6, 1), True)])
def test_only_an_undecided_quarrel_outlasts_its_session(plain, faces, waits):
    plain.gm.does("start-session")
    row, _cleo = quarrel(plain)
    plain.ada.does("roll-quarrel", row.pk, plain.ada.pc, rolls=(6, 1))
    plain.ben.does("roll-quarrel", row.pk, plain.ben.pc, rolls=faces)
    ended = plain.gm.does("end-session")
    assert bool(plain.ada.offers(row)) is waits
    plain.gm.does("undo", ended)
    assert plain.ada.offers(row)


def test_a_joiner_does_not_end_a_quarrel_by_compromise(plain):
    row, cleo = quarrel(plain)
    cleo.does("join-quarrel", row.pk, cleo.pc, agenda="Burn it")
    for person in (plain.ada, plain.ben, cleo):
        person.does("roll-quarrel", row.pk, person.pc, rolls=(6, 1))
    cleo.is_refused("answer-quarrel", row.pk, cleo.pc, "compromise")
    assert "Compromise Ends it for both, so agree first" in plain.ada.offers(row)


def test_a_quarrel_under_a_later_roll_lies_open_and_comes_back_with_its_next_move(plain):
    row, cleo = quarrel(plain)
    cleo.rolls(6, 2)
    assert Hand(plain.ada).play.select(f"#waiting-{row.seq}[open]")
    plain.ada.does("roll-quarrel", row.pk, plain.ada.pc, rolls=(6, 1))
    for person in (plain.ada, plain.spectator):
        assert "The map" in words(person.sees().select_one("#latest > .entry"))
    assert "Choose for the players" in words(plain.gm.card(row))


def test_a_quarrel_offers_the_spark_that_is_held_and_momentum(table):
    row, _ = quarrel(table)
    tray = table.ada.sees("roll-quarrel", row.pk, table.ada.pc)
    assert (tray.select("[name=spark]"), len(tray.select("[name=points]"))) == ([], 2)
    table.ada.does("roll-quarrel", row.pk, table.ada.pc, points=1, rolls=(1, 2, 3))
    assert table.ada.momentum == 0


def test_the_migration_gathers_old_entries_into_beats(table):
    ada = table.ada
    first = ada.rolls(6, 6, attack=True, pool=troll(table, 2))
    Hand(ada).tap("Extra Attack").tap("Roll it", 4, 4, 2, 1)
    table.gm.does("answer-damage", newest(Roll).pk, to=ada.pc, hit="wits")
    beats = dict(table.campaign.entries.values_list("seq", "beat"))
    table.campaign.entries.update(beat=None)
    migration = import_module("campaigns.migrations.0005_entries_know_their_beat")
    migration.find_beats(apps, SimpleNamespace(connection=connection))
    assert dict(table.campaign.entries.values_list("seq", "beat")) == beats
    assert beats[table.campaign.seq] == first.seq


def test_a_reroll_brings_its_card_back_on_every_screen(table):
    roll = table.ada.rolls(2, 1)
    table.ben.rolls(6, 1)
    assert len(table.ada.sees().select(".waiting .die")) == 2
    with checked(table):
        table.ada.does("reroll", roll.pk, index=1, aspect="traits/first", rolls=[5])
    assert latest(table.ada).startswith("Wren rolled")


def test_a_pools_roll_that_is_undone_is_offered_again(plain):
    plain.ada.rolls(4, 1, 1, 1, pool=troll(plain, 2))
    pools_roll = newest(Roll)
    plain.ada.rolls(2, 1)
    plain.gm.does("undo", pools_roll.seq)
    Hand(plain.ada).tap("Roll the pool", 1, 4)
    assert (newest(Pool).dice, plain.ada.sees().select(".waiting")) == (1, [])


def test_a_mastered_theorem_brings_its_die_and_one_control_makes_it_potent(plain):
    lines = {
        "talents__spellcraft__trackers__theorems__lines__line-1__text": "Fire Lance",
        "talents__mastered-theorem__trackers__theorem__lines__line-1__text": "fire lance",
    }
    plain.ada.given("spellcraft", "mastered-theorem", **lines)
    hand = Hand(plain.ada).tap("Fire Lance")
    assert "2 left" in words(hand.tray.find(id="tray-potent-row"))
    assert "Potent spell" not in words(hand.tray.find(id="tray-options-row"))
    hand.tap("Roll", 4, 2, 1)


def test_the_table_returns_to_the_character_last_played(plain):
    plain.ada.does("new-character", name="Ysolde")
    plain.ada.sees("character", newest(Character).pk)
    assert words(plain.ada.sees().h1) == "Ysolde"


def test_play_lists_three_owed_choices_and_the_next_when_one_is_made(plain):
    def listed():
        return [int(each["id"].split("-")[1]) for each in Hand(plain.ada).play.select(".waiting")]

    *criticals, _newest = (plain.ada.rolls(6, 6) for _ in range(5))
    seqs = [roll.seq for roll in reversed(criticals)]
    assert listed() == seqs[:3]
    plain.gm.does("undo", seqs[0])
    assert listed() == seqs[1:]
