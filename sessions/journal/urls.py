from django.urls import path

from campaigns.controls import control, to_subject
from sessions.journal import actions, forms, views

urlpatterns = [
    path("journal/", views.journal_page, name="journal"),
    path("sessions/<id:session>/", views.session_page, name="session"),
    path(
        "notes/new",
        control(actions.write_note, forms.WriteNote, then=to_subject),
        name="write-note",
    ),
    path("notes/<id:note>/", views.note_page, name="note"),
    path("notes/<id:note>/share", control(actions.share_note, forms.ShareNote), name="share-note"),
    path("history/", views.history, name="history"),
]
