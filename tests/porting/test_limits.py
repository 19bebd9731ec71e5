"""A campaign at its limits: undo stays within them, and what is exported comes back in."""

import random
from contextlib import nullcontext
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.actions import people
from campaigns.actions.editing import edit_field
from campaigns.log import splices
from campaigns.models import Campaign, Change, Role
from characters.models import Award, Character, Nomination, PackItem
from characters.roster.actions import create_character
from characters.xp.nominating import drop_nomination, nominate
from rules.refusal import Refusal
from sessions.models import Note, Scene
from tableside.porting.campaign import importing
from tableside.porting.campaign.exporting import export
from tableside.porting.files import MB
from tableside.porting.packs.loading import load_pack
from tableside.porting.packs.reading import read_pack
from tableside.serving.messages import TurnedAway
from tableside.serving.receiving import check_size
from tests.cast import Person, new_user, newest
from tests.porting.test_xp_import import import_file
from tests.sessions.samples import PACK, unzipped, zipped
from tests.sessions.test_porting import upload

LETTERS = "абвгдежзиклмнопрст😀"


def exported(cast):
    return b"".join(export(cast.campaign.pk))


def imported(content):
    user, page = upload(content)
    assert "100%" in page
    assert newest(Campaign).published, page
    return Person(newest(Campaign), user)


def write_note(cast, text=""):
    cast.gm.does("write-note", name="Lore", kind="lore", text=text)
    return newest(Note)


def autosave(cast, note, times, length=3000):
    """Each save types over a few letters somewhere. Returns the text after each, by its seq."""
    chance, gm, texts = random.Random(1), cast.gm.actor, {}
    text = "".join(chance.choices(LETTERS, k=length))
    for number in range(times):
        at = chance.randrange(length)
        text = f"{text[:at]}{number}{text[at + chance.randrange(5) :]}"[:50_000]
        texts[edit_field(gm, "note", note.pk, ("text",), text).seq] = text
    return texts


def test_a_run_of_saves_keeps_a_whole_copy_only_now_and_then(plain, monkeypatch):
    monkeypatch.setattr(splices, "LONGEST_RUN", 4)
    texts = list(autosave(plain, write_note(plain), 12).values())
    saves = list(Change.objects.filter(model="note", path="text"))
    assert [at for at, save in enumerate(saves) if len(str(save.after)) > 50] == [0, 5, 10]
    splices.make_whole(saves[3:])
    assert [save.after for save in saves[3:]] == texts[3:]
    assert [save.before for save in saves[3:]] == texts[2:-1]


def test_each_save_is_undone_in_turn_and_put_back_in_an_imported_copy(plain):
    texts = autosave(plain, write_note(plain), 4)
    gm = imported(exported(plain))
    for seq in list(texts)[:0:-1]:
        undone = gm.does("undo", seq)
        assert newest(Note).text == texts[seq - 1]
    gm.does("undo", undone)
    assert newest(Note).text == texts[seq]


def test_history_shows_a_save_as_it_would_a_whole_copy(plain):
    autosave(plain, write_note(plain), 3)
    shown = plain.gm.reads("history")
    saves = list(Change.objects.filter(op="splice"))
    splices.make_whole(saves)
    assert Change.objects.bulk_update(saves, ["op", "before", "after"]) == 2
    assert plain.gm.reads("history") == shown


def test_a_text_that_came_back_with_its_item_is_still_undone_rightly(plain):
    long = "word " * 400
    plain.ada.given("mighty")
    plain.ada.edits("talents/mighty/notes", long + "one")
    plain.ada.given(talents__mighty__notes=long + "other")
    plain.ada.does("undo", plain.ada.edits("talents/mighty/notes", long + "other, and more"))
    assert plain.ada.sheet.talents[0].notes == long + "other"


def test_a_splice_of_another_shape_is_damage(plain):
    autosave(plain, write_note(plain), 2)
    members = unzipped(exported(plain))
    members["log.jsonl"] = members["log.jsonl"].replace(b'{"at":', b'{"to":')
    assert "damaged at log.jsonl" in upload(zipped(members))[1]


def test_a_file_past_the_servers_limit_names_the_setting(plain, settings):
    settings.IMPORT_GB = 1 / 1024
    members = unzipped(exported(plain))
    for padding, why in ((MB, "too large for this server"), (MB // 4, "One record")):
        _user, page = upload(zipped(members | {"log.jsonl": b" " * padding}))
        assert (why in page, "TABLESIDE_IMPORT_GB" in page) == (True, True)


@pytest.mark.parametrize(
    ("path", "megabytes", "why"),
    [
        ("/campaigns/import/", 4000, ""),
        ("/campaigns/import/", 5000, "That campaign is too large"),
        ("/c/1/packs", 202, "An upload can be at most 200 MB."),
    ],
)
def test_only_a_campaigns_upload_may_pass_200_mb(path, megabytes, why):
    with pytest.raises(TurnedAway, match=why) if why else nullcontext():
        check_size({"path": path}, megabytes * MB)


def test_an_upload_is_read_only_from_someone_who_may_import_and_needs_its_token(db):
    client, url = Client(enforce_csrf_checks=True), reverse("import-campaign")
    client.cookies["csrftoken"] = "a" * 32
    turned_away = client.post(url, {"file": SimpleUploadedFile("c.zip", b"zip")})
    assert (turned_away.status_code, turned_away.wsgi_request._read_started) == (302, False)
    client.force_login(new_user("Importer", may_start_campaigns=True))
    assert client.post(url, {"file": SimpleUploadedFile("c.zip", b"zip")}).status_code == 403


def test_a_deleted_character_cannot_come_back_to_a_full_campaign(plain, monkeypatch):
    monkeypatch.setattr("characters.models.character.MAX_CHARACTERS", 2)
    deleted = plain.gm.does("delete-character", plain.ben.pc)
    made = create_character(plain.gm.actor, "Spare").seq
    assert "it has 2 characters" in plain.gm.is_refused("undo", deleted)
    unmade = plain.gm.does("undo", made)
    plain.gm.does("undo", deleted)
    assert "it has 2 characters" in plain.gm.is_refused("undo", unmade)


def test_a_file_in_which_an_undo_passed_the_limit_still_imports(plain, monkeypatch):
    monkeypatch.setattr(importing, "MAX_CHARACTERS", 1)
    assert "at most 100 seats and 1 characters" in upload(exported(plain))[1]
    plain.gm.does("undo", plain.gm.does("delete-character", plain.ben.pc))
    assert Character.of(imported(exported(plain)).campaign).count() == 2


def test_a_removed_scene_cannot_come_back_to_a_full_campaign(plain, monkeypatch):
    monkeypatch.setattr("sessions.models.scene.MAX_PREPARED", 1)
    plain.gm.does("write-scene", name="The ford")
    removed = plain.gm.does("scrap", "scene", newest(Scene).pk)
    plain.gm.does("write-scene", name="The mill")
    assert "at most 1 scenes" in plain.gm.is_refused("undo", removed)


def test_a_removed_note_cannot_come_back_to_a_full_campaign(plain, monkeypatch):
    monkeypatch.setattr("sessions.models.note.MAX_PREPARED", 1)
    removed = plain.gm.does("scrap", "note", write_note(plain).pk)
    write_note(plain)
    assert "at most 1 notes" in plain.gm.is_refused("undo", removed)


def test_a_removed_item_cannot_come_back_to_a_full_list(plain):
    character = plain.ada.character
    character.data["conditions"] = [{"id": f"c{n}", "name": "Cold"} for n in range(200)]
    character.save()
    removed = plain.gm.does("remove", "character", character.pk, "conditions/c0")
    plain.gm.does("damage", character.pk, name="Wet")
    assert "200" in plain.gm.is_refused("undo", removed)


def test_a_dropped_nomination_cannot_come_back_past_the_limit(plain, monkeypatch):
    monkeypatch.setattr("characters.models.xp.MAX_WAITING", 1)
    nominate(plain.ada.actor, plain.ben.pc, "The ford")
    dropped = drop_nomination(plain.ada.actor, newest(Nomination).pk).seq
    nominate(plain.ada.actor, plain.ben.pc, "The mill")
    assert "at most 1 nominations" in plain.ada.is_refused("undo", dropped)


def test_someone_who_left_cannot_come_back_to_a_full_campaign(plain, monkeypatch):
    monkeypatch.setattr(people, "MAX_SEATS", 3)
    people.remove_seat(plain.gm.actor, plain.ben.seat.pk)
    plain.join("Cal")
    with pytest.raises(Refusal, match="it has 3 seats"):
        people.add_seat(plain.gm.actor, "Ben", Role.PLAYER, plain.ben.user.pk)


def test_the_ledgers_csv_reads_back_with_long_namesakes_and_a_cell_of_many_awards(plain):
    for player in (plain.ada, plain.ben):
        player.edits("name", "x" * 120)
    plain.play_session()
    Award.objects.update(amount=12_000)
    ours, seq = plain.gm.get("ledger-csv").content, plain.campaign.seq
    import_file(plain.gm, ours)
    assert (b"x (2)" in ours, b",12000" in ours, plain.campaign.seq) == (True, True, seq)


@pytest.mark.journey
def test_a_pack_of_5000_long_talents_comes_back_in(plain):
    pack = read_pack(BytesIO(zipped(PACK)))
    name, text = next(iter(pack.talents.values()))
    long = text.model_copy(update={"text": "Lift oxen. " * 420})
    pack.talents = {f"talent{number}": (name, long) for number in range(5000)}
    load_pack(plain.gm.actor, pack)
    content = exported(plain)
    assert max(map(len, unzipped(content)["log.jsonl"].splitlines())) > 20 * MB
    assert PackItem.of(imported(content).campaign).filter(kind="talent").count() == 5000


@pytest.fixture
def left_suspense(plain):
    """A roll is voided, but for the suspense that it banked. Returns the move that spent that."""
    roll = plain.ada.rolls(1, 1)
    plain.gm.does("bank-suspense", roll.pk)
    move = plain.gm.does("make-move", "counter")
    plain.gm.does("undo", roll.seq, rest=True)
    return move


def test_what_an_undo_left_is_exported_and_still_goes_with_its_spending(plain, left_suspense):
    gm = imported(exported(plain))
    gm.does("undo", left_suspense)
    assert newest(Campaign).suspense == 0


def test_an_undo_that_settled_what_another_left_is_exported(plain, left_suspense):
    settling = plain.gm.does("undo", left_suspense)
    gm = imported(exported(plain))
    gm.does("undo", settling)
    gm.does("undo", left_suspense)
    assert newest(Campaign).suspense == 0


def test_an_undo_cant_have_left_something_of_a_later_entry(plain, left_suspense):
    undo = plain.campaign.entries.latest("seq")
    undo.payload["left"] = [[undo.seq + 5, 0]]
    undo.save()
    assert "damaged at log.jsonl" in upload(exported(plain))[1]
