"""The next game, its repeat, the answers, and the calendar."""

import zipfile
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
import vobject
from django.test import Client
from django.urls import reverse

from sessions.cycle import actions as cycle
from sessions.models import Attendance, GameSession, Scene
from tests.cast import newest, words
from tests.examples.scenes import a_scene

BERLIN = "Europe/Berlin"


def plan(cast, **fields):
    cast.gm.does("plan-session", **{"zone": BERLIN, "adopt_zone": "on", **fields})
    return GameSession.coming(cast.campaign)


def local(sessions):
    return [f"{each.at.astimezone(ZoneInfo(BERLIN)):%m-%d %H:%M}" for each in sessions]


def events(response):
    return vobject.readOne(response.text).contents.get("vevent", [])


def in_days(cast, days):
    return cast.campaign.day_of() + timedelta(days)


def test_a_repeat_keeps_its_wall_clock_across_a_clock_change(plain):
    nights = plan(plain, on="2099-03-19", time="19:30", every=1)
    assert local(nights) == ["03-19 19:30", "03-26 19:30", "04-02 19:30", "04-09 19:30"]
    assert [each.at.astimezone(UTC).hour for each in nights] == [18, 18, 17, 17]


def test_one_night_is_skipped_or_moved_and_the_rest_stand(plain):
    nights = plan(plain, on="2099-05-07", time="19:00", every=2)
    skipped = plain.gm.does("cancel-session", nights[1].pk)
    plain.gm.does("undo", skipped)
    plain.gm.does("cancel-session", nights[1].pk)
    plain.gm.does("change-session", nights[2].pk, on="2099-06-05", time="18:00", zone=BERLIN)
    after = ["05-07 19:00", "06-05 18:00", "06-18 19:00", "07-02 19:00"]
    assert local(GameSession.coming(plain.campaign)) == after


def test_a_repeat_is_changed_from_one_night_on_and_ended(plain):
    nights = plan(plain, on="2099-05-07", time="19:00", every=1)
    plain.gm.does(
        "change-session", nights[1].pk, on="2099-05-15", time="20:00", zone=BERLIN, every=1
    )
    changed = GameSession.coming(plain.campaign)
    assert local(changed) == ["05-07 19:00", "05-15 20:00", "05-22 20:00", "05-29 20:00"]
    assert changed == nights
    plain.gm.does("change-session", nights[1].pk, on="2099-05-15", every=0)
    assert GameSession.coming(plain.campaign) == nights[:2]


def test_a_one_off_leaves_the_repeat_alone(plain):
    plan(plain, on="2099-05-07", time="19:00", every=1)
    assert len(plan(plain, on="2099-05-09", every=0)) == 5


def test_starting_plans_one_more_and_passes_over_nights_that_went_by(plain):
    missed, tonight, *_ = plan(plain, on=in_days(plain, -7), every=1)
    a_scene(plain, "A", missed.pk)
    plain.gm.does("start-session")
    assert (newest(Scene).session_id, GameSession.objects.get(number=1)) == (tonight.pk, tonight)
    days = [each.day for each in GameSession.coming(plain.campaign)]
    assert days == [in_days(plain, 7 * weeks) for weeks in (1, 2, 3, 4)]


def test_a_session_months_away_is_not_used_up_and_the_tray_asks(plain):
    for name, days in (("Far", 90), ("Farther", 120)):
        plan(plain, name=name, on=in_days(plain, days))
    assert plain.gm.reads("scenes").count("Next session") == 1
    assert (
        words(plain.gm.sees("start-session").select_one("[name=planned][checked]").parent)
        == "An extra one"
    )
    plain.play_session()
    far, _ = GameSession.coming(plain.campaign)
    plain.gm.does("start-session", planned=far.pk)
    assert GameSession.objects.get(number=2).title == "Far"


def test_answers_fill_in_attendance(plain):
    [night] = plan(plain, on=in_days(plain, 0))
    for person, says in ((plain.ada, "out"), (plain.ada, "maybe"), (plain.ben, "out")):
        person.does("answer", night.pk, says)
    assert "Maybe: Ada Can’t: Ben" in plain.gm.reads("home")
    ticked = plain.gm.sees("start-session").select("[name=present][checked]")
    assert [each["value"] for each in ticked] == [str(plain.ada.pc)]
    cycle.start_session(plain.gm.actor)
    assert list(Attendance.objects.order_by("character").values_list("present", flat=True)) == [
        True,
        False,
    ]
    assert "started already" in plain.ben.is_refused("answer", night.pk, "in")


def test_everyone_is_asked_again_for_another_day_but_not_another_hour(plain):
    [night] = plan(plain, on="2099-05-07", time="19:00")
    plain.ada.does("answer", night.pk, "in")
    plain.gm.does("change-session", night.pk, on="2099-05-07", time="20:00", zone=BERLIN)
    assert "In: Ada" in plain.gm.reads("home")
    plain.gm.does("change-session", night.pk, on="2099-05-08", time="20:00", zone=BERLIN)
    assert "No answer: Ada, Ben" in plain.gm.reads("home")


@pytest.mark.parametrize(("zone", "utc"), [("Asia/Calcutta", "13:30"), ("Europe/Kiev", "16:00")])
def test_a_zones_old_name_is_read(plain, zone, utc):
    plain.gm.does("plan-session", at="2099-07-01T19:00", zone=zone)
    assert f"{newest(GameSession).at:%H:%M}" == utc


def test_an_unknown_zone_is_refused(plain):
    refusal = plain.gm.is_refused("plan-session", at="2099-07-01T19:00", zone="Mars/Olympus")
    assert "No time zone is called “Mars/Olympus”" in refusal


def test_a_sessions_day_is_the_one_that_the_table_lived(plain):
    plain.gm.does("set-zone", zone="America/Los_Angeles")
    cycle.start_session(replace(plain.gm.actor, at=datetime(2026, 12, 19, 3, 30, tzinfo=UTC)))
    plain.gm.does("end-session", present=plain.ada.pc)
    for route in ("ledger-csv", "journal-markdown"):
        assert "2026-12-18" in plain.ada.get(route).text
    assert "18 December 2026" in plain.ada.reads("journal")


def test_a_bare_date_stays_itself_in_any_zone(plain):
    cycle.record_session(plain.gm.actor, datetime(2026, 3, 4, 12, tzinfo=UTC), [])
    plain.gm.does("record-session", at="2026-03-11")
    plain.gm.does("set-zone", zone="Pacific/Kiritimati")
    days = [each.day for each in GameSession.of(plain.campaign)]
    assert days == [date(2026, 3, 4), date(2026, 3, 11)]


def test_a_moved_game_updates_its_event_and_so_does_the_undo(plain):
    [night] = plan(
        plain, name="The Loft; part 2", on="2099-05-07", time="19:00", place="Ada’s, upstairs"
    )
    [first] = events(plain.ada.get("calendar-file"))
    assert (first.summary.value, first.location.value) == (
        "The Long Road: The Loft; part 2",
        "Ada’s, upstairs",
    )
    moved = plain.gm.does("change-session", night.pk, on="2099-05-08")
    [second] = events(plain.ada.get("calendar-file"))
    plain.gm.does("undo", moved)
    [third] = events(plain.ada.get("calendar-file"))
    evening = datetime(2099, 5, 7, 17, tzinfo=UTC)
    assert [each.dtstart.value for each in (first, second, third)] == [
        evening,
        date(2099, 5, 8),
        evening,
    ]
    assert first.uid.value == second.uid.value == third.uid.value
    assert int(first.sequence.value) < int(second.sequence.value) < int(third.sequence.value)


def test_a_skipped_night_is_cancelled_in_the_calendar(plain):
    [night] = plan(plain, on="2099-05-07")
    plain.gm.does("cancel-session", night.pk)
    assert [each.status.value for each in events(plain.ada.get("calendar-file"))] == ["CANCELLED"]


def test_a_hidden_title_waits_for_the_start(plain):
    plan(plain, name="The Traitor", hide_title="on", on=in_days(plain, 0))
    pages = [plain.ada.get(route).text for route in ("home", "history", "calendar-file", "journal")]
    assert "Traitor" not in "".join(pages) + plain.gm.get("calendar-file").text
    plain.gm.does("start-session")
    assert "Session 1: The Traitor" in plain.ada.reads("home")


@pytest.mark.parametrize("ending", ["reset-calendar", "close-calendar", "leave", "delete"])
def test_a_private_address_works_until_it_is_ended(plain, ending):
    plan(plain, on="2099-05-07")
    plain.ada.does("reset-calendar")
    address = reverse("calendar-feed", args=[token := plain.ada.seat.calendar_token])
    assert len(events(Client().get(address))) == 1
    exported = b"".join(plain.gm.get("export-campaign").streaming_content)
    with zipfile.ZipFile(BytesIO(exported)) as archive:
        assert not any(token.encode() in archive.read(name) for name in archive.namelist())
    assert token not in plain.gm.get("calendar").text + plain.gm.get("history").text
    if ending == "delete":
        plain.gm.does("delete-campaign")
    else:
        plain.ada.does(ending)
    assert Client().get(address).status_code == 404


def test_home_tells_of_a_skip_and_a_move_and_offers_the_gm_an_undo(plain):
    first, second, third, _ = plan(plain, on="2099-05-07", time="19:00", every=1)
    skipped = plain.gm.does("cancel-session", first.pk)
    assert f"/log/{skipped}/undo" in plain.gm.news(skipped - 1, "page")["own"]
    plain.gm.does("change-session", second.pk, on="2099-05-15", time="19:00", zone=BERLIN)
    assert "Moved from 14 May No game on 7 May" in plain.ada.reads("home")
    plain.ada.does("answer", third.pk, "out")
    assert words(plain.ada.sees("home").select_one("#other-nights [aria-pressed=true]")) == "Can’t"
    plain.gm.does("undo", skipped)
    assert "No game on" not in plain.ada.reads("home")
