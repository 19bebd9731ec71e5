"""Freedom Fantasies, through the controls."""

import pytest

from characters.models import Character
from rules.freedom.parts import Bond, Tag
from rules.freedom.sheet import Feature
from sessions.models import Call, Roll, Threat
from tests.cast import newest, words


def check(person, *faces, **declared):
    person.does("check", person.pc, rolls=faces, **{"ability": "fight", **declared})
    return newest(Roll)


def threat(cast, revealed=True, name="Golem", **record):
    cast.gm.does("add-threat", name=name, **record)
    if revealed:
        cast.gm.does("reveal", "threat", newest(Threat).pk)
    return newest(Threat).pk


def test_one_tap_rolls_against_the_announced_dc(ff):
    ff.gm.edits("dc", 15, "campaign", ff.campaign.pk)
    ff.ada.does("check-ability", ff.ada.pc, "fight", rolls=[12])
    assert ff.ada.offers(newest(Roll)) == [
        "Give the GM Tension",
        "Take 1 Stress",
        "A Detriment in the story",
        "Reroll…",
        "Keep the roll",
    ]
    assert ff.ben.offers(newest(Roll)) == ["Support Wren, who can see or hear me Gives 1 Momentum"]


def test_an_attack_is_aimed_at_the_only_threat_unless_told_otherwise(ff):
    golem = threat(ff)

    def aim(**asked):
        return (
            ff.ada.get("check", ff.ada.pc, kind="attack", **asked).context["form"]["victim"].value()
        )

    assert (aim(), aim(victim="")) == (f"threat-{golem}", "")


def test_a_call_goes_with_the_character_or_threat_that_was_to_roll(ff):
    golem = threat(ff)
    ff.gm.does("threat-check", golem, kind="attack", victim=f"character-{ff.ada.pc}", rolls=[20])
    ff.gm.does("deal-damage", newest(Roll).pk, amount=1)
    ff.gm.does("pick-option", newest(Roll).pk, "extra")
    check(ff.ada, 20, kind="attack")
    ff.ada.does("deal-damage", newest(Roll).pk, amount=1, victim="other")
    ff.ada.does("pick-option", newest(Roll).pk, "extra")
    assert ff.gm.reads("gm-screen").count("Roll it") == 2
    ff.gm.does("scrap", "threat", golem)
    assert ff.gm.reads("gm-screen").count("Roll it") == 1
    ff.gm.does("delete-character", ff.ada.pc)
    assert "Roll it" not in ff.gm.reads("gm-screen")


def test_the_tray_shows_the_odds(ff):
    assert "55% Fail 40% Partial 5% Critical" in ff.ada.reads(
        "check", ff.ada.pc, ability="fight", dc=15
    )


def test_one_die_is_rerolled_at_a_time(ff):
    ada = ff.ada
    ada.given(momentum=2, bonds=[Bond(id="osk", target="Osk")])
    roll = check(ada, 3, 5, advantages=1)
    ada.does("reroll-check", roll.pk, index=0, aspect="aspect-bold", rolls=[4])
    ada.does("reroll-check", roll.pk, index=0, aspect="bond-osk", rolls=[17])
    card = ff.ben.card(roll)
    assert [(die.text, "old" in die["class"]) for die in card.select(".die")] == [
        ("3", True),
        ("4", True),
        ("17", False),
        ("5", False),
    ]
    assert (words(card.select_one(".outcome")), ada.momentum) == ("Fantastic", 0)
    assert "there is 0 left" in ada.is_refused(
        "reroll-check", roll.pk, index=1, aspect="aspect-quick"
    )


def test_momentum_is_shown_barred_at_three(ff):
    ff.ada.given(momentum=3)
    roll = check(ff.ada, 18)
    assert "most a player can hold" in words(ff.ada.card(roll).select_one("button[disabled]"))
    assert "most a player can hold" in ff.ada.is_refused("pick-option", roll.pk, "momentum")


def test_a_players_characters_share_one_pool(ff):
    ada = ff.ada
    check(ada, 1, 2, aspects="aspect-bold")
    ada.does("new-character", name="Second")
    ada.pc = newest(Character).pk
    ada.given(aspects=[Tag(id="sly", name="Sly")])
    assert "there is 0 left" in ada.is_refused(
        "check", ada.pc, ability="fight", aspects="aspect-sly"
    )


def test_an_abandoned_critical_attack_still_earns_its_point(ff):
    check(ff.ada, 20, kind="attack")
    check(ff.ada, 1)
    assert ff.ada.momentum == 2


def test_an_extra_attack_keeps_its_target_and_drops_bought_advantage(ff):
    ada, golem = ff.ada, threat(ff, dc=12, hp=10)
    first = check(ada, 20, 3, kind="attack", victim=f"threat-{golem}", aspects="aspect-bold")
    ada.does("deal-damage", first.pk, amount=4)
    ada.does("pick-option", first.pk, "extra")
    call = newest(Call)
    second = check(ada, 20, call=call.pk, **call.record.values)
    assert (second.record.declared.dc, second.target_threat_id, second.record.declared.target) == (
        12,
        golem,
        "Golem",
    )
    ada.does("deal-damage", second.pk, amount=9)
    assert (newest(Threat).record.defeated, ada.offers(second)) == (True, ["Take Momentum"])
    ff.gm.does("undo", first.seq)
    assert (newest(Threat).record.damage, ada.momentum) == (0, 1)


def test_a_threat_attacks_with_tension_and_can_attack_again(ff):
    gm, golem = ff.gm, threat(ff)
    ff.given(tension=1)
    gm.does("add", "threat", golem, "aspects")
    gm.edits(
        f"aspects/{(aspect := newest(Threat).record.aspects[0].id)}/name", "Huge", "threat", golem
    )
    gm.does(
        "threat-check",
        golem,
        kind="attack",
        victim=f"character-{ff.ada.pc}",
        aspects=f"aspect-{aspect}",
        rolls=(7, 20),
    )
    gm.does("deal-damage", (roll := newest(Roll)).pk, amount=13)
    gm.does("pick-option", roll.pk, "extra")
    assert (ff.campaign.tension, ff.ada.sheet.damage, ff.ada.sheet.unplaced_stress) == (0, 10, 3)
    assert f"/threats/{golem}/check" in str(gm.sees().find(id="calls"))


def test_an_ability_takes_its_whole_cost_or_nothing(ff):
    gm, golem = ff.gm, threat(ff)
    ff.given(tension=3)
    gm.does("add", "threat", golem, "abilities")
    gm.edits(
        f"abilities/{(slam := newest(Threat).record.abilities[0].id)}/tension", 2, "threat", golem
    )
    gm.does("use-ability", golem, slam)
    assert "there is 1 left" in gm.is_refused("use-ability", golem, slam)


def test_a_threat_pays_for_a_resource_with_tension(ff):
    gm, golem = ff.gm, threat(ff)
    ff.given(tension=1)
    gm.does("threat-pays", golem, resource="mana", amount=1, points=1)
    assert ff.campaign.tension == 0


def test_stress_is_placed_before_the_next_roll(ff):
    ada = ff.ada
    ff.gm.does("hurt", ada.pc, amount=30)
    assert "Place your 9 Stress" in ada.is_refused("check-ability", ada.pc, "fight")


def test_the_last_point_of_stress_is_warned_of(ff):
    ada = ff.ada
    ff.gm.does("hurt", ada.pc, amount=30)
    for ability in ["fight"] * 3 + ["finesse", "flair"] * 2 + ["focus"]:
        ada.does("place-stress", ada.pc, ability)
    assert "will make you Overcome" in ada.reads()


def overcome(cast):
    cast.gm.does("hurt", cast.ada.pc, amount=30)
    for ability in ["fight"] * 3 + ["finesse", "flair"] * 2 + ["focus", "flight"]:
        cast.ada.does("place-stress", cast.ada.pc, ability)
    return cast.ada


def test_one_who_is_overcome_can_neither_rest_nor_roll_nor_be_supported(ff):
    ada = overcome(ff)
    for route in ("short-rest", "check"):
        assert "is Overcome" in ada.is_refused(route, ada.pc)
    assert "no character who can" in ff.ben.is_refused(
        "support", ff.ben.seat.pk, to=ada.seat.pk, in_reach=True
    )


def test_shedding_stress_brings_back_one_who_was_overcome(ff):
    ada = overcome(ff)
    seq = ff.campaign.seq
    ff.gm.does("shed-stress", ada.pc, "fight")
    assert ada.news(seq)["stale"]  # so that her controls come back
    assert check(ada, 10).record.bonus == 1


def test_a_feature_is_paid_in_any_split(ff):
    ada = ff.ada
    ada.given(features=[Feature(id="surge", name="Surge", resource="drive", cost=2)])
    ada.edits("resources/drive/limit", 2)
    ada.does("use-feature", ada.pc, "surge", amount=2, points=1)
    assert "used Surge for 1 Drive + 1 Momentum" in ff.ben.reads()
    assert "no Momentum left to pay with" in ada.reads("use-feature", ada.pc, "surge")


@pytest.mark.parametrize(("reset", "after"), [("never", (3, 0, 5)), ("each_session", (1, 1, 0))])
def test_pools_reset_only_if_the_campaign_says(ff, reset, after):
    ff.configure(pool_reset=reset)
    ff.ada.given(momentum=3)
    ff.ben.given(momentum=0)
    ff.given(tension=5)
    ff.gm.does("start-session")
    assert (ff.ada.momentum, ff.ben.momentum, ff.campaign.tension) == after


def test_a_level_is_bought_with_xp(ff):
    ada = ff.ada
    ff.gm.does("award-xp", characters=ada.pc, amount=23)
    ada.does("buy-level", ada.pc)
    assert "costs 20 XP, and this Character has 3" in ada.is_refused("buy-level", ada.pc)
    assert (ada.character.level, ada.character.xp) == (2, 3)


def test_an_award_that_has_been_spent_cant_be_undone(ff):
    award = ff.gm.does("award-xp", characters=ff.ada.pc, amount=23)
    ff.ada.does("buy-level", ff.ada.pc)
    assert "spent or withdrawn since" in ff.gm.is_refused("undo", award)


def test_questions_earn_xp_at_the_end_of_a_session(ff):
    ff.gm.does("add", "campaign", ff.campaign.pk, "questions")
    ff.gm.edits(
        f"questions/{(key := ff.campaign.shared.questions[0].id)}/text",
        "Were you brave?",
        "campaign",
        ff.campaign.pk,
    )
    ff.play_session(**{f"question-{key}": ff.ada.pc})
    assert "For the Questions: Wren +1." in ff.ada.reads()
    assert (ff.ada.character.xp, ff.ben.character.xp) == (2, 1)


def test_each_activity_of_a_downtime_is_harder_up_to_six(ff):
    ada = ff.ada
    ff.gm.does("begin-downtime")
    for _ in range(6):
        ada.does("activity", ada.pc, activity="Training", ability="focus")
    assert [call.record.values["dc"] for call in Call.objects.order_by("pk")] == [
        5,
        10,
        15,
        20,
        25,
        30,
    ]
    assert "at most six" in ada.is_refused("activity", ada.pc, activity="Rest", ability="focus")


def test_downtime_ends_in_a_long_rest(ff):
    ada = ff.ada
    ada.given(damage=4)
    ff.gm.does("begin-downtime")
    ff.gm.does("end-downtime")
    assert ada.sheet.damage == 0


def test_a_scene_keeps_its_round_and_who_has_acted(ff):
    ff.gm.does(
        "set-scene",
        type="action",
        characters=[ff.ada.pc, ff.ben.pc],
        threats=threat(ff, revealed=False),
    )
    ff.ada.does("has-acted", ff.campaign.shared.scene.participants[0].id)
    assert "Wren · acted" in words(ff.ben.sees().find(id="shared"))
    assert "Golem" not in ff.ben.reads()
    for _ in range(2):
        ff.gm.does("next-phase")
    assert "Round 2" in ff.ben.reads()


def test_ending_a_session_warns_of_open_choices(ff):
    ff.gm.does("start-session")
    assert "will lapse" not in ff.gm.reads("end-session")
    check(ff.ada, 12, dc=15)
    assert "will lapse: Wren." in ff.gm.reads("end-session")


def test_undoing_damage_takes_back_the_stress_that_was_placed_for_it_and_no_other(ff):
    ada = ff.ada
    ada.does("take-stress", ada.pc)
    blow = ff.gm.does("hurt", ada.pc, amount=12)
    for ability in ("focus", "fight", "fight"):
        ada.does("place-stress", ada.pc, ability)
    ff.gm.does("undo", blow)
    sheet = ada.sheet
    assert (sheet.damage, sheet.unplaced_stress) == (0, 0)
    assert (sheet.abilities["fight"].stress, sheet.abilities["focus"].stress) == (0, 1)


@pytest.mark.parametrize("has_target", [True, False])
def test_mistyped_damage_is_undone_and_dealt_again(ff, has_target):
    victim = f"threat-{threat(ff, hp=10)}" if has_target else ""
    attack = check(ff.ada, 15, kind="attack", victim=victim)
    ff.ada.does("deal-damage", attack.pk, amount=44)
    ff.gm.does("undo", ff.campaign.entries.filter(quiet=False).latest("seq").seq)
    assert "44" not in words(ff.ada.card(attack).select("p")[-1])
    ff.ada.does("deal-damage", attack.pk, amount=4)
    assert (newest(Roll).record.damage, newest(Roll).record.target_down) == (4, False)


def test_starting_a_session_points_to_a_downtime_left_running(ff):
    ff.gm.does("begin-downtime")
    assert "Downtime is still on" in ff.gm.reads("start-session")


def test_ending_a_session_points_to_the_questions(ff):
    ff.gm.does("start-session")
    assert "Questions for more XP" in ff.gm.reads("end-session")
