from django.urls import path

from sessions.table import views

urlpatterns = [
    path("table/", views.table, name="table"),
    path("gm/", views.gm_screen, name="gm-screen"),
    path("characters/<id:character>/", views.character, name="character"),
]
