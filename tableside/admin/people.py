from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from campaigns.web.access import share_url
from rules.refusal import Refusal
from tableside.accounts.erasing import erase
from tableside.accounts.passwords import reset_path
from tableside.accounts.wording import OurLimits
from tableside.admin.bulk import acting, for_each
from tableside.admin.forms import PageForm
from tableside.admin.hosting import check_administrator
from tableside.admin.site import panel
from tableside.models import Site, User

WORDING: dict[str, tuple[StrOrPromise, StrOrPromise]] = {
    "first_name": (_("Name"), ""),
    "email": (_("Email"), _("Only for resetting their password.")),
    "is_active": (_("Enabled"), _("A disabled account can’t sign in, and keeps its seats.")),
    "is_superuser": (_("Administrator"), _("Can use this panel, and change anything in it.")),
}


def check_not_only_administrator(user: User) -> None:
    administrators = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    if list(administrators.values_list("pk", flat=True)[:2]) == [user.pk]:
        only = _("%(name)s is the only administrator. Make another one first.")
        raise forms.ValidationError(only % {"name": user.username})


class Reworded(OurLimits):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in WORDING.keys() & self.fields.keys():
            self.fields[name].label, self.fields[name].help_text = WORDING[name]


class NewPerson(Reworded, AdminUserCreationForm):  # type: ignore[type-arg]
    pass


class Person(Reworded, PageForm, UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        if not (self.cleaned_data.get("is_superuser") and self.cleaned_data.get("is_active")):
            check_not_only_administrator(self.instance)


class Password(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean_usable_password(self) -> str:
        usable: str = self.cleaned_data["usable_password"]
        if usable == "false":
            check_not_only_administrator(self.user)
        return usable


@admin.register(User, site=panel)
class PeopleAdmin(UserAdmin[User]):
    form, add_form, change_password_form = Person, NewPerson, Password
    change_form_template = "admin/person_form.html"
    list_display = (
        "username",
        "first_name",
        "email",
        "guest",
        "is_active",
        "may_start_campaigns",
        "administrator",
        "last_login",
    )
    list_filter = ("is_active", "may_start_campaigns", "is_superuser")
    search_fields = ("username", "first_name", "email", "seats__campaign__name")
    readonly_fields = ("last_login", "date_joined")
    actions = ("disable", "enable", "delete_accounts")
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "email")}),
        (_("Rights"), {"fields": ("is_active", "may_start_campaigns", "is_superuser")}),
        (_("Dates"), {"fields": readonly_fields}),
    )
    add_fieldsets = (
        (None, {"fields": ("username", "password1", "password2")}),
        (_("Rights"), {"fields": ("may_start_campaigns", "is_superuser")}),
    )

    def get_urls(self) -> list[Any]:
        link = self.admin_site.admin_view(require_POST(self.reset_link_view))
        return [
            path("<path:object_id>/reset-link/", link, name="tableside_user_reset_link"),
            *super().get_urls(),
        ]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        changed = set(form.changed_data)
        if obj.is_superuser or "is_superuser" in changed:
            obj.is_staff = obj.is_superuser
            changed.add("is_staff")
        obj.save(update_fields=changed if change else None)

    def reset_link_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        check_administrator(request)
        if (user := self.get_object(request, unquote(object_id))) is None:
            raise Http404
        if user.is_guest or not user.is_active:
            guest = _("A guest has no password. Their GM makes them a sign-in link, under People.")
            messages.error(request, guest if user.is_guest else _("Enable this account first."))
            return redirect("admin:tableside_user_change", user.pk)
        self.log_change(request, user, gettext("Made a link to set a new password."))
        context = {
            "title": _("A new password for %(name)s") % {"name": user.username},
            "url": share_url(request, reset_path(user)),
        }
        context |= self.admin_site.each_context(request)
        return render(request, "admin/reset_link.html", context)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    @admin.display(boolean=True, description=_("guest"))
    def guest(self, user: User) -> bool:
        return user.is_guest

    @admin.display(boolean=True, description=_("administrator"), ordering="is_superuser")
    def administrator(self, user: User) -> bool:
        return user.is_superuser

    @admin.action(description=_("Disable these accounts"), permissions=["change"])
    def disable(self, request: HttpRequest, users: QuerySet[User]) -> None:
        def disable(user: User) -> None:
            if user == request.user:
                raise Refusal("You can’t disable your own account.")
            if not user.is_active:
                raise Refusal("It is disabled already.")
            user.is_active = False
            user.save(update_fields=["is_active"])

        for_each(request, users, disable, gettext("Disabled: %(names)s."))

    @admin.action(description=_("Enable these accounts"), permissions=["change"])
    def enable(self, request: HttpRequest, users: QuerySet[User]) -> None:
        def enable(user: User) -> None:
            if user.is_active:
                raise Refusal("It is enabled already.")
            user.is_active = True
            user.save(update_fields=["is_active"])

        for_each(request, users, enable, gettext("Enabled: %(names)s."))

    @admin.action(
        description=_("Delete these accounts, if they are disabled"), permissions=["change"]
    )
    def delete_accounts(self, request: HttpRequest, users: QuerySet[User]) -> None:
        def delete(user: User) -> None:
            if user.is_active:
                raise Refusal("Disable it first.")
            erase(user, acting(request).name)

        for_each(request, users, delete, gettext("Deleted: %(names)s."))


@admin.register(Site, site=panel)
class SiteAdmin(admin.ModelAdmin[Site]):
    form = PageForm

    def save_model(self, request: HttpRequest, obj: Site, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:tableside_site_change", Site.objects.get_or_create(pk=1)[0].pk)

    def response_post_save_change(self, request: HttpRequest, obj: Site) -> Any:
        return redirect("admin:index")
