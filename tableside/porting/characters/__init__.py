"""Characters from files: Foundry VTT exports, `char.gw.json`, and our own. Told apart by shape."""

from collections.abc import Mapping

from rules.refusal import Refusal
from tableside.porting.characters import foundry, online_sheet, own
from tableside.porting.characters.draft import Imported
from tableside.porting.files import ForeignData, decode, parse_json


def read_character(
    content: bytes, slow_xp: bool = False, talent_ids: Mapping[str, str] | None = None
) -> Imported:
    """`talent_ids` gives our key for each compendium id, once a content pack has been loaded."""
    if not (text := decode(content)).strip():
        raise Refusal("That file is empty.")
    data = ForeignData(parse_json(text))
    kind = data["type"].text.casefold()
    if data["format"].text.casefold() == own.FORMAT:
        return own.read(data)
    if kind == "character" and data["system.stats.bra"].value is not None:
        _check_first_edition(data["system"])
        return foundry.read(data, slow_xp, talent_ids or {})
    if all(data[key].value is not None for key in ("profile", "charClass")):
        _check_first_edition(data)
        return online_sheet.read(data, slow_xp)
    if kind and kind != "character" and data["system"]:
        raise Refusal("That is a Foundry {kind}, not a player character.", kind=data["type"].name)
    raise Refusal(
        "That isn’t a character from Foundry’s Grimwild system, the online sheet or Tableside."
    )


def _check_first_edition(sheet: ForeignData) -> None:
    """The other tools' readers know only 1.4, which has neither of these fields."""
    if any(sheet[key].value is not None for key in ("thread", "desperate")):
        raise Refusal(
            "That looks like a Community Edition character from another tool. Tableside reads "
            "only 1.4 characters from those, so enter this one in the builder."
        )
