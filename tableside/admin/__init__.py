"""The admin panel. What it changes in a campaign goes through the same actions as play."""

from tableside.admin import campaigns, people, records
from tableside.admin.site import panel

__all__ = ["campaigns", "panel", "people", "records"]
