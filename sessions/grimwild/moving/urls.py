from django.urls import path

from campaigns.controls import control
from sessions.grimwild.moving import actions, forms, views

urlpatterns = [
    path("edition/", views.move_page, name="edition"),
    path(
        "edition/propose",
        control(actions.propose_move, forms.ProposeMove, then=views.to_move_page),
        name="propose-move",
    ),
    path("edition/withdraw", control(actions.withdraw_move), name="withdraw-move"),
    path(
        "edition/characters/<id:character>",
        control(actions.choose_for_move, forms.ChooseForMove),
        name="choose-for-move",
    ),
    path(
        "edition/move",
        control(actions.move_campaign, forms.MoveCampaign, then=views.to_move_page),
        name="move-campaign",
    ),
]
