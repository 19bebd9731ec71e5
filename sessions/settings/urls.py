from django.urls import path

from campaigns.actions.campaign import delete_campaign
from campaigns.controls import control
from sessions.settings import actions, forms, views

urlpatterns = [
    path("settings/", views.settings_page, name="settings"),
    path("settings/change", control(actions.configure, forms.Settings), name="configure"),
    path(
        "settings/delete",
        control(delete_campaign, forms.DeleteCampaign, then=lambda *_: "/"),
        name="delete-campaign",
    ),
    path("rules/", views.reference, name="reference"),
]
