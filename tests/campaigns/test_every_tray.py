"""Each example's tray, sent twice as a double tap would."""

import pytest

from campaigns.games import FREEDOM, GRIMWILD, GRIMWILD_CE
from tests.cast import soup
from tests.checking import rolled_back
from tests.examples import BOTH_EDITIONS, EXAMPLES
from tests.examples.example import Send


def tapped_twice(cast, examples):
    """The routes of those that have a tray."""
    tried = set()
    for example in examples:
        with rolled_back():
            send = example.set_up(cast)
            person = cast.ada if "owner" in example.allowed else cast.gm
            url = send.url(example.route, cast.campaign)
            tray = send.get(person.client, url)
            if tray.status_code != 200 or not example.acts:
                continue
            opened = soup(tray.text).select_one("[name=opened]")
            if opened is None:
                assert not soup(tray.text).select("[type=submit]"), example.name
                continue
            tap = Send(*send.args, rolls=send.rolls, **send.fields, opened=opened["value"])
            assert tap.post(person.client, url).status_code in (200, 204), example.name
            seq = cast.campaign.seq
            tap.post(person.client, url)
            assert cast.campaign.seq == seq, example.name
            tried.add(example.route)
    return tried


@pytest.mark.journey
@pytest.mark.parametrize("game", [GRIMWILD, FREEDOM], ids=["grimwild", "freedom"])
def test_no_tray_acts_twice(casts, game):
    tried = tapped_twice(casts[game], EXAMPLES[game])
    assert tried >= {"add-seat", "write-note", "award-xp", "import-character", "plan-session"}


@pytest.mark.journey
def test_no_tray_of_the_community_edition_acts_twice(casts):
    tried = tapped_twice(casts[GRIMWILD_CE], [*EXAMPLES[GRIMWILD_CE], *BOTH_EDITIONS])
    assert tried >= {"take-talent", "gain-arcana", "spend-story", "homebrew"}
