"""Rolling in the Community Edition, where it differs."""

from functools import partial

import pytest

from rules import Refusal
from rules.grimwild import aftermath, assisting, throwing
from rules.grimwild.books import COMMUNITY
from rules.grimwild.gathering import gather
from rules.grimwild.resets import Break, take_break
from rules.grimwild.rolls import Request
from rules.grimwild.sheet import Marks, Stats
from rules.grimwild.terms import ArcanaKind, PoolType, Tier
from rules.grimwild.trackers import Arcana, Tracker
from tests.dice import ScriptedDice
from tests.rules.grimwild import sheets
from tests.rules.grimwild.sheets import play, throw

roller = partial(sheets.roller, book=COMMUNITY)


def held(pc, key):
    return pc.sheet.tracker(key).value


def write(pc, key, *texts):
    for line, text in zip(pc.sheet.tracker(key).lines, texts, strict=False):
        line.text = text
    return pc


def offered(pc, roll):
    return [str(offer.label) for offer in aftermath.offers(pc, roll)]


def pick(pc, roll, label):
    aftermath.take(pc, roll, aftermath.offers(pc, roll)[offered(pc, roll).index(label)].key)


def friend(pc, *talents):
    other = roller(*talents)
    other.name, other.character = "Osk", 2
    pc.ally, other.ally = {2: other.sheet}.get, {1: pc.sheet}.get
    pc.party = other.party = lambda: [pc.sheet, other.sheet]
    return other


def test_bloodied_leaves_wits_alone():
    roll = play(roller(bloodied=True), 5, 2, stat="wits")
    assert (roll.thorns, roll.outcome) == ([], "messy")


def test_of_two_harms_only_the_stats_own_is_a_thorn():
    roll = play(roller(bloodied=True, rattled=True), 6, 1, 7)
    assert (roll.thorns_by_source, roll.outcome) == ([("Bloodied", 1)], "messy")


def test_harm_desperate_and_a_mark_add_up():
    pc = roller(bloodied=True, desperate=True, marks=Marks(agility=True))
    assert play(pc, 6, 3, 2, 8, 5, stat="agility").outcome == "messy"
    assert not pc.sheet.marks.agility


def test_desperate_hinders_every_stat_and_a_disaster_is_one_move():
    pc = roller(bloodied=True, desperate=True, stats=Stats(presence=1))
    roll = play(pc, 2, 7, stat="presence")
    assert (roll.outcome, pc.sheet.spark, aftermath.moves_due(roll)) == ("disaster", 1, 1)


@pytest.mark.parametrize(
    ("asked", "thorns"),
    [
        ({"kind": "montage"}, ["Desperate"]),
        ({"kind": "montage", "harms": ["rattled"]}, ["Rattled", "Desperate"]),
        ({"kind": "cover", "ally": 2}, ["Desperate"]),
        ({"options": ["channel-divinity.cast.major-rite"]}, ["Desperate"]),
        ({"kind": "story", "harms": ["rattled"]}, []),
        ({"kind": "dropped"}, []),
    ],
)
def test_with_no_stat_the_player_says_which_harm_is_in_the_way(asked, thorns):
    pc = roller("channel-divinity", bloodied=True, rattled=True, desperate=True)
    assert [each.label for each in gather(pc, Request(**asked)).roll.thorns] == thorns


def test_no_difficulty_forbids_a_roll():
    assert play(roller(), 6, 2, 1, 3, 7, 8, difficulty=4).outcome == "grim"


def test_potency_removes_no_thorn_and_a_failure_earns_nothing():
    roll = play(pc := roller(), 5, 4, 7, potent=True, difficulty=1)
    assert (roll.outcome, offered(pc, roll)) == ("grim", [])


def test_potency_skips_no_roll_and_its_bonus_is_never_owed():
    roll = play(pc := roller(), 5, 4, potent=True)
    assert (roll.automatic, roll.greater_effects, aftermath.bonuses_left(roll)) == (False, 0, 0)
    assert offered(pc, roll) == ["Greater effect", "Secondary effect", "Setup"]
    aftermath.lapse(pc, roll)
    assert (offered(pc, roll), roll.greater_effects) == ([], 0)


def test_a_potent_critical_keeps_its_own_bonus():
    roll = play(pc := roller(), 6, 6, potent=True)
    pick(pc, roll, "Spark instead")
    assert offered(pc, roll) == ["Greater effect", "Secondary effect", "Setup"]
    pick(pc, roll, "Setup")
    assert offered(pc, roll) == []


def test_a_critical_may_take_spark_in_place_of_its_bonus():
    roll = play(pc := roller(spark=1), 6, 6, 8, difficulty=1)
    pick(pc, roll, "Spark instead")
    assert (roll.outcome, pc.sheet.spark, offered(pc, roll)) == ("critical", 2, [])


def test_the_first_edition_offers_no_spark_for_a_critical():
    roll = play(pc := sheets.roller(), 6, 6)
    assert "Spark instead" not in offered(pc, roll)


def test_the_first_push_marks_and_only_after_the_roll():
    pc = roller("mighty", stats=Stats(brawn=3))
    roll = play(pc, 6, 2, 1, options=["mighty.push"], push_stat="brawn")
    assert (roll.thorns, roll.outcome, pc.sheet.marks.brawn) == ([], "perfect", True)


def test_a_spent_use_is_bought_again_with_a_push():
    pc, hold = roller("control"), {"kind": "interrupt", "options": ["control.hold"]}
    play(pc, 4, 4, **hold)
    assert (held(pc, "uses"), pc.sheet.marks) == (0, Marks())
    with pytest.raises(Refusal, match="stat to mark"):
        play(pc, 4, 4, **hold)
    play(pc, 4, 4, **hold, push_stat="wits")
    assert (held(pc, "uses"), pc.sheet.marks) == (0, Marks(wits=True))


def test_panache_that_leaves_no_thorn_turns_them_all():
    roll = play(pc := roller("panache"), 3, 1, 7, 2, difficulty=2, panache=2)
    assert (roll.uncut, roll.outcome, held(pc, "panache")) == ("grim", "messy", 0)


def test_a_cut_gives_panache_back_even_past_its_size():
    roll = play(pc := roller("panache"), 6, 4, 8, difficulty=2, panache=1)
    assert (roll.outcome, held(pc, "panache")) == ("messy", 2)
    play(pc, 6, 4, 8, difficulty=1)
    assert held(pc, "panache") == 3


@pytest.mark.parametrize(("dice", "outcome"), [((4, 1), "perfect"), ((6, 6), "critical")])
def test_panache_makes_no_critical_and_spoils_none(dice, outcome):
    assert play(roller("panache"), *dice, 7, 8, difficulty=2, panache=2).outcome == outcome


@pytest.mark.parametrize(
    ("talents", "asked", "reason"),
    [
        (["panache"], {"difficulty": 1, "panache": 2}, "has 1 to remove"),
        (["panache"], {"difficulty": 3, "panache": 3}, "there is 2 left"),
        ([], {"difficulty": 1, "panache": 1}, "Panache talent"),
        ([], {"quarry": True}, "Nobody has named"),
        ([], {"stakes": "tame"}, "no tame stakes"),
        ([], {"riskless": True}, "takes a roll"),
        (["sorcery"], {"riskless": True, "options": ["sorcery.cast"]}, "takes a roll"),
        (["spellcraft"], {"riskless": True, "options": ["spellcraft.potent"]}, "potent spell"),
        (["hidden-magic"], {"options": ["hidden-magic.cast"]}, "on your sheet"),
        (["inspiration"], {"options": ["inspiration.steady"], "ally": 1}, "the ally"),
    ],
)
def test_what_the_rules_dont_allow_is_refused(talents, asked, reason):
    with pytest.raises(Refusal, match=reason):
        throw(roller(*talents), **asked)


def test_a_six_on_a_friends_quarry_die_adds_a_bonus_and_stops_no_cut():
    write(friend(pc := roller(), "quarry"), "quarry", "The white stag")
    roll = play(pc, 4, 2, 6, 7, difficulty=1, quarry=True)
    assert (roll.outcome, aftermath.bonuses_left(roll)) == ("messy", 1)
    assert "Spark instead" not in offered(pc, roll)
    failed = play(pc, 4, 2, 6, 7, 8, difficulty=2, quarry=True)
    assert (failed.outcome, offered(pc, failed)) == ("grim", [])


def test_mastery_buys_one_bonus_on_a_success():
    pc, style = roller("weapon-mastery", "joyful-warrior"), ["weapon-mastery.style"]
    assert offered(pc, play(pc, 3, 3, 1, options=style)) == []
    roll = play(pc, 5, 3, 1, options=style)
    pick(pc, roll, "Spend mastery on a bonus")
    assert (roll.outcome, aftermath.bonuses_left(roll), held(pc, "mastery")) == ("messy", 1, 1)
    assert offered(pc, roll) == ["Greater effect", "Secondary effect", "Setup"]
    pc.sheet.tracker("mastery").value = 0
    assert offered(pc, play(pc, 5, 3, 1, options=style)) == []


def test_each_harm_thorn_brings_the_oathsworn_a_die():
    roll = play(pc := roller("oathsworn", bloodied=True), 6, 2, 2, 7)
    assert (len(roll.dice), len(roll.thorns), roll.outcome) == (3, 1, "messy")
    pc.sheet.desperate = True
    assert len(play(pc, 6, 2, 2, 2, 1, 1).dice) == 4


def test_a_psions_potent_spells_grow_unstable():
    pc, cast = roller("awakened-mind"), {"options": ["awakened-mind.cast"]}
    for thorns in (0, 0, 1, 1):
        play(pc, 4, 4, *[1] * thorns, **cast, potent=True)
    assert len(play(pc, 4, 4, 1, 1, **cast).thorns) == 2
    with pytest.raises(Refusal, match="no spell is potent"):
        play(pc, 4, 4, 1, 1, **cast, potent=True)


def test_a_higher_level_has_more_free_instability():
    pc = roller("awakened-mind", level=3)
    pc.sheet.tracker("instability").value = 2
    assert play(pc, 4, 4, options=["awakened-mind.cast"]).thorns == []


@pytest.mark.parametrize(("was", "potent", "now"), [(1, True, 0), (1, False, 0), (0, True, 0)])
def test_a_mind_blast_adds_no_instability_and_removes_one(was, potent, now):
    pc = roller("awakened-mind", "mind-blast")
    pc.sheet.tracker("instability").value = was
    play(pc, 6, 6, options=["awakened-mind.cast"], potent=potent)
    assert held(pc, "instability") == now


def test_a_riskless_spell_takes_no_roll_and_no_casting():
    pc = roller("spellcraft", rattled=True, marks=Marks(wits=True))
    roll = play(pc, options=["spellcraft.cast"], riskless=True)
    assert (roll.outcome.succeeds, held(pc, "spells"), pc.sheet.marks.wits) == (True, 4, True)


def test_a_riskless_rite_is_still_rolled_for_drops():
    pc, rite = roller("channel-divinity"), ["channel-divinity.cast.first-minor-rite"]
    assert play(pc, 1, 2, 5, 6, options=rite, riskless=True).outcome.succeeds
    assert held(pc, "first-minor-rite") == 2


def spell(*lines):
    return ["hidden-magic.cast", *(f"hidden-magic.word.line-{line}" for line in lines)]


def test_a_witch_burns_two_words_until_the_next_session():
    pc = write(roller("hidden-magic"), "words-of-power", "Ash", "Bone", "Crow", "Dew")
    with pytest.raises(Refusal, match="Choose the 2"):
        play(pc, 4, 4, options=spell(1))
    play(pc, options=spell(1, 2), riskless=True)
    play(pc, 4, 4, options=spell(1, 3))
    assert pc.sheet.tracker("burned-words").written == ["Ash", "Crow"]
    with pytest.raises(Refusal, match="can’t be used"):
        play(pc, 4, 4, options=spell(1, 2))
    take_break(pc.sheet, 1, Break.SESSION, pc.settings, ScriptedDice())
    play(pc, 4, 4, options=spell(1, 2))


@pytest.mark.parametrize(
    ("chosen", "burned"),
    [
        (spell(1, 2), []),
        ([*spell(2, 3), "bailiwick.stand-in"], []),
        (spell(2, 3), ["Bone", "Crow"]),
    ],
)
def test_a_critical_with_the_bailiwick_restores_every_word(chosen, burned):
    pc = write(roller("hidden-magic", "bailiwick"), "words-of-power", "Ash", "Bone", "Crow")
    play(write(pc, "word", "ash"), 6, 6, options=chosen)
    assert pc.sheet.tracker("burned-words").written == burned


@pytest.mark.parametrize(
    ("twist", "surge", "vexed", "suspense"),
    [("", 1, 0, 0), ("Vex", 0, 1, 0), ("curse", 0, 0, 1), ("frogs", 0, 0, 0)],
)
def test_two_ones_set_off_the_twist_that_the_sorcerer_chose(twist, surge, vexed, suspense):
    pc = write(roller("sorcery"), "magical-twist", twist)
    assert play(pc, 1, 4, options=["sorcery.cast"]).twists == []
    roll = play(pc, 1, 1, options=["sorcery.cast"])
    assert aftermath.owes_surge(roll) == surge
    assert (pc.sheet.vexed, aftermath.suspense_due(roll)) == (vexed, suspense)


def test_a_critical_charges_its_element_for_one_potent_spell():
    pc, fire = roller("primordial-bonds"), {"options": ["primordial-bonds.fire"]}
    play(pc, 6, 6, **fire)
    with pytest.raises(Refusal, match="0 left"):
        play(pc, 4, 4, options=["primordial-bonds.air"], potent=True)
    assert play(pc, 4, 4, **fire, potent=True).potent
    assert held(pc, "fire-charged") == 0


def test_a_sated_spelleater_has_one_potent_action():
    pc = roller("spelleater")
    pc.sheet.tracker("next-action-potent").value = 1
    kinds = ("defense", "action", "action")
    assert [play(pc, 4, 4, kind=kind).potent for kind in kinds] == [False, True, False]


def test_flesh_wounds_are_thorns_that_frenzy_and_the_oath_dont_answer():
    pc = roller("frenzy", "oathsworn", "flesh-wounds", bloodied=True, desperate=True)
    pc.sheet.tracker("in-frenzy").value, pc.sheet.tracker("flesh-wounds").value = 1, 2
    assert play(pc, 4, 4, 1, 1).thorns_by_source == [("Flesh Wounds", 2)]


def test_a_folk_heros_sixes_go_back_to_what_paid_for_them():
    pc = roller("inspiration", "folk-hero", spark=2)
    play(pc, 6, 1, 6, 6, 2, spark=2, options=["folk-hero.inspired"])
    assert (pc.sheet.spark, held(pc, "inspiration")) == (1, 3)


def test_each_overcharge_hinders_the_next():
    pc, asked = roller("mischief-maker"), {"kind": "story", "options": ["mischief-maker.misbehave"]}
    assert [len(play(pc, 4, 4, *[1] * n, **asked).thorns) for n in range(3)] == [0, 1, 2]


def test_components_raise_a_die_and_may_run_out():
    roll = throw(pc := roller("spellcraft", "component-pouch"), 3, 1, options=["spellcraft.cast"])
    pc.dice = ScriptedDice(6, 2)
    throwing.use_late(pc, roll, pc, "component-pouch.raise", index=0)
    assert (roll.outcome, held(pc, "components")) == ("messy", 1)


def test_luck_joins_a_friends_story_roll_and_a_grim_pays_its_owner():
    lucky = friend(pc := roller(), "lucky")
    roll, lucky.dice = throw(pc, 1, 2, kind="story"), ScriptedDice(3)
    throwing.use_late(pc, roll, lucky, "lucky.about-you")
    aftermath.lock(pc, roll)
    assert (held(lucky, "luck"), lucky.sheet.spark, pc.sheet.spark) == (0, 1, 0)


@pytest.mark.parametrize(("talent", "counter"), [("inspiration",) * 2, ("warcry", "uses")])
def test_a_bard_or_a_warcry_raises_a_friends_die(talent, counter):
    helper = friend(pc := roller(), talent)
    before, roll = held(helper, counter), throw(pc, 5, 1)
    throwing.use_late(pc, roll, helper, f"{talent}.raise", index=0)
    assert (roll.outcome, held(helper, counter)) == ("perfect", before - 1)


def test_a_bards_success_clears_a_friends_rattled():
    other = friend(pc := roller("inspiration"))
    other.sheet.rattled = True
    play(pc, 4, 1, options=["inspiration.steady"], ally=2)
    assert (other.sheet.rattled, held(pc, "inspiration")) == (False, 2)


def test_teamwork_reads_only_the_helpers_five_as_a_six():
    helper = friend(pc := roller(), "teamwork")
    assisting.assist(helper, pc.sheet)
    assert play(pc, 5, 5, 5).outcome == "perfect"


def test_a_setup_is_the_rollers_own_die_and_may_last_the_scene():
    assisting.set_up(friend(pc := roller()), pc.sheet, lasts=True)
    for _ in range(2):
        assert all(die.own for die in play(pc, 4, 4, 4).dice)
    take_break(pc.sheet, 1, Break.SCENE, pc.settings, ScriptedDice())
    assert pc.sheet.setups == []


def item(tier, dice):
    pool = Tracker.pool("Power", dice, PoolType.POWER, id="power")
    return [Arcana(id="orb", tier=tier, trackers=[pool])]


def test_a_mythic_arcana_pays_a_die_to_be_potent():
    pc = roller(arcana=item(Tier.MYTHIC, 6))
    assert play(pc, *[4] * 5, options=["orb.power"], potent=True).potent
    assert pc.sheet.arcana[0].trackers[0].value == 5


@pytest.mark.parametrize(("dice", "left"), [(2, 1), (1, 0)])
def test_an_archivist_spares_a_die_but_not_the_last(dice, left):
    pc = roller("archivist", arcana=item(Tier.MINOR, dice))
    play(pc, *[1] * dice, options=["orb.power"])
    assert pc.sheet.arcana[0].trackers[0].value == left


@pytest.mark.parametrize(("tier", "potent"), [(Tier.TRIVIAL, False), (Tier.MINOR, True)])
def test_a_minor_scroll_is_a_potent_spell(tier, potent):
    pc = roller(arcana=[Arcana(id="scroll", kind=ArcanaKind.SCROLL, tier=tier)])
    assert (play(pc, 4, 4, options=["scroll.use"]).potent, pc.sheet.arcana) == (potent, [])


# Each line: the kind of roll, the options, then "dice thorns flags", and what it costs.
# The PC has Brawn 1, Agility 1, Wits 2 and Presence 3, taps Brawn, and faces +1t.
BEFORE = """
action    inspiration.sway                         | 3 1 potent | inspiration
interrupt inspiration.interrupt                    | 3 1        | inspiration
action    jack-of-all-trades.knowledge             | 3 1        |
action    channel-divinity.cast.major-rite channel-divinity.potent | 5 1 potent | major-rite
action    divine-blessing.cast                     | 4 1        |
defense   weapon-mastery.style                     | 2 1        |
action    weapon-mastery-legacy.style              | 2 1        |
action    discipline.odds                          | 1 0        | flow
defense   aegis.defend                             | 2 1        |
defense   guardian.several                         | 1 1        | push
action    challenge.foe                            | 2 1        |
action    quarry.survivalist                       | 2 1        |
action    animal-companion.trick                   | 3 1        |
montage   scout-ahead.flashback                    | 3 1        | story
action    expertise.skill expertise.competence     | 2 1 potent | competence
montage   mastermind.flashback                     | 3 1        | story
action    eldritch-affinity.cast                   | 3 1        |
action    sorcery.cast sorcery.potent maelstrom.storm | 3 1 potent sharp | push
action    sorcery.cast metamagic.touchstone        | 3 1        | uses
action    magic-sense.spoil                        | 2 1        |
action    wrath.strike-back                        | 2 1 potent |
action    pact.attack                              | 3 1        |
action    pact.beg pact.bad                        | 1 1 potent |
action    blood-rituals.invocation                 | 2 1        |
interrupt countermagic.interrupt                   | 2 1        |
action    infusion.engineer infusion.push          | 2 1 potent | push
action    animate-objects.job.object-2             | 2 1        |
action    artificial-parts.perk.perk-3             | 2 1        | perk-3
action    magnum-opus.use magnum-opus.potent       | 5 1 potent | opus
action    trap-making.time                         | 1 1 potent |
action    wandslinger.shoot wandslinger.secondary  | 2 1        | secondary-effect
action    echo.act                                 | 3 1        |
action    echo.assist                              | 2 1        |
defense   psychic-warrior.fight psychic-warrior.follow-up | 3 1 |
action    vassal.direct                            | 4 1        |
story     vassal.banished shared-soul.banished     | 3 1        |
interrupt fierce-protector.interrupt               | 1 1        | uses
interrupt panache.quick-wit                        | 1 1        | quick-wit
action    audacity.reckless                        | 1 1 sharp  |
action    improvise.scenery                        | 2 1        | push
action    natural-moxie.skill                      | 2 1        |
defense   provoke.defend                           | 2 1        |
action    evil-eye.curse                           | 3 1        |
action    herbalism.minor                          | 1 1 potent |
action    homely-hovel.home                        | 2 1        |
action    soothsayer.spirit                        | 4 1        |
story     wonder-magnet.surge                      | 3 1        |
action    cultural-weapon.push                     | 1 1 potent | push
action    pint-sized.time                          | 1 1 potent |
action    bardsong.sway                            | 3 1 potent | bardsongs
action    awakened-mind-legacy.telepathy awakened-mind-legacy.die | 4 1 | power-points power-points
""".strip().splitlines()


@pytest.mark.parametrize("line", BEFORE)
def test_a_talents_option_changes_the_roll_as_written(line):
    (kind, *keys), (dice, thorns, *flags), costs = (part.split() for part in line.split("|"))
    stats = Stats(brawn=1, agility=1, wits=2, presence=3)
    pc = roller(*dict.fromkeys(key.split(".")[0] for key in keys), stats=stats)
    for _, holder, each in pc.sheet.all_trackers():
        if each.kind == "pool":
            each.value = holder.size(each, 1)
    if pc.sheet.tracker("bastions"):
        write(pc, "bastions", "Telepathy")

    def counts():
        own = {"story": pc.sheet.story, "push": -pc.sheet.marks.wits}
        return own | {each.id: each.value for _, _, each in pc.sheet.all_trackers()}

    asked = {"kind": kind, "stat": "brawn", "difficulty": 1, "options": keys, "push_stat": "wits"}
    before, planned = counts(), gather(pc, Request(**asked)).roll
    roll = throw(pc, *[4] * (len(planned.dice) + len(planned.thorns)), **asked)
    assert (len(roll.counted), len(roll.thorns)) == (int(dice), int(thorns))
    assert [flag for flag in ("potent", "sharp") if getattr(roll, flag)] == flags
    assert counts() == {key: count - costs.count(key) for key, count in before.items()}


def test_every_effect_names_a_talent_and_trackers_that_the_book_has():
    every = {each.key for talent in COMMUNITY.talents.values() for each in talent.trackers}
    for key, effects in COMMUNITY.effects.items():
        rule = COMMUNITY.talents[key]
        for effect in effects.values():
            cost, needs = effect.cost, effect.needs
            payer = COMMUNITY.talents[cost.talent or key]
            own = [*effect.pools, effect.named_by, effect.thorns_per, effect.conditions_per]
            own += [cost.faces, cost.line, cost.adds, needs.toggle, needs.listed_in]
            assert all(map(rule.tracker, filter(None, own))), key
            assert all(map(payer.tracker, cost.trackers)), key
            assert {reward.tracker for reward in effect.rewards} <= {"", *every}, key
            assert rule.uses_push or not cost.push, key
            assert not needs.effect or needs.effect in effects, key


def test_where_magic_is_dangerous_two_ones_twist_any_spell():
    pc, cast = roller("spellcraft"), {"options": ["spellcraft.cast"]}
    assert not play(pc, 1, 1, **cast).surges
    pc.settings.flavour = "swords_and_sorcery"
    assert (play(pc, 1, 1, **cast).surges, play(pc, 1, 1).surges) == (True, False)
