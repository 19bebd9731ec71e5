from typing import Any

from django import forms
from django.contrib import messages
from django.utils.translation import gettext_lazy as _

from campaigns.acting import GMS, Act
from campaigns.controls import Tray
from campaigns.drafting import Draft, Ending, long_action
from campaigns.games import GRIMWILD
from campaigns.models import Campaign, Entry, Kind
from campaigns.web import markup
from campaigns.web.access import Visit
from characters.models import PackItem
from rules.grimwild.party import Party
from rules.refusal import Refusal
from sessions.models import Prep
from tableside.porting.characters.draft import talent_key
from tableside.porting.packs.reading import Pack, read_pack


@long_action(GMS, GRIMWILD)
def load_pack(draft: Draft, pack: Pack) -> Ending:
    """What is there already stays as it is, with whatever the GM has changed in it."""
    known, added = _known(draft.campaign), []
    prepared_things = len(pack.monsters.keys() - known) + len(pack.crucibles.keys() - known)
    Prep.check_room(draft.campaign.pk, prepared_things)
    for kind, texts in ((PackItem.Kind.TALENT, pack.talents), (PackItem.Kind.ARCANA, pack.arcana)):
        for key in sorted(texts.keys() - known):
            name, text = texts[key]
            talent = talent_key(name) if kind is PackItem.Kind.TALENT else ""
            draft.add(
                PackItem(
                    kind=kind,
                    name=name,
                    source_id=key,
                    talent=talent,
                    data=text.model_dump(mode="json"),
                )
            )
            added.append(key)
    for shelf, preps in ((Prep.Kind.MONSTER, pack.monsters), (Prep.Kind.CRUCIBLE, pack.crucibles)):
        for key in sorted(preps.keys() - known):
            name, prepared = preps[key]
            draft.add(
                Prep(
                    kind=shelf,
                    name=name,
                    source_id=key,
                    hidden=True,
                    data=prepared.model_dump(mode="json"),
                )
            )
            added.append(key)

    def ending(act: Act) -> None:
        if not _known(act.campaign).isdisjoint(added):
            raise Refusal("Some of that pack was loaded meanwhile. Load it again for the rest.")
        Prep.check_room(act.campaign.pk, prepared_things)
        if draft.bring_in(act):
            act.campaign.typed(Party).packs_loaded += 1
            act.log(
                Kind.PLAY, "{who} loaded {count} entries from a content pack.", count=len(added)
            )

    return ending


def _known(campaign: Campaign) -> set[str]:
    return {
        *PackItem.of(campaign).values_list("source_id", flat=True),
        *Prep.of(campaign).values_list("source_id", flat=True),
    }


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
