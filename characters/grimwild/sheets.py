from campaigns.acting import Act
from campaigns.models import Campaign
from characters.models import Character
from characters.party import played
from characters.roster.forms import ForCharacter
from rules.grimwild.party import Party
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import Sheet


def settings_of(campaign: Campaign) -> Settings:
    return campaign.typed(Party).options


def own_sheet(act: Act, character: int) -> tuple[Character, Sheet]:
    pc = played(act, character)
    return pc, pc.typed(Sheet)


class ForSheet(ForCharacter):
    @property
    def sheet(self) -> Sheet:
        return self.character.typed(Sheet)
