from tableside.models.user import User

__all__ = ["User"]
