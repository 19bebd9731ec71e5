from django.urls import path

from campaigns.controls import control
from sessions.foes import actions, forms, views

urlpatterns = [
    path("prep/", views.prep_list, name="prep-list"),
    path(
        "prep/stock",
        control(actions.take_stock, forms.TakeStock, then=views.to_taken),
        name="take-stock",
    ),
    path("prep/<id:prep>/", views.prep_page, name="prep"),
    path("prep/<id:prep>/bring", control(actions.bring_into_scene, forms.BringIn), name="bring-in"),
]
