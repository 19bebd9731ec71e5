"""Sessions, the recap and the XP ledger."""

import csv
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Award
from sessions.cycle.actions import record_session
from sessions.models import GameSession
from tests.cast import newest, soup, words


def test_a_double_tap_starts_and_ends_one_session(table):
    gm, ada, ben = table.gm, table.ada, table.ben
    both = [ada.pc, ben.pc]
    table.play_session()
    assert (ada.sheet.spark, table.campaign.suspense) == (0, 0)
    ben.given(spark=2)
    gm.does("start-session", number=2, present=both)
    assert "under way already" in gm.is_refused("start-session", number=2, present=both)
    gm.does("finish-recap")
    assert "recap is over" in gm.is_refused("finish-recap")
    gm.does("end-session", number=2, present=both)
    assert "ended already" in gm.is_refused("end-session", number=2, present=both)
    assert "played already" in gm.is_refused("start-session", number=2)
    assert (ada.sheet.spark, ben.sheet.spark, table.campaign.suspense) == (1, 2, 1)
    assert (GameSession.objects.count(), ada.character.xp, ben.character.xp) == (2, 2, 2)


def test_a_new_session_refills_story_but_pays_and_heals_nothing(plain):
    ada = plain.ada
    plain.play_session()
    ada.given("bardic-lore", story=0, bloodied=True)
    plain.gm.does("start-session", present=[ada.pc, plain.ben.pc])
    assert (ada.sheet.spark, ada.sheet.story, ada.sheet.bloodied) == (0, 3, True)


def test_the_recap_pays_each_once(plain):
    gm, ada, ben = plain.gm, plain.ada, plain.ben
    plain.play_session()
    ben.given(spark=1)
    gm.does("start-session", present=[ada.pc, ben.pc])
    ada.does("share-moment", ada.pc)
    assert "already" in ada.is_refused("share-moment", ada.pc)
    gm.does("finish-recap")
    assert (ada.sheet.spark, ben.sheet.spark, plain.campaign.suspense) == (1, 2, 1)


def test_the_summing_up_is_drafted_from_best_moments_and_the_last_session(plain):
    gm, ada, ben = plain.gm, plain.ada, plain.ben
    gm.does("start-session", present=[ada.pc, ben.pc])
    ben.does("tangle", ben.pc, text="He owes the ferryman.")
    gm.does("end-session", present=[ada.pc, ben.pc])
    ada.edits("best_moment", "The leap")
    gm.does("start-session", present=[ada.pc, ben.pc])
    ada.does("share-moment", ada.pc)
    gm.does("finish-recap")
    assert (
        newest(GameSession).previously
        == "- Wren: The leap\n- Osk is in a tangle. He owes the ferryman."
    )


def test_a_players_summing_up_pays_no_suspense(plain):
    plain.play_session()
    plain.gm.does("start-session", present=plain.ada.pc)
    plain.gm.does("finish-recap", by_a_player=True, previously="We ran.")
    assert (plain.campaign.suspense, plain.ben.sheet.spark) == (0, 0)


def test_a_latecomer_still_gets_the_recaps_spark(plain):
    plain.play_session()
    plain.gm.does("start-session", present=plain.ada.pc)
    plain.gm.does("finish-recap")
    plain.gm.does("attendance", newest(GameSession).pk, present=[plain.ada.pc, plain.ben.pc])
    assert "Share it and take spark" in plain.ben.reads()


def test_one_form_pays_all_who_came(plain):
    late, absent, other = (plain.player(name, name) for name in ("Late", "Absent", "Other"))
    came = [plain.ada, plain.ben, late, other]
    plain.gm.does("start-session", present=[plain.ada.pc, plain.ben.pc, other.pc])
    session = newest(GameSession).pk
    plain.gm.does("attendance", session, present=[each.pc for each in came])
    ticked = plain.gm.sees("end-session").select("[name=present][checked]")
    plain.gm.does("end-session", present=[box["value"] for box in ticked], standout=True)
    assert [each.character.xp for each in (*came, absent)] == [2, 2, 2, 2, 0]


def test_one_tap_credits_the_absent_once(plain):
    came, absent = [plain.ada], plain.ben
    plain.play_session(*came, standout=True)
    session = newest(GameSession).pk
    plain.gm.does("credit-session", session, absent.pc)
    assert "owed nothing" in plain.gm.is_refused("credit-session", session, absent.pc)
    assert [each.character.xp for each in (*came, absent)] == [2, 2]


def test_xp_is_the_gms_to_give(plain):
    gm, ada = plain.gm, plain.ada
    gm.does("award-xp", characters=ada.pc, amount=4, kind="catch-up")
    assert ada.sees().select("[data-pane=sheet] .xp-box")[8].name == "i"
    assert "Only a GM" in ada.is_refused("award-xp", characters=ada.pc)


def test_a_lost_level_only_flags_a_talent(plain):
    gm, ada = plain.gm, plain.ada
    gm.does("award-xp", characters=ada.pc, amount=4, kind="catch-up")
    gm.does("award-xp", characters=ada.pc, reason="The bridge")
    assert ada.character.level == 3
    for talent in ("mighty", "healer", "bulwark"):
        ada.does("take-talent", ada.pc, talent=talent)
    gm.does("withdraw-xp", newest(Award).pk, reason="Wrong PC")
    assert (ada.character.level, len(ada.sheet.talents)) == (2, 3)
    assert "Bulwark Beyond this level" in ada.reads()


def test_the_history_tells_of_an_award_and_its_withdrawal(plain):
    gm, ada = plain.gm, plain.ada
    gm.does("award-xp", characters=ada.pc, reason="The bridge")
    gm.does("withdraw-xp", newest(Award).pk, reason="Wrong PC")
    history = ada.reads("history", character=ada.pc, kind="xp")
    assert "Morgan gave Wren 1 XP: The bridge" in history
    assert "Morgan withdrew 1 XP from Wren: Wrong PC" in history


def test_a_box_says_which_award_filled_it(plain):
    plain.play_session(standout=True, reason="The heist")
    box = plain.ada.sees().select("[data-pane=sheet] .xp-box")[1]
    chosen = words(
        plain.ada.sees("xp-history", plain.ada.pc, **{"from": 1, "to": 2}).select_one(".chosen")
    )
    assert box["hx-get"].endswith("from=1&to=2")
    assert all(fact in chosen for fact in ("The heist", "Session 1", "Morgan"))


@pytest.mark.parametrize(
    ("slow", "thresholds"), [(False, (2, 5, 9, 14, 20, 27)), (True, (4, 10, 18, 28, 40, 54))]
)
def test_26_weekly_sessions_give_the_books_levels(plain, slow, thresholds):
    plain.configure(slow_pace=slow)
    earned = {plain.ada: 0, plain.ben: 0}
    for number in range(1, 27):
        present, standout = [plain.ada] + [plain.ben] * bool(number % 5), number % 4 == 0
        plain.play_session(*present, standout=standout)
        for person in present:
            earned[person] += 1 + standout
        for person, xp in earned.items():
            assert (person.character.xp, person.character.level) == (
                xp,
                1 + sum(xp >= each for each in thresholds),
            )
    assert list(earned.values()) == [32, 26]
    assert len(plain.ben.sees().select("[data-pane=sheet] .xp-box.filled")) == (13 if slow else 26)
    assert "Bonus XP has come in 6 of 26 sessions" in plain.gm.reads("ledger")
    assert "Fewest bonuses: Osk (5)" in plain.gm.reads("ledger")


def test_a_new_pace_is_previewed(plain):
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=5)
    assert [words(cell) for cell in plain.gm.sees("configure").tbody.tr.select("td")] == [
        "Wren",
        "3",
        "2",
    ]


def test_a_slow_box_is_slashed_before_it_is_filled(plain):
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=5)
    plain.configure(slow_pace=True)
    assert [
        box["class"][1] for box in plain.ada.sees().select("[data-pane=sheet] .xp-box")[:4]
    ] == [
        "filled",
        "filled",
        "slashed",
        "empty",
    ]


def test_undoing_the_end_reopens_the_session_and_takes_its_xp_back(plain):
    plain.gm.does("undo", plain.play_session(standout=True))
    assert (plain.campaign.session_open, newest(GameSession).stage, plain.ada.character.xp) == (
        True,
        "open",
        0,
    )


def test_a_sessions_end_cant_be_undone_once_another_was_played(plain):
    plain.gm.does("start-session")
    ended = plain.gm.does("end-session", present=plain.ada.pc)
    plain.play_session()
    assert "Later play builds on this" in plain.gm.is_refused("undo", ended, rest=True)


def test_a_cell_is_corrected_in_place_whatever_happened_since(plain):
    gm, ada = plain.gm, plain.ada
    plain.play_session()
    plain.play_session()
    gm.does("correct-xp", 1, ada.pc, value=3, was=1)
    assert "Someone else changed this" in gm.is_refused("correct-xp", 1, ada.pc, value=0, was=1)
    assert "has only 4 XP" in gm.is_refused("correct-xp", 1, ada.pc, value=-9)
    assert "whole number" in gm.is_refused("correct-xp", 1, ada.pc, value="lots")
    assert [cell["value"] for cell in gm.sees("ledger").select(".ledger input")] == [
        "1",
        "1",
        "3",
        "1",
    ]


def test_a_new_character_catches_up(plain):
    plain.play_session(standout=True)
    plain.gm.does("catch-up", (cleo := plain.player("Cleo", "Tam")).pc)
    assert cleo.character.xp == 2


def test_level_seven_is_projected_from_the_tables_rhythm(plain):
    for week in range(3):
        record_session(
            plain.gm.actor,
            datetime(2030, 1, 1, 12, tzinfo=UTC) + timedelta(weeks=2 * week),
            [plain.ada.pc],
        )
    assert "level 7 is 24 sessions away: 31 December 2030" in plain.gm.reads("ledger")


def test_a_planned_session_is_kept_in_utc(plain):
    plain.gm.does("plan-session", name="The Vault", at="2030-07-01T19:30", zone="Europe/Berlin")
    assert plain.ada.sees("home").select_one(".leaf time")["datetime"] == "2030-07-01T17:30:00Z"


def test_a_planned_session_is_started_by_name(plain):
    plain.gm.does("plan-session", name="The Vault", on=plain.campaign.day_of())
    plain.gm.does("start-session")
    assert [str(session) for session in GameSession.objects.all()] == ["Session 1: The Vault"]


def test_no_name_becomes_a_formula_in_the_csv(plain):
    plain.ada.edits("name", '=HYPERLINK("x"), Zoë')
    plain.gm.does("record-session", name="+1", at="2030-01-02", present=plain.ada.pc)
    text = plain.gm.get("ledger-csv").content.decode("utf-8-sig")
    assert list(csv.reader(StringIO(text))) == [
        ["Session", "Date", "Title", '\'=HYPERLINK("x"), Zoë', "Osk"],
        ["1", "2030-01-02", "'+1", "1", "0"],
    ]


def test_finishing_the_recap_keeps_what_the_gm_wrote_on_the_sessions_page(plain):
    plain.play_session()
    plain.gm.does("start-session", present=plain.ada.pc)
    plain.gm.edits("previously", "The bridge fell.", "gamesession", newest(GameSession).pk)
    assert "The bridge fell." in plain.ada.reads("table")
    plain.gm.does("finish-recap")
    assert newest(GameSession).previously == "The bridge fell."


def test_ending_says_that_it_pays_a_recap_left_open(plain):
    plain.play_session()
    plain.gm.does("start-session", present=plain.ada.pc)
    assert "The recap is still open" in plain.gm.reads("end-session")
    plain.gm.does("end-session", present=plain.ada.pc)
    assert "so the GM takes its suspense. (Spark for" in plain.ada.reads("history")


def test_the_log_tells_a_recap_without_its_markdown(plain):
    plain.play_session()
    plain.gm.does("start-session", present=[plain.ada.pc])
    plain.gm.does("finish-recap", previously="- The **bell** rang.\n- 2 < 3 & <b>more</b>")
    assert "Previously on… The bell rang. · 2 < 3 & <b>more</b>" in plain.ada.reads("history")


def test_a_wild_year_is_refused(plain):
    assert "Check the year" in plain.gm.is_refused("record-session", at="0026-01-02")


def test_a_session_entered_out_of_order_projects_nothing(plain):
    for day in ("2030-01-02", "1975-01-02"):
        plain.gm.does("record-session", at=day, present=plain.ada.pc)
    assert "At this rhythm" not in plain.gm.reads("ledger")


def test_the_dated_plan_is_started_first_and_keeps_its_absences(plain):
    plain.gm.does("plan-session", name="Some day")
    plain.gm.does("plan-session", name="The Vault", on=plain.campaign.day_of())
    plain.gm.does("attendance", newest(GameSession).pk, present=[plain.ben.pc])
    tray = plain.gm.sees("start-session")
    assert tray.select_one("[name=name]")["value"] == "The Vault"
    assert [box["value"] for box in tray.select("[name=present][checked]")] == [str(plain.ben.pc)]


def test_the_draft_recap_passes_over_a_deleted_character(plain):
    plain.gm.does("start-session")
    plain.ada.rolls(6, 6)
    plain.ben.rolls(6, 6)
    plain.gm.does("end-session")
    plain.gm.does("delete-character", plain.ben.pc)
    plain.gm.does("start-session")
    assert plain.gm.reads("finish-recap").count("rolled a critical") == 1


def test_two_characters_of_one_name_get_a_column_each_that_imports_back(plain):
    plain.ben.edits("name", "wren")
    plain.play_session(bonus=[plain.ben.pc])
    sheet = plain.gm.get("ledger-csv").content
    assert "Wren,wren (2)" in sheet.decode()
    preview = soup(plain.gm.post("import-xp", file=SimpleUploadedFile("xp.csv", sheet)).text)
    chosen = [int(option["value"]) for option in preview.select("option[selected]")]
    assert chosen == [plain.ada.pc, plain.ben.pc]
