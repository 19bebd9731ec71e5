from tableside.models.device_code import DeviceCode
from tableside.models.link import Link
from tableside.models.site import Site
from tableside.models.submission import Submission
from tableside.models.user import User

__all__ = ["DeviceCode", "Link", "Site", "Submission", "User"]
