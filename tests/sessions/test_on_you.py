"""What marks a person's tab."""

import pytest

from sessions.freedom.forms import ACTIVITIES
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


ASKS = [("plain", "call-roll"), ("ce", "call-roll"), ("ff", "call-check")]


@pytest.mark.parametrize(("game", "route"), ASKS)
def test_every_page_says_what_waits_and_leads_to_the_table(db, request, game, route):
    cast = request.getfixturevalue(game)
    cast.gm.does(route, cast.ada.pc, stat="wits", ability="focus")
    for page in ("home", "journal", "ledger"):
        [link] = cast.ada.sees(page).select("a.on-you")
        assert (link.strong.text, link["href"]) == ("Your roll", cast.ada.url("table"))
    assert not cast.ben.sees("home").select("a.on-you")


@pytest.mark.parametrize(("game", "route"), ASKS)
def test_the_same_roll_waits_only_once(db, request, game, route):
    cast = request.getfixturevalue(game)
    asked = {"stat": "wits", "ability": "focus"}
    cast.gm.does(route, cast.ada.pc, **asked)
    assert "has yet to make it" in cast.gm.is_refused(route, cast.ada.pc, **asked)
    cast.gm.does("dismiss-call", newest(Call).pk)
    cast.gm.does(route, cast.ada.pc, **asked)
    cast.gm.does(route, cast.ada.pc, **asked, note="The second trap")
    cast.gm.does(route, cast.ben.pc, **asked)
    assert (len(marks(cast.ada)), len(marks(cast.ben))) == (2, 1)


def test_a_call_that_no_gm_made_leaves_the_abilitys_button_alone(ff):
    ff.gm.does("begin-downtime")
    ff.ada.does("activity", ff.ada.pc, activity=next(iter(ACTIVITIES)), ability="focus")
    assert marks(ff.ada) == ["Your roll"]
    assert not ff.ada.sees("table").select("[data-answers]")
