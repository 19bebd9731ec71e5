"""Freedom Fantasies over a whole Turn and a whole fight: what comes next, and what is kept."""

import pytest

from rules.freedom.sheet import Feature
from sessions.models import Call, Roll, Threat
from tests.cast import newest, words
from tests.checking import Watch, checked
from tests.hands import Hand
from tests.sessions.test_freedom import check, overcome, threat


def attack(person, foe, *faces):
    person.does("check-ability", person.pc, "fight", victim=f"threat-{foe}", rolls=faces)
    return newest(Roll)


def damage_of(foe):
    return Threat.objects.get(pk=foe).record.damage


def picked(person):
    return [box["value"] for box in person.sees().select(".aim [checked]")]


def extra_attack_on(cast, foe):
    hit = attack(cast.ada, foe, 20)
    cast.ada.does("deal-damage", hit.pk, amount=1)
    cast.ada.does("pick-option", hit.pk, "extra")
    return newest(Call)


@pytest.mark.journey
def test_a_fight_against_two_threats_is_played_to_its_end_from_play_and_the_cards(ff):
    gm, ada, ben = ff.gm, Hand(ff.ada), Hand(ff.ben)
    ff.ada.given(features=[Feature(name="Shove", cost=1)], resources__stamina__limit=1, momentum=0)
    ogre, rats = threat(ff, name="Ogre", dc=12, hp=12), threat(ff, name="Rats", dc=8, hp=4)
    gm.does("set-scene", type="action", characters=[ff.ada.pc, ff.ben.pc], threats=[ogre, rats])
    steps = [
        lambda: ada.tick("Ogre").tap("Roll Fight", 3),
        lambda: ben.tap("Support Wren"),
        lambda: ada.tap("Reroll").tick("Bold").tap("Reroll", 20),
        lambda: ada.tap("Deal Damage").fill("amount", 5).tap("Deal it"),
        lambda: ada.tap("Extra Attack"),
        lambda: ada.tap("Roll it", 10),
        lambda: ada.tap("Deal Damage").fill("amount", 3).tap("Deal it"),
        lambda: ada.tap("End my Turn"),
        lambda: ben.tick("Rats").tick("Adv").tap("Roll Finesse", 2, 9),
        lambda: ben.tap("Deal Damage").fill("amount", 6).tap("Deal it"),
        lambda: gm.does("next-phase"),
        lambda: gm.does(
            "threat-check", ogre, kind="attack", victim=f"character-{ff.ada.pc}", rolls=[15]
        ),
        lambda: gm.does("deal-damage", newest(Roll).pk, amount=11),
        lambda: ada.tap("On Flight"),
        lambda: gm.does("next-phase"),
        lambda: ada.tap("Shove").tap("Use it"),
        lambda: ada.tap("Roll Fight", 20),
        lambda: ada.tap("Deal Damage").fill("amount", 9).tap("Deal it"),
        lambda: ada.tap("Take Momentum"),
        lambda: ada.tap("Short Rest"),
    ]
    watch = Watch(ff)
    for step in steps:
        with watch.step():
            step()
    assert (damage_of(ogre), damage_of(rats), ada.play.select(".targets label")) == (12, 4, [])
    sheet = ff.ada.sheet
    assert (sheet.damage, sheet.abilities.flight.stress, ff.ada.momentum) == (0, 1, 1)
    cards = [words(card) for card in gm.sees().select("#feed > .roll")]
    assert len(cards) == 4
    assert "Wren took 10 Damage, and 1 Stress." in cards[1]
    assert "Stress on Flight" in cards[1]
    for part in ("in Support", "Rerolled with “Bold”", "took 5", "made an Extra Attack", "took 3"):
        assert part in cards[3]


def test_a_tap_with_a_threat_picked_is_an_attack_against_its_dc(ff):
    declared = attack(ff.ada, threat(ff, dc=14), 10).record.declared
    assert (declared.kind, declared.dc, declared.target) == ("attack", 14, "Golem")


def test_the_target_outlasts_luck_and_a_called_check_but_not_a_skill_check_of_ones_own(ff):
    attack(ff.ada, golem := threat(ff), 2)
    check(ff.ada, 2, kind="luck")
    ff.gm.does("call-check", ff.ada.pc, ability="focus")
    Hand(ff.ada).tap("Roll it", 2)
    assert picked(ff.ada) == [f"threat-{golem}"]
    ff.ada.does("check-ability", ff.ada.pc, "focus", rolls=[2])
    assert picked(ff.ada) == []


def test_a_stale_tap_at_a_defeated_threat_rolls_nothing(ff):
    ff.gm.edits("damage", 10, "threat", golem := threat(ff))
    assert "defeated" in ff.ada.is_refused(
        "check-ability", ff.ada.pc, "fight", victim=f"threat-{golem}"
    )


def test_the_full_tray_opens_on_the_picked_threat(ff):
    threat(ff, name="Rats"), threat(ff, dc=14)
    tray = Hand(ff.ada).tick("Golem").tap("All options").tray
    assert "1d20 +3 against DC 14" in words(tray)


def test_play_says_whose_turn_it_is_and_names_no_hidden_threat(ff):
    foes = [threat(ff), threat(ff, revealed=False, name="Lurker")]
    ff.gm.does("set-scene", type="action", characters=[ff.ada.pc, ff.ben.pc], threats=foes)
    ben = Hand(ff.ben)
    assert "Players’ Phase To act: Osk, Wren" in words(ben.play)
    ff.gm.does("next-phase")
    assert "GM’s Phase To act: Golem" in words(ben.play)
    assert "Lurker" not in str(ben.play)
    assert "End my Turn" not in ben.buttons()


def test_healing_says_what_was_healed(ff):
    ff.ada.given(damage=3)
    ff.ada.does("hurt", ff.ada.pc, amount=8, heals=True)
    assert "Wren healed 3 Damage." in ff.ben.reads()


def test_a_blow_says_the_damage_and_stress_that_fitted(ff):
    ff.gm.does("hurt", ff.ada.pc, amount=30)
    assert "Wren took 10 Damage, and 9 Stress. The hit was for 30." in ff.ben.reads()
    assert "no room for more" in ff.gm.is_refused("take-stress", ff.ada.pc)


def test_a_threat_is_said_to_take_only_what_it_had_left(ff):
    hit = attack(ff.ada, threat(ff, hp=4), 15)
    ff.ada.does("deal-damage", hit.pk, amount=30)
    assert "Golem took 4 Damage, and is defeated." in words(ff.ben.card(hit))


@pytest.mark.parametrize(
    ("first", "again", "said"),
    [
        ({"faces": "3 5"}, {"rolls": [17]}, "Entered by hand: 5 Rolled here: 17"),
        ({"rolls": [3, 5]}, {"faces": "17"}, "Entered by hand: 17 Rolled here: 5"),
    ],
)
def test_each_die_keeps_its_source(ff, first, again, said):
    ff.ada.does("check", ff.ada.pc, ability="fight", advantages=1, **first)
    ff.ada.does("reroll-check", newest(Roll).pk, index=0, aspect="aspect-bold", **again)
    assert said in words(ff.ben.card(newest(Roll)))


def test_a_criticals_point_is_announced_while_it_waits_for_keep(ff):
    ff.ada.given(momentum=2)
    offers = ff.ada.offers(roll := check(ff.ada, 20))
    assert offers[0] == "Take Momentum The Critical’s own point makes 3, the most."
    assert (offers[-1], ff.ada.momentum) == ("Keep the roll +1 Momentum.", 2)
    ff.ada.does("keep", roll.pk)
    assert ff.ada.momentum == 3


def test_the_extra_attack_waits_for_the_damage(ff):
    hit = attack(ff.ada, threat(ff), 20)
    assert "Extra Attack" not in " ".join(Hand(ff.ada).buttons())
    assert "Damage before" in ff.ada.is_refused("pick-option", hit.pk, "extra")
    ff.ada.does("deal-damage", hit.pk, amount=1)
    assert ff.ada.offers(hit) == ["Take Momentum", "Extra Attack"]


def test_a_hits_damage_is_listed_as_owed_until_it_is_dealt(ff):
    hit = attack(ff.ada, golem := threat(ff), 15)
    check(ff.ada, 2)
    assert "Deal its Damage" in words(ff.ada.sees().select_one(".waiting"))
    with checked(ff):
        ff.ada.does("deal-damage", hit.pk, amount=3)
    assert (damage_of(golem), ff.ada.sees().select(".waiting")) == (3, [])
    assert not Roll.objects.get(pk=hit.pk).is_unfinished


def test_each_threats_hit_deals_its_damage_until_the_session_ends(ff):
    ff.gm.does("start-session")
    hits = []
    for name in ("Ogre", "Rats", "Bats"):
        foe = threat(ff, name=name)
        ff.gm.does("threat-check", foe, kind="attack", victim=f"character-{ff.ada.pc}", rolls=[15])
        hits.append(newest(Roll).pk)
    ff.gm.does("deal-damage", hits[0], amount=2)
    ff.gm.does("deal-damage", hits[2], amount=3)
    ff.gm.does("end-session")
    assert "is over" in ff.gm.is_refused("deal-damage", hits[1], amount=1)
    assert ff.ada.sheet.damage == 5


def test_a_hit_without_a_target_asks_for_one_with_its_damage(ff):
    threat(ff, name="Rats")
    golem, ada = threat(ff), Hand(ff.ada)
    ff.gm.does("call-check", ff.ada.pc, kind="attack", ability="fight")
    ada.tap("Roll it", 20)
    assert "Target: Choose one" in ff.ada.is_refused("deal-damage", newest(Roll).pk, amount=5)
    ada.tap("Deal Damage").tick("Golem").fill("amount", 5).tap("Deal it")
    ada.tap("Extra Attack").tap("Roll it", 12)
    assert (damage_of(golem), newest(Roll).target_threat_id) == (5, golem)


def test_the_extra_attacks_target_is_named_and_cant_be_changed(ff):
    rats, ogre = threat(ff, name="Rats"), threat(ff, name="Ogre")
    call, ada = extra_attack_on(ff, ogre), Hand(ff.ada)
    assert "Extra Attack on Ogre" in words(ada.play.select_one("#calls"))
    tray = ada.tap("Adjust").tray
    assert (words(tray.h2), tray.select("[name=victim]")) == (
        "Wren makes an Extra Attack on Ogre",
        [],
    )
    assert check(ff.ada, 9, call=call.pk, victim=f"threat-{rats}").target_threat_id == ogre


LOSSES = {
    "defeated": lambda gm, foe: gm.edits("damage", 10, "threat", foe),
    "hidden": lambda gm, foe: gm.does("hide", "threat", foe),
    "removed": lambda gm, foe: gm.does("scrap", "threat", foe),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_critical_whose_target_has_gone_offers_only_the_point(ff, loss):
    hit = attack(ff.ada, golem := threat(ff), 20)
    ff.ada.does("deal-damage", hit.pk, amount=1)
    with checked(ff):
        LOSSES[loss](ff.gm, golem)
    assert ff.ada.offers(hit) == ["Take Momentum"]
    assert "no longer on offer" in ff.ada.is_refused("pick-option", hit.pk, "extra")


@pytest.mark.parametrize("loss", LOSSES)
def test_an_extra_attack_whose_target_has_gone_leaves_the_point_once(ff, loss):
    call = extra_attack_on(ff, golem := threat(ff))
    assert "whose Target is gone" in ff.ada.is_refused("take-point", call.pk)
    with checked(ff):
        LOSSES[loss](ff.gm, golem)
    assert "is gone" in ff.ada.is_refused("check", ff.ada.pc, call=call.pk, **call.record.values)
    Hand(ff.ada).tap("Take the point instead")
    ff.ada.is_refused("take-point", call.pk)
    assert ff.ada.momentum == 2


def test_one_who_is_overcome_is_told_so_and_their_open_check_is_the_gms_to_close(ff):
    roll = check(ff.ada, 20)
    ada = overcome(ff)
    assert "Wren is Overcome" in words(Hand(ada).play)
    assert ada.offers(roll) == ff.ben.offers(roll) == []
    for person in (ada, ff.gm):
        assert "is Overcome" in person.is_refused(
            "reroll-check", roll.pk, index=0, aspect="aspect-bold"
        )
    assert "is Overcome" in ada.is_refused("pick-option", roll.pk, "relief", ability="fight")
    assert "is Overcome" in ada.is_refused("keep", roll.pk)
    ff.gm.does("pick-option", roll.pk, "story")


def test_a_check_called_with_no_ability_adds_none(ff):
    ff.gm.does("call-check", ff.ada.pc)
    Hand(ff.ada).tap("Roll it", 11)
    assert newest(Roll).record.total == 11
    assert "Choose an Ability" in ff.ada.is_refused("check", ff.ada.pc)


def test_luck_adds_the_ability_that_the_gm_names(ff):
    ff.gm.does("call-check", ff.ada.pc, kind="luck", ability="fight")
    Hand(ff.ada).tap("Adjust").tap("Roll", 11)
    assert newest(Roll).record.total == 14


def test_an_activity_left_unrolled_ends_with_its_downtime(ff):
    ff.gm.does("begin-downtime")
    Hand(ff.ada).tap("Downtime Activity").tick("Training").tick("Focus").tap("Set up")
    activity = newest(Call)
    ff.gm.does("call-check", ff.ben.pc, ability="flair")
    with checked(ff):
        ff.gm.does("end-downtime")
    assert "called off" in ff.ada.is_refused("check", ff.ada.pc, ability="focus", call=activity.pk)
    assert "Roll it" in Hand(ff.ben).buttons()


def test_a_condition_is_held_once_and_its_button_then_lifts_it(ff):
    ada = Hand(ff.ada).tap("Damage").tap("Blinded")
    assert "Blinded already" in ff.ada.is_refused("add-condition", ff.ada.pc, name="blinded")
    ada.tap("Damage").tap("Blinded")
    assert ff.ada.sheet.conditions == []


def test_a_condition_cant_be_renamed_to_another(ff):
    for name in ("Blinded", "Dazed"):
        ff.ada.does("add-condition", ff.ada.pc, name=name)
    at = f"conditions/{ff.ada.sheet.conditions[1].id}/name"
    assert "already" in ff.ada.is_refused("edit", "character", ff.ada.pc, at, value="Blinded")


def test_damage_never_stands_above_hp(ff):
    ff.ada.given(damage=4)
    assert "more than 2 HP" in ff.gm.is_refused("edit", "character", ff.ada.pc, "hp", value=2)
    ff.gm.edits("damage", 4, "threat", golem := threat(ff))
    ff.gm.edits("hp", 2, "threat", golem)
    assert "Damage 2/2" in ff.ada.reads()
    ff.gm.edits("damage", 7, "threat", golem)
    assert damage_of(golem) == 2


def test_a_short_rest_is_kept_while_there_is_nothing_to_gain_and_shows_when_it_is_used(ff):
    ada = ff.ada
    assert "keep it for later" in ada.is_refused("short-rest", ada.pc)
    ada.does("hurt", ada.pc, amount=2)
    Hand(ada).tap("Short Rest")
    assert "used until a Long Rest" in words(ada.sees().select_one(f"#rest-{ada.pc}[disabled]"))
