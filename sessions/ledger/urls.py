from django.urls import path

from campaigns.controls import control
from campaigns.forms.editing import Edit
from sessions.ledger import actions, forms, views

SESSION = "sessions/<id:session>"

urlpatterns = [
    path("ledger/", views.ledger, name="ledger"),
    path(
        "ledger/<id:number>/<id:character>", control(actions.correct_cell, Edit), name="correct-xp"
    ),
    path(
        f"{SESSION}/credit/<id:character>", control(actions.credit_session), name="credit-session"
    ),
    path(
        f"{SESSION}/remove",
        control(actions.remove_session, forms.RemoveSession, then=views.to_ledger),
        name="remove-session",
    ),
]
