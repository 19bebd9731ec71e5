from django.urls import path

from campaigns.controls import control
from sessions.story import actions, views

WRITE_UP = "sessions/<id:session>/write-up"

urlpatterns = [
    path("journal/print", views.chronicle, name="chronicle"),
    path("rolls/<id:roll>/star", control(actions.star, on=True), name="star"),
    path("rolls/<id:roll>/unstar", control(actions.star, on=False), name="unstar"),
    path(f"{WRITE_UP}/draft", control(actions.redraft), name="redraft"),
    path(f"{WRITE_UP}/publish", control(actions.publish, on=True), name="publish"),
    path(f"{WRITE_UP}/withdraw", control(actions.publish, on=False), name="unpublish"),
]
