"""Building and editing a Grimwild character, through the controls."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.actions.editing import step_counter
from characters.grimwild.building import take_talent
from characters.models import Character
from rules.grimwild.catalogue import PATHS
from rules.grimwild.sheet import Arc
from tests.cast import HTMX, newest, words
from tests.characters.samples import NOTE, picture


def test_an_edit_touches_only_its_own_field(plain):
    plain.gm.does("harm", plain.ada.pc, "bloodied")
    plain.ada.edits("notes", "Half a thought", was="")
    assert (plain.ada.sheet.notes, plain.ada.sheet.bloodied) == ("Half a thought", True)


def test_an_edit_never_overwrites_another_unseen(plain):
    plain.gm.edits("notes", "The GM’s words", row=plain.ada.pc, was="")
    assert "The GM’s words" in plain.ada.is_refused(
        "edit", "character", plain.ada.pc, "notes", value="Mine", was=""
    )


def test_long_text_is_kept_as_it_was_typed(plain):
    ada = plain.ada
    ada.given("mighty")
    ada.edits("talents/mighty/notes", NOTE.replace("\n", "\r\n"))
    assert ada.sees().find(id=f"character-{ada.pc}-talents-mighty-notes").text == "\n" + NOTE


def test_text_over_the_limit_is_refused_and_the_limit_is_named(plain):
    ada = plain.ada
    ada.given("mighty")
    assert "the limit is 50,000" in ada.is_refused(
        "edit", "character", ada.pc, "talents/mighty/notes", value="x" * 50_001
    )


def test_long_text_survives_an_export_and_an_import(plain):
    ada = plain.ada
    ada.given("mighty", talents__mighty__notes=NOTE)
    exported = ada.get("export-character", ada.pc).content
    preview = ada.post("import-character", file=SimpleUploadedFile("wren.json", exported))
    ada.does(
        "import-character",
        file=SimpleUploadedFile("wren.json", exported),
        seen=preview.context["form"].digest,
    )
    assert newest(Character).sheet.talents[0].notes == NOTE


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("name", "x" * 121, "the limit is 120"),
        ("name", "  ", "cannot be blank"),
        ("notes", "a\0b", "Null characters"),
        ("traits/rejected", "Brave", "already one of the three"),
        ("stats/brawn", "4", "from 1 to 3"),
        ("stats/brawn", "two", "whole number"),
        ("stats/brawn", "", "whole number"),
        ("spark", "3", "from 0 to 2"),
        ("features/7", "x", "removed"),
        ("bonds", "x", "isn’t here"),
        ("path", "bard", "isn’t yours"),
        ("seat_id", "1", "isn’t yours"),
        ("backgrounds/first/id", "x", "isn’t yours"),
        ("backgrounds/first/__class__", "x", "removed"),
    ],
)
def test_a_bad_edit_names_its_cause(plain, path, value, why):
    assert why in plain.ada.is_refused("edit", "character", plain.ada.pc, path, value=value)


def test_the_gm_can_set_any_number_by_hand(plain):
    plain.gm.edits("spark", 3, row=plain.ada.pc)
    plain.ada.does("less", "character", plain.ada.pc, "spark")
    assert plain.ada.sheet.spark == 2
    assert "at 2 already" in plain.ada.is_refused("more", "character", plain.ada.pc, "spark")


def test_the_builder_can_be_left_and_resumed(plain):
    cleo = plain.join("Cleo")
    assert cleo.post("new-character", name="Tam", guided="on")["HX-Redirect"].endswith(
        "/build/backgrounds/"
    )
    cleo.pc = newest(Character).pk
    cleo.edits("backgrounds/first/name", "Clergy")
    assert cleo.sheet.backgrounds[0].wises[1] == "allegories"
    cleo.does("reach-step", cleo.pc, "stats")
    assert (
        cleo.sees()
        .find(string="Go on building this character")
        .parent["href"]
        .endswith("/build/stats/")
    )


def test_the_builder_takes_only_stats_that_add_up(plain):
    cleo = plain.join("Cleo")
    cleo.does("new-character", name="Tam", guided="on")
    cleo.pc = newest(Character).pk
    assert "add up to 8, and these make 9" in cleo.is_refused(
        "buy-stats", cleo.pc, brawn=3, agility=3, wits=2, presence=1
    )
    cleo.does("buy-stats", cleo.pc, brawn=3, agility=3, wits=1, presence=1)
    cleo.does("finish-character", cleo.pc)
    assert (cleo.sheet.stats.agility, cleo.sheet.builder_step) == (3, "")


@pytest.mark.parametrize("path", PATHS.values(), ids=PATHS)
def test_every_path_goes_from_creation_to_level_7_with_every_talent_in_use(table, path):
    ada = table.ada
    ada.does("choose-path", ada.pc, path.key)
    for level, rule in enumerate((rule for rule in path.talents if not rule.core), 1):
        if level > 1:
            table.gm.does("award-xp", characters=ada.pc, amount=level)
        assert ada.character.level_up_waits
        take_talent(ada.actor, ada.pc, rule.key)
    character, page = ada.character, ada.sees()
    assert (character.level, character.level_up_waits) == (7, path.key == "warlock")
    for rule in path.talents:
        assert rule.summary in page.find(id=f"talent-{rule.key}").text
    for place, holder, tracker in character.sheet.all_trackers():
        rule, where = holder.tracker_rule(tracker), "/".join(place)
        if rule.starts_full:
            assert tracker.value == (rule.size_by_level[6] if rule.size_by_level else rule.size)
        verb = "less" if tracker.value else "more" if tracker.kind in ("points", "pool") else "edit"
        control = page.select_one(f"[hx-post*='/{where}/'][hx-post*='/{verb}/']")
        values = json.loads(control.get("hx-vals", '{"value": "Mine"}'))
        assert ada.client.post(control["hx-post"], values, headers=HTMX).status_code == 204
        assert ada.sheet.at(place) != tracker
    for kind in ("action", "interrupt", "defense", "story"):
        assert ada.sees("roll", ada.pc, kind=kind, stat="wits").find(id="preview")


def test_a_level_brings_one_talent_from_any_path(plain):
    ada = plain.ada
    ada.does("take-talent", ada.pc, talent="healer")
    assert "until the next level" in ada.is_refused("take-talent", ada.pc, talent="mighty")
    plain.play_session(standout=True)
    assert "Level 2: pick a new talent" in ada.reads()
    ada.does("take-talent", ada.pc, talent="jack-of-all-trades", learned="On the road")
    ada.given(stats__wits=1)
    ada.does("raise-stat", ada.pc, "wits")
    assert (ada.sheet.stats.wits, ada.character.level_up_waits) == (2, False)


def test_an_unfinished_pc_above_a_lowered_starting_level_is_offered_its_talents(plain):
    plain.configure(starting_level=3)
    cleo = plain.player("Cleo", "Tam")
    cleo.given(builder_step="features")
    assert "pick a new talent" not in cleo.reads()
    plain.configure(starting_level=1)
    assert "Level 3: pick a new talent" in cleo.reads()


def test_a_homebrew_talents_own_pool_joins_the_tray_and_refills(plain):
    ada = plain.ada
    ada.does("homebrew", ada.pc, name="Stormcall", interrupts=True)
    talent = ada.sheet.talents[0].id
    ada.does(
        "add-tracker",
        ada.pc,
        f"talents/{talent}",
        label="Storm",
        kind="power",
        size=3,
        reset="session",
    )
    pool = ada.sheet.talents[0].trackers[0].id
    ada.rolls(1, 2, 6, kind="interrupt", options=[f"{talent}.{pool}", f"{talent}.interrupt"])
    assert ada.sheet.talents[0].trackers[0].value == 1
    plain.gm.does("start-session")
    assert ada.sheet.talents[0].trackers[0].value == 3


def test_pushing_is_free_once_then_marks_then_harms(plain):
    ada = plain.ada
    ada.given("weasel")
    ada.does("push", ada.pc, "weasel")
    assert "Choose a stat" in ada.is_refused("push", ada.pc, "weasel")
    for _ in range(2):
        ada.does("push", ada.pc, "weasel", stat="wits")
    assert "Wits marked again, so rattled" in ada.reads()


def test_always_is_a_reminder_that_the_gm_can_counter(plain):
    plain.ada.given("rings-false")
    assert "95% of the time" in plain.ada.reads()
    plain.gm.does("make-move", "counter", character=plain.ada.pc, text="Rings False", prompted=True)
    assert "Counter, on Wren. Rings False" in plain.ada.reads()


def test_a_changed_bond_pays_the_other_pc(plain):
    ada, ben = plain.ada, plain.ben
    ada.does("set-bond", ada.pc, ben.pc, intensity="Tense", nature="Doubts")
    assert ben.sheet.spark == 0
    ada.does("set-bond", ada.pc, ben.pc, text="Hard-won trust", vignette="He came back for me.")
    assert (ada.sheet.spark, ben.sheet.spark, ada.sheet.bonds[0].text) == (0, 1, "Hard-won trust")


def test_an_arc_pays_once(plain):
    ada = plain.ada
    ada.given(arcs=[Arc(id="debts", text="Settle Debts")])
    ada.does("close-arc", ada.pc, "debts")
    assert "closed already" in ada.is_refused("close-arc", ada.pc, "debts")
    assert (ada.sheet.spark, plain.ben.sheet.spark) == (1, 0)


def test_a_group_arc_pays_everyone(plain):
    ada, campaign = plain.ada, plain.campaign.pk
    ada.does("add", "campaign", campaign, "arcs")
    ada.edits(
        f"arcs/{(arc := plain.campaign.shared.arcs[0].id)}/text",
        "Finish the Mission",
        "campaign",
        campaign,
    )
    ada.does("close-group-arc", arc)
    assert (ada.sheet.spark, plain.ben.sheet.spark) == (1, 1)


def test_momentum_can_pay_for_story_or_a_talents_use(table):
    ada = table.ada
    ada.given("wordplay", momentum=2, story=0)
    assert "1 story" in ada.is_refused("spend-story", ada.pc)
    ada.does("spend-story", ada.pc, with_momentum=True)
    ada.does("use-with-momentum", ada.pc, "talents/wordplay/trackers/goad")
    assert (ada.momentum, ada.sheet.talents[0].trackers[0].value) == (0, 1)


def test_vex_waits_for_the_players_answer(plain):
    plain.gm.does("vex", plain.ada.pc)
    assert "How do you react?" in plain.ada.reads()
    plain.ada.does("answer-vex", plain.ada.pc, "flight")
    assert "How do you react?" not in plain.ada.reads()


def test_a_wand_has_a_pool(plain):
    ada = plain.ada
    ada.does("gain-arcana", ada.pc, name="Ember wand", kind="wand")
    [wand] = ada.sheet.arcana
    ada.rolls(6, 1, 1, 4, options=f"{wand.id}.{wand.trackers[0].id}")
    assert ada.sheet.arcana[0].trackers[0].value == 2


def test_a_potion_is_used_up(plain):
    ada = plain.ada
    for kind in ("wand", "potion"):
        ada.does("gain-arcana", ada.pc, name=f"Ember {kind}", kind=kind)
    ada.does("use-up", ada.pc, ada.sheet.arcana[1].id)
    assert [item.name for item in ada.sheet.arcana] == ["Ember wand"]


def test_exactly_one_guest_gets_a_spare(plain):
    plain.gm.does("surprise-me")
    spare, first, second = newest(Character).pk, plain.join("First"), plain.join("Second")
    first.does("claim-character", spare)
    assert "Someone else has taken" in second.is_refused("claim-character", spare)


def test_a_spare_that_is_taken_back_keeps_its_history_but_not_its_player(plain):
    plain.gm.does("surprise-me")
    spare, first, second = newest(Character).pk, plain.join("First"), plain.join("Second")
    first.does("claim-character", spare)
    step_counter(first.actor, "character", spare, ("spark",), 1)
    plain.gm.does("hand-to", spare, seat="")
    assert "isn’t yours" in first.is_refused("more", "character", spare, "spark")
    assert "First changed Ilka’s spark" in second.reads("history", character=spare)


def test_a_portrait_is_shrunk_and_served_to_the_table(plain):
    plain.ada.does(
        "set-portrait",
        plain.ada.pc,
        image=SimpleUploadedFile("me.jpg", picture((900, 1200), "JPEG")),
    )
    served = Image.open(BytesIO(plain.ben.get("portrait", plain.ada.character.portrait_id).content))
    assert (served.format, served.size) == ("WEBP", (256, 256))


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b"<svg onload=x>", "isn’t a whole JPEG"),
        (lambda: picture((900, 900))[:200], "isn’t a whole JPEG"),
        (lambda: picture((7100, 7100), mode="1"), "50 megapixels"),
        (lambda: bytes(40 * 1024 * 1024 + 1), "40 MB"),
    ],
)
def test_a_bad_portrait_is_refused(plain, make, why):
    assert why in plain.ada.is_refused(
        "set-portrait", plain.ada.pc, image=SimpleUploadedFile("me.png", make())
    )


def test_a_campaign_holds_500_characters(plain):
    Character.objects.bulk_create(
        Character(campaign=plain.campaign, name="Extra") for _ in range(498)
    )
    assert "500 characters" in plain.gm.is_refused("surprise-me")
    assert words(plain.gm.sees("roster")).count("Extra") == 498


def test_a_core_talent_that_grew_asks_for_its_choice_until_it_is_made(plain):
    plain.ada.given("channel-divinity")
    assert "grew" not in plain.ada.reads()
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=2)
    assert "Channel Divinity grew: add to its “" in plain.ada.reads()
    line = "talents/channel-divinity/trackers/growth-dice-assigned-to/lines/line-1/text"
    plain.ada.edits(line, "Major domain")
    assert "grew" not in plain.ada.reads()
    assert "Growth dice assigned to (Channel Divinity): — → Major domain" in plain.ada.reads(
        "history"
    )
