from io import BytesIO

from campaigns.models import Campaign
from sessions.models import GameSession, Note, Pool, Prep, Scene, Threat
from tableside.porting.campaign.importing import import_campaign
from tests.cast import Person, newest, soup, words
from tests.checking import Watch


def write(person, name, text="", **more):
    person.does("write-note", name=name, text=text, **more)
    return newest(Note).pk


def links(person, note):
    """What each link reads, and where it leads."""
    found = person.sees("note", note).select(".prose a")
    return [(words(each), each["href"] if "named" in each["class"] else None) for each in found]


def mentions(person, route, pk):
    return [words(each) for each in person.sees(route, pk).select(".mentions strong")]


def offered(person, typed):
    return [each["data-name"] for each in person.sees("names", q=typed).select("[role=option]")]


def imported(cast):
    """The GM, at a copy of the campaign."""
    file = BytesIO(b"".join(cast.gm.get("export-campaign").streaming_content))
    list(import_campaign(file, ("Morgan", cast.gm.user.pk)))
    return Person(newest(Campaign), cast.gm.user)


def test_a_link_leads_to_a_note_a_pc_a_foe_or_a_session(plain):
    gm = plain.gm
    plain.play_session()
    gm.edits("title", "Low Tide", "gamesession", session := newest(GameSession).pk)
    gm.does("prepare", kind="monster", name="Ogre")
    inn = write(gm, "Élodie’s Inn", "---\naliases: [The Eel]\n---\n")
    text = "[[elodie's  inn]] [[Places/The Eel#Beds|there]] [[Wren|her]] [[Ogre]]"
    note = write(gm, "Index", f"{text} [[Session 1]] [[Low Tide]]")
    assert [url for _, url in links(gm, note)] == [
        *[gm.url("note", inn)] * 2,
        gm.url("character", plain.ada.pc),
        gm.url("prep", newest(Prep).pk),
        *[gm.url("session", session)] * 2,
    ]
    for page in (("note", inn), ("mentions", plain.ada.pc), ("prep", newest(Prep).pk)):
        assert mentions(gm, *page) == ["Index"]
    assert mentions(gm, "session", session) == ["Index"]


def test_a_link_to_a_threat_takes_the_gm_to_its_page_and_a_player_to_the_table(ff):
    ff.gm.does("add-threat", name="Golem")
    note = write(ff.ada, "Rumours", "[[Golem]]")
    assert links(ff.ada, note) == [("Golem", None)]
    ff.gm.does("reveal", "threat", golem := newest(Threat).pk)
    assert links(ff.ada, note) == [("Golem", ff.ada.url("table"))]
    assert links(ff.gm, note) == [("Golem", ff.gm.url("threat", golem))]
    assert mentions(ff.gm, "threat", golem) == ["Rumours"]


def test_a_link_to_nothing_offers_to_make_it(plain):
    note = write(plain.ada, "Quill", "At [[Salt & Co|work]].")
    offer = plain.ada.sees("note", note).select_one(".prose a")["hx-get"]
    tray = soup(plain.ada.client.get(offer).text)
    assert tray.select_one("[name=name]")["value"] == "Salt & Co"
    assert not tray.select("[name=hidden][checked]")
    assert not plain.spectator.sees("note", note).select(".prose a")
    made = write(plain.ada, "Salt & Co")
    assert links(plain.ben, note) == [("work", plain.ben.url("note", made))]


def test_a_note_made_from_a_secret_starts_secret(plain):
    note = write(plain.gm, "Quill", "%%[[The guild]]%%", gm_text="[[The bribe]]")
    offers = plain.gm.sees("note", note).select("a.unwritten")
    trays = [soup(plain.gm.client.get(each["hx-get"]).text) for each in offers]
    assert [len(tray.select("[name=hidden][checked]")) for tray in trays] == [1, 1]


def test_a_link_to_something_hidden_is_the_same_as_a_link_to_nothing(plain):
    note = write(plain.ada, "Rumours", "[[The Duke]] and [[Troll]]")
    before = plain.ada.sees("note", note).select_one(".prose")
    duke = write(plain.gm, "The Duke", hidden=True)
    plain.gm.does("add-pool", text="4d | Troll", hidden=True)
    plain.gm.edits("title", "Orlo", "note", duke)
    assert plain.ada.sees("note", note).select_one(".prose") == before
    assert [name for name, url in links(plain.gm, note) if url] == ["Orlo", "Troll"]


def test_a_secret_that_is_shared_is_linked_for_its_readers_only(plain):
    note, duke = write(plain.ada, "Rumours", "[[Duke]]"), write(plain.gm, "Duke", hidden=True)
    plain.gm.does("share-note", duke, audience="chosen", seats=plain.ada.seat.pk)
    assert [bool(links(each, note)[0][1]) for each in (plain.ada, plain.ben)] == [True, False]
    assert [offered(each, "du") for each in (plain.ada, plain.ben)] == [["Duke"], []]
    plain.gm.does("share-note", duke, audience="gms")
    assert (links(plain.ada, note), offered(plain.ada, "du")) == ([("Duke", None)], [])


def test_renaming_keeps_links_and_so_does_undoing_it(plain):
    ada = plain.ada
    inn = write(ada, "Inn")
    old, url = write(ada, "Old", "[[Inn]] [[Inn|home]]"), ada.url("note", inn)
    renamed = ada.edits("title", "The Eel", "note", inn)
    new = write(ada, "New", "[[The Eel]]")
    assert links(ada, old) == [("The Eel", url), ("home", url)]
    assert mentions(ada, "note", inn) == ["New", "Old"]
    ada.does("undo", renamed)
    assert links(ada, old) + links(ada, new) == [("Inn", url), ("home", url), ("Inn", url)]
    assert (offered(ada, "eel"), offered(ada, "inn")) == ([], ["Inn"])


def test_a_name_that_is_taken_over_leaves_older_links_alone_also_in_a_copy(plain):
    gm = plain.gm
    inn = write(gm, "Inn")
    old = write(gm, "Old", "[[Inn]]")
    gm.edits("title", "Ashes", "note", inn)
    second = write(gm, "Inn")
    gm.edits("text", "We slept at [[Inn]].", "note", old)
    write(gm, "New", "[[Inn]]")
    assert [mentions(gm, "note", pk) for pk in (inn, second)] == [["Old"], ["New"]]
    copy = imported(plain)
    copies = [Note.of(copy.campaign).get(title=title).pk for title in ("Ashes", "Inn")]
    assert [mentions(copy, "note", pk) for pk in copies] == [["Old"], ["New"]]


def test_a_name_that_is_passed_while_typing_takes_no_links_along(plain):
    note, other = write(plain.ada, "Rumours", "[[Wren]]"), write(plain.ada, "W")
    for title in ("Wren", "Wrenna"):
        plain.ada.edits("title", title, "note", other)
    plain.ada.edits("name", "Wren Ash")
    assert links(plain.ben, note) == [("Wren Ash", plain.ben.url("character", plain.ada.pc))]


def test_a_name_that_was_changed_in_secret_is_not_found_out(plain):
    early = write(plain.ada, "Early", "[[The Stranger]]")
    duke = write(plain.gm, "The Stranger", hidden=True)
    plain.gm.edits("title", "The Duke", "note", duke)
    plain.gm.does("reveal", "note", duke)
    late = write(plain.ada, "Late", "[[The Stranger]]")
    assert links(plain.ada, early) == links(plain.ada, late) == [("The Stranger", None)]
    assert mentions(plain.ada, "note", duke) + offered(plain.ada, "stranger") == []


def test_links_that_were_prepared_in_secret_outlast_a_secret_rename(plain):
    town, inn = (
        write(plain.gm, "Town", "[[Inn]]", hidden=True),
        write(plain.gm, "Inn", hidden=True),
    )
    plain.gm.edits("title", "The Eel", "note", inn)
    for note in (town, inn):
        plain.gm.does("reveal", "note", note)
    assert links(plain.ada, town) == [("The Eel", plain.ada.url("note", inn))]


def test_a_link_follows_a_removal_and_its_undo(plain):
    note, inn = write(plain.ada, "Town", "[[Inn]]"), write(plain.ada, "Inn")
    assert links(plain.ada, note)[0][1]
    removed = plain.gm.does("scrap", "note", inn)
    assert links(plain.ada, note) == [("Inn", None)]
    plain.gm.does("undo", removed)
    assert links(plain.ada, note)[0][1]


def test_mentions_are_only_of_what_the_reader_can_read(plain):
    gm, inn = plain.gm, write(plain.gm, "Inn", "[[Inn]] is itself.")
    write(gm, "Open", "We **ate** at [[Inn|the inn]].")
    write(gm, "Hidden", "[[Inn]]", hidden=True)
    write(gm, "Half", gm_text="[[Inn]]")
    write(gm, "Comment", "%%[[Inn]]%%")
    gm.does("write-scene", name="Supper")
    gm.edits("read_aloud", "[[Inn]]", "scene", newest(Scene).pk)
    plain.play_session()
    gm.edits("write_up", "[[Inn]]", "gamesession", session := newest(GameSession).pk)
    assert mentions(gm, "note", inn) == ["Comment", "Half", "Hidden", "Open", "Session 1", "Supper"]
    listed = plain.ada.sees("note", inn).select(".mentions a")
    assert [words(each) for each in listed] == ["Open Lore We ate at the inn."]
    gm.does("publish", session)
    assert mentions(plain.ada, "note", inn) == ["Open", "Session 1"]


def test_completion_offers_what_begins_so_first_and_each_name_once(plain):
    for name in ("Old Élodie", "Elodie’s boat", "Melody", "Old Élodie"):
        write(plain.gm, name)
    assert offered(plain.ada, "elo") == ["Elodie’s boat", "Old Élodie"]
    assert offered(plain.ada, "elodie OLD") == ["Old Élodie"]
    assert offered(plain.ada, "\0%_zz") == []
    assert "Wren" in offered(plain.ada, "")


def test_links_on_open_screens_follow_what_they_name(plain):
    gm, text = plain.gm, "[[Inn]] and [[Troll]]"
    plain.play_session()
    gm.does("start-session")
    gm.edits("previously", text, "gamesession", session := newest(GameSession).pk)
    gm.edits("gm_notes", text, "gamesession", session)
    gm.does("show", "note", write(gm, "Letter", text))
    watch = Watch(plain)
    for step in (
        lambda: write(gm, "Inn"),
        lambda: gm.edits("title", "The Eel", "note", newest(Note).pk),
        lambda: gm.does("add-pool", text="4d | Troll", hidden=True),
        lambda: gm.does("reveal", "pool", newest(Pool).pk),
        lambda: gm.edits("name", "Old Troll", "pool", newest(Pool).pk),
    ):
        with watch.step():
            step()
    assert [words(each) for each in plain.ada.sees().select("#recap a")] == ["The Eel", "Old Troll"]
