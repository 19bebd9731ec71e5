from django.urls import path

from campaigns.controls import control
from sessions.discord import actions, forms

urlpatterns = [
    path(
        "discord/connect", control(actions.connect_discord, forms.Connect), name="connect-discord"
    ),
    path("discord/test", control(actions.send_test), name="try-discord"),
    path(
        "discord/disconnect",
        control(actions.disconnect_discord, forms.Disconnect),
        name="disconnect-discord",
    ),
]
