"""Freedom Fantasies' part in a scene: its Threats, its type and its list of turns."""

from django.utils.translation import gettext_lazy as _

from campaigns.acting import Act
from campaigns.models import Campaign
from campaigns.refusals import checking_input
from characters.models import Character
from characters.party import whole_party
from rules.freedom import story, threats
from rules.freedom.foes import FOES
from rules.freedom.story import Participant, SceneType, Story
from sessions.models import Attendance, Prep, Scene, Threat
from sessions.scenes.records import Member
from sessions.scenes.staging import Foe, Staging


def _is_threat(text: str) -> bool:
    with checking_input():
        return bool(threats.read_threat(text))


def _enter(act: Act, member: Member) -> list[Threat]:
    if waiting := act.find(Threat, member.threat):
        return [] if waiting.removed else [waiting]
    prep = act.find(Prep, member.prep)
    found = (
        (prep.name, prep.typed(threats.PreparedThreat).brought_in(prep.pk))
        if prep
        else threats.read_threat(member.text)
    )
    if found is None or (prep and prep.removed):
        return []
    threat = Threat(name=found[0], hidden=True)
    threat.record = found[1]
    return [act.add(threat)]


def _on_stage(campaign: Campaign) -> list[Threat]:
    """A hidden Threat that takes no part in the Scene is the GM's preparation for a later one."""
    taking_part = {each.threat for each in campaign.typed(Story).scene.participants}
    return [each for each in Threat.of(campaign) if not each.hidden or each.pk in taking_part]


def _begin(act: Act, scene: Scene) -> None:
    away = Attendance.of(act.campaign).filter(session__stage="open", present=False)
    absent = set(away.values_list("character", flat=True))
    staying = [each for each in act.all(_on_stage(act.campaign)) if not each.removed]
    has_foes = staying or any(not member.note for member in scene.staged.cast)
    usual = SceneType.ACTION if has_foes else SceneType.INTERLUDE
    act.campaign.typed(Story).scene = story.Scene(
        type=next((each for each in SceneType if each == scene.staged.type), usual),
        title=scene.title,
        participants=[
            *(Participant(character=pc.pk) for pc in whole_party(act) if pc.pk not in absent),
            *(Participant(threat=threat.pk) for threat in staying),
        ],
    )


def _join(act: Act, foe: Foe) -> None:
    foe.take_part()


def _arrive(act: Act, pc: Character) -> None:
    act.campaign.typed(Story).scene.join(character=pc.pk)


def _end(act: Act) -> None:
    act.campaign.typed(Story).scene = story.Scene()


STAGING = Staging(
    hint=_("Golem DC 12 HP 20"),
    types=tuple(SceneType),
    stock={name: (Prep.Kind.THREAT.value, foe) for name, foe in FOES.items()},
    prepare_route="prepare-threat",
    is_foe=_is_threat,
    enter=_enter,
    on_stage=_on_stage,
    begin=_begin,
    join=_join,
    arrive=_arrive,
    end=_end,
)
