from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    # Django's own sign-in sessions have the label "sessions".
    label = "game_sessions"
