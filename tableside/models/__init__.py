from tableside.models.link import Link
from tableside.models.site import Site
from tableside.models.user import User

__all__ = ["Link", "Site", "User"]
