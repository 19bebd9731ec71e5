"""The builder, the talent picker and the item tray in the Community Edition."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, PackItem
from rules.grimwild.sheet import Sheet
from tests.cast import soup, words
from tests.sessions.samples import PACK, zipped


def on_offer(person, pc):
    tray = soup(person.get("take-talent", pc).text)
    return {each["value"] for each in tray.select("[name=talent]")}


def test_the_picker_has_background_talents_and_only_the_gms_has_legacy_ones(ce):
    ce.ada.does("choose-path", ce.ada.pc, "witch")
    own, gms = on_offer(ce.ada, ce.ada.pc), on_offer(ce.gm, ce.ada.pc)
    assert {"bailiwick", "flight", "lucky"} <= own
    assert {"trap-sense", "steamhammer"} <= gms - own
    assert not {"folk-hero", "bardsong", "influence"} & gms
    assert "GM’s leave" in ce.ada.is_refused("take-talent", ce.ada.pc, talent="trap-sense")


def test_the_gm_allows_a_legacy_core_and_the_player_can_go_back_to_the_new_one(ce):
    ada = ce.ada
    assert len(ada.sees("build", ada.pc, "path").select("details.path")) == 18
    ce.gm.does("choose-legacy-path", ada.pc, "bard")
    assert [talent.key for talent in ada.sheet.talents] == ["bardsong"]
    assert "Choose Bard" in ada.reads("build", ada.pc, "path")
    ada.does("choose-path", ada.pc, "bard")
    assert [talent.key for talent in ada.sheet.talents] == ["inspiration"]


def test_the_first_edition_has_no_legacy_core_and_nothing_trivial(plain):
    pc = plain.ada.pc
    assert "no legacy core" in plain.gm.is_refused("choose-legacy-path", pc, "bard")
    assert "Tier" in plain.ada.is_refused("gain-arcana", pc, name="Tea", tier="trivial")


def test_a_talent_that_the_new_path_bars_is_flagged_and_kept(ce):
    ce.ada.does("choose-path", ce.ada.pc, "fighter")
    ce.ada.does("take-talent", ce.ada.pc, talent="warcry")
    assert "Not for this path" not in ce.ada.reads("character", ce.ada.pc)
    ce.ada.does("choose-path", ce.ada.pc, "bard")
    assert "Warcry Not for this path" in ce.ada.reads("character", ce.ada.pc)


def test_a_homebrew_talents_first_push_marks(ce):
    ce.ada.does("homebrew", ce.ada.pc, name="Whistle", pushes="on")
    [talent] = ce.ada.sheet.talents
    ce.ada.does("push", ce.ada.pc, talent.id, stat="wits")
    assert ce.ada.sheet.marks.wits
    assert not talent.trackers


@pytest.mark.parametrize(
    ("asked", "pools"),
    [
        ({"tier": "minor", "powered": "on"}, [2]),
        ({"tier": "mythic", "kind": "wand"}, [6]),
        ({"tier": "major"}, []),
        ({"tier": "major", "dice": 3}, [3]),
        ({"tier": "trivial", "kind": "potion", "powered": "on"}, []),
    ],
)
def test_an_items_tier_sizes_its_pool(ce, asked, pools):
    ce.ada.does("gain-arcana", ce.ada.pc, name="Lens", function="reveal", **asked)
    [item] = ce.ada.sheet.arcana
    assert [(pool.value, pool.reset) for pool in item.trackers] == [(n, "session") for n in pools]
    assert item.function == "reveal"


def test_only_an_expendable_is_trivial_and_the_sheet_says_what_it_does(ce):
    tea = {"name": "Tea", "tier": "trivial"}
    assert "can be trivial" in ce.ada.is_refused("gain-arcana", ce.ada.pc, **tea)
    ce.ada.does("gain-arcana", ce.ada.pc, expendable="on", **tea)
    assert "One use: a spell." in ce.ada.reads("character", ce.ada.pc)


def test_a_bond_can_have_one_of_the_further_natures(ce):
    ce.ada.does("set-bond", ce.ada.pc, ce.ben.pc, intensity="Deep", other_nature="Envy")
    assert ce.ada.sheet.bonds[0].text == "Deep Envy"


def test_a_ready_party_has_one_caster_where_the_flavour_allows_no_more(ce):
    ce.configure(flavour="low_fantasy")
    ce.ada.given("spellcraft")
    ce.gm.does("ready-party")
    spares = [pc.typed(Sheet) for pc in Character.of(ce.campaign).filter(seat=None)]
    assert len(spares) == 4
    assert not any(sheet.casts for sheet in spares)


def test_a_packs_text_is_not_shown_on_another_editions_talent(plain, ce):
    shown = []
    for cast in (plain, ce):
        cast.gm.does("import-pack", file=SimpleUploadedFile("pack.zip", zipped(PACK)))
        cast.ada.given(PackItem.of(cast.campaign).filter(kind="talent")[0].talent)
        shown.append("Full text" in words(cast.ada.get("character", cast.ada.pc).text))
    assert shown == [True, False]
