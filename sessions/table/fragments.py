"""Fragments about one character: parts of their sheet, and their card in the party."""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.live.fragments import Fragment, Watch
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from characters.models import Character
from characters.party import among, characters, lookup, party


def _focused(table: Table, viewer: Viewer, focus: int | None) -> list[Character]:
    return list(filter(None, [lookup(table, focus)]))


def on_play(
    name: str,
    watch: Watch,
    more: Callable[[Table, Viewer, Character], Mapping[str, Any]] = lambda table, viewer, pc: {},
    **options: Any,
) -> Fragment:
    """A part of Play that shows `more` of the table than the sheet, and so is never kept."""

    def context(table: Table, viewer: Viewer, character: Character) -> dict[str, Any]:
        return {**_about_character(table, viewer, character), **more(table, viewer, character)}

    return Fragment(name, f"characters/{{game}}/{name}.html", watch, context, _focused, **options)


def on_sheet(name: str, watch: Watch) -> Fragment:
    """A part of the sheet that a table screen has in focus."""
    return Fragment(
        name,
        f"characters/{{game}}/{name}.html",
        watch,
        _about_character,
        _focused,
        inputs=_character_inputs,
    )


def on_card(name: str, watch: Watch) -> Fragment:
    """A card for each of the party."""
    return Fragment(
        name,
        f"sessions/{{game}}/{name.replace('-', '_')}.html",
        watch,
        _about_character,
        lambda table, viewer, focus: party(table),
        inputs=_character_inputs,
    )


@once
def _surroundings(table: Table) -> str:
    """What a sheet can show of the campaign and of the other characters."""
    campaign = table.campaign
    settings = (campaign.momentum_on, campaign.slow_pace, campaign.starting_level)
    rules = (campaign.pk, campaign.edition, settings, campaign.data)
    people = [(seat.pk, seat.name, seat.role, seat.removed) for seat in table.seats.values()]
    return repr((rules, people, [_standing(pc) for pc in characters(table)]))


def _standing(pc: Character) -> object:
    return pc.pk, pc.name, pc.seat_id, pc.status


@once
def _character_inputs(table: Table, character: Character) -> object:
    player = table.seats.get(character.seat_id or 0)
    own = repr((character.data, character.portrait_id, character.xp, character.secret))
    # A sheet may be of someone out of play, or have a bond with one.
    bonded = [getattr(bond, "character", None) for bond in getattr(character.sheet, "bonds", ())]
    named = repr([_standing(pc) for pc in among(table, [character.pk, *bonded])])
    return own, player and player.momentum, named, _surroundings(table)


def _about_character(table: Table, viewer: Viewer, character: Character) -> dict[str, Any]:
    player = table.seats.get(character.seat_id or 0)
    has_momentum = table.campaign.momentum_on and player and player.is_player
    return {"sheet": character.sheet, "player": player, "has_momentum": has_momentum}
