"""Talents, paths and arcana in the Community Edition."""

import random

import pytest

from rules.dice import RandomDice
from rules.grimwild import creation, ideas, talents
from rules.grimwild.books import COMMUNITY
from rules.grimwild.resets import Break, take_break
from rules.grimwild.settings import CommunitySettings
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Reset, Stat
from rules.refusal import Refusal

SETTINGS = CommunitySettings()
# What is written as it happens, and not when the talent is taken.
LEFT_FOR_PLAY = {
    *("people-already-read", "people-already-cursed", "waypoints"),
    *("fixed-touchstones", "trophies"),
}


def a(path, *picks, level=1, **more):
    sheet = Sheet(edition=COMMUNITY.edition)
    talents.choose_path(sheet, path, level, SETTINGS, **more)
    for key in picks:
        talents.take_talent(sheet, key, level, SETTINGS)
    return sheet


def items(sheet):
    return [(str(item.tier), [pool.value for pool in item.trackers]) for item in sheet.arcana]


@pytest.mark.parametrize(
    ("path", "picks"),
    [
        ("adventurer", [3, 4, 6, 7, 8, 10, 11]),
        ("warlock", [2, 3, 5, 6, 7, 9, 10]),
        ("witch", [1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_a_core_talent_may_bring_more_picks(path, picks):
    assert [talents.picks_left(a(path), level) for level in range(1, 8)] == picks


def test_a_talent_may_be_for_one_path_or_barred_to_one():
    assert a("bard", "folk-hero").talent("folk-hero")
    assert a("fighter", "warcry").talent("warcry")
    with pytest.raises(Refusal, match="Folk Hero is only for the Bard"):
        a("fighter", "folk-hero")
    with pytest.raises(Refusal, match="Warcry is not for the Bard"):
        a("bard", "warcry")


@pytest.mark.parametrize(("key", "times"), [("trap-sense", 1), ("animal-companion", 2)])
def test_a_legacy_talent_or_a_second_companion_needs_the_gms_leave(key, times):
    sheet = a("ranger", "animal-companion", level=2)
    with pytest.raises(Refusal, match="needs the GM’s leave"):
        talents.take_talent(sheet, key, 2, SETTINGS)
    assert talents.take_talent(sheet, key, 2, SETTINGS, granted=True).times == times
    assert talents.picks_left(sheet, 2) == 0


def test_a_legacy_core_stands_in_for_the_new_one_and_takes_the_path_with_it():
    sheet = a("psion", legacy=True)
    assert [talent.key for talent in sheet.talents] == ["awakened-mind-legacy"]
    talents.drop_talent(sheet, sheet.talents[0])
    assert not sheet.path
    with pytest.raises(Refusal, match="Witch has no legacy core"):
        a("witch", legacy=True)


def test_jack_of_all_trades_raises_no_stat():
    sheet = a("bard", "jack-of-all-trades")
    with pytest.raises(Refusal, match="add up to 8"):
        creation.buy_stats(sheet, dict(zip(Stat, (3, 2, 2, 2), strict=True)))
    with pytest.raises(Refusal, match="no talent raises a stat"):
        talents.raise_stat(sheet, Stat.WITS)


def test_talents_bring_their_arcana():
    assert items(a("wizard", "archivist")) == [("minor", [2]), ("minor", [2]), ("major", [4])]
    assert items(a("artificer", level=4)) == [("major", [4])] * 5
    [trophy] = a("ranger", "trophies").arcana
    assert (trophy.tier, trophy.is_used_up, trophy.trackers) == ("major", True, [])


def test_a_level_regained_brings_no_second_infusion_and_no_used_trophy_back():
    sheet = a("artificer", "trophies")
    sheet.arcana.pop()
    for was, level in ((1, 2), (2, 1), (1, 2), (2, 3)):
        talents.grow(sheet, was, level)
    assert items(sheet) == [("major", [4])] * 4


def test_leaving_a_path_takes_only_the_arcana_that_nobody_wrote_on():
    sheet = a("artificer")
    sheet.arcana[1].name = "Brass wren"
    talents.choose_path(sheet, "monk", 1, SETTINGS)
    assert [item.name for item in sheet.arcana] == ["Brass wren"]
    talents.choose_path(sheet, "artificer", 1, SETTINGS)
    assert len({item.name for item in sheet.arcana}) == len(sheet.arcana) == 3


def test_a_power_pool_follows_its_tier_and_refills_each_session():
    sheet = a("artificer")
    item = sheet.arcana[0]
    item.trackers[0].value = 1
    sheet.edit(("arcana", item.id, "tier"), "mythic")
    assert items(sheet)[0] == ("mythic", [3])
    take_break(sheet, 1, Break.SESSION, SETTINGS, RandomDice())
    assert items(sheet)[0] == ("mythic", [6])
    with pytest.raises(Refusal, match="can be trivial"):
        sheet.edit(("arcana", item.id, "tier"), "trivial")


def test_every_choice_that_a_talent_leaves_has_suggestions():
    bare = {
        tracker.key
        for rule in COMMUNITY.talents.values()
        for tracker in rule.trackers
        if tracker.kind == "text" and tracker.reset is Reset.NEVER
        if not (tracker.options or ideas.to_pick_from(tracker.key))
    }
    assert bare <= LEFT_FOR_PLAY | {"theorem"}  # which is one of the wizard's own


def test_a_surprise_is_legal_and_has_every_choice_made():
    dice, paths = RandomDice(random.Random(18)), set()
    for level in [1, 4, 7] * 40:
        sheet = creation.surprise(dice, level, SETTINGS)
        paths.add(sheet.path)
        assert (talents.picks_left(sheet, level), sheet.stats.total) == (0, 8)
        assert all(all(background.wises) for background in sheet.backgrounds)
        assert all(item.function and item.touchstones for item in sheet.arcana)
        for talent in sheet.talents:
            assert talents.suits(talent.rule, sheet.path)
            assert talent.times == 1
            assert talent.rule not in COMMUNITY.printed.legacy_talents
            for each in talent.trackers:
                if each.lines and each.reset is Reset.NEVER and each.id not in LEFT_FOR_PLAY:
                    assert len(each.written) == talent.size(each, level), (talent.key, each.id)
    assert len(paths) == 18
