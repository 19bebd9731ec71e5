"""Who takes a Turn in a Freedom Fantasies Scene, as people come, fall and are replaced."""

import pytest

from characters.models import Character
from tests.cast import newest, words
from tests.hands import Hand
from tests.sessions.test_comings_and_goings import on_the_display
from tests.sessions.test_freedom import overcome, threat


@pytest.fixture
def fight(ff):
    ff.golem = threat(ff, hp=5)
    ff.gm.does("set-scene", type="action", characters=[ff.ada.pc, ff.ben.pc], threats=[ff.golem])
    return ff


def turn_list(cast):
    return words(cast.gm.sees("gm-screen").select_one("#shared"))


def joined(cast):
    return [each.character for each in cast.campaign.shared.scene.participants if each.character]


def test_a_character_made_in_mid_scene_joins_it_and_an_undo_takes_them_out(fight):
    before = joined(fight)
    made = fight.ada.does("new-character", name="Tam")
    assert joined(fight) == [*before, newest(Character).pk]
    fight.gm.does("undo", made)
    assert joined(fight) == before


def test_one_who_is_being_built_joins_when_they_are_ready(fight):
    fight.ada.does("new-character", name="Tam", guided=True)
    tam = newest(Character).pk
    assert tam not in joined(fight)
    fight.ada.does("finish-character", tam)
    assert tam in joined(fight)


def test_a_spare_joins_when_it_is_claimed(fight):
    fight.gm.does("new-character", name="Tam")
    tam = newest(Character).pk
    assert tam not in joined(fight)
    fight.ada.does("claim-character", tam)
    assert tam in joined(fight)


def test_the_overcome_the_dead_and_the_defeated_take_no_turn(fight):
    assert all(name in turn_list(fight) for name in ("Wren", "Osk", "Golem"))
    overcome(fight)
    fight.gm.does("set-status", fight.ben.pc, status="dead")
    fight.gm.edits("damage", 5, "threat", fight.golem)
    assert not [name for name in ("Wren", "Osk", "Golem") if name in turn_list(fight)]


def test_an_overcome_characters_player_keeps_their_momentum_for_the_next(ff):
    ada = overcome(ff)
    ada.given(momentum=1)
    assert "is Overcome" in ada.is_refused("spend-momentum", ada.seat.pk)
    assert "New character" in words(Hand(ada).play)
    ada.does("new-character", name="Tam")
    assert words(ada.sees().h1) == "Tam"
    ada.does("spend-momentum", ada.seat.pk)
    assert ada.momentum == 0


def test_only_the_gm_undoes_the_stress_that_overcame(ff):
    ada = overcome(ff)
    ada.is_refused("undo", ff.campaign.seq)
    ff.gm.does("undo", ff.campaign.seq)
    assert not ada.sheet.overcome


def test_stress_that_leaves_no_choice_is_placed_at_once_and_goes_with_its_damage(ff):
    ff.ada.does("take-stress", ff.ada.pc)
    assert "can still choose" in ff.ada.is_refused("place-all-stress", ff.ada.pc)
    ff.gm.does("undo", ff.campaign.seq)
    hurt = ff.gm.does("hurt", ff.ada.pc, amount=30)
    Hand(ff.ada).tap("Place it all")
    assert (ff.ada.sheet.overcome, ff.ada.sheet.unplaced_stress) == (True, 0)
    ff.gm.does("undo", hurt)
    assert (ff.ada.sheet.room_for_stress, ff.ada.sheet.damage) == (9, 0)


def test_one_who_misses_the_rest_of_a_fight_is_not_waited_for(fight):
    def waited_for():
        return ["Osk" in each for each in (turn_list(fight), words(Hand(fight.ada).play))]

    fight.gm.does("start-session", present=[fight.ada.pc])
    assert waited_for() == [False, False]
    fight.ben.does("arrive", fight.ben.pc)
    assert waited_for() == [True, True]


def test_downtime_takes_the_round_off_play(fight):
    fight.gm.does("begin-downtime")
    assert "End my Turn" not in Hand(fight.ada).buttons()
    assert on_the_display(fight, "#shared") == "Downtime"


def test_an_activity_that_is_dismissed_is_not_counted(ff):
    ff.gm.does("begin-downtime")
    for _ in range(2):
        ff.ada.does("activity", ff.ada.pc, activity="Training", ability="focus")
        assert "Training, DC 5" in words(Hand(ff.ada).play)
        Hand(ff.ada).tap("Dismiss")
    assert ff.ada.sheet.activities == 0
