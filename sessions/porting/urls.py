from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import path

from campaigns.access import Visit, attachment, seated
from campaigns.controls import control
from sessions.porting.exporting import export
from sessions.porting.pack_loading import ImportPack, load_pack, to_prep_list
from sessions.porting.xp_history import ImportXP, import_xp


@seated
def export_campaign(visit: Visit) -> HttpResponseBase:
    visit.require_gm()
    headers = attachment(visit.campaign.name, ".tableside.zip") | {"Content-Encoding": "identity"}
    return StreamingHttpResponse(export(visit.campaign.pk), "application/zip", headers=headers)


urlpatterns = [
    path("export", export_campaign, name="export-campaign"),
    path("settings/pack", control(load_pack, ImportPack, then=to_prep_list), name="import-pack"),
    path("ledger/import", control(import_xp, ImportXP), name="import-xp"),
]
