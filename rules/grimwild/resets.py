"""What comes back at a scene's end, a rest, downtime and a session's start."""

from enum import StrEnum

from rules.dice import Dice
from rules.grimwild.damage import get_up, heal
from rules.grimwild.herbs import gather_herbs
from rules.grimwild.outcomes import DIE
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import INITIATIVE_TOKENS, Marks, Sheet
from rules.grimwild.terms import Harm, Reset
from rules.grimwild.trackers import Tracker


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
SPOILS = (GIFTS, *(("herbalism", key) for key in ("herb-names", "minor-potion", "major-potion")))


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
            heal(sheet, harm)
        get_up(sheet)
    if pause is not Break.SCENE:
        sheet.blows = []
    if pause in (Break.DOWNTIME, Break.SESSION):
        sheet.story = sheet.story_per_session
        roll_gifts(sheet, dice)
        gather_herbs(sheet, dice)
        sheet.follow_settings(settings)


def end_session(sheet: Sheet) -> None:
    """Gifts and herbs don't keep."""
    sheet.changed_course, sheet.blows = False, []
    for talent, key in SPOILS:
        if tracker := _tracker(sheet, talent, key):
            tracker.value = 0
            for line in tracker.lines:
                line.text = ""


def roll_gifts(sheet: Sheet, dice: Dice) -> None:
    if gifts := _tracker(sheet, *GIFTS):
        for line, face in zip(gifts.lines, dice.roll(len(gifts.lines), DIE), strict=True):
            line.text = str(face)


def _end_scene(sheet: Sheet, settings: Settings) -> None:
    if not sheet.stays_down:
        get_up(sheet)
    if settings.rules.scene_clears_marks:
        sheet.marks = Marks()
    for harm in settings.rules.scene_heals:
        heal(sheet, harm)


def _tracker(sheet: Sheet, talent: str, key: str) -> Tracker | None:
    owned = sheet.talent(talent)
    return owned.tracker(key) if owned else None
