"""Content packs and whole campaigns. All the files here are synthetic."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, Seat
from characters.models import Character, PackItem
from sessions.models import Pool, Prep
from tableside.demo import ensure_demo
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tableside.porting.packs.reading import read_pack
from tests.cast import Person, new_user, newest, words
from tests.characters.samples import NOTE, picture
from tests.sessions.samples import PACK, unzipped, zipped


def load_pack(cast):
    cast.gm.does("import-pack", file=SimpleUploadedFile("pack.zip", zipped(PACK)))


def test_a_pack_that_is_loaded_twice_is_there_once(plain):
    for _ in range(2):
        load_pack(plain)
    assert (PackItem.objects.count(), Prep.objects.count()) == (2, 2)


def test_a_packs_text_shows_with_its_credit_and_without_its_pictures(plain):
    plain.ada.given("mighty")
    load_pack(plain)
    talent = plain.ada.sees().find(id="talent-mighty")
    assert "Lift oxen." in talent.text
    assert "CC BY 4.0" in talent.text
    assert talent.img is None


def test_a_packs_arcana_can_be_gained(plain):
    load_pack(plain)
    plain.ada.does("gain-arcana", plain.ada.pc, from_pack=PackItem.objects.get(kind="arcana").pk)
    assert plain.ada.sheet.arcana[0].tier == "major"


def test_a_packs_monster_can_be_brought_in(plain):
    load_pack(plain)
    newt = Prep.objects.get(name="Newt")
    plain.gm.does("bring-in", newt.pk)
    assert (newt.record.wants, newt.record.avoids) == ("flies", "salt")
    assert (newest(Pool).dice, newest(Pool).record.fail_states[0].text) == (6, "4d It flees")


def test_a_folder_reads_like_a_zip_in_any_encoding(tmp_path):
    for name, content in PACK.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.replace("\n", "\r\n").encode("utf-16"))
    assert read_pack(tmp_path).summary() == read_pack(BytesIO(zipped(PACK))).summary()
    assert read_pack(tmp_path).crucibles["c"][1].tables[0].results == ["glad", "sad"]


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b"not a zip", "isn’t a zip"),
        (lambda: zipped(PACK)[:-40], "cut off"),
        (lambda: zipped({"a.yml": bytes(201 * 1024 * 1024)}), "200 MB"),
        (lambda: zipped({"a.yml": "[" * 65 + "]" * 65}), "64 levels"),
        (lambda: zipped({"a.yml": "[" * 100_000}), "plain, whole YAML"),
        (lambda: zipped({"a.yml": "a: &a {x: 1}\nb: {<<: [*a, *a]}"}), "aliases"),
        (lambda: zipped({"a.yml": "a: !!python/object/apply:os.getcwd []"}), "plain, whole YAML"),
        (lambda: zipped({"a.yml": "name: Mighty\ntype: talent"}), "cut off"),
        (lambda: zipped({"a.txt": "hello"}), "holds no talent"),
    ],
)
def test_a_bad_pack_is_refused(plain, make, why):
    assert why in plain.gm.is_refused("import-pack", file=SimpleUploadedFile("pack.zip", make()))


def upload(content):
    client, user = Client(), new_user("Importer", may_start_campaigns=True)
    client.force_login(user)
    response = client.post(
        reverse("import-campaign"), {"file": SimpleUploadedFile("c.zip", content)}
    )
    return user, words(b"".join(response.streaming_content).decode())


@pytest.mark.django_db(transaction=True)
def test_export_import_and_export_again_give_the_same():
    for campaign in ensure_demo():
        first = b"".join(export(campaign.pk))
        user, page = upload(first)
        assert "100%" in page
        copy = newest(Campaign)
        before, after = unzipped(first), unzipped(b"".join(export(copy.pk)))
        # The import itself is the one thing that has happened since.
        *log, imported = after.pop("log.jsonl").splitlines()
        assert (log, json.loads(imported)["changes"]) == (before.pop("log.jsonl").splitlines(), [])
        assert after == before
        assert unzipped(b"".join(export(campaign.pk))) == unzipped(first)
        gm = Person(copy, user)
        gm.does(
            "undo", copy.entries.filter(has_card=True, character_id__isnull=False).latest("seq").seq
        )
        assert "Voided" in gm.reads()


def test_notes_portraits_and_seats_come_across(plain):
    plain.ada.given("mighty", talents__mighty__notes=NOTE)
    plain.ada.does(
        "set-portrait", plain.ada.pc, image=SimpleUploadedFile("me.png", picture((40, 40)))
    )
    plain.ada.does("set-bond", plain.ada.pc, plain.ben.pc, text="Old friends")
    upload(b"".join(export(plain.campaign.pk)))
    wren, osk = Character.of(newest(Campaign))
    assert (wren.sheet.talents[0].notes, wren.sheet.bonds[0].character) == (NOTE, osk.pk)
    assert bytes(wren.portrait.image) == bytes(plain.ada.character.portrait.image)
    assert (
        "Roll Brawn"
        in Client().post(reverse("claim", args=[wren.seat.claim_token]), follow=True).text
    )


@pytest.mark.parametrize(
    ("member", "old", "new", "why"),
    [
        ("campaign.json", b"tableside-campaign", b"other", "not a campaign"),
        ("campaign.json", b'"version": 1\n}', b'"version": 2\n}', "newer release"),
        ("character.jsonl", b'"spark":0', b'"spark":"lots"', "damaged at character.jsonl"),
        ("character.jsonl", b'"seat_id":2', b'"seat_id":"2"', "damaged"),
        ("character.jsonl", b'"seat_id":2', b'"seat_id":99', "damaged"),
        ("seat.jsonl", b'"momentum":1', b'"momentum":9', "damaged at seat.jsonl"),
        ("log.jsonl", b'"cause":null', b'"cause":1', "damaged at log.jsonl"),
        ("log.jsonl", b'"has_card":false', b'"has_card":true', "damaged"),
        ("log.jsonl", b'"wording"', b'"words"', "damaged at log.jsonl"),
        ("log.jsonl", b"}\n", b"", "whole JSON"),
    ],
)
def test_a_damaged_campaign_file_leaves_nothing_behind(plain, member, old, new, why):
    files = unzipped(b"".join(export(plain.campaign.pk)))
    assert old in files[member]
    assert why in upload(zipped(files | {member: files[member].replace(old, new)}))[1]
    assert (Campaign.objects.count(), Seat.objects.count()) == (1, 3)


def test_a_copy_beside_its_original_says_that_it_is_the_imported_one(plain):
    list(
        import_campaign(BytesIO(b"".join(export(plain.campaign.pk))), ("Morgan", plain.gm.user.pk))
    )
    assert newest(Campaign).name == "The Long Road (imported)"
