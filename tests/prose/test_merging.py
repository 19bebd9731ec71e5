import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.models import Role
from campaigns.prose.comments import comments_in, without_comments
from campaigns.prose.differences import edits
from campaigns.prose.merging import Clash, merge
from campaigns.prose.saving import to_store
from campaigns.viewers import Viewer

PLAYER = Viewer(Role.PLAYER, 1)
seeded = settings(derandomize=True, deadline=None, max_examples=300)
texts = st.lists(st.sampled_from(["eel", "bell", " ", " ", "\n", "%", "%%", "."]), max_size=14).map(
    "".join
)


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        (
            "A tall man in grey.",
            "A short man in grey.",
            "A tall man in red.",
            "A short man in red.",
        ),
        ("One\nTwo\nThree", "One!\nTwo\nThree", "One\nTwo", "One!\nTwo"),
        ("- rope", "- rope\n- oil", "- rope\n- salt", "- rope\n- salt\n- oil"),
        ("- rope\n", "- rope\n- oil", "- rope\n- salt", "- rope\n- salt\n- oil"),
        ("- rope", "- rope, 50 feet", "- rope\n- salt", "- rope, 50 feet\n- salt"),
        ("We met", "We met Quill at dusk", "We met Quill", "We met Quill at dusk"),
        ("- rope", "- rope\n- oil", "- rope\n- salt\n- oil", "- rope\n- salt\n- oil"),
        ("Tpyo here.", "Typo here. More.", "Typo here.", "Typo here. More."),
    ],
)
def test_edits_that_do_not_overlap_both_stand(base, mine, theirs, merged):
    found = merge(base, mine, theirs)
    assert (found.text(), found.clashes) == (merged, [])


def test_an_overlap_is_one_line_and_the_other_edits_stand_whichever_is_kept():
    found = merge("Top\nHe is tall.\nEnd", "My top\nHe is short.\nEnd", "Top\nHe is vast.\nThe end")
    assert found.clashes == [Clash("He is short.", "He is vast.")]
    assert [found.text(kept) for kept in ("mine", "theirs", "both")] == [
        "My top\nHe is short.\nThe end",
        "My top\nHe is vast.\nThe end",
        "My top\nHe is vast.\nHe is short.\nThe end",
    ]


def test_a_line_that_one_removed_and_the_other_changed_is_a_clash():
    assert merge("A\nHe is tall.\nB", "A\nB", "A\nHe is very tall.\nB").clashes


@seeded
@given(texts, texts)
def test_the_edits_turn_one_text_into_the_other(old, new):
    for start, end, text in reversed(edits(old, new)):
        old = old[:start] + text + old[end:]
    assert old == new


@seeded
@given(texts, texts, texts, texts, texts)
def test_no_word_that_either_added_is_lost(base, my_head, my_tail, their_head, their_tail):
    merged = merge(base, f"{my_head} mine {my_tail}", f"{their_head} theirs {their_tail}").text()
    assert (merged.count("mine"), merged.count("theirs")) == (1, 1)


@seeded
@given(texts.map(without_comments), texts, texts)
def test_whatever_a_player_saves_a_comment_stays_and_stays_unseen(head, tail, typed):
    stored = f"{head} %%Zanzibar%%{tail}"
    saved = to_store(stored, without_comments(stored), typed, PLAYER)
    assert without_comments(saved) == without_comments(typed)
    assert "Zanzibar" in [comment.text for comment in comments_in(saved)]


def test_a_comment_keeps_its_place_among_a_players_edits():
    stored = "He is kind.%%He lies.%%\nHe fishes."
    typed = "Quill is kind.\nHe fishes for eels."
    assert (
        to_store(stored, without_comments(stored), typed, PLAYER)
        == "Quill is kind.%%He lies.%%\nHe fishes for eels."
    )


def test_a_player_who_types_on_in_a_saved_comment_leaves_one_comment():
    assert to_store("Hm %%I lie%%", "Hm %%I lie%%", "Hm %%I lied%%", PLAYER) == "Hm %%I lied%%"
