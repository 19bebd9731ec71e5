"""Content packs, XP spreadsheets and whole campaigns. All the files here are synthetic."""

import contextlib
import json
from datetime import date
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.models import Campaign, Seat
from characters.models import Award, Character, PackItem
from rules import Refusal
from sessions.models import Pool, Prep
from tableside.demo import ensure_demo
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tableside.porting.files import decode
from tableside.porting.packs.reading import read_pack
from tableside.porting.xp.spreadsheet import DayOrMonth, History, Row, read_history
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


CLEAN = History(
    ["Zoë", "Osk"], [Row(1, date(2026, 3, 4), "", [1, 0]), Row(2, date(2026, 3, 18), "", [2, 1])]
)


@pytest.mark.parametrize(
    "text",
    [
        "Session,Date,Zoë,Osk\n1,2026-03-04,1,0\n2,2026-03-18,2,1\n",
        "sep=;\r\nOur XP;;;\r\n;;;\r\nSESSION ; date ;Zoë; Osk \r\n1;04.03.2026;1,0;\r\n\r\n2;18.03.2026;2,00;1\r\nTotal;;3;1",
        "Date, 20 March\n#\tWhen\tZoë\tOsk\tNotes\nS1\t3/4/26\t+1\t-\tgood\nSession 2\t3/18/26\t2 XP\t'1\t",
        'Date,Zoë,Osk,\n"Wed, March 4th, 2026",1,absent,\n18-Mar-26,"2",1,\n',
        "| Session | Date | Zoë | Osk |\n|---|---|---|---|\n| 1 | 46085 | 1 | |\n| 2 | 2026/3/18 19:00 | 2 | 1 |",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_reads_the_same_however_people_save_it(text, encoding):
    assert read_history(decode(text.encode(encoding))) == CLEAN


def test_a_column_of_words_is_left_out_and_named(plain):
    cells = "Session,Place,Wren\n1,At the inn,1\n2,,2"
    assert read_history(cells) == History(
        ["Wren"], [Row(1, None, "", [1]), Row(2, None, "", [2])], ("Place",)
    )
    assert "“Place” holds words and no XP" in words(plain.gm.post("import-xp", cells=cells).text)


def test_accents_and_spaces_read_the_same_however_they_were_typed():
    assert read_history("Session,Zoe\u0308\xa0Ash\n1,1").names == ["Zoë Ash"]


def test_an_ambiguous_date_is_a_question():
    text = "Date,Osk\n03/04/2026,1"
    with pytest.raises(DayOrMonth, match="03/04/2026"):
        read_history(text)
    assert [read_history(text, day_first).rows[0].day.month for day_first in (True, False)] == [
        4,
        3,
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Wren,Osk\n1,1", "No header"),
        ("Session,Osk\n1,1.5", "Line 2: “1.5” under Osk"),
        ("Session,Wren,Osk\n1,1,x", "“x” under Osk"),
        ("Session,Osk\n1,1.000", "no whole number"),
        ("Session,Osk\n1,1\n1,2", "repeats a session"),
        ("Session,Osk,osk\n1,1,1", "same name"),
        ("Session,Osk\n1,1,1", "more cells"),
        ("Date,Osk\n03/04,1", "day, month and year"),
        ("Date,Osk\n13/04/26,1\n04/13/26,1", "all one way"),
    ],
)
def test_a_spreadsheet_that_cant_be_read_says_where(text, why):
    with pytest.raises(Refusal, match=why):
        read_history(text)


@settings(max_examples=400)
@given(
    st.lists(
        st.lists(st.text('0123456789/-.,;" \tMar', max_size=10) | st.text(max_size=4), max_size=4),
        max_size=4,
    )
)
def test_any_cells_are_read_or_refused(rows):
    with contextlib.suppress(Refusal):
        history = read_history("\n".join(["Session,Date,Osk", *map(",".join, rows)]))
        assert all(len(row.xp) == 1 for row in history.rows)


def import_cells(gm, cells, **answers):
    preview = gm.post("import-xp", cells=cells, **answers)
    return gm.does("import-xp", cells=cells, seen=preview.context["form"].digest, **answers)


def test_the_preview_warns_of_xp_that_would_go_and_the_log_says_whose(plain):
    plain.play_session()
    plain.ben.edits("name", "Brother Osk")
    cells = "Session,Wren,Osk\n1,3,"
    preview = words(plain.gm.post("import-xp", cells=cells).text)
    assert ("takes XP away in 1 cell" in preview, "1 → 0" in preview) == (True, True)
    import_cells(plain.gm, cells)
    assert "Wren +2, Brother Osk -1" in plain.ben.reads("history", character=plain.ben.pc)


def test_sessions_past_the_one_under_way_are_refused_in_the_preview(plain):
    plain.gm.does("start-session")
    assert "End the session" in plain.gm.is_refused("import-xp", cells="Session,Wren\n2,1")


def test_xp_history_fills_the_ledger(plain):
    gm, cells = plain.gm, "Date\twren\tBen\t=New\n03/04/2026\t1\t2\t1\n10/04/2026\t1\t\t1"
    assert "day first, or the month?" in words(gm.post("import-xp", cells=cells).text)
    import_cells(gm, cells, order="day")
    assert [(pc.name, pc.xp) for pc in Character.of(plain.campaign)] == [
        ("Wren", 2),
        ("Osk", 2),
        ("=New", 2),
    ]


def test_our_own_csv_comes_back_unchanged(plain):
    gm, cells = plain.gm, "Date\twren\tBen\t=New\n03/04/2026\t1\t2\t1\n10/04/2026\t1\t\t1"
    import_cells(gm, cells, order="day")
    gm.does("award-xp", characters=plain.ada.pc, at="2026-05-01")
    ours, awards = gm.get("ledger-csv").text, Award.objects.count()
    import_cells(gm, ours)
    assert (gm.get("ledger-csv").text, Award.objects.count()) == (ours, awards)


def test_undoing_an_import_of_xp_leaves_later_awards_alone(plain):
    gm, cells = plain.gm, "Date\twren\tBen\t=New\n03/04/2026\t1\t2\t1\n10/04/2026\t1\t\t1"
    imported = import_cells(gm, cells, order="day")
    gm.does("award-xp", characters=plain.ada.pc, at="2026-05-01")
    import_cells(gm, gm.get("ledger-csv").text)
    gm.does("undo", imported)
    assert (plain.ada.character.xp, plain.campaign.session_number) == (1, 0)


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
