from django.urls import path

from campaigns.controls import control
from sessions.momentum import actions, forms

urlpatterns = [
    path("people/<id:seat>/support", control(actions.support, forms.Support), name="support"),
    path("people/<id:seat>/spend", control(actions.spend_momentum), name="spend-momentum"),
]
