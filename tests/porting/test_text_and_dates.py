from datetime import date

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from tableside.porting.files import decode
from tableside.porting.xp.cells import fold
from tableside.porting.xp.questions import Dialogue, Unanswered
from tableside.porting.xp.spreadsheet import read_history

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë",
        "{}",
        "Session,Å\n1,§\n",
        "Session;Þórður;Æðey\n1;1;2",
        "#,A,B\n1,-,—\n2,–,—\n",
        "No,€£¥§©®\n1,1",
    ],
)
def test_short_western_text_reads_as_written(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(categories=["L", "N", "P", "S"])), st.sampled_from(UNICODE))
def test_a_name_in_any_script_reads_as_written(name, encoding):
    text = f"Session,{name}\n1,2\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["Session;Ян\n1;1", "Сессия,Ёж,Osk\n1,1,2", "#,Title,Їжак\n1,The Tithe Barn,1"]
)
def test_short_cyrillic_text_reads_as_written(text):
    assert decode(text.encode("cp1251")) == text


@pytest.mark.parametrize("text", ["Session,Title,Éloïse\n1,À la tour,1", "1,Ação,Jääkäri,Þú"])
def test_western_text_with_many_accents_is_not_taken_for_cyrillic(text):
    assert decode(text.encode("cp1252")) == text


def test_old_line_ends_and_padding_are_tidied():
    assert decode(b"Zo\xeb\r\r\n1\r2\r\n\x1a\0\0\0") == "Zoë\n1\n2\n"


@pytest.mark.parametrize(
    "content",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\x81\x8d\x8f\x90" * 9,
        "Session,Zoë".encode("utf-16")[:-1],
        "Session,Zoë".encode("utf-8-sig")[:-1],
    ],
    ids=["a picture", "noise", "half of UTF-16", "half of UTF-8"],
)
def test_what_is_not_whole_text_is_refused(content):
    with pytest.raises(Refusal, match="isn’t a text file"):
        decode(content)


def days(*cells, day_first=None, year=None):
    text = "Date\tWren\n" + "".join(f"{cell}\t1\n" for cell in cells)
    answers = {} if day_first is None else {"order": "day" if day_first else "month"}
    answers[f"year-{fold(cells[0])}"] = str(year)
    return [row.day for row in read_history(text.encode(), Dialogue(answers)).rows]


@pytest.mark.parametrize("day_first", [None, True, False])
@pytest.mark.parametrize(
    "cell",
    [
        *("2026-03-04", "2026/3/4 (online)", "2026-03-04T23:30:00-08:00", "20260304", "46085"),
        *("4 March 2026", "March 4,2026", "4.Mar.2026", "04-MAR-26", "2026 Mar 4"),
        *("Weds, 4th of March 2026", "March 4, 2026 at 7:30 PM"),
    ],
)
def test_a_date_that_reads_one_way_needs_no_question(cell, day_first):
    assert days(cell, day_first=day_first) == [date(2026, 3, 4)]


@pytest.mark.parametrize("cell", ["03/04/2026", "3. 4. 26", "Fri 3/4/2026 19:00", "03 04 2026"])
def test_a_date_that_reads_both_ways_is_asked_about(cell):
    with pytest.raises(Unanswered, match="day first, or the month"):
        days(cell)
    assert days(cell, day_first=True) == [date(2026, 4, 3)]
    assert days(cell, day_first=False) == [date(2026, 3, 4)]


def test_one_clear_date_settles_the_order_of_the_others():
    assert days("3/4/2026", "Wed 3/18/2026") == [date(2026, 3, 4), date(2026, 3, 18)]


def test_a_date_against_the_chosen_order_is_refused():
    with pytest.raises(Refusal, match="18/03/2026"):
        days("18/03/2026", day_first=False)


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "March 2026",
            "Mar-26",
            "31 February",
            "2026",
            "2026-03",
            "Wednesday",
            "19:00",
            "260304",
            "26/12/3",
        ),
        *("31 February 2026", "2026-13-03", "3rd of 4 2026", "4 March 99999999999999999999"),
    ],
)
def test_what_is_not_a_whole_date_is_refused_by_its_line(cell):
    with pytest.raises(Refusal, match=r"Line 2: .* is no date"):
        days(cell)


LAST_YEAR = timezone.localdate().year - 1


@pytest.mark.parametrize("cell", ["4 March", "Wed 4th of Mar", "March 4", "4-Mar", "4/3", "4.3."])
def test_a_date_without_a_year_is_asked_about(cell):
    with pytest.raises(Unanswered, match="has no year"):
        days(cell, day_first=True)
    assert days(cell, day_first=True, year=LAST_YEAR) == [date(LAST_YEAR, 3, 4)]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("10 Dec", "17 Dec", "7 Jan"), [(0, 12, 10), (0, 12, 17), (1, 1, 7)]),
        (("14/1", "7/1", "17/12", "10/12"), [(-1, 12, 10), (-1, 12, 17), (0, 1, 7), (0, 1, 14)]),
        (("4 Mar", "12 Nov", "1 Sep"), [(0, 3, 4), (0, 11, 12), (1, 9, 1)]),
        (("7 Jan", "31 Dec", "14 Jan"), [(-1, 12, 31), (0, 1, 7), (0, 1, 14)]),
    ],
    ids=["over New Year", "newest first", "long breaks", "one out of order"],
)
def test_later_dates_take_their_years_in_order(cells, expected):
    assert days(*cells, year=LAST_YEAR) == [date(LAST_YEAR + y, m, d) for y, m, d in expected]


def test_a_date_with_its_year_leads_those_without():
    assert days("17 Dec 2015", "7 Jan") == [date(2015, 12, 17), date(2016, 1, 7)]
    with pytest.raises(Refusal, match="Line 3: “29 Feb” is no date"):
        days("22 Feb 2015", "29 Feb")


@pytest.mark.parametrize("cell", ["TBD", "tba", "??"])
def test_a_numbered_session_may_have_its_date_undecided(cell):
    history = read_history(f"Session,Date,Wren\n1,{cell},1".encode(), Dialogue())
    assert [(row.number, row.day) for row in history.rows] == [(1, None)]
