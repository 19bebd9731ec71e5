"""Wild Shape, Herbalism and a broken oath, through the controls."""

import pytest

from rules.grimwild import talents
from tests.cast import words

WOLF = {"beast": "Wolf", "brawn": 3, "agility": 3, "wits": 1, "presence": 1}


@pytest.fixture
def druid(plain):
    plain.ada.given("wild-shape", "true-shape", "herbalism", path="druid")
    return plain.ada


def dice_left(druid):
    return druid.sheet.talent("wild-shape").tracker("wild-shape").value


def test_rolls_use_the_forms_stats_until_the_druid_changes_back(druid):
    druid.does("shift", druid.pc, rolls=(6, 5, 1, 1), **WOLF)
    assert druid.sees().select("[aria-label^='Roll Brawn, 3d']")
    druid.rolls(4, 4, 4)
    druid.does("shift-back", druid.pc)
    druid.rolls(4, 4)
    assert (dice_left(druid), druid.sheet.stats.brawn) == (2, 2)


def test_each_wild_talent_costs_a_die_before_the_roll(druid):
    druid.does("shift", druid.pc, wild_talents=2, rolls=(6, 6), **WOLF)
    assert (dice_left(druid), druid.sheet.shape.brawn) == (2, 3)


def test_a_pool_that_runs_out_leaves_the_druid_as_they_were(druid):
    druid.does("shift", druid.pc, rolls=(1, 2, 3, 1), **WOLF)
    assert (dice_left(druid), druid.sheet.shape) == (0, None)
    assert "empty" in druid.is_refused("shift", druid.pc, **WOLF)


def test_a_form_only_rearranges_the_points(druid):
    assert "these make 9" in druid.is_refused("shift", druid.pc, **WOLF | {"wits": 2})


def test_the_true_shape_costs_a_die_fewer_and_a_plain_one_needs_no_pool(druid):
    druid.edits("talents/true-shape/trackers/beast/lines/line-1/text", "wolf")
    druid.does("shift", druid.pc, wild_talents=1, rolls=(1, 1, 1, 1), **WOLF)
    druid.does("shift", druid.pc, **WOLF)
    assert (dice_left(druid), druid.sheet.shape.agility) == (0, 3)


def test_the_form_ends_with_its_talent(druid):
    druid.does("shift", druid.pc, rolls=(6, 6, 6, 6), **WOLF)
    druid.does("drop-talent", druid.pc, "wild-shape")
    assert druid.sheet.stats_in_play.brawn == 2


def test_a_session_brings_two_herbs_that_name_their_potions_and_spoil_at_its_end(plain, druid):
    plain.gm.does("start-session", present=[druid.pc], rolls=(1, 1, 1, 2))
    assert "Ashbark (major potion)" in words(druid.sees().find(id="talent-herbalism"))
    plain.gm.does("end-session", present=[druid.pc])
    assert druid.sheet.talent("herbalism").written("herb-names") == []


def test_naming_herbs_again_brings_no_potion_back(druid):
    druid.does("less", "character", druid.pc, "talents/herbalism/trackers/minor-potion/value")
    druid.does("name-herbs", druid.pc, minor="Sleepweed", rolls=(1, 1))
    herbalism = druid.sheet.talent("herbalism")
    assert herbalism.written("herb-names") == ["Sleepweed", "Adderbalm"]
    assert herbalism.tracker("minor-potion").value == 0


def break_tenets(paladin, *tenets):
    paladin.given(**{f"talents__oathsworn__trackers__tenet-{at}-state__value": 3 for at in tenets})


@pytest.fixture
def paladin(plain):
    plain.ada.given("oathsworn", "aegis", path="paladin")
    plain.ada.edits("talents/oathsworn/trackers/tenets/lines/line-1/text", "Speak no lie")
    break_tenets(plain.ada, 1)
    return plain.ada


def test_the_swap_is_offered_at_the_second_broken_tenet(paladin):
    assert "two of its tenets" in paladin.is_refused("forswear", paladin.pc, talent="mighty")
    break_tenets(paladin, 3)
    assert "Swap Oathsworn" in paladin.reads()
    assert "Pact" in words(paladin.sees("forswear", paladin.pc).select_one(".choice-card"))
    assert "neither core" in paladin.is_refused("forswear", paladin.pc, talent="spellcraft")


def test_a_pact_in_place_of_the_oath_comes_with_its_gifts(paladin):
    break_tenets(paladin, 2)
    paladin.does("forswear", paladin.pc, talent="pact", rolls=(2, 5))
    assert [talent.key for talent in paladin.sheet.talents] == ["pact", "aegis"]
    assert paladin.sheet.talent("pact").written("gift-faces") == ["2", "5"]


def test_redemption_restores_the_oath_and_keeps_its_replacement_at_no_pick(paladin):
    break_tenets(paladin, 2)
    paladin.does("forswear", paladin.pc, talent="mighty")
    paladin.does("redeem", paladin.pc)
    oath, *others = paladin.sheet.talents
    assert (oath.written("tenets"), oath.tracker("smite").value) == (["Speak no lie"], 3)
    assert [talent.key for talent in others] == ["mighty", "aegis"]
    assert talents.picks_left(paladin.sheet, 1) == 0


def test_there_is_no_second_redemption(paladin):
    break_tenets(paladin, 2)
    paladin.does("forswear", paladin.pc, talent="mighty")
    paladin.does("redeem", paladin.pc)
    break_tenets(paladin, 1, 2)
    paladin.does("forswear", paladin.pc, talent="weasel")
    assert "only once" in paladin.is_refused("redeem", paladin.pc)
