"""Importing a character into a campaign, after a preview, and exporting one."""

import hashlib
import json
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from campaigns.acting import Act, action
from campaigns.controls import Previewed
from campaigns.models import Campaign, Kind
from campaigns.pictures import Encoded, keep
from campaigns.refusals import Forbidden
from campaigns.web import fields
from campaigns.web.access import Visit, download, seated
from characters.models import Character, PackItem
from characters.party import everyone, played, shown, whole_party
from characters.roster.actions import enrol
from rules.grimwild.sheet import Sheet
from rules.refusal import Refusal
from tableside.porting.characters import own, read_character
from tableside.porting.characters.converting import converted, needs_converting
from tableside.porting.characters.draft import Imported
from tableside.porting.files import read_small, squash


def talent_ids(campaign: Campaign) -> dict[str, str]:
    return dict(PackItem.of(campaign).exclude(talent="").values_list("source_id", "talent"))


def check_game(imported: Imported, campaign: Campaign) -> None:
    if not imported.game.is_edition_of(campaign.game):
        raise Refusal(
            "That is a {theirs} character, and this campaign plays {ours}.",
            theirs=imported.game.name,
            ours=campaign.game.name,
        )
    if needs_converting(imported, campaign):
        raise Refusal(
            "That is a Grimwild 1.4 character. Import it under Characters, in the campaign, "
            "where a preview shows how it is converted."
        )
    if imported.game != campaign.game:
        raise Refusal(
            "That is a Community Edition character, and this campaign plays Grimwild 1.4, which "
            "lacks its talents and rules. The GM can move the campaign, in its settings."
        )


@action()
def import_character(act: Act, imported: Imported, replaces: int | None = None) -> None:
    """One that `replaces` another takes over its sheet, and leaves its seat and ledger be."""
    check_game(imported, act.campaign)
    if isinstance(imported.sheet, Sheet):
        party = {squash(pc.name): pc.pk for pc in whole_party(act) if pc.pk != replaces}
        for bond in imported.sheet.bonds:
            bond.character = party.pop(squash(bond.target), None)
    imported.sheet.follow_settings(act.campaign.shared.options)
    xp = imported.xp_at(act.campaign)
    if replaces:
        pc = played(act, replaces)
        pc.name, pc.record = imported.name, imported.sheet
        pc.sheets.follow_level(pc.record, pc.sheets.level(pc.record, xp, act.campaign), pc.level)
        wording = gettext_noop("{who} replaced the sheet of {name} from a file.")
    else:
        pc = enrol(act, imported.name, imported.sheet, xp)
        wording = gettext_noop("{who} imported {name}, with {xp} XP.")
    pc.secret = imported.secret or pc.secret
    if imported.portrait:
        pc.portrait = keep(act.campaign, Encoded(imported.portrait))
    act.log(Kind.SHEET, wording, about=pc, xp=pc.xp)


class ImportCharacter(Previewed):
    template = "characters/import_tray.html"
    title = _("Import a character")
    intro = _("A Foundry VTT export, a char.gw.json, or a file from Tableside.")
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"hx-morph-skip": True}))
    slow_xp = fields.flag(
        _("Its XP was counted at the slow pace"),
        help_text=_("The file can’t say, and it decides the level."),
    )
    replaces = fields.hidden_id()
    submits = ("seen", "replaces")

    def prepare(self) -> None:
        if not self.campaign.game.has_slow_pace:
            self.drop("slow_xp")

    def examine(self) -> str:
        content, slow = (
            read_small(self.cleaned_data["file"]),
            self.cleaned_data.get("slow_xp", False),
        )
        self.imported = read_character(content, slow, talent_ids(self.campaign))
        if needs_converting(self.imported, self.campaign):
            self.imported = converted(self.imported, self.campaign, legacy=self.viewer.is_gm)
        check_game(self.imported, self.campaign)
        self.xp = self.imported.xp_at(self.campaign)
        if not self.imported.asks_pace:
            self.drop("slow_xp")
        name = squash(self.imported.name)
        twins = [pc for pc in everyone(self.table) if squash(pc.name) == name]
        self.has_twin = bool(twins)
        self.replaceable: list[Character] = [pc for pc in twins if pc.is_played_by(self.viewer)]
        read_as = bytes([self.imported.slow_xp]) + self.campaign.edition.encode()
        return hashlib.sha256(content + read_as).hexdigest()

    def arguments(self) -> dict[str, Any]:
        return {"imported": self.imported, "replaces": self.cleaned_data["replaces"]}


@seated
def export_character(visit: Visit, character: int) -> HttpResponse:
    pc = shown(visit.table, character)
    if not visit.viewer.is_gm and pc.seat_id != visit.seat.pk:
        raise Forbidden("Only {name}’s player or a GM can do that.", name=pc.name)
    return download(
        json.dumps(own.write(pc), indent=2, ensure_ascii=False),
        "application/json",
        pc.name,
        ".tableside.json",
    )
