"""What the cards and calls hold that no game's rules define."""

from rules.grimwild.crucibles import Drawn
from rules.grimwild.outcomes import Outcome
from rules.grimwild.pools import PoolRoll
from rules.schema import Item, Name, Record, Remark


class CalledRoll(Record):
    """A roll that waits on someone's phone. `values` fill in their roll tray."""

    label: str
    values: dict[str, str | int] = {}


class PoolCard(Record):
    roll: PoolRoll
    taken: list[str] = []
    remarks: list[Remark] = []

    @property
    def left(self) -> int:
        """Every offer but the secondary effect takes one more die."""
        return max(0, self.roll.left - sum(key != "secondary" for key in self.taken))


class Member(Item):
    character: int
    name: Name
    outcome: Outcome | None = None


class Montage(Record):
    members: list[Member]

    @property
    def best(self) -> Outcome | None:
        """Each PC is read and cut alone, so sixes never combine."""
        rolled = [member.outcome for member in self.members if member.outcome]
        return max(rolled, key=lambda outcome: outcome.rank, default=None)

    @property
    def complete(self) -> bool:
        return all(member.outcome for member in self.members)


class Draws(Record):
    draws: list[Drawn]
