from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """What a check saw. It has failed if there is a remedy."""

    seen: str
    remedy: str = ""
