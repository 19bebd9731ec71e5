"""Importing XP through its tray: what the preview shows, and what is then saved."""

import json
from contextlib import nullcontext
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.acting import Actor
from characters.models import Award, Character
from rules import Refusal
from sessions.ledger.cells import Cells
from sessions.models import GameSession
from tableside.cli import imports, main
from tableside.porting.characters import read_character, saving
from tableside.porting.xp import plan
from tableside.porting.xp.importing import import_xp
from tests.cast import soup, words
from tests.porting.workbooks import SAMPLES, sample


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


def import_file(gm, content, **answers):
    preview = gm.post("import-xp", file=SimpleUploadedFile("xp", content), **answers)
    seen = preview.context["form"].digest
    return gm.does("import-xp", file=SimpleUploadedFile("xp", content), seen=seen, **answers)


def previewed(gm, cells, part, **answers):
    return " ".join(
        soup(gm.post("import-xp", cells=cells, **answers).text).find(id=part).text.split()
    )


def sessions(cast):
    found = GameSession.of(cast.campaign).order_by("pk")
    return [(each.number, each.stage, each.title, each.day) for each in found]


def totals(cast):
    return {pc.name: pc.xp for pc in Character.of(cast.campaign)}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_gives_the_right_ledger_and_one_undo_takes_it_back(plain, path):
    imported = import_file(plain.gm, path.read_bytes(), order="day")
    cells, names = Cells(plain.campaign), {pc.name: pc.pk for pc in Character.of(plain.campaign)}
    pcs = ("Ярослава", "Остап") if "1251" in path.name else ("Wren", "Osk")
    ledger = [[cells.xp(number, names[name]) for number in (1, 2, 3)] for name in pcs]
    assert ledger == [[1, 2, 1], [1, 1, 0]]
    plain.gm.does("undo", imported)
    assert (totals(plain), sessions(plain)) == ({"Wren": 0, "Osk": 0}, [])


def test_session_zero_is_kept_and_the_first_played_is_still_session_one(plain):
    import_cells(plain.gm, "Session,Title,Wren\n0,Making characters,0")
    plain.play_session()
    assert [each[0] for each in sessions(plain)] == [0, 1]
    assert "Session 0: Making characters" in plain.gm.get("journal-markdown").text


def test_awards_of_one_session_add_up_and_keep_their_reasons_however_often_imported(plain):
    for _ in range(2):
        import_file(plain.gm, sample("xp-a-row-for-each-award"))
    shares = Cells(plain.campaign).shares(2, plain.ada.pc)
    assert [share.reason for share in shares] == ["Played", "Talked the ferryman round"]


def test_a_cell_that_is_partly_there_gains_only_the_award_that_it_lacks(plain):
    plain.play_session()
    import_cells(plain.gm, "Session,PC,XP,Reason\n1,Wren,1,Played\n1,Wren,1,The ferryman")
    shares = Cells(plain.campaign).shares(1, plain.ada.pc)
    assert [share.reason for share in shares] == ["Played the session", "The ferryman"]


def arrive(cast, name, xp):
    own = json.loads(cast.gm.get("export-character", cast.ada.pc).content)
    content = json.dumps(own | {"name": name, "xp": xp}).encode()
    actor = Actor.operator("A test", cast.campaign.pk)
    saving.import_character(actor, read_character(content, False, {}))
    return Character.of(cast.campaign).get(name=name)


HISTORY = "Session,Mira,Tam\n1,5,3\n2,4,2"


def test_a_whole_history_replaces_the_xp_of_character_files(plain):
    sheets = [arrive(plain, "Mira", 9).data, arrive(plain, "Tam", 5).data]
    assert "Mira 9 → 9 4 → 4 Tam 5 → 5 3 → 3" in previewed(plain.gm, HISTORY, "xp-totals")
    import_cells(plain.gm, HISTORY)
    arrivals = Character.of(plain.campaign).order_by("pk")[2:]
    assert [(pc.xp, pc.data) for pc in arrivals] == [(9, sheets[0]), (5, sheets[1])]


def test_xp_of_character_files_that_the_gm_keeps_outlasts_a_second_import(plain):
    arrive(plain, "Mira", 9)
    import_cells(plain.gm, HISTORY, files="keep")
    import_cells(plain.gm, HISTORY)
    assert totals(plain)["Mira"] == 18


def test_a_history_from_a_later_session_adds_to_the_xp_of_character_files(plain):
    arrive(plain, "Mira", 9)
    import_cells(plain.gm, "Session,Mira\n7,1")
    assert totals(plain)["Mira"] == 10


def test_running_totals_from_a_later_session_go_on_from_the_xp_so_far(plain):
    arrive(plain, "Mira", 9)
    import_cells(plain.gm, "Session,Mira\n7,10\n8,12", figures="totals")
    assert totals(plain)["Mira"] == 12


@pytest.mark.parametrize(("answers", "xp"), [({}, 6), ({"start": "replace"}, 1)])
def test_a_starting_levels_xp_stays_unless_the_gm_says_otherwise(plain, answers, xp):
    campaign = plain.campaign
    campaign.starting_level = 3
    campaign.save()
    plain.gm.does("new-character", name="Mira")
    import_cells(plain.gm, "Session,Mira\n1,1", **answers)
    assert totals(plain)["Mira"] == xp


def test_rows_with_only_new_dates_follow_the_last_session_once(plain):
    import_cells(plain.gm, "Session,Wren\n" + "\n".join(f"{n},1" for n in range(1, 6)))
    for _ in range(2):
        import_cells(plain.gm, "Date,Wren\n2026-03-04,2\n2026-03-11,1")
    assert [(each[0], each[3]) for each in sessions(plain)[5:]] == [
        (6, date(2026, 3, 4)),
        (7, date(2026, 3, 11)),
    ]
    assert totals(plain)["Wren"] == 8


def test_future_dates_with_no_xp_are_planned_once(plain):
    for _ in range(2):
        import_cells(plain.gm, "Session,Date,Title,Wren\n1,2026-03-04,,1\n2,2990-01-07,Keep,\n3,,,")
    assert sessions(plain) == [
        (1, "ended", "", date(2026, 3, 4)),
        (None, "planned", "Keep", date(2990, 1, 7)),
    ]
    assert plain.campaign.session_number == 1


def test_a_new_title_and_date_for_a_session_are_shown_and_saved(plain):
    import_cells(plain.gm, "Session,Date,Title,Wren\n1,2026-03-04,Old,1")
    cells = "Session,Date,Title,Wren\n1,2026-03-05,New,1"
    assert "Old → New 4 Mar 2026 → 5 Mar 2026" in previewed(plain.gm, cells, "xp-sessions")
    import_cells(plain.gm, cells)
    assert sessions(plain) == [(1, "ended", "New", date(2026, 3, 5))]


@pytest.mark.parametrize("heading", ["Zoe", "ZOË", "Zoe (Ada)", "Ada / Zoe", "Ada", "Zoe Ash"])
def test_a_column_finds_its_character(plain, heading):
    plain.ada.edits("name", "Zoë")
    import_cells(plain.gm, f"Session,{heading}\n1,2")
    assert totals(plain) == {"Zoë": 2, "Osk": 0}


def test_one_column_of_xp_goes_to_the_whole_party(plain):
    import_cells(plain.gm, "Session,XP\n1,2\n2,1")
    assert totals(plain) == {"Wren": 3, "Osk": 3}


def test_an_award_to_everyone_adds_to_each_ones_own(plain):
    import_cells(plain.gm, "Session,Who,XP\n1,Everyone,1\n1,Wren,1")
    assert totals(plain) == {"Wren": 2, "Osk": 1}


def test_a_preview_that_play_has_overtaken_is_shown_again(plain):
    cells = "Session,Wren\n1,3"
    form = plain.gm.post("import-xp", cells=cells).context["form"]
    plain.play_session()
    assert "1 → 3" in words(plain.gm.post("import-xp", cells=cells, seen=form.digest).text)
    with pytest.raises(Refusal, match="changed since that preview"):
        import_xp(Actor.operator("A test", plain.campaign.pk), **form.arguments())


def test_a_total_below_zero_is_named_in_the_preview_which_offers_no_import(plain):
    page = soup(plain.gm.post("import-xp", cells="Session,Wren\n1,-1").text)
    assert ("Wren would have less than 0 XP" in page.text, page.find(id="confirm")) == (True, None)


@pytest.mark.parametrize(
    "name",
    ["Total", "Date", "Session", "Level", "XP", "Character", "S1", "7", "Osk bonus", "Party"],
)
def test_our_own_csv_reads_back_whatever_a_character_is_called(plain, name):
    plain.ada.edits("name", name)
    plain.play_session()
    plain.play_session(bonus=[plain.ada.pc])
    ours = plain.gm.get("ledger-csv").text
    assert f"{name} 3 → 3 2 → 2 Osk 2 → 2" in previewed(plain.gm, ours, "xp-totals")
    seq = plain.campaign.seq
    import_cells(plain.gm, ours)
    assert plain.campaign.seq == seq


def test_another_campaigns_csv_asks_whether_total_is_a_character(plain):
    cells = "Session,Date,Title,Total,Date\n1,2026-03-04,,2,1"
    assert "Is it a character?" in previewed(plain.gm, cells, "xp-total")
    import_cells(plain.gm, cells, total="character")
    assert totals(plain) == {"Wren": 0, "Osk": 0, "Total": 2, "Date": 1}


def test_our_own_csv_of_over_20000_cells_reads_back(plain):
    header = "Session," + ",".join(f"PC {n}" for n in range(50))
    rows = (f"{n}" + f",{int(n == 1)}" * 50 for n in range(1, 411))
    import_cells(plain.gm, "\n".join([header, *rows]))
    ours, seq = plain.gm.get("ledger-csv").content, plain.campaign.seq
    import_file(plain.gm, ours)
    assert (ours.count(b",") > 20_000, plain.campaign.seq) == (True, seq)


def test_too_many_changes_name_their_limit(plain, monkeypatch):
    monkeypatch.setattr(plan, "MAX_CHANGES", 1)
    assert "limit of 1 cells" in previewed(plain.gm, "Session,Wren,Osk\n1,1,1", "xp-preview")


def test_a_paste_of_3_mb_is_read(plain):
    cells = "Session,Wren,Notes\n" + "".join(f"{n},1,{'word ' * 6000}\n" for n in range(1, 106))
    assert "Wren 0 → 105" in previewed(plain.gm, cells, "xp-totals")


def test_a_paste_of_7_mb_names_the_limit(plain):
    assert "5 MB" in plain.gm.post("import-xp", cells="a" * 7_000_000).text


def test_the_command_asks_and_then_imports(plain, monkeypatch, tmp_path):
    monkeypatch.setattr(imports, "start_django", lambda: None)
    monkeypatch.setattr(imports, "database_in_reach", nullcontext)
    (path := tmp_path / "xp.csv").write_text("Date,Wren\n03/04/2026,2")
    arguments = ["import-xp", str(path), "--campaign", str(plain.campaign.pk)]
    with pytest.raises(SystemExit, match="--answer 'order=day'"):
        main(arguments)
    main([*arguments, "--answer", "order=day"])
    assert (totals(plain)["Wren"], sessions(plain)[0][3]) == (2, date(2026, 4, 3))


def test_imported_xp_is_dated_by_its_session(plain):
    import_cells(plain.gm, "Session,Date,Wren\n1,2022-03-16,1")
    assert "Session 1 · 16 March 2022" in plain.ada.reads("xp-history", plain.ada.pc)
