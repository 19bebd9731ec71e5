"""The worked examples on rolls, Momentum included, against the rules alone."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal
from rules.dice import RandomDice
from rules.grimwild import Outcome, aftermath, assisting, throwing
from rules.grimwild.creation import surprise
from rules.grimwild.effects import Timing
from rules.grimwild.gathering import gather
from rules.grimwild.options import options
from rules.grimwild.rolls import Request, Roller
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import Bond, Condition, Marks, Sheet, Stats
from rules.grimwild.terms import Kind, Stat
from rules.momentum import Currency, Points
from tests.dice import ScriptedDice
from tests.rules.grimwild.sheets import play, roller, throw, tracker


def test_both_sparks_go_on_one_roll():
    pc = roller(stats=Stats(agility=1), spark=2)
    assert play(pc, 2, 6, 6, stat="agility", spark=2).outcome is Outcome.CRITICAL
    assert pc.sheet.spark == 0


def test_a_disaster_pays_back_a_spark():
    pc = roller(stats=Stats(brawn=1), spark=2)
    roll = throw(pc, 3, 1, 8, spark=1, difficulty=1)
    assert (roll.outcome, pc.sheet.spark) == (Outcome.DISASTER, 1)
    aftermath.lock(pc, roll)
    assert pc.sheet.spark == 2


@pytest.mark.parametrize(("before", "after"), [(0, 1), (2, 2)])
def test_a_disaster_pays_one_spark_up_to_the_cap(before, after):
    pc = roller(spark=before)
    play(pc, 1, 1, 7, 8, difficulty=2)
    assert pc.sheet.spark == after


@pytest.mark.parametrize(
    ("faces", "difficulty", "outcome"), [((6, 2, 6), 0, "critical"), ((1, 3, 5, 7), 1, "grim")]
)
def test_an_assister_adds_a_die_and_shares_the_risk(faces, difficulty, outcome):
    pc = roller()
    assisting.assist(Roller(Sheet(), name="Osk", character=2), pc.sheet)
    roll = play(pc, *faces, difficulty=difficulty)
    assert (roll.outcome, roll.at_risk, pc.sheet.setups) == (outcome, ["Osk"], [])
    assert [die.owner for die in roll.dice] == ["", "", "Osk"]


def test_thorns_add_up_and_only_the_mark_clears():
    pc = roller(marks=Marks(wits=True), bloodied=True, rattled=True)
    roll = play(pc, 6, 4, 1, 2, 7, 4, 5, stat="wits", difficulty=2)
    assert (len(roll.thorns), roll.outcome) == (5, Outcome.MESSY)
    assert (pc.sheet.marks.wits, pc.sheet.bloodied, pc.sheet.rattled) == (False, True, True)


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"difficulty": 3}, "without potency"),
        ({"difficulty": 4, "potent": True}, "even with potency"),
    ],
)
def test_the_impossible_is_refused_and_costs_nothing(asked, why):
    pc = roller(marks=Marks(brawn=True), spark=1)
    with pytest.raises(Refusal, match=why):
        play(pc, spark=1, **asked)
    assert (pc.sheet.spark, pc.sheet.marks.brawn) == (1, True)


def test_another_stats_mark_neither_hinders_nor_clears():
    pc = roller(marks=Marks(agility=True))
    assert play(pc, 4, 2).outcome is Outcome.MESSY
    assert pc.sheet.marks.agility


@pytest.mark.parametrize(
    ("faces", "outcome", "offered"),
    [((5, 2), "messy", ["dying"]), ((3, 1), "grim", ["dying", "lasting"]), ((6, 1), "perfect", [])],
)
def test_the_dropped_roll_has_no_thorns_and_never_kills(faces, outcome, offered):
    pc = roller(bloodied=True, rattled=True, dropped=True)
    roll = play(pc, *faces, kind="dropped")
    assert (roll.outcome, [offer.key for offer in aftermath.offers(pc, roll)]) == (outcome, offered)
    assert (pc.sheet.spark, pc.sheet.rattled, pc.sheet.stays_down) == (0, True, bool(offered))


def test_both_harms_are_two_thorns():
    assert len(play(roller(bloodied=True, rattled=True), 4, 4, 1, 1).thorns) == 2


def test_a_messy_defense_prompts_no_new_move():
    roll = play(roller(), 6, 1, 8, kind="defense", difficulty=1)
    assert (roll.outcome, aftermath.prompts_move(roll), aftermath.lets_damage_through(roll)) == (
        "messy",
        False,
        True,
    )


@pytest.mark.parametrize(
    ("sheet", "difficulty", "faces", "outcome", "greater"),
    [
        pytest.param({}, 0, (), "perfect", True, id="nothing against it"),
        pytest.param({"bloodied": True}, 0, (4, 2, 7), "grim", False, id="harm alone"),
        pytest.param({}, 1, (5, 1), "messy", True, id="+1t"),
        pytest.param({}, 2, (5, 1), "messy", True, id="+2t"),
        pytest.param({"rattled": True}, 3, (6, 2, 3), "perfect", False, id="+3t, with harm"),
    ],
)
def test_potency_by_its_table(sheet, difficulty, faces, outcome, greater):
    roll = play(roller(**sheet), *faces, potent=True, difficulty=difficulty)
    assert (roll.outcome, roll.potent_effect) == (outcome, greater)
    assert aftermath.prompts_move(roll) == (outcome != "perfect")


def test_an_automatic_success_spends_no_spark_and_earns_no_momentum():
    pc = roller(spark=1, momentum=1)
    assert aftermath.offers(pc, play(pc, potent=True, spark=1)) == []
    assert pc.sheet.spark == 1


def domain(dice):
    pc = roller("channel-divinity", spark=1, marks=Marks(brawn=False, wits=True))
    tracker(pc.sheet, "channel-divinity", "major-domain").value = dice
    return pc, tracker(pc.sheet, "channel-divinity", "major-domain")


CAST, POTENT = "channel-divinity.cast.major-domain", "channel-divinity.potent"


def test_a_power_pool_gives_the_outcome_and_the_drops():
    pc, pool = domain(4)
    assert play(pc, 6, 3, 2, 5, 1, stat="wits", options=[CAST], spark=1).outcome is Outcome.PERFECT
    assert (pool.value, pc.sheet.spark, pc.sheet.marks.wits) == (2, 0, True)


def test_an_empty_power_pool_is_unusable():
    pc, pool = domain(2)
    assert (play(pc, 1, 3, options=[CAST]).outcome, pool.value) == (Outcome.GRIM, 0)
    with pytest.raises(Refusal, match="is empty"):
        play(pc, options=[CAST])


def test_a_power_pool_is_rolled_even_on_an_automatic_success():
    pc, pool = domain(6)
    assert (play(pc, 1, 2, 2, 3, 3, options=[CAST, POTENT]).outcome, pool.value) == (
        Outcome.PERFECT,
        0,
    )


def test_a_last_die_can_cast_but_not_potently():
    pc, pool = domain(1)
    with pytest.raises(Refusal, match="leaves none to roll"):
        play(pc, options=[CAST, POTENT])
    assert (play(pc, 4, options=[CAST]).outcome, pool.value) == (Outcome.MESSY, 1)


def test_a_reroll_decides_the_drops_too():
    pc, pool = domain(2)
    pc.purse, pc.sheet.bonds = Points(), [Bond(id="b", target="Osk", text="Deep Respect")]
    roll = throw(pc, 1, 5, options=[CAST])
    pc.dice = ScriptedDice(6)
    throwing.reroll(pc, roll, 0, "bonds/b")
    assert (roll.outcome, pool.value) == (Outcome.PERFECT, 2)


def test_contingency_joins_after_the_roll():
    pc = roller("expertise")
    roll = throw(pc, 2, 3, 1, options=["expertise.skillset"])
    pc.dice = ScriptedDice(6, 2, 4)
    throwing.use_late(pc, roll, pc, "expertise.contingency")
    assert (roll.outcome, tracker(pc.sheet, "expertise", "contingency").value) == (
        Outcome.PERFECT,
        2,
    )


def test_a_mastery_six_is_a_critical():
    assert (
        play(
            roller("weapon-mastery"), 2, 1, 6, 8, difficulty=1, options=["weapon-mastery.style"]
        ).outcome
        is Outcome.CRITICAL
    )


def test_five_reads_as_six():
    pc = roller("there-is-no-try", stats=Stats(brawn=3))
    roll = play(pc, 5, 5, 4, options=["there-is-no-try.resolve"])
    assert ([roll.reads(die) for die in roll.dice], roll.outcome) == ([6, 6, 1], Outcome.CRITICAL)


@pytest.mark.parametrize(("thorn", "surges"), [(1, True), (2, False)])
def test_two_ones_make_a_wild_surge(thorn, surges):
    roll = play(roller("sorcery"), 6, 1, thorn, difficulty=1, options=["sorcery.cast"])
    assert (roll.outcome, roll.surges) == (Outcome.PERFECT, surges)


def test_each_talent_has_its_own_free_push():
    pc = roller("mighty", "fearsome")
    play(pc, options=["mighty.push"])
    play(pc, options=["fearsome.push"])
    assert pc.sheet.marks == Marks()
    with pytest.raises(Refusal, match="Choose a stat to mark"):
        play(pc, options=["mighty.push"])
    play(pc, options=["mighty.push"], push_stat="brawn")
    assert pc.sheet.marks == Marks(brawn=True)


def test_a_push_marks_after_the_rolled_mark_has_cleared():
    pc = roller("sorcery", marks=Marks(presence=True))
    play(pc, 4, 4, 2, options=["sorcery.cast", "sorcery.potent"], push_stat="presence")
    assert (pc.sheet.marks.presence, pc.sheet.rattled) == (True, False)


def test_an_interrupt_needs_a_talent_and_a_messy_gives_suspense():
    with pytest.raises(Refusal, match="needs a talent"):
        play(roller(), kind="interrupt")
    roll = play(roller("control"), 4, 2, kind="interrupt", options=["control.hold"])
    assert (
        aftermath.gives_suspense(roll),
        aftermath.prompts_move(roll),
        aftermath.lets_damage_through(roll),
    ) == (True, False, False)


def test_a_montage_suffers_harm_but_leaves_marks_alone():
    pc = roller(bloodied=True, marks=Marks(brawn=True))
    assert (play(pc, 2, 1, 7, kind="montage").outcome, pc.sheet.marks.brawn) == (
        Outcome.DISASTER,
        True,
    )


def test_no_dice_is_no_roll():
    pc = roller("awakened-mind", stats=Stats(brawn=1, wits=1), spark=1)
    tracker(pc.sheet, "awakened-mind", "bastions").lines[0].text = "Psychokinesis"
    cast = ["awakened-mind.psychokinesis"]
    with pytest.raises(Refusal, match="at least 1 die"):
        play(pc, options=cast)
    assert len(play(pc, 4, options=cast, spark=1).dice) == 1
    assert len(play(pc, 4, options=[*cast, "awakened-mind.die"]).dice) == 1
    assert tracker(pc.sheet, "awakened-mind", "power-points").value == 5


def test_a_condition_hinders_only_when_it_is_named():
    pc = roller(conditions=[Condition(id="arm", name="Broken arm")])
    assert play(pc, 4, 4).thorns == []
    assert play(pc, 4, 4, 1, conditions=["arm"]).thorns[0].label == "Broken arm"


@pytest.mark.parametrize(
    ("held", "faces", "asked", "offered", "picked", "after"),
    [
        pytest.param(1, (5, 2), {}, ["tension"], "tension", (1, 1), id="a messy offers Tension"),
        pytest.param(
            1,
            (6, 2, 7),
            {"difficulty": 1},
            ["tension"],
            None,
            (1, 0),
            id="so does a perfect that was cut",
        ),
        pytest.param(3, (6, 1), {}, [], None, (3, 0), id="a full pool is offered nothing"),
        pytest.param(
            1,
            (6, 6),
            {},
            ["momentum"],
            "momentum",
            (3, 0),
            id="a critical pays a point and offers another",
        ),
        pytest.param(
            1,
            (6, 6),
            {"attack": True},
            ["point", "extra"],
            "extra",
            (1, 0),
            id="a critical attack offers an extra one",
        ),
        pytest.param(
            1,
            (6, 6),
            {"attack": True},
            ["point", "extra"],
            None,
            (2, 0),
            id="an unpicked point is still paid",
        ),
        pytest.param(2, (6, 6), {}, [], None, (3, 0), id="the automatic point fills the pool"),
        pytest.param(
            1, (6, 6), {"kind": "defense"}, [], None, (1, 0), id="a defense earns nothing"
        ),
        pytest.param(
            1, (6, 1), {"kind": "montage"}, [], None, (1, 0), id="a montage earns nothing"
        ),
    ],
)
def test_the_outcome_decides_what_momentum_is_offered_and_paid(
    held, faces, asked, offered, picked, after
):
    pc = roller(momentum=held)
    roll = throw(pc, *faces, **asked)
    assert [
        offer.key for offer in aftermath.offers(pc, roll) if offer.key not in aftermath.BONUSES
    ] == offered
    if picked:
        aftermath.take(pc, roll, picked)
    aftermath.lapse(pc, roll)
    assert (pc.purse.points, pc.tension.points) == after


def test_a_reroll_can_avert_a_disaster_and_its_spark():
    pc = roller(momentum=1, bonds=[Bond(id="b", target="Osk", text="Deep Respect")])
    roll = throw(pc, 2, 1, 8, difficulty=1)
    pc.dice = ScriptedDice(6)
    throwing.reroll(pc, roll, 1, "bonds/b")
    aftermath.lock(pc, roll)
    assert (roll.outcome, pc.purse.points, pc.sheet.spark, roll.dice[1].was) == (
        Outcome.MESSY,
        0,
        0,
        [1],
    )


def test_momentum_stands_in_for_spark():
    pc = roller(momentum=2, spark=1)
    assert len(play(pc, 1, 2, 3, 4, spark=1, spark_points=1).dice) == 4
    assert (pc.purse.points, pc.sheet.spark) == (1, 0)


def test_momentum_stands_in_for_a_talents_use():
    pc = roller("spellcraft", momentum=1)
    play(pc, 1, 2, options=["spellcraft.cast"], use_points=1)
    assert (pc.purse.points, tracker(pc.sheet, "spellcraft", "spells").value) == (0, 4)


def test_a_critical_gives_exactly_one_bonus():
    pc = roller()
    roll = play(pc, 6, 6)
    aftermath.take(pc, roll, "bonus-setup")
    assert aftermath.offers(pc, roll) == []
    assert len(play(pc, 1, 1, 1).dice) == 3


@given(st.randoms(use_true_random=False), st.integers(1, 7))
def test_whatever_is_rolled_counters_stay_in_bounds_and_refusals_cost_nothing(chance, level):
    dice = RandomDice(random.Random(chance.random()))
    sheet = surprise(dice, level, Settings())
    pc = Roller(
        sheet, level, character=1, purse=Points(), tension=Points(0, Currency.TENSION), dice=dice
    )
    for _ in range(12):
        kind = chance.choice(list(Kind))
        offered = [option.key for option in options(sheet, kind, Timing.BEFORE)]
        request = Request(
            kind=kind,
            stat=chance.choice(list(Stat)),
            difficulty=chance.randrange(4),
            spark=chance.randrange(2),
            options=chance.sample(offered, min(len(offered), chance.randrange(3))),
            push_stat=chance.choice([None, *Stat]),
            use_points=chance.choice([0, 0, 1]),
        )
        before = sheet.model_dump(), pc.purse.points
        try:
            chances = gather(pc, request).odds
            roll = throwing.throw(pc, request)
        except Refusal:
            assert (sheet.model_dump(), pc.purse.points) == before
            continue
        assert sum(chances.values()) == 1
        assert chances[roll.outcome] > 0
        while offers := aftermath.offers(pc, roll):
            aftermath.take(pc, roll, chance.choice(offers).key)
        aftermath.lapse(pc, roll)
        assert 0 <= sheet.spark <= 2
        assert 0 <= pc.purse.points <= 3
        for path, _, each in sheet.all_trackers():
            assert sheet.bounds((*path, "value"), level).clamp(each.value) == each.value
