"""Before a roll: the GM calls for it, and friends lend a die."""

from typing import Literal

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.games import GRIMWILD
from campaigns.log.sentences import clauses
from campaigns.models import Kind as Log
from campaigns.refusals import checking_input
from characters.models import Character
from characters.party import played, played_and_active
from rules.grimwild import assisting
from rules.grimwild.rolls import Request
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Kind, Stat
from rules.refusal import Refusal
from rules.schema import Remark, Sentence
from sessions.grimwild.quarrels import assist_in_quarrel
from sessions.grimwild.rollers import acting
from sessions.models import Pool
from sessions.rolls.actions import ask_for


@action(game=GRIMWILD)
def assist(
    act: Act,
    character: int,
    to: int,
    text: Sentence = "",
    how: Literal["assist", "buff", "setup", "scene"] = "assist",
    option: str = "",
    push_stat: Stat | None = None,
) -> None:
    """`how` is assist, buff (an assist from afar), setup, or scene (a setup that lasts it)."""
    pc, leader = played_and_active(act, character), act.get(Character, to)
    if how == "assist" and not option and assist_in_quarrel(act, pc, leader):
        return
    helper, sheet = acting(act, pc), leader.typed(Sheet)
    pushes: list[Remark] = []
    if how in ("setup", "scene"):
        assisting.set_up(helper, sheet, text, lasts=how == "scene")
        wording = gettext_noop("{name} set up {leader}. {text}")
    else:
        lent = assisting.assist(
            helper,
            sheet,
            text,
            option=option,
            through_buff=how == "buff",
            push_stat=push_stat,
            remarks=pushes,
        )
        wording = (
            gettext_noop("{name} assists {leader}, and shares the risk. {text} {pushes}")
            if lent.at_risk
            else gettext_noop("{name} assists {leader} without risk. {text} {pushes}")
        )
    act.log(
        Log.ROLL,
        wording,
        about=pc,
        leader=leader,
        text=text,
        pushes=clauses(*(each.model_dump() for each in pushes)),
        quiet=not (text or pushes),
    )


@action(game=GRIMWILD)
def withdraw_assist(act: Act, character: int, to: int) -> None:
    pc, leader = played(act, character), act.get(Character, to)
    sheet = leader.typed(Sheet)
    lent = assisting.lent_by(sheet, pc.pk)
    if lent is None:
        raise Refusal("Your die has been rolled already, or taken back.")
    if lent.options:
        raise Refusal("A talent paid for that assist. Undo it in the history to get that back.")
    sheet.setups.remove(lent)
    act.log(Log.ROLL, "{name} no longer assists {leader}.", about=pc, leader=leader, quiet=True)


@action(GMS, GRIMWILD)
def call_roll(
    act: Act, /, character: int, stat: Stat | None, kind: Kind = Kind.ACTION, **values: object
) -> None:
    pc = played(act, character)
    pool = act.get(Pool, int(str(values["pool"]))) if values.get("pool") else None
    if pool and pool.hidden:
        raise Refusal("Reveal that pool before you ask a player to aim at it.")
    if kind.rolls_a_stat and stat is None:
        raise Refusal("Choose a stat to roll.")
    with checking_input():
        Request.model_validate(
            {key: each for key, each in values.items() if each and key != "pool"}
        )
    difficulty = f"+{values['difficulty']}t" if values.get("difficulty") else ""
    stakes = f"{values['stakes']} stakes" if values.get("stakes") else ""
    what = f"{stat.label} {kind}" if stat and kind.rolls_a_stat else f"{kind.title()} roll"
    label = ", ".join(filter(None, [what, difficulty, stakes, str(values.get("note") or "")]))
    ask_for(
        act, pc, label, stat if kind.rolls_a_stat else None, dict(stat=stat, kind=kind, **values)
    )
    act.log(Log.ROLL, "{who} asks {name} for a roll: {label}.", about=pc, label=label, quiet=True)
