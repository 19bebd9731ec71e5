from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from campaigns.refusals import sentence
from rules.refusal import Refusal
from tableside.accounts.erasing import erase
from tableside.admin.campaigns import acting
from tableside.models import Site, User


@admin.register(User)
class PeopleAdmin(UserAdmin[User]):
    list_display = (
        "username",
        "first_name",
        "email",
        "guest",
        "is_active",
        "may_start_campaigns",
        "is_superuser",
        "last_login",
    )
    list_filter = ("is_active", "may_start_campaigns", "is_superuser")
    search_fields = ("username", "first_name", "email", "seats__campaign__name")
    readonly_fields = ("last_login", "date_joined")
    actions = ("disable", "enable", "delete_accounts")
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "email")}),
        (_("Rights"), {"fields": ("is_active", "may_start_campaigns", "is_staff", "is_superuser")}),
        (_("Dates"), {"fields": readonly_fields}),
    )
    add_fieldsets = (
        (None, {"fields": ("username", "password1", "password2", "may_start_campaigns")}),
    )

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    @admin.display(boolean=True, description=_("guest"))
    def guest(self, user: User) -> bool:
        return user.is_guest

    @admin.action(description=_("Disable these accounts"), permissions=["change"])
    def disable(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.exclude(username=request.user.get_username()):
            user.is_active = False
            user.save()

    @admin.action(description=_("Enable these accounts"), permissions=["change"])
    def enable(self, request: HttpRequest, users: QuerySet[User]) -> None:
        users.update(is_active=True)

    @admin.action(
        description=_("Delete these accounts, if they are disabled"), permissions=["change"]
    )
    def delete_accounts(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_active=False):
            try:
                erase(user, acting(request).name)
            except Refusal as refusal:
                self.message_user(request, sentence(refusal), messages.ERROR)


@admin.register(Site)
class SiteAdmin(admin.ModelAdmin[Site]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:tableside_site_change", Site.objects.get_or_create(pk=1)[0].pk)

    def response_post_save_change(self, request: HttpRequest, obj: Site) -> Any:
        return redirect("admin:index")
