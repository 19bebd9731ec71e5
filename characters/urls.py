from django.urls import include, path

from campaigns.actions.campaign import delete_campaign
from campaigns.controls import control
from campaigns.forms.editing import Edit
from characters import views
from characters.actions import roster, xp
from characters.actions.settings import configure
from characters.forms import roster as forms
from characters.forms.settings import DeleteCampaign, Settings
from characters.forms.xp import AwardXP, Withdraw
from characters.importing import saving
from characters.views import to_character

PC = "characters/<id:character>"

urlpatterns = [
    path("settings/change", control(configure, Settings), name="configure"),
    path(
        "settings/delete",
        control(delete_campaign, DeleteCampaign, then=lambda *_: "/"),
        name="delete-campaign",
    ),
    path("characters/", views.roster, name="roster"),
    path(
        "characters/new",
        control(roster.create_character, forms.NewCharacter, then=to_character),
        name="new-character",
    ),
    path(f"{PC}/build/<slug:step>/", views.build, name="build"),
    path(
        f"{PC}/reach/<slug:step>", control(roster.reach_step, then=to_character), name="reach-step"
    ),
    path(f"{PC}/finish", control(roster.reach_step, then=to_character), name="finish-character"),
    path(f"{PC}/claim", control(roster.claim, then=to_character), name="claim-character"),
    path(f"{PC}/hand-to", control(roster.hand_to, forms.HandTo), name="hand-to"),
    path(f"{PC}/status", control(roster.set_status, forms.SetStatus), name="set-status"),
    path(
        f"{PC}/delete",
        control(roster.delete_character, forms.Delete, then=views.to_history),
        name="delete-character",
    ),
    path(f"{PC}/portrait", control(roster.set_portrait, forms.SetPortrait), name="set-portrait"),
    path(
        "characters/import",
        control(saving.import_character, saving.ImportCharacter, then=to_character),
        name="import-character",
    ),
    path(f"{PC}/export", saving.export_character, name="export-character"),
    path(f"{PC}/print", views.print_sheet, name="print"),
    path(f"{PC}/xp", views.xp_history, name="xp-history"),
    path(f"{PC}/catch-up", control(xp.catch_up), name="catch-up"),
    path("portraits/<id:portrait>", views.portrait, name="portrait"),
    path("ledger/award", control(xp.award_xp, AwardXP), name="award-xp"),
    path("ledger/awards/<id:award>/withdraw", control(xp.withdraw, Withdraw), name="withdraw-xp"),
    path("ledger/<id:number>/<id:character>", control(xp.correct_cell, Edit), name="correct-xp"),
    path("", include("characters.grimwild.urls")),
    path("", include("characters.freedom.urls")),
]
