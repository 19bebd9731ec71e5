import json

import pytest

from campaigns.models import Entry
from rules.grimwild.sheet import Bond, Marks
from sessions.models import Pool, Prep, Roll, Threat
from tests.cast import newest, soup, words


def test_the_gm_sees_before_and_after_and_undoes_each(plain):
    gm, ada = plain.gm, plain.ada
    ada.given(
        "healer",
        "mighty",
        "bulwark",
        talents__mighty__notes="From the quarry",
        spark=1,
        marks=Marks(wits=True),
    )
    before = ada.sheet
    raised, dropped = ada.edits("stats/brawn", 3), ada.does("drop-talent", ada.pc, "mighty")
    roll = ada.rolls(4, 4, 4, 1, stat="wits", spark=1)
    history = gm.reads("history", character=ada.pc)
    for change in (
        "Wren’s Brawn: 2 → 3",
        "Mighty · From the quarry",
        "spark: 1 → 0",
        "Wren’s Wits: marked → unmarked",
    ):
        assert change in history
    for seq in (dropped, roll.seq, raised):
        gm.does("undo", seq)
    assert ada.sheet == before
    assert "undone" in ada.card(roll)["class"]


def test_players_undo_their_own_edits_once(plain):
    ada = plain.ada
    edit = ada.edits("notes", "Oops")
    assert "their own edits" in plain.ben.is_refused("undo", edit)
    ada.does("undo", edit)
    assert "undone already" in ada.is_refused("undo", edit)


def test_players_undo_no_dice(plain):
    ada = plain.ada
    assert "ask the GM" in ada.is_refused("undo", ada.rolls(1, 1).seq)


def test_voiding_a_roll_takes_back_its_chain_and_nobody_elses_play(table):
    ada, ben = table.ada, table.ben
    roll = ada.rolls(1, 1)
    ada.does("reroll", roll.pk, index=0, aspect="traits/first", rolls=[4])
    ada.does("take-offer", roll.pk, "tension")
    ben.does("take-offer", ben.rolls(5, 1).pk, "tension")
    table.gm.does("answer-damage", roll.pk, to=ada.pc, hit="bloodied")
    table.gm.does("undo", roll.seq)
    assert (ada.momentum, table.campaign.tension, ada.sheet.bloodied) == (1, 1, False)
    assert [die.text for die in ada.card(roll).select(".die")] == ["1", "4", "1"]


def test_undoing_a_pick_offers_it_again(table):
    roll = table.ada.rolls(6, 1)
    table.gm.does("undo", table.ada.does("take-offer", roll.pk, "momentum"))
    assert (table.ada.momentum, table.ada.offers(roll)[0]) == (1, "Take Momentum")


def test_a_counter_that_moved_is_adjusted_within_its_bounds(plain):
    ada = plain.ada
    first, second = ada.does("take-spark", ada.pc), ada.does("take-spark", ada.pc)
    lost = ada.does("take-spark", ada.pc)
    ada.does("undo", lost)
    assert ada.sheet.spark == 2
    ada.does("undo", first)
    assert ada.sheet.spark == 1
    ada.does("less", "character", ada.pc, "spark")
    assert "Undo this first: Ada changed Wren’s spark from 1 to 0." in ada.is_refused(
        "undo", second
    )


def test_a_later_change_blocks_until_the_gm_undoes_the_rest(plain):
    gm, ada, ben = plain.gm, plain.ada, plain.ben
    ada.given(bloodied=True)
    ben.given(rattled=True)
    rest = gm.does("rest")
    gm.does("harm", ada.pc, "bloodied")
    assert "Undo this first: Wren is bloodied." in gm.is_refused("undo", rest)
    gm.does("undo", rest, rest=True)
    assert (ada.sheet.bloodied, ben.sheet.rattled) == (True, True)


def test_edits_undo_in_turn_and_an_undo_can_be_taken_back(plain):
    ada = plain.ada
    first, second = ada.edits("notes", "One"), ada.edits("notes", "Two")
    assert "a change to Wren’s notes since" in ada.is_refused("undo", first)
    ada.does("undo", second)
    back = ada.does("undo", ada.does("undo", first))
    assert (ada.sheet.notes, Entry.objects.get(campaign=plain.campaign, seq=first).undone_by) == (
        "One",
        None,
    )
    ada.does("undo", back)
    assert ada.sheet.notes == ""


def test_a_removed_item_returns_to_its_place(plain):
    plain.ada.given(bonds=[Bond(id=name, target=name) for name in "abc"])
    plain.ada.does("undo", plain.ada.does("remove", "character", plain.ada.pc, "bonds/b"))
    assert [bond.id for bond in plain.ada.sheet.bonds] == ["a", "b", "c"]


def test_a_voided_roll_can_be_restored(plain):
    roll = plain.ada.rolls(1, 1, 8, difficulty=1)
    plain.gm.does("undo", plain.gm.does("undo", roll.seq))
    assert (Roll.objects.get().removed, plain.ada.sheet.spark) == (False, 1)


@pytest.mark.parametrize("route", ["reset-invite", "reset-display", "archive"])
def test_access_is_not_undone(plain, route):
    seq = plain.gm.does(route)
    plain.gm.does("reopen")
    assert "concerns access" in plain.gm.is_refused("undo", seq)


def test_a_player_is_not_told_to_undo_what_only_the_gm_can(plain):
    own = plain.ada.edits("name", "Wrenna")
    plain.gm.edits("name", "Wrennifer", row=plain.ada.pc)
    assert "ask the GM" in plain.ada.is_refused("undo", own)


def ways_on(person, seq):
    """The buttons under the refusal of an undo, each with what it sends."""
    refusal = soup(person.post("undo", seq).text)
    return {words(each): json.loads(each["hx-vals"]) for each in refusal.select("button")}


def undo_both(gm, seq):
    return gm.does("undo", seq, **ways_on(gm, seq)["Undo both"])


@pytest.fixture
def spent_support(ff):
    ff.ada.given(momentum=0)
    given = ff.ben.does("support", ff.ben.seat.pk, to=ff.ada.seat.pk, in_reach=True)
    ff.ada.does("spend-momentum", ff.ada.seat.pk)
    return given


def test_support_that_was_spent_is_not_taken_back(ff, spent_support):
    assert "ask the GM. Ada spent 1 Momentum." in ff.ben.is_refused("undo", spent_support)


def test_a_player_cant_take_the_later_play_along(ff, spent_support):
    ff.ben.is_refused("undo", spent_support, along=ff.campaign.seq)


def test_the_gm_cant_leave_one_end_of_support(ff, spent_support):
    assert list(ways_on(ff.gm, spent_support)) == ["Undo both"]
    ff.gm.is_refused("undo", spent_support, rest=True)


def test_the_gm_undoes_both_in_one_tap_and_puts_both_back_in_another(ff, spent_support):
    both = undo_both(ff.gm, spent_support)
    assert (ff.ada.momentum, ff.ben.momentum) == (0, 1)
    ff.gm.does("undo", both)
    assert (ff.ada.momentum, ff.ben.momentum) == (0, 0)
    assert "Morgan put back: Ben gave Ada 1 Momentum" in ff.ada.reads()


def test_a_point_that_was_spent_stays_spent_though_another_was_earned(ff, spent_support):
    ff.gm.does("more", "seat", ff.ada.seat.pk, "momentum")
    assert "Ada spent 1 Momentum" in ff.gm.is_refused("undo", spent_support)


def test_undo_both_takes_nothing_that_the_gm_was_not_shown(plain):
    first = plain.ada.edits("notes", "One")
    plain.ada.edits("notes", "Two")
    shown = ways_on(plain.gm, first)["Undo both"]
    plain.ada.edits("notes", "Three")
    assert "Undo them all" in plain.gm.is_refused("undo", first, **shown)


@pytest.mark.parametrize(
    ("first", "second", "took"), [(6, 7, "4 Damage, and 3 Stress"), (10, 3, "3 Stress")]
)
def test_a_hit_that_overflowed_into_stress_is_named(ff, first, second, took):
    hit = ff.gm.does("hurt", ff.ada.pc, amount=first)
    ff.gm.does("hurt", ff.ada.pc, amount=second)
    assert f"Undo this first: Wren took {took}." in ff.gm.is_refused("undo", hit)
    undo_both(ff.gm, hit)
    assert (ff.ada.sheet.damage, ff.ada.sheet.unplaced_stress) == (0, 0)


def test_a_hit_is_taken_from_under_one_that_did_not_overflow(ff):
    hit = ff.gm.does("hurt", ff.ada.pc, amount=6)
    ff.gm.does("hurt", ff.ada.pc, amount=3)
    ff.gm.does("undo", hit)
    assert ff.ada.sheet.damage == 3


def test_an_overflow_is_not_put_back_once_what_it_overflowed_is_gone(ff):
    first, second = (ff.gm.does("hurt", ff.ada.pc, amount=amount) for amount in (6, 7))
    undone = ff.gm.does("undo", second)
    ff.gm.does("undo", first)
    assert "Later play builds on this" in ff.gm.is_refused("undo", undone)


@pytest.mark.parametrize("rest", ["long-rest", "short-rest"])
def test_undoing_a_heal_brings_no_damage_back_through_a_rest(ff, rest):
    ff.gm.does("hurt", ff.ada.pc, amount=4)
    healed = ff.gm.does("hurt", ff.ada.pc, amount=3, heals=True)
    ff.gm.does(rest, *([ff.ada.pc] if rest == "short-rest" else []))
    assert "Rest." in ff.gm.is_refused("undo", healed)


def test_a_point_that_was_lost_at_the_cap_went_by_the_one_before(plain):
    _, second, _ = (plain.ada.does("take-spark", plain.ada.pc) for _ in range(3))
    assert "Wren is at 2 spark already." in plain.ada.is_refused("undo", second)


def test_a_pool_that_was_rolled_again_holds_its_first_roll(plain):
    plain.gm.does("add-pool", text="4d Bridge")
    first = plain.gm.does("roll-pool", newest(Pool).pk, rolls=[1, 6, 6, 6])
    plain.gm.does("roll-pool", newest(Pool).pk, rolls=[6, 6, 6])
    undo_both(plain.gm, first)
    assert newest(Pool).dice == 4


@pytest.mark.parametrize(("route", "what"), [("harm", "bloodied"), ("mark", "brawn")])
def test_the_first_of_two_blows_is_held_by_what_the_second_came_to(plain, route, what):
    first = plain.gm.does(route, plain.ada.pc, what)
    plain.gm.does(route, plain.ada.pc, what)
    assert "Later play builds on this. Undo this first" in plain.gm.is_refused("undo", first)


def test_a_mark_is_not_held_by_harm_that_owed_nothing_to_it(plain):
    mark = plain.gm.does("mark", plain.ada.pc, "brawn")
    plain.gm.does("harm", plain.ada.pc, "bloodied")
    plain.gm.does("undo", mark)
    assert (plain.ada.sheet.marks.brawn, plain.ada.sheet.bloodied) == (False, True)


@pytest.fixture
def spent_suspense(plain):
    """A roll whose move was banked, and the move that the suspense paid for."""
    roll = plain.ada.rolls(1, 1)
    plain.gm.does("bank-suspense", roll.pk)
    return roll.seq, plain.gm.does("make-move", "counter")


def test_suspense_that_was_left_goes_when_its_spending_is_undone(plain, spent_suspense):
    roll, move = spent_suspense
    assert list(ways_on(plain.gm, roll)) == ["Undo both", "Undo it, but leave suspense"]
    plain.gm.does("undo", roll, rest=True)
    plain.gm.does("undo", move)
    assert plain.campaign.suspense == 0


def test_a_roll_is_not_put_back_without_the_point_that_went_later(plain, spent_suspense):
    roll, move = spent_suspense
    voided = plain.gm.does("undo", roll, rest=True)
    plain.gm.does("undo", move)
    assert "Undo this first: Morgan undid" in plain.gm.is_refused("undo", voided)


def test_spent_suspense_cant_be_left_while_its_card_would_bank_it_again(plain, spent_suspense):
    assert list(ways_on(plain.gm, spent_suspense[1] - 1)) == ["Undo both"]


def test_harm_that_an_undone_rest_cleared_returns_when_the_later_harm_is_voided(plain):
    gm, ada = plain.gm, plain.ada
    ada.given(bloodied=True)
    rest, roll = gm.does("rest"), ada.rolls(1, 1)
    gm.does("answer-damage", roll.pk, to=ada.pc, hit="bloodied")
    gm.does("undo", rest, rest=True)
    gm.does("undo", roll.seq)
    assert ada.sheet.bloodied


def test_voiding_a_roll_takes_the_dropped_roll_that_came_of_it(plain):
    gm, ada = plain.gm, plain.ada
    before, roll = ada.sheet, ada.rolls(1, 1)
    gm.does("answer-damage", roll.pk, to=ada.pc, hit="bloodied", dire=True)
    ada.rolls(4, 1, kind="dropped")
    assert ada.sheet.stays_down
    gm.does("undo", roll.seq)
    assert ada.sheet == before


def test_a_monster_that_was_brought_in_and_revealed_is_undone(plain):
    gm = plain.gm
    gm.does("prepare", kind="monster", name="Troll")
    prep = newest(Prep).pk
    gm.does("add", "prep", prep, "parts")
    gm.edits(f"parts/{newest(Prep).record.parts[0].id}/text", "8d | Troll", "prep", prep)
    brought = gm.does("bring-in", prep, hidden=True)
    gm.does("reveal", "pool", newest(Pool).pk)
    gm.does("undo", brought)
    assert newest(Pool).removed


def test_damage_that_is_undone_after_the_next_beat_is_offered_again(plain):
    roll = plain.ada.rolls(1, 1)
    dealt = plain.gm.does("answer-damage", roll.pk, to=plain.ada.pc, hit="bloodied")
    plain.ada.rolls(6, 1)
    plain.gm.does("undo", dealt)
    assert "Deal damage…" in plain.gm.offers(roll)


def test_a_hits_damage_is_corrected_after_the_next_check(ff):
    ff.gm.does("add-threat", name="Golem", hp=20)
    ff.gm.does("reveal", "threat", golem := newest(Threat).pk)
    attack = {"ability": "fight", "kind": "attack", "victim": f"threat-{golem}"}
    ff.ada.does("check", ff.ada.pc, rolls=[9], **attack)
    hit = newest(Roll)
    ff.ada.does("deal-damage", hit.pk, amount=14)
    mistyped = ff.campaign.entries.filter(quiet=False).latest("seq").seq
    ff.ada.does("check", ff.ada.pc, rolls=[2], **attack)
    ff.gm.does("undo", mistyped)
    ff.ada.does("deal-damage", hit.pk, amount=4)
    assert newest(Threat).record.damage == 4


def test_a_reroll_is_held_by_the_point_that_its_dice_earned(table):
    roll = table.ada.rolls(6, 1)
    rerolled = table.ada.does("reroll", roll.pk, index=1, aspect="traits/first", rolls=[6])
    table.ada.does("keep", roll.pk)
    assert "Undo this first: Ada kept the roll." in table.gm.is_refused("undo", rerolled)


def test_a_move_that_was_banked_again_is_not_put_back_as_well(plain):
    roll = plain.ada.rolls(1, 1)
    undone = plain.gm.does("undo", plain.gm.does("bank-suspense", roll.pk))
    plain.gm.does("bank-suspense", roll.pk)
    assert "banked 1 suspense" in plain.gm.is_refused("undo", undone)


def test_damage_is_not_put_back_on_a_voided_roll(plain):
    roll = plain.ada.rolls(1, 1)
    dealt = plain.gm.does("answer-damage", roll.pk, to=plain.ada.pc, hit="bloodied")
    undone = plain.gm.does("undo", dealt)
    plain.gm.does("undo", roll.seq)
    assert "Undo this first: Morgan voided" in plain.gm.is_refused("undo", undone)


def test_what_was_put_back_is_not_undone_twice(table):
    spent = table.ada.does("spend-momentum", table.ada.seat.pk)
    back = table.gm.does("undo", table.gm.does("undo", spent))
    table.gm.does("undo", spent)
    assert "undone already" in table.gm.is_refused("undo", back)
