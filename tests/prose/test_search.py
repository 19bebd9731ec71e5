import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.games import GRIMWILD
from sessions.index.search import MAX_ROWS
from sessions.journal.actions import write_note
from sessions.models import GameSession, Note, Prep, Scene, Threat
from tableside.accounts.erasing import erase
from tests.cast import Cast, newest, words
from tests.prose.test_links import imported, write


def titles(person, query):
    return [words(hit.strong) for hit in person.sees("journal", q=query).select(".hit")]


def excerpts(person, query):
    return [words(hit.p) for hit in person.sees("journal", q=query).select(".hit")]


def test_a_note_is_found_however_a_person_types(plain):
    text = "O’Brien keeps the salt-house on Große Straße, in Łódź. Ярослава 東京駅 Ærie"
    write(plain.ada, "Rumours", f"**Élodie** and {text}")
    queries = [
        *("elodie", "ÉLODIE", "E\u0301lodie", "elo", "“elodie”", "elodie's", "keeps  elodie"),
        *("o'brien", "O’Brien", "obrien", "brien", "salt house", "salt-house", "salthouse"),
        *("strasse", "lodz", "ЯРОСЛ", "東京", "aerie", "rum elodie", "elodie*", "(elodie)\0"),
    ]
    assert [query for query in queries if titles(plain.ben, query) != ["Rumours"]] == []


@pytest.mark.parametrize("query", ["lodie", "elodie zebra", "elodie OR zebra", "'", "%", "a" * 900])
def test_what_is_not_there_is_not_found(plain, query):
    write(plain.ada, "Rumours", "Élodie")
    assert titles(plain.ben, query) == []


def test_an_excerpt_is_plain_words_around_what_was_found(plain):
    far = "Filler words here. " * 30
    write(plain.ada, "Rumours", f"# Head\n\n{far}We met **Élodie** at [[Inn|the <inn>]]. {far}")
    [excerpt] = plain.ben.sees("journal", q="elodie").select(".hit p")
    assert words(excerpt.mark) == "Élodie"
    assert "here. We met Élodie at the <inn>. Filler" in words(excerpt)
    assert (words(excerpt)[0], words(excerpt)[-1], len(words(excerpt)) < 210) == ("…", "…", True)


def test_a_title_comes_before_a_newer_text(plain):
    write(plain.ada, "Quill")
    write(plain.ada, "Rumours", "Quill")
    assert titles(plain.ada, "quill") == ["Quill", "Rumours", "The log"]


def test_each_person_finds_only_what_they_may_read(plain):
    gm, ada = plain.gm, plain.ada
    gm.does("write-scene", name="Supper")
    gm.edits("notes", "heron", "scene", newest(Scene).pk)
    gm.does("prepare", kind="monster", name="Ogre")
    gm.edits("description", "heron", "prep", newest(Prep).pk)
    gm.does("reveal", "prep", newest(Prep).pk)
    write(gm, "Half", "egret", gm_text="heron")
    write(ada, "Confided", "heron", hidden=True)
    ada.edits("secret", "heron")
    plain.play_session()
    gm.edits("write_up", "heron", "gamesession", session := newest(GameSession).pk)
    assert titles(gm, "heron") == ["Confided", "Half", "Session 1", "Wren", "Ogre", "Supper"]
    assert (titles(ada, "heron"), titles(plain.ben, "heron")) == (["Confided", "Wren"], [])
    assert (titles(gm, "egret heron"), titles(ada, "egret heron")) == (["Half"], [])
    gm.does("publish", session)
    gm.edits("known", "A heron", "prep", newest(Prep).pk)
    assert titles(plain.ben, "heron") == ["Session 1", "Ogre"]


def test_what_was_said_with_a_roll_is_found_until_it_is_voided(plain):
    roll = plain.ada.rolls(6, 1, note="Down the bell rope")
    plain.ada.rolls(6, 1, note="Up the bell rope", secret=True)
    [excerpt] = excerpts(plain.ben, "rope bell")
    assert ("Wren" in excerpt, "“Down the bell rope”" in excerpt) == (True, True)
    plain.gm.does("undo", roll.seq)
    assert (titles(plain.ben, "rope"), titles(plain.ada, "rope")) == ([], ["The log"])


def test_freedom_fantasies_checks_and_threats_are_found(ff):
    ff.ada.does("check", ff.ada.pc, ability="fight", note="Over the coupling", rolls=[9])
    ff.gm.does("add-threat", name="Golem")
    ff.gm.edits("notes", "Guards the coupling", "threat", newest(Threat).pk)
    assert titles(ff.gm, "coupling") == ["Golem", "The log"]
    assert titles(ff.ben, "coupling") == ["The log"]


def test_search_follows_edits_undo_and_hiding(plain):
    note = write(plain.ada, "Inn", "eels")
    assert titles(plain.ben, "eels") == ["Inn"]
    edited = plain.ada.edits("text", "herring", "note", note)
    assert (titles(plain.ben, "eels"), titles(plain.ben, "herring")) == ([], ["Inn"])
    plain.ada.does("undo", edited)
    assert (titles(plain.ben, "eels"), titles(plain.ben, "herring")) == (["Inn"], [])
    plain.gm.does("hide", "note", newest(Note).pk)
    assert titles(plain.ben, "eels") + titles(plain.ben, "inn") == []


def test_a_copy_is_searched_apart_from_other_campaigns(plain):
    write(plain.ada, "Élodie")
    assert titles(Cast(GRIMWILD).gm, "elodie") == []
    assert titles(plain.gm, "elodie") == titles(imported(plain), "elodie") == ["Élodie", "The log"]


def test_a_person_is_found_by_their_name_until_their_account_is_deleted(plain):
    write(person := plain.join("Zofia"), "Inn")
    assert excerpts(plain.ben, "zofia inn") == ["Zofia wrote a note on Inn."]
    erase(person.user, "Their account")
    assert titles(plain.gm, "zofia") == []


def test_a_larger_campaign_costs_a_search_no_more_queries_and_says_when_there_is_more(plain):
    def cost():
        titles(plain.ben, "eel")
        with CaptureQueriesContext(connection) as captured:
            page = plain.ben.reads("journal", q="eel")
        return len(captured), "More results" in page

    write(plain.ada, "Eel")
    early, _ = cost()
    for number in range(MAX_ROWS):
        write_note(plain.ada.actor, f"Eel {number}")
    assert cost() == (early, True)
