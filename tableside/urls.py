from django.urls import include, path
from django.views.generic import TemplateView

from sessions.table.views import display, display_picture, display_stream
from tableside.accounts import links, views
from tableside.accounts.passwords import ResetByMail
from tableside.admin import panel
from tableside.health import healthz
from tableside.porting.calendar import calendar_feed
from tableside.porting.campaign.views import import_page

PARTS = ("campaigns", "characters", "sessions", "tableside.porting")
campaign = [path("", include(f"{part}.urls")) for part in PARTS]

handler400 = "tableside.bad_requests.bad_request"

urlpatterns = [
    path("c/<id:campaign_id>/", include(campaign)),
    path("", views.campaigns, name="campaigns"),
    path("healthz", healthz, name="healthz"),
    path("about/", TemplateView.as_view(template_name="tableside/about.html"), name="about"),
    path("campaigns/new/", views.new_campaign, name="new-campaign"),
    path("campaigns/import/", import_page, name="import-campaign"),
    path("campaigns/demo", views.open_demo, name="open-demo"),
    path("campaigns/<id:campaign_id>/restore", views.restore, name="restore-campaign"),
    path("first-run/<slug:token>/", links.first_run, name="first-run"),
    path("demo/<slug:token>/", links.demo_link, name="demo-link"),
    path("join/<slug:token>/", links.join, name="join"),
    path("join/<slug:token>/back/", links.come_back, name="come-back"),
    path("device/<slug:token>/", links.device, name="device"),
    path("claim/<slug:token>/", links.claim, name="claim"),
    path("display/<slug:token>/", display, name="display"),
    path("display/<slug:token>/stream", display_stream, name="display-stream"),
    path("display/<slug:token>/pictures/<id:picture>", display_picture, name="display-picture"),
    path("calendar/<slug:token>/games.ics", calendar_feed, name="calendar-feed"),
    path("account/", views.account, name="account"),
    path("account/devices/add", views.add_device, name="add-device"),
    path("account/devices/sign-out", views.sign_out_device, name="sign-out-device"),
    path("accounts/logout/", views.SignOut.as_view(), name="account_logout"),
    path("account/delete/", views.delete_account, name="delete-account"),
    path("accounts/password/reset/", ResetByMail.as_view(), name="account_reset_password"),
    path("accounts/", include("allauth.urls")),
    path("admin/", panel.urls),
]
