"""Who sees a picture, a handout or a note, and what becomes of them."""

import json
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, Picture, Seat
from sessions.models import Handout, Note, Pool, Prep, Scene
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tests.cast import newest, words
from tests.characters.samples import picture
from tests.examples.pictures import a_note, a_picture, a_pictured_scene
from tests.examples.scenes import a_scene

MARKER = "Zanzibar"
EVERYONE = {"ada", "ben", "spectator", "display"}


def seated(cast):
    return {name: getattr(cast, name) for name in ("ada", "ben", "spectator")}


def who_sees(cast, pk):
    """Who, beside the GM, is served this picture."""
    replies = {name: person.get("picture", pk) for name, person in seated(cast).items()}
    replies["display"] = Client().get(reverse("display-picture", args=[cast.display_token, pk]))
    assert cast.ada.get("portrait", pk).status_code == 404
    return {name for name, reply in replies.items() if reply.status_code == 200}


def who_reads(cast, note, word=MARKER):
    """Who, beside the GM, finds this word anywhere."""
    found = {"display": Client().get(reverse("display", args=[cast.display_token])).text}
    for name, person in seated(cast).items():
        pages = ("home", "table", "journal", "handouts", "history", "journal-markdown")
        found[name] = " ".join(
            [
                *(person.get(page).text for page in pages),
                person.get("note", note).text,
                words(person.get("journal", q=word.lower()).text),
                json.dumps(person.news(cast.campaign.seq - 1)),
            ]
        )
    return {name for name, text in found.items() if word in text}


def a_secret_note(cast):
    note = a_note(cast.gm, MARKER, text=MARKER, gm_text="Timbuktu", hidden=True)
    a_picture(cast.gm, "note", note)
    return note, newest(Picture).pk


def test_starting_a_scene_shows_its_picture_and_undo_hides_it(plain):
    scene, drawn = a_pictured_scene(plain), newest(Picture).pk
    assert who_sees(plain, drawn) == set()
    started = plain.gm.does("start-scene", scene)
    assert who_sees(plain, drawn) == EVERYONE
    assert plain.ada.sees().select("#bar img")
    assert plain.ada.sees("handouts").select(".handout img")
    plain.gm.does("undo", started)
    assert who_sees(plain, drawn) == set()
    assert not plain.ada.sees("handouts").select(".handout")


def test_a_browser_keeps_a_picture_only_while_it_may_see_it(plain):
    plain.gm.does("start-scene", scene := a_pictured_scene(plain))
    url = plain.ada.url("picture", newest(Picture).pk)
    kept = {"If-None-Match": plain.ada.client.get(url)["ETag"]}
    assert plain.ada.client.get(url, headers=kept).status_code == 304
    plain.gm.does("remove-picture", "scene", scene)
    assert plain.ada.client.get(url, headers=kept).status_code == 404


def test_a_foe_that_is_brought_in_keeps_its_picture_and_its_secrecy(plain):
    plain.gm.does("prepare", kind="monster", name="Eel")
    a_picture(plain.gm, "prep", newest(Prep).pk)
    plain.gm.does("add-line", text="Eel")
    assert who_sees(plain, drawn := newest(Picture).pk) == set()
    plain.gm.does("reveal", "pool", newest(Pool).pk)
    assert who_sees(plain, drawn) == EVERYONE
    plain.gm.does("bring-in", newest(Prep).pk)
    assert {pool.picture_id for pool in Pool.objects.all()} == {drawn}


def test_a_refused_file_leaves_the_scene_its_words_and_its_picture(plain):
    plain.gm.edits("notes", "Kept", "scene", scene := a_pictured_scene(plain))
    file = SimpleUploadedFile("map.png", b"words")
    assert "isn’t a whole JPEG" in plain.gm.is_refused("set-picture", "scene", scene, image=file)
    assert (newest(Scene).notes, newest(Scene).picture) == ("Kept", newest(Picture))


def test_a_picture_that_is_added_twice_is_stored_once(plain):
    a_pictured_scene(plain), a_pictured_scene(plain)
    assert Picture.objects.count() == 1


def test_a_full_campaign_refuses_a_picture_until_one_is_removed(plain, monkeypatch):
    first, second = a_pictured_scene(plain), a_scene(plain)
    held = newest(Picture)
    monkeypatch.setattr("campaigns.pictures.MAX_STORED", len(held.image) * 3)
    file = SimpleUploadedFile("map.png", picture((60, 36)))
    assert "150 MB" in plain.gm.is_refused("set-picture", "scene", second, image=file)
    plain.gm.does("remove-picture", "scene", first)
    a_picture(plain.gm, "scene", second, picture((60, 36)))
    assert plain.gm.get("picture", held.pk).status_code == 404
    assert len(copy_of(plain)[1]) == 2


def test_a_shown_picture_tells_nothing_of_the_hidden_thing_that_holds_it(plain):
    a_picture(plain.gm, "scene", scene := a_scene(plain, MARKER))
    plain.gm.does("show", "scene", scene)
    assert who_sees(plain, newest(Picture).pk) == EVERYONE
    assert who_reads(plain, a_note(plain.gm)) == set()


@pytest.mark.parametrize("ending", ["take back", "undo", "hide", "remove"])
@pytest.mark.parametrize("to_all", [False, True])
def test_a_shown_note_reaches_its_audience_alone_until_it_is_withdrawn(plain, to_all, ending):
    (note, drawn), gm = a_secret_note(plain), plain.gm
    shown = gm.does("show" if to_all else "show-to", "note", note, seats=plain.ada.seat.pk)
    audience = EVERYONE if to_all else {"ada"}
    assert who_reads(plain, note) == who_sees(plain, drawn) == audience
    gm.does(
        *{
            "take back": ("take-handout-back", newest(Handout).pk),
            "undo": ("undo", shown),
            "hide": ("hide", "note", note),
            "remove": ("scrap", "note", note),
        }[ending]
    )
    assert who_sees(plain, drawn) == set()
    # The log still names a public note that was removed.
    named = EVERYONE - {"display"} if to_all and ending == "remove" else set()
    assert who_reads(plain, note) == named


def test_taking_back_a_note_leaves_it_to_those_who_could_read_it_before(plain):
    note = a_note(plain.ada, MARKER, hidden=True)
    plain.gm.does("show-to", "note", note, seats=[plain.ada.seat.pk, plain.ben.seat.pk])
    plain.gm.does("show", "note", note)
    assert len(plain.ben.sees("handouts").select(".handout")) == 1
    plain.gm.does("take-handout-back", newest(Handout).pk)
    assert who_reads(plain, note) == {"ada"}


def test_showing_to_nobody_is_refused(plain):
    assert "at least one" in plain.gm.is_refused("show-to", "note", a_note(plain.gm))


def test_a_secret_showing_leaves_the_tables_in_place_and_a_new_scene_puts_both_away(plain):
    plain.gm.does("show", "note", a_note(plain.gm, "The map"))
    plain.gm.does("show-to", "note", a_note(plain.gm, "The key"), seats=plain.ada.seat.pk)
    assert "The key" in words(plain.ada.sees().find(id="shown"))
    assert "The map" in words(plain.ben.sees().find(id="shown"))
    plain.gm.does("improvise-scene", name="Later")
    assert not words(plain.ada.sees().find(id="shown"))
    assert len(plain.ada.sees("handouts").select(".handout")) == 2


def test_a_secret_showing_reaches_a_player_who_is_on_another_page(plain):
    seq = plain.gm.does("show-to", "scene", a_pictured_scene(plain), seats=plain.ada.seat.pk)
    assert plain.ada.news(seq - 1, screen="page")["stale"]
    assert plain.ada.sees("ledger").select("#shown img")


def test_the_gms_half_of_a_note_is_theirs_alone(plain):
    note = a_note(plain.ada)
    plain.gm.does("undo", plain.gm.edits("gm_text", f"{MARKER} first", "note", note))
    plain.gm.edits("gm_text", MARKER, "note", note)
    plain.gm.does("show", "note", note)
    assert who_reads(plain, note) == set()
    assert MARKER not in plain.ada.is_refused("edit", "note", note, "gm_text", value="x", was="y")
    assert MARKER in plain.gm.reads("journal", q=MARKER.lower())
    assert MARKER in plain.gm.get("journal-markdown").text


def test_a_players_secret_note_is_between_them_and_the_gm(plain):
    note = a_note(plain.ada, MARKER, hidden=True)
    plain.ada.does("undo", plain.ada.edits("text", MARKER, "note", note))
    assert who_reads(plain, note) == {"ada"}
    assert MARKER in plain.gm.reads("note", note)


def test_a_reader_who_is_dropped_loses_the_note_and_its_log(plain):
    note = a_note(plain.ada, MARKER, hidden=True)
    seq = plain.gm.does("share-note", note, audience="chosen", seats=plain.ben.seat.pk)
    assert who_reads(plain, note) == {"ben"}
    assert plain.ada.news(seq - 1)["stale"]


def test_removing_a_note_returns_to_the_journal_with_an_undo(plain):
    removed = plain.gm.does("scrap", "note", note := a_note(plain.gm))
    assert "Morgan removed The toll" in plain.ada.reads("note", note)
    undo = plain.gm.sees("note", note).select_one(".notice button")
    assert undo["hx-post"] == plain.gm.url("undo", removed)


def test_a_campaign_holds_5000_notes_even_by_undo(plain):
    removed = plain.gm.does("scrap", "note", a_note(plain.gm))
    campaign = plain.campaign
    Note.objects.bulk_create(Note(campaign=campaign, title="Extra") for _ in range(4999))
    a_note(plain.ada)
    assert "at most 5,000 notes" in plain.ada.is_refused("write-note", name="One more")
    assert "at most 5,000 notes" in plain.gm.is_refused("undo", removed)


def copy_of(cast):
    file = BytesIO(b"".join(export(cast.campaign.pk)))
    list(import_campaign(file, ("Morgan", cast.gm.user.pk)))
    names = zipfile.ZipFile(file).namelist()
    return newest(Campaign), [name for name in names if name.endswith(".webp")]


def test_pictures_handouts_and_readers_travel_in_an_export(plain):
    note, drawn = a_secret_note(plain)
    a_picture(plain.gm, "campaign", plain.campaign.pk, picture((90, 30)))
    plain.gm.does("show-to", "note", note, seats=plain.ada.seat.pk)
    copy, files = copy_of(plain)
    handout, ada = Handout.of(copy).get(), Seat.of(copy).get(name="Ada")
    assert files == ["pictures/1.webp", "pictures/2.webp"]
    assert handout.showing.readers == handout.note.readers == [ada.pk]
    assert handout.note.gm_text == "Timbuktu"
    assert copy.picture.campaign == handout.note.picture.campaign == copy
    assert not handout.note.picture.is_portrait
    assert handout.note.picture.image == Picture.objects.get(pk=drawn).image
