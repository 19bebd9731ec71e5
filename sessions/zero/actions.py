"""Session zero, and what keeps play comfortable after it."""

from typing import Literal

from django.utils.translation import gettext_noop

from campaigns.acting import EVERYONE, GMS, Act, action
from campaigns.arguments import FilledSentence
from campaigns.models import Kind
from rules.shared import Boundary

Step = Literal["all", "invite", "pitch", "boundaries", "party", "characters", "bonds", "date"]


@action(GMS)
def skip_step(act: Act, step: Step) -> None:
    shared = act.campaign.shared
    if step not in shared.skipped:
        shared.skipped = [*shared.skipped, step]
        wording = (
            gettext_noop("{who} put session zero away.")
            if step == "all"
            else gettext_noop("{who} ticked off a step of session zero.")
        )
        act.log(Kind.SESSION, wording, quiet=True)


@action(EVERYONE)
def add_boundary(act: Act, text: FilledSentence, off_screen: bool = False) -> None:
    shared = act.campaign.shared
    same = next(
        (each for each in shared.boundaries if each.text.casefold() == text.casefold()), None
    )
    if same is None:
        shared.boundaries += [Boundary(text=text, off_screen=off_screen)]
    else:
        same.off_screen &= off_screen  # the stricter wish holds
    if act.changed:
        act.log(Kind.SESSION, "Someone added to what the table leaves out.", unnamed=True)


@action(EVERYONE)
def ask_for_pause(act: Act) -> None:
    act.campaign.shared.paused = True
    if act.changed:
        act.log(Kind.SESSION, "Someone asked for a pause.", unnamed=True)


@action(GMS)
def end_pause(act: Act) -> None:
    act.campaign.shared.paused = False
    if act.changed:
        act.log(Kind.SESSION, "Play goes on.", quiet=True)
