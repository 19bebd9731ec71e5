"""A long campaign's lists are paged and searched, and nothing in them is out of reach."""

from collections import Counter
from functools import cache

import pytest
from django.db import connection
from django.urls import reverse

from bench import seed
from bench.addresses import addresses, signed_in
from bench.pages import WHOLE
from campaigns.models import Campaign
from characters.models import Award, Character, Status
from characters.xp.standing import as_far_as, behind, standing
from sessions.foes.shelves import A_PAGE
from sessions.index.search import MAX_ROWS
from sessions.journal.shelves import NEWEST
from sessions.ledger.cells import OUTSIDE, Cells
from sessions.ledger.excerpt import Excerpt
from sessions.models import GameSession, Note, Pool, Prep, Scene
from sessions.scenes.views import SHELVED_A_PAGE
from tests.cast import soup


def page(person, route, *args, **query):
    return soup(person.client.get(person.url(route, *args), query).text)


def texts(found, selector):
    return [each.get_text(strip=True) for each in found.select(selector)]


def prepared(cast, *names, **columns):
    columns = {"campaign": cast.campaign, "kind": "monster", "data": {}} | columns
    Prep.objects.bulk_create(Prep(name=name, **columns) for name in names)


def test_prepared_things_come_a_page_at_a_time(plain):
    names = [f"Ogre {number:03}" for number in range(A_PAGE + 2)]
    prepared(plain, *names)
    first, second = (page(plain.gm, "prep-list", page=number) for number in (1, 2))
    assert texts(first, "[id^=prep-] a") + texts(second, "[id^=prep-] a") == names
    assert texts(first, "#prepared nav > *") == ["Next"]
    assert texts(second, "#prepared nav > *") == ["Previous"]


@pytest.mark.parametrize("typed", ["wyrm ÉLD", "éld", "elite", "(1"])
def test_a_prepared_thing_is_found_by_any_of_its_words(plain, typed):
    prepared(plain, "Ogre")
    prepared(plain, "Élder wyrm (1)", data={"tier": "elite"})
    assert texts(page(plain.gm, "prep-list", q=typed), "[id^=prep-] a") == ["Élder wyrm (1)"]


def test_a_players_search_of_the_prepared_finds_no_secret(plain):
    prepared(plain, "Elite guard", hidden=True)
    prepared(plain, "Ogre", data={"tier": "elite"})
    assert not page(plain.ada, "prep-list", q="elite").select("#prepared .line")


def test_an_old_name_is_suggested_for_the_cast_once_it_is_typed(plain):
    prepared(plain, "Warden of salt", *(f"Ogre {number}" for number in range(40)))
    assert not page(plain.gm, "castable").select("[value='Warden of salt']")
    assert page(plain.gm, "castable", q="of sa").select("[value='Warden of salt']")


def test_a_link_to_a_scene_opens_its_page_of_the_shelf(plain):
    first, *_ = Scene.objects.bulk_create(
        Scene(campaign=plain.campaign, title=f"Ford {at}", position=at, hidden=True, data={})
        for at in range(SHELVED_A_PAGE + 1)
    )
    assert not page(plain.gm, "scenes").select(f"#scene-{first.pk}")
    assert page(plain.gm, "scenes", scene=first.pk).select(f"#scene-{first.pk}")


def test_a_long_shelf_of_notes_opens_whole_without_the_secrets_of_others(plain):
    own = plain.ada.seat.pk
    readers = {"Hers": [own], "Theirs": [int(f"{own}{own}")], "Nobody’s": []}
    Note.objects.bulk_create(
        [
            *(
                Note(campaign=plain.campaign, title=title, hidden=True, data={"readers": seats})
                for title, seats in readers.items()
            ),
            *(
                Note(campaign=plain.campaign, title=f"Open {at:02}", data={})
                for at in range(NEWEST)
            ),
        ]
    )
    newest = page(plain.ada, "journal")
    assert newest.select("[href='?shelf=lore']")
    whole = texts(page(plain.ada, "journal", shelf="lore"), ".listed strong")
    assert whole == ["Hers", *texts(newest, ".listed strong")]


def test_the_pages_of_a_search_hold_each_hit_once(plain):
    titles = {f"Eel {at}": "" for at in range(MAX_ROWS - 2)} | dict.fromkeys("ABCDE", "An eel")
    Note.objects.bulk_create(
        Note(campaign=plain.campaign, title=title, text=text, data={})
        for title, text in titles.items()
    )
    pages = [page(plain.ada, "journal", q="eel", page=number) for number in (1, 2)]
    assert sorted(title for each in pages for title in texts(each, ".hit strong")) == sorted(titles)


def test_all_the_retired_are_a_tap_from_the_roster(plain):
    sheet = plain.ada.character.data
    Character.objects.bulk_create(
        Character(campaign=plain.campaign, name=f"Old {at}", status=Status.RETIRED, data=sheet)
        for at in range(6)
    )
    assert page(plain.ada, "roster").select("[href='?past']")
    assert len(page(plain.ada, "roster", past="").select(".party-card")) == 6


@pytest.mark.parametrize("numbers", [[8, 7], [5, 4], [2, 1]])
def test_a_page_of_the_ledger_agrees_with_the_whole(plain, numbers):
    campaign, pc = plain.campaign, plain.ada.pc

    def award(number, amount, kind, **more):
        columns = {"campaign": campaign, "character_id": pc, "at": campaign.created_at}
        return Award.objects.create(
            session_number=number, amount=amount, kind=kind, **columns, **more
        )

    for number in range(1, 9):
        GameSession.objects.create(campaign=campaign, number=number, stage="ended")
        award(number, 1, "attendance")
        if number in (1, 3, 6, 8):
            bonus = award(number, 1, "bonus")
    award(8, -1, "correction", withdraws=bonus)
    award(3, -1, "correction")
    award(None, 2, "catch-up")
    award(99, 1, "bonus")

    whole, excerpt = Cells(campaign), Excerpt(campaign, numbers)
    for row in (*numbers, OUTSIDE):
        assert excerpt.cells.xp(row, pc) == whole.xp(row, pc)
    assert sum(share.xp for share in excerpt.cells.of(pc)) == 13
    assert (excerpt.sessions_played, excerpt.sessions_with_bonus, excerpt.bonuses[pc]) == (8, 2, 3)
    shares = standing(Award.of(campaign))
    for at in range(13):
        gold = any(share.is_bonus for share in behind(shares, at, at + 1))
        assert excerpt.bonus_in(pc, [(at, at + 1)]) == [gold], at
        some = as_far_as(Award.of(campaign), at + 1)
        assert [each.award for each in behind(some, at, at + 1)] == [
            each.award for each in behind(shares, at, at + 1)
        ]


def weighed(path, client):
    """The bytes of a page, and the rows that were read for it."""
    selects = []

    def note(execute, sql, values, many, context):
        if sql.startswith("SELECT"):
            selects.append((sql, values))
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        size = len(client.get(path).content)
    rows = 0
    with connection.cursor() as cursor:
        for select in selects:
            cursor.execute(*select)
            rows += len(cursor.fetchall())
    return size, rows


@pytest.mark.journey
@pytest.mark.django_db
def test_no_page_or_tray_weighs_or_reads_more_in_a_longer_campaign():
    """Both are long enough to fill a page of each list."""
    short, long = (addresses(seed.with_history(n, 20 * n))["opened"] for n in (48, 88))
    assert short.keys() == long.keys() >= {"ledger, GM", "award-xp, GM", "table, player"}
    client_of, grown = cache(signed_in), []
    for name in short:
        if name.partition(",")[0] not in WHOLE:
            (size, rows), (more_size, more_rows) = (
                weighed(path, client_of(cookie)) for path, cookie in (short[name], long[name])
            )
            # The two differ a little in what happens to be newest.
            if more_size > 1.15 * size + 200 or more_rows > 1.05 * rows + 4:
                grown.append(f"{name}: {size} to {more_size} bytes, {rows} to {more_rows} rows")
    assert not grown, "\n".join(grown)


def steps_of_a_night(table):
    """How much of SQLite's program each request runs, which counts the rows that it passes over."""
    (gm, player), pc = map(signed_in, table["cookies"][:2]), table["characters"][0]
    campaign, steps = Campaign.objects.get(pk=table["id"]), Counter()

    def send(method, route, *args, **values):
        connection.connection.set_progress_handler(lambda: steps.update([route]), 100)
        first = campaign.display_token if route == "display" else campaign.pk
        response = method(reverse(route, args=[first, *args]), values)
        connection.connection.set_progress_handler(None, 0)
        assert response.status_code in (200, 204), route
        return response.headers.get("Tableside-Seq")

    pool = Pool.of(campaign).latest("pk").pk
    send(player.post, "roll-stat", pc, "brawn", pool=pool)
    last = send(player.post, "roll-stat", pc, "wits")
    for page in ("display", "gm-screen", "finish-recap"):
        send(gm.get, page)
    send(gm.post, "undo", last)
    for tap in ("end-session", "start-session", "finish-recap"):
        send(gm.post, tap)
    return steps


@pytest.mark.journey
@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by its statistics.")
def test_no_tap_walks_the_whole_log():
    short, long = (steps_of_a_night(seed.with_history(n, 200 * n)) for n in (3, 15))
    assert short.total() > 100
    assert {name: steps for name, steps in long.items() if steps > 1.5 * short[name] + 40} == {}


@pytest.fixture
def years_on(plain):
    GameSession.objects.bulk_create(
        GameSession(campaign=plain.campaign, number=number, stage="ended")
        for number in range(1, 131)
    )
    plain.given(session_number=130)
    return plain


@pytest.mark.parametrize(("asked", "found"), [(1, 1), (12, 12), (110, 110), (111, 111), (999, 130)])
def test_the_ledger_opens_at_any_session(years_on, asked, found):
    assert str(found) in texts(years_on.ada.sees("ledger", session=asked), ".ledger tbody th a")


def test_a_session_asked_for_by_number_is_found_first(years_on):
    hits = texts(years_on.ada.sees("journal", q="session 12"), ".hit strong")
    assert hits[:2] == ["Session 12", "Session 129"]


def test_only_the_shelfs_last_page_takes_a_new_scene(plain):
    for number in range(SHELVED_A_PAGE + 1):
        plain.gm.does("write-scene", name=f"Scene {number}")
    offered = [bool(page(plain.gm, "scenes", page=n).select("#write-in-")) for n in (1, 2)]
    assert offered == [True, False]
