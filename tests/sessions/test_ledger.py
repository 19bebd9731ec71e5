"""The ledger is exact, and shows why."""

from datetime import UTC, date, datetime

import pytest

from characters.models import Award, Nomination
from characters.xp.nominating import MAX_WAITING
from sessions.cycle.actions import record_session
from sessions.models import Attendance, GameSession, Scene
from tests.cast import newest, words


def cell(cast, number, person):
    """As the GM sees it, without the number that they can type over."""
    row = cast.gm.sees("ledger").find(id=f"session-{GameSession.objects.get(number=number).pk}")
    return words(row.select("td")[[cast.ada, cast.ben].index(person)])


def csv_lines(cast):
    return cast.gm.get("ledger-csv").content.decode("utf-8-sig").splitlines()[1:]


def in_box(person, box):
    tray = person.sees("xp-history", person.pc, **{"from": box - 1, "to": box})
    return " ".join(map(words, tray.select(".chosen")))


def stored_correction(person, amount, number):
    """As the first release lowered a cell."""
    Award.objects.create(
        campaign=person.campaign,
        character_id=person.pc,
        amount=amount,
        kind="correction",
        reason="Corrected in the ledger",
        session_number=number,
        at=datetime.now(UTC),
    )


LOWERINGS = {
    "typed": lambda cast, to, by: cast.gm.does("correct-xp", 1, cast.ada.pc, value=to),
    "stored": lambda cast, to, by: stored_correction(cast.ada, -by, 1),
}


@pytest.mark.parametrize("lower", LOWERINGS.values(), ids=LOWERINGS)
def test_boxes_cite_only_xp_that_stands(plain, lower):
    for _ in range(5):
        plain.play_session()
    lower(plain, 0, 1)
    assert "Session 2" in in_box(plain.ada, 1)
    assert "Session 5" in in_box(plain.ada, 4)
    assert in_box(plain.ada, 5) == ""


@pytest.mark.parametrize("lower", LOWERINGS.values(), ids=LOWERINGS)
def test_lowering_a_cell_takes_its_bonus_first(plain, lower):
    plain.play_session(bonus=plain.ada.pc, reason="The bridge")
    bonus = Award.objects.get(kind="bonus")
    assert cell(plain, 1, plain.ada) == "★ The bridge"
    lower(plain, 1, 1)
    assert "withdrawn already" in plain.gm.is_refused("withdraw-xp", bonus.pk)
    assert (cell(plain, 1, plain.ada), plain.ada.character.xp) == ("", 1)


def test_withdrawing_a_lowered_award_takes_only_what_is_left(plain):
    plain.play_session()
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=3, session_number=1)
    bonus = newest(Award)
    plain.gm.does("correct-xp", 1, plain.ada.pc, value=3)
    assert "Lowered to 2" in plain.gm.reads("xp-history", plain.ada.pc)
    plain.gm.does("withdraw-xp", bonus.pk)
    assert plain.ada.character.xp == 1


def test_a_bonus_cant_be_taken_twice_by_undo(plain):
    plain.play_session()
    given = plain.gm.does("award-xp", characters=plain.ada.pc, session_number=1)
    lowered = plain.gm.does("correct-xp", 1, plain.ada.pc, value=1)
    assert "withdrawn since" in plain.gm.is_refused("undo", given)
    raised = plain.gm.does("undo", lowered)
    plain.gm.does("correct-xp", 1, plain.ada.pc, value=1)
    assert "withdrawn since" in plain.gm.is_refused("undo", raised)


@pytest.mark.parametrize(("slow", "gold"), [(False, [False, True, False]), (True, [False, True])])
def test_the_box_that_holds_a_bonus_is_gold(plain, slow, gold):
    plain.configure(slow_pace=slow)
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=1 if slow else 2, kind="catch-up")
    plain.play_session(standout=True)
    boxes = plain.ben.sees("ledger").select(".totals th")[1].select(".xp-box")
    assert ["bonus" in box["class"] for box in boxes] == gold


def test_a_credit_stays_while_it_is_owed_with_its_amount(plain):
    plain.play_session(plain.ada)
    session = newest(GameSession).pk
    plain.gm.does("award-xp", characters=plain.ben.pc, session_number=1, reason="A letter")
    assert cell(plain, 1, plain.ben).startswith("Away Credit 1")
    plain.gm.does("credit-session", session, plain.ben.pc)
    assert (cell(plain, 1, plain.ben), plain.ben.character.xp) == ("Away ★ A letter", 2)
    plain.gm.does("withdraw-xp", newest(Award).pk)
    assert "Credit 1 XP" in plain.gm.reads("session", session)


def test_a_bonus_that_one_pc_had_is_no_part_of_a_credit(plain):
    plain.play_session(plain.ada, plain.player("Cleo", "Tam"), bonus=plain.ada.pc)
    assert "Credit 1" in cell(plain, 1, plain.ben)


def test_a_player_is_shown_no_credit_and_no_fewest_bonuses(plain):
    plain.play_session(plain.ada, bonus=plain.ada.pc)
    for said in ("Fewest bonuses", "Credit"):
        assert (said in plain.gm.reads("ledger"), said in plain.ben.reads("ledger")) == (
            True,
            False,
        )


def test_xp_for_a_session_without_a_row_is_outside_the_sessions(plain):
    plain.gm.does("start-session", number=5)
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=2, session_number=3)
    assert csv_lines(plain)[-1] == "Other,,,2,0"


def test_xp_outlives_the_undone_start_of_its_session(plain):
    started = plain.gm.does("start-session")
    plain.gm.does("award-xp", characters=plain.ada.pc, session_number=1)
    plain.gm.does("undo", started)
    assert csv_lines(plain) == ["Other,,,1,0"]


def test_a_bonus_for_someone_absent_is_paid(plain):
    plain.play_session(plain.ada, bonus=plain.ben.pc)
    plain.gm.does("record-session", at="2030-01-02", present=plain.ada.pc, bonus=plain.ben.pc)
    assert plain.ben.character.xp == 2


def test_a_question_for_someone_absent_is_paid(ff):
    campaign = ff.campaign
    ff.gm.does("add", "campaign", campaign.pk, "questions")
    question = ff.campaign.shared.questions[-1].id
    ff.gm.edits(f"questions/{question}/text", "Brave?", "campaign", campaign.pk)
    ff.play_session(ff.ada, **{f"question-{question}": ff.ben.pc})
    assert ff.ben.character.xp == 1


def test_past_attendance_leaves_out_whoever_joined_later(plain):
    plain.play_session()
    session, cleo = newest(GameSession).pk, plain.player("Cleo", "Tam")
    tray = plain.gm.sees("attendance", session)
    ticked = [int(box["value"]) for box in tray.select("[name=present][checked]")]
    assert ticked == [plain.ada.pc, plain.ben.pc]
    plain.gm.does("attendance", session, present=ticked)
    assert not Attendance.objects.filter(character=cleo.pc).exists()


def test_past_attendance_moves_the_xp_that_its_tray_says(plain):
    plain.play_session(plain.ada, bonus=plain.ada.pc)
    session = newest(GameSession).pk
    said = "Unticking takes back XP: Wren 1. Bonuses stay. Ticking gives XP: Osk 1."
    assert said in plain.gm.reads("attendance", session)
    plain.gm.does("attendance", session, present=plain.ben.pc)
    assert (plain.ada.character.xp, plain.ben.character.xp) == (1, 1)
    plain.gm.does("attendance", session, present=plain.ada.pc)
    assert (plain.ada.character.xp, plain.ben.character.xp) == (2, 0)


def test_someone_credited_isnt_paid_again_for_being_marked_present(plain):
    plain.play_session(plain.ada)
    session = newest(GameSession).pk
    plain.gm.does("credit-session", session, plain.ben.pc)
    plain.gm.does("attendance", session, present=[plain.ada.pc, plain.ben.pc])
    assert plain.ben.character.xp == 1


def test_an_award_in_a_wild_year_is_refused(plain):
    refusal = plain.gm.is_refused("award-xp", characters=plain.ada.pc, at="0026-01-02")
    assert "Check the year" in refusal


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_an_awards_date_is_the_same_in_every_zone(plain, zone):
    plain.given(time_zone=zone)
    stored_correction(plain.ada, 1, None)
    Award.objects.update(at=datetime(2026, 4, 1, 12, tzinfo=UTC))
    plain.gm.does("award-xp", characters=plain.ada.pc, at="2026-05-01")
    assert newest(Award).on == date(2026, 5, 1)
    tray = plain.ada.reads("xp-history", plain.ada.pc)
    assert ("1 April 2026" in tray, "1 May 2026" in tray) == (True, True)


def test_the_ledger_shows_the_day_that_the_table_lived(plain):
    plain.given(time_zone="America/Los_Angeles")
    record_session(plain.gm.actor, datetime(2026, 12, 19, 3, 30, tzinfo=UTC), [plain.ada.pc])
    assert "18 December 2026" in plain.ada.reads("ledger")
    assert "18 December 2026" in plain.ada.reads("xp-history", plain.ada.pc)


def test_a_session_zero_has_a_row_that_can_be_corrected(plain):
    GameSession.objects.create(campaign=plain.campaign, number=0, stage="ended")
    plain.gm.does("correct-xp", 0, plain.ada.pc, value=2)
    assert csv_lines(plain) == ["0,,,2,0"]
    assert "Session 0" in plain.ada.reads("xp-history", plain.ada.pc)
    assert "+2 XP Wren" in plain.ada.reads("session", newest(GameSession).pk)


def test_a_removed_session_takes_its_xp_and_frees_its_number(plain):
    plain.play_session()
    plain.play_session(bonus=plain.ada.pc)
    session = newest(GameSession).pk
    assert "Wren 3 → 1, Osk 2 → 1" in plain.gm.reads("remove-session", session)
    plain.gm.does("remove-session", session)
    assert (plain.ada.character.xp, len(csv_lines(plain))) == (1, 1)
    plain.play_session()
    assert (newest(GameSession).number, plain.ada.character.xp) == (2, 2)


def test_a_removed_session_comes_back_whole_after_later_play(plain):
    plain.play_session(plain.ada, bonus=plain.ada.pc, reason="The bridge")
    first = newest(GameSession).pk
    plain.play_session()
    removed = plain.gm.does("remove-session", first)
    plain.play_session()
    plain.gm.does("undo", removed)
    assert (plain.ada.character.xp, cell(plain, 1, plain.ada)) == (4, "★ The bridge")
    assert "Away" in cell(plain, 1, plain.ben)


def test_a_removed_sessions_scenes_are_kept(plain):
    plain.play_session()
    session = newest(GameSession).pk
    plain.gm.does("write-scene", name="The ford")
    Scene.objects.update(session=session)
    plain.gm.does("remove-session", session)
    assert (newest(Scene).removed, newest(Scene).session_id) == (False, None)


def test_a_session_whose_xp_is_spent_or_that_is_under_way_stays(ff):
    ff.play_session()
    ff.ada.does("spend-xp", ff.ada.pc, amount=1, reason="A Project")
    assert "Wren has only 0 XP" in ff.gm.is_refused("remove-session", newest(GameSession).pk)
    ff.gm.does("start-session")
    assert "has ended" in ff.gm.is_refused("remove-session", newest(GameSession).pk)


def nominated(cast, reason="The bridge"):
    cast.ada.does("nominate", character=cast.ben.pc, reason=reason)
    return newest(Nomination).pk


@pytest.mark.parametrize("game", ["plain", "ff"])
def test_a_nomination_waits_for_the_gm_and_is_granted_once(request, game):
    cast = request.getfixturevalue(game)
    assert cast.ada.sees().select(f'.play-controls [hx-get="{cast.ada.url("nominate")}"]')
    cast.play_session()
    nomination = nominated(cast)
    assert "1 moment is nominated" in cast.gm.reads("home")
    assert "Osk The bridge from Ada Grant 1 XP" in cast.gm.reads("ledger")
    cast.gm.does("grant-nomination", nomination)
    assert "answered already" in cast.gm.is_refused("grant-nomination", nomination)
    assert (cell(cast, 1, cast.ben), cast.ben.character.xp) == ("★ The bridge", 2)
    assert "is nominated" not in cast.gm.reads("home")


def test_ending_a_session_grants_the_nominations_that_are_ticked(plain):
    plain.gm.does("start-session")
    ticked, left, answered = (nominated(plain, each) for each in ("One", "Two", "Three"))
    assert "Osk: One (Ada)" in plain.gm.reads("end-session")
    plain.gm.does("grant-nomination", answered)
    plain.gm.does("end-session", present=plain.ben.pc, nominations=[ticked, answered])
    assert (cell(plain, 1, plain.ben), plain.ben.character.xp) == ("★ Three ★ One", 3)
    assert [each.pk for each in Nomination.waiting(plain.campaign)] == [left]
    assert "The bonus was for: One." in newest(GameSession).write_up


def test_nobody_nominates_themselves_or_one_moment_twice(plain):
    plain.ada.is_refused("nominate", character=plain.ada.pc, reason="Me")
    nominated(plain)
    assert "already" in plain.ada.is_refused(
        "nominate", character=plain.ben.pc, reason="The bridge"
    )


def test_only_so_many_nominations_wait(plain):
    for number in range(MAX_WAITING):
        nominated(plain, str(number))
    assert "10 of your" in plain.ada.is_refused("nominate", character=plain.ben.pc, reason="More")


def test_a_nomination_is_passed_over_in_silence(plain):
    plain.gm.does("drop-nomination", nominated(plain))
    said = ["dropped a nomination" in each.reads("history") for each in (plain.gm, plain.ben)]
    assert said == [True, False]


def changes(person, seq, **query):
    return [words(each) for each in person.sees("history", **query).select(f"#changes-{seq} li")]


def test_the_history_gives_xp_and_level_as_they_were(plain):
    plain.play_session()
    given = plain.gm.does("award-xp", characters=plain.ada.pc)
    undone = plain.gm.does("undo", given)
    plain.configure(slow_pace=True)
    plain.play_session(standout=True)
    assert changes(plain.ben, given) == ["Wren’s XP: 1 → 2", "Wren’s level: 1 → 2"]
    assert changes(plain.ben, undone, kind="xp") == ["Wren’s XP: 2 → 1", "Wren’s level: 2 → 1"]


def test_the_history_gives_dates_and_times_as_the_table_writes_them(plain):
    plain.given(time_zone="America/Los_Angeles")
    plain.gm.does("plan-session", name="The Vault", on="2099-01-01")
    moved = plain.gm.does(
        "change-session",
        newest(GameSession).pk,
        name="The Vault",
        on="2099-01-02",
        time="19:30",
        zone="America/Los_Angeles",
    )
    told = " ".join(changes(plain.gm, moved))
    assert ("1 January 2099" in told, "2 January 2099, 19:30 PST" in told) == (True, True)


def charted(person):
    figures = person.sees("ledger").select(".chart")
    return {words(each.strong): each.svg["aria-label"] for each in figures}


def test_two_pcs_with_the_same_xp_have_a_chart_each(plain):
    plain.play_session()
    plain.play_session(standout=True)
    assert charted(plain.ada) == {"Wren": "1, 3", "Osk": "1, 3"}


def test_spent_xp_leaves_the_chart_when_it_was_spent(ff):
    ff.play_session(standout=True)
    ff.play_session(standout=True)
    ff.ada.does("spend-xp", ff.ada.pc, amount=4, reason="A Project")
    ff.play_session()
    assert charted(ff.ada)["Wren"] == "2, 0, 1"
    assert "4 spent" in ff.ada.reads("ledger")
