"""A quarrel between PCs: consent, 2d a side, the highest face, and two narrations."""

from enum import StrEnum

from rules.dice import Dice
from rules.grimwild.outcomes import DIE
from rules.references import CharacterId
from rules.refusal import Refusal
from rules.schema import Item, Note, Record, Sentence, Stored


class Step(StrEnum):
    CONSENT = "consent"
    ROLLING = "rolling"
    TIED = "tied"
    WINNER = "winner"  # the winner narrates
    LOSER = "loser"
    OVER = "over"
    CALLED_OFF = "called-off"


class Throw(Record):
    round: int
    faces: list[int]
    spark: int = 0
    real_dice: bool = False


class Voice(Item):
    """A PC in the quarrel. One who `assists` names the id of their side's leader."""

    character: CharacterId
    name: str
    assists: str = ""
    agenda: Sentence = ""
    agreed: bool = True
    out: bool = False  # their side fell behind while others tied
    throws: list[Throw] = []
    told: bool = False
    telling: Note = ""

    @property
    def side(self) -> str:
        return self.assists or self.id


class Quarrel(Stored):
    stakes: Sentence
    voices: list[Voice]
    step: Step = Step.CONSENT
    round: int = 1
    winner: str = ""

    @property
    def leaders(self) -> list[Voice]:
        return [voice for voice in self.voices if not voice.assists]

    @property
    def rivals(self) -> list[Voice]:
        """The two who began it."""
        return self.voices[:2]

    @property
    def undecided(self) -> bool:
        return self.step in (Step.CONSENT, Step.ROLLING, Step.TIED)

    @property
    def settled(self) -> bool:
        """Won or compromised: this is when everyone in it takes spark, once."""
        return self.step in (Step.WINNER, Step.LOSER, Step.OVER)

    @property
    def awaited(self) -> list[Voice]:
        """Whose move it is."""
        match self.step:
            case Step.CONSENT:
                return [voice for voice in self.voices if not voice.agreed]
            case Step.ROLLING:
                return [each for each in self.voices if not each.out and not self.faces(each)]
            case Step.TIED:
                # Someone who joined decides only once both who began it have fallen behind.
                tied = [voice for voice in self.leaders if not voice.out and self.faces(voice)]
                return [voice for voice in tied if voice in self.rivals] or tied
            case Step.WINNER:
                return [voice for voice in self.leaders if voice.id == self.winner]
            case Step.LOSER:
                return [voice for voice in self.leaders if not voice.told]
        return []

    def faces(self, voice: Voice) -> list[int]:
        return next((throw.faces for throw in voice.throws if throw.round == self.round), [])

    def voice(self, character: int) -> Voice | None:
        return next((voice for voice in self.voices if voice.character == character), None)


def propose(stakes: str, challenger: Voice, rival: Voice) -> Quarrel:
    if not stakes.strip():
        raise Refusal("Say what winning and losing mean before anyone agrees.")
    if challenger.character == rival.character:
        raise Refusal("A quarrel takes two PCs.")
    rival.agreed = False
    return Quarrel(stakes=stakes, voices=[challenger, rival])


def agree(quarrel: Quarrel, character: int) -> None:
    _turn(quarrel, character, Step.CONSENT).agreed = True
    if not quarrel.awaited:
        quarrel.step = Step.ROLLING


def call_off(quarrel: Quarrel) -> None:
    """Before it is decided, nothing comes of it. Afterwards only the narration is skipped."""
    quarrel.step = Step.CALLED_OFF if not quarrel.settled else Step.OVER


def join(quarrel: Quarrel, voice: Voice) -> None:
    if not quarrel.undecided:
        raise Refusal("That quarrel is over.")
    if quarrel.voice(voice.character):
        raise Refusal("{name} is in this quarrel already.", name=voice.name)
    if voice.assists and voice.assists not in (each.id for each in quarrel.leaders if not each.out):
        raise Refusal("That side is no longer in the quarrel.")
    quarrel.voices += [voice]


def roll(
    quarrel: Quarrel, character: int, dice: Dice, spark: int = 0, *, real_dice: bool = False
) -> Throw:
    """Roll for one PC. The last to roll decides the round. The caller takes the spark."""
    voice = _turn(quarrel, character, Step.ROLLING)
    faces = dice.roll((1 if voice.assists else 2) + spark, DIE)
    throw = Throw(round=quarrel.round, faces=faces, spark=spark, real_dice=real_dice)
    voice.throws += [throw]
    if not quarrel.awaited:
        _decide(quarrel)
    return throw


def keep_quarreling(quarrel: Quarrel, character: int) -> None:
    _turn(quarrel, character, Step.TIED)
    quarrel.round += 1
    quarrel.step = Step.ROLLING


def compromise(quarrel: Quarrel, character: int) -> None:
    _turn(quarrel, character, Step.TIED)
    quarrel.step = Step.OVER


def narrate(quarrel: Quarrel, character: int, telling: str = "") -> None:
    voice = _turn(quarrel, character, Step.WINNER, Step.LOSER)
    voice.telling, voice.told = telling, True
    quarrel.step = Step.LOSER
    if not quarrel.awaited:
        quarrel.step = Step.OVER


def _turn(quarrel: Quarrel, character: int, *steps: Step) -> Voice:
    voice = quarrel.voice(character)
    if quarrel.step not in steps or voice is None or voice not in quarrel.awaited:
        raise Refusal("The quarrel has moved on, or it isn’t this PC’s turn.")
    return voice


def _decide(quarrel: Quarrel) -> None:
    best = max(face for voice in quarrel.voices for face in quarrel.faces(voice))
    ahead = {voice.side for voice in quarrel.voices if best in quarrel.faces(voice)}
    if len(ahead) == 1:
        quarrel.winner, quarrel.step = ahead.pop(), Step.WINNER
        return
    quarrel.step = Step.TIED
    for voice in quarrel.voices:
        voice.out = voice.side not in ahead
