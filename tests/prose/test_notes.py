"""Writing notes: what is pasted from Obsidian, comments, and two people at once."""

import json
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.web.markdown import plain_lines, render_prose
from sessions.models import GameSession, Note
from tests.cast import newest, soup, words

VAULT = (Path(__file__).parent / "samples/note-from-a-vault.md").read_text()


@pytest.mark.parametrize("pasted", [VAULT, VAULT.replace("\n", "\r\n"), f"\ufeff{VAULT}"])
def test_a_note_from_obsidian_reads_properly(plain, pasted):
    plain.gm.does("write-note", name="Quill", text=pasted)
    prose = plain.ben.sees("note", newest(Note).pk).select_one(".prose")
    assert words(prose) == (
        "Keeps the tithe ledger at The salt-house, and owes the ferry hand a favour. "
        "Short-tempered Never mention the bell. Ask about the seal Pay the toll "
        "Not included: quill.png"
    )
    assert prose.select_one("a.named")["href"] == plain.ben.url("character", plain.ada.pc)
    assert words(prose.select_one(".callout.warning .callout-title")) == "Short-tempered"
    assert [box.has_attr("checked") for box in prose.select("label input")] == [False, True]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("---\nA line between rules\n---\nMore", "A line between rules More"),
        ("---\na: [\n---\nMore", "a: [ More"),
        ("`[[Code]]` and \\[[this]]", "[[Code]] and [[this]]"),
        ("Run![[Wren]]", "Run!Wren"),
        ("[[Quill#Debts]] [[#Below]] [[ ]]", "Quill › Debts Below [[ ]]"),
        ("| a |\n|---|\n| [[Wren\\|her]] |", "a her"),
        ("==So **loud**== and 1 == 1", "So loud and 1 == 1"),
        ("> [!tip]-\n> Duck", "Tip Duck"),
        ("[[<b>|<i>]] [[<u>]]", "<i> <u>"),
    ],
)
def test_markup_is_read_alike_on_a_page_and_in_an_excerpt(text, read):
    assert words(render_prose(text)) == " ".join(plain_lines(text)) == read


def test_a_footnote_is_kept():
    assert words(render_prose("Old.[^a]\n\n[^a]: Very.")) == "Old.1 Very."


def test_the_gm_reads_a_comment_where_it_was_written(plain):
    plain.gm.does("write-note", name="Quill", text=VAULT)
    aside = plain.gm.sees("note", newest(Note).pk).select_one(".prose .callout + .only-you")
    assert words(aside) == "Only you. He took the Zanzibar guild's money."


@pytest.mark.parametrize("comment", ["%%Zanzibar%%", "%%\nA\n\nZanzibar\n%%", "%%Zanzibar"])
def test_a_comment_reaches_no_player_by_any_road(plain, comment):
    gm, ada, text = plain.gm, plain.ada, f"Plain words. {comment}"
    display = reverse("display", args=[plain.display_token])
    plain.play_session()
    played = newest(GameSession).pk
    gm.does("start-session")
    start = gm.does("write-note", name="Quill", text=text)
    note = newest(Note).pk
    for field in ("notes", "previously", "write_up"):
        gm.edits(field, text, "gamesession", played)
    gm.does("publish", played)
    gm.does("show", "note", note)
    gm.does("finish-recap", previously=text)
    pages = [("note", note), ("session", played), ("table",), ("home",), ("journal",)]
    pages += [("chronicle",), ("journal-markdown",)]
    seen = [ada.get(*page).text for page in pages]
    seen += [
        ada.get("journal", q="plain").text,
        Client().get(display).text,
        json.dumps(ada.news(start - 1) | ada.news(plain.campaign.seq - 3)),
        ada.post("edit", "note", note, "text", value="Mine", was="Old").text,
    ]
    assert [("Plain" in each, "Zanzibar" in each) for each in seen] == [(True, False)] * len(seen)
    assert "Zanzibar" not in ada.get("history").text
    assert not ada.sees("journal", q="zanzibar").select(".hit")
    assert "Zanzibar" in gm.get("journal-markdown").text
    assert gm.sees("journal", q="zanzibar").select(".hit")


def test_a_players_edit_and_its_undo_leave_the_gms_comment(plain):
    plain.gm.does("write-note", name="Quill", text="Kind.%%Lies.%%")
    seq = plain.ada.edits("text", "Very kind.", "note", newest(Note).pk, was="Kind.")
    assert newest(Note).text == "Very kind.%%Lies.%%"
    plain.ada.does("undo", seq)
    assert newest(Note).text == "Kind.%%Lies.%%"


def test_two_people_who_edit_one_note_keep_both_their_edits(plain):
    plain.ada.does("write-note", name="Quill", text=(was := "A tall man in grey."))
    note = newest(Note).pk
    plain.ada.edits("text", "A short man in grey.", "note", note, was=was)
    seq = plain.ben.edits("text", "A tall man in red.", "note", note, was=was)
    assert newest(Note).text == "A short man in red."
    plain.ben.edits("text", "A tall man in red. Coughs.", "note", note, was="A tall man in red.")
    assert newest(Note).text == "A short man in red. Coughs."
    plain.ben.does("undo", seq + 1)
    plain.ben.does("undo", seq)
    assert newest(Note).text == "A short man in grey."


def test_edits_that_overlap_are_both_shown_and_nothing_is_saved(plain):
    plain.ada.does("write-note", name="Quill", text="Tall.\nGrey.")
    plain.ada.edits("text", "Short.\nGrey.", "note", note := newest(Note).pk)
    answer = plain.ben.post("edit", "note", note, "text", value="Vast.\nRed.", was="Tall.\nGrey.")
    assert (answer.status_code, newest(Note).text) == (409, "Short.\nGrey.")
    assert words(soup(answer.text).select_one(".clash")) == "Theirs Short. Yours Vast."


def test_the_journal_shelves_notes_by_kind_with_their_opening_words(plain):
    plain.gm.does("write-note", name="Quill", kind="person", text=VAULT)
    plain.gm.does("write-note", name="The seal", kind="thing", text="**Brass.**")
    plain.gm.does("write-note", name="Élodie", kind="person")
    shelves = plain.ada.sees("journal").select("h3.eyebrow, .listed > span")
    assert [words(each) for each in shelves] == [
        "People",
        "Élodie",
        "Quill Keeps the tithe ledger at The salt-house, and owes the ferry hand a favour.",
        "Things",
        "The seal Brass.",
    ]
