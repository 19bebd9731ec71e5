"""A quarrel across phones. The GM can answer for anyone."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_noop

from campaigns.acting import Act, action
from campaigns.arguments import DiceCount, FilledSentence
from campaigns.games import GRIMWILD
from campaigns.refusals import Forbidden, Missing
from characters.grimwild.story import pay_spark, pay_with_momentum
from characters.models import Character
from characters.party import played_and_active
from rules.grimwild import quarrels
from rules.grimwild.quarrels import Quarrel, Step, Voice
from rules.grimwild.sheet import Sheet
from rules.grimwild.uses import spend_spark
from rules.schema import Note, Sentence
from sessions.models import Roll, Stage
from sessions.rolls.actions import announce, follow, place, standing, unfinished

ANSWERS = {
    "agree": (quarrels.agree, gettext_noop("{name} agreed to the quarrel.")),
    "again": (quarrels.keep_quarreling, gettext_noop("{name} keeps quarreling.")),
    "compromise": (quarrels.compromise, gettext_noop("{name} settled for a compromise.")),
}


@action(game=GRIMWILD)
def start_quarrel(act: Act, character: int, rival: int, stakes: FilledSentence) -> None:
    pc, other = played_and_active(act, character), act.get(Character, rival)
    quarrel = quarrels.propose(
        stakes, *(Voice(character=each.pk, name=each.name) for each in (pc, other))
    )
    announce(
        act,
        place(act, "quarrel", quarrel, pc, stage=Stage.OPEN),
        "{name} quarrels with {rival}",
        rival=other,
    )


class _Turn:
    """One PC's move in a quarrel. Whichever move settles it also pays everyone's spark."""

    def __init__(self, act: Act, roll: int, character: int) -> None:
        self.act, self.pc, self.row = (
            act,
            played_and_active(act, character),
            standing(act, roll, "quarrel"),
        )
        self.quarrel = self.row.typed(Quarrel)
        self.was_settled = self.quarrel.settled

    def log(self, wording: str, **facts: Any) -> None:
        act, quarrel = self.act, self.quarrel
        _close_if_over(self.row)
        act.make_final()
        move = follow(act, self.row, wording, about=self.pc, **facts)
        if quarrel.settled and not self.was_settled:
            everyone = filter(
                None, (act.find(Character, voice.character) for voice in quarrel.voices)
            )
            spark = pay_spark(everyone)
            # Caused by the move that settled it, so that undoing that one takes it back.
            follow(
                act,
                self.row,
                "The quarrel is settled. {spark}",
                about=None,
                quiet=False,
                spark=spark,
                cause=move.seq,
            )


def _close_if_over(row: Roll) -> None:
    if row.typed(Quarrel).step in (Step.OVER, Step.CALLED_OFF):
        row.stage = Stage.CLOSED


def leave_untold(row: Roll) -> None:
    """A settled quarrel doesn't wait a week for its telling. An undecided one may."""
    quarrel = row.typed(Quarrel)
    if quarrel.settled:
        quarrel.step, row.stage = Step.OVER, Stage.CLOSED


@action(game=GRIMWILD)
def answer_quarrel(act: Act, roll: int, character: int, answer: str) -> None:
    if answer not in ANSWERS:
        raise Missing
    turn, (rule, wording) = _Turn(act, roll, character), ANSWERS[answer]
    rule(turn.quarrel, character)
    turn.log(wording)


@action(game=GRIMWILD)
def join_quarrel(
    act: Act, roll: int, character: int, side: str = "", agenda: Sentence = ""
) -> None:
    _join(_Turn(act, roll, character), side, agenda)


def _join(turn: _Turn, side: str, agenda: str = "") -> None:
    pc = turn.pc
    quarrels.join(turn.quarrel, Voice(character=pc.pk, name=pc.name, assists=side, agenda=agenda))
    turn.log(
        gettext_noop("{name} assists in the quarrel.")
        if side
        else gettext_noop("{name} joined the quarrel as a new side.")
    )


def assist_in_quarrel(act: Act, pc: Character, leader: Character) -> bool:
    """An assist for someone who is quarreling joins their side. Returns whether it did."""
    for row in unfinished(act, card="quarrel"):
        quarrel = row.typed(Quarrel)
        voice = quarrel.voice(leader.pk)
        if quarrel.undecided and voice and not voice.out and not quarrel.voice(pc.pk):
            _join(_Turn(act, row.pk, pc.pk), voice.side)
            return True
    return False


@action(game=GRIMWILD)
def roll_quarrel(
    act: Act,
    roll: int,
    character: int,
    spark: DiceCount = 0,
    faces: Sequence[int] = (),
    points: DiceCount = 0,
) -> None:
    turn = _Turn(act, roll, character)
    spend_spark(turn.pc.typed(Sheet), spark)
    for _ in range(points):
        pay_with_momentum(act, turn.pc)
    quarrels.roll(turn.quarrel, character, act.throw(faces), spark + points, real_dice=bool(faces))
    turn.log(gettext_noop("{name} rolled in the quarrel."))


@action(game=GRIMWILD)
def narrate(act: Act, roll: int, character: int, telling: Note = "") -> None:
    turn = _Turn(act, roll, character)
    quarrels.narrate(turn.quarrel, character, telling)
    turn.log(gettext_noop("{name} told how the quarrel ends. {telling}"), telling=telling)


@action(game=GRIMWILD)
def call_off(act: Act, roll: int) -> None:
    """Either of the two who began it may decline, until dice are thrown. The GM always may."""
    row = standing(act, roll, "quarrel")
    quarrel = row.typed(Quarrel)
    in_it = [act.find(Character, voice.character) for voice in quarrel.rivals]
    may_decline = any(pc and pc.is_played_by(act.viewer) for pc in in_it) and not any(
        voice.throws for voice in quarrel.voices
    )
    if not act.viewer.is_gm and not may_decline:
        raise Forbidden("Only a GM can call this quarrel off now.")
    quarrels.call_off(quarrel)
    _close_if_over(row)
    follow(act, row, "{who} called the quarrel off.", about=None)
