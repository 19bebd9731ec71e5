"""Stars, the write-up, the chronicle and home."""

from sessions.models import GameSession
from tests.cast import newest, words


def start(cast, *present):
    cast.gm.does("start-session", present=[each.pc for each in present or (cast.ada, cast.ben)])
    return newest(GameSession).pk


def test_the_end_drafts_a_write_up_from_scenes_stars_and_xp(plain):
    start(plain)
    for title in ("The road", "The *bridge*"):
        plain.gm.does("improvise-scene", name=title)
    plain.ben.does("star", plain.ada.rolls(6, 6, note="Holding the door").pk)
    plain.ben.rolls(1, 2)
    both = [plain.ada.pc, plain.ben.pc]
    plain.gm.does("end-session", present=both, bonus=plain.ada.pc, reason="The door")
    plain.gm.does("publish", GameSession.objects.get(number=1).pk)
    assert words(plain.ben.sees("journal").select_one(".chronicle .prose")) == (
        "The night began with “The road”, and went on to “The *bridge*”. "
        "Wren rolled Brawn: critical. Holding the door. "
        "Wren earned 2 XP. Osk earned 1 XP. The bonus was for: The door."
    )


def test_a_draft_is_the_gms_until_it_is_published(plain):
    session = start(plain)
    plain.gm.does("end-session")
    plain.gm.edits("write_up", "The duke lied", "gamesession", session)

    def told():
        routes = ("home", "journal", "journal-markdown", "chronicle")
        pages = [plain.ada.get(route).text for route in routes]
        pages += [plain.ada.reads("session", session), plain.ada.reads("journal", q="duke")]
        return {"duke lied" in page for page in pages}

    assert (told(), "Finish the write-up" in plain.gm.reads()) == ({False}, True)
    published = plain.gm.does("publish", session)
    assert (told(), "Finish the write-up" in plain.gm.reads()) == ({True}, False)
    plain.gm.does("undo", published)
    assert told() == {False}


def test_a_secret_or_voided_roll_stays_out_of_the_story(plain):
    start(plain)
    plain.ada.does("star", plain.ada.rolls(6, 1, secret=True, note="Secret").pk)
    plain.ada.does("star", (voided := plain.ada.rolls(6, 1, note="Voided")).pk)
    plain.gm.does("undo", voided.seq)
    plain.gm.does("end-session", present=plain.ada.pc)
    assert newest(GameSession).write_up == "Wren earned 1 XP."


def test_a_star_stands_in_no_undos_way(table):
    roll = table.ada.rolls(6, 1)
    taken = table.ada.does("take-offer", roll.pk, "momentum")
    table.ben.does("star", roll.pk)
    table.gm.does("undo", taken)
    assert table.ada.momentum == 1


def test_the_chronicle_runs_from_the_first_session_to_the_last(plain):
    for text in ("First this", "Then that"):
        plain.play_session()
        plain.ada.edits("notes", text, "gamesession", newest(GameSession).pk)
    for route in ("journal", "chronicle"):
        told = plain.ada.sees(route).select(".chronicle .prose")
        assert [words(each) for each in told] == ["First this", "Then that"]


def test_someone_who_was_away_catches_up_at_home(plain):
    start(plain, plain.ada)
    plain.ada.does("star", plain.ada.rolls(2, 1).pk)
    plain.ada.does("write-note", name="The ferryman")
    plain.gm.does("end-session", present=plain.ada.pc)
    home = plain.ben.reads("home")
    for told in (
        "while you were away",
        "Wren rolled Brawn: grim.",
        "Notes new to you The ferryman",
    ):
        assert told in home
    assert "while you were away" not in plain.ada.reads("home")


def test_a_removed_sessions_stars_do_not_pass_to_the_next_of_its_number(plain):
    mistake = start(plain)
    plain.ada.does("star", plain.ada.rolls(6, 1).pk)
    plain.gm.does("end-session")
    plain.gm.does("remove-session", mistake)
    plain.play_session(plain.ada)
    assert (newest(GameSession).number, newest(GameSession).write_up) == (1, "Wren earned 1 XP.")


def test_an_end_is_not_undone_from_under_an_absences_credit(plain):
    session = start(plain, plain.ada)
    ended = plain.gm.does("end-session", present=plain.ada.pc)
    plain.gm.does("credit-session", session, plain.ben.pc)
    assert "credited Osk" in plain.gm.is_refused("undo", ended)


def test_the_story_to_pass_round_holds_none_of_the_gms_secrets(plain):
    plain.play_session()
    plain.gm.edits(
        "write_up", "We won. %%Zanzibar%%", "gamesession", session := newest(GameSession).pk
    )
    plain.gm.does("publish", session)
    plain.gm.does("write-note", name="Zanzibar", hidden=True)
    for page in (plain.gm.get("chronicle"), plain.gm.get("journal-markdown", shared=1)):
        assert ("We won" in page.text, "Zanzibar" in page.text) == (True, False)
    assert "Zanzibar" in plain.gm.get("journal-markdown").text
