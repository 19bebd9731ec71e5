"""Tables as people paste them."""

import pytest

from rules.grimwild.crucibles import read_tables

SIX = [
    "A rat runs across the floor",
    "Someone is singing behind the wall",
    "The torch burns with green flame",
    "Fresh blood drips from the ceiling",
    "A door slams somewhere far below",
    "Two guards argue about their pay",
]
GRID = [[f"{letter}{at}" for at in range(6)] for letter in "abcdef"]


def results(rows):
    return read_tables("\n".join(rows))[0].results


@pytest.mark.parametrize("form", ["{1}", "{0}. {1}", "{0} {1}", "{0}\t{1}", "{0}) {1}"])
@pytest.mark.parametrize("rows", [SIX, [row.lower() for row in SIX]], ids=["capitals", "lower"])
def test_six_lines_of_six_words_are_six_results(form, rows):
    assert results(form.format(at, row) for at, row in enumerate(rows, 1)) == rows


@pytest.mark.parametrize("between", [" ", "\t", ", ", " | "])
def test_a_grid_of_six_by_six_is_a_crucible(between):
    assert results(between.join(row) for row in GRID) == [word for row in GRID for word in row]


def test_a_number_that_is_part_of_a_result_stays():
    assert results(["3 wolves", "2 bandits"]) == ["3 wolves", "2 bandits"]
