"""A 1.4 sheet becomes one of the Community Edition."""

import random
from itertools import count

import pytest

from rules.grimwild.books import COMMUNITY, FIRST
from rules.grimwild.conversion import convert
from rules.grimwild.sheet import Blow, Setup, Sheet, Stats
from rules.grimwild.talents import picks_left, suits
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Arcana, Line, Talent, Tracker
from rules.limits import MAX_NOTE
from rules.refusal import Refusal
from tests.rules.grimwild.sheets import sheet_with, tracker

RENAMED = {
    "Bardsong": "Inspiration",
    "Hunter's Mark": "Quarry",
    "Ingenuity": "Infusion",
    "Warsongs": "Warcry",
    "According to Plan": "Mastermind",
    "Subtle Casting": "Metamagic",
    "Eldritch Weaponry": "Magus",
    "Ritualist": "Blood Rituals",
    "Arcanist": "Archivist",
    "Arcane Specialty": "Specialty School",
    "Automatons": "Animate Objects",
    "Mind Thief": "Mind Blast",
    "Disturbed Mind": "Tumultuous Mind",
    "Tumultuous Mind": "Disturbed Mind",
    "Hex": "Evil Eye",
}
LEGACY_ONLY = {
    *("Trap Sense", "Prepared Spell", "Mind Seed", "Anchorshot", "Double-Barreled Blunderbuss"),
    *("Mechanical Mount", "Steamhammer", "Swiftwing", "Tumultuous Mind"),
}
GONE = {"Influence", "Verdant Whispers", "Flow State", "Primordial Forces", "Wilder"}


def write(sheet, talent, key, *texts):
    for line, text in zip(tracker(sheet, talent, key).lines, texts, strict=False):
        line.text = text


def names(sheet):
    return [talent.name for talent in sheet.talents]


@pytest.mark.parametrize("legacy", [True, False])
def test_each_of_the_old_talents_moves_to_its_successor_or_leaves_a_pick(legacy):
    old = [(path.key, rule) for path in FIRST.paths.values() for rule in path.talents]
    assert len(old) == 112
    for path, rule in old:
        name = rule.name.replace("’", "'")
        new = convert(sheet_with(rule.key, path=path), 1, legacy=legacy).sheet
        if name in GONE or (name in LEGACY_ONLY and not legacy):
            assert (names(new), picks_left(new, 1)) == ([], 1), name
        else:
            assert names(new) == [RENAMED.get(name, rule.name)]
            assert (new.talents[0].rule in COMMUNITY.printed.legacy_talents) == (
                name in LEGACY_ONLY
            )


def test_a_third_level_rogue_gets_skills_competence_mastermind_and_a_free_pick():
    old = sheet_with(
        "expertise", "according-to-plan", "trap-sense", "influence", level=3, path="rogue"
    )
    skills = ["charm", "stealth", "ambush", "parkour"]
    new = convert(old, 3, answers={"skills": skills}).sheet
    assert names(new) == ["Expertise", "Mastermind", "Trap Sense"]
    assert new.talent("expertise").written("skills") == skills
    assert (tracker(new, "expertise", "competence").value, picks_left(new, 3)) == (3, 1)
    picked = convert(old, 3, answers={"pick-0-trap-sense": ["lurker"]}).sheet
    assert names(picked) == ["Expertise", "Mastermind", "Lurker"]


@pytest.mark.parametrize(
    ("path", "key"),
    [
        ("bard", "warsongs"),
        ("wizard", "arcane-training"),
        ("cleric", "divine-blessing"),
        ("sorcerer", "eldritch-affinity"),
        ("monk", "mind-thief"),
    ],
)
def test_a_talent_that_the_path_may_no_longer_hold_leaves_a_pick(path, key):
    result = convert(sheet_with(key, path=path), 1)
    assert not result.sheet.talents
    assert all(
        suits(COMMUNITY.talents[each], path) for each in list(result.questions[0].options)[1:]
    )


def test_primordial_forces_taken_twice_leaves_two_picks_that_cannot_be_the_same():
    old = sheet_with("primordial-forces", path="monk")
    old.talents[0].times = 2
    same = {f"pick-{at}-primordial-forces": ["primordial-bonds"] for at in (0, 1)}
    result = convert(old, 2, answers=same)
    assert list(result.questions[0].options)[:2] == ["later", "primordial-bonds"]
    assert [question.answered for question in result.questions] == [True, False]
    assert (names(result.sheet), picks_left(result.sheet, 2)) == (["Primordial Bonds"], 1)


def test_trackers_start_afresh_but_a_use_that_is_once_ever_stays_spent():
    old = sheet_with("bulwark", "sermons", "herbalism", "mighty")
    for _, _, each in old.all_trackers():
        each.value = 0
    new = convert(old, 4).sheet
    assert tracker(new, "bulwark").value == 2
    assert tracker(new, "sermons", "ritual-level-use").value == 0
    potions = [tracker(new, "herbalism", f"{tier}-potion").value for tier in ("minor", "major")]
    assert (potions, new.talent("mighty").free_pushes) == ([1, 0], 0)


def test_names_notes_homebrew_and_a_players_own_trackers_stay():
    old = sheet_with("hex", "wilder")
    old.talents[0].name, old.talents[0].notes = "Granny’s Stare", "Never on Sundays"
    for talent in old.talents:
        talent.trackers += [Tracker(label=f"Grudges of {talent.key}", size=5, value=2)]
    old.talents += [
        Talent(name="Bees", summary="They obey.", trackers=[Tracker(id="free-push", value=1)])
    ]
    new = convert(old, 3).sheet
    eye, bees = new.talents
    assert (eye.key, eye.name, eye.notes) == ("evil-eye", "Granny’s Stare", "Never on Sundays")
    assert (eye.trackers[-1].value, new.trackers[0].label) == (2, "Grudges of wilder")
    assert (bees.summary, bees.pushes, bees.free_pushes) == ("They obey.", True, 0)


def test_potions_and_scrolls_go_down_a_tier_and_other_arcana_stay():
    items = [("potion", "minor"), ("scroll", "mythic"), ("wand", "major"), ("arcana", "minor")]
    old = Sheet(arcana=[Arcana(kind=kind, tier=tier) for kind, tier in items])
    tiers = [item.tier for item in convert(old, 1).sheet.arcana]
    assert tiers == ["trivial", "major", "major", "minor"]


def test_the_stat_that_jack_of_all_trades_raised_goes_back():
    old = sheet_with("jack-of-all-trades", stats=Stats(brawn=3))
    assert convert(old, 1, answers={"lowered": ["presence"]}).sheet.stats.presence == 1
    write(old, "jack-of-all-trades", "raised-stat", "Wits")
    assert convert(old, 1).sheet.stats == Stats(brawn=3, wits=1)
    assert convert(sheet_with("jack-of-all-trades"), 1).sheet.stats == Stats()


def test_domains_become_rites_and_a_sorcerer_picks_a_twist():
    old = sheet_with("channel-divinity", "sorcery")
    write(old, "channel-divinity", "domains", "Radiance", "", "Bees")
    new = convert(old, 1, answers={"magical-twist": ["vex"]}).sheet
    rites = tracker(new, "channel-divinity", "rites").lines
    assert [line.text for line in rites] == ["Radiance", "", "Bees"]
    assert new.talent("sorcery").written("magical-twist") == ["vex"]


def test_a_psion_chooses_which_bastions_to_keep_or_keeps_the_old_core():
    old = sheet_with("awakened-mind", level=2, path="psion")
    write(old, "awakened-mind", "bastions", "Telepathy", "Biodynamics", "Metacreation")
    new = convert(old, 2, answers={"bastions": ["Telepathy", "Metacreation"]}).sheet
    assert new.talents[0].written("bastions") == ["Telepathy", "Metacreation"]
    assert "Biodynamics" in new.notes
    keep = {"core-awakened-mind": ["awakened-mind-legacy"]}
    assert len(convert(old, 2, answers=keep).sheet.talents[0].written("bastions")) == 3
    assert convert(old, 2, answers=keep, legacy=False).sheet.talents[0].key == "awakened-mind"


def test_a_warlock_names_an_eldritch_talent_and_an_artificer_their_arcana():
    new = convert(sheet_with("pact", "hex", "visions"), 1, answers={"eldritch": ["evil-eye"]}).sheet
    assert new.talent("pact").notes == "Eldritch Talents: Evil Eye"
    answers = {"touchstones": ["brass"], "arcana": ["Sparkrod"]}
    new = convert(sheet_with("ingenuity"), 1, answers=answers).sheet
    assert new.talent("infusion").written("touchstones") == ["brass"]
    assert (len(new.arcana), new.arcana[0].name) == (3, "Sparkrod")


def test_an_oathbreakers_pact_becomes_the_adventurers_core_and_the_oath_still_waits():
    old = sheet_with("pact", path="paladin", forsworn=Talent.printed("oathsworn"))
    old.talents[0].replaces_oath = True
    old.former_cores = [Talent.printed("bardsong")]
    new = convert(old, 1).sheet
    assert new.talents[0].rule is COMMUNITY.paths["adventurer"].core
    assert new.may_be_redeemed
    assert (new.forsworn.book, new.former_cores[0].key) == (COMMUNITY, "inspiration")


def test_a_wild_shape_ends_and_a_setup_and_an_unanswered_blow_still_wait():
    blows = [Blow(hit=Stat.WITS, waits=True), Blow(hit=Stat.BRAWN)]
    setups = [Setup(text="A boost", options=["bardsong"])]
    old = sheet_with("wild-shape", shape=Stats(brawn=3, wits=1), blows=blows, setups=setups)
    new = convert(old, 1).sheet
    assert (new.shape, new.blows) == (None, blows[:1])
    assert (new.setups[0].text, new.setups[0].options) == ("A boost", [])


def test_notes_that_are_too_full_refuse_rather_than_lose_anything():
    old = sheet_with("wilder", notes="x" * MAX_NOTE)
    old.talents[0].notes = "Mine"
    with pytest.raises(Refusal, match="Shorten them"):
        convert(old, 1)


def scribbled(chance, word):
    """A sheet with a different word wherever one can be written."""
    path, level = chance.choice(list(FIRST.paths.values())), chance.randint(1, 7)
    others = chance.sample([key for key, rule in FIRST.talents.items() if not rule.core], level)
    sheet = sheet_with(path.core.key, *others, level=level, path=path.key, notes=word())
    sheet.former_cores = [Talent.printed(chance.choice(list(FIRST.paths.values())).core.key)]
    for talent in (*sheet.talents, *sheet.former_cores):
        talent.name, talent.notes, talent.summary = word(), word(), word()
        talent.trackers += [Tracker(kind="text", lines=[Line()])]
        for each in talent.trackers:
            each.label = word()
            for line in each.lines:
                line.text = word()
    return sheet, level


def test_any_sheet_with_any_answers_becomes_a_valid_one_that_keeps_every_written_word():
    for seed in range(80):
        chance, numbers = random.Random(seed), count()
        old, level = scribbled(chance, lambda numbers=numbers: f"<{next(numbers)}>")
        before, legacy = old.model_dump(), chance.random() < 0.5
        answers = {
            each.key: [chance.choice(list(each.options) or ["new"])]
            for each in convert(old, level, legacy=legacy).questions
        }
        stored = convert(old, level, answers=answers, legacy=legacy).sheet.model_dump_json()
        new = Sheet.model_validate_json(stored)
        assert old.model_dump() == before
        assert new.book is COMMUNITY
        assert len({talent.id for talent in new.talents}) == len(new.talents)
        assert all(suits(talent.rule, new.path) for talent in new.talents)
        assert picks_left(new, level) >= 0
        assert [at for at in range(next(numbers)) if f"<{at}>" not in stored] == []
