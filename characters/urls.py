from django.urls import include, path

from campaigns.games import GAMES
from characters.games import sheets_of

SUBJECTS = ("characters.roster.urls", "characters.xp.urls")
# Editions of one game share their routes.
OF_GAMES = dict.fromkeys(sheets_of(game).urls for game in GAMES.values())

urlpatterns = [path("", include(module)) for module in (*SUBJECTS, *OF_GAMES)]
