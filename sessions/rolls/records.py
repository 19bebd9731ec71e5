"""What the cards and calls hold that no game's rules define."""

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from rules.grimwild.crucibles import Drawn
from rules.grimwild.outcomes import Outcome
from rules.grimwild.pools import PoolRoll
from rules.references import CharacterId, PoolId, RollId, ThreatId
from rules.schema import Item, Name, Remark, Sentence, Stored


@with_config(ConfigDict(extra="allow"))
class TrayValues(TypedDict, total=False):
    """Any field of a roll tray. Those that hold an id are named, so that an export finds them."""

    ally: CharacterId
    group: RollId
    pool: PoolId
    threat: ThreatId


class CalledRoll(Stored):
    """A roll that waits on someone's phone. `values` fill in their roll tray."""

    label: str
    values: TrayValues = {}
    score: str = ""  # the stat or Ability that a GM asked for, whose own button answers it too


class PoolCard(Stored):
    roll: PoolRoll
    taken: list[str] = []
    remarks: list[Remark] = []
    goes_on: bool = False  # it was emptied, and a linked pool has taken its place
    tracker: list[str] = []  # its path, if it is a pool on a sheet

    @property
    def left(self) -> int:
        """Every offer but the secondary effect takes one more die."""
        return max(0, self.roll.left - sum(key != "secondary" for key in self.taken))


class Member(Item):
    character: CharacterId
    name: Name
    outcome: Outcome | None = None
    has_six: bool = False
    pools_sixes: bool = False  # by Teamwork


class Montage(Stored):
    members: list[Member]

    @property
    def best(self) -> Outcome | None:
        """Each PC is read and cut alone, so sixes combine only by Teamwork."""
        sixes = [member for member in self.members if member.has_six]
        if len(sixes) > 1 and any(member.pools_sixes for member in sixes):
            return Outcome.CRITICAL
        rolled = [member.outcome for member in self.members if member.outcome]
        return max(rolled, key=lambda outcome: outcome.rank, default=None)

    @property
    def complete(self) -> bool:
        return all(member.outcome for member in self.members)


class MoveCard(Stored):
    """A foe's move. What it does in full stays in the GM's half."""

    move: Sentence


class Draws(Stored):
    draws: list[Drawn]
