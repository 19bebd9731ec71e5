"""What is stored outlives the code that stored it."""

import json
from dataclasses import replace
from io import BytesIO
from typing import get_args

import pytest
from pydantic import BaseModel

from campaigns.games import GAMES
from campaigns.log.labels import logged_models
from campaigns.models import Campaign, Entry
from characters.games import sheets_of
from characters.grimwild import game
from characters.models import Character, Portrait
from rules.grimwild.sheet import Bond, Sheet
from rules.references import references_in
from rules.refusal import Refusal
from rules.schema import Item, Name
from rules.upgrades import Upgrade
from sessions.games import session_rules
from sessions.models import Call
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tableside.porting.characters import read_character
from tests.cast import newest


class Feeling(Item):
    target: Name = ""
    character: Bond.__annotations__["character"] = None
    feeling: Name = ""


class SecondSheet(Sheet):
    """A later release's: a bond's text has another name, and is in capitals."""

    upgrades = {2: (Upgrade("bonds/*/text", renamed="feeling", convert=str.upper),)}

    version: int = 2
    bonds: list[Feeling] = []


@pytest.fixture
def upgrade(monkeypatch):
    def install():
        later = replace(game.SHEETS, schema=SecondSheet)
        monkeypatch.setattr("characters.models.character.sheets_of", lambda game: later)
        monkeypatch.setattr("tableside.porting.characters.own.sheets_of", lambda game: later)

    return install


@pytest.fixture
def bonded(plain):
    """Wren's bond was written, and then changed, by the first release."""
    plain.added = plain.ada.does("set-bond", plain.ada.pc, plain.ben.pc, text="wary")
    [bond] = plain.ada.sheet.bonds
    plain.edited = plain.ada.edits(f"bonds/{bond.id}/text", "fond")
    return plain


def imported(file, cast):
    list(import_campaign(BytesIO(file), ("Morgan", cast.gm.user.pk)))
    return newest(Campaign)


def test_labels_are_written_out():
    models = [Campaign, Portrait, *logged_models().values()]
    assert [model for model in models if "stored_as" not in vars(model)] == []


def test_a_label_is_not_its_class_name(monkeypatch):
    monkeypatch.setattr(Character, "stored_as", "hero")
    assert Character.label() == "hero"


def test_an_entry_records_its_action(plain):
    plain.ada.rolls(4, 2)
    assert newest(Entry).action == "roll"


def test_an_older_sheet_is_upgraded_as_it_is_read(bonded, upgrade):
    upgrade()
    assert (bonded.ada.sheet.version, bonded.ada.sheet.bonds[0].feeling) == (2, "FOND")


def test_an_older_edit_is_undone_in_todays_form(bonded, upgrade):
    upgrade()
    bonded.gm.does("undo", bonded.edited)
    assert bonded.ada.sheet.bonds[0].feeling == "WARY"
    bonded.gm.does("undo", bonded.added)
    assert bonded.ada.sheet.bonds == []


def test_a_newer_edit_stands_in_the_way_of_an_older_one(bonded, upgrade):
    upgrade()
    bonded.ada.edits(f"bonds/{bonded.ada.sheet.bonds[0].id}/feeling", "cold")
    assert "Undo this first" in bonded.gm.is_refused("undo", bonded.edited)


def test_an_older_campaign_file_is_upgraded_with_its_log(bonded, upgrade):
    file = b"".join(export(bonded.campaign.pk))
    upgrade()
    copy = imported(file, bonded)
    wren, osk = Character.of(copy)
    assert (wren.sheet.bonds[0].feeling, wren.sheet.bonds[0].character) == ("FOND", osk.pk)
    change = copy.entries.get(seq=bonded.edited).changes.get()
    assert (change.steps[-1], change.before, change.version) == ("feeling", "WARY", 2)


def test_an_older_character_file_is_upgraded(bonded, upgrade):
    file = bonded.ada.get("export-character", bonded.ada.pc).content
    upgrade()
    assert read_character(file).sheet.bonds[0].feeling == "FOND"


def test_a_character_file_with_a_later_sheet_says_so(plain):
    file = plain.ada.get("export-character", plain.ada.pc).json()
    file["sheet"] |= {"version": 2, "thread": 1}
    with pytest.raises(Refusal, match="newer release"):
        read_character(json.dumps(file).encode())


def test_a_campaign_file_with_a_later_sheet_says_so(bonded, upgrade, monkeypatch):
    upgrade()
    file = b"".join(export(bonded.campaign.pk))
    monkeypatch.undo()
    with pytest.raises(Refusal, match="newer release"):
        imported(file, bonded)


def test_a_called_roll_keeps_its_pool_in_a_copy(plain):
    plain.gm.does("add-pool", text="4d Lock")
    pool = newest(logged_models()["pool"])
    plain.gm.does("call-roll", plain.ada.pc, stat="wits", difficulty=1, pool=pool.pk)
    imported(b"".join(export(plain.campaign.pk)), plain)
    values = newest(Call).record.values
    assert (values["pool"], values["difficulty"]) == (pool.pk + 1, 1)


def fields_of(hint):
    if isinstance(hint, type) and issubclass(hint, BaseModel):
        for name, field in hint.model_fields.items():
            yield name, field.annotation
            yield from fields_of(field.annotation)
    for inner in get_args(hint):
        yield from fields_of(inner)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_number_named_for_a_row_says_so_in_its_type(game):
    cards = [card.schema for card in session_rules(game).cards.values()]
    for schema in (game.shared, sheets_of(game).schema, *cards):
        named = [name for name, _ in fields_of(schema) if name in ("character", "threat", "ally")]
        assert sorted(named) == sorted(path[-1] for path in references_in(schema)), schema
