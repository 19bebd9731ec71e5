"""Moving a campaign to the Community Edition, and files between the editions."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.games import GRIMWILD, GRIMWILD_CE
from characters.models import Character
from characters.xp.actions import award_xp
from rules.grimwild.books import COMMUNITY, FIRST
from rules.refusal import Refusal
from sessions.models import Call, Roll
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tableside.porting.characters import read_character
from tableside.porting.characters.saving import import_character
from tests.cast import Cast, Person, new_user, newest, words
from tests.characters.samples import foundry_actor
from tests.checking import checked, standing, states
from tests.sessions.test_porting import load_pack


@pytest.fixture
def table(plain):
    plain.ada.given("expertise", "according-to-plan", "trap-sense", "influence", path="rogue")
    plain.ben.given("awakened-mind", "disturbed-mind", "tumultuous-mind", path="psion")
    plain.gm.does("propose-move", legacy="on")
    return plain


def keys(person):
    return [talent.key for talent in person.sheet.talents]


def readiness(cast):
    return [words(tag) for tag in cast.gm.sees("edition").select("[id^=mover-] .tag")]


def test_players_are_told_choose_and_move_and_undo_puts_everything_back(table):
    ada, ben, gm = table.ada, table.ben, table.gm
    assert "Community Edition is proposed" in ada.reads()
    assert "Community Edition is proposed" in ada.reads("home")
    assert "According to Plan → Mastermind" in ada.reads("edition")
    assert "Osk" not in words(ada.sees("edition").main)
    ada.does("choose-for-move", ada.pc, skills=["charm"], **{"pick-0-influence": "lurker"})
    assert readiness(table) == ["Ready", "Not ready"]
    gm.does("choose-for-move", ben.pc, **{"core-awakened-mind": "awakened-mind-legacy"})
    before = states(table.campaign)
    moved = gm.does("move-campaign")
    assert table.campaign.game is GRIMWILD_CE
    assert keys(ada) == ["expertise", "mastermind", "trap-sense", "lurker"]
    assert keys(ben) == ["awakened-mind-legacy", "tumultuous-mind", "disturbed-mind"]
    assert "moved the campaign" in gm.reads("history")
    after = states(table.campaign)
    undone = gm.does("undo", moved)
    assert states(table.campaign) == before
    assert "undid" in ada.reads("history")
    gm.does("undo", undone)
    assert states(table.campaign) == after


def test_a_sheet_that_changed_after_its_choices_asks_again_and_still_moves(table):
    table.ada.does("choose-for-move", table.ada.pc, **{"pick-0-influence": "lurker"})
    table.ada.given("lurker")
    assert readiness(table)[0] == "Not ready"
    table.gm.does("move-campaign")
    assert keys(table.ada) == ["expertise", "mastermind", "trap-sense", "lurker"]


def test_refusing_legacy_talents_overrules_a_choice_of_one(table):
    table.ada.does("choose-for-move", table.ada.pc, **{"pick-0-trap-sense": "trap-sense"})
    table.gm.does("propose-move")
    table.gm.does("move-campaign")
    assert keys(table.ada) == ["expertise", "mastermind"]


def test_too_many_skills_are_refused(table):
    skills = ["charm", "stealth", "ambush", "parkour"]
    assert "at most 3" in table.ada.is_refused("choose-for-move", table.ada.pc, skills=skills)


def test_it_moves_only_once_proposed_between_sessions_and_never_again(table, ce):
    table.gm.does("start-session")
    assert "between sessions" in table.gm.is_refused("move-campaign")
    table.gm.does("withdraw-move")
    assert "No move" in table.gm.is_refused("move-campaign")
    assert "already" in ce.gm.is_refused("propose-move")


def test_the_dead_and_spares_move_too_and_no_level_falls_under_a_cap(table):
    table.configure(options={"flavour": "cozy_fantasy"})
    award_xp(table.gm.actor, [table.ada.pc], 14, "Long service")
    Character.objects.filter(pk=table.ada.pc).update(status="dead")
    Character.objects.filter(pk=table.ben.pc).update(seat=None)
    table.gm.does("move-campaign")
    assert (table.ada.character.level, table.ada.character.xp) == (5, 14)
    assert table.ada.sheet.book is table.ben.sheet.book is COMMUNITY


def test_an_old_roll_keeps_its_face_and_offers_nothing_and_a_call_takes_the_new_stakes(table):
    roll = table.ada.rolls(6, 6)
    table.gm.does("call-roll", table.ben.pc, stat="wits", kind="action", stakes="tame")
    assert table.ada.offers(roll)
    table.gm.does("move-campaign")
    assert "critical" in words(table.ada.card(roll)).lower()
    assert table.ada.offers(roll) == table.gm.offers(roll) == []
    assert Roll.objects.get(pk=roll.pk).odds == roll.odds
    called = newest(Call).record
    assert (called.values["stakes"], "low stakes" in called.label) == ("low", True)


def test_an_old_disaster_reads_as_it_did(table):
    table.ada.given(bloodied=True)
    roll = table.ada.rolls(2, 1, 7, stat="wits", stakes="tame")
    table.gm.does("start-session")
    table.gm.does("end-session")
    before = words(table.gm.card(roll))
    table.gm.does("move-campaign")
    assert "disaster" in before.lower()
    assert words(table.gm.card(roll)) == before


@pytest.mark.journey
@pytest.mark.parametrize("path", FIRST.paths.values(), ids=FIRST.paths)
def test_every_talent_of_a_path_moves_live_and_is_undone_exactly(plain, path):
    plain.ada.given(*(rule.key for rule in path.talents), path=path.key)
    plain.gm.does("propose-move", legacy="on")
    plain.ada.does("choose-for-move", plain.ada.pc)
    with checked(plain):
        plain.gm.does("move-campaign")
    assert "moved the campaign" in plain.ada.reads("history")


def test_undo_never_crosses_the_move(table):
    ada, gm = table.ada, table.gm
    earlier = ada.edits("spark", 1)
    moved = gm.does("move-campaign")
    assert "another edition" in gm.is_refused("undo", earlier)
    later = ada.edits("desperate", "true")
    assert "Undo this first" in gm.is_refused("undo", moved)
    assert "Undo this first" in gm.is_refused("undo", moved, rest="on")
    taken_back = gm.does("undo", later)
    moved_back = gm.does("undo", moved)
    assert "another edition" in gm.is_refused("undo", taken_back)
    gm.does("undo", earlier)
    assert "Later play" in gm.is_refused("undo", moved_back)
    assert (table.campaign.game, ada.sheet.spark) == (GRIMWILD, 0)


def test_a_moved_campaign_is_exported_with_a_log_that_still_undoes_the_move(table):
    table.ada.does("choose-for-move", table.ada.pc, **{"pick-0-influence": "lurker"})
    moved, user = table.gm.does("move-campaign"), new_user("Kit")
    steps = import_campaign(BytesIO(b"".join(export(table.campaign.pk))), ("Kit", user.pk))
    with pytest.raises(StopIteration) as done:  # noqa: PT012
        while True:
            next(steps)
    copy = done.value.value
    wren = Character.of(copy).get(name="Wren")
    assert (copy.game, wren.sheet) == (GRIMWILD_CE, table.ada.sheet)
    Person(copy, user).does("undo", moved)
    copy.refresh_from_db()
    assert copy.game is GRIMWILD
    assert copy.shared.move.choices_of(wren.pk).answers["pick-0-influence"] == ["lurker"]


def upload(content):
    return SimpleUploadedFile("pc.json", content)


def imported(person, content):
    """The words of the preview, and the character that then arrives."""
    before = standing(states(person.seat.campaign))
    preview = person.post("import-character", file=upload(content))
    assert standing(states(person.seat.campaign)) == before
    person.does("import-character", file=upload(content), seen=preview.context["form"].digest)
    return words(preview.text), newest(Character)


def test_an_old_character_file_is_converted_after_a_preview_and_never_without(table, ce):
    content = table.ada.get("export-character", table.ada.pc).content
    preview, pc = imported(ce.ada, content)
    assert "According to Plan → Mastermind" in preview
    assert [talent.key for talent in pc.sheet.talents] == ["expertise", "mastermind"]
    preview, pc = imported(ce.gm, json.dumps(foundry_actor()).encode())
    assert ("is converted" in preview, pc.sheet.book, pc.level) == (True, COMMUNITY, 4)
    with pytest.raises(Refusal, match="preview"):
        import_character(ce.gm.actor, read_character(content))


def test_a_community_character_goes_into_its_own_edition_and_not_the_old(ce):
    ce.ada.given("panache", "mastermind", path="swashbuckler", desperate=True)
    content = ce.ada.get("export-character", ce.ada.pc).content
    assert imported(ce.ben, content)[1].sheet == ce.ada.sheet
    refusal = Cast(GRIMWILD).ada.is_refused("import-character", file=upload(content))
    assert "lacks its talents" in refusal
    with pytest.raises(Refusal, match="one edition"):
        read_character(content.replace(b"grimwild-ce", b"grimwild-1.4"))


def test_another_tools_community_character_is_not_taken_for_an_old_one():
    actor = foundry_actor()
    actor["system"]["desperate"] = False
    with pytest.raises(Refusal, match="Community Edition"):
        read_character(json.dumps(actor).encode())


def test_a_packs_text_is_not_shown_once_the_campaign_has_left_its_edition(plain):
    plain.ada.given("mighty")
    load_pack(plain)
    plain.gm.does("propose-move")
    assert "Lift oxen." in plain.ada.reads()
    plain.gm.does("move-campaign")
    assert "Lift oxen." not in plain.ada.reads()
