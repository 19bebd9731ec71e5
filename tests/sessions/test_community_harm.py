"""Stakes, endings and what talents do without a roll, from Play in the Community Edition."""

import pytest

from rules.grimwild.books import COMMUNITY
from sessions.models import Call
from tests.cast import soup, words
from tests.hands import Hand


def held(person, key):
    return person.sheet.tracker(key)


def damage_tray(cast, roll):
    return soup(cast.gm.get("answer-damage", roll.pk).text)


def test_high_stakes_deal_two_harms_as_one_move_and_all_see_desperate(ce):
    roll = ce.ada.rolls(1, 2, stakes="high")
    assert "Bloodied twice" in words(damage_tray(ce, roll))
    seq = ce.gm.does("answer-damage", roll.pk, to=ce.ada.pc, hit="bloodied+bloodied")
    assert (ce.ada.sheet.desperate, ce.ada.sheet.dropped) == (True, False)
    assert all("Desperate" in each.reads() for each in (ce.ada, ce.ben, ce.gm))
    ce.gm.does("undo", seq)
    assert (ce.ada.sheet.bloodied, ce.ada.sheet.desperate) == (False, False)


def test_dire_stakes_drop_unless_the_gm_says_not_and_deal_one_harm(ce):
    roll = ce.ada.rolls(1, 2, stakes="dire")
    assert damage_tray(ce, roll).select_one("[name=dire]").has_attr("checked")
    ce.gm.is_refused("answer-damage", roll.pk, to=ce.ada.pc, hit="bloodied+bloodied")


def test_a_safe_treatment_takes_no_roll_and_is_the_community_editions_alone(ce):
    ce.ben.given(bloodied=True, desperate=True)
    ce.ada.does("treat-safely", ce.ada.pc, wound=f"{ce.ben.pc}-bloodied")
    assert (ce.ben.sheet.bloodied, ce.ben.sheet.desperate) == (True, False)


def test_the_first_edition_refuses_what_it_lacks(plain):
    ada = plain.ada
    ada.given("fearsome", bloodied=True)
    assert "1.4" in ada.is_refused("treat-safely", ada.pc, wound=f"{ada.pc}-bloodied")
    assert "1.4" in ada.is_refused("ending", ada.pc, ending="death")
    assert "1.4" in ada.is_refused("do-deed", ada.pc, "fearsome", "sway", way="Scared")


def test_a_retiring_pc_who_is_dropped_again_dies(ce):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given(dropped=True, stays_down=True)
    hand.tap("Choose an ending").tick("Retire soon").tap("So it ends")
    ce.gm.does("rest")
    ada.does("harm", ada.pc, "bloodied", dire=1)
    assert "Make the dropped roll" not in hand.buttons()
    pc = ada.character
    hand.tap("Tell the ending").tap("So it ends")
    pc.refresh_from_db()
    assert pc.status == "dead"


def test_inspiration_clears_a_mark_once_and_is_bought_with_spark(ce):
    ada, hand, way = ce.ada, Hand(ce.ada), f"{ce.ben.pc}-wits"
    ada.given("inspiration", "folk-hero", spark=1)
    ce.ben.given(marks__wits=True)
    hand.tap("Hearten").tap("Clear")
    assert not ce.ben.sheet.marks.wits
    ada.is_refused("do-deed", ada.pc, "inspiration", "hearten", way=way)
    hand.tap("Folk Hero: Spark to inspiration")
    assert (held(ada, "inspiration").value, ada.sheet.spark) == (3, 0)


def test_a_flesh_wound_takes_the_place_of_bloodied_except_on_a_disaster(ce):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given("flesh-wounds")
    ada.does("harm", ada.pc, "bloodied")
    hand.tap("Take a flesh wound")
    assert (ada.sheet.bloodied, held(ada, "flesh-wounds").value) == (False, 1)
    ce.gm.does("answer-damage", ada.rolls(1, 2, 8).pk, to=ada.pc, hit="bloodied")
    assert "No damage is waiting" in ada.is_refused(
        "do-deed", ada.pc, "flesh-wounds", "swap", way="wound"
    )


def test_a_mark_moves_to_the_mind_and_a_vex_to_an_ally(ce):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given("mind-over-matter", "tumultuous-mind")
    ada.does("mark", ada.pc, "brawn")
    hand.tap("Mark Wits instead")
    assert (ada.sheet.marks.brawn, ada.sheet.marks.wits) == (False, True)
    ada.does("vex", ada.pc)
    hand.tap(f"Pass the vex to {ce.ben.character.name}")
    assert (ada.sheet.vexed, ce.ben.sheet.vexed, held(ada, "pass-vex").value) == (False, True, 0)


def test_harm_is_healed_by_hand_passed_on_and_rallied_from(ce):
    ada, ben, hand = ce.ada, ce.ben, Hand(ce.ada)
    ada.given("healing-hands", "affliction", "joyful-warrior", bloodied=True, spark=0)
    ben.given(marks__wits=True)
    hand.tap("Joyful Warrior").tap("Clear a mark")
    assert (ben.sheet.marks.wits, ada.sheet.spark) == (False, 1)
    hand.tap("Affliction").tap(f"Pass bloodied to {ben.character.name}")
    assert (ada.sheet.bloodied, ben.sheet.bloodied) == (False, True)
    hand.tap("Healing Hands").tap("Clear")
    assert (ben.sheet.bloodied, Call.objects.get().character_id) == (False, ada.pc)


def test_regeneration_is_rolled_once_after_a_scene_that_ends_bloodied(ce):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given("regeneration", bloodied=True, desperate=True)
    assert not any("Regeneration" in name for name in hand.buttons(".moves"))
    ce.gm.does("end-scene")
    hand.tap("Regeneration").tap("Roll, marking Agility", 4, 1)
    sheet = ada.sheet
    assert (sheet.bloodied, sheet.desperate, sheet.marks.agility) == (True, False, True)
    ada.is_refused("do-deed", ada.pc, "regeneration", "mend", way="brawn")


def test_a_session_brings_herbs_and_touchstones_to_use_and_to_fix(ce):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given("herbalism", "magnum-opus")
    ce.gm.does("start-session", present=[ada.pc])
    herb, other = held(ada, "herb-names").written
    hand.tap("Herbalism: Use").tap(f"{herb} as a minor")
    assert (held(ada, "herb-names").written, held(ada, "minor-potion").value) == ([other], 0)
    first, second, _ = held(ada, "rolled-touchstones").written
    hand.tap("Magnum Opus: Fix").tap(f"Fix {first}")
    ada.is_refused("do-deed", ada.pc, "magnum-opus", "fix", way=second)
    ce.gm.does("downtime")
    assert held(ada, "fixed-touchstones").written == [first]
    assert len(held(ada, "rolled-touchstones").written) == 2


def test_a_quarry_is_named_and_a_push_refills_the_vassal(ce):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given("quarry", "vassal", talents__vassal__trackers__vassal__value=1)
    assert "The quarry" in ada.is_refused("do-deed", ada.pc, "quarry", "name")
    hand.tap("Name a quarry").fill("text", "Troll").tap("Name a quarry")
    assert (held(ada, "quarry").written, held(ada, "uses").value) == (["Troll"], 0)
    hand.tap("Refill").tick("Wits").tap("Refill")
    assert (held(ada, "vassal").value, ada.sheet.marks.wits) == (4, True)


def test_one_button_spends_the_use_and_then_asks_for_a_stat(ce):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given("windcaller")
    assert hand.buttons(".moves") == ["Windcaller 1 left"]
    hand.tap("Windcaller").tap("Windcaller").tick("Wits").tap("Push")
    assert ada.sheet.marks.wits


@pytest.mark.journey
@pytest.mark.parametrize("key", COMMUNITY.deeds)
def test_every_deed_that_play_offers_works(ce, key):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given(*["inspiration"] * (key == "folk-hero"), key, spark=1, rattled=True)
    for button in hand.play.select(".moves button"):
        if "/do/" in (button.get("hx-get") or button["hx-post"]):
            before = ce.campaign.seq
            if tray := hand.tap(words(button)).tray:
                if tray.select("[name=text]"):
                    hand.fill("text", words(button))
                if tray.select("[name=stat]"):
                    hand.tick("Wits")
                hand.tap(words(tray.select_one("[type=submit]")))
            assert ce.campaign.seq > before
            assert "{" not in words(hand.play)


def test_control_is_free_once_and_then_marks(ce):
    ada, hand = ce.ada, Hand(ce.ada)
    ada.given("control")
    hand.tap("Control 1 left").tap("Roll Brawn", 4, 4)
    assert not any(ada.sheet.marks.model_dump().values())
    hand.tap("Control Push").tick("Wits").tap("Roll Brawn", 4, 4)
    assert ada.sheet.marks.wits


@pytest.mark.parametrize(
    ("key", "deed", "fields", "kind"),
    [("weasel", "wriggle", {}, "story"), ("healing-hands", "heal", {"way": "other"}, "defense")],
)
def test_the_roll_that_a_deed_calls_for_can_be_made(ce, key, deed, fields, kind):
    ce.ada.given(key)
    ce.ada.does("do-deed", ce.ada.pc, key, deed, **fields)
    call = Call.objects.get()
    roll = ce.ada.rolls(4, 4, call=call.pk, **call.record.values)
    assert roll.record.request.kind == kind
