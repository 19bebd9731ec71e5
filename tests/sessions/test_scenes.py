"""Preparing scenes, and running them."""

from sessions.models import GameSession, Note, Pool, Prep, Scene, Threat
from tests.cast import newest, words
from tests.examples.scenes import a_night, a_scene


def titles(cast, session):
    return [scene.title for scene in Scene.placed(cast.campaign.pk, session)]


def in_play(cast, model=Pool):
    return [(row.name, row.hidden) for row in model.of(cast.campaign)]


def test_scenes_are_ordered_copied_and_moved(plain):
    night = a_night(plain)
    first, _, third = (a_scene(plain, title, night) for title in "ABC")
    plain.gm.does("place-scene", scene=third, session=night, before=first)
    plain.gm.does("copy-scene", first)
    assert titles(plain, night) == ["C", "A", "A (copy)", "B"]
    moved = plain.gm.does("move-scene", first, session="")
    assert (titles(plain, night), titles(plain, None)) == (["C", "A (copy)", "B"], ["A"])
    plain.gm.does("undo", moved)
    assert titles(plain, night) == ["C", "A", "A (copy)", "B"]


def test_a_copy_has_a_cast_of_its_own(plain):
    original = a_scene(plain, "A", "", "4d Gate")
    plain.gm.does("copy-scene", original)
    plain.gm.does("cast", newest(Scene).pk, text="4d Wall")
    assert [len(scene.staged.cast) for scene in Scene.of(plain.campaign)] == [1, 2]


def test_starting_shows_the_title_and_the_cast_but_what_stays_hidden(plain):
    gm = plain.gm
    gm.does("prepare", kind="monster", name="Ogre")
    gm.does("write-note", name="The toll", kind="lore", hidden=True)
    scene = a_scene(plain, "The bridge", "", "ogre", "4d Rot, timer", "the toll")
    gm.edits("read_aloud", "Planks creak", "scene", scene)
    gm.edits(f"cast/{newest(Scene).staged.cast[1].id}/stays_hidden", 1, "scene", scene)
    gm.edits(f"cast/{newest(Scene).staged.cast[2].id}/stays_hidden", 0, "scene", scene)
    assert "bridge" not in plain.ada.reads() + plain.ada.reads("history")
    gm.does("start-scene", scene)
    assert in_play(plain) == [("Ogre", False), ("Rot", True)]
    assert (newest(Pool).kind, newest(Note).hidden, newest(Prep).hidden) == ("timer", False, True)
    assert words(plain.ada.sees().select_one("#bar a")) == "The bridge"
    seen = plain.ada.reads() + plain.ada.reads("history")
    assert ("Rot" in seen, "Planks" in seen) == (False, False)


def test_undoing_a_start_takes_back_all_that_it_told(plain):
    plain.gm.does("write-note", name="The toll", kind="lore", hidden=True)
    scene = a_scene(plain, "The bridge", "", "4d | Troll", "The toll")
    plain.gm.edits(f"cast/{newest(Scene).staged.cast[1].id}/stays_hidden", 0, "scene", scene)
    seq = plain.campaign.seq
    plain.gm.does("start-scene", scene)
    plain.gm.does("undo", seq + 1)
    seen = plain.ada.reads() + plain.ada.reads("history") + plain.ada.reads("journal")
    assert [word for word in ("bridge", "Troll", "toll") if word in seen] == []
    assert plain.ada.news(seq + 3)["stale"]
    plain.gm.does("start-scene", scene)
    assert in_play(plain) == [("Troll", False)]


def test_a_second_tap_starts_no_twin(plain):
    plain.gm.does("start-scene", scene := a_scene(plain, "A", "", "4d Gate"))
    assert "started already" in plain.gm.is_refused("start-scene", scene)


def test_the_next_scene_ends_the_last_and_keeps_what_is_unfinished(plain):
    ada = plain.ada
    ada.given("discipline", talents__discipline__trackers__flow__value=0)
    first, second = a_scene(plain, "A", "", "1d Gate", "4d Wall"), a_scene(plain, "B")
    plain.gm.does("start-scene", first)
    plain.gm.does("roll-pool", Pool.objects.get(name="Gate").pk, rolls=[1])
    started = plain.gm.does("start-scene", second)
    assert (in_play(plain), ada.sheet.talents[0].trackers[0].value) == ([("Wall", False)], 4)
    plain.gm.does("undo", started)
    assert (len(in_play(plain)), ada.sheet.talents[0].trackers[0].value) == (2, 0)
    assert [scene.stage for scene in Scene.of(plain.campaign)] == ["playing", "waiting"]


def test_ending_asks_about_the_unfinished_only(plain):
    gm = plain.gm
    gm.does(
        "start-scene", scene := a_scene(plain, "A", "", "4d Gate", "4d Wall", "4d Doom, campaign")
    )
    assert [words(each) for each in gm.sees("finish-scene").select("label")] == ["Gate", "Wall"]
    gm.does("finish-scene", scene=scene, put_away=Pool.objects.get(name="Gate").pk)
    assert [name for name, _ in in_play(plain)] == ["Wall", "Doom"]
    gm.does("improvise-scene", name="B")
    assert "ended already" in gm.is_refused("finish-scene", scene=scene)


def test_the_games_own_end_of_scene_ends_the_one_that_plays(plain):
    plain.gm.does("improvise-scene", name="A")
    plain.gm.does("end-scene")
    assert newest(Scene).stage == "played"


def test_an_old_end_is_not_undone_while_another_scene_plays(plain):
    plain.gm.does("improvise-scene", name="A")
    ended = plain.gm.does("finish-scene")
    plain.gm.does("improvise-scene", name="B")
    assert "Another scene" in plain.gm.is_refused("undo", ended)


def test_what_is_not_played_opens_the_next_session(plain):
    tonight, following = a_night(plain), a_night(plain, "Later")
    first, _, _ = (
        a_scene(plain, "A", tonight),
        a_scene(plain, "B", tonight),
        a_scene(plain, "C", following),
    )
    plain.gm.does("start-session")
    plain.gm.does("start-scene", first)
    plain.gm.does("finish-scene")
    plain.gm.does("end-session")
    assert (titles(plain, tonight), titles(plain, following)) == (["A"], ["B", "C"])


def test_carried_scenes_wait_for_whichever_session_is_planned_next(plain):
    a_scene(plain, "A", a_night(plain))
    plain.play_session()
    assert titles(plain, a_night(plain, "Next week")) == ["A"]
    assert GameSession.planned(plain.campaign).count() == 1


def test_a_cancelled_sessions_scenes_go_to_the_shelf(plain):
    a_scene(plain, "A", night := a_night(plain))
    plain.gm.does("cancel-session", night)
    assert titles(plain, None) == ["A"]


def test_an_unknown_name_is_refused_with_how_to_write_one(plain):
    assert "8d | Troll" in plain.gm.is_refused("cast", a_scene(plain), text="Trol")
    assert "1 to 50 dice" in plain.gm.is_refused("cast", a_scene(plain), text="99d Troll")


def test_a_removed_foe_is_left_out_when_its_scene_starts(plain):
    plain.gm.does("prepare", kind="monster", name="Ogre")
    scene = a_scene(plain, "A", "", "Ogre", "4d Gate")
    plain.gm.does("scrap", "prep", newest(Prep).pk)
    plain.gm.does("start-scene", scene)
    assert in_play(plain) == [("Gate", False)]


def test_one_line_adds_a_pool_a_monster_or_a_note_to_self(plain):
    gm = plain.gm
    gm.does("prepare", kind="monster", name="Ogre")
    for text in ("8d | Troll", "ogre", "The ferryman lied"):
        gm.does("add-line", text=text)
    assert in_play(plain) == [("Troll", False), ("Ogre", True)]
    assert "The ferryman lied" in words(gm.sees().find(id="night"))
    assert "ferryman" not in plain.ada.reads() + plain.ada.reads("history")


def test_a_scene_is_freedom_fantasies_own_with_its_turns(ff):
    ff.gm.does("start-scene", a_scene(ff, "The roof", "", "Golem, dc 14 hp 9"))
    ff.gm.does("add-line", text="Imp DC 8")
    scene = ff.campaign.shared.scene
    assert (scene.type, scene.title, len(scene.participants)) == ("action", "The roof", 4)
    assert Threat.objects.get(name="Golem").record.hp == 9
    ff.gm.does("close-scene")
    assert (newest(Scene).stage, ff.campaign.shared.scene.type) == ("played", None)


def test_a_threat_prepared_for_later_is_not_put_away(ff):
    ff.gm.does("add-threat", name="Dragon")
    ff.gm.does("start-scene", a_scene(ff, "The roof", "", "Imp DC 8"))
    assert [words(each) for each in ff.gm.sees("finish-scene").select("label")] == ["Imp"]


def test_setting_a_scene_the_released_way_titles_every_screen(ff):
    ff.gm.does("set-scene", type="suspense", characters=ff.ada.pc, name="The vault")
    assert words(ff.ben.sees().select_one("#bar a")) == "The vault"
    assert len(ff.campaign.shared.scene.participants) == 1


def test_a_secret_note_in_a_cast_or_the_line_waits_to_be_shown(plain):
    for title in ("The toll", "The oath"):
        plain.gm.does("write-note", name=title, hidden=True)
    plain.gm.does("start-scene", a_scene(plain, "A", "", "The toll"))
    plain.gm.does("add-line", text="The oath")
    assert [note.hidden for note in Note.objects.all()] == [True, True]
    assert len(plain.gm.sees().select(".cast-note")) == 2


def test_a_line_that_only_ends_like_a_threat_tells_the_table_nothing(ff):
    for text in (
        "Remember the trapdoor under the rug is DC 15",
        "The lock is DC 9",
        "Imp HP 5 DC 9",
    ):
        ff.gm.does("add-line", text=text)
    assert in_play(ff, Threat) == [("The lock is", True), ("Imp", True)]
    assert (newest(Threat).record.dc, newest(Threat).record.hp) == (9, 5)


def test_a_misspelt_foe_is_asked_about_rather_than_noted(plain):
    plain.gm.does("prepare", kind="monster", name="Cellar wyrm")
    assert "Did you mean “Cellar wyrm”?" in plain.gm.is_refused("add-line", text="cellar wirm")


def test_a_played_scenes_notes_stay_on_its_sessions_page_for_the_gm(plain):
    plain.gm.does("start-session")
    plain.gm.does("improvise-scene", name="A")
    plain.gm.does("add-line", text="The ferryman lied")
    plain.gm.does("finish-scene")
    plain.gm.does("end-session")
    pages = [each.reads("session", newest(GameSession).pk) for each in (plain.gm, plain.ada)]
    assert ["ferryman" in page for page in pages] == [True, False]


def test_starting_early_offers_the_night_that_is_prepared(plain):
    plain.gm.does("plan-session", name="Vault", on="2099-01-01")
    a_scene(plain, "A", night := newest(GameSession).pk)
    assert plain.gm.sees("start-session").select_one("[name=planned][checked]")["value"] == str(
        night
    )


def test_a_scenes_cast_is_not_offered_for_undo_by_itself(plain):
    scene = a_scene(plain, "A", "", "4d Gate")
    seq = plain.campaign.seq
    plain.gm.does("start-scene", scene)
    assert "own" not in plain.gm.news(seq, "gm")
