from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.live import presence
from campaigns.log.feed import FEED_LENGTH
from campaigns.models import Seat
from characters.roster.actions import create_character
from rules.grimwild.terms import Stat
from sessions.cycle import actions as cycle
from sessions.grimwild.rolling import roll_stat
from sessions.models import GameSession, Note
from tests.cast import newest, words


def queries(person, route, *args):
    with CaptureQueriesContext(connection) as captured:
        assert person.client.get(person.url(route, *args)).status_code == 200
    return len(captured)


def page_costs(cast):
    pages = [
        (cast.ada, "table"),
        (cast.ben, "character", cast.ada.pc),
        (cast.gm, "gm-screen"),
        (cast.gm, "ledger"),
    ]
    return [queries(*page) for page in pages]


def play(cast, sessions, rolls):
    gm, actors = cast.gm.actor, {person.pc: person.actor for person in (cast.ada, cast.ben)}
    for _ in range(sessions):
        if cast.campaign.session_open:
            cycle.end_session(gm)
        cycle.start_session(gm)
        for pc, actor in [*actors.items()] * rolls:
            roll_stat(actor, pc, Stat.WITS)


def test_a_long_log_and_a_large_party_cost_a_page_no_more_queries(table):
    play(table, 2, 1)
    early = page_costs(table)
    play(table, 23, 1)
    play(table, 1, FEED_LENGTH)
    for number in range(6):
        create_character(table.join(f"Guest {number}").actor, "One more")
    assert page_costs(table) == early
    assert max(early) <= 15


def test_an_old_sessions_page_links_to_each_characters_rolls(table):
    play(table, 1, 1)
    play(table, 1, 32)
    play(table, 2, 1)
    link = table.ben.sees("session", GameSession.objects.get(number=2).pk).select_one(
        f"a[href*='session=2&character={table.ada.pc}']"
    )
    found = table.ben.client.get(link["href"]).context["lines"]
    assert {(line.entry.session_number, line.entry.character_id) for line in found} == {
        (2, table.ada.pc)
    }
    assert sum(line.entry.has_card for line in found) == 32


def test_the_history_comes_fifty_lines_to_a_page(table):
    play(table, 1, 26)
    first = table.ben.get("history").context
    second = table.ben.get("history", before=first["older"]).context
    assert len(first["lines"]) == 50
    assert second["lines"][0].entry.seq < first["lines"][-1].entry.seq


def test_the_history_finds_xp_wherever_it_was_given(plain):
    plain.play_session(plain.ada)
    plain.play_session()
    plain.gm.does("award-xp", characters=plain.ben.pc, session_number=1)

    def found(**query):
        lines = plain.ada.get("history", kind="xp", **query).context["lines"]
        return [(line.entry.kind, line.entry.session_number) for line in lines]

    assert found() == [("xp", 2), ("session", 2), ("session", 1)]
    assert found(character=plain.ben.pc) == [("xp", 2), ("session", 2)]
    assert found(session=1) == [("xp", 2), ("session", 1)]


def test_notes_are_markdown_without_markup_of_their_own(plain):
    plain.ada.does(
        "write-note",
        name="Inn",
        text="**Loud** <script>x</script> [a](javascript:x) ![b](http://elsewhere/b.png)",
    )
    prose = plain.ben.sees("note", newest(Note).pk).select_one(".prose")
    assert {tag.name for tag in prose.find_all()} == {"p", "strong", "span", "a"}
    assert words(prose.span) == "Not included: b"
    assert "<script>x</script>" in prose.text
    assert not prose.select("[href^=javascript]")


def test_one_search_covers_notes_sessions_sheets_and_the_log(plain):
    plain.play_session()
    plain.ada.does("write-note", name="The Ærie")
    plain.ada.edits("notes", "We flew to the ærie.", "gamesession", newest(GameSession).pk)
    plain.ada.edits("notes", "Born in the ÆRIE")
    titles = [
        words(hit.strong) for hit in plain.ben.sees("journal", q="ærie").select(".choice-card")
    ]
    assert titles == ["The Ærie", "Session 1", "Wren", "The log"]


def test_the_journal_is_downloaded_as_markdown(plain):
    plain.play_session()
    plain.ada.edits("notes", "We flew to the ærie.", "gamesession", newest(GameSession).pk)
    assert "We flew to the ærie." in plain.ben.get("journal-markdown").text


def test_home_lists_the_notes_written_since_the_last_visit(plain):
    plain.ben.does("write-note", name="Old news")
    presence.note_seen([plain.ada.seat.pk], online=False)
    Seat.objects.update(seen_at=timezone.now() - timedelta(days=3))
    plain.gm.does("write-note", name="Fresh news")
    presence.note_seen([plain.ada.seat.pk], online=True)
    home = plain.ada.reads("home")
    assert ("Fresh news" in home, "Old news" in home) == (True, False)


def test_the_dice_page_sets_results_beside_their_exact_expectation(plain):
    for faces in ((6, 6), (1, 2), (1, 3), (4, 1)):
        plain.ada.rolls(*faces)
    rows = [words(row).split() for row in plain.ben.sees("dice").select("tbody tr")]
    assert rows == [
        ["Grim", "2", "1.0"],
        ["Messy", "1", "1.8"],
        ["Perfect", "0", "1.1"],
        ["Critical", "1", "0.1"],
    ]


def test_the_history_shows_the_games_values_and_not_its_bookkeeping(plain):
    plain.ada.given(story=0)
    plain.play_session()
    assert [words(line) for line in plain.gm.sees("history").select(".changes li")] == [
        "Wren’s XP: 0 → 1",
        "Osk’s XP: 0 → 1",
        "Wren’s story: 0 → 2",
    ]
