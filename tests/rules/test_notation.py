import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal
from rules.dice import RandomDice
from rules.notation import roll_free
from tests.dice import ScriptedDice


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d100", (73,), 73),
        ("D%", (100,), 100),
        ("2d6+1", (3, 4), 8),
        (" 1d8 + d6 - 2 ", (8, 1), 7),
        ("d20-d4", (10, 4), 6),
        ("2 d 6 − 1", (3, 4), 6),
        ("d66", (3, 5), 35),
        ("2d66+1", (1, 2, 6, 6), 79),
        ("4d6kh3", (3, 1, 6, 1), 10),
        ("4D6 K3", (3, 2, 6, 5), 14),
        ("4d6dl1", (3, 2, 6, 5), 14),
        ("3d6dh", (3, 6, 5), 8),
        ("2d20kl1+5", (17, 4), 9),
        ("/r 2d20kh", (4, 17), 17),
        ("d20+2 adv", (4, 17), 19),
        ("1d20 Dis", (4, 17), 4),
        ("d20 disadv", (17, 4), 4),
        ("d20, adv", (4, 17), 17),
        ("4d3-8", (1, 2, 3, 3), 1),
    ],
)
def test_ordinary_dice_add_up(text, faces, total):
    assert roll_free(text, ScriptedDice(*faces)).total == total


@pytest.mark.parametrize(
    ("text", "faces", "outcome"),
    [
        ("3d2t", (6, 4, 2, 7, 1), "messy"),
        ("2d", (6, 6), "critical"),
        ("1d6 + 1t", (1, 8), "disaster"),
    ],
)
def test_a_pool_is_read(text, faces, outcome):
    assert roll_free(text, ScriptedDice(*faces)).outcome == outcome


@pytest.mark.parametrize(
    "text",
    [
        "",
        "abc",
        "5",
        "-1d6",
        "0d6",
        "100d6",
        "100d",
        "30d6+30d6",
        "d1",
        "d1001",
        "3d21t",
        "2d6+",
        "2d6 1",
        "d6" * 100,
        "٣d٦",
        "4d6kh5",
        "4d6kh0",
        "4d6dl4",
        "2d66kh1",
        "26d66",
    ],
)
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal):
        roll_free(text, ScriptedDice())


@pytest.mark.parametrize(
    ("text", "dice", "note"),
    [
        ("1d20+6 dex save", "1d20+6", "dex save"),
        ("2d6 Damage to Éowyn", "2d6", "Damage to Éowyn"),
        ("d20 disarm", "d20", "disarm"),
        ("d20 advance on R2D2", "d20", "advance on R2D2"),
        ("2d6, fire", "2d6", "fire"),
        ("d20 # sword +1, adv", "d20", "sword +1, adv"),
        ("d20 adv # sword +1", "2d20kh1", "sword +1"),
        ("2d6 kick", "2d6", "kick"),
        ("3d2t Dodge", "3d2t", "Dodge"),
        ("3d tracking", "3d", "tracking"),
        ("d8 #2 goblins", "d8", "2 goblins"),
        ("!roll d20: Hit?", "d20", "Hit?"),
        ("d20 adv Stealth", "2d20kh1", "Stealth"),
        ("2d6 advantage of height", "2d6", "advantage of height"),
    ],
)
def test_words_after_the_dice_are_a_note(text, dice, note):
    roll = roll_free(text, RandomDice())
    assert (roll.notation, roll.note) == (dice, note)


@pytest.mark.parametrize(
    "text", ["1d20 + Dex", "Roll for It", "4d6!", "4d6 d1", "2d6 * 2", "5d10 t7", "4d6r1", "6 Dice"]
)
def test_what_cant_be_read_is_quoted_exactly(text):
    with pytest.raises(Refusal) as refused:
        roll_free(text, ScriptedDice())
    assert str(refused.value).startswith(f"“{text}” isn’t")


@settings(max_examples=500)
@given(st.text("0123456789dtkhl+-%# ", max_size=14) | st.text())
def test_any_text_rolls_within_the_limits_or_is_refused(text):
    with contextlib.suppress(Refusal):
        assert 1 <= sum(len(group.faces) for group in roll_free(text, RandomDice()).groups) <= 70


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        *((text, "d20 adv or") for text in ("d20 avd", "d20 advantge", "d20 hide adv", "adv d20")),
        *((text, "d20 adv or") for text in ("2d20 adv", "2d6 dis", "d20 adv dis")),
        *((text, "numbers first") for text in ("d20 attack +5", "d20 adv -1", "d20: hit+5")),
        *((text, "numbers first") for text in ("2d6, 1d8", "2d6 and d8", "3d climb 2t")),
        ("4d6d1", "4d6dl1"),
        ("3d6!", "don’t explode"),
        ("4dF", "4d3-8"),
    ],
)
def test_what_was_meant_for_the_dice_is_never_a_note_and_gets_a_hint(text, hint):
    with pytest.raises(Refusal, match=hint):
        roll_free(text, ScriptedDice())
