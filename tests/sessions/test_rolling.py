"""Grimwild's dice, through the controls."""

import pytest

from rules.grimwild.sheet import Marks
from sessions.models import Call, Pool, Roll
from tests.cast import newest, words


def test_one_tap_rolls_with_every_thorn_explained_and_clears_the_mark(plain):
    ada = plain.ada
    ada.given(marks=Marks(brawn=True), bloodied=True, rattled=True)
    ada.does("roll-stat", ada.pc, "brawn", rolls=(6, 2, 1, 7, 3))
    card = words(plain.ben.card(newest(Roll)))
    assert "1t Marked Brawn, 1t Bloodied, 1t Rattled · perfect, cut once" in card
    assert "Messy" in card
    assert not ada.sheet.marks.brawn


@pytest.mark.parametrize(
    ("count", "why"), [(100, "50"), (-1, "0"), ("abc", "whole number"), (49, "at most 50 dice")]
)
def test_a_bad_count_is_refused_and_spends_nothing(plain, count, why):
    plain.ada.given(spark=1)
    assert why in plain.ada.is_refused(
        "roll", plain.ada.pc, stat="brawn", spark=1, extra_dice=count
    )
    assert plain.ada.sheet.spark == 1


def test_real_dice_are_read_and_marked_as_entered_by_hand(plain):
    ada = plain.ada
    ada.given(stats__brawn=3)
    card = words(ada.card(ada.rolls(difficulty=1, faces="6, 4, 2", thorn_faces="7")))
    assert "Messy" in card
    assert "entered by hand" in card


def test_faces_that_the_roll_could_not_show_are_refused(plain):
    ada = plain.ada
    ada.given(stats__brawn=3)
    assert "can’t show 7" in ada.is_refused("roll", ada.pc, stat="brawn", faces="7 4 2")
    assert "takes 3d6, and you entered 2" in ada.is_refused(
        "roll", ada.pc, stat="brawn", faces="4 2"
    )
    assert "takes 0d8" in ada.is_refused(
        "roll", ada.pc, stat="brawn", faces="4 2 1", thorn_faces="7"
    )


def test_free_dice_show_their_total(plain):
    ada = plain.ada
    ada.does("free-dice", notation="d100", rolls=[73])
    assert "= 73" in words(plain.gm.card(newest(Roll)))


def test_the_tray_shows_exact_odds(plain):
    assert "0% Disaster 25% Grim 44.4% Messy 27.8% Perfect 2.8% Critical" in plain.ada.reads(
        "roll", plain.ada.pc, stat="wits"
    )


def test_the_tray_says_why_there_is_no_roll(plain):
    assert "impossible without potency" in plain.ada.reads(
        "roll", plain.ada.pc, stat="wits", difficulty=3
    )


def test_a_roll_that_nobody_could_change_locks_and_pays_at_once(plain):
    roll = plain.ada.rolls(1, 1, 8, difficulty=1)
    assert (roll.stage, plain.ada.sheet.spark, plain.ada.offers(roll)) == ("locked", 1, [])


@pytest.mark.parametrize("how", ["keep", "again", "gm", "end"])
def test_an_open_roll_pays_when_it_is_locked(table, how):
    ada, gm = table.ada, table.gm
    gm.does("start-session")
    roll = ada.rolls(1, 1, 8, difficulty=1)
    assert (roll.stage, ada.sheet.spark, ada.offers(roll)) == (
        "open",
        0,
        ["Reroll…", "Keep the roll Disaster: Wren takes 1 spark."],
    )
    {
        "keep": lambda: ada.does("keep", roll.pk),
        "again": lambda: ada.rolls(4, 4),
        "gm": lambda: gm.does("bank-suspense", roll.pk),
        "end": lambda: gm.does("end-session"),
    }[how]()
    assert ada.sheet.spark == 1
    assert ada.is_refused("reroll", roll.pk, index=0, aspect="traits/first").startswith(
        "That roll is"
    )


def test_support_funds_a_reroll_of_an_open_roll(table):
    ada, ben = table.ada, table.ben
    ada.given(momentum=0)
    roll = ada.rolls(2, 1)
    assert "ask for Support" in ada.offers(roll)[0]
    ben.does("support", ben.seat.pk, to=ada.seat.pk, in_reach=True)
    ada.does("reroll", roll.pk, index=1, aspect="traits/first", rolls=[6])
    assert (ada.momentum, ben.momentum, ada.offers(roll)) == (0, 0, ["Take Momentum"])
    assert "brave" in words(ben.card(roll))


def test_support_needs_the_two_to_see_or_hear_each_other(table):
    assert "see or hear" in table.ben.is_refused("support", table.ben.seat.pk, to=table.ada.seat.pk)


def test_an_offer_is_taken_once(table):
    ada = table.ada
    first = ada.rolls(5, 1)
    ada.does("take-offer", first.pk, "tension")
    assert "no longer on offer" in ada.is_refused("take-offer", first.pk, "tension")
    assert table.campaign.tension == 1


def test_an_offer_lapses_with_the_next_roll(table):
    ada = table.ada
    second = ada.rolls(6, 1)
    ada.rolls(1, 1)
    assert "is over" in ada.is_refused("take-offer", second.pk, "momentum")
    assert (table.campaign.tension, ada.momentum) == (0, 1)


def test_an_extra_attack_arrives_prefilled_and_is_made_once(table):
    ada = table.ada
    first = ada.rolls(6, 6, 1, attack=True, difficulty=1, stat="agility")
    ada.does("take-offer", first.pk, "extra")
    call = newest(Call)
    assert call.record.values == {
        "stat": "agility",
        "difficulty": 1,
        "stakes": "normal",
        "attack": "True",
    }
    ada.rolls(4, 4, 1, call=call.pk, **call.record.values)
    assert "made already" in ada.is_refused("roll", ada.pc, stat="agility", call=call.pk)


def test_an_extra_attack_is_voided_with_its_cause(table):
    ada = table.ada
    first = ada.rolls(6, 6, 1, attack=True, difficulty=1, stat="agility")
    ada.does("take-offer", first.pk, "extra")
    call = newest(Call)
    second = ada.rolls(4, 4, 1, call=call.pk, **call.record.values)
    table.gm.does("undo", first.seq)
    assert Roll.objects.get(pk=second.pk).removed
    assert (ada.momentum, Call.of(table.campaign).count()) == (1, 0)


def test_the_gm_acts_for_a_player_and_the_log_says_so(table):
    gm, ben = table.gm, table.ben
    ben.given(spark=1)
    gm.does("roll", ben.pc, stat="wits", spark=1, rolls=(1, 2, 5))
    gm.does("harm", ben.pc, "bloodied")
    assert (ben.sheet.spark, ben.sheet.bloodied) == (0, True)
    gm.does("award-xp", characters=ben.pc, amount=1)  # the GM's own business
    assert table.campaign.entries.filter(for_seat=ben.seat).count() == 2


def test_nobody_but_the_gm_acts_for_another_player(table):
    ben = table.ben
    for route, args in (("roll-stat", ["wits"]), ("harm", ["bloodied"])):
        assert "Osk’s player or a GM" in table.ada.is_refused(route, ben.pc, *args)


def test_a_called_roll_reaches_that_phone_ready_to_roll_and_the_others_to_assist(plain):
    plain.gm.does(
        "call-roll", plain.ada.pc, stat="agility", kind="defense", difficulty=2, stakes="dire"
    )
    assert "Agility defense, +2t, dire stakes" in words(plain.ada.sees().find(id="calls"))
    assert [words(each) for each in plain.ben.sees().select("#calls button")] == [
        "Assist this roll"
    ]
    call = newest(Call)
    roll = plain.ada.rolls(6, 1, 7, 1, call=call.pk, **call.record.values)
    assert (roll.record.outcome, plain.gm.offers(roll)) == ("messy", ["Deal damage…"])


def test_an_assist_from_another_phone_shows_under_its_owner(plain):
    plain.ben.does("assist", plain.ben.pc, to=plain.ada.pc)
    plain.ada.does("roll-stat", plain.ada.pc, "brawn", rolls=(6, 2, 6))
    card = plain.gm.card(newest(Roll))
    assert words(card.select_one(".lent small")) == "Osk"
    assert "Critical" in words(card)


def test_a_buffs_giver_assists_without_risk(plain):
    ben = plain.ben
    assert "no buff of yours" in ben.is_refused("assist", ben.pc, to=plain.ada.pc, how="buff")
    ben.does("give-buff", ben.pc, to=plain.ada.pc, text="Blessing of speed")
    ben.does("assist", ben.pc, to=plain.ada.pc, how="buff")
    assert plain.ada.rolls(1, 1, 4).record.at_risk == []


def test_a_late_talent_keeps_an_allys_roll_open_for_it(plain):
    plain.ben.given("influence")
    roll = plain.ada.rolls(5, 1)
    assert plain.ben.offers(roll) == ["Influence calling on their bond with you"]
    plain.ben.does("use-late", roll.pk, plain.ben.pc, key="influence.raise", index=0)
    assert "Perfect" in words(plain.ada.card(roll))


def test_a_messy_interrupt_gives_the_suspense_back(plain):
    plain.given(suspense=3)
    plain.ada.given("control")
    plain.gm.does("make-move", "hit-em-hard")
    assert plain.campaign.suspense == 2
    plain.ada.rolls(4, 2, kind="interrupt", options="control.hold")
    assert plain.campaign.suspense == 3


def test_a_group_montage_takes_the_best_and_never_adds_sixes(plain):
    cleo = plain.player("Cleo", "Tam")
    plain.ada.given(bloodied=True)
    plain.gm.does("group-montage", characters=[plain.ada.pc, plain.ben.pc, cleo.pc])
    group = newest(Roll)
    for person, faces in ((plain.ada, (2, 1, 7)), (plain.ben, (6, 3)), (cleo, (6, 1))):
        person.rolls(*faces, kind="montage", call=Call.objects.get(character=person.pc).pk)
    assert words(plain.gm.card(group).select_one(".outcome")) == "Perfect"
    assert plain.ada.sheet.spark == 1


def test_treatment_clears_a_harm_on_a_success(plain):
    plain.ben.given(bloodied=True)
    plain.ada.rolls(2, 1, treats="bloodied", ally=plain.ben.pc)
    assert plain.ben.sheet.bloodied
    plain.ada.rolls(4, 1, treats="bloodied", ally=plain.ben.pc)
    assert not plain.ben.sheet.bloodied


def test_covering_an_ally_is_a_one_die_defense(plain):
    assert "Wren covered Osk" in words(
        plain.gm.card(plain.ada.rolls(5, kind="cover", ally=plain.ben.pc))
    )


@pytest.mark.parametrize(
    ("dice", "faces", "left", "bloodied"),
    [(3, (1, 2, 5), 1, False), (1, (2,), 0, True)],
    ids=["a die is left", "none is left"],
)
def test_bulwark_holds_while_a_die_is_left(plain, dice, faces, left, bloodied):
    plain.ada.given("bulwark", talents__bulwark__trackers__bulwark__value=dice)
    plain.ada.does("ward-off", plain.ada.pc, "bulwark", "bloodied", rolls=faces)
    assert (plain.ada.sheet.talents[0].trackers[0].value, plain.ada.sheet.bloodied) == (
        left,
        bloodied,
    )


def test_a_conditions_pool_counts_down(plain):
    plain.ada.does("damage", plain.ada.pc, name="Dying", severity="urgent", pool=4)
    plain.ada.does(
        "roll-tracker",
        plain.ada.pc,
        f"conditions/{plain.ada.sheet.conditions[0].id}",
        rolls=(1, 2, 5, 6),
    )
    assert plain.ada.sheet.conditions[0].pool == 2


def test_a_prompt_is_answered_once_on_its_card(plain):
    gm = plain.gm
    gm.does("add-pool", text="4d Guards", kind="timer")
    roll = plain.ada.rolls(4, 1)
    assert gm.offers(roll) == ["Deal damage…", "Roll a pool…", "Bank suspense"]
    gm.does("answer-pool", roll.pk, pool=newest(Pool).pk, rolls=(1, 4, 4, 4))
    assert "answered already" in gm.is_refused("bank-suspense", roll.pk)
    assert (newest(Pool).dice, gm.offers(roll)) == (3, [])


def quarrel(cast):
    cast.ada.does("start-quarrel", cast.ada.pc, rival=cast.ben.pc, stakes="Who keeps the map")
    return newest(Roll).pk


def test_a_quarrel_needs_consent(plain):
    ada, row = plain.ada, quarrel(plain)
    assert "isn’t this PC’s turn" in ada.is_refused("roll-quarrel", row, ada.pc)


def test_a_quarrel_pays_spark_once_and_voiding_it_takes_that_back(plain):
    ada, ben, row = plain.ada, plain.ben, quarrel(plain)
    plain.gm.does("answer-quarrel", row, ben.pc, "agree")
    ada.does("roll-quarrel", row, ada.pc, rolls=(4, 4))
    ben.does("roll-quarrel", row, ben.pc, rolls=(5, 1))
    assert "isn’t this PC’s turn" in ada.is_refused("narrate", row, ada.pc)
    ben.does("narrate", row, ben.pc, telling="I just take it.")
    ada.does("narrate", row, ada.pc)
    assert (ada.sheet.spark, ben.sheet.spark, newest(Roll).stage) == (1, 1, "closed")
    plain.gm.does("undo", newest(Roll).seq)
    assert (ada.sheet.spark, ben.sheet.spark) == (0, 0)


def test_a_declined_quarrel_pays_nothing(plain):
    ada, ben = plain.ada, plain.ben
    ben.does("call-off", quarrel(plain))
    assert ada.sheet.spark == 0


def test_only_the_gm_calls_off_a_quarrel_once_dice_are_thrown(plain):
    ada, ben = plain.ada, plain.ben
    ben.does("answer-quarrel", row := quarrel(plain), ben.pc, "agree")
    ada.does("roll-quarrel", row, ada.pc, rolls=(6, 6))
    assert "Only a GM" in ben.is_refused("call-off", row)


def test_a_compromise_pays_both_sides(plain):
    ada, ben = plain.ada, plain.ben
    ben.does("answer-quarrel", row := quarrel(plain), ben.pc, "agree")
    ada.does("roll-quarrel", row, ada.pc, rolls=(6, 6))
    ben.does("roll-quarrel", row, ben.pc, rolls=(6, 2))
    ada.does("answer-quarrel", row, ada.pc, "compromise")
    assert (ada.sheet.spark, ben.sheet.spark) == (1, 1)


def test_a_friend_is_offered_support_only_while_it_would_buy_a_reroll(table):
    ada, ben = table.ada, table.ben
    ada.given(momentum=3)
    assert ben.offers(ada.rolls(1, 2)) == []
    ada.given(momentum=0)
    roll, support = ada.rolls(1, 2), "Support Wren, who can see or hear me Gives 1 Momentum"
    assert (ben.offers(roll), support in table.gm.offers(roll)) == ([support], False)
    table.player("Cleo", "Pip")
    seq = table.campaign.seq
    ben.does("spend-momentum", ben.seat.pk)
    assert "Support" not in ben.news(seq)["entries"][str(roll.seq)]


def test_free_dice_show_what_was_left_out_and_keep_both_notes(plain):
    plain.ada.does("free-dice", notation="4d6kh3 Brawn <b>", note="again", faces="3 1 6 5")
    card = plain.ben.card(Roll.objects.latest("pk"))
    assert [die["data-face"] for die in card.select(".die.old")] == ["1"]
    assert "= 14 Brawn <b>. again" in words(card)
