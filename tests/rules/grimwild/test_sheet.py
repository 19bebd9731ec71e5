import pytest
from pydantic import ValidationError

from rules.grimwild.catalogue import PATHS, TALENTS, WORDS
from rules.grimwild.sheet import Bond, Leanings, Sheet
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Arcana, Talent, Tracker


def size(talent, key, level=1):
    return talent.size(talent.tracker(key), level)


def test_the_catalogue_is_whole():
    assert (len(PATHS), len(TALENTS), len(WORDS.backgrounds)) == (14, 112, 17)
    for path in PATHS.values():
        assert sorted(talent.core for talent in path.talents) == [False] * 7 + [True]


def test_a_blank_sheet_is_playable():
    sheet = Sheet()
    assert [sheet.stats[stat] for stat in Stat] == [2, 2, 2, 2]
    assert (sheet.spark, sheet.story, sheet.invocable()) == (0, 2, [])


def test_a_sheet_with_every_talent_survives_json():
    sheet = Sheet(talents=[Talent.printed(key, 7) for key in TALENTS])
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet


def test_a_word_is_not_repeated_within_a_set():
    with pytest.raises(ValidationError, match="already one of the three"):
        Leanings(first="brave", rejected="Brave")


@pytest.mark.parametrize("data", [{"path": "baker"}, {"talents": [{"key": "baking"}]}])
def test_keys_must_be_in_the_book(data):
    with pytest.raises(ValidationError, match="The book has no"):
        Sheet.model_validate(data)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("spark", (0, 2)),
        ("story", (0, 3)),
        ("talents/bardsong/trackers/melodies/value", (0, 4)),
        ("talents/swiftwing/trackers/glide/value", (0, 4)),
        ("arcana/ring/trackers/charges/value", (0, 5)),
        ("trackers/supplies/value", (0, 4)),
        ("notes", None),
    ],
)
def test_counters_have_bounds(path, expected):
    sheet = Sheet(
        talents=[Talent.printed(key) for key in ("bardsong", "bardic-lore", "swiftwing")],
        arcana=[Arcana(id="ring", trackers=[Tracker(id="charges", size=5)])],
        trackers=[Tracker(id="supplies", size=4)],
    )
    assert sheet.bounds(tuple(path.split("/")), level=3) == expected


def test_what_is_written_can_be_invoked():
    sheet = Sheet(
        traits=Leanings(first="brave", rejected="quiet"),
        bonds=[Bond(target="Wren", text="Deep Respect"), Bond(target="Odo")],
    )
    labels = [aspect.label for aspect in sheet.invocable()]
    assert labels == ["brave", "not quiet", "Deep Respect (Wren)"]


def test_trackers_grow_and_shrink_with_level():
    assert [size(Talent.printed("spellcraft"), "spells", n) for n in (1, 2, 7)] == [4, 5, 7]
    assert [size(Talent.printed("pact"), "patience", n) for n in (1, 3, 6)] == [8, 6, 4]


def test_a_cleric_assigns_growth_dice_and_no_domain_passes_eight():
    talent = Talent.printed("channel-divinity")
    for line in talent.tracker("growth-dice-assigned-to").lines:
        line.text = "Major domain"
    assert [size(talent, "major-domain", n) for n in (1, 2, 4, 6)] == [6, 7, 8, 8]
    assert size(talent, "first-minor-domain", 6) == 4


def test_a_deep_bond_gives_its_element_a_second_use():
    talent = Talent.printed("primordial-bonds")
    talent.tracker("element-bonds").lines[2].text = "Deep Rivalry"
    assert [size(talent, element) for element in ("air", "fire")] == [1, 2]


def test_each_violated_tenet_costs_one_smite():
    talent = Talent.printed("oathsworn")
    talent.tracker("tenet-2-state").value = 2
    assert size(talent, "smite") == 2
