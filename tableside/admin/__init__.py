"""The admin panel. What it changes in a campaign goes through the same actions as play."""

from django.contrib import admin
from django.contrib.auth.models import Group

from tableside.admin import campaigns, people, records

__all__ = ["campaigns", "people", "records"]

admin.site.site_header = admin.site.site_title = "Tableside"
admin.site.index_title = "Administration"
admin.site.unregister(Group)
