from django.urls import path

from campaigns.actions.pictures import set_picture
from campaigns.controls import control
from characters.roster.actions import set_portrait
from characters.roster.views import to_character
from tableside.porting.calendar import calendar_file
from tableside.porting.campaign.views import export_campaign
from tableside.porting.characters.saving import ImportCharacter, export_character, import_character
from tableside.porting.journal import journal_markdown
from tableside.porting.packs.loading import ImportPack, load_pack, to_prep_list
from tableside.porting.pictures.forms import SetPicture, SetPortrait
from tableside.porting.xp.exporting import ledger_csv
from tableside.porting.xp.forms import ImportXP
from tableside.porting.xp.importing import import_xp

PC = "characters/<id:character>"
PICTURE = "picture/<slug:model>/<id:row>"

urlpatterns = [
    path("calendar/games.ics", calendar_file, name="calendar-file"),
    path("export", export_campaign, name="export-campaign"),
    path(
        "characters/import",
        control(import_character, ImportCharacter, then=to_character),
        name="import-character",
    ),
    path(f"{PC}/export", export_character, name="export-character"),
    path(f"{PC}/portrait", control(set_portrait, SetPortrait), name="set-portrait"),
    path(PICTURE, control(set_picture, SetPicture), name="set-picture"),
    path(f"{PICTURE}/remove", control(set_picture), name="remove-picture"),
    path("settings/pack", control(load_pack, ImportPack, then=to_prep_list), name="import-pack"),
    path("ledger/import", control(import_xp, ImportXP), name="import-xp"),
    path("ledger.csv", ledger_csv, name="ledger-csv"),
    path("journal.md", journal_markdown, name="journal-markdown"),
]
