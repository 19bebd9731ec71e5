"""How many taps a Freedom Fantasies Turn takes, typing aside. Each click below is one."""

import re

import pytest
from playwright.sync_api import expect

from rules.freedom.sheet import Feature
from rules.freedom.threats import ThreatAbility
from sessions.models import Roll, Threat
from tests.browser.taps import button, choose, latest, newest_entry, submit, tap, tray
from tests.cast import newest
from tests.sessions.test_freedom import threat

SHOVE = Feature(id="shove", name="Shove", text="Push a foe off its feet.", cost=1)


def test_attacking_the_same_threat_again_takes_one_and_its_outcome_none(visit, ff):
    ff.ada.given(features=[SHOVE], resources__stamina__limit=2)
    threat(ff, name="Rats", dc=8)
    threat(ff, dc=12, hp=20)
    ada = visit(ff.ada, phone=True)
    for name in ("Rats", "Golem"):
        ada.get_by_label(f"Attack {name}").check()
    tap(ada, "Roll Fight", 8)
    expect(latest(ada)).to_contain_text("Fail")
    ada.reload()
    tap(ada, "Roll Fight", 9)
    for shown in ("Partial", "on Golem", "Deal Damage"):
        expect(latest(ada).get_by_text(shown)).to_be_in_viewport(ratio=1)
    tap(ada, "Deal Damage")
    expect(tray(ada).get_by_label("Damage", exact=True)).to_be_focused()
    ada.keyboard.type("4\n")
    expect(ada.get_by_label(re.compile(r"Attack\s+Golem.*4/20", re.S))).to_be_checked()


def test_advantage_takes_one_more_and_lasts_one_check(visit, ff):
    ada = visit(ff.ada, phone=True)
    ada.get_by_label("Advantage", exact=True).check()
    tap(ada, "Roll Focus", 2, 19)
    expect(latest(ada)).to_contain_text("Fantastic")
    expect(ada.locator(".aim :checked")).to_have_count(0)


def test_a_feature_takes_two_and_its_text_one(visit, ff):
    ff.ada.given(features=[SHOVE], resources__stamina__limit=2)
    ada = visit(ff.ada, phone=True)
    tap(ada, "Shove 1 Stamina · 2 uses")
    expect(tray(ada).get_by_text(SHOVE.text)).to_be_in_viewport(ratio=1)
    submit(ada, "Use it")
    expect(button(ada, "Shove 1 Stamina · 1 use")).to_be_visible()


def test_a_whole_turn_fits_a_phone(visit, ff):
    ff.ada.given(features=[SHOVE], resources__stamina__limit=2, damage=3)
    foes = [threat(ff, name=name) for name in ("Rats", "Golem")]
    ff.gm.does("set-scene", type="action", characters=[ff.ada.pc, ff.ben.pc], threats=foes)
    ff.ada.does("add-condition", ff.ada.pc, name="Blinded")
    ada = visit(ff.ada, phone=True, viewport={"width": 390, "height": 844})
    ada.get_by_label("Attack Golem").check()
    tap(ada, "Roll Fight", 20)
    expect(button(ada, "Deal Damage")).to_be_visible()
    assert ada.evaluate("document.documentElement.scrollHeight") <= 844
    tap(ada, "End my Turn")
    expect(ada.locator(".round")).to_contain_text("To act: Osk")


def test_switching_the_tray_to_luck_lets_go_of_the_ability(visit, ff):
    ada = visit(ff.ada, phone=True)
    tap(ada, "All options for a Check")
    expect(tray(ada)).to_contain_text("1d20 +3")
    choose(ada, "Luck")
    expect(tray(ada)).to_contain_text("1d20 +0")
    expect(tray(ada).get_by_label("None")).to_be_checked()
    choose(ada, "Focus")
    expect(tray(ada)).to_contain_text("1d20 +1")
    choose(ada, "None")
    submit(ada, "Roll", 9)
    assert newest(Roll).record.total == 9


@pytest.mark.journey
def test_a_fight_with_support_a_reroll_an_extra_attack_and_a_threats_ability(visit, ff):
    ff.ada.given(momentum=0)
    ff.gm.does("add-threat", name="Golem", dc=12, hp=20)
    golem = newest(Threat)
    golem.record.abilities = [ThreatAbility(name="Slam", tension=1)]
    golem.row()
    golem.save()
    gm, ada, ben = visit(ff.gm), visit(ff.ada, phone=True), visit(ff.ben, phone=True)
    tap(gm, "Reveal Golem")
    expect(ada.locator("#opposition")).to_contain_text("Golem")
    expect(button(gm, "Slam")).to_be_disabled()
    tap(ada, "Attack", exact=True)
    choose(ada, "Golem")
    expect(tray(ada)).to_contain_text("against DC 12")
    submit(ada, "Roll", 3)
    expect(button(ada, "Reroll")).to_be_disabled()
    tap(ben, "Support Wren")
    tap(ada, "Reroll")
    choose(ada, "Bold")
    submit(ada, "Reroll", 20)
    expect(latest(ben)).to_contain_text("Critical")
    tap(ada, "Deal Damage")
    tray(ada).get_by_label("Damage", exact=True).fill("7")
    submit(ada, "Deal it")
    expect(gm.get_by_role("group", name="Golem")).to_contain_text("7/20")
    tap(ada, "Extra Attack")
    tap(ada, "Roll it", 10)
    expect(newest_entry(gm)).to_contain_text(re.compile("made an Extra Attack.*on Golem", re.S))
    tap(ben, "Roll Focus", 11)
    tap(ben, "Give the GM Tension")
    tap(gm, "Slam")
    expect(latest(ada)).to_contain_text(re.compile("Golem uses.*for 1 Tension.*Slam", re.S))
