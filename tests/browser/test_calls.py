"""The button of a stat or an Ability answers the GM's call for it."""

import pytest
from playwright.sync_api import expect

from sessions.models import Call, Pool, Roll, Threat
from tests.browser.taps import button, tap
from tests.cast import newest

pytestmark = pytest.mark.journey


@pytest.mark.parametrize(("game", "stakes"), [("plain", "dire"), ("ce", "high")])
def test_the_called_stat_rolls_on_the_gms_terms(visit, request, game, stakes):
    cast = request.getfixturevalue(game)
    cast.ada.given(spark=1)
    cast.gm.does("add-pool", text="4d | Troll")
    pool = newest(Pool).pk
    cast.gm.does("call-roll", cast.ada.pc, stat="wits", difficulty=2, stakes=stakes, pool=pool)
    ada = visit(cast.ada, cast.ada.url("journal"), phone=True)
    ada.get_by_role("link", name="Your roll").click()
    tap(ada, "Roll Brawn")
    expect(ada.locator("#feed .roll")).to_have_count(1)
    expect(button(ada, "Roll Wits")).to_have_attribute("data-called", "")
    ada.locator(".aim .spark").click()
    tap(ada, "Roll Wits")
    expect(button(ada, "Roll it")).to_be_hidden()
    roll = Roll.objects.filter(card="roll").latest("seq")
    made = roll.record.request
    assert (made.difficulty, made.stakes, made.spark, roll.pool_id) == (2, stakes, 1, pool)
    cast.gm.does("undo", roll.seq)
    expect(button(ada, "Roll it")).to_be_visible()


def test_the_called_ability_is_no_attack_on_the_last_target(visit, ff):
    ff.gm.does("add-threat", name="Golem")
    ff.gm.does("reveal", "threat", newest(Threat).pk)
    ff.gm.does("call-check", ff.ada.pc, ability="focus", dc=17, disadvantages=1)
    ada = visit(ff.ada, phone=True)
    ada.locator(".aim .targets label").click()
    tap(ada, "Roll Focus", 18, 18)
    expect(button(ada, "Roll it")).to_be_hidden()
    made = newest(Roll).record.declared
    assert (made.kind, made.dc, made.disadvantages) == ("skill", 17, 1)
    assert not Call.of(ff.campaign).exists()
