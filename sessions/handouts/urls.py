from django.urls import path

from campaigns.controls import control
from sessions.handouts import actions, forms, views

SHOW = "show/<slug:model>/<id:row>"
HANDOUT = "handouts/<id:handout>"

urlpatterns = [
    path("handouts/", views.handouts_page, name="handouts"),
    path(SHOW, control(actions.show), name="show"),
    path(f"{SHOW}/to", control(actions.show, forms.ShowTo), name="show-to"),
    path(f"{HANDOUT}/away", control(actions.put_handout_away), name="put-handout-away"),
    path(f"{HANDOUT}/back", control(actions.take_back), name="take-handout-back"),
]
