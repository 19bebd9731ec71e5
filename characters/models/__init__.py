from campaigns.models import Picture as Portrait
from characters.models.character import Character, Status
from characters.models.pack import PackItem
from characters.models.xp import Award, Nomination

__all__ = ["Award", "Character", "Nomination", "PackItem", "Portrait", "Status"]
