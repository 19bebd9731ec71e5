"""Whom an Attack is made on, and whether they are still there to be attacked."""

from collections.abc import Iterable

from campaigns.acting import Act
from campaigns.table import Table
from campaigns.viewers import OPERATOR, Viewer
from characters.models import Character
from characters.party import lookup, party
from rules.freedom import threats
from rules.freedom.sheet import Sheet
from rules.freedom.story import Participant, Scene
from sessions.cycle.fragments import present
from sessions.models import Call, Roll, Threat

Target = Character | Threat


def is_down(target: Target) -> bool:
    if isinstance(target, Threat):
        return target.typed(threats.Threat).defeated
    sheet = target.typed(Sheet)
    return sheet.unplaced_stress >= sheet.room_for_stress


def stands(target: Target | None) -> bool:
    if target is None or target.removed or is_down(target):
        return False
    return not target.hidden if isinstance(target, Threat) else target.is_active


def turn_list(
    table: Table, scene: Scene, foes: Iterable[Threat]
) -> list[tuple[Participant, Target]]:
    """Who takes a Turn, of these Threats and of the PCs who are here tonight."""
    by_id = {foe.pk: foe for foe in foes}
    here = {pc.pk: pc for pc, _attendance in present(table)} if scene.participants else {}
    return [
        (each, who)
        for each in scene.participants
        if (who := by_id.get(each.threat or 0) or here.get(each.character or 0))
        and not is_down(who)
    ]


def has_target(row: Roll) -> bool:
    return bool(row.target_threat_id or row.target_character_id)


def target_of(act: Act, row: Roll) -> Target | None:
    return act.find(Threat, row.target_threat_id) or act.find(Character, row.target_character_id)


def target_at(table: Table, row: Roll, viewer: Viewer = OPERATOR) -> Target | None:
    foes = table.rows(Threat, viewer) if row.target_threat_id else []
    foe = next((each for each in foes if each.pk == row.target_threat_id), None)
    return foe or lookup(table, row.target_character_id)


def lost_target(row: Roll, target: Target | None) -> bool:
    """Whether it had a Target on whom no Extra Attack can now be made."""
    return has_target(row) and not stands(target)


def first_attack(call: Call | None) -> Roll | None:
    """The Attack whose Critical earned this call, if it is for an Extra Attack."""
    if call is None or call.cause is None:
        return None
    return Roll.objects.filter(campaign=call.campaign_id, seq=call.cause).first()


def candidates(table: Table, viewer: Viewer, maker: Target) -> dict[str, Target]:
    """Whom `maker` could name, by the value that a tray sends."""
    everyone: list[Target] = [*table.rows(Threat, viewer), *party(table)]
    return {key_of(each): each for each in everyone if each != maker}


def key_of(target: Target) -> str:
    return f"{target.label()}-{target.pk}"


def named(key: str | None) -> dict[str, int]:
    """That value as an action's argument."""
    kind, _dash, pk = (key or "").partition("-")
    return {f"target_{kind}": int(pk)} if pk else {}


def public_name(target: Target | None) -> str:
    return "" if target is None or (isinstance(target, Threat) and target.hidden) else target.name
