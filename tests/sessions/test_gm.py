"""Pools, challenges, moves, breaks and optional rules, through the GM's controls."""

import pytest

from rules.grimwild.sheet import Arc, Condition, Marks
from sessions.models import Call, Pool, Prep, Roll
from tests.cast import newest, words


def pool(cast, text, **more):
    cast.gm.does("add-pool", text=text, **more)
    return newest(Pool).pk


def dice_in(pk):
    return Pool.objects.get(pk=pk).dice


def test_a_timer_drops_its_low_dice(plain):
    plain.gm.does(
        "roll-pool",
        timer := pool(plain, "6d Collapsing bridge", kind="timer"),
        rolls=(1, 3, 4, 4, 6, 2),
    )
    assert dice_in(timer) == 3


def test_nothing_dropped_gives_a_secondary_effect(plain):
    plain.ada.rolls(4, 1, 4, 5, 6, 6, pool=(task := pool(plain, "4d Lock")))
    assert "gains a secondary effect" in words(plain.ada.card(newest(Roll)))
    assert (dice_in(task), plain.ada.offers(newest(Roll))) == (4, [])


@pytest.mark.parametrize(("choice", "left", "marked"), [("secondary", 1, False), ("push", 0, True)])
def test_a_last_die_that_survives_leaves_a_choice(plain, choice, left, marked):
    ada = plain.ada
    ada.rolls(6, 1, 5, pool=(task := pool(plain, "1d Lock")))
    card = newest(Roll)
    assert ada.offers(card) == ["Secondary effect", "Push to finish it…"]
    ada.does("settle-pool", card.pk, choice, stat="wits")
    assert (dice_in(task), ada.sheet.marks.wits, ada.offers(card)) == (left, marked, [])
    assert f"1d → {left}d" in ada.reads()


def test_a_push_for_the_last_die_suggests_the_stat_that_was_rolled(plain):
    plain.ada.given(marks__brawn=True)
    plain.ada.rolls(6, 1, 5, stat="wits", pool=pool(plain, "1d Lock"))
    tray = plain.ada.sees("settle-pool", newest(Roll).pk, "push")
    assert tray.select_one("[checked]")["value"] == "wits"
    assert "Brawn (marked, so bloodied)" in words(tray)


def test_the_gm_can_pay_for_a_last_die(plain):
    plain.given(suspense=2)
    plain.gm.does("roll-pool", timer := pool(plain, "1d Guards", kind="timer"), rolls=[6])
    plain.gm.does("settle-pool", newest(Roll).pk, "suspense")
    assert (dice_in(timer), plain.campaign.suspense) == (0, 1)


def test_greater_effects_stack_and_wait_for_the_bonus(plain):
    roll = plain.ada.rolls(6, 6, potent=True, difficulty=1, pool=(task := pool(plain, "6d Gate")))
    assert dice_in(task) == 6
    plain.ada.does("take-offer", roll.pk, "bonus-greater", rolls=(2, 5, 5, 6))
    assert dice_in(task) == 3
    plain.gm.does("undo", roll.seq)
    assert dice_in(task) == 6


def test_greater_effect_can_deplete_a_pool_unrolled(plain):
    plain.ada.rolls(potent=True, pool=(task := pool(plain, "1d Gate")))
    assert (dice_in(task), newest(Roll).record.roll.faces) == (0, [])


def test_a_grim_leaves_the_pool_alone(plain):
    plain.ada.rolls(3, 1, pool=(task := pool(plain, "4d Gate")))
    assert (dice_in(task), newest(Roll).card) == (4, "roll")


def test_smite_takes_a_die_after_the_pool_is_rolled(plain):
    plain.ada.given("oathsworn")
    plain.ada.rolls(4, 1, 1, 4, 4, 4, pool=(task := pool(plain, "4d | Wight")))
    plain.ada.does("settle-pool", newest(Roll).pk, "smite")
    assert (dice_in(task), plain.ada.sheet.talents[0].tracker("smite").value) == (2, 2)


def test_a_rest_is_for_everyone_and_undoes_as_one(plain):
    plain.ada.given(
        "bulwark",
        talents__bulwark__trackers__bulwark__value=1,
        marks=Marks(brawn=True, wits=True),
        rattled=True,
        conditions=[Condition(name="Broken arm")],
    )
    plain.ben.given(bloodied=True)
    before = plain.ada.sheet, plain.ben.sheet
    rest = plain.gm.does("rest")
    sheet = plain.ada.sheet
    assert (sheet.marks, sheet.rattled, plain.ben.sheet.bloodied) == (Marks(), False, False)
    assert (len(sheet.conditions), sheet.talents[0].trackers[0].value) == (1, 1)
    plain.gm.does("undo", rest)
    assert (plain.ada.sheet, plain.ben.sheet) == before


def test_downtime_rolls_the_factions_and_empties_one_goal(plain):
    plain.gm.does("prepare", kind="faction", name="The Guild")
    first, second = (
        pool(plain, text, faction=newest(Prep).pk)
        for text in ("4d Bribe the watch", "6d Take the docks")
    )
    plain.ada.given(story=0, conditions=[Condition(id="arm", name="Broken arm")])
    before = plain.campaign.seq
    plain.gm.does(
        "downtime", goal=second, ended=f"{plain.ada.pc}:arm", rolls=(1, 2, 5, 6, 4, 4, 5, 6, 6, 3)
    )
    assert (dice_in(first), newest(Roll).record.roll.left, dice_in(second)) == (2, 5, 0)
    assert (plain.ada.sheet.story, plain.ada.sheet.conditions) == (2, [])
    plain.gm.does("undo", before + 1)
    assert (dice_in(first), dice_in(second), plain.ada.sheet.story) == (4, 6, 0)


def test_a_pasted_crucible_offers_two_words(plain):
    plain.gm.does(
        "prepare", kind="crucible", name="Moods", tables="\n".join(f"word{at}" for at in range(36))
    )
    plain.gm.does("roll-tables", newest(Prep).pk, rolls=(2, 5))
    assert "word25 / word10" in words(plain.gm.card(newest(Roll)))


@pytest.mark.parametrize(
    ("move", "asked", "suspense", "sparks"),
    [
        ("foreshadow", {}, 1, (0, 0)),
        ("cutaway", {}, 2, (0, 0)),
        ("buildup", {}, 2, (1, 1)),
        ("entangle", {}, 2, (1, 0)),
        ("counter", {}, 0, (0, 0)),
        ("counter", {"prompted": True}, 1, (0, 0)),
    ],
)
def test_a_move_pays_or_costs_what_it_should(plain, move, asked, suspense, sparks):
    plain.given(suspense=1)
    plain.gm.does("make-move", move, character=plain.ada.pc, **asked)
    assert (plain.campaign.suspense, plain.ada.sheet.spark, plain.ben.sheet.spark) == (
        suspense,
        *sparks,
    )


def test_a_challenge_spends_its_own_suspense_first_and_some_moves_cost_tension(table):
    gm, troll = table.gm, pool(table, "8d | Troll")
    table.given(tension=2)
    for _ in range(2):
        gm.does("add", "pool", troll, "moves")
    smash, regrow = (move.id for move in newest(Pool).record.moves)
    gm.edits(f"moves/{regrow}/tension", 2, "pool", troll)
    for move in (smash, smash, regrow):
        gm.does("use-move", troll, move)
    assert (newest(Pool).suspense, table.campaign.tension) == (0, 0)
    assert "1 suspense" in gm.is_refused("use-move", troll, smash)
    assert "2 Tension" in gm.is_refused("use-move", troll, regrow)


def test_a_fail_state_can_be_a_rival_timer(plain):
    gm, rite = plain.gm, pool(plain, "6d | The rite")
    gm.does("add", "pool", rite, "fail_states")
    state = newest(Pool).record.fail_states[0].id
    gm.edits(f"fail_states/{state}/text", "4d Moonset", "pool", rite)
    gm.does("fail-timer", rite, state)
    assert (newest(Pool).name, newest(Pool).kind) == ("Moonset", "timer")


def test_reaching_a_fail_state_loses_the_challenge(plain):
    gm, rite = plain.gm, pool(plain, "6d | The rite")
    gm.does("add", "pool", rite, "fail_states")
    state = newest(Pool).record.fail_states[0].id
    gm.does("fail-state", rite, state)
    assert "no task that is still open" in plain.ada.is_refused(
        "roll", plain.ada.pc, stat="wits", pool=rite
    )


def test_a_ritual_needs_its_anchors(plain):
    ritual = {"name": "Still the bell", "source": "Osk’s god"}
    assert "2 or 3 anchors" in plain.gm.is_refused("ritual", anchors="Low tide", **ritual)


def test_a_ritual_is_played_as_a_challenge(plain):
    ritual = {"name": "Still the bell", "source": "Osk’s god"}
    plain.gm.does("ritual", anchors="Low tide\nThe clapper", **ritual)
    assert (newest(Pool).can_be_aimed_at, newest(Pool).dice) == (True, 6)
    assert "Anchor: The clapper" in plain.ada.reads()


def test_a_prepared_monster_can_be_brought_in_again_and_again(plain):
    plain.gm.does("prepare", kind="monster", name="Ogre")
    plain.gm.edits("tier", "elite", "prep", ogre := newest(Prep).pk)
    for _ in range(2):
        plain.gm.does("bring-in", ogre)
    assert (
        list(Pool.objects.values_list("name", "kind", "dice", "suspense"))
        == [("Ogre", "challenge", 4, 2)] * 2
    )


def test_the_spotlight_goes_to_whoever_has_waited_longest(plain):
    def waiting():
        return words(plain.gm.sees().find(id="spotlight").strong)

    plain.ada.rolls(4, 4)
    assert waiting() == "Osk"
    plain.gm.does("make-move", "spotlight", character=plain.ben.pc)
    assert waiting() == "Wren"
    plain.gm.does("start-session", present=[plain.ben.pc])
    assert waiting() == "Osk"


def test_carousing_costs_a_minor_treasure_and_pays_everyone(plain):
    plain.ada.does("add", "campaign", plain.campaign.pk, "treasure")
    plain.ada.does("carouse", plain.campaign.shared.treasure[0].id)
    assert (plain.campaign.shared.treasure, plain.ben.sheet.spark, Call.objects.count()) == (
        [],
        1,
        2,
    )


@pytest.fixture
def grimdark(plain):
    plain.configure(flavour="grimdark")
    return plain


def test_in_grimdark_only_rest_clears_a_mark(grimdark):
    grimdark.ada.given(marks=Marks(brawn=True))
    grimdark.ada.rolls(4, 4, 1)
    assert grimdark.ada.sheet.marks.brawn
    assert "Only rest clears a mark" in grimdark.gm.reads()


def test_in_grimdark_supplies_are_tracked(grimdark):
    assert grimdark.ada.sheet.trackers[0].label == "Supplies"


def test_in_grimdark_the_dropped_roll_has_one_die(grimdark):
    grimdark.ada.given(dropped=True)
    assert len(grimdark.ada.rolls(4, kind="dropped").record.dice) == 1


def test_in_grimdark_no_pc_casts_a_potent_spell(grimdark):
    ada = grimdark.ada
    ada.given("spellcraft")
    assert "bars PCs from potent spells" in ada.is_refused(
        "roll", ada.pc, options="spellcraft.potent"
    )


def test_in_grimdark_the_dice_answer_a_vex(grimdark):
    grimdark.gm.does("vex", grimdark.ada.pc, rolls=[3])
    assert "vexed: freeze" in grimdark.ada.reads()


@pytest.mark.parametrize(("flavour", "level"), [("noblebright", 2), ("high_fantasy", 3)])
def test_some_flavours_start_higher(plain, flavour, level):
    plain.configure(flavour=flavour)
    assert plain.player("Cleo", "Tam").character.level == level


def test_cozy_fantasy_pays_xp_only_for_a_changed_bond_or_a_closed_arc(plain):
    plain.configure(flavour="cozy_fantasy")
    plain.ada.given(arcs=[Arc(id="home", text="Find Belonging")])
    plain.ada.does("close-arc", plain.ada.pc, "home")
    plain.play_session()
    plain.play_session()
    assert (plain.ada.character.xp, plain.ben.character.xp) == (1, 0)


def test_cozy_fantasy_has_tame_stakes(plain):
    plain.configure(flavour="cozy_fantasy")
    assert plain.ada.rolls(4, 4).record.request.stakes == "tame"


def test_tokens_refill_when_everyone_is_out(plain):
    ada, ben = plain.ada, plain.ben
    plain.configure(token_initiative=True)
    for person in (ada, ada, ben):
        person.does("spend-token", person.pc)
    assert "no token left" in ada.is_refused("spend-token", ada.pc)
    ben.does("spend-token", ben.pc)
    assert (ada.sheet.tokens, ben.sheet.tokens) == (2, 2)
