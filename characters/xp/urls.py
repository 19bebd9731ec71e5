from django.urls import path

from campaigns.controls import control
from characters.xp import actions, forms, nominating, views

NOMINATION = "ledger/nominations/<id:nomination>"

urlpatterns = [
    path("characters/<id:character>/xp", views.xp_history, name="xp-history"),
    path("characters/<id:character>/catch-up", control(actions.catch_up), name="catch-up"),
    path("ledger/award", control(actions.award_xp, forms.AwardXP), name="award-xp"),
    path(
        "ledger/awards/<id:award>/withdraw",
        control(actions.withdraw, forms.Withdraw),
        name="withdraw-xp",
    ),
    path("ledger/nominate", control(nominating.nominate, forms.Nominate), name="nominate"),
    path(f"{NOMINATION}/grant", control(nominating.grant_nomination), name="grant-nomination"),
    path(f"{NOMINATION}/drop", control(nominating.drop_nomination), name="drop-nomination"),
]
