from django.urls import path

from sessions.index import views

urlpatterns = [
    path("names", views.names, name="names"),
    path("characters/<id:character>/mentions", views.character_mentions, name="mentions"),
]
