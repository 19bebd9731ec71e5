from django.urls import path

from campaigns.controls import control
from sessions.zero import actions, forms

urlpatterns = [
    path("zero/skip/<slug:step>", control(actions.skip_step), name="skip-step"),
    path("boundaries", control(actions.add_boundary, forms.AddBoundary), name="add-boundary"),
    path("pause", control(actions.ask_for_pause), name="pause"),
    path("pause/end", control(actions.end_pause), name="end-pause"),
]
