"""How templates are written, and what their layout must not do to a page."""

from pathlib import Path

from django.template.loader import render_to_string
from selectolax.lexbor import LexborHTMLParser

from campaigns.templatetags.drawing import pips
from tests.cast import soup

FOLDER = Path(__file__).parents[2] / "templates"
TEMPLATES = sorted(FOLDER.rglob("*.html"))


def test_at_most_twenty_lines_of_the_templates_pass_140_columns():
    assert TEMPLATES
    long = [
        f"{path}:{number}"
        for path in TEMPLATES
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if len(line) > 140
    ]
    assert len(long) <= 20, "\n".join(long)


def test_a_template_is_loaded_without_its_indentation():
    assert "\n  " in (FOLDER / "ui/pieces/die.html").read_text()
    assert "\n " not in render_to_string("ui/pieces/die.html", {"face": 4, "sides": 6})


def test_a_note_keeps_its_own_first_newline_and_indentation(plain):
    plain.ada.given(notes="\n  Owed:\n    <b>3</b> coins")
    page = LexborHTMLParser(plain.ada.get("table").text)
    note = page.css_first(f"#character-{plain.ada.pc}-notes")
    assert note.text() == "\n  Owed:\n    <b>3</b> coins"


def test_a_piece_is_drawn_again_when_one_of_its_values_changes():
    first, second = (pips("spark", "Spark", held, 2) for held in (1, 2))
    assert [len(soup(html).select(".pip.on")) for html in (first, second)] == [1, 2]


def test_a_label_is_escaped_once_on_its_way_into_a_translated_name():
    drawn = soup(pips("spark", 'Salt & "<iron>"', 1, 2))
    assert drawn.span["aria-label"] == 'Salt & "<iron>" 1 of 2'


def test_a_party_card_links_to_its_sheet_for_everyone_with_a_seat(plain):
    sheet = plain.gm.url("character", plain.ben.pc)
    for person in (plain.gm, plain.ada):
        assert person.sees().select(f'.party-card a[href="{sheet}"]')


def test_the_party_concept_is_on_show_for_everyone_with_a_seat(plain):
    for person in (plain.gm, plain.ada):
        assert not person.sees().select_one("#shared").has_attr("hidden")
