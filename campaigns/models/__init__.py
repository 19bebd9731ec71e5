from campaigns.models.campaign import Campaign
from campaigns.models.log import Audience, Change, Entry, Kind
from campaigns.models.logged import Logged, Secret
from campaigns.models.seat import Role, Seat
from campaigns.models.tracked import Documented, Tracked

__all__ = [
    "Audience",
    "Campaign",
    "Change",
    "Documented",
    "Entry",
    "Kind",
    "Logged",
    "Role",
    "Seat",
    "Secret",
    "Tracked",
]
