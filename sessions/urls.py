from django.urls import include, path

from campaigns.games import GAMES
from sessions.games import session_rules

SUBJECTS = [
    f"sessions.{subject}.urls"
    for subject in (
        *("home", "zero", "table", "schedule", "cycle", "scenes", "foes", "rolls", "momentum"),
        *("story", "journal", "index", "handouts", "ledger", "settings", "discord"),
    )
]
# Editions of one game share their routes.
OF_GAMES = dict.fromkeys(session_rules(game).urls for game in GAMES.values())

urlpatterns = [path("", include(module)) for module in (*SUBJECTS, *OF_GAMES)]
