"""What comes back at a scene's end, a rest, downtime and a session's start."""

from enum import StrEnum

from rules.dice import Dice
from rules.grimwild.damage import clear, get_up
from rules.grimwild.herbs import gather_herbs
from rules.grimwild.opus import roll_touchstones
from rules.grimwild.outcomes import DIE
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import INITIATIVE_TOKENS, Marks, Sheet
from rules.grimwild.terms import Harm, Reset
from rules.grimwild.trackers import POTIONS, TRIVIAL_POTION, Tracker


class Break(StrEnum):
    SCENE = "scene"
    REST = "rest"
    DOWNTIME = "downtime"
    SESSION = "session"


RESETS = {
    Break.SCENE: {Reset.SCENE},
    Break.REST: {Reset.SCENE, Reset.REST},
    Break.DOWNTIME: {Reset.SCENE, Reset.REST, Reset.SESSION},
    Break.SESSION: {Reset.SCENE, Reset.SESSION},
}
GIFTS = ("pact", "gift-faces")
OMENS = ("augury", "omen-faces")
SPOILS = (GIFTS, OMENS, *(("herbalism", key) for key in ("herb-names", TRIVIAL_POTION, *POTIONS)))


def take_break(sheet: Sheet, level: int, pause: Break, settings: Settings, dice: Dice) -> None:
    for _, holder, tracker in sheet.all_trackers():
        if tracker.reset in RESETS[pause]:
            holder.restore(tracker, level)
    sheet.tokens = INITIATIVE_TOKENS
    sheet.setups = [setup for setup in sheet.setups if not setup.lasts]
    if pause is Break.SCENE:
        _end_scene(sheet, settings)
    if pause in (Break.REST, Break.DOWNTIME):
        sheet.marks = Marks()
        for harm in Harm:
            clear(sheet, harm)
        get_up(sheet)
    if pause is not Break.SCENE:
        sheet.blows, sheet.regenerating = [], False
    if pause in (Break.DOWNTIME, Break.SESSION):
        sheet.story = sheet.story_per_session
        roll_gifts(sheet, dice)
        gather_herbs(sheet, dice)
        roll_touchstones(sheet, dice)
        sheet.follow_settings(settings)


def end_session(sheet: Sheet) -> None:
    """Gifts, omens and herbs don't keep."""
    sheet.changed_course, sheet.blows = False, []
    for talent, key in SPOILS:
        if (tracker := _tracker(sheet, talent, key)) and tracker.reset is not Reset.NEVER:
            tracker.value = 0
            for line in tracker.lines:
                line.text = ""


def roll_gifts(sheet: Sheet, dice: Dice) -> None:
    """A patron's gifts, and an augur's omens."""
    for gifts in filter(None, (_tracker(sheet, *GIFTS), _tracker(sheet, *OMENS))):
        for line, face in zip(gifts.lines, dice.roll(len(gifts.lines), DIE), strict=True):
            line.text = str(face)


def _end_scene(sheet: Sheet, settings: Settings) -> None:
    if not sheet.stays_down:
        get_up(sheet)
    if settings.rules.scene_clears_marks:
        sheet.marks = Marks()
    for harm in settings.rules.scene_heals:
        clear(sheet, harm)
    if sheet.talent("regeneration"):
        sheet.regenerating = sheet.bloodied or sheet.desperate


def _tracker(sheet: Sheet, talent: str, key: str) -> Tracker | None:
    owned = sheet.talent(talent)
    return owned.tracker(key) if owned else None
