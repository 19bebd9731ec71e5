from campaigns.models.campaign import Campaign
from campaigns.models.job import Job
from campaigns.models.log import Change, Entry, Kind
from campaigns.models.logged import Logged, Secret
from campaigns.models.picture import Picture, Pictured
from campaigns.models.seat import Seat
from campaigns.models.tracked import Documented, Tracked
from campaigns.viewers import Audience, Role

__all__ = [
    "Audience",
    "Campaign",
    "Change",
    "Documented",
    "Entry",
    "Job",
    "Kind",
    "Logged",
    "Picture",
    "Pictured",
    "Role",
    "Seat",
    "Secret",
    "Tracked",
]
