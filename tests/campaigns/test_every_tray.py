"""Each example's tray, sent twice as a double tap would."""

import pytest

from campaigns.games import FREEDOM, GRIMWILD
from tests.cast import soup
from tests.checking import rolled_back
from tests.examples import EXAMPLES
from tests.examples.example import Send


@pytest.mark.parametrize("game", [GRIMWILD, FREEDOM], ids=["grimwild", "freedom"])
def test_no_tray_acts_twice(casts, game):
    cast, tried = casts[game], set()
    for example in EXAMPLES[game]:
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
    assert tried >= {"add-seat", "write-note", "award-xp", "import-character", "plan-session"}
