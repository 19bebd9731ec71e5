from django.urls import path

from campaigns.controls import control
from sessions.rolls import actions, forms, views

urlpatterns = [
    path("dice/", views.dice_page, name="dice"),
    path("dice/roll", control(actions.roll_dice, forms.FreeDice), name="free-dice"),
    path("rolls/<id:roll>/keep", control(actions.keep), name="keep"),
    path("calls/<id:call>/dismiss", control(actions.dismiss_call), name="dismiss-call"),
]
