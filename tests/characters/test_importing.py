import contextlib
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.models import Award, Character
from rules import Refusal
from tableside.porting.characters import read_character
from tests.cast import newest, words
from tests.characters.samples import foundry_actor, online_sheet


def read(data, **options):
    return read_character(json.dumps(data).encode(), **options)


def values(talent):
    return {tracker.id: tracker.value for tracker in talent.trackers if tracker.value}


def test_a_foundry_actor_keeps_its_name_path_level_and_stats():
    summary = read(foundry_actor()).summary()
    assert [summary[key] for key in ("name", "path", "level", "xp", "spark")] == [
        "Zoë Marlowe",
        "Cleric",
        4,
        9,
        1,
    ]
    assert summary["stats"] == {"brawn": 1, "agility": 2, "wits": 2, "presence": 3}


def test_a_foundry_actor_keeps_its_talents_and_arcana():
    imported = read(foundry_actor())
    summary, sheet = imported.summary(), imported.sheet
    assert summary["talents"] == ["Channel Divinity", "Otherworldly Form", "Bee Keeper"]
    assert values(sheet.talents[0]) == {
        "major-domain": 5,
        "first-minor-domain": 4,
        "second-minor-domain": 1,
    }
    assert (sheet.talents[0].notes, sheet.talents[2].summary, sheet.arcana[0].tier) == (
        "God: Hathe",
        "Bees obey.",
        "major",
    )


def test_a_foundry_actor_keeps_its_damage_and_story():
    sheet = read(foundry_actor()).sheet
    assert (sheet.marks.agility, sheet.bloodied, sheet.story, sheet.conditions[0].pool) == (
        True,
        True,
        2,
        4,
    )


def test_a_foundry_actor_keeps_its_details_and_notes():
    sheet = read(foundry_actor()).sheet
    assert (sheet.traits.held, sheet.traits.rejected, sheet.features) == (
        ["caring"],
        "rash",
        ["tall", "freckled", "hums"],
    )
    assert sheet.notes == "Born at the Abbey & raised.\n\nRolls 2d6.\n\nA trait: Caring"


def test_what_a_foundry_actor_cant_keep_is_warned_of():
    summary = read(foundry_actor()).summary()
    assert len(summary["warnings"]) == 2


def test_a_foundry_actors_level_follows_the_pace():
    assert read(foundry_actor(), slow_xp=True).level == 2


def test_in_early_foundry_files_harm_is_a_pool():
    actor = foundry_actor()
    actor["_stats"]["systemVersion"] = "0.1.7"
    actor["system"] |= {
        "bloodied": {"marked": True, "pool": {"diceNum": 0}},
        "rattled": {"diceNum": 2},
    }
    assert (read(actor).sheet.bloodied, read(actor).sheet.rattled) == (False, True)


def test_a_translated_talent_is_known_by_its_compendium_id():
    actor = foundry_actor()
    actor["items"][1] |= {
        "name": "Sanador",
        "_stats": {"compendiumSource": "Compendium.grimwild.talents.Item.abc"},
    }
    assert read(actor, talent_ids={"abc": "healer"}).summary()["talents"][1] == "Healer"


def test_an_online_sheet_keeps_its_xp_path_and_harm():
    imported = read(online_sheet())
    sheet = imported.sheet
    assert (imported.xp, imported.level, sheet.path, sheet.rattled, sheet.bloodied) == (
        5,
        3,
        "rogue",
        True,
        False,
    )


def test_an_online_sheet_keeps_its_talents_and_their_trackers():
    sheet = read(online_sheet()).sheet
    assert [(each.key, each.times) for each in sheet.talents] == [
        ("expertise", 1),
        ("weasel", 1),
        ("animal-companion", 2),
    ]
    assert (
        values(sheet.talents[0]),
        sheet.talents[0].written("skillset"),
        sheet.talents[1].free_pushes,
    ) == ({"contingency": 2}, ["Skullduggery"], 0)


def test_an_online_sheet_keeps_its_bonds_and_arcs():
    sheet = read(online_sheet()).sheet
    assert (sheet.bonds[0].text, sheet.arcs[0].text, sheet.notes) == (
        "Tense Doubts",
        "Prove Myself",
        "The group arc: Get rich",
    )


def loosened(value):
    if isinstance(value, dict):
        return {key.upper(): loosened(each) for key, each in value.items()}
    if isinstance(value, list):
        return [loosened(each) for each in value]
    return value if value is None else f" {value} "


SAVINGS = {
    "byte-order mark": lambda data: json.dumps(data, ensure_ascii=False).encode("utf-8-sig"),
    "UTF-16": lambda data: json.dumps(data, ensure_ascii=False).encode("utf-16"),
    "UTF-16 without a mark": lambda data: json.dumps(data, ensure_ascii=False).encode("utf-16-le"),
    "Windows": lambda data: (
        json.dumps(data, ensure_ascii=False, indent=2).replace("\n", "\r\n").encode("cp1252")
    ),
    "case, spaces and strings": lambda data: json.dumps(loosened(data)).encode(),
}


@pytest.mark.parametrize("sample", [foundry_actor, online_sheet])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_as_people_save_it_reads_the_same(sample, saving):
    assert read_character(SAVINGS[saving](sample())).summary() == read(sample()).summary()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 99)), "isn’t a text file"),
        (json.dumps(foundry_actor()).encode()[:300], "breaks off"),
        (b"[" * 65 + b"]" * 65, "64 levels"),
        (b"[" * 100_000, "64 levels"),
        (b'{"type": "monster", "system": {"role": "brute"}}', "Foundry monster"),
        (b'{"name": "Bob"}', "isn’t a character"),
        (b'{"format": "tableside-character", "version": 2}', "newer release"),
        (b" " * (5 * 1024 * 1024 + 1), "5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_by_name(plain, content, why):
    assert why in plain.ada.is_refused(
        "import-character", file=SimpleUploadedFile("hero.json", content)
    )


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("x" * 600),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.sampled_from([foundry_actor, online_sheet]), st.randoms(use_true_random=False), JSON)
def test_any_value_anywhere_is_read_or_refused(sample, chance, junk):
    parent = data = sample()
    while True:
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.85):
            break
        parent = parent[key]
    parent[key] = junk
    with contextlib.suppress(Refusal):
        sheet = read(data).sheet
        assert type(sheet).model_validate_json(sheet.model_dump_json()) == sheet


def test_a_file_without_a_name_says_so():
    assert "gives no name" in " ".join(read(foundry_actor() | {"name": " "}).warnings)


def test_our_own_file_asks_no_pace_and_warns_of_a_twin(plain):
    file = SimpleUploadedFile("x.json", plain.ada.get("export-character", plain.ada.pc).content)
    preview = words(plain.ada.post("import-character", file=file).text)
    assert ("has a Wren already" in preview, "slow pace" in preview) == (True, False)


def test_nothing_is_saved_until_the_preview_is_confirmed(plain):
    def send(**more):
        return plain.ben.post(
            "import-character",
            file=SimpleUploadedFile("x.json", json.dumps(foundry_actor()).encode()),
            **more,
        )

    preview = send()
    assert all(
        part in words(preview.text)
        for part in ("Level 4 Cleric", "Bee Keeper is kept as a homebrew talent")
    )
    slow = send(seen=preview.context["form"].digest, slow_xp=True)
    assert ("Level 2 Cleric" in words(slow.text), Character.objects.count()) == (True, 2)
    send(seen=slow.context["form"].digest, slow_xp=True)
    imported = newest(Character)
    assert (imported.level, imported.seat, imported.sheet.bonds[0].character) == (
        2,
        plain.ben.seat,
        plain.ada.pc,
    )
    assert (newest(Award).kind, newest(Award).amount) == ("imported", 4)


def test_a_character_goes_only_to_its_own_game(plain, ff):
    file = SimpleUploadedFile("x.json", ff.ada.get("export-character", ff.ada.pc).content)
    assert "a Freedom Fantasies character" in plain.ada.is_refused("import-character", file=file)


def test_a_freedom_fantasies_character_comes_back_as_it_was_exported(ff):
    assert read_character(ff.ada.get("export-character", ff.ada.pc).content).sheet == ff.ada.sheet
