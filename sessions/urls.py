from django.urls import include, path

from campaigns.actions.momentum import spend_momentum
from campaigns.controls import control, to_subject
from sessions.actions import cycle, rolls
from sessions.actions.notes import write_note
from sessions.actions.support import support
from sessions.forms import cycle as cycle_forms
from sessions.forms.notes import WriteNote
from sessions.forms.rolls import FreeDice
from sessions.forms.support import Support
from sessions.views import home, journal, records, setup, table

SESSION = "sessions/<id:session>"

urlpatterns = [
    path("", home.home, name="home"),
    path("table/", table.table, name="table"),
    path("gm/", table.gm_screen, name="gm-screen"),
    path("characters/<id:character>/", table.character, name="character"),
    path("dice/roll", control(rolls.roll_dice, FreeDice), name="free-dice"),
    path("rolls/<id:roll>/keep", control(rolls.keep), name="keep"),
    path("calls/<id:call>/dismiss", control(rolls.dismiss_call), name="dismiss-call"),
    path("people/<id:seat>/support", control(support, Support), name="support"),
    path("people/<id:seat>/spend", control(spend_momentum), name="spend-momentum"),
    path("sessions/plan", control(cycle.plan_session, cycle_forms.Plan), name="plan-session"),
    path("sessions/start", control(cycle.start_session, cycle_forms.Start), name="start-session"),
    path("sessions/end", control(cycle.end_session, cycle_forms.End), name="end-session"),
    path(
        "sessions/record", control(cycle.record_session, cycle_forms.Record), name="record-session"
    ),
    path(f"{SESSION}/", journal.session_page, name="session"),
    path(f"{SESSION}/change", control(cycle.plan_session, cycle_forms.Plan), name="change-session"),
    path(f"{SESSION}/cancel", control(cycle.cancel_session), name="cancel-session"),
    path(
        f"{SESSION}/attendance",
        control(cycle.set_attendance, cycle_forms.Attend),
        name="attendance",
    ),
    path(f"{SESSION}/credit/<id:character>", control(cycle.credit_session), name="credit-session"),
    path("ledger/", records.ledger, name="ledger"),
    path("ledger.csv", records.ledger_csv, name="ledger-csv"),
    path("journal/", journal.journal_page, name="journal"),
    path("journal.md", journal.journal_markdown, name="journal-markdown"),
    path(
        "notes/new",
        control(write_note, WriteNote, then=to_subject),
        name="write-note",
    ),
    path("notes/<id:note>/", journal.note_page, name="note"),
    path("history/", records.history, name="history"),
    path("dice/", records.dice_page, name="dice"),
    path("settings/", setup.settings_page, name="settings"),
    path("rules/", setup.reference, name="reference"),
    path("", include("sessions.grimwild.urls")),
    path("", include("sessions.freedom.urls")),
    path("", include("sessions.porting.urls")),
]
