from pydantic import Field

from rules import momentum
from rules.schema import Document


class Shared(Document):
    """What a table keeps together, whatever its game."""

    options: momentum.Settings = Field(default_factory=momentum.Settings)
