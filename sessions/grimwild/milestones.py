"""The optional rule by which the GM levels the party, in place of XP."""

from collections.abc import Sequence

from campaigns.acting import GMS, Act, action
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from characters.grimwild.game import level_cap
from characters.models import Character
from characters.xp.actions import counts_xp
from rules.grimwild import talents
from rules.grimwild.sheet import Sheet
from rules.refusal import Refusal


@action(GMS, GRIMWILD)
def reach_milestone(act: Act, characters: Sequence[int]) -> None:
    if counts_xp(act.campaign):
        raise Refusal(
            "Levels come from XP here. Milestones are an option of the Community Edition."
        )
    chosen, cap = (
        [act.get(Character, pk) for pk in dict.fromkeys(characters)],
        level_cap(act.campaign),
    )
    if not chosen:
        raise Refusal("Choose at least one character.")
    for pc in chosen:
        sheet, was = pc.typed(Sheet), pc.level
        if was >= cap:
            raise Refusal("{name} can’t rise: levels end at {cap} here.", name=pc.name, cap=cap)
        sheet.level_floor = was + 1
        talents.grow(sheet, was, pc.level)
    levels = ", ".join(f"{pc.name} {pc.level}" for pc in chosen)
    act.log(Kind.XP, "A milestone! New levels: {levels}.", levels=levels)
