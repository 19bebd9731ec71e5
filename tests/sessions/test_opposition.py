"""What is over stays over, what belongs to something follows it, and latecomers join a Scene."""

import pytest

from sessions.models import GameSession, Pool, Prep, Roll, Threat
from tests.cast import newest, words
from tests.checking import checked
from tests.examples.foes import a_foe


@pytest.fixture
def ogre(plain):
    plain.gm.does("bring-in", a_foe(plain, "Tollgate ogre"), revealed=1)
    return newest(Pool)


def state_of(challenge):
    return challenge.pk, challenge.challenge.fail_states[0].id


def test_a_won_challenge_makes_no_move_and_cannot_be_lost(plain, ogre):
    plain.gm.does("roll-pool", ogre.pk, rolls=[1] * 6)
    assert "is over" in plain.gm.is_refused("use-move", ogre.pk, ogre.challenge.moves[0].id)
    for route in ("fail-state", "fail-timer"):
        assert "is over" in plain.gm.is_refused(route, *state_of(ogre))


def test_a_lost_challenge_cannot_be_rolled_or_lost_again(plain, ogre):
    grim = plain.ada.rolls(1, 1)
    plain.gm.does("fail-state", *state_of(ogre))
    assert "is lost" in plain.gm.is_refused("roll-pool", ogre.pk)
    assert "is lost" in plain.gm.is_refused("fail-state", *state_of(ogre))
    assert "Pool" in plain.gm.is_refused("answer-pool", grim.pk, pool=ogre.pk)


def test_a_lost_challenges_last_die_cannot_be_pushed(plain, ogre):
    plain.gm.edits("dice", 1, "pool", ogre.pk)
    plain.ada.rolls(6, 1, 5, pool=ogre.pk)
    with checked(plain):
        plain.gm.does("fail-state", *state_of(ogre))
    assert "is over" in plain.ada.is_refused("settle-pool", newest(Roll).pk, "push", stat="wits")


def test_a_fail_timer_is_started_once(plain, ogre):
    plain.gm.does("fail-timer", *state_of(ogre))
    assert "Start its timer" not in plain.gm.reads()
    assert "started already" in plain.gm.is_refused("fail-timer", *state_of(ogre))
    removal = plain.gm.does("scrap", "pool", newest(Pool).pk)
    plain.gm.does("fail-timer", *state_of(ogre))
    assert "started again" in plain.gm.is_refused("undo", removal)


def test_a_fail_timer_that_runs_out_prompts_its_fail_state(plain, ogre):
    gm = plain.gm
    gm.does("fail-timer", *state_of(ogre))
    gm.does("roll-pool", timer := newest(Pool).pk, rolls=[1] * 4)
    prompt = gm.sees().select_one(f"#pool-lines #pool-{timer} button.danger")
    assert words(prompt) == "Tollgate ogre is lost"
    assert prompt["hx-post"] == gm.url("fail-state", *state_of(ogre))
    with checked(plain):
        gm.does("fail-state", *state_of(ogre))
    assert len(gm.sees().select("#finished .pool")) == 2
    assert gm.offers(newest(Roll)) == []


def test_a_fail_timer_is_over_once_its_challenge_is_won(plain, ogre):
    plain.gm.does("fail-timer", *state_of(ogre))
    plain.gm.does("roll-pool", ogre.pk, rolls=[1] * 6)
    assert len(plain.gm.sees().select("#finished .pool")) == 2


def test_a_fail_timer_is_hidden_and_removed_with_its_challenge(plain, ogre):
    plain.gm.does("fail-timer", *state_of(ogre))
    plain.gm.does("hide", "pool", ogre.pk)
    assert "gives way" not in plain.ada.reads()
    plain.gm.does("scrap", "pool", ogre.pk)
    assert not Pool.of(plain.campaign)


def test_a_pool_has_suspense_while_it_is_a_challenge(plain):
    plain.gm.does("add-pool", text="4d Gate")
    held = []
    for kind in ("challenge", "timer"):
        with checked(plain):
            plain.gm.edits("kind", kind, "pool", newest(Pool).pk)
        held.append(newest(Pool).suspense)
    assert held == [2, 0]


@pytest.mark.parametrize("then", ["hide", "scrap"])
def test_a_pool_that_is_hidden_is_no_longer_named_as_an_aim(plain, ogre, then):
    roll = plain.ada.rolls(1, 1, pool=ogre.pk)
    assert "Aimed at Tollgate ogre" in words(plain.ada.card(roll))
    with checked(plain):
        plain.gm.does("hide", "pool", ogre.pk)
    plain.gm.does(then, "pool", ogre.pk)
    assert "Tollgate" not in plain.ada.reads() + plain.ada.reads("history")
    assert "Aimed at Tollgate ogre" in words(plain.gm.card(roll))


def test_a_pool_that_is_revealed_again_is_named_again(plain, ogre):
    roll = plain.ada.rolls(1, 1, pool=ogre.pk)
    plain.gm.does("hide", "pool", ogre.pk)
    with checked(plain):
        plain.gm.does("reveal", "pool", ogre.pk)
    assert "Aimed at Tollgate ogre" in words(plain.ada.card(roll))


def test_a_threat_that_is_hidden_is_no_longer_named_as_a_target(ff):
    ff.gm.does("bring-in", a_foe(ff, "Storm roc"), revealed=1)
    roc = newest(Threat).pk
    attack = {"kind": "attack", "ability": "fight", "dc": 14, "victim": f"threat-{roc}"}
    ff.ada.does("check", ff.ada.pc, rolls=[2], **attack)
    assert "on Storm roc" in words(ff.ada.card(newest(Roll)))
    with checked(ff):
        ff.gm.does("hide", "threat", roc)
    assert "Storm roc" not in ff.ada.reads() + ff.ada.reads("history")


@pytest.fixture
def guild(plain):
    plain.gm.does("prepare", kind="faction", name="The Guild")
    plain.gm.does("add-pool", text="4d Bribe the watch", faction=newest(Prep).pk)
    return newest(Prep).pk


def test_a_factions_goals_are_revealed_and_hidden_with_it(plain, guild):
    with checked(plain):
        plain.gm.does("reveal", "prep", guild)
    assert "Bribe the watch The Guild" in plain.ada.reads()
    plain.gm.does("roll-factions")
    assert "Bribe the watch (The Guild) was rolled" in plain.ada.reads()
    with checked(plain):
        plain.gm.does("hide", "prep", guild)
    read = plain.ada.reads() + plain.ada.reads("history")
    assert "Bribe" not in read
    assert "Guild" not in read


def test_a_goal_cannot_be_revealed_before_its_faction(plain, guild):
    assert "Reveal The Guild first" in plain.gm.is_refused("reveal", "pool", newest(Pool).pk)


def test_a_secret_goal_stays_secret_when_its_faction_is_revealed_again(plain, guild):
    plain.gm.does("reveal", "prep", guild)
    plain.gm.does("hide", "pool", newest(Pool).pk)
    for route in ("hide", "reveal"):
        plain.gm.does(route, "prep", guild)
    assert "Bribe" not in plain.ada.reads()


def test_a_goal_that_was_hidden_since_can_still_be_undone(plain, guild):
    added = plain.campaign.seq
    plain.gm.does("reveal", "prep", guild)
    plain.gm.does("hide", "pool", newest(Pool).pk)
    plain.gm.does("undo", added)
    assert newest(Pool).removed


def test_a_factions_goals_are_removed_and_restored_with_it(plain, guild):
    goal = newest(Pool).pk
    assert "4d Bribe the watch (The Guild)" in plain.gm.reads("downtime")
    removal = plain.gm.does("scrap", "prep", guild)
    assert "Bribe" not in plain.gm.reads("downtime")
    plain.gm.does("downtime", goal=goal)
    plain.gm.does("undo", removal)
    assert [pool.dice for pool in Pool.of(plain.campaign)] == [4]


def test_a_goal_does_not_come_back_without_its_faction(plain, guild):
    removal = plain.gm.does("scrap", "pool", newest(Pool).pk)
    plain.gm.does("scrap", "prep", guild)
    assert "faction has been removed" in plain.gm.is_refused("undo", removal)


def test_a_goal_that_outlived_its_faction_in_older_data_is_left_out(plain, guild):
    Prep.objects.update(removed=True)
    assert "Bribe" not in plain.gm.reads("downtime") + words(plain.gm.sees().find(id="opposition"))


def turn_list(cast):
    return [(each.character, each.threat) for each in cast.campaign.shared.scene.participants]


def in_round_two(ff):
    ff.gm.does("start-session", present=[ff.ada.pc])
    ff.gm.does("set-scene", type="suspense", characters=ff.ada.pc)
    ff.gm.does("next-phase")


@pytest.mark.parametrize(
    ("route", "sent"),
    [
        ("add-threat", {"name": "Golem"}),
        ("add-line", {"text": "Golem DC 12 HP 20"}),
        ("add-line", {"text": "ash hounds"}),
        ("take-stock", {"name": "Ash hounds", "bring": 1}),
    ],
)
def test_a_threat_that_is_added_joins_the_running_scene(ff, route, sent):
    in_round_two(ff)
    ff.gm.does(route, **sent)
    assert turn_list(ff) == [(ff.ada.pc, None), (None, newest(Threat).pk)]


def test_a_waiting_threat_joins_the_scene_when_it_is_revealed(ff):
    ff.gm.does("add-threat", name="Golem")
    in_round_two(ff)
    for route in ("reveal", "hide", "reveal"):
        ff.gm.does(route, "threat", newest(Threat).pk)
    assert turn_list(ff) == [(ff.ada.pc, None), (None, newest(Threat).pk)]


def test_a_pc_who_is_marked_present_joins_the_running_scene(ff):
    in_round_two(ff)
    with checked(ff):
        ff.gm.does("attendance", newest(GameSession).pk, present=[ff.ada.pc, ff.ben.pc])
    assert turn_list(ff) == [(ff.ada.pc, None), (ff.ben.pc, None)]


def test_a_player_whose_pc_was_left_out_can_join_once(ff):
    ff.gm.does("start-session", present=[ff.ada.pc, ff.ben.pc])
    ff.gm.does("set-scene", type="suspense", characters=ff.ada.pc)
    assert "Osk joins" in ff.ben.reads()
    assert "Osk joins" not in ff.ada.reads()
    for _ in range(2):
        ff.ben.does("join-scene", ff.ben.pc)
    assert turn_list(ff) == [(ff.ada.pc, None), (ff.ben.pc, None)]
