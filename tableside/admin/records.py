"""Sheets and the log, to look at only, and allauth's rows of addresses."""

import json
from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from campaigns.log import sentences
from campaigns.models import Change, Entry, Seat
from characters.models import Character
from tableside.admin.site import panel


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Character, site=panel)
class CharacterAdmin(ReadOnly, admin.ModelAdmin[Character]):
    list_display = ("name", "campaign", "seat", "status", "calling", "removed")
    list_filter = ("status", "campaign__edition")
    list_select_related = ("campaign", "seat")
    search_fields = ("name", "campaign__name", "seat__name")
    fields = ("name", "campaign", "seat", "status", "level", "xp", "whole_sheet")

    @admin.display(description=_("Sheet"))
    def whole_sheet(self, character: Character) -> str:
        return format_html(
            "<pre>{}</pre>", json.dumps(character.data, indent=2, ensure_ascii=False)
        )


class ChangeInline(ReadOnly, admin.TabularInline[Change, Entry]):
    model = Change
    fields = ("model", "row", "path", "op", "before", "after")


@admin.register(Entry, site=panel)
class EntryAdmin(ReadOnly, admin.ModelAdmin[Entry]):
    list_display = ("at", "campaign", "seq", "kind", "told", "undone_by")
    list_filter = ("kind", "audience")
    list_select_related = ("campaign", "seat")
    search_fields = ("campaign__name", "seat__name")
    fields = (
        "campaign",
        "seq",
        "at",
        "kind",
        "told",
        "audience",
        "session_number",
        "cause",
        "undone_by",
    )
    inlines = (ChangeInline,)
    show_full_result_count = False
    list_per_page = 50

    @admin.display(description=_("What happened"))
    def told(self, entry: Entry) -> str:
        return sentences.as_text(
            entry, Seat.objects.filter(campaign_id=entry.campaign_id).in_bulk()
        )


@admin.register(EmailAddress, site=panel)
class AddressAdmin(EmailAddressAdmin):  # type: ignore[misc]
    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        """Unlisted: a person's address is on their own page."""
        return {}
