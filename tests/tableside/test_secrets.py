"""A marker goes into every kind of secret, and must reach nobody who may not see it."""

import json
import re
import zipfile
from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.games import FREEDOM, GRIMWILD
from campaigns.models import Entry, Picture, Role
from characters.models import Character
from sessions.models import GameSession, Handout, Note, Pool, Prep, Roll, Scene, Threat
from tests.cast import HTMX, Cast, newest, words
from tests.characters.samples import picture
from tests.examples.pictures import a_note, a_picture
from tests.examples.scenes import a_scene
from tests.routes import ROUTES, freedom_things, grimwild_things

MARKER = "Zanzibar"


def plant_in_both(cast):
    gm = cast.gm
    gm.edits("gm_notes", MARKER, "gamesession", newest(GameSession).pk)
    gm.does("write-note", name=MARKER, text=MARKER, hidden=True)
    gm.does("undo", gm.edits("text", f"{MARKER} again", "note", newest(Note).pk))
    gm.does("write-note", name=f"{MARKER}, once public")
    gm.does("hide", "note", newest(Note).pk)
    gm.does("write-note", name=MARKER, text=MARKER, hidden=True)
    for field in ("title", "text"):
        gm.edits(field, "Harmless now", "note", newest(Note).pk)
    gm.does("reveal", "note", newest(Note).pk)
    gm.does("undo", gm.does("free-dice", notation="d20", note=MARKER, secret=True))


def plant_in_links(cast):
    """A public note that links to secrets, and that secrets link to."""
    gm = cast.gm
    gm.does("write-note", name="The Stranger", text="[[Rumours]] [[Wren]]", hidden=True)
    stranger = newest(Note).pk
    gm.does(
        "write-note",
        name="Rumours",
        text=f"[[The Stranger]] met [[Wren]]. %%{MARKER} met [[Wren]] and [[A note]].%%",
        gm_text=f"{MARKER} met [[Wren]] and [[A note]].",
    )
    gm.does("show", "note", newest(Note).pk)
    gm.edits("title", f"{MARKER} himself", "note", stranger)
    gm.edits("text", f"---\naliases: [{MARKER} II]\n---\n[[Rumours]] [[Wren]]", "note", stranger)
    gm.edits("read_aloud", f"{MARKER} and [[Rumours]]", "scene", newest(Scene).pk)
    played = GameSession.objects.get(number=1).pk
    gm.edits("write_up", f"{MARKER} and [[Rumours]]", "gamesession", played)
    gm.edits("notes", f"[[The Stranger]] %%{MARKER}%%", "gamesession", played)


def plant_in_grimwild(cast):
    gm = cast.gm
    gm.does("add", "pool", public := newest(Pool).pk, "moves")
    gm.edits(f"moves/{newest(Pool).record.moves[0].id}/text", MARKER, "pool", public)
    gm.does("add-pool", text=f"4d | {MARKER}", hidden=True)
    gm.does("roll", cast.ada.pc, stat="wits", potent=True, pool=newest(Pool).pk)
    gm.does("story-roll", note=MARKER, secret=True)
    gm.does("prepare", kind="crucible", name=MARKER, tables=MARKER)
    gm.does("roll-tables", newest(Prep).pk)
    gm.does("prepare", kind="monster", name=MARKER)
    gm.does("bring-in", newest(Prep).pk, hidden=True)
    gm.does("prepare", kind="faction", name=MARKER)
    gm.does("add-pool", text=f"6d {MARKER}", faction=newest(Prep).pk)
    gm.does("downtime", goal=newest(Pool).pk)
    cast.player("Dev", "Hadrik").rolls(6, 6, note=MARKER, secret=True)
    gm.does("end-session")
    gm.does("start-session")
    gm.does("finish-recap")


def plant_in_freedom(cast):
    gm = cast.gm
    gm.does("reveal", "threat", golem := newest(Threat).pk)
    gm.edits("notes", MARKER, "threat", golem)
    gm.does("add-threat", name=MARKER)
    gm.does("add", "threat", hidden := newest(Threat).pk, "abilities")
    gm.edits(
        f"abilities/{(ability := newest(Threat).record.abilities[0].id)}/tension",
        0,
        "threat",
        hidden,
    )
    gm.does("use-ability", hidden, ability)
    gm.does("threat-check", hidden, kind="attack", victim=f"character-{cast.ada.pc}", rolls=[20])
    gm.does("deal-damage", newest(Roll).pk, amount=1)
    gm.does("pick-option", newest(Roll).pk, "extra")
    gm.does(
        "check", cast.ada.pc, ability="fight", kind="attack", victim=f"threat-{hidden}", rolls=[19]
    )
    cast.ada.does("deal-damage", newest(Roll).pk, amount=99)
    gm.does("set-scene", type="action", threats=hidden)
    gm.does("has-acted", cast.campaign.shared.scene.participants[0].id)


def a_marked_picture(cast, model, row):
    """Each differs, as equal pictures are stored once."""
    a_picture(cast.gm, model, row, picture((40 + Picture.objects.count(), 36)))


def plant_for_the_night(cast):
    """Scenes, foes, notes and pictures: hidden, revealed, aimed at, shown, undone and removed."""
    gm, is_grimwild = cast.gm, cast.campaign.game is GRIMWILD
    confidant = cast.player("Eve", "Ilka")
    confidant.edits("secret", MARKER)
    confidant.does("write-note", name=MARKER, text=MARKER, hidden=True)
    gm.does("plan-session", name=MARKER, hide_title="on", on="2099-01-01")
    gm.edits("write_up", MARKER, "gamesession", GameSession.objects.get(number=1).pk)
    gm.does("add-line", text=f"{MARKER} to myself")

    gm.does(
        "prepare" if is_grimwild else "prepare-threat",
        **({"kind": "monster"} if is_grimwild else {}),
        name=f"{MARKER} beast",
    )
    a_marked_picture(cast, "prep", newest(Prep).pk)
    note = a_note(gm, f"{MARKER} letter", text=MARKER, hidden=True)
    a_marked_picture(cast, "note", note)
    gm.does("show-to", "note", note, seats=confidant.seat.pk)
    gm.does("undo", gm.does("show", "note", note))
    gm.does("show", "note", note)
    gm.does("take-handout-back", newest(Handout).pk)
    gm.edits("gm_text", MARKER, "note", a_note(gm, "Known to all"))

    scene = a_scene(cast, MARKER, "", f"{MARKER} beast", f"{MARKER} letter")
    a_marked_picture(cast, "scene", scene)
    start = cast.campaign.seq + 1
    gm.does("start-scene", scene)
    gm.does("undo", start)
    gm.does("copy-scene", scene)
    gm.does("scrap", "scene", scene)

    played = a_scene(cast, "In the open", "", f"{MARKER} beast")
    for field in ("read_aloud", "notes"):
        gm.edits(field, MARKER, "scene", played)
    gm.edits(f"cast/{newest(Scene).staged.cast[0].id}/stays_hidden", 1, "scene", played)
    gm.does("start-scene", played)
    foe = newest(Pool if is_grimwild else Threat)
    gm.does("reveal", foe.label(), foe.pk)
    if is_grimwild:
        gm.does("star", cast.ada.rolls(2, 1, pool=foe.pk).pk)
    else:
        cast.ada.does(
            "check", cast.ada.pc, ability="fight", kind="attack", victim=f"threat-{foe.pk}"
        )
    gm.does("hide", foe.label(), foe.pk)
    gm.does("scrap", foe.label(), foe.pk)


def every_address(usual, special):
    """Each campaign route, for each row that its ids could name."""
    rows = {
        "note": Note,
        "pool": Pool,
        "prep": Prep,
        "threat": Threat,
        "roll": Roll,
        "session": GameSession,
        "scene": Scene,
        "character": Character,
    }
    choices = {key: list(model.objects.values_list("pk", flat=True)) for key, model in rows.items()}
    choices["seq"] = list(Entry.objects.values_list("seq", flat=True))
    for name, keys in ROUTES.items():
        values = usual | special.get(name, {})
        if keys[:1] == ("campaign_id",) and set(keys) <= set(values):
            varied = next((key for key in keys if key in choices), "campaign_id")
            for pk in choices.get(varied, [values[varied]]):
                yield name, reverse(name, kwargs={key: values[key] for key in keys} | {varied: pk})


@pytest.mark.journey
@pytest.mark.parametrize(
    ("game", "things", "plant"),
    [(GRIMWILD, grimwild_things, plant_in_grimwild), (FREEDOM, freedom_things, plant_in_freedom)],
    ids=["grimwild", "freedom"],
)
def test_no_secret_reaches_a_page_a_search_a_picker_an_export_or_a_stream(db, game, things, plant):
    cast = Cast(game, momentum_on=True)
    usual, special = things(cast)
    cast.gm.does("start-session")
    cast.gm.does("reset-display")
    spectator, display = (
        cast.join("Sam", Role.SPECTATOR),
        reverse("display", args=[cast.campaign.display_token]),
    )
    start = cast.campaign.seq
    plant_in_both(cast)
    plant_in_links(cast)
    plant(cast)
    pictures = set(Picture.objects.values_list("pk", flat=True))
    plant_for_the_night(cast)
    pictures = set(Picture.objects.values_list("pk", flat=True)) - pictures
    seen = {display: Client().get(display).text}
    for person in (cast.ada, spectator):
        for name, url in every_address(usual, special):
            query = {
                "q": MARKER[:5],
                "kind": "attack" if name == "check" else "",
                "tray": 1,
                "once": 1,
            }
            seen[url, person] = person.client.get(url, query, headers=HTMX).text
            if name == "undo":
                seen[url, person] += person.client.post(url, headers=HTMX).text
        for query in ("", "stranger", "rumours", "wren"):
            seen[query, person] = person.get("journal", q=query).text
            seen[query, person] += person.get("names", q=query).text
        for before in range(0, cast.campaign.seq + 50, 50):
            seen[before, person] = person.get("history", before=before).text
    for after in range(start, cast.campaign.seq):
        seen[after] = Client().get(f"{display}stream", {"once": 1, "after": after}).text
        seen[after] += json.dumps(
            [
                person.news(after, screen)
                for person in (cast.ada, spectator)
                for screen in ("table", "gm")
            ]
        )
    assert [where for where, text in seen.items() if MARKER in text] == []
    assert len(pictures) == 3
    for pk in pictures:
        assert [where for where, text in seen.items() if re.search(rf"pictures/{pk}\b", text)] == []
        asked = [
            person.get(route, pk)
            for person in (cast.ada, spectator)
            for route in ("picture", "portrait")
        ]
        assert {each.status_code for each in (*asked, Client().get(f"{display}pictures/{pk}"))} == {
            404
        }
    assert MARKER in cast.gm.reads()
    assert MARKER in cast.gm.reads("journal", q=MARKER[:5])
    assert MARKER in cast.gm.reads("names", q=MARKER[:5])
    assert MARKER in cast.gm.reads("mentions", cast.ada.pc)
    # That something was found at all would tell, whatever its excerpt says.
    assert not cast.ada.sees("journal", q=MARKER).select(".hit")
    assert not cast.ada.sees("names", q=MARKER).select("li")
    assert [words(each) for each in cast.ada.sees("mentions", cast.ada.pc).select("strong")] == [
        "Rumours"
    ]
    exported = zipfile.ZipFile(BytesIO(b"".join(cast.gm.get("export-campaign").streaming_content)))
    contents = b"".join(map(exported.read, exported.namelist())).decode(errors="replace")
    credentials = (
        cast.campaign.invite_token,
        cast.campaign.display_token,
        cast.gm.user.password,
        cast.gm.user.username,
    )
    assert (MARKER in contents, [each for each in credentials if each in contents]) == (True, [])


def test_a_hidden_pool_rolls_unseen_until_it_is_revealed(plain):
    gm, ada = plain.gm, plain.ada
    start = gm.does("add-pool", text="4d The Duke’s betrayal", kind="timer", hidden=True)
    gm.does("roll-pool", pool := newest(Pool).pk, rolls=(1, 1, 2, 3))
    assert "Duke" not in ada.reads() + json.dumps(ada.news(start - 1))
    assert not ada.sees().select(".die")
    revealed = gm.does("reveal", "pool", pool)
    assert ada.news(revealed - 1)["stale"]
    assert "4d → 0d" in words(ada.card(newest(Roll)))


def test_a_players_private_roll_is_for_them_and_the_gm(plain):
    roll = plain.ada.rolls(6, 1, secret=True)
    assert [bool(person.card(roll)) for person in (plain.ada, plain.gm, plain.ben)] == [
        True,
        True,
        False,
    ]
    plain.gm.does("reveal", "roll", roll.pk)
    assert plain.ben.card(roll)


def test_hiding_a_pool_takes_it_out_of_feeds_that_are_open(plain):
    plain.gm.does("add-pool", text="4d The Duke’s betrayal")
    seen = plain.campaign.seq
    plain.gm.does("hide", "pool", newest(Pool).pk)
    assert plain.ada.news(seen)["stale"]
    assert "Duke" not in plain.ada.reads()


def test_the_gms_secret_roll_for_a_pc_is_out_of_its_players_reach(table):
    table.gm.does("roll", table.ada.pc, stat="wits", secret=True, rolls=(1, 2))
    roll = newest(Roll)
    assert table.ada.get("reroll", roll.pk).status_code == 404
    table.ada.post("roll-tray", table.ada.pc)
    assert newest(Roll).stage == "open"


def test_of_a_revealed_threat_players_learn_only_its_name_dc_and_damage(ff):
    ff.gm.does("add-threat", name="Golem")
    ff.gm.does("reveal", "threat", golem := newest(Threat).pk)
    ff.gm.edits("bonus", 17, "threat", golem)
    ff.gm.edits("dc", 19, "threat", golem)
    history = ff.ada.reads("history")
    assert ("bonus" in history, "Golem’s DC from 10 to 19" in history) == (False, True)
