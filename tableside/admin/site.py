from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.urls import path
from django.utils.translation import gettext_lazy as _

from tableside.admin import hosting


class Panel(admin.AdminSite):
    site_header = site_title = "Tableside"
    index_title = _("Administration")
    index_template = "admin/overview.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[Any]:
        return [
            path("backup/", self.admin_view(hosting.download_backup), name="backup"),
            path("test-mail/", self.admin_view(self.test_mail), name="test-mail"),
            *super().get_urls(),
        ]

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        overview = hosting.overview(request) if hosting.is_administrator(request) else {}
        return super().index(request, overview | (extra_context or {}))

    def test_mail(self, request: HttpRequest) -> Any:
        return hosting.send_test_mail(self, request)

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Through the same page as everyone, with the same limits."""
        return secure_admin_login(super().login)(request, extra_context)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def without_nul(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # Filters go from the address straight into a query, and PostgreSQL takes no NUL.
            if "%00" in request.get_full_path():
                raise BadRequest
            return view(request, *args, **kwargs)

        return super().admin_view(without_nul, cacheable)


panel = Panel()
