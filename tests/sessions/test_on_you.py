"""What marks a person's tab."""

import pytest

from sessions.models import Call, Roll
from tests.cast import newest
from tests.hands import Hand


def marks(person, page="table"):
    return [mark["data-label"] for mark in person.sees(page).select("[data-on-you] data")]


@pytest.mark.parametrize(("game", "route"), [("plain", "call-roll"), ("ff", "call-check")])
def test_a_called_roll_is_on_its_player_alone_until_it_is_made(db, request, game, route):
    cast = request.getfixturevalue(game)
    cast.gm.does(route, cast.ada.pc, stat="wits", ability="focus")
    assert [marks(each) for each in (cast.ada, cast.ben, cast.gm)] == [["Your roll"], [], []]
    assert marks(cast.ada, "journal") == ["Your roll"]
    Hand(cast.ada).tap("Roll it")
    assert marks(cast.ada) == []


def test_a_call_that_is_undone_takes_its_mark_along(plain):
    seq = plain.gm.does("call-roll", plain.ada.pc, stat="wits")
    assert f"call-{newest(Call).pk}" in plain.ada.news(seq - 1)["fragments"]["you-are-called"]
    plain.gm.does("undo", seq)
    assert "<data" not in plain.ada.news(seq)["fragments"]["you-are-called"]


def test_a_plain_roll_does_not_read_the_calls_again(plain):
    seq = plain.campaign.seq
    plain.ada.rolls(4, 2)
    assert "you-are-called" not in plain.ben.news(seq)["fragments"]


def test_a_ward_is_on_you_until_it_is_answered(plain):
    plain.ada.given("bulwark")
    plain.gm.does("harm", plain.ada.pc, "bloodied")
    assert (marks(plain.ada), marks(plain.ben)) == (["Ward it off?"], [])
    Hand(plain.ada).tap("Take it")
    assert marks(plain.ada) == []


def test_a_quarrel_is_on_whoever_it_waits_for(plain):
    ada, ben = plain.ada, plain.ben
    ada.does("start-quarrel", ada.pc, rival=ben.pc, stakes="The map")
    assert (marks(ada), marks(ben)) == ([], ["A quarrel"])
    row = newest(Roll).pk
    ben.does("answer-quarrel", row, ben.pc, "agree")
    ben.does("roll-quarrel", row, ben.pc, rolls=(5, 1))
    assert (marks(ada), marks(ben)) == (["A quarrel"], [])


def test_stress_is_on_you_until_it_is_placed(ff):
    ff.ada.does("take-stress", ff.ada.pc)
    assert marks(ff.ada) == ["Place Stress"]
    ff.ada.does("place-stress", ff.ada.pc, "fight")
    assert marks(ff.ada) == []
