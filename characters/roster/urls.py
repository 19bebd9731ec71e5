from django.urls import path

from campaigns.controls import control
from characters.roster import actions, forms, views
from characters.roster.views import to_character

PC = "characters/<id:character>"

urlpatterns = [
    path("characters/", views.roster, name="roster"),
    path(
        "characters/new",
        control(actions.create_character, forms.NewCharacter, then=to_character),
        name="new-character",
    ),
    path(f"{PC}/build/<slug:step>/", views.build, name="build"),
    path(
        f"{PC}/reach/<slug:step>",
        control(actions.reach_step, then=views.to_step()),
        name="reach-step",
    ),
    path(
        f"{PC}/finish", control(actions.reach_step, then=views.to_step()), name="finish-character"
    ),
    path(f"{PC}/claim", control(actions.claim, then=to_character), name="claim-character"),
    path(f"{PC}/hand-to", control(actions.hand_to, forms.HandTo), name="hand-to"),
    path(f"{PC}/status", control(actions.set_status, forms.SetStatus), name="set-status"),
    path(
        f"{PC}/delete",
        control(actions.delete_character, forms.Delete, then=views.to_history),
        name="delete-character",
    ),
    path(f"{PC}/print", views.print_sheet, name="print"),
    path("portraits/<id:portrait>", views.portrait, name="portrait"),
]
