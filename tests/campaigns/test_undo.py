import pytest

from campaigns.models import Entry
from rules.grimwild.sheet import Bond, Marks
from sessions.models import Roll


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
        "brawn: 2 → 3",
        "Mighty · From the quarry",
        "spark: 1 → 0",
        "marks › wits: yes → no",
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
    ada.does("undo", second)
    assert "spark stops at 0" in ada.reads()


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
    assert "has changed since" in ada.is_refused("undo", first)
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
