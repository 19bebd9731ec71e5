"""What each talent does to a roll. The expected values are read off the talents' summaries."""

import pytest

from rules import Refusal
from rules.grimwild import aftermath, assisting, throwing
from rules.grimwild.catalogue import TALENTS, WORDS
from rules.grimwild.effects import EFFECTS
from rules.grimwild.gathering import gather
from rules.grimwild.rolls import Request, Roller
from rules.grimwild.sheet import Marks, Stats
from rules.grimwild.terms import ArcanaKind, PoolType
from rules.grimwild.trackers import Arcana, Tracker
from tests.dice import ScriptedDice
from tests.rules.grimwild.sheets import play, roller, sheet_with, throw, tracker

# Each line: the kind of roll, the options, then "dice thorns flags", and what it costs.
# The PC has Brawn 1, Agility 1, Wits 2 and Presence 3, taps Brawn, and faces +1t.
BEFORE = """
action    bardsong.sway                                  | 3 0 potent | bardsongs
interrupt bardsong.interrupt                             | 3 1        | bardsongs
story     bardic-lore.lore                               | 3 1        |
story     dynamic-entrance.arrival                       | 3 1        |
action    forked-tongue.time                             | 1 0 potent |
action    forked-tongue.push                             | 1 0 potent | free-push
montage   jack-of-all-trades.montage                     | 3 1        |
action    fearsome.push                                  | 1 0 potent | free-push
action    into-the-fray.lead                             | 1 1 sharp  |
action    mighty.time                                    | 1 0 potent |
action    mighty.push                                    | 1 0 potent | free-push
action    warsongs.sway                                  | 3 0 potent | warsongs
interrupt warsongs.interrupt                             | 3 1        | warsongs
action    channel-divinity.cast.first-minor-domain       | 4 1        |
action    channel-divinity.cast.major-domain channel-divinity.potent | 5 0 potent | major-domain
action    healer.heal                                    | 2 1        |
action    rings-false.follow-up                          | 2 1        |
action    sermons.time                                   | 1 0 potent |
action    sermons.push                                   | 1 0 potent | free-push
cover     shepherd.cover                                 | 2 1        |
action    awaken.roused                                  | 3 1        |
action    herbalism.major                                | 1 0 potent | major-potion
action    primordial-bonds.cast.air                      | 3 1        | air
action    primordial-bonds.cast.fire primordial-bonds.potent | 3 0 potent | fire fire
action    primordial-bonds.cast.air primordial-bonds.blend.water | 4 1 | air water
action    verdant-whispers.listen                        | 2 1        |
action    weapon-mastery.style                           | 2 1        |
action    arcane-training.cast                           | 2 1        | spells
action    arcane-training.potent                         | 2 0 potent | potent-spells
interrupt control.hold                                   | 1 1        | free-push
interrupt control.held                                   | 1 1        |
interrupt measured-tones.calm                            | 1 1        | free-push
interrupt discipline.interrupt                           | 1 1        | interrupts
action    discipline.odds                                | 1 0        | flow
action    discipline.technique                           | 1 1        | flow
action    discipline.grace discipline.share              | 1 0 potent | flow flow
action    primordial-forces.release.air-charged          | 1 0 potent | air-charged
action    there-is-no-try.resolve                        | 1 1 sharp  |
defense   aegis.shield aegis.several                     | 2 1        | free-push
action    authority.push                                 | 1 0 potent | free-push
action    challenge.foe                                  | 2 1        |
interrupt challenge.interrupt                            | 1 1        |
dropped   dauntless.dropped                              | 3 1        |
action    divine-blessing.cast divine-blessing.potent    | 3 0 potent | minor-domain
action    rebuke.answer                                  | 2 1        |
action    hunters-mark.prowess hunters-mark.weakness     | 4 1        |
action    animal-companion.trick                         | 3 1        |
action    animal-companion.untrained                     | 1 1        |
action    keen-senses.track                              | 1 0 potent |
action    relentless.traverse                            | 1 0 potent |
montage   scout-ahead.flashback                          | 3 1        | story
interrupt scout-ahead.interrupt                          | 1 1        |
defense   seasoned-hunter.warned                         | 2 1        |
action    sharpshooter.time                              | 1 0 potent |
action    sharpshooter.push                              | 1 0 potent | free-push
action    trophies.cast trophies.major                   | 4 0 potent |
action    expertise.skillset                             | 2 1        |
montage   according-to-plan.flashback                    | 3 1        | story
action    eldritch-affinity.cast                         | 3 1        |
action    opportunist.pounce                             | 2 1        |
action    sorcery.cast sorcery.potent maelstrom.storm    | 3 0 potent sharp |
action    wisps.own                                      | 2 1        | wisps
action    sorcery.cast wrath.strike-back                 | 4 0 potent |
action    hex.curse                                      | 3 1        |
action    ritualist.rite                                 | 2 1        |
action    visions.ask                                    | 3 1        |
story     wayfarer.teleport                              | 2 1        | free-push
action    spellcraft.cast familiar.relay                 | 2 1        | spells free-push
action    spellcraft.potent prepared-spell.reveal        | 2 0 potent | potent-spells story
action    alchemist.major                                | 1 0 potent |
action    spellcraft.cast mastered-theorem.mastered      | 3 1        | spells
action    mastered-theorem.potent                        | 3 0 potent | potent-casting
action    trophies.cast arcanist.attuned                 | 5 1        |
action    ingenuity.tinker ingenuity.time                | 2 0 potent |
action    ingenuity.push                                 | 1 0 potent | free-push
action    anchorshot.restrain                            | 1 0 potent |
action    automatons.job.automaton-2                     | 2 1        |
action    double-barreled-blunderbuss.fire.drill-shot double-barreled-blunderbuss.second.blast-core | 1 0 potent | drill-shot blast-core
action    grenades.throw grenades.potent                 | 1 0 potent | grenades
action    mechanical-mount.feat.feature-3                | 1 0 potent | feature-3
action    steamhammer.smash                              | 6 0 potent |
defense   swiftwing.glide                                | 4 1        |
action    awakened-mind.telepathy awakened-mind.potent   | 3 0 potent | power-points power-points
action    awakened-mind.biodynamics awakened-mind.die    | 1 1        | power-points power-points
action    awakened-mind.clairsentience awakened-mind.touchstone | 3 1 | power-points power-points
action    awakened-mind.metacreation awakened-mind.unhurt | 2 1       | power-points power-points
action    awakened-mind.psychokinesis psychic-warrior.follow-up | 2 1 |
action    awakened-mind.transposition wilder.wild        | 2 2        | power-points
interrupt mind-seed.interrupt                            | 1 1        | interrupts
interrupt tumultuous-mind.interrupt                      | 1 1        |
""".strip().splitlines()

# Each line: the kind of roll, the option, the faces, and the spark that it pays or the words shown.
REWARDS = """
defense wordplay.banter          | 6 1   | foolish
action  into-the-fray.lead       | 1 1   | gets a setup
action  joyful-warrior.joy       | 6 6   | 1
action  overkill.more            | 6 6   | secondary effect
action  healer.heal              | 6 6 1 | 1
action  healer.heal              | 6 5 1 | 0
cover   shepherd.cover           | 6 1   | 1
action  weapon-mastery.style     | 6 1 6 | 1
action  weapon-mastery.style     | 1 1 6 | 0
interrupt control.held           | 6 6   | 1
interrupt measured-tones.calm    | 4 1   | 1
action  primordial-forces.charge | 6 6   | store a charge
action  rebuke.answer            | 6 6 1 | 1
action  hunters-mark.weakness    | 1 1 6 1 | 1
action  hunters-mark.weakness    | 6 1 1 1 | 0
action  lurker.unseen            | 6 1   | learn a secret
action  visions.ask              | 5 1   | Patience
""".strip().splitlines()

# Each line: the kind of roll, the helper's option, then the dice in all, and whether they are at risk.
ASSISTS = """
action  bardsong.melody              | 3 safe
defense shepherd.assist              | 4 at-risk
action  tactician.tagged             | 3 safe
action  tether.assist                | 3 at-risk
defense guardian.assist              | 4 at-risk
action  hunters-mark.guide           | 4 safe
defense seasoned-hunter.warn         | 3 safe
action  wisps.assist                 | 3 safe
action  automatons.assist.automaton-1 | 3 at-risk
""".strip().splitlines()

TESTED_ONE_BY_ONE = {
    *(
        "influence.raise",
        "frenzy.frenzied",
        "flesh-wounds.stacks",
        "blessed.redo",
        "got-your-back.rescue",
    ),
    *(
        "swift-recovery.recover",
        "lightning-reflexes.dodge",
        "mind-over-matter.cleared",
        "oathsworn.unbowed",
    ),
    *(
        "oathsworn.bloodied",
        "oathsworn.rattled",
        "dauntless.cut",
        "expertise.contingency",
        "opportunist.bonus",
    ),
    *("spelleater.essence", "pact.gift", "eldritch-weaponry.flourish", "arcane-specialty.school"),
    *("mind-thief.feed", "tumultuous-mind.defend"),
}


def ready(keys, **fields):
    """A PC with the talents behind these options, and everything charged up."""
    pc = roller(*dict.fromkeys(key.split(".")[0] for key in keys), **fields)
    for _, holder, each in pc.sheet.all_trackers():
        if each.kind != "text":
            each.value = holder.size(each, 1) + (each.id == "fire")
    if mind := pc.sheet.talent("awakened-mind"):
        mind.tracker("bastions").lines[0].text = keys[0].split(".")[1]
    return pc


def counts(sheet):
    return {"story": sheet.story} | {each.id: each.value for _, _, each in sheet.all_trackers()}


@pytest.mark.parametrize("line", BEFORE)
def test_a_talents_option_changes_the_roll_as_written(line):
    (kind, *keys), (dice, thorns, *flags), costs = (part.split() for part in line.split("|"))
    pc = ready(keys, stats=Stats(brawn=1, agility=1, wits=2, presence=3))
    asked = {"kind": kind, "stat": "brawn", "difficulty": 1, "options": keys, "push_stat": "wits"}
    before, planned = counts(pc.sheet), gather(pc, Request(**asked)).roll
    roll = throw(pc, *[4] * (len(planned.dice) + len(planned.thorns)), **asked)
    assert (len(roll.counted), len(roll.thorns)) == (int(dice), int(thorns))
    assert [flag for flag in ("potent", "sharp") if getattr(roll, flag)] == flags
    assert counts(pc.sheet) == {key: held - costs.count(key) for key, held in before.items()}


@pytest.mark.parametrize("line", REWARDS)
def test_a_talents_reward_is_paid_as_written(line):
    asked, faces, expected = (part.strip() for part in line.split("|"))
    kind, key = asked.split()
    roll = play(pc := ready([key]), *map(int, faces.split()), kind=kind, options=[key])
    for offer in aftermath.offers(pc, roll):
        if offer.key.startswith("reward"):
            aftermath.take(pc, roll, offer.key)
    if expected.isdigit():
        assert pc.sheet.spark == int(expected)
    else:
        assert expected in " ".join(map(str, roll.remarks))


def with_helper(key):
    pc, helper = roller(), ready([key])
    helper.name, helper.character, pc.ally = "Osk", 2, {2: helper.sheet}.get
    return pc, helper


@pytest.mark.parametrize("line", ASSISTS)
def test_a_talent_changes_an_assist_as_written(line):
    (kind, key), (dice, risk) = (part.split() for part in line.split("|"))
    pc, helper = with_helper(key)
    assisting.assist(helper, pc.sheet, option=key)
    assert play(pc, *[4] * int(dice), kind=kind).at_risk == ["Osk"] * (risk == "at-risk")


def test_every_effect_has_a_test():
    keys = {
        ".".join(word.split(".")[:2])
        for line in (*BEFORE, *REWARDS, *ASSISTS)
        for word in line.split()
        if "." in word
    }
    assert keys | TESTED_ONE_BY_ONE == {
        f"{talent}.{name}" for talent in EFFECTS for name in EFFECTS[talent]
    }


@pytest.mark.parametrize("rule", TALENTS.values(), ids=TALENTS)
def test_the_effects_agree_with_the_catalogue(rule):
    effects = EFFECTS.get(rule.key, {}).values()
    assert any(effect.potent for effect in effects) == rule.grants_potency
    assert any(effect.interrupts for effect in effects) == rule.grants_interrupt
    pools = [rule.tracker(key) for effect in effects for key in effect.pools]
    assert any(pool.pool_type is PoolType.POWER for pool in pools) == rule.grants_power_pool
    assert all(
        effect.bastion == WORDS.bastions[effect.label].stats for effect in effects if effect.bastion
    )


def test_frenzy_turns_marks_into_dice():
    pc = ready(["frenzy"], marks=Marks(brawn=True, wits=True), bloodied=True)
    assert (len((roll := play(pc, 4, 4, 4, 4)).dice), roll.thorns) == (4, [])


def test_nothing_cancels_flesh_wounds():
    pc = roller("flesh-wounds", "blessed", "oathsworn")
    tracker(pc.sheet, "flesh-wounds", "extra-bloodied").value = 1
    roll = throw(pc, 1, 1, 7, 7, difficulty=1)
    pc.dice = ScriptedDice(6, 1, 8)
    throwing.use_late(pc, roll, pc, "blessed.redo")
    assert roll.outcome == "messy"


def test_blessed_rolls_again_without_thorns_and_pays_for_a_perfect():
    roll = throw(pc := roller("blessed"), 1, 1, 8, difficulty=1)
    pc.dice = ScriptedDice(6, 1)
    throwing.use_late(pc, roll, pc, "blessed.redo")
    aftermath.lock(pc, roll)
    assert (roll.outcome, pc.sheet.spark, tracker(pc.sheet, "blessed", "uses").value) == (
        "perfect",
        1,
        0,
    )


def test_influence_raises_an_allys_die_but_not_your_own():
    pc, bard = with_helper("influence")
    roll = throw(pc, 5, 1)
    throwing.use_late(pc, roll, bard, "influence.raise", index=0)
    assert (roll.outcome, tracker(bard.sheet, "influence", "uses").value) == ("perfect", 1)
    assert throwing.late_options(bard.sheet, roll, own=True) == []


def test_got_your_back_rescues_a_grim():
    pc, fighter = with_helper("got-your-back")
    assert throwing.late_options(fighter.sheet, throw(pc, 4, 1), own=False) == []
    roll, fighter.dice = throw(pc, 3, 1), ScriptedDice(2, 6)
    throwing.use_late(pc, roll, fighter, "got-your-back.rescue")
    aftermath.lock(pc, roll)
    assert (roll.outcome, pc.sheet.spark, fighter.sheet.spark) == ("perfect", 1, 1)


def test_opportunist_adds_a_bonus_to_an_allys_critical():
    pc, rogue = with_helper("opportunist")
    roll = throw(pc, 6, 6)
    throwing.use_late(pc, roll, rogue, "opportunist.bonus")
    assert aftermath.bonuses_left(roll) == 2


def test_a_gift_overwrites_anyones_die_once():
    pc, warlock = with_helper("pact")
    tracker(warlock.sheet, "pact", "gift-faces").lines[0].text = "6"
    roll = throw(pc, 1, 1)
    throwing.use_late(pc, roll, warlock, "pact.gift.line-1", index=1)
    assert (roll.outcome, throwing.late_options(warlock.sheet, roll, own=False)) == ("perfect", [])


def test_essence_raises_a_casting_die_and_surges():
    roll = throw(pc := ready(["sorcery", "spelleater"]), 5, 2, options=["sorcery.cast"])
    throwing.use_late(pc, roll, pc, "spelleater.essence", index=0)
    assert (roll.outcome, roll.surges) == ("perfect", True)


def test_eldritch_weaponry_follows_a_perfect():
    roll = throw(pc := roller("eldritch-weaponry"), 6, 2)
    throwing.use_late(pc, roll, pc, "eldritch-weaponry.flourish")
    assert pc.sheet.talent("eldritch-weaponry").free_pushes == 0


def test_swift_recovery_clears_another_stats_mark():
    roll = play(pc := roller("swift-recovery", marks=Marks(wits=True)), 6, 1)
    aftermath.take(pc, roll, "clear-wits")
    assert pc.sheet.marks == Marks()


@pytest.mark.parametrize(("stat", "thorns"), [("agility", ()), ("brawn", (1, 1))])
def test_lightning_reflexes_ease_only_agility_defenses(stat, thorns):
    assert len(
        play(
            roller("lightning-reflexes"), 4, 4, *thorns, kind="defense", stat=stat, difficulty=2
        ).thorns
    ) == len(thorns)


def test_mind_over_matter_pays_for_a_cleared_mark():
    play(pc := roller("mind-over-matter", marks=Marks(brawn=True)), 4, 4, 1)
    assert pc.sheet.spark == 1


@pytest.mark.parametrize(
    ("harm", "stat", "dice"),
    [("bloodied", "brawn", 3), ("bloodied", "wits", 2), ("rattled", "wits", 3)],
)
def test_harm_strengthens_the_oathsworn(harm, stat, dice):
    assert play(roller("oathsworn", **{harm: True}), *[4] * dice, stat=stat).thorns == []


def test_dauntless_pays_for_a_cut_and_stays_standing():
    play(pc := roller("dauntless", dropped=True), 6, 1, 7, difficulty=1)
    play(pc, 6, 1, 1, kind="dropped")
    assert (pc.sheet.spark, pc.sheet.dropped) == (1, False)


def test_arcane_specialty_asks_whether_the_spell_was_of_your_school():
    roll = play(pc := roller("spellcraft", "arcane-specialty"), 6, 6, options=["spellcraft.cast"])
    assert pc.sheet.spark == 0
    aftermath.take(pc, roll, aftermath.offers(pc, roll)[-1].key)
    assert pc.sheet.spark == 1


def test_mind_thief_returns_the_cost_and_three_more():
    pc = ready(["awakened-mind.telepathy", "mind-thief"])
    play(pc, 6, 6, options=["awakened-mind.telepathy"])
    assert tracker(pc.sheet, "awakened-mind", "power-points").value == 11


def test_tumultuous_mind_pays_two_points_for_a_potent_mental_defense():
    pc, asked = (
        roller("awakened-mind", "tumultuous-mind"),
        {"kind": "defense", "options": ["tumultuous-mind.defend"]},
    )
    assert play(pc, stat="wits", **asked).automatic
    assert tracker(pc.sheet, "awakened-mind", "power-points").value == 6
    with pytest.raises(Refusal, match="doesn’t fit"):
        play(pc, stat="brawn", **asked)


def test_an_arcanist_keeps_the_first_die_that_a_wand_would_lose():
    wand = Arcana(id="wand", trackers=[Tracker.pool("Power", 4, PoolType.POWER, id="power")])
    pc = Roller(sheet_with("arcanist", arcana=[wand]))
    play(pc, 1, 2, 5, 6, 1, options=["wand.power"])
    assert pc.sheet.arcana[0].trackers[0].value == 3


@pytest.mark.parametrize(("talents", "thorns"), [((), 1), (("spellcraft",), 0)])
def test_a_scroll_is_used_up_and_hinders_those_who_dont_cast(talents, thorns):
    pc = roller(*talents, arcana=[Arcana(id="scroll", kind=ArcanaKind.SCROLL)])
    assert len(play(pc, 4, 4, *[1] * thorns, options=["scroll.use"]).thorns) == thorns
    assert pc.sheet.arcana == []
