"""Tableside's own character file. docs/data.md describes it."""

import base64
import binascii
from io import BytesIO
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaigns.games import GAMES
from campaigns.refusals import explain
from characters.games import sheets_of
from characters.models import Character
from characters.xp.actions import MAX_AWARD
from rules.paths import rewrite
from rules.references import references_in
from rules.refusal import Refusal
from rules.schema import Document
from tableside.porting.characters.draft import Imported
from tableside.porting.files import ForeignData
from tableside.porting.pictures.reading import read_portrait

FORMAT = "tableside-character"
VERSION = 1


def write(character: Character) -> dict[str, Any]:
    portrait = character.portrait and base64.b64encode(character.portrait.image).decode()
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": character.campaign.edition,
        "name": character.name,
        "xp": character.xp,
        "slow_pace": character.sheets.is_slow(character.campaign),
        "sheet": _unlinked(character.sheet.model_dump(mode="json"), character.schema),
        "secret": character.secret,
        "portrait": portrait,
    }


def read(data: ForeignData) -> Imported:
    if (data["version"].number or 0) > VERSION:
        raise Refusal("That character is from a newer release of Tableside. Upgrade to open it.")
    game, xp = GAMES.get(data["game"].text.casefold()), data["xp"].number
    if (
        game is None
        or xp is None
        or not 0 <= xp <= MAX_AWARD
        or not data["name"].name
        or not data["sheet"]
        or not isinstance(data["sheet"].value, dict)
    ):
        raise Refusal(
            "That character file lacks a known game, a name, a sheet or a possible XP total."
        )
    try:
        schema = sheets_of(game).schema
        sheet = schema.model_validate(_unlinked(schema.upgraded(data["sheet"].value), schema))
    except ValidationError as error:
        where = " › ".join(map(str, error.errors()[0]["loc"]))[:200]
        raise Refusal(
            "The sheet is wrong at “{where}”: {problem}", where=where, problem=explain(error)
        ) from None
    if getattr(sheet, "book", None) is not getattr(game.shared().options, "book", None):
        raise Refusal("That file names one edition, and its sheet is of another.")
    imported = Imported(game, data["name"].name, sheet, xp, data["slow_pace"].flag)
    imported.secret = data["secret"].text
    try:
        if picture := base64.b64decode(data["portrait"].text):
            imported.portrait = read_portrait(BytesIO(picture), len(picture))
    except (binascii.Error, ValueError):
        imported.warnings.append(_("The portrait is damaged, and was left out."))
    return imported


def _unlinked(sheet: dict[str, Any], schema: type[Document]) -> dict[str, Any]:
    """Ids of other PCs mean nothing in another campaign. Their names stay."""
    for pattern in references_in(schema):
        sheet = rewrite(sheet, (), pattern, lambda pk: None)
    return sheet
