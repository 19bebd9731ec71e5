"""What every kind of roll shares: going on the table, locking, lapsing, and being called for."""

from collections.abc import Sequence
from typing import Any

from campaigns.acting import UNSAID, Act, action
from campaigns.models import Audience, Entry, Kind, Secret
from campaigns.prepared import prepared
from campaigns.refusals import Forbidden
from characters.models import Character
from characters.party import played
from rules.notation import roll_free
from rules.refusal import Refusal
from rules.schema import Name, Stored
from sessions.games import card_of, session_rules
from sessions.models import Call, Roll, Stage
from sessions.rolls.records import CalledRoll


def place(
    act: Act, card: str, record: Stored, character: Character | None = None, **columns: Any
) -> Roll:
    """Put a card on the table. The next entry, logged with `announce`, is the one that shows it."""
    # A secret roll is its thrower's, or a player could read one that the GM made for their PC.
    player = character.seat_id if character and not columns.get("hidden") else None
    seat_id = player or act.actor.seat_id
    roll = Roll(card=card, seq=act.next_seq, seat_id=seat_id, character=character, **columns)
    roll.record = record
    return act.add(roll)


def turn_spotlight(act: Act, character: Character | None) -> None:
    if character:
        act.campaign.spotlight = act.campaign.spotlight | {str(character.pk): act.next_seq}


def announce(
    act: Act, roll: Roll, wording: str, /, *, subject: Secret | None = None, **facts: Any
) -> Entry:
    """`subject` is the pool or Threat whose secrecy the card shares."""
    turn_spotlight(act, roll.character)
    return act.log(
        Kind.ROLL,
        wording,
        about=roll.character,
        subject=roll if roll.hidden else subject,
        audience=Audience.SEAT if roll.hidden else Audience.TABLE,
        has_card=True,
        **facts,
    )


def follow(act: Act, roll: Roll, wording: str, /, *, kind: Kind = Kind.ROLL, **facts: Any) -> Entry:
    """Log something that came of a roll. The card tells it, so the feed needn't."""
    restage(roll)
    about = act.find(Character, roll.character_id) or roll.threat
    usual: dict[str, Any] = {"about": about, "quiet": True, "cause": roll.seq}
    return act.log(
        kind,
        wording,
        subject=roll if roll.hidden else roll.source,
        audience=Audience.SEAT if roll.hidden else Audience.TABLE,
        **usual | facts,
    )


def standing(act: Act, pk: int, card: str) -> Roll:
    roll = act.get(Roll, pk, removed=True)
    if roll.card != card or not roll.is_unfinished:
        raise Refusal("That roll is over, and offers nothing more.")
    return roll


def own_roll(act: Act, pk: int, card: str) -> Roll:
    if not act.get(Roll, pk, removed=True).is_played_by(act.viewer):
        raise Forbidden("Only the roller or a GM can do that.")
    return standing(act, pk, card)


_unfinished_of = prepared(lambda campaign, seat: Roll.unfinished_at(campaign).filter(seat_id=seat))


def unfinished(act: Act, **columns: Any) -> list[Roll]:
    return act.all(Roll.unfinished_at(act.campaign.pk).filter(**columns))


def restage(roll: Roll) -> None:
    """Take it off its roller's list, if they owe nothing more."""
    if roll.stage == Stage.OWED:
        roll.stage = roll.stage_after_its_beat


def lapse(act: Act, rolls: Sequence[Roll]) -> None:
    """End these rolls' optional offers, with whatever that sets off. Their consequences stay."""
    for roll in rolls:
        if (end_offers := card_of(roll).lapse) and roll.is_current:
            end_offers(act, roll)
            roll.stage = roll.stage_after_its_beat
            follow(act, roll, UNSAID)


def close_rolls(act: Act) -> None:
    """At a session's end. The next entry logs the closing, so that undoing it reopens them."""
    lapse(act, unfinished(act))
    # Lapsing a roll can roll a pool, whose card has offers of its own.
    left = unfinished(act)
    lapse(act, left)
    for roll in left:
        card_of(roll).end_of_session(roll)
    past = Roll.of(act.campaign).filter(stage__in=(Stage.OWED, Stage.PAST))
    for roll in act.all(past.order_by()):  # to order them, SQLite would read every roll
        roll.stage = Stage.CLOSED


def make_way(act: Act, character: Character | None, call: int | None = None) -> None:
    """A new beat ends the offers of its roller's last. A roll that their card set off is none."""
    called = act.find(Call, call)
    if called and called.is_earned:
        return
    seat = (character and character.seat_id) or act.actor.seat_id
    lapse(act, act.all(_unfinished_of(act.campaign.pk, seat)))


def call_for(
    act: Act, character: Character | None, label: str, cause: int | None = None, **values: Any
) -> None:
    call = Call(character=character, cause=cause)
    call.record = _called(label, values)
    act.add(call)


def ask_for(act: Act, pc: Character, label: str, score: str | None, values: dict[str, Any]) -> None:
    """A GM's call. Unlike one that is earned, it can't wait twice."""
    call = Call(character=pc)
    call.record = asked = _called(label, values, score or "")
    waiting = act.all(Call.of(act.campaign).filter(character=pc, cause=None))
    if any(each.typed(CalledRoll) == asked for each in waiting):
        raise Refusal("{name} has been asked for that roll, and has yet to make it.", name=pc.name)
    act.add(call)


def _called(label: str, values: dict[str, Any], score: str = "") -> CalledRoll:
    filled = {key: each if type(each) is int else str(each) for key, each in values.items() if each}
    return CalledRoll.model_validate({"label": label, "values": filled, "score": str(score)})


def answer_call(act: Act, pk: int | None, character: Character | None) -> Call | None:
    """Take the call that a roll answers. Do so after `make_way`, so that the roll logs it."""
    call = act.find(Call, pk)
    if pk and (call is None or call.removed or call.character_id != (character and character.pk)):
        raise Refusal("That roll has been made already, or was called off.")
    if call:
        call.removed = True
    return call


@action()
def keep(act: Act, roll: int) -> None:
    kept = own_roll(act, roll, act.get(Roll, roll, removed=True).card)
    (card_of(kept).keep or card_of(kept).lock)(act, kept)


@action()
def dismiss_call(act: Act, call: int) -> None:
    dismissed = act.get(Call, call)
    if not act.viewer.is_gm:
        played(act, dismissed.character_id)
    dismissed.removed = True
    session_rules(act.campaign.game).dismiss_call(act, dismissed)
    act.log(Kind.ROLL, "{who} passed on a roll that was called for.", quiet=True)


@action()
def roll_dice(
    act: Act, notation: str, note: Name = "", faces: Sequence[int] = (), secret: bool = False
) -> None:
    rolled = roll_free(notation, act.throw(faces))
    rolled.note = ". ".join(filter(None, [rolled.note, note]))
    roll = place(act, "free", rolled, real_dice=bool(faces), hidden=secret)
    announce(act, roll, "{who} rolled {dice}", dice=rolled.notation)
