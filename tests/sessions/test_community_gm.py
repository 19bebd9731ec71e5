"""The Community Edition's pools and moves, through the GM's controls."""

import pytest

from sessions.models import Call, Pool, Prep, Roll
from tableside.porting.campaign.exporting import export
from tests.cast import newest, words
from tests.sessions.test_porting import upload


def pool(cast, text, **more):
    cast.gm.does("add-pool", text=text, **more)
    return newest(Pool).pk


def dice_in(pk):
    return Pool.objects.get(pk=pk).written_dice


@pytest.mark.parametrize(
    ("choice", "left", "marked"), [("secondary", "4d", False), ("push", "3d", True)]
)
def test_a_task_pool_that_loses_no_die_leaves_a_push_or_a_pivot(ce, choice, left, marked):
    ce.given(suspense=1)
    ce.ada.rolls(6, 1, 4, 5, 6, 6, pool=(task := pool(ce, "4d Lock")))
    card = newest(Roll)
    assert ce.ada.offers(card) == ["Pivot, for a secondary effect", "Push to remove a die…"]
    assert "push or pivot" in ce.gm.is_refused("settle-pool", card.pk, "suspense")
    ce.ada.does("settle-pool", card.pk, choice, stat="wits")
    assert (dice_in(task), ce.ada.sheet.marks.wits) == (left, marked)
    assert "choice is made" in ce.ada.is_refused("settle-pool", card.pk, "push", stat="wits")


def test_the_gm_pays_to_take_a_die_from_a_timer_that_lost_none(ce):
    ce.given(suspense=2)
    ce.gm.does("roll-pool", timer := pool(ce, "3d Guards", kind="timer"), rolls=(4, 4, 6))
    card = newest(Roll)
    paid = ce.gm.does("settle-pool", card.pk, "suspense")
    assert (dice_in(timer), ce.campaign.suspense, ce.gm.offers(card)) == ("2d", 1, [])
    ce.gm.does("undo", paid)
    assert (dice_in(timer), ce.campaign.suspense) == ("3d", 2)


def test_the_gm_pays_once_to_take_a_die_from_a_pool_on_a_sheet(ce):
    ce.configure(flavour="grimdark")
    ce.given(suspense=2)
    ce.ada.does("roll-tracker", ce.ada.pc, "trackers/supplies", rolls=(4, 4, 5, 6))
    card = newest(Roll)
    assert ce.gm.offers(card) == ["Remove a die for 1 suspense"]
    ce.gm.does("press-tracker", card.pk)
    assert (ce.ada.sheet.trackers[0].value, ce.campaign.suspense) == (3, 1)
    ce.gm.is_refused("press-tracker", card.pk)


def test_an_emptied_phase_gives_way_to_the_next_and_undo_brings_it_back(ce):
    task = pool(ce, "2d + 4D Siege")
    assert "set up 2d+4d Siege" in ce.ada.reads()
    rolled = ce.gm.does("roll-pool", task, drop_first=1, rolls=[3])
    assert (dice_in(task), "It is done" in ce.ada.reads()) == ("4d", False)
    ce.gm.does("undo", rolled)
    assert (dice_in(task), Pool.objects.get(pk=task).size) == ("2d+4d", 2)


def test_only_a_timers_last_phase_prompts_a_move(ce):
    timer = pool(ce, "1d+1d Flood", kind="timer")
    ce.gm.does("roll-pool", timer, rolls=[1])
    assert ce.gm.offers(newest(Roll)) == []
    ce.gm.does("roll-pool", timer, rolls=[1])
    assert "Bank suspense" in ce.gm.offers(newest(Roll))


def test_linked_pools_are_edited_on_the_pools_page(ce, plain):
    task = pool(ce, "1d Gate")
    ce.gm.edits("phases", "2 + 8d", "pool", task)
    assert dice_in(task) == "1d+2d+8d"
    ce.gm.edits("dice", 0, "pool", task)
    assert dice_in(task) == "2d+8d"
    assert "4d+4d" in ce.gm.is_refused("edit", "pool", task, "phases", value="lots")
    old = pool(plain, "1d Gate")
    assert "no linked pools" in plain.gm.is_refused("edit", "pool", old, "phases", value="4d")


def test_a_prepared_linked_threat_starts_again_from_its_first_phase(ce):
    ce.gm.does("prepare", name="Springs", kind="battleground")
    prep = newest(Prep)
    prep.data = prep.data | {"threats": [{"id": "geyser", "text": "1d+2d Geyser"}]}
    prep.save()
    ce.gm.does("bring-in", prep.pk)
    geyser = newest(Pool).pk
    ce.gm.does("roll-pool", geyser, rolls=[1])
    ce.gm.does("roll-pool", geyser, rolls=[1, 2])
    assert dice_in(geyser) == "1d+2d"


def test_a_pool_that_is_written_wrong_is_refused_with_the_reason(ce):
    for text, reason in {
        "4d+ Siege": "a + between them",
        "4d+0d Siege": "1 to",
        "4d+4d": "then a name",
        "10d | Troll": "2d to 8d",
        "4d+1d | Troll": "2d to 8d",
    }.items():
        assert reason in ce.gm.is_refused("add-pool", text=text)


def test_the_moves_are_the_editions_own(ce):
    tray = ce.gm.reads("moves")
    assert ("Lock Down" in tray, "Entangle" in tray, "Story moves" in tray) == (True, False, False)
    ce.gm.is_refused("make-move", "recap")
    ce.gm.does("make-move", "foreshadow")
    ce.gm.does("make-move", "build-up")
    assert (ce.campaign.suspense, ce.ada.sheet.spark) == (1, 1)
    troll = pool(ce, "8d | Troll")
    ce.gm.does("make-move", "hit-hard", pool=troll)
    assert (ce.campaign.suspense, newest(Pool).suspense) == (1, 1)
    ce.gm.does("make-move", "vigilance-strike")
    assert "none left" in ce.gm.is_refused("make-move", "counter")


def test_the_gm_banks_suspense_for_the_leader_and_each_assister(ce):
    for helper in (ce.ben, ce.player("Cleo", "Tam")):
        helper.does("assist", helper.pc, to=ce.ada.pc, how="assist")
    roll = ce.ada.rolls(4, 1, 2, 3)
    for _ in range(3):
        ce.gm.does("bank-suspense", roll.pk)
    ce.gm.is_refused("bank-suspense", roll.pk)
    assert (roll.record.outcome, ce.campaign.suspense) == ("messy", 3)


def test_each_session_after_the_first_opens_with_one_suspense(ce):
    ce.play_session()
    assert ce.campaign.suspense == 0
    started = ce.gm.does("start-session", present=[ce.ada.pc])
    assert ce.campaign.suspense == 1
    ce.gm.does("finish-recap")
    assert ce.campaign.suspense == 1
    ce.gm.does("undo", started)
    assert ce.campaign.suspense == 0
    ce.play_session()
    assert ce.campaign.suspense == 1


def test_the_gm_calls_for_any_difficulty_at_the_editions_stakes(ce):
    tray = ce.gm.sees("call-roll", ce.ada.pc)
    assert [each["value"] for each in tray.select("[name=stakes]")] == [
        "low",
        "regular",
        "high",
        "dire",
    ]
    ce.gm.does("call-roll", ce.ada.pc, stat="wits", difficulty=0, thorns=6, stakes="high")
    assert newest(Call).record.label == "Wits action, +6t, high stakes"


def test_a_ritual_has_an_invocation_and_no_foe_has_a_role_that_is_gone(ce):
    assert "Begin the invocation" in words(ce.gm.sees("ritual"))
    assert "marauder" not in ce.gm.get("prep-list").text.lower()
    assert "overseer" not in ce.gm.get("pool", pool(ce, "4d Gate")).text


@pytest.mark.django_db(transaction=True)
def test_linked_pools_outlast_an_export(ce):
    siege = pool(ce, "2d+4d+8d Siege")
    upload(b"".join(export(ce.campaign.pk)))
    assert (newest(Pool).pk != siege, newest(Pool).written_dice) == (True, "2d+4d+8d")
