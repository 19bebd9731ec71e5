"""The shapes in which GMs keep XP. Nearly all hold the same three sessions."""

# ruff: noqa: E501
import contextlib
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal
from tableside.porting.xp.history import Part
from tableside.porting.xp.questions import Dialogue, Unanswered
from tableside.porting.xp.spreadsheet import read_history
from tests.porting.workbooks import ods, sample, xlsx
from tests.sessions.samples import zipped

RIGHT = {"Wren": [1, 2, 1], "Osk": [1, 1, 0]}
PLAIN = "Session,Wren,Osk\n1,1,1\n2,2,1\n3,1,0"
DAYS = [date(2026, 3, 4), date(2026, 3, 11), date(2026, 3, 18)]


def read(content, **answers):
    dialogue = Dialogue(answers)
    history = read_history(content.encode() if isinstance(content, str) else content, dialogue)
    return history, " ".join(dialogue.notes + dialogue.warnings)


def gains(content, **answers):
    history, _said = read(content, **answers)
    return {name: [row.xp.get(name, 0) for row in history.rows] for name in history.names}


LAYOUTS = {
    "worded sessions": "Session,Wren,Osk\nS1,1,1\nSession 2,2,1\n#3,1,0",
    "sessions in words": "Game,Wren,Osk\nSession One,1,1\n2nd,2,1\nEp. 3,1,0",
    "no corner": ",Wren,Osk\n1,1,1\n2,2,1\n3,1,0",
    "an unknown corner": "Avond,Wren,Osk\nS1,1,1\nS2,2,1\nS3,1,0",
    "unknown headings": "Sesja,Dzień,Wren,Osk\n1,2026-03-04,1,1\n2,2026-03-11,2,1\n3,2026-03-18,1,0",
    "dates under Session": "Session,Wren,Osk\n4 March 2026,1,1\n11 March 2026,2,1\n18 March 2026,1,0",
    "titles under Session": "Session,Wren,Osk\nThe Causeway,1,1\nThe Barn,2,1\nLow Water,1,0",
    "newest first": "Session,Wren,Osk\n3,1,0\n2,2,1\n1,1,1",
    "newest date first": "Date,Wren,Osk\n2026-03-18,1,0\n2026-03-11,2,1\n2026-03-04,1,1",
    "sums and remarks": "Session,Wren,Osk\n1,+1,1 XP\n2,1+1,1 (late)\n3,=1,absent",
    "decimal commas": "Session;Wren;Osk\n1;1,0;1,00\n2;2,0;1\n3;1;-",
    "exponents": "Session,Wren,Osk\n1E+00,1E+00,1.00E+00\n2,2e0,1\n3,1,0.00E+00",
    "ticks": "Session,Wren,Osk\n1,✓,✔️\n2,✓✓,✅\n3,✓,✗",
    "other columns": "Session,Place,Wren,Osk,Level,Gold,Total,Notes\n1,The inn,1,1,1,40,2,ok\n2,,2,1,2,9,3,\n3,Road,1,0,2,0,1,2 hours",
    "totals on top": "Session,Wren,Osk\nTotal,4,2\nLevel,2,2\n1,1,1\n2,2,1\n3,1,0",
    "totals unlabelled": PLAIN + "\n,4,2",
    "chapters": "Session,Wren,Osk\nAct one,,\n1,1,1\n2,2,1\nSubtotal,3,2\nAct two,,\nSession,Wren,Osk\n3,1,0",
    "players under": "Session,Wren,Osk\n,Ada,Ben\n1,1,1\n2,2,1\n3,1,0",
    "players in a row": "Session,Wren,Osk\nPlayer,Ada,Ben\n1,1,1\n2,2,1\n3,1,0",
    "players above": ",Ada,Ben\n" + PLAIN,
    "names under XP": "Session,XP,\n,Wren,Osk\n1,1,1\n2,2,1\n3,1,0",
    "names over XP": ",Wren,,Osk,\nSession,XP,Total,XP,Total\n1,1,1,1,1\n2,2,3,1,2\n3,1,4,0,2",
    "bonuses under names": "Session,Wren,,Osk,\n,XP,Bonus,XP,Bonus\n1,1,,1,\n2,1,1,1,\n3,1,,,",
    "measures in headings": "Session,Wren XP,Wren bonus,Wren level,XP (Osk)\n1,1,,1,1\n2,1,1,2,1\n3,1,,2,0",
    "a total beside each": "Session,Wren,Total,Osk,Total\n1,1,1,1,1\n2,2,3,1,2\n3,1,4,0,2",
    "across": "Name,S1,S2,S3\nWren,1,2,1\nOsk,1,1,",
    "across, bare": ",1,2,3\nWren,1,2,1\nOsk,1,1,-\nTotal,2,3,1",
    "across, under Session": "Session,1,2,3\nDate,2026-03-04,2026-03-11,2026-03-18\nWren,1,2,1\nOsk,1,1,0",
    "across, by date": "PC,2026-03-04,2026-03-11,2026-03-18\nWren,1,2,1\nOsk,1,1,0",
    "across, with more": "Our XP\nPlayer,Character,Path,Level,Total,#1,#2,#3,Notes\nAda,Wren,Bard,2,4,1,2,1,good\nBen,Osk,Monk,2,2,1,1,,",
    "across, two headers": ",Session 1,Session 2,Session 3\nCharacter,2026-03-04,2026-03-11,2026-03-18\nWren,1,2,1\nOsk,1,1,0",
    "across, dates above": ",2026-03-04,2026-03-11,2026-03-18\nCharacter,S1,S2,S3\nWren,1,2,1\nOsk,1,1,0",
    "across, a group above": ",Sessions,,\nCharacter,1,2,3\nWren,1,2,1\nOsk,1,1,0",
    "awards, merged": "Session,Name,XP\n1,Wren,1\n,Osk,1\n2,Wren,1\n,,1\n,osk,1\n3,Wren,1\nTotal,,6",
    "awards, with units": "Session,Character,XP\n-,,-\n1,Wren,1\n1,Osk,1\n2,Wren,2\n2,Osk,1\n3,Wren,1",
    "awards, by date": "Date,Who,XP,Bonus\n2026-03-04,Wren & Osk,1,\n2026-03-11,Wren,1,1\n2026-03-11,Osk,1,\n2026-03-18,Wren,1,",
    "awards, with totals": "Session,Character,Player,XP gained,Total\n1,Wren,Ada,1,1\n2,Wren,Ada,2,3\n3,Wren,Ada,1,4\n1,Osk,Ben,1,1\n2,Osk,Ben,1,2",
    "Markdown": "```\n| Session | Wren | Osk |\n|---|---|---|\n| 1 | 1 | 1 |\n| 2 | 2 | 1 |\n| 3 | 1 | |\n```",
    "captions": "sep=;\r\nDate; 20 March\r\n;;\r\nSESSION ; Wren; Osk \r\n1;1;'1\r\n\r\n2;2;1\r\n3;1;",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_xp(layout):
    assert gains(LAYOUTS[layout]) == RIGHT


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "2026" in LAYOUTS[name]])
def test_a_layout_with_dates_keeps_them(layout):
    assert [row.day for row in read(LAYOUTS[layout])[0].rows] == DAYS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_reads_the_same_in_any_encoding(encoding):
    assert gains("#\tZoë\n1\t2".encode(encoding)) == {"Zoë": [2]}


def test_accents_and_spaces_read_the_same_however_they_were_typed():
    assert list(gains("Session,Zoe\u0308\xa0Ash\n1,1")) == ["Zoë Ash"]


def test_a_sessions_cell_may_hold_its_title_or_its_date():
    history, _said = read("Session,Wren\nSession 1: The Barn,1\nS2 (2026-03-11),1")
    assert [(row.number, row.title, row.day) for row in history.rows] == [
        (1, "The Barn", None),
        (2, "", DAYS[1]),
    ]


def test_a_bonus_keeps_its_reason():
    history, _said = read("Session,Wren,Wren bonus,Wren notes\n1,1,1,The ferryman")
    assert history.rows[0].parts["Wren"] == [Part(1), Part(1, "The ferryman", bonus=True)]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (sample("xp-yes-no-column"), "“Bonus?” holds Yes and No, so it is left out"),
        (sample("xp-footer"), "left out: “Total”, “Current level”"),
        (sample("xp-footer"), "totals agree"),
        (sample("xp-a-row-for-each-character"), "totals agree"),
        (sample("xp-ticks"), "A tick counts as 1 XP"),
        (sample("xp-second-sheet"), "Read from “XP”, and not from “House rules”"),
        (PLAIN + "\nTotal,5,2", "total for Wren is 5, but the sessions add up to 4"),
        (LAYOUTS["other columns"], "“Place” holds words and no XP"),
        (LAYOUTS["other columns"], "“Gold” is no character’s XP"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "sample",
)
def test_the_reading_says_what_it_did(content, note):
    assert note in read(content)[1]


@pytest.mark.parametrize(
    ("content", "question", "answer"),
    [
        ("Session,Wren,Osk\n1,1,1\n2,3,2\n3,4,", "total so far", {"figures": "totals"}),
        ("Name,S1,S2,S3\nWren,1,3,4\nOsk,1,2,2", "total so far", {"figures": "totals"}),
        ("Session,Wren,Osk\n1,1,1\n2,2,1\n3,1,x", "What does an x mean", {"x": "absent"}),
        ("Session,Wren,Osk\n1,x,1\n2,xx,X\n3,1,", "What does an x mean", {"x": "tick"}),
        ("Session,Wren,Osk\n1,1,1\n2,1,1\n2,1,\n3,1,0", "Line 4 repeats a session", {"repeats": "add"}),
        ("Session,Wren,Osk\n1,1,1\n2,1,1\nBonus,1,\n3,1,0", "“Bonus” names no session", {"strays": "above"}),
        (PLAIN + "\nOne-shot,1,1", "“One-shot” names no session", {"strays": "skip"}),
        (xlsx(Old="Session,Wren\n1,9", New=PLAIN), "Which sheet", {"sheet": "New"}),
        (xlsx(Wren="Session,XP\n1,1\n2,2\n3,1", Osk="Session,XP\n1,1\n2,1"), "Which sheet", {"sheet": "*"}),
        (xlsx(A="Session,Wren,Osk\n1,1,1", B="Session,Osk,Wren\n2,1,2\n3,0,1"), "Which sheet", {"sheet": "*"}),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)  # fmt: skip
def test_what_could_mean_two_things_is_asked(content, question, answer):
    with pytest.raises(Unanswered, match=question):
        read(content)
    assert gains(content, **answer) == RIGHT


def test_a_row_of_totals_settles_whether_the_figures_are_running():
    cells = "Session,Wren\n1,1\n2,3\n3,4\nTotal,"
    assert (gains(cells + "4"), gains(cells + "8")) == ({"Wren": [1, 2, 1]}, {"Wren": [1, 3, 4]})


def test_an_opendocument_sheet_is_read():
    assert gains(ods(PLAIN)) == RIGHT


@pytest.mark.parametrize("address", ["XFD1048576", "Z1048576"])
def test_a_stray_cell_far_from_the_others_is_refused_and_the_server_lives(address):
    with pytest.raises(Refusal, match="stray cell"):
        read(xlsx(stray=address, XP=PLAIN))


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("Wren,Osk\n1,1", "No header"),
        ("Character,XP\nWren,4\nOsk,2", "a number or a date for each session"),
        ("Session,Osk", "no sessions under the header"),
        ("Session,Notes\n1,Good", "No column of XP"),
        ("Session,Wren,Osk\n1,1,1.5", "Line 2: “1.5” under Osk"),
        ("Name,S1,S2\nWren,1,1\nOsk,1,two", "Line 3: “two” under Osk"),
        ("Session,Osk\n1,1.000", "no whole number"),
        ("Session,Osk\n1,1\n2,2 (3)", "no whole number"),
        ("Session,Osk\n1,10000", "limit of 9,999 XP"),
        ("Session,Osk,osk\n1,1,1", "same name"),
        ("Session,Osk\n1,1,1", "more cells"),
        ("Date,Osk\nMarch 2026,1", "“March 2026” is no date"),
        ("Date,Osk\n13/04/26,1\n04/13/26,1", "all one way"),
        (PLAIN + "\nSession,Wren,Mira\n4,1,1", "Line 5 starts a table with other columns"),
        ("Session," + ",".join(f"PC {n}" for n in range(501)) + "\n1" + ",1" * 501, "limit of 500 characters"),
        (sample("xp-second-sheet")[:-99], "damaged"),
        (zipped({"letter.txt": "Hello"}), "no Excel or OpenDocument"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "file",
)  # fmt: skip
def test_a_sheet_that_cant_be_read_says_why(content, why):
    with pytest.raises(Refusal, match=why):
        read(content)


WORDS = "Session|Date|Name|Character|XP|Total|Level|Other|Bonus|Wren|Osk|S1|S2|1|2|x|-|||2026-03-04|3/4/26"
CELLS = st.sampled_from(WORDS.split("|")) | st.text('0123456789/-.+e;" \tMar', max_size=8)
ANSWERS = {"x": "tick", "repeats": "add", "strays": "above", "figures": "totals", "order": "day"}


@settings(max_examples=600)
@given(
    st.sampled_from(["", "Session,Date,Osk", "Name,S1,S2", "Date,Session,Character,XP"]),
    st.lists(st.lists(CELLS | st.text(max_size=3), max_size=4), max_size=5),
)
def test_any_cells_are_read_or_refused(header, rows):
    with contextlib.suppress(Refusal):
        history, _said = read("\n".join([header, *map(",".join, rows)]), **ANSWERS)
        assert all(row.xp.keys() <= history.names.keys() for row in history.rows)
