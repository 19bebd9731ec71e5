"""The fragments of a Freedom Fantasies player's Turn: their Target, their Features, the round."""

from typing import Any

from django.db.models import Q
from django.utils.translation import ngettext

from campaigns.models import Campaign, Seat
from campaigns.models import Kind as Log
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web.markup import opens
from characters.models import Character
from rules.freedom import Kind, resting
from rules.freedom.sheet import Feature, Sheet
from rules.freedom.story import SceneType, Story
from sessions.cycle.fragments import COMINGS
from sessions.freedom import targets
from sessions.models import Roll, Threat
from sessions.rolls.cards import last_roll
from sessions.rolls.offers import Button
from sessions.table.fragments import on_play

# Luck, or a Check that the GM asked for, is no sign that the player has turned from their Target.
_AIMED = Q(data__declared__kind=Kind.ATTACK.value) | Q(
    data__declared__kind=Kind.SKILL.value, data__declared__called=False
)


def _is_aimed(roll: Roll) -> bool:
    declared = roll.data["declared"] if roll.card == "check" else {}
    kind = declared.get("kind")
    return kind == Kind.ATTACK or (kind == Kind.SKILL and declared.get("called") is False)


def _aim(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    """The Threat that the PC last attacked stays picked."""
    foes = list(filter(targets.stands, table.rows(Threat, viewer)))
    last = last_roll(table, pc, _AIMED & Q(card="check"), _is_aimed)
    ability = last and last.data["declared"]["ability"]
    return {"foes": foes, "last": last, "ability": ability or "fight"}


def _feature_button(pc: Character, feature: Feature) -> Button:
    note = ""
    if feature.max_cost > feature.cost:
        note = f"{feature.cost}–{feature.max_cost} {feature.paid_in.title()}"
    elif feature.cost:
        left = pc.typed(Sheet).resources[feature.paid_in].current // feature.cost
        uses = ngettext("%(count)s use", "%(count)s uses", left) % {"count": left}
        note = f"{feature.cost} {feature.paid_in.title()} · {uses}"
    return Button(feature.name, opens(pc.campaign_id, "use-feature", pc.pk, feature.id), note=note)


def _turn(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    features = pc.typed(Sheet).features
    return {"moves": [_feature_button(pc, each) for each in features if each.name.strip()]}


def _round(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    story = table.campaign.typed(Story)
    scene, foes = story.scene, table.rows(Threat, viewer) if story.scene.type else []
    in_phase = [
        who
        for each, who in targets.turn_list(table, scene, foes)
        if not each.acted
        and (scene.type is not SceneType.ACTION or scene.gm_phase == bool(each.threat))
    ]
    return {
        "story": story,
        "scene": scene,
        "own": next((each for each in scene.participants if each.character == pc.pk), None),
        "to_act": sorted(filter(targets.stands, in_phase), key=lambda who: who != pc),
        "most_activities": len(resting.DOWNTIME_DCS),
    }


def _rest(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    return {"needs_rest": resting.needs_rest(pc.typed(Sheet))}


FRAGMENTS = (
    on_play("play", {}),
    on_play(
        "head",
        {
            Character: ("hp", "damage", "role", "portrait_id", "builder_step"),
            Seat: ("momentum",),
            Campaign: ("dc",),
        },
    ),
    on_play(
        "aim",
        {Threat: (), Roll: ("removed", "hidden", "target_threat_id")},
        _aim,
        kinds=(Log.ROLL,),
    ),
    on_play("turn", {Character: ("resources", "conditions", "features")}, _turn),
    on_play(
        "round",
        {Character: ("activities",), Campaign: ("scene", "downtime"), Threat: (), **COMINGS},
        _round,
    ),
    on_play("rest", {Character: ("damage", "resources", "short_rest_claimed")}, _rest),
)
