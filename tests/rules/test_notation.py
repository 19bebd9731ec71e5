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
    ],
)
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal):
        roll_free(text, ScriptedDice())


@settings(max_examples=500)
@given(st.text("0123456789dt+-% ", max_size=14) | st.text())
def test_any_text_rolls_within_the_limits_or_is_refused(text):
    with contextlib.suppress(Refusal):
        assert 1 <= sum(len(group.faces) for group in roll_free(text, RandomDice()).groups) <= 70
