"""The builder loses nothing, and its choices take effect."""

import random

import pytest

from characters.models import Character
from rules.grimwild import creation
from rules.grimwild.catalogue import PATHS
from rules.grimwild.settings import Settings
from rules.grimwild.terms import Reset
from tests.cast import newest, words

THEOREM = "talents/spellcraft/trackers/theorems/lines/line-1/text"
RAISED = "talents/jack-of-all-trades/trackers/raised-stat/lines/line-1/text"
DOMAINS = "talents/channel-divinity/trackers/domains/lines"
GROWTH = "talents/channel-divinity/trackers/growth-dice-assigned-to/lines"


@pytest.fixture
def cleo(plain):
    cleo = plain.join("Cleo")
    cleo.does("new-character", name="Tam", guided="on")
    cleo.pc = newest(Character).pk
    return cleo


def test_every_path_can_be_read_in_full_before_it_is_chosen(cleo):
    page = cleo.sees("build", cleo.pc, "path")
    for path in PATHS.values():
        card = page.find(id=f"path-{path.key}")
        assert all(rule.summary in card.text for rule in path.talents)
        assert not card.summary.select("[hx-post]")


def test_coming_back_to_a_path_finds_its_core_talent_as_it_was_left(cleo):
    cleo.does("choose-path", cleo.pc, "wizard")
    cleo.edits(THEOREM, "Binding Frost")
    cleo.does("less", "character", cleo.pc, "talents/spellcraft/trackers/spells/value")
    for path in ("rogue", "wizard"):
        cleo.does("choose-path", cleo.pc, path)
    [core] = cleo.sheet.talents
    assert (core.written("theorems"), core.tracker("spells").value) == (["Binding Frost"], 3)


def test_stats_are_kept_before_they_add_up_and_the_last_step_says_so(cleo):
    cleo.does("choose-path", cleo.pc, "rogue")
    cleo.does("pick-stats", cleo.pc, brawn=3, agility=3, wits=2, presence=1)
    picked = cleo.sees("build", cleo.pc, "stats").select("#point-buy [checked]")
    assert [radio["value"] for radio in picked] == ["3", "3", "2", "1"]
    assert "don’t add up" in cleo.reads("build", cleo.pc, "bonds")


def test_a_finished_pc_stays_finished_through_the_builder(plain):
    ada = plain.ada
    assert ada.post("reach-step", ada.pc, "path")["HX-Redirect"].endswith("/build/path/")
    bought = ada.post("buy-stats", ada.pc, brawn=3, agility=3, wits=1, presence=1)
    assert bought["HX-Redirect"].endswith("/build/arcs/")
    assert ada.post("finish-character", ada.pc)["HX-Redirect"] == ada.url("character", ada.pc)
    assert (ada.sheet.builder_step, ada.sheet.stats.brawn) == ("", 3)


def test_typing_over_a_wise_that_a_background_filled_is_no_conflict(cleo):
    cleo.edits("backgrounds/first/name", "Clergy", was="")
    cleo.edits("backgrounds/first/wises/0", "bell-ringing", was="")
    assert cleo.sheet.backgrounds[0].wises == ["bell-ringing", "allegories", "signs of sin"]


def test_typing_over_a_wise_that_someone_wrote_is_still_a_conflict(plain, cleo):
    cleo.edits("backgrounds/first/name", "Clergy")
    plain.gm.edits("backgrounds/first/wises/0", "relics", row=cleo.pc)
    path = "backgrounds/first/wises/0"
    assert "relics" in cleo.is_refused("edit", "character", cleo.pc, path, value="bells", was="")


def test_choosing_jack_of_all_trades_stat_raises_it_and_a_second_choice_moves_the_point(cleo):
    cleo.given("jack-of-all-trades", stats={"brawn": 3, "agility": 3, "wits": 1, "presence": 1})
    cleo.edits(RAISED, "Wits")
    assert (cleo.sheet.stats.wits, cleo.sheet.stats.presence) == (2, 1)
    cleo.edits(RAISED, "Presence")
    assert (cleo.sheet.stats.wits, cleo.sheet.stats.presence) == (1, 2)
    assert "Brawn is not" in cleo.is_refused("edit", "character", cleo.pc, RAISED, value="Brawn")


def test_the_point_buy_counts_jack_of_all_trades_once(cleo):
    cleo.given("jack-of-all-trades")
    cleo.does("buy-stats", cleo.pc, brawn=3, agility=3, wits=2, presence=1)
    assert "only once" in cleo.is_refused("raise-stat", cleo.pc, "presence")
    cleo.does("drop-talent", cleo.pc, "jack-of-all-trades")
    assert (cleo.sheet.stats.wits, cleo.sheet.stats.total) == (1, 8)


@pytest.fixture
def cleric(plain):
    plain.ada.given("channel-divinity")
    for at, name in enumerate(("Warding", "Tides", "Bells"), 1):
        plain.ada.edits(f"{DOMAINS}/line-{at}/text", name)
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=2)
    return plain.ada


def test_a_growth_die_is_picked_from_the_domains_by_name(cleric):
    field = cleric.sees().select_one(f"form[hx-post*='{GROWTH}/line-1'] select")
    assert [words(option) for option in field.select("option")][1:] == ["Warding", "Tides", "Bells"]


@pytest.mark.parametrize("picked", ["First minor domain", "tides"])
def test_a_growth_die_arrives_at_once_and_stays_through_a_renaming(cleric, picked):
    cleric.edits(f"{GROWTH}/line-1/text", picked)
    cleric.edits(f"{DOMAINS}/line-2/text", "Storms")
    assert cleric.sees().select("#part-talents [aria-label='Storms 5 of 5']")


def test_a_growth_die_that_is_moved_leaves_its_first_domain(cleric):
    for domain in ("Tides", "Bells"):
        cleric.edits(f"{GROWTH}/line-1/text", domain)
    assert [pool.value for pool in cleric.sheet.talents[0].trackers[:3]] == [6, 4, 5]


def test_no_domain_grows_past_eight_dice(plain, cleric):
    plain.gm.does("award-xp", characters=cleric.pc, amount=18)
    for at in (1, 2):
        cleric.edits(f"{GROWTH}/line-{at}/text", "Warding")
    third = f"{GROWTH}/line-3/text"
    assert "at most 8d" in cleric.is_refused("edit", "character", cleric.pc, third, value="Warding")


def test_extra_story_goes_with_the_talent_that_gave_it(plain):
    ada = plain.ada
    ada.does("take-talent", ada.pc, talent="bardic-lore")
    assert ada.sheet.story == 3
    ada.does("drop-talent", ada.pc, "bardic-lore")
    assert ada.sheet.story == 2


class SeededDice(random.Random):
    def roll(self, count, sides):
        return [self.randint(1, sides) for _ in range(count)]


def test_a_surprise_has_made_every_lasting_choice():
    paths = set()
    for seed in range(140):
        sheet = creation.surprise(SeededDice(seed), level := 1 + seed % 7, Settings())
        paths.add(sheet.path)
        assert creation.has_bought_stats(sheet)
        for _, talent, tracker in sheet.all_trackers():
            filled_in_play = tracker.id in ("trophies", "people-already-read")
            if tracker.lines and tracker.reset is Reset.NEVER and not filled_in_play:
                assert len(tracker.written) == talent.size(tracker, level), (seed, tracker.id)
    assert paths == set(PATHS)
