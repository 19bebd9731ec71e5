"""Imports, their undoing and erasing hold the database briefly, and happen wholly or not at all."""

import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from io import BytesIO

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection, connections
from django.db.models import QuerySet
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns import erasing, jobs
from campaigns.actions.campaign import purge_deleted
from campaigns.games import GRIMWILD
from campaigns.log import bulk
from campaigns.models import Campaign, Change, Entry, Job
from campaigns.models.job import SILENCE
from characters.models import Award, Character, PackItem
from characters.models.pack import PackText
from rules import Refusal
from sessions.index import keeping
from sessions.models import GameSession, Prep, opposition
from sessions.models.index import Name
from sessions.models.opposition import Prepared
from tableside import backups, upkeep
from tableside.models import User
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tableside.porting.packs.loading import load_pack
from tableside.porting.packs.reading import Pack
from tests.cast import Cast, new_user, newest, words
from tests.checking import rolled_back
from tests.porting.test_xp_import import import_cells
from tests.sessions.samples import unzipped, zipped


def history(sessions=20, xp=1):
    rows = (f"{number},{xp},{xp},{xp}" for number in range(1, sessions + 1))
    return "\n".join(["Session,Wren,Osk,Tam", *rows])


def pack(each=30):
    return Pack(
        talents={f"t{n}": (f"Talent {n}", PackText(text="Lift oxen.")) for n in range(each)},
        monsters={f"m{n}": (f"Newt {n}", Prepared()) for n in range(each)},
    )


def standing(cast):
    models = (Award, GameSession, Character, PackItem, Prep)
    return [model.of(cast.campaign).count() for model in models]


def between_turns(monkeypatch, meanwhile, first=3):
    """Call it before each of a job's turns, from the `first` on."""
    turn, taken = jobs.Work.turn, []

    def later(work):
        taken.append(work)
        if len(taken) >= first:
            meanwhile()
        return turn(work)

    monkeypatch.setattr(jobs.Work, "turn", later)


def once(step):
    steps = [step]
    return lambda: steps and steps.pop()()


def your_campaigns(client):
    return words(client.get(reverse("campaigns")).text)


def exported(cast):
    return b"".join(export(cast.campaign.pk))


def upload(person, content):
    User.objects.filter(pk=person.user.pk).update(is_superuser=True)
    return person.client.post(
        reverse("import-campaign"), {"file": SimpleUploadedFile("c.zip", content)}
    )


@pytest.mark.journey
def test_others_write_while_xp_is_imported_and_see_none_of_it(transactional_db, monkeypatch):
    cast, seen = Cast(GRIMWILD), []

    def play():
        try:
            cast.ada.rolls(1, 1)
            seen.append((standing(cast), cast.ada.character.xp))
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as elsewhere:
        between_turns(monkeypatch, lambda: elsewhere.submit(play).result(60))
        import_cells(cast.gm, history())
    assert len(seen) > 3
    assert all(each == ([0, 0, 2, 0, 0], 0) for each in seen)
    assert (standing(cast), cast.ada.character.xp) == ([60, 20, 3, 0, 0], 20)
    assert newest(Entry).changes.filter(path="").count() == 81
    assert (Campaign.objects.count(), Job.objects.count()) == (1, 0)


def test_an_edit_made_during_an_import_is_kept(plain, monkeypatch):
    between_turns(monkeypatch, once(lambda: plain.ada.edits("spark", 2)))
    import_cells(plain.gm, history())
    assert (plain.ada.sheet.spark, plain.ada.character.xp) == (2, 20)


def test_an_award_given_during_an_import_stops_it(plain, monkeypatch):
    seen = plain.gm.post("import-xp", cells=history()).context["form"].digest
    between_turns(monkeypatch, once(lambda: plain.gm.does("award-xp", characters=plain.ada.pc)))
    assert "Preview it again" in plain.gm.post("import-xp", cells=history(), seen=seen).text
    assert (Award.objects.count(), Campaign.objects.count()) == (1, 1)


def test_two_loads_of_a_pack_at_once_double_nothing(plain, monkeypatch):
    between_turns(monkeypatch, once(lambda: load_pack(plain.gm.actor, pack(2))))
    with pytest.raises(Refusal, match="loaded meanwhile"):
        load_pack(plain.gm.actor, pack(2))
    assert (PackItem.objects.count(), Prep.objects.count()) == (2, 2)


@pytest.mark.parametrize(
    "bring",
    [
        lambda cast, size: import_cells(cast.gm, history(size)),
        lambda cast, size: load_pack(cast.gm.actor, pack(size)).seq,
    ],
    ids=["xp", "pack"],
)
def test_undoing_an_import_asks_no_more_for_a_larger_one(plain, bring):
    asked, empty = [], standing(plain)
    for size in (30, 60):
        with rolled_back():
            seq, full = bring(plain, size), standing(plain)
            with CaptureQueriesContext(connection) as queries:
                for wanted in (empty, full, empty):
                    seq = plain.gm.does("undo", seq)
                    assert standing(plain) == wanted
            asked.append(len(queries))
    assert asked[0] == asked[1]


@pytest.mark.journey
def test_an_undo_in_bulk_logs_what_one_row_by_row_does(plain, monkeypatch):
    seq, logs = import_cells(plain.gm, history()), []
    plain.gm.does("undo", plain.gm.edits("reason", "Luck", "award", newest(Award).pk))
    for many in (bulk.MANY, 10_000):
        monkeypatch.setattr(bulk, "MANY", many)
        with rolled_back():
            plain.gm.does("undo", plain.gm.does("undo", seq))
            changes = Change.objects.filter(entry__seq__gt=seq)
            columns = ("entry__seq", "model", "row", "path", "op", "before", "after", "version")
            logs.append(sorted(changes.values_list(*columns), key=repr))
    assert logs[0] == logs[1]


def test_later_play_on_one_imported_row_stands_in_the_way(plain):
    seq = import_cells(plain.gm, history())
    edit = plain.gm.edits("reason", "Luck", "award", newest(Award).pk)
    assert "Undo this first" in plain.gm.is_refused("undo", seq)
    plain.gm.does("undo", seq, along=edit)
    assert standing(plain) == [0, 0, 2, 0, 0]


def test_imported_xp_that_was_withdrawn_or_taken_since_stays(plain):
    seq = import_cells(plain.gm, history(xp=2))
    lowered = import_cells(plain.gm, history(xp=1))
    refusal = plain.gm.is_refused("undo", seq)
    assert re.search(r"XP for (Wren|Osk) in session \d+ has been spent or withdrawn", refusal)
    undone = plain.gm.does("undo", lowered)
    plain.gm.does("withdraw-xp", Award.of(plain.campaign).last().pk)
    assert "withdrawn since" in plain.gm.is_refused("undo", undone)


def test_an_import_cannot_come_back_where_its_place_is_taken(plain, monkeypatch):
    plain.given(session_number=20)
    undone = plain.gm.does("undo", import_cells(plain.gm, history()))
    import_cells(plain.gm, "Session,Wren\n20,0\n19,1")
    assert "taken its place" in plain.gm.is_refused("undo", undone)
    undone = plain.gm.does("undo", load_pack(plain.gm.actor, pack()).seq)
    monkeypatch.setattr(opposition, "MAX_PREPARED", 29)
    assert "at most 29" in plain.gm.is_refused("undo", undone)


def test_a_line_that_is_cut_short_is_named_and_nothing_is_left(plain):
    files = unzipped(exported(plain))
    files["log.jsonl"] = b"\n" * 1000 + files["log.jsonl"][:-20]
    page = words(upload(plain.gm, zipped(files)).getvalue().decode())
    assert f"log.jsonl, line {1000 + plain.campaign.seq:,} " in page
    assert (Campaign.objects.count(), Character.objects.count()) == (1, 2)


@pytest.mark.journey
def test_an_import_goes_on_when_its_page_is_closed(transactional_db):
    cast = Cast(GRIMWILD)
    page = upload(cast.gm, exported(cast))
    next(page.streaming_content), next(page.streaming_content)
    assert "The Long Road: an import is" in your_campaigns(cast.gm.client)
    assert "an import" not in your_campaigns(cast.ada.client)
    page.close()
    listed = your_campaigns(cast.gm.client)
    assert ("The Long Road (imported)" in listed, "an import" in listed) == (True, False)


def test_a_file_that_is_refused_at_once_is_told_of_to_one_who_left(plain):
    upload(plain.gm, exported(plain)[:-200]).getvalue()
    assert "cut off or damaged" in your_campaigns(plain.gm.client)
    assert "failed" not in your_campaigns(plain.gm.client)


def test_each_copy_of_a_campaign_gets_a_name_of_its_own(plain):
    for _ in range(2):
        upload(plain.gm, exported(plain)).getvalue()
    names = Campaign.objects.order_by("pk").values_list("name", flat=True)[1:]
    assert list(names) == ["The Long Road (imported)", "The Long Road (imported 2)"]


def test_an_import_that_falls_silent_is_cleared_away_and_told_of_once(plain):
    steps = import_campaign(BytesIO(exported(plain)), ("Morgan", plain.gm.user.pk))
    next(steps), next(steps)
    jobs.clear_away()
    assert Character.objects.count() == 4
    Job.objects.update(heard_at=timezone.now() - SILENCE)
    jobs.clear_away()
    assert (Campaign.objects.count(), Character.objects.count()) == (1, 2)
    assert "The server stopped" in your_campaigns(plain.gm.client)
    assert "failed" not in your_campaigns(plain.gm.client)
    with pytest.raises(Refusal, match="stood still"):
        list(steps)
    assert Campaign.objects.count() == 1


def test_a_full_disk_is_named_and_the_remains_go_when_there_is_room(plain, monkeypatch):
    def full(*_):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        between_turns(patch, full)
        patch.setattr(jobs, "erase", full)
        page = upload(plain.gm, exported(plain)).getvalue().decode()
    assert ("may be full" in page, "</html>" in page) == (True, True)
    assert Campaign.objects.count() == 2
    jobs.clear_away()
    assert Campaign.objects.count() == 1
    assert "may be full" in your_campaigns(plain.gm.client)


def test_an_index_finds_whatever_refers_to_a_row(db):
    """The database looks for such rows at each deletion, so without one a purge takes hours."""
    lacking = []
    for model in apps.get_models():
        with connection.cursor() as cursor:
            found = connection.introspection.get_constraints(cursor, model._meta.db_table).values()
        indexed = [each["columns"] for each in found if each["index"] or each["unique"]]
        first = {columns[0] for columns in indexed if columns}  # none, if on an expression
        keys = [field for field in model._meta.local_fields if field.is_relation]
        lacking += [str(key) for key in keys if key.column not in first and not key.primary_key]
    assert lacking == []


@pytest.mark.journey
def test_no_turn_of_a_purge_deletes_many_rows(plain, monkeypatch):
    import_cells(plain.gm, history())
    plain.ada.rolls(1, 1)
    keeping.index_everything()
    list(import_campaign(BytesIO(exported(plain)), ("Noor", new_user("Noor").pk)))
    plain.given(deleted_at=timezone.now() - timedelta(days=31))
    deleted, delete = [], type(Campaign.objects.all()).delete

    def counted(rows):
        deleted.append((outcome := delete(rows))[0])
        return outcome

    monkeypatch.setattr(erasing, "AT_ONCE", 15)
    monkeypatch.setattr(type(Campaign.objects.all()), "delete", counted)
    purge_deleted()
    assert max(deleted) == 15
    assert (Campaign.objects.count(), Award.objects.count()) == (1, 60)


def test_a_row_that_changes_while_it_is_indexed_is_read_again(plain, monkeypatch):
    derive, rename = keeping._derive, once(lambda: plain.ada.edits("name", "Lark"))

    def slowly(table, model, ids):
        derived = derive(table, model, ids)
        if model is Character:
            rename()
        return derived

    monkeypatch.setattr(keeping, "_derive", slowly)
    keeping.index_everything()
    assert {name.title for name in Name.objects.filter(model="character")} == {"Lark", "Osk"}


def test_a_killed_backup_is_cleared_and_a_failed_one_stops_no_other_chore(plain, monkeypatch):
    def full(_reason):
        raise OSError("No space left on device")

    drafts = [backups.folder() / name / "draft" for name in ("tmpold", "tmpnew")]
    for draft in drafts:
        draft.parent.mkdir()
        draft.touch()
    os.utime(drafts[0], (0, time.time() - 2 * backups.ABANDONED))
    monkeypatch.setattr(backups, "keep", full)
    upkeep.do_chores()
    assert [draft.parent.exists() for draft in drafts] == [False, True]
    assert Name.objects.exists()
    drafts[1].unlink()
    drafts[1].parent.rmdir()


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer anyway.")
def test_two_erasers_of_one_campaign_take_turns(transactional_db, monkeypatch):
    campaign, delete, deleting, met = Cast(GRIMWILD).campaign, QuerySet.delete, set(), []

    def watched(rows):
        deleting.add(threading.get_ident())
        time.sleep(0.02)
        met.append(len(deleting))
        deleting.remove(threading.get_ident())
        return delete(rows)

    def erase(_):
        with closing(connections["default"]):
            jobs.erase(campaign.pk)

    monkeypatch.setattr(QuerySet, "delete", watched)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(erase, range(2)))
    assert (set(met), Campaign.objects.count()) == ({1}, 0)
