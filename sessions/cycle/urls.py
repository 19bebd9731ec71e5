from django.urls import path

from campaigns.controls import control
from sessions.cycle import actions, forms

SESSION = "sessions/<id:session>"

urlpatterns = [
    path("sessions/start", control(actions.start_session, forms.Start), name="start-session"),
    path("sessions/end", control(actions.end_session, forms.End), name="end-session"),
    path("sessions/record", control(actions.record_session, forms.Record), name="record-session"),
    path(f"{SESSION}/attendance", control(actions.set_attendance, forms.Attend), name="attendance"),
    path("characters/<id:character>/arrive", control(actions.arrive), name="arrive"),
]
