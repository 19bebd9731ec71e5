"""The Community Edition's rolls, from the tray to the card."""

from rules.grimwild import odds
from sessions.grimwild.game import SESSION_RULES
from sessions.models import Call, Pool, Roll
from tests.cast import newest, words


def tray(person, **query):
    return person.sees("roll", person.pc, **query)


def names(page):
    return {field.get("name") for field in page.select("input, select")}


def test_the_tray_offers_what_the_edition_and_the_sheet_have(ce, plain):
    own = {"panache", "quarry", "riskless", "harms"}
    for cast in (ce, plain):
        cast.ada.given("spellcraft", rattled=True)
    assert not own & names(tray(plain.ada, options="spellcraft.cast"))
    assert not own & names(tray(plain.ada, kind="montage"))
    assert own & names(tray(ce.ada, options="spellcraft.cast")) == {"riskless"}
    assert own & names(tray(ce.ada, kind="montage")) == {"harms"}
    stakes = [each["value"] for each in tray(ce.ada).select("[name=stakes]")]
    assert stakes == ["low", "regular", "high", "dire"]


def test_a_difficulty_past_the_trays_buttons_is_kept(ce):
    assert tray(ce.ada, difficulty=6).select_one("[name=difficulty][checked]")["value"] == "6"
    roll = ce.ada.rolls(6, 2, 1, 1, 1, 1, 1, 7, difficulty=6)
    assert "6t Difficulty" in words(ce.ada.card(roll))


def test_panache_is_spent_from_play_and_comes_back_with_an_undo(ce):
    ada = ce.ada
    ada.given("panache")
    assert ada.sees().select(".aim [name=panache]")
    seq = ada.does("roll-stat", ada.pc, "brawn", difficulty=1, panache=1, rolls=[3, 1, 8])
    card = words(ada.card(newest(Roll)))
    assert "Messy" in card
    assert "raised from grim" in card
    assert "stakes" not in card
    assert ada.sheet.tracker("panache").value == 1
    assert SESSION_RULES.chances(newest(Roll).odds) == odds(2, turned=1)
    ce.gm.does("undo", seq)
    assert ada.sheet.tracker("panache").value == 2


def test_a_quarry_is_on_everyones_play_as_soon_as_it_is_named(ce):
    ce.ben.given("quarry")
    assert not ce.ada.sees().select(".aim [name=quarry]")
    seq = ce.ben.edits("talents/quarry/trackers/quarry/lines/line-1/text", "The white stag")
    assert "The white stag" in str(ce.ada.news(seq - 1))
    ce.ada.does("roll-stat", ce.ada.pc, "wits", quarry=1, rolls=[1, 1, 6])
    assert "Greater effect" in ce.ada.offers(newest(Roll))


def test_mastery_takes_a_further_die_off_the_pool_that_was_just_rolled(ce):
    ada = ce.ada
    ada.given("weapon-mastery")
    ce.gm.does("add-pool", text="4d Gate")
    roll = ada.rolls(5, 3, 1, 1, 4, 4, 4, options="weapon-mastery.style", pool=newest(Pool).pk)
    assert (newest(Pool).dice, ada.offers(roll)) == (3, ["Spend mastery on a bonus"])
    ada.does("take-offer", roll.pk, "reward-0-0")
    ada.does("take-offer", roll.pk, "bonus-greater")
    assert (newest(Pool).dice, ada.sheet.tracker("mastery").value, ada.offers(roll)) == (2, 1, [])


def test_a_curse_pays_the_gm_once(ce):
    ce.ada.given("sorcery")
    ce.ada.edits("talents/sorcery/trackers/magical-twist/lines/line-1/text", "curse")
    ce.ada.rolls(1, 1, options="sorcery.cast")
    ce.ada.rolls(6, 1)
    assert ce.campaign.suspense == 1


def test_a_wonder_magnets_surge_has_three_dice_and_a_perfect_pays(ce):
    ce.ada.given("wonder-magnet")
    ce.ada.does("roll-surge", ce.ada.rolls(1, 1).pk, rolls=[6, 2, 3])
    assert ce.ada.sheet.spark == 1


def test_teamwork_joins_two_sixes_in_a_group_montage(ce):
    ce.ada.given("teamwork")
    ce.gm.does("group-montage", characters=[ce.ada.pc, ce.ben.pc])
    group = newest(Roll)
    for person in (ce.ada, ce.ben):
        person.rolls(6, 1, kind="montage", call=Call.objects.get(character=person.pc).pk)
    assert Roll.objects.get(pk=group.pk).record.best == "critical"


def test_a_witchs_tray_offers_the_words_that_arent_burned(ce):
    ada, cast = ce.ada, {"options": "hidden-magic.cast"}
    ada.given("hidden-magic")
    for line, word in enumerate(["Ash", "Bone", "Crow"], 1):
        ada.edits(f"talents/hidden-magic/trackers/words-of-power/lines/line-{line}/text", word)
    keys = [each["value"] for each in tray(ada, **cast).select("[name=words]")]
    ada.rolls(4, 4, words=keys[:2], **cast)
    assert [words(each.parent) for each in tray(ada, **cast).select("[name=words]")] == ["Crow"]
    ada.is_refused("roll", ada.pc, words=keys[1:], **cast)


def test_a_treatment_says_whom_it_treated_and_what_it_cleared(ce):
    ce.ben.given(bloodied=True, desperate=True)
    card = words(ce.ada.card(ce.ada.rolls(6, 1, treats="bloodied", ally=ce.ben.pc)))
    assert "treated Osk" in card
    assert "clears desperate" in card


def test_the_dropped_roll_says_what_it_means(ce):
    ce.ada.given(dropped=True)
    assert "back when the scene ends" in words(ce.ada.card(ce.ada.rolls(6, 1, kind="dropped")))


def test_hit_hard_deals_its_damage_and_one_undo_takes_both_back(ce):
    assert "Choose the PC" in ce.gm.is_refused("make-move", "hit-hard", hit="bloodied", prompted=1)
    seq = ce.gm.does("make-move", "hit-hard", character=ce.ada.pc, hit="bloodied", prompted=1)
    assert ce.ada.sheet.bloodied
    ce.gm.does("undo", seq - 1)
    assert not ce.ada.sheet.bloodied


def test_only_a_lasting_choice_is_asked_for_at_a_new_level_even_in_an_unfinished_builder(ce):
    ce.ada.given("hidden-magic", "quarry", builder_step="bonds")
    assert "grew" not in ce.ada.reads()
    ce.gm.does("award-xp", characters=ce.ada.pc, amount=5, reason="A long night")
    page = ce.ada.reads()
    assert ("Hidden Magic grew" in page, "Quarry grew" in page) == (True, False)
    assert "pick a new talent" in page
