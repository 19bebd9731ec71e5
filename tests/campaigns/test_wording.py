"""Edits by hand are told in the games' words: in the feed, the history and undo's refusals."""

import re
from enum import Enum

import pytest

from campaigns.acting import Actor
from campaigns.actions import editing
from campaigns.actions.undo import undo
from campaigns.games import FREEDOM, GRIMWILD, GRIMWILD_CE
from campaigns.log import sentences
from campaigns.models import Documented
from campaigns.refusals import Blocked, sentence
from campaigns.viewers import OPERATOR
from campaigns.views.history import differences
from characters.grimwild.story import tangle
from rules.freedom.parts import Tag
from rules.refusal import Refusal
from rules.schema import Item, Record, is_item_list, records_in
from sessions.models import Note
from tests.cast import Cast, words
from tests.checking import rolled_back, rows

# A path's separators, a stored name, a stored flag or nothing, an item's id, or a hole.
RAW = re.compile(r"[›/_{}\[\]]|\b(yes|True|False|None|null|[0-9a-f]{8})\b|: no\b|→ no\b|  |’s [.:]")


def furnished(game):
    """A table with one of every row that can be edited, and an item in every list."""
    cast = Cast(game, momentum_on=True)
    gm = cast.gm
    if game.is_edition_of(GRIMWILD):
        cast.ada.given("bulwark", "frenzy")
        gm.does("add-pool", text="8d | Troll")
        gm.does("prepare", kind="monster", name="Ogre")
    else:
        gm.does("add-threat", name="Golem")
    Note.objects.create(campaign=cast.campaign, title="The mill")
    cast.play_session()
    for _depth in range(3):
        for row, path, value in list(fields(cast)):
            if value == []:
                attempt(editing.add_item, cast, row, path)
    return cast


def fields(cast):
    """Every field that the GM may edit, of the first row of each kind."""
    for row in {type(each): each for each in reversed(rows(cast.campaign))}.values():
        found = [((name,), getattr(row, name)) for name in row.editable]
        for path, record in records_in(row.record) if isinstance(row, Documented) else ():
            for name, value in record:
                if isinstance(value, list) and not is_item_list(value):
                    found += [((*path, name, str(at)), each) for at, each in enumerate(value)]
                elif not isinstance(value, Record):
                    found.append(((*path, name), value))
            if isinstance(record, Item):
                found.append((path, record))
        yield from ((row, path, value) for path, value in found if row.may_edit(OPERATOR, path))


def attempt(action, cast, row, path, *more):
    try:
        return action(Actor.operator("Morgan", cast.campaign.pk), row.label(), row.pk, path, *more)
    except Refusal:
        return None


def edited(cast, row, path, value):
    if isinstance(value, Item):
        return attempt(editing.remove_item, cast, row, path)
    if isinstance(value, list):
        return attempt(editing.add_item, cast, row, path)
    if isinstance(value, Enum):
        others = list(type(value))
    elif isinstance(value, int):
        others = [not value] if isinstance(value, bool) else [value + 1, value - 1]
    else:
        others = ["Rook", 2, "timer", "place", "spell", "object", "power", "action", "bard"]
    tries = (attempt(editing.edit_field, cast, row, path, str(other)) for other in others)
    return next(filter(None, tries), None)


@pytest.mark.journey
@pytest.mark.parametrize("game", [GRIMWILD, GRIMWILD_CE, FREEDOM], ids=lambda game: game.edition)
def test_no_edit_of_any_field_shows_a_path_or_a_stored_value(db, game):
    cast, said, passed_over = furnished(game), [], []
    for row, path, value in list(fields(cast)):
        with rolled_back():
            if not (entry := edited(cast, row, path, value)):
                passed_over.append(path)
                continue
            told = [sentences.as_text(entry, {})]
            told += history(cast, entry)
            # The same again stands in the way of undoing it.
            row.refresh_from_db()
            if not isinstance(value, Item | list) and edited(
                cast, row, path, editing.read(row, path)
            ):
                try:
                    undo(cast.gm.actor, entry.seq)
                except Blocked as refusal:
                    told += [sentence(refusal), refusal.leaves]
            said += [(path, each.strip()) for each in told]
        row.refresh_from_db()
    assert [each for each in said if RAW.search(each[1])] == []
    # An edition changes only with its whole campaign, and 1.4 has nobody desperate.
    fixed = ("edition", "move", *(("desperate",) if game is GRIMWILD else ()))
    passed_over = [path for path in passed_over if path[-1] not in fixed]
    # Only what its record can't hold in any other way, such as a third background.
    assert len(passed_over) < 12 < len({path for path, _ in said}) / 5, passed_over


def history(cast, entry):
    row = {(each.label(), each.pk): each for each in rows(cast.campaign)}
    return [f"{each.name}: {each.before} → {each.after}" for each in differences(row, entry)]


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        ("dropped", True, "Wren is dropped."),
        ("bloodied", True, "Wren is bloodied."),
        ("marks/wits", True, "Wren: Wits marked."),
    ],
)
def test_harm_set_by_hand_is_a_sentence_in_the_feed(plain, path, value, told):
    plain.ada.edits(path, value)
    assert told in words(plain.ben.sees().select_one("#feed"))


def test_a_condition_that_goes_is_a_sentence_in_the_feed(ff):
    ff.ada.given(conditions=[Tag(id="blind", name="Blinded")])
    ff.ada.does("remove", "character", ff.ada.pc, "conditions/blind")
    assert "Ada removed Wren’s Condition Blinded." in ff.ben.reads()


def test_bookkeeping_and_its_undo_stay_in_the_history_and_out_of_the_feed(ff):
    ff.ada.does("undo", ff.ada.edits("abilities/fight/base", 4))
    told = "Ada changed Wren’s Fight from 3 to 4."
    assert told not in ff.ben.reads()
    assert f"Ada undid: {told}" in ff.ben.reads("history")


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        ("talents/frenzy/trackers/in-frenzy/value", 1, "Wren’s In frenzy (Frenzy) from off to on"),
        ("talents/bulwark/trackers/bulwark/value", 2, "Wren’s Bulwark from 3d to 2d"),
        ("talents/bulwark/notes", "Dented", "Ada edited Wren’s notes on Bulwark."),
    ],
)
def test_a_talents_fields_go_by_its_name(plain, path, value, told):
    plain.ada.given("bulwark", "frenzy")
    plain.ada.edits(path, value)
    assert told in plain.ada.reads("history")


def test_the_table_is_told_what_tether_cost(plain):
    plain.ada.given("tether", talents__tether__trackers=[])
    plain.ada.does(
        "assist", plain.ada.pc, to=plain.ben.pc, option="tether.assist", push_stat="wits"
    )
    assert "Pushed for Tether: Wits marked." in plain.ben.reads()


def too_long(field, length, most):
    return f"“{field}” is too long: it has {length} characters, and the limit is {most}."


def test_too_long_a_text_gets_one_sentence_wherever_it_is_typed(plain):
    gm, pc, text = plain.gm, plain.ada.pc, "x" * 121
    assert [
        gm.is_refused("prepare", kind="monster", name=text),
        gm.is_refused("add-pool", text=f"4d {text}"),
        gm.is_refused("edit", "character", pc, "name", value=text),
        gm.is_refused("edit", "character", pc, "traits/first", value=text),
    ] == [too_long(field, 121, 120) for field in ("Name", "Name", "Name", "Traits")]


def test_an_action_that_is_called_with_too_long_a_text_says_the_same(plain):
    with pytest.raises(Refusal) as refused:
        tangle(plain.ada.actor, plain.ada.pc, "x" * 1501)
    assert sentence(refused.value) == too_long("Text", "1,501", 500)
