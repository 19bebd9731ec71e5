"""The Community Edition speaks its own words: on pages, in trays, in History and in the help."""

import re

import pytest

from campaigns.games import GRIMWILD, GRIMWILD_CE
from rules.grimwild.books import COMMUNITY
from tests.cast import HTMX, soup
from tests.checking import rolled_back
from tests.examples import BOTH_EDITIONS, EXAMPLES

# "Story" is still right for the tale itself, and for its rolls and arcs.
FIRST_EDITIONS = re.compile(
    r"(?<!the )(?<!whole )(?<!own )(?<!its )\bstory\b(?! (roll|arc))|free push|push, free|cantrip"
    r"|\btame\b|\bnormal\b|buildup|cutaway|entangle|force a choice(?!,)|lock it in|hit ’em hard"
    r"|marauder|overseer|hunter’s mark|growth dice|\+4t stays",
    re.IGNORECASE,
)
PAGES = "table home history reference roster ledger dice journal prep-list"
GMS_PAGES = "gm-screen moves settings scenes"


def strays(html):
    """Each of those words that is read or heard, with what surrounds it."""
    page = soup(html)
    said = [each.get_text(" ") for each in page.select("body") or [page]]
    for name in ("aria-label", "title", "placeholder"):
        said += [each[name] for each in page.select(f"[{name}]")]
    text = " | ".join(" ".join(each.split()) for each in said)
    # A story roll goes by that one word in the roll tray, and on its dice.
    text = re.sub(r"Montage Story\b|Wren: story\b|\dd Story\b|Story: \d", "", text)
    return {
        text[max(0, found.start() - 30) : found.end() + 30]
        for found in FIRST_EDITIONS.finditer(text)
    }


def walk(cast):
    """The pages of a player and the GM, and every tray that those open."""
    ada, found, opened = cast.ada, set(), set()
    steps = [("build", ada.pc, step) for step in ada.character.sheets.builder]
    own = [*zip(PAGES.split()), ("character", ada.pc), ("print", ada.pc), *steps]
    for person, routes in ((ada, own), (cast.gm, [*zip(GMS_PAGES.split()), own[-4]])):
        for route in routes:
            page = person.client.get(person.url(*route), follow=True)
            assert page.status_code == 200, route
            found |= strays(page.text)
            for opener in soup(page.text).select("[aria-haspopup]"):
                address = opener.get("hx-get") or opener.get("hx-post")
                if address and address not in opened:
                    opened.add(address)
                    send = person.client.get if opener.get("hx-get") else person.client.post
                    found |= strays(send(address, headers=HTMX).text)
    assert len(opened) > 30
    return found


def played(cast, *talents):
    ada = cast.ada
    ada.given(*talents)
    cast.play_session()
    cast.gm.does("start-session", present=[ada.pc, cast.ben.pc])
    cast.gm.does("add-pool", text="4d | Troll")
    cast.gm.does("prepare", kind="monster", name="Ogre")
    ada.does("spend-story", ada.pc)
    ada.does("less", "character", ada.pc, "story")
    ada.does("roll", ada.pc, stat="wits")
    return cast


@pytest.mark.journey
def test_no_page_tray_or_help_has_a_word_of_the_first_edition(casts):
    cores = [path.core.key for path in COMMUNITY.paths.values()]
    found = walk(played(casts[GRIMWILD_CE], *cores, "mighty", "mastermind", "control"))
    assert not found, "\n".join(found)


@pytest.mark.journey
def test_the_same_walk_finds_those_words_in_the_first_edition(casts):
    found = " ".join(walk(played(casts[GRIMWILD], "mighty"))).lower()
    assert all(word in found for word in ("spent story", "free push", "cantrip", "cutaway", "tame"))


@pytest.mark.journey
def test_no_entry_has_a_word_of_the_first_edition(casts):
    cast, found = casts[GRIMWILD_CE], set()
    for example in (*EXAMPLES[GRIMWILD_CE], *BOTH_EDITIONS):
        with rolled_back():
            send = example.set_up(cast)
            person = cast.ada if "owner" in example.allowed else cast.gm
            send.post(person.client, send.url(example.route, cast.campaign))
            found |= strays(cast.gm.get("history").text)
    assert not found, "\n".join(found)


def test_thread_is_spent_and_refused_by_its_name(ce):
    ce.ada.does("spend-story", ce.ada.pc)
    ce.ada.does("less", "character", ce.ada.pc, "story")
    assert "takes 1 thread" in ce.ada.is_refused("spend-story", ce.ada.pc)
    history = ce.ada.reads("history")
    assert "Wren spent thread." in history
    assert "Wren’s thread from 1 to 0" in history


def test_the_help_and_a_printed_sheet_credit_the_edition(ce):
    assert "Chancey Scott" in ce.ada.reads("reference")
    assert COMMUNITY.credit in ce.ada.reads("print", ce.ada.pc)
