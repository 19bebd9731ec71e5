"""Examples for the routes of Freedom Fantasies."""

from rules.freedom.sheet import Feature
from sessions.models import Call, Roll, Threat
from tests.cast import newest
from tests.examples.example import GM, OWNER, Examples, Send

example = Examples()


def a_check(cast, face, **declared):
    cast.ada.does("check", cast.ada.pc, ability="fight", dc=10, rolls=[face], **declared)
    return newest(Roll).pk


def a_threat(cast):
    cast.gm.does("add-threat", name="Golem", hp=10)
    cast.gm.does("reveal", "threat", newest(Threat).pk)
    return newest(Threat).pk


def wren_in_a_scene(cast):
    cast.gm.does("set-scene", type="action", characters=[cast.ada.pc, cast.ben.pc])
    return cast.campaign.shared.scene.participants[0].id


@example(GM, route="more")
def count_mana_up(cast):
    cast.ada.given(resources__mana__limit=2, resources__mana__current=1)
    return Send("character", cast.ada.pc, "resources/mana/current")


@example(GM, route="less")
def count_mana_down(cast):
    cast.ada.given(resources__mana__limit=2, resources__mana__current=1)
    return Send("character", cast.ada.pc, "resources/mana/current")


@example(GM, route="hide", undoable=False)
def hide_a_threat(cast):
    return Send("threat", a_threat(cast))


@example(GM, route="reveal", undoable=False)
def reveal_a_threat(cast):
    cast.gm.does("add-threat", name="Golem")
    cast.gm.does("set-scene", type="action", threats=newest(Threat).pk)
    return Send("threat", newest(Threat).pk)


@example(OWNER)
def hurt(cast):
    return Send(cast.ada.pc, amount=12)


@example(OWNER)
def take_stress(cast):
    return Send(cast.ada.pc)


@example(OWNER)
def place_stress(cast):
    cast.ada.does("take-stress", cast.ada.pc)
    return Send(cast.ada.pc, "fight")


@example(OWNER)
def place_all_stress(cast):
    cast.gm.does("hurt", cast.ada.pc, amount=30)
    return Send(cast.ada.pc)


@example(GM)
def shed_stress(cast):
    cast.ada.does("take-stress", cast.ada.pc)
    cast.ada.does("place-stress", cast.ada.pc, "fight")
    return Send(cast.ada.pc, "fight")


@example(OWNER)
def add_condition(cast):
    return Send(cast.ada.pc, name="Dazed")


@example(OWNER)
def pay(cast):
    return Send(cast.ada.pc, "mana", amount=1, points=1)


@example(OWNER)
def use_feature(cast):
    cast.ada.given(features=[Feature(id="surge", name="Surge", resource="drive", cost=1)])
    return Send(cast.ada.pc, "surge", amount=1, points=1)


@example(OWNER)
def short_rest(cast):
    cast.ada.given(damage=4)
    return Send(cast.ada.pc)


@example(OWNER)
def buy_level(cast):
    cast.gm.does("award-xp", characters=cast.ada.pc, amount=23)
    return Send(cast.ada.pc)


@example(OWNER)
def spend_xp(cast):
    cast.gm.does("award-xp", characters=cast.ada.pc, amount=5)
    return Send(cast.ada.pc, amount=3, reason="A new Feature")


@example(OWNER)
def check_ability(cast):
    return Send(cast.ada.pc, "fight", rolls=[12])


@example(OWNER)
def check(cast):
    return Send(cast.ada.pc, ability="fight", aspects="aspect-bold", rolls=(3, 20))


@example(OWNER, acts=False)
def check_tray(cast):
    a_check(cast, 3)
    return Send(cast.ada.pc)


@example(GM)
def call_check(cast):
    return Send(cast.ada.pc, ability="focus", dc=15)


@example(OWNER)
def activity(cast):
    cast.gm.does("begin-downtime")
    return Send(cast.ada.pc, activity="Training", ability="focus")


@example(OWNER)
def reroll_check(cast):
    return Send(a_check(cast, 3), index=0, aspect="aspect-bold", rolls=[17])


@example(OWNER)
def pick_option(cast):
    return Send(a_check(cast, 12), "tension")


@example(OWNER)
def deal_damage(cast):
    return Send(a_check(cast, 15, kind="attack", victim=f"threat-{a_threat(cast)}"), amount=4)


@example(OWNER, route="deal-damage")
def deal_damage_to_a_target_named_afterwards(cast):
    golem = a_threat(cast)
    return Send(a_check(cast, 15, kind="attack"), amount=4, victim=f"threat-{golem}")


@example(OWNER, route="check-ability")
def attack_in_one_tap(cast):
    return Send(cast.ada.pc, "fight", victim=f"threat-{a_threat(cast)}", rolls=[12])


@example(OWNER)
def take_point(cast):
    hit = a_check(cast, 20, kind="attack", victim=f"threat-{(golem := a_threat(cast))}")
    cast.ada.does("deal-damage", hit, amount=1)
    cast.ada.does("pick-option", hit, "extra")
    cast.gm.edits("damage", 10, "threat", golem)
    return Send(newest(Call).pk)


@example(GM)
def add_threat(cast):
    return Send(name="Golem")


@example(GM)
def threat_check(cast):
    return Send(a_threat(cast), kind="attack", victim=f"character-{cast.ada.pc}", rolls=[15])


@example(GM)
def threat_pays(cast):
    cast.given(tension=1)
    return Send(a_threat(cast), resource="mana", amount=1, points=1)


@example(GM)
def use_ability(cast):
    cast.given(tension=3)
    cast.gm.does("add", "threat", golem := a_threat(cast), "abilities")
    return Send(golem, newest(Threat).record.abilities[0].id)


@example(GM)
def ability_damage(cast):
    cast.gm.does("use-ability", *use_ability(cast).args)
    return Send(newest(Roll).pk, to=[cast.ada.pc, cast.ben.pc], amount=3)


@example(GM)
def prepare_threat(cast):
    return Send(name="Golem", dc=12, hp=20)


@example(OWNER)
def join_scene(cast):
    cast.gm.does("set-scene", type="action", characters=cast.ben.pc)
    return Send(cast.ada.pc)


@example(GM)
def threat_joins(cast):
    golem = a_threat(cast)
    wren_in_a_scene(cast)
    return Send(golem)


@example(GM)
def set_scene(cast):
    return Send(type="action", characters=cast.ada.pc, threats=a_threat(cast))


@example(GM)
def close_scene(cast):
    wren_in_a_scene(cast)
    return Send()


@example(GM)
def next_phase(cast):
    wren_in_a_scene(cast)
    return Send()


@example(OWNER)
def has_acted(cast):
    return Send(wren_in_a_scene(cast))


@example(OWNER)
def has_not_acted(cast):
    cast.ada.does("has-acted", wren := wren_in_a_scene(cast))
    return Send(wren)


@example(GM)
def long_rest(cast):
    cast.ada.given(damage=4)
    return Send()


@example(GM)
def begin_downtime(cast):
    return Send()


@example(GM)
def end_downtime(cast):
    cast.ada.given(damage=4)
    cast.gm.does("begin-downtime")
    return Send()


@example(OWNER)
def tie_bond(cast):
    return Send(cast.ada.pc, cast.ben.pc, feelings="loyal, wary")
