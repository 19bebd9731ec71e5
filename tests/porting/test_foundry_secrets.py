"""Foundry's secret sections, and what its repository holds beside its packs."""

import json
from io import BytesIO

import pytest

from characters.models import Character
from tableside.porting.files import ForeignData
from tableside.porting.packs.reading import read_pack
from tests.cast import newest
from tests.examples.example import Send
from tests.sessions.samples import PACK, entry, zipped

BIOGRAPHY = (
    '<p>A ferry hand.</p><section class="secret" id="secret-a"><p>Sold the bell to Zanzibar.</p>'
    '</section><section class="secret revealed" id="secret-b"><p>Cannot swim.</p></section>'
)


def test_an_actors_secrets_reach_only_its_player_and_the_gm(plain):
    lamp = {"description": "<section class='secret'>Stolen in Zanzibar.</section>"}
    actor = {
        "name": "Fenn",
        "type": "character",
        "system": {"path": "rogue", "stats": {"bra": {"value": 2}}, "biography": BIOGRAPHY},
        "items": [{"name": "Lamp", "type": "arcana", "system": lamp}],
    }
    send = Send(file=json.dumps(actor).encode()).confirmed(plain.ada, "import-character")
    send.post(plain.ada.client, plain.ada.url("import-character"))
    fenn = newest(Character)
    assert fenn.secret == "Sold the bell to Zanzibar.\n\nStolen in Zanzibar."
    assert fenn.sheet.notes == "A ferry hand.\n\nCannot swim."
    for person, knows in ((plain.ada, True), (plain.gm, True), (plain.ben, False)):
        read = person.reads("character", fenn.pk) + person.reads("history")
        assert ("Zanzibar" in read) is knows


@pytest.mark.parametrize(
    "html",
    [
        "Open<SECTION id=x CLASS=secret>Shut</SECTION>",
        'Open<section class="secret"><section>Sh</section>ut</section>',
        '<section class="secret revealed">Open<section class="secret">Shut</section></section>',
        'Open<section class="wide secret">Shut',
    ],
)
def test_a_secret_is_found_however_it_is_written(html):
    assert (ForeignData(html).prose, ForeignData(html).secrets) == ("Open", ["Shut"])


def test_a_monsters_secrets_are_kept_in_the_gms_half():
    newt = entry("actors", "n", name="Newt", type="monster", system={"biography": BIOGRAPHY})
    monster = read_pack(BytesIO(zipped({"Newt.yml": newt}))).monsters["n"][1]
    assert ("Zanzibar" in monster.description, monster.known) == (True, "")


def test_the_repositorys_blank_forms_are_no_part_of_a_pack():
    blank = entry("items", "z", name="Foobar", type="arcana")
    pack = read_pack(BytesIO(zipped(PACK | {"repo/src/packTemplates/arcana.yml": blank})))
    assert [name for name, _ in pack.arcana.values()] == ["Lamp"]
