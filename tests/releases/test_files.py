"""The campaign and character files that a release exported."""

import base64
import html
import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.releases.release import GAMES, lost, unzipped, without_log

pytestmark = pytest.mark.parametrize("game", GAMES)
HTMX = {"HX-Request": "true"}


@pytest.fixture
def imported(release, gm, game):
    """The address of the campaign, once its file is imported."""
    with (release.folder / f"{game}.tableside.zip").open("rb") as file:
        page = gm.post("/campaigns/import/", {"file": file}).getvalue().decode()
    found = re.search(r'href="(/c/\d+/)', page)
    assert found, page[-1500:]
    return found[1]


def test_a_campaign_file_imports_whole(release, gm, game, imported):
    exported = unzipped(gm.get(f"{imported}export").getvalue())
    assert lost(release.campaign_file(game), exported) == []


def test_every_page_of_an_imported_campaign_opens(release, gm, game, imported):
    waiting, pages = {imported}, {}
    while waiting:
        response = gm.get(address := waiting.pop(), follow=True)
        assert response.status_code == 200, address
        pages[address] = html.unescape(response.text)
        waiting |= set(re.findall(rf'href="({imported}[^"?#]*/)"', pages[address])) - set(pages)
    assert all(name in pages[f"{imported}gm/"] for name in release.contents[game]["hidden"])


def test_an_imported_roll_is_voided_as_it_would_have_been(release, gm, game, imported):
    for seq in release.contents[game]["voidable"]:
        response = gm.post(f"{imported}log/{seq}/undo", headers=HTMX)
        assert response.status_code == 204, response.text
    voided = without_log(release.campaign_file(game, "voided"))
    assert lost(voided, unzipped(gm.get(f"{imported}export").getvalue())) == []


def test_a_character_file_imports_whole(release, gm, game, start):
    stored, at = release.json(f"{game}.tableside"), start(release.contents[game]["edition"])

    def send(**more):
        with (release.folder / f"{game}.tableside.json").open("rb") as file:
            return gm.post(f"{at}characters/import", {"file": file, **more}, headers=HTMX)

    sheet = send(seen=re.search(r"\b[0-9a-f]{64}\b", send().text)[0])["HX-Redirect"]
    now = gm.get(re.match(r"/c/\d+/characters/\d+/", sheet)[0] + "export").json()
    # An import encodes the portrait afresh, which moves its shades a little.
    before, after = (
        Image.open(BytesIO(base64.b64decode(each.pop("portrait")))).convert("L")
        for each in (stored, now)
    )
    assert ImageStat.Stat(ImageChops.difference(before, after)).mean[0] < 2
    assert lost(stored, now) == []
