"""Scenes and their rounds, Long Rests and Downtime."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName
from campaigns.games import FREEDOM
from campaigns.models import Kind
from campaigns.refusals import Forbidden
from characters.freedom.actions import own_sheet
from characters.models import Character
from characters.party import played, played_and_active, whole_party
from rules.freedom import resting
from rules.freedom.sheet import Ability, Sheet
from rules.freedom.story import Participant, Scene, SceneType, Story
from rules.refusal import Refusal
from rules.schema import Name, Note, find
from sessions.models import Call, Threat
from sessions.rolls.actions import call_for
from sessions.rolls.records import CalledRoll
from sessions.scenes.running import begin, finish, on_the_spot


@action(GMS, FREEDOM)
def set_scene(
    act: Act,
    type: SceneType,
    characters: Sequence[int],
    threats: Sequence[int] = (),
    name: Name = "",
    goals: Note = "",
    gm_first: bool = False,
) -> None:
    present = [Participant(character=act.get(Character, pk).pk) for pk in characters]
    present += [Participant(threat=act.get(Threat, pk).pk) for pk in threats]
    scene = Scene(
        type=type,
        title=name,
        goals=goals,
        gm_first=gm_first,
        gm_phase=gm_first,
        participants=present,
    )
    row = on_the_spot(act, name or _("%(type)s Scene") % {"type": type.title()})
    row.staged.type = type
    begin(act, row, lambda: setattr(act.campaign.typed(Story), "scene", scene))


def _under_way(act: Act) -> Scene:
    scene = act.campaign.typed(Story).scene
    if scene.type is None:
        raise Refusal("No Scene is under way.")
    return scene


@action(game=FREEDOM)
def join_scene(act: Act, character: int) -> None:
    pc = played_and_active(act, character)
    if _under_way(act).join(character=pc.pk):
        act.log(Kind.SESSION, "{name} joins the scene.", about=pc)


@action(GMS, FREEDOM)
def threat_joins(act: Act, threat: int) -> None:
    foe = act.get(Threat, threat)
    if _under_way(act).join(threat=foe.pk):
        act.log(Kind.SESSION, "{name} joins the scene.", about=foe, subject=foe)


@action(GMS, FREEDOM)
def end_scene(act: Act) -> None:
    if act.campaign.typed(Story).scene.type:
        finish(act)


@action(GMS, FREEDOM)
def next_phase(act: Act) -> None:
    scene = act.campaign.typed(Story).scene
    scene.next_phase()
    wording = (
        gettext_noop("Round {round}: the GM’s Phase.")
        if scene.gm_phase
        else gettext_noop("Round {round}: the Players’ Phase.")
    )
    act.log(
        Kind.SESSION,
        wording if scene.type is SceneType.ACTION else gettext_noop("Round {round}."),
        round=scene.round,
    )


@action(game=FREEDOM)
def set_acted(act: Act, participant: str, acted: bool) -> None:
    who = find(act.campaign.typed(Story).scene.participants, participant)
    if who.threat and not act.viewer.is_gm:
        raise Forbidden("Only a GM can do that.")
    threat = act.find(Threat, who.threat)
    about = threat or played(act, who.character)
    who.acted = acted
    wording = gettext_noop("{name} has acted.") if acted else gettext_noop("{name} has yet to act.")
    act.log(Kind.SESSION, wording, about=about, subject=threat, quiet=True)


def _rest_party(act: Act) -> None:
    for pc in whole_party(act):
        if not (sheet := pc.typed(Sheet)).overcome:
            resting.long_rest(sheet)


@action(GMS, FREEDOM)
def long_rest(act: Act) -> None:
    _rest_party(act)
    act.log(Kind.SESSION, "The party takes a Long Rest.")


def _is_activity(call: Call) -> bool:
    """Every other call names its kind of Check."""
    return "kind" not in call.typed(CalledRoll).values


def give_activity_back(act: Act, call: Call) -> None:
    """One that is dismissed was never attempted."""
    if _is_activity(call) and (pc := act.find(Character, call.character_id)):
        resting.drop_activity(pc.typed(Sheet), call.typed(CalledRoll).values.get("dc"))


@action(GMS, FREEDOM)
def set_downtime(act: Act, on: bool) -> None:
    story = act.campaign.typed(Story)
    if story.downtime == on:
        return
    story.downtime = on
    for pc in whole_party(act):
        pc.typed(Sheet).activities = 0
    if not on:
        _rest_party(act)
        for call in filter(_is_activity, act.all(Call.of(act.campaign))):
            call.removed = True
    act.log(
        Kind.SESSION,
        gettext_noop("Downtime begins.")
        if on
        else gettext_noop("Downtime ends, with a Long Rest."),
    )


@action(game=FREEDOM)
def attempt_activity(act: Act, character: int, activity: FilledName, ability: Ability) -> None:
    pc, sheet = own_sheet(act, character)
    if not act.campaign.typed(Story).downtime:
        raise Refusal("Activities wait for Downtime.")
    dc = resting.next_activity(sheet)
    call_for(
        act,
        pc,
        f"{ability.title()} for {activity}, DC {dc}",
        None,
        dc=dc,
        ability=ability,
        note=activity,
    )
    act.log(
        Kind.SHEET,
        "{name} begins an Activity: {activity}, at DC {dc}.",
        about=pc,
        activity=activity,
        dc=dc,
        quiet=True,
    )
