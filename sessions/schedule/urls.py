from django.urls import path

from campaigns.controls import control
from campaigns.web.converters import register_words
from sessions.models import Answer
from sessions.schedule import actions, forms, views

register_words(Answer.Is, "answer")

SESSION = "sessions/<id:session>"

urlpatterns = [
    path("sessions/plan", control(actions.plan_session, forms.Plan), name="plan-session"),
    path(f"{SESSION}/change", control(actions.plan_session, forms.Plan), name="change-session"),
    path(f"{SESSION}/cancel", control(actions.cancel_session), name="cancel-session"),
    path(f"{SESSION}/answer/<answer:says>", control(actions.answer), name="answer"),
    path("time-zone", control(actions.set_zone, forms.Zone), name="set-zone"),
    path("calendar/", views.calendar_page, name="calendar"),
    path("calendar/reset", control(actions.set_calendar, on=True), name="reset-calendar"),
    path("calendar/off", control(actions.set_calendar, on=False), name="close-calendar"),
]
