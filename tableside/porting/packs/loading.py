from typing import Any

from django import forms
from django.contrib import messages
from django.utils.translation import gettext_lazy as _

from campaigns.acting import GMS, Act, action
from campaigns.controls import Tray
from campaigns.games import GRIMWILD
from campaigns.models import Entry, Kind
from campaigns.web import markup
from campaigns.web.access import Visit
from characters.models import PackItem
from rules.grimwild.party import Party
from sessions.models import Prep
from tableside.porting.characters.draft import talent_key
from tableside.porting.packs.reading import Pack, read_pack


@action(GMS, GRIMWILD)
def load_pack(act: Act, pack: Pack) -> None:
    """What is there already stays as it is, with whatever the GM has changed in it."""
    campaign = act.campaign
    known = {
        *PackItem.of(campaign).values_list("source_id", flat=True),
        *Prep.of(campaign).values_list("source_id", flat=True),
    }
    Prep.check_room(
        campaign.pk, len(pack.monsters.keys() - known) + len(pack.crucibles.keys() - known)
    )
    added = 0
    for kind, texts in ((PackItem.Kind.TALENT, pack.talents), (PackItem.Kind.ARCANA, pack.arcana)):
        for key in sorted(texts.keys() - known):
            name, text = texts[key]
            talent = talent_key(name) if kind is PackItem.Kind.TALENT else ""
            act.add(
                PackItem(
                    kind=kind,
                    name=name,
                    source_id=key,
                    talent=talent,
                    data=text.model_dump(mode="json"),
                )
            )
            added += 1
    for shelf, preps in ((Prep.Kind.MONSTER, pack.monsters), (Prep.Kind.CRUCIBLE, pack.crucibles)):
        for key in sorted(preps.keys() - known):
            name, prepared = preps[key]
            act.add(
                Prep(
                    kind=shelf,
                    name=name,
                    source_id=key,
                    hidden=True,
                    data=prepared.model_dump(mode="json"),
                )
            )
            added += 1
    if added:
        campaign.typed(Party).packs_loaded += 1
        act.log(Kind.PLAY, "{who} loaded {count} entries from a content pack.", count=added)


class ImportPack(Tray):
    title = _("Load a content pack")
    intro = _(
        "A zip of the Grimwild system for Foundry VTT, or of the YAML files in its src/packs. "
        "Loading it twice doubles nothing."
    )
    submit = _("Load it")
    file = forms.FileField(label=_("Zip file"))

    def arguments(self) -> dict[str, Any]:
        pack = read_pack(self.cleaned_data["file"])
        found = _(
            "The pack holds %(talents)s talents, %(arcana)s arcana, "
            "%(monsters)s monsters and %(crucibles)s crucibles."
        )
        messages.success(
            self.visit.request, " ".join([found % pack.counts, *pack.summary()["warnings"][:10]])
        )
        return {"pack": pack}


def to_prep_list(visit: Visit, entry: Entry | None) -> str:
    return markup.route(visit.campaign.pk, "prep-list")
